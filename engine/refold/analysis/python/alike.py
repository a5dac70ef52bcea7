"""For each function of a document, the one that is most like it, there or in the workspace."""

from collections.abc import Iterable, Iterator
from functools import partial

from refold.analysis.finding import Block, Code, Finding, Fix, Link, Severity, Table, Text
from refold.analysis.inquiry import distance
from refold.analysis.no_answer import NoAnswer
from refold.analysis.python.alike_candidate import Candidate, Project
from refold.analysis.python.context import Context
from refold.analysis.silence import HOW_TO_SILENCE, is_silenced
from refold.budget import Budget, Exhausted
from refold.languages.latest import latest
from refold.languages.python.nodes import code_of
from refold.languages.python.source import parse
from refold.languages.source import counted, did_you_mean
from refold.refactoring.jobs import ComparingFunctions, Likeness, likeness
from refold.refactoring.text import comments
from refold.refactoring.unsafe import Unsafe
from refold.refactoring.workspace.catalogue import Card, Catalogue, FileCards, cards_of
from refold.refactoring.workspace.mentions import mentions_in
from refold.refactoring.workspace.outline import MAX_DEPTH, MAX_NODES, Outlined
from refold.refactoring.workspace.surroundings import Placed, Surroundings

_CANDIDATES = 3
_LEAST_OVERLAP = 0.3
_LEAST_OVERLAP_IF_SHORT = 0.1
"""A few differences can touch every statement of a short function."""
_LEAST_OVERLAP_ELSEWHERE = 0.4
_CHARACTERS_KEPT = 3_000_000


def findings(context: Context, weak: bool = True) -> Iterator[Finding]:
    """A finding for each function that has a likeness.

    With `weak`, those that would not shorten the code are included. They give no diagnostic.
    """
    candidates = list(_candidates(context, weak))
    pairs = tuple(dict.fromkeys(candidate.pair for candidate in candidates))
    compared = context.ask(ComparingFunctions(pairs, weak)) if pairs else None
    if compared is None:
        return
    judged = dict(zip(pairs, compared.found, strict=False))
    options: dict[str, list[tuple[Candidate, Likeness]]] = {}
    for candidate in candidates:
        if found := judged.get(candidate.pair):
            options.setdefault(candidate.own.outlined.name, []).append((candidate, found))
    for own in options.values():
        finding, _ = _finding(*max(own, key=_rank))
        yield finding


def _rank(option: tuple[Candidate, Likeness]) -> tuple[bool, bool, float]:
    candidate, found = option
    return _is_hint(candidate, found), candidate.is_local, found.gain


def _is_hint(candidate: Candidate, found: Likeness) -> bool:
    """A comment on either function leaves the likeness to the hover."""
    return found.is_worthwhile and not any(map(_is_silenced, (candidate.own, candidate.other)))


def _is_silenced(function: Placed) -> bool:
    """Whether the comment is in its header, or directly above or below that."""
    source, node = function.file.source, function.outlined.node
    start, end = source.offset(source.start_of_comments(node)), source.span(node.body[0]).start
    return is_silenced(comment for _, comment in comments(source.text[start:end]))


def comparison(
    context: Context, names: tuple[str, str], budget: Budget, other: str | None = None
) -> tuple[Finding, str]:
    """The finding for two functions that the user names, and the reason if it has no fix.

    `other` is the path of the second one's file.
    """
    file = _surroundings(context.path, context.text)
    files = file, _beside(file, other or file.path, context)
    ours, theirs = (Placed(f, _named(name, f)) for f, name in zip(files, names, strict=True))
    if ours.outlined is theirs.outlined:
        raise NoAnswer("name two different functions")
    candidate = Candidate(ours, theirs, Project(context, _mentions_around(context)))
    try:
        return _finding(candidate, likeness(candidate.pair, budget))
    except Exhausted as stop:
        raise NoAnswer(f"comparing them ended at {stop}") from None
    except SyntaxError:
        raise NoAnswer("their layout does not allow a comparison") from None


def catalogue_of(texts: Iterable[tuple[str, str]]) -> Catalogue:
    """The catalogue of some paths with their texts. They stay parsed as far as there is room."""
    catalogue = Catalogue()
    for path, text in texts:
        file = _surroundings(path, text)
        catalogue.put(path, FileCards(cards_of(path, file.functions.values()), file.mentions))
    return catalogue


def syntax_error(context: Context) -> SyntaxError | None:
    """A document's first syntax error. Statements that have one are left out of comparisons."""
    return _surroundings(context.path, context.text).source.error


def _mentions_around(context: Context) -> Catalogue:
    """A catalogue of the other files' mentions. One comparison does not need their functions."""
    catalogue = Catalogue()
    for path in context.others(".py"):
        catalogue.put(path, FileCards([], mentions_in(context.read(path) or "")))
    return catalogue


def _named(name: str, file: Surroundings) -> Outlined:
    """The function of that name. Raises `NoAnswer` if there is none that can be compared."""
    if (outlined := file.functions.get(name)) is None:
        methods = [known for known in file.functions if known.endswith(f".{name}")]
        hint = f"; did you mean {methods[0]}?" if methods else did_you_mean(name, file.functions)
        raise NoAnswer(f"there is no function {name}{hint}")
    if outlined.digest.is_too_large:
        limits = f"{MAX_NODES:,} nodes or {MAX_DEPTH} levels of nesting"
        raise NoAnswer(f"{name} is over the limit of {limits}")
    if not code_of(outlined.node):
        raise NoAnswer(f"{name} has no body yet")
    return outlined


@latest(_CHARACTERS_KEPT)
def _surroundings(path: str, text: str) -> Surroundings:
    return Surroundings(parse(text), path)


def _beside(file: Surroundings, path: str, context: Context) -> Surroundings:
    return file if path == file.path else _surroundings(path, context.read(path) or "")


def _candidates(context: Context, weak: bool) -> Iterator[Candidate]:
    """For each function, the few in its file and in the workspace that share most features."""
    path, file = context.path, _surroundings(context.path, context.text)
    cards, local = cards_of(path, file.functions.values()), Catalogue()
    local.put(path, FileCards(cards))
    workspace = context.setting.functions() if context.setting.functions else Catalogue()
    project = Project(context, workspace)
    for card in cards:
        if not weak and not card.can_shrink:
            continue
        near = local.nearest(card, _CANDIDATES, partial(_is_comparable, card))
        least = _LEAST_OVERLAP if card.can_shrink else _LEAST_OVERLAP_IF_SHORT
        near = [(overlap, other) for overlap, other in near if overlap >= least]
        if card.can_shrink:
            least = max([_LEAST_OVERLAP_ELSEWHERE, *(overlap for overlap, _ in near)])
            far = workspace.nearest(card, 2, partial(_is_elsewhere, card))
            near += [(overlap, other) for overlap, other in far if overlap >= least]
        own = Placed(file, file.functions[card.name])
        for _, other in near:
            if not weak and not other.can_shrink:
                continue
            home = _beside(file, other.path, context)
            outlined = home.functions.get(other.name)
            if outlined and cards_of(other.path, [outlined]):
                yield Candidate(own, Placed(home, outlined), project)


def _is_comparable(card: Card, other: Card) -> bool:
    return other is not card and max(card.size, other.size) <= 2 * min(card.size, other.size)


def _is_elsewhere(card: Card, other: Card) -> bool:
    return other.path != card.path and _is_comparable(card, other)


def _finding(candidate: Candidate, found: Likeness) -> tuple[Finding, str]:
    """The finding for a likeness, and the reason if it has no fix."""
    (own_file, own), (file, other) = candidate.own, candidate.other
    place = "" if candidate.is_local else f" in {_relative(file.path, own_file.path)}"
    link = Link(other.name + place, file.path, file.source.name_span(other.node))
    fixes: tuple[Fix, ...] = ()
    if isinstance(found.extraction, str):
        obstacle = found.extraction
    else:
        try:
            fixes, obstacle = (candidate.fix(found.extraction),), ""
        except Unsafe as reason:
            obstacle = str(reason)
    is_hint = _is_hint(candidate, found)
    return Finding(
        own_file.source.name_span(own.node),
        "common-scheme",
        Severity.HINT if is_hint else Severity.SILENT,
        f"{own.name} {'is analogous to' if is_hint else 'resembles'} {link.text}",
        partial(_explain, candidate, found, obstacle, link),
        fixes,
        related=(link,),
    ), obstacle


def _relative(path: str, beside: str) -> str:
    """A path without the folders that it has in common with another."""
    _, down = distance(beside, path)
    return "/".join(path.split("/")[-1 - down :])


def _explain(candidate: Candidate, found: Likeness, obstacle: str, link: Link) -> list[Block]:
    pair = candidate.pair
    blocks: list[Block] = [Text("Anti-instance", strong=True), Code(found.display.code, "python")]
    if found.display.values:
        rows = tuple(
            (f"{n} ↦ {ours}", f"{n} ↦ {theirs}") for n, ours, theirs in found.display.values
        )
        blocks.append(Table((pair.left.name, pair.right.name), rows))
    if not isinstance(found.extraction, str):
        saved = found.extraction.saved
        gain = f"saves {counted(saved, 'line')}" if saved > 0 else "would not shorten the code"
        blocks.append(Text(f"Extracting it {gain}."))
    if obstacle:
        blocks.append(Text(f"There is no refactoring, because {obstacle}."))
    if _is_hint(candidate, found):
        blocks.append(Text(HOW_TO_SILENCE))
    return blocks if candidate.is_local else [*blocks, link]
