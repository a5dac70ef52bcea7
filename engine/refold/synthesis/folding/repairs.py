"""Proposes what a trace might have been without a slip in one of its first segments.

    if p(x) then f(x) else if q(g(x)) then f(g(x)) else if p(g(g(x))) then f(g(g(x))) else Ω

The second segment differs from the first by `g(x)` for `x`, twice, and by `q` for `p`, once. What
is seen repeatedly shows the substitution. What is seen once may be the slip, so one of the repairs
puts `p` for `q`. The caller finds out which repairs fold.

A later slip needs none of this: it is found by folding the segments before it.

Where segments start is not known yet, so depth is counted in *levels*. A level is a conditional on
the way to Ω or, in a trace that has none, any symbol on that way.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, pairwise, product

from refold.budget import Budget
from refold.synthesis.folding.readings import stepwise
from refold.terms.matching import substitute
from refold.terms.spelling import offset, plus
from refold.terms.term import OMEGA, Lit, Op, Path, Term, Var, same_symbol, subterms
from refold.terms.walk import Recursion, at, each, outside_in, put, run, variables

SEGMENTS_KEPT = (3, 4)
"""How many segments of a repaired trace to fold. A parameter that shows late needs the fourth."""

_NEXT = Var("#next")
"""Stands in a segment for the one that follows it."""

_LEVELS_ABOVE = (0, 1, 2)
"""How many conditionals may come before the three segments that are compared."""

_TESTS_IN_A_SEGMENT = (1, 2, 3)
"""How many conditionals a segment may have, on one way to Ω."""

_LEVELS_OF_BEGINNINGS = (2, 3, 4, 6, 9)
_MAX_PARTS = 8

_Disagreements = dict[Path, tuple[Term, Term]]
"""The highest places at which two segments have different symbols, with what each has there."""


def beginnings(term: Term) -> list[Term]:
    """The trace cut short at several depths, of which some may end before the slip."""
    return list(dict.fromkeys(_first_levels(term, levels) for levels in _LEVELS_OF_BEGINNINGS))


def _first_levels(term: Term, levels: int) -> Term:
    """The trace with only this many levels on each way down."""
    has_tests = _has_tests(term)
    done: dict[tuple[Term, int], Term] = {}

    def cut(node: Term, left: int) -> Recursion[Term]:
        if not node.partial:
            return node
        if _starts_level(node, has_tests):
            if left == 0:
                return OMEGA
            left -= 1
        if (node, left) not in done:
            done[node, left] = node.with_args((yield each(cut(arg, left) for arg in node.args)))
        return done[node, left]

    return run(cut(term, levels))


def repairs(term: Term, segments: int, budget: Budget) -> Iterator[Term]:
    """The first segments of a trace with one of them changed, in each way that may mend it."""
    seen = set()
    spellings = dict.fromkeys([term, stepwise(term)])
    for above, tests, spelling in product(_LEVELS_ABOVE, _TESTS_IN_A_SEGMENT, spellings):
        start = _first_levels(spelling, above + segments * tests)
        for window in _windows(start, above, tests, budget):
            for repaired in _repairs_within(start, window, budget):
                if repaired not in seen:
                    seen.add(repaired)
                    yield repaired


def levels_below(term: Term, path: Path, count: int, budget: Budget) -> list[Path]:
    """Where the levels start that lie this many below a position."""
    has_tests = _has_tests(term)
    found = []
    stack = [(path, at(term, path), 0)]
    while stack:
        here, node, passed = stack.pop()
        budget.spend(1 + len(here) // 16)
        if _starts_level(node, has_tests):
            if passed == count:
                found.append(here)
                continue
            passed += 1
        for i in reversed(range(len(node.args))):
            if node.args[i].partial:
                stack.append(((*here, i), node.args[i], passed))
    return found


def _has_tests(term: Term) -> bool:
    return any(node.head is Op.IF and node.partial for node in subterms(term))


def _starts_level(node: Term, has_tests: bool) -> bool:
    """Whether a node on the way to Ω starts a level."""
    return node.head is Op.IF if has_tests else node is not OMEGA


def _windows(term: Term, above: int, tests: int, budget: Budget) -> Iterator[Sequence[Path]]:
    """Where three successive segments may start, if each has this many levels."""
    for first in levels_below(term, (), above, budget):
        for second in levels_below(term, first, tests, budget):
            thirds = levels_below(term, second, tests, budget)
            straight_on = second + second[len(first) :]
            if straight_on in thirds:
                thirds = [straight_on]
            for third in thirds:
                if _two_begin_alike([at(term, start) for start in (first, second, third)]):
                    yield first, second, third


def _two_begin_alike(segments: Sequence[Term]) -> bool:
    """Whether two segments have the same symbol in their first test, as one slip would leave."""
    tests = [segment.args[0] if segment.head is Op.IF else segment for segment in segments]
    return any(same_symbol(a, b) for a, b in combinations(tests, 2))


def _repairs_within(term: Term, window: Sequence[Path], budget: Budget) -> Iterator[Term]:
    """The trace with one part changed in the three segments that start at these paths."""
    first, second, third = (at(term, start) for start in window)
    to_second, to_third = (b[len(a) :] for a, b in pairwise(window))
    # Each segment is cut off from what follows it. The third is taken to go on as the first does.
    segments = [
        put(first, to_second, _NEXT),
        put(second, to_third, _NEXT),
        put(third, to_second, _NEXT) if _leads_on(third, to_second) else third,
    ]
    following = [second, third, _part_at(third, to_second) or OMEGA]
    for position, neighbour in (1, 0), (1, 2), (0, 1), (2, 1), (0, 2):
        for mended in _variants(segments, position, neighbour, budget):
            budget.spend(2 * len(window[2]))
            yield put(term, window[position], substitute(mended, {_NEXT: following[position]}))


def _variants(
    segments: Sequence[Term], position: int, neighbour: int, budget: Budget
) -> Iterator[Term]:
    """What one of three segments may have been, going by another one."""
    segment, model = segments[position], segments[neighbour]
    disagreements = _disagreements(segment, model, budget)
    places: dict[tuple[Term, Term], list[Path]] = {}
    for path, pair in disagreements.items():
        places.setdefault(pair, []).append(path)
    for paths in places.values():
        if len(paths) == 1:
            yield from _changed_at(paths[0], segment, model, disagreements, budget)
        # A wrong value for a parameter shows wherever that is used.
        column = [_part_at(one, paths[0]) or OMEGA for one in segments]
        for value in _parameter_values(column, position):
            mended = segment
            for path in paths:
                mended = put(mended, path, value)
            yield mended

    # The neighbour, under the substitution that leads here, or that leads to the neighbour.
    substitutions = [disagreements]
    if neighbour == 1:
        substitutions.append(_disagreements(model, segments[2 - position], budget))
    for substitution in substitutions:
        expected = _translated(model, substitution.values())
        yield expected
        for path, (_, due) in _disagreements(segment, expected, budget).items():
            yield put(segment, path, due)


def _changed_at(
    path: Path, segment: Term, model: Term, disagreements: _Disagreements, budget: Budget
) -> Iterator[Term]:
    """The segment made more like its neighbour, at a disagreement that is seen only once."""
    # What the neighbour has at that place, or just above it.
    above = path[:-1]
    for place in path, above:
        budget.spend(len(disagreements))
        elsewhere = [pair for p, pair in disagreements.items() if p[: len(place)] != place]
        yield put(segment, place, _translated(at(model, place), elsewhere))
    # A wrong symbol, a missing argument, or a wrong parameter.
    own, other = disagreements[path]
    parameters = [variable for variable in variables(model) if variable is not _NEXT]
    parts = [*_other_symbols(own, other), *_with_one_more_argument(own, other, parameters)]
    if not own.args:
        parts += parameters
    yield from (put(segment, path, part) for part in parts)
    # Branches or arguments in the wrong order.
    parent = at(segment, above)
    if parent.head is Op.IF:
        condition, then, otherwise = parent.args
        yield put(segment, above, parent.with_args([condition, otherwise, then]))
    elif len(parent.args) > 1:
        yield put(segment, above, parent.with_args(reversed(parent.args)))


def _translated(term: Term, pairs: Iterable[tuple[Term, Term]]) -> Term:
    """The term with the first of each pair in the place of the second."""
    return substitute(term, {old: new for new, old in pairs if not old.partial})


def _disagreements(segment: Term, model: Term, budget: Budget) -> _Disagreements:
    found = {}
    stack: list[tuple[Path, Term, Term]] = [((), segment, model)]
    while stack:
        path, own, other = stack.pop()
        budget.spend(1 + len(path) // 16)
        if own is other or own is OMEGA or other is OMEGA:
            continue
        if same_symbol(own, other):
            stack += [((*path, i), own.args[i], other.args[i]) for i in range(len(own.args))]
        else:
            found[path] = own, other
    return found


def _other_symbols(own: Term, other: Term) -> Iterator[Term]:
    """The term with the other's symbol in place of its own, or around it, or with none."""
    if own.args and len(own.args) == len(other.args):
        yield other.with_args(own.args)
    if len(other.args) == 1:
        yield other.with_args([own])
    if len(own.args) == 1:
        yield own.args[0]


def _parameter_values(column: Sequence[Term], position: int) -> Iterator[Term]:
    """What a parameter may be in one of three segments, given its values in the other two.

    A number changes in equal steps. Any other value tends to be the next one, less a layer.
    """
    before, after = (other for other in range(len(column)) if other != position)
    (base, start), (last_base, end) = offset(column[before]), offset(column[after])
    if base is last_base and start != end:
        due = start + (end - start) * (position - before) // (after - before)
        yield Lit(due) if base is None else plus(base, due)
    if position + 1 < len(column):
        yield from _reduced(column[position + 1])


def _reduced(term: Term) -> Iterator[Term]:
    """The larger parts of a term, and the term without each of their symbols."""
    if not term.partial:
        for part in islice(outside_in(term), _MAX_PARTS):
            yield part
            yield from (substitute(term, {part: arg}) for arg in part.args)


def _with_one_more_argument(own: Term, other: Term, parameters: Sequence[Term]) -> Iterator[Term]:
    """If the other calls the same function with one more argument, the term with one put in."""
    if own.head == other.head and len(own.args) + 1 == len(other.args):
        for i, theirs in enumerate(other.args):
            for missing in *parameters, *_reduced(theirs):
                yield other.with_args([*own.args[:i], missing, *own.args[i:]])


def _leads_on(term: Term, path: Path) -> bool:
    """Whether the term has this path, and an Ω below it."""
    part = _part_at(term, path)
    return part is not None and part.partial


def _part_at(term: Term, path: Path) -> Term | None:
    """The subterm at a path, if the term has such a place."""
    for step in path:
        if step >= len(term.args):
            return None
        term = term.args[step]
    return term
