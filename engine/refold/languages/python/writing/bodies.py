"""Writes a scheme as the text of a function's body.

    def f([]) = 0                           return sum(item * item for item in items)
    def f([x, *xs]) = x * x + f(xs)

`write` takes these steps, all of them on terms but the last:

1. `schemes.py` makes statements, with loops for recursions, and shortens them to `idioms/`.
2. `conversions.py` converts the result, and `idioms/typed.py` drops needless ones.
3. `hoisting.py` names repeated work, and puts the loops of `collecting.py` first.
4. `generators.py` restates a list that is yielded.
5. The conversions and the guards that the `Manner` asks for are put first.
6. `idioms/conditions.py` rewords the tests, and `annotations.py` adds the types for a checker.
7. `statements.py` and `notation.py` make the text.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from refold.languages.python.interface import Declared, Role
from refold.languages.python.shapes import Shape
from refold.languages.python.writing.annotations import annotated, hinted_type
from refold.languages.python.writing.collecting import as_expression
from refold.languages.python.writing.constructs import Locals, Py, block, when
from refold.languages.python.writing.conversions import on_nested_tuples, with_result
from refold.languages.python.writing.date_parser import (
    parser_lines,
    parsers_for,
    with_listed_formats,
)
from refold.languages.python.writing.generators import as_generator
from refold.languages.python.writing.hoisting import Hoister
from refold.languages.python.writing.idioms.conditions import with_plain_conditions
from refold.languages.python.writing.idioms.rewriting import idiomatic
from refold.languages.python.writing.idioms.typed import TypedIdioms
from refold.languages.python.writing.imports import Imports
from refold.languages.python.writing.inference import Types
from refold.languages.python.writing.naming import Names
from refold.languages.python.writing.notation import Notation
from refold.languages.python.writing.schemes import SchemeWriter
from refold.languages.python.writing.statements import lines
from refold.languages.python.writing.value_types import type_of_values
from refold.languages.python.writing.wishes import Wishes
from refold.terms.library_values import LibraryValue
from refold.terms.lowering import lowered
from refold.terms.program import Definition, Example, Program, claim
from refold.terms.term import NIL, App, Lit, Op, Sym, Term, Var, app, subterms
from refold.terms.types import Type
from refold.terms.values import class_of
from refold.terms.walk import names, rewrite

_AS_LEARNED = Shape()
_EXAMPLES_FOR_TYPES = 24
_LINEAR_TIME = {
    Op.SLICE,
    Op.SPLICE,
    Op.IN,
    Op.NOT_IN,
    "count",
    "index",
    "prod",
    "sorted",
    "sum",
    "unique",
}


@dataclass(frozen=True)
class Site:
    """All that a body depends on in the file that it goes into."""

    function: Declared
    declared: tuple[Declared, ...]
    bound: tuple[str, ...]
    imported: tuple[tuple[str, str], ...]
    """Each dotted name, and the file's name for it."""
    yields: bool = False
    hidden_modules: tuple[str, ...] = ()
    """Standard modules that cannot be imported here, since a file beside this has their name."""
    spellings: tuple[tuple[str, str], ...] = ()
    """For each symbol that a class of another file has brought, its name in this one."""
    unreachable: tuple[str, ...] = ()
    """The symbols of other files that this one has no name for."""
    awaiting: str = "{}"
    """What an example puts around a call of an async function."""
    hints: tuple[tuple[str, str], ...] = ()
    """Each parameter that has a type hint, with its text."""
    returns: str | None = None
    """The text of the hint for the result."""

    @property
    def is_hinted(self) -> bool:
        return bool(self.hints or self.returns)

    @property
    def in_the_file(self) -> list[Declared]:
        """The declarations, under the names that they have in the file."""
        spellings = dict(self.spellings)
        return [replace(own, name=spellings.get(own.symbol, own.name)) for own in self.declared]

    @property
    def in_the_body(self) -> list[Declared]:
        """The same, but a class method says `cls`, and a class without data `self`."""
        receiver, class_ = self.function.receiver, self.function.name.partition(".")[0]

        def renamed(own: Declared) -> Declared:
            if receiver and own.name.partition(".")[0] == class_ and not own.needs_an_instance:
                return replace(own, name=receiver + own.name.removeprefix(class_))
            return own

        return list(map(renamed, self.in_the_file))

    @property
    def parameters(self) -> tuple[Term, ...]:
        """The variables that stand for the function's parameters."""
        return tuple(Var(f"{name}#") for name in self.function.parameters)

    def call(self, inputs: tuple[Term, ...]) -> str:
        """The text of a call of the function, as an example would have it."""
        call = self._notation(self.in_the_file).value(App(self.function.symbol, inputs))
        call = self.awaiting.format(call)
        return f"list({call})" if self.yields else call

    def shown(self, value: Term) -> str:
        """The text of a value as `repr` would have it, with the name of each field."""
        records = {
            d.symbol: d for d in self.in_the_file if d.is_record and d.role is not Role.CLASS
        }

        def in_declared_order(node: Term) -> Term:
            if record := records.get(str(node.head)):
                return node.with_args(node.args[record.parameters.index(f)] for f in record.fields)
            return node

        by_name = [replace(d, parameters=d.fields, positional=0) for d in records.values()]
        others = [d for d in self.in_the_file if d.symbol not in records]
        return self._notation([*by_name, *others]).value(rewrite(value, in_declared_order))

    def is_shown_as_written(self, value: Term) -> bool:
        """Whether `shown` is the value's very `repr`. That of a date or an enum is not."""
        others = {d.symbol for d in self.declared if d.role in (Role.CLASS, Role.MEMBER)}
        others.update(dict(self.spellings))
        has_library_value = any(
            isinstance(node, Lit) and isinstance(node.value, LibraryValue)
            for node in subterms(value)
        )
        return not has_library_value and others.isdisjoint(names(value))

    def can_state(self, inputs: tuple[Term, ...], answer: Term) -> bool:
        """Whether the file has the names for such an example, and Python can compare its answer."""
        notation = self._notation(self.in_the_file)
        notation.value(App(Op.TUPLE, (*inputs, answer)))
        ordinary = {own.symbol for own in self.declared if own.role is Role.CLASS}
        return not notation.imports.needed and ordinary.isdisjoint(names(answer))

    def _notation(self, declared: Sequence[Declared]) -> Notation:
        by_symbol = {one.symbol: one for one in declared}
        unnamed = Names({}, (), Wishes(Types(NIL, {}), {}))
        return Notation(unnamed, by_symbol, Imports(unnamed, dict(self.imported)), is_repr=True)


@dataclass(frozen=True)
class Manner:
    """The choices of how to write a scheme."""

    keeps_recursion: bool = False
    result: Shape = _AS_LEARNED
    has_nested_tuples: bool = False
    """Whether the nested lists of the scheme are tuples in Python."""
    listed: tuple[int, ...] = ()
    """The parameters that are first made into lists."""
    guards: tuple[tuple[Term, Term], ...] = ()
    """Each test on the parameters, and the statement that raises."""


@dataclass(frozen=True)
class Body:
    """The text that replaces a stub's body."""

    code: str
    """Neither indented nor formatted."""
    imports: tuple[tuple[str, str], ...]
    """Each name that it needs bound, and the full name of the module or the member for it."""
    weight: tuple[bool, int, int]
    """Less is better: whether it recurses, how deep its loops are nested, and its size."""


def write(
    scheme: Sequence[Definition],
    program: Program,
    examples: Sequence[Example],
    site: Site,
    manner: Manner,
) -> Body:
    """The body for a scheme, whose first definition is the function itself. It is not yet tried."""
    if manner.keeps_recursion:
        scheme = lowered(scheme, program.functions)
    parameters, new = site.parameters, Locals()
    known = _shown_types(site, examples)
    classes = {
        own: class_of(value) for own, value in zip(parameters, examples[-1].inputs, strict=True)
    }
    attributes = {d.symbol: d.name for d in site.declared if d.role is Role.ATTRIBUTE}

    writer = SchemeWriter(
        program.extended(scheme), scheme, _fields(site), new, classes, manner.keeps_recursion
    )
    body = writer.body(parameters)
    body = with_result(body, manner.result, new)
    if manner.has_nested_tuples:
        body = on_nested_tuples(body)
    while (changed := rewrite(body, TypedIdioms(Types(body, known), new))) is not body:
        body = idiomatic(changed, new)
    costly = [definition.name for definition in scheme]
    body = Hoister(new, Wishes(Types(body, known), attributes), costly)(body)
    if any(node.head is Op.FOLD for node in subterms(body)):  # where no statement can stand
        return write(lowered(scheme, program.functions), program, examples, site, manner)
    body = rewrite(body, lambda node: as_expression(node, new))
    if site.yields:
        body = as_generator(body)
    listed = (app(Py.ASSIGN, parameters[i], app("list", parameters[i])) for i in manner.listed)
    body = block(*listed, *(when(*guard) for guard in manner.guards), body)
    body = with_plain_conditions(body, Types(body, known))
    wishes = Wishes(Types(body, known), attributes)
    weight = any(definition.name in names(body) for definition in scheme), _depth(body)
    if site.is_hinted:
        body = annotated(body, Types(body, known | _hinted_types(site)), site.returns)

    taken = {*site.bound, *site.function.parameters, site.function.receiver}
    helpers = [_helper(definition, taken) for definition in scheme[1:]]
    parsers = parsers_for(body, taken)
    own_names = dict(zip(parameters, site.function.parameters, strict=True))
    naming = Names(own_names, sorted(taken), wishes)
    imported = {name: own for name, own in site.imported if own not in site.function.parameters}
    notation = Notation(
        naming,
        {declared.symbol: declared for declared in (*site.in_the_body, *helpers, *parsers)},
        Imports(naming, imported),
        site.function.symbol if site.yields else None,
    )
    code = "\n".join(
        [*parser_lines(parsers, notation), *lines(with_listed_formats(body), notation)]
    )
    return Body(code, tuple(sorted(notation.imports.needed.items())), (*weight, len(code)))


def _shown_types(site: Site, examples: Sequence[Example]) -> dict[Term, Type]:
    """What the examples show of the parameters, the function's result, fields and constant keys."""
    selectors = _fields(site)
    values: dict[Term, list[Term]] = {}
    for example in examples[-_EXAMPLES_FOR_TYPES:]:
        shown = [*zip(site.parameters, example.inputs, strict=True)]
        for node in subterms(App(Op.TUPLE, example.inputs)):
            if node.head is Op.DICT:
                entries = zip(node.args[::2], node.args[1::2], strict=True)
                shown += [(key, value) for key, value in entries if class_of(key) == "Str"]
            elif node.head in selectors:
                shown += zip(map(Sym, selectors[str(node.head)]), node.args, strict=True)
        for place, value in (*shown, (Sym(site.function.symbol), example.output)):
            values.setdefault(place, []).append(value)
    return {place: type_of_values(own) for place, own in values.items()}


def _hinted_types(site: Site) -> dict[Term, Type]:
    hints = dict(site.hints)
    types: dict[Term, Type] = {
        parameter: hinted_type(hints[name])
        for parameter, name in zip(site.parameters, site.function.parameters, strict=True)
        if name in hints
    }
    if site.returns:
        types[Sym(site.function.symbol)] = hinted_type(site.returns)
    return types


def _fields(site: Site) -> dict[str, tuple[str, ...]]:
    fields = (d for d in site.declared if d.role is Role.ATTRIBUTE and not d.owner)
    selectors = {field.name: field.symbol for field in fields}
    records = (declared for declared in site.declared if declared.is_record)
    return {r.symbol: tuple(selectors[name] for name in r.attributes) for r in records}


def _helper(definition: Definition, taken: set[str]) -> Declared:
    name = claim(["loop", "helper"], taken)
    return Declared(
        definition.name, name, Role.FUNCTION, ("",) * definition.arity, definition.arity
    )


def _depth(term: Term) -> int:
    """How deep its loops are nested. A loop's source is worked out before it, not inside it."""
    depths = [_depth(part) for part in term.args]
    if term.head in ("pairs", "cross"):
        return 2
    if term.head in (Py.EACH, Py.FOR):
        return max(depths[2], 1 + max(depths[0], depths[3]))
    if term.head in (Py.WHILE, Op.LAMBDA):
        return 1 + max(depths)
    is_extreme = term.head in ("max", "min") and len(term.args) == 1
    if term.head in _LINEAR_TIME or is_extreme:
        return max([1, *depths])
    return max(depths, default=0)
