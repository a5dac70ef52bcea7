"""The fix that saves a common scheme, with all that it needs and with its two originals as calls.

    data Tree = Leaf | Node(Tree, Int, Tree)

    def total_product(f, x, Leaf) = x
    def total_product(f, x, Node(l, v, r)) = f(f(total_product(f, x, l), v), total_product(f, x, r))

    def total(t) = total_product(total_f, 0, t)
    …

The calls keep the values of the scheme's variables, so nothing is lost when the originals go.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from refold.analysis.finding import Edit, Fix
from refold.analysis.recall import indexed
from refold.analysis.rps.context import Context
from refold.analysis.scheme_text import source_of
from refold.languages.rps.module import Module
from refold.languages.rps.syntax import Data
from refold.languages.source import LINE_BREAK, appended
from refold.synthesis.analogy.extraction import Extraction
from refold.synthesis.analogy.look_alikes import LookAlike
from refold.terms.program import Constructor, Definition
from refold.terms.walk import names, reachable

T = TypeVar("T")


class _Clash(Exception):
    """A name would change its meaning in the file where the scheme is to go."""


def remember(pair: LookAlike, context: Context) -> Fix | None:
    """None if the scheme is known already. If its names clash in the memory file, it stays here."""
    if _is_known(Extraction(pair.comparison, ()).scheme(), context):
        return None
    origins = [module for entry in pair.in_order if (module := context.loaded(entry.path))]
    if len(origins) < len(pair.in_order):  # the other file has gone
        return None
    kept = context.kept_in
    for path in dict.fromkeys([kept, context.path]):
        home = context.loaded(path)
        try:
            new = _source(pair, origins, home)
        except _Clash:
            continue
        edit = Edit(*appended(new, home.file.text if home else ""))
        title = "Remember the common scheme" + ("" if path == kept else " in this file")
        return Fix(title, (edit,), path=path, creates=home is None)
    return None


def _is_known(scheme: Definition, context: Context) -> bool:
    """Whether the workspace has it under any name. The memory may lag behind the memory file."""
    memories = [indexed(context.entries), indexed(context.kept_entries)]
    if any(memory.has(scheme) for memory in memories):
        return True
    others = context.setting.memory
    return others is not None and others().has(scheme, but_in=(context.path, context.kept_in))


def _source(pair: LookAlike, origins: Sequence[Module], home: Module | None) -> str:
    """The text to add to a file, or to a new one."""
    there = home.names if home else set()
    helpers: dict[str, Definition] = {}
    data: dict[str, str] = {}
    for entry, origin in zip(pair.in_order, origins, strict=True):
        own = entry.definition
        reached = origin.program.reach(name for name in own.mentions if name != own.name)
        _merge(helpers, _missing_functions(reached, origin, home, there))
        _merge(data, _missing_data(reached, origin, home))
    extraction = Extraction(pair.comparison, {*there, *helpers})
    definitions = [extraction.scheme()]
    for side, origin in enumerate(origins):
        calls = extraction.rewritten(side, origin.program) or ()
        taken = {*there, *helpers, *(definition.name for definition in definitions)}
        if taken.isdisjoint(definition.name for definition in calls):
            definitions += calls
    return "\n\n".join([*data.values(), source_of((*definitions, *helpers.values()))])


def _missing_functions(
    reached: Iterable[str], origin: Module, home: Module | None, there: set[str]
) -> Iterator[tuple[str, Definition]]:
    known = home.program.functions if home else {}
    for name in reached:
        meaning = origin.program.functions.get(name)
        if meaning == known.get(name):
            continue
        if meaning is None or name in there or name in origin.broken:
            raise _Clash
        yield name, meaning


def _missing_data(
    reached: Iterable[str], origin: Module, home: Module | None
) -> Iterator[tuple[str, str]]:
    """The declarations of the types that these names belong to, and of their fields' types."""
    declared: dict[str, tuple[tuple[Constructor, ...], str]] = {}
    for file in reversed(origin.files):
        for located in file.declarations:
            if isinstance(content := located.declaration.content, Data):
                text = LINE_BREAK.sub("\n", file.text[located.span.start : located.span.end])
                declared[located.declaration.name] = content.constructors, text

    def of_fields(type_: str) -> list[str]:
        fields = (field for constructor in declared[type_][0] for field in constructor.fields)
        return [name for name in names(*fields) if name in declared]

    used = (origin.program.data[name] for name in reached if name in origin.program.data)
    known = home.program.constructors if home else ()
    for type_ in reachable((str(constructor.type.head) for constructor in used), of_fields):
        constructors, text = declared[type_]
        own = {constructor.name for constructor in constructors}
        rivals = {one for one in known if one.name in own or one.type.head == type_}
        if not rivals:
            yield type_, text
        elif rivals != set(constructors):
            raise _Clash


def _merge(found: dict[str, T], more: Iterable[tuple[str, T]]) -> None:
    """The two originals may be in files that give one name different meanings."""
    for name, meaning in more:
        if found.setdefault(name, meaning) != meaning:
            raise _Clash
