"""For each function of a document, the one that is most like it, there or in the workspace."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, partial
from posixpath import commonprefix
from threading import Lock

from cachetools import LRUCache, cached

from refold.analysis.finding import Block, Code, Edit, Finding, Fix, Link, Severity, Table, Text
from refold.analysis.python.alike_catalogue import Card, Catalogue, cards_of
from refold.analysis.python.alike_jobs import Likeness, Likening, Pair, likeness
from refold.analysis.python.context import Context
from refold.budget import Budget
from refold.languages.python.formatting import Style, style_of
from refold.languages.python.functions.extraction import Home
from refold.languages.python.functions.outline import MAX_DEPTH, MAX_NODES, Listed, code_of
from refold.languages.python.functions.placement import changes, home_of
from refold.languages.python.functions.surroundings import Surroundings
from refold.languages.python.source import parse
from refold.languages.source import counted

_CANDIDATES = 3
_LEAST_OVERLAP = 0.3
_LEAST_OVERLAP_IF_SHORT = 0.1
"""A few differences can touch every statement of a short function."""
_LEAST_OVERLAP_ELSEWHERE = 0.4
_CHARACTERS_KEPT = 3_000_000
_TO_SAVE_ELSEWHERE = 4
"""In lines. Sharing code between files takes imports, and ties the files together."""
_APART = (
    "The refactoring needs both in one file, since a new import could change what a module does."
)


class NoComparison(Exception):
    """The message says why."""


@dataclass(frozen=True)
class _Side:
    path: str
    file: Surroundings
    listed: Listed


@dataclass(frozen=True)
class _Candidate:
    own: _Side
    other: _Side
    style: Style

    @property
    def is_local(self) -> bool:
        return self.own.path == self.other.path

    @property
    def sides(self) -> list[_Side]:
        """In the same order from either end, so that both get the same answer."""
        return sorted([self.own, self.other], key=lambda s: (s.path, s.listed.node.lineno))

    def pair(self) -> Pair:
        left, right = self.sides
        ours, theirs = (side.file.function(side.listed.name) for side in (left, right))
        if not self.is_local:
            return Pair(ours, theirs, Home(), _TO_SAVE_ELSEWHERE)
        return Pair(ours, theirs, home_of(left.listed, right.listed, left.file, self.style))


def findings(context: Context, weak: bool = True) -> Iterator[Finding]:
    """A `weak` likeness would not shorten the code. It gives no diagnostic."""
    candidates = [(candidate, candidate.pair()) for candidate in _candidates(context, weak)]
    pairs = tuple(dict.fromkeys(pair for _, pair in candidates))
    compared = context.ask(Likening(pairs, weak)) if pairs else None
    judged = dict(zip(pairs, compared.found if compared else (), strict=False))
    options: dict[str, list[tuple[_Candidate, Pair, Likeness]]] = {}
    for candidate, pair in candidates:
        if found := judged.get(pair):
            options.setdefault(candidate.own.listed.name, []).append((candidate, pair, found))
    for own in options.values():
        yield _finding(*max(own, key=lambda o: (o[2].is_worthwhile, o[0].is_local, o[2].gain)))


def comparison(context: Context, names: tuple[str, str], budget: Budget) -> tuple[Finding, str]:
    """Of two functions that the user names. With the reason, if there is no fix."""
    file = _surroundings(context.path, context.text)
    sides = (_Side(context.path, file, _named(name, file)) for name in names)
    candidate = _Candidate(
        next(sides), next(sides), style_of(file.source, context.path, context.read)
    )
    found = likeness(pair := candidate.pair(), budget)
    reason = found.extraction if isinstance(found.extraction, str) else ""
    return _finding(candidate, pair, found), reason


def catalogue_of(texts: Iterable[tuple[str, str]]) -> Catalogue:
    """Each text is after its path. They stay parsed for their findings, as far as there is room."""
    catalogue = Catalogue()
    for path, text in texts:
        catalogue.put(path, cards_of(path, _surroundings(path, text).functions.values()))
    return catalogue


def _named(name: str, file: Surroundings) -> Listed:
    if (listed := file.functions.get(name)) is None:
        methods = [known for known in file.functions if known.endswith(f".{name}")]
        similar = methods[:1] or get_close_matches(name, file.functions, n=1)
        raise NoComparison(
            f"there is no function {name}" + "".join(f"; did you mean {s}?" for s in similar)
        )
    if listed.digest.is_too_large:
        limits = f"{MAX_NODES:,} nodes or {MAX_DEPTH} levels of nesting"
        raise NoComparison(f"{name} is over the limit of {limits}")
    if not code_of(listed.node):
        raise NoComparison(f"{name} has no body yet")
    return listed


@cached(LRUCache(_CHARACTERS_KEPT, lambda file: len(file.source.text)), lock=Lock())
def _surroundings(path: str, text: str) -> Surroundings:
    return Surroundings(parse(text), path)


def _candidates(context: Context, weak: bool) -> Iterator[_Candidate]:
    path, file = context.path, _surroundings(context.path, context.text)
    cards, local = cards_of(path, file.functions.values()), Catalogue()
    local.put(path, cards)
    style = cache(partial(style_of, file.source, path, context.read))
    for card in cards:
        if not weak and not card.can_shrink:
            continue
        near = local.nearest(card, _CANDIDATES, partial(_is_comparable, card))
        least = _LEAST_OVERLAP if card.can_shrink else _LEAST_OVERLAP_IF_SHORT
        near = [(overlap, other) for overlap, other in near if overlap >= least]
        if context.setting.functions and card.can_shrink:
            least = max([_LEAST_OVERLAP_ELSEWHERE, *(overlap for overlap, _ in near)])
            far = context.setting.functions().nearest(card, 2, partial(_is_elsewhere, card))
            near += [(overlap, other) for overlap, other in far if overlap >= least]
        own = _Side(path, file, file.functions[card.name])
        for other in (other for _, other in near if weak or other.can_shrink):
            home = _surroundings(other.path, context.read(other.path) or "")
            listed = home.functions.get(other.name)
            if listed and cards_of(other.path, [listed]):
                yield _Candidate(own, _Side(other.path, home, listed), style())


def _is_comparable(card: Card, other: Card) -> bool:
    return other is not card and max(card.size, other.size) <= 2 * min(card.size, other.size)


def _is_elsewhere(card: Card, other: Card) -> bool:
    return other.path != card.path and _is_comparable(card, other)


def _finding(candidate: _Candidate, pair: Pair, found: Likeness) -> Finding:
    own, other = candidate.own, candidate.other
    place = "" if candidate.is_local else f" in {_relative(other.path, own.path)}"
    link = Link(
        other.listed.name + place, other.path, other.file.source.name_span(other.listed.node)
    )
    fixes: tuple[Fix, ...] = ()
    if candidate.is_local and not isinstance(found.extraction, str) and not own.file.source.error:
        left, right = (side.listed for side in candidate.sides)
        edits = changes(found.extraction, pair.home, (left, right), own.file)
        title = f"Extract the common scheme of {left.name} and {right.name}"
        if not found.extraction.code:
            caller, callee = (right, left) if found.extraction.calls[0].side else (left, right)
            title = f"Rewrite {caller.name} to call {callee.name}"
        fixes = (Fix(title, tuple(Edit(*change) for change in edits), refactors=True),)
    is_hint = found.is_worthwhile
    return Finding(
        own.file.source.name_span(own.listed.node),
        "common-scheme",
        Severity.HINT if is_hint else Severity.SILENT,
        f"{own.listed.name} {'is analogous to' if is_hint else 'resembles'} {link.text}",
        partial(_explain, pair, found, None if candidate.is_local else link),
        fixes,
        related=(link,),
    )


def _relative(path: str, beside: str) -> str:
    """Without the folders that the two have in common."""
    parts = path.split("/")
    return "/".join(parts[len(commonprefix([parts[:-1], beside.split("/")[:-1]])) :])


def _explain(pair: Pair, found: Likeness, link: Link | None) -> list[Block]:
    blocks: list[Block] = [Text("Anti-instance", strong=True), Code(found.display.code, "python")]
    if found.display.values:
        rows = tuple(
            (f"{n} ↦ {ours}", f"{n} ↦ {theirs}") for n, ours, theirs in found.display.values
        )
        blocks.append(Table((pair.left.name, pair.right.name), rows))
    if isinstance(found.extraction, str):
        blocks.append(Text(f"It cannot be extracted: {found.extraction}."))
    elif found.extraction.saved > 0:
        blocks.append(Text(f"Extracting it saves {counted(found.extraction.saved, 'line')}."))
    else:
        blocks.append(Text("Extracting it would not shorten the code."))
    return [*blocks, Text(_APART), link] if link else blocks
