"""Step 1 of folding: finds the recursion points, which cut a trace into segments.

    if p(x) then a else f(x, if p(g(x)) then a else f(g(x), if p(g(g(x))) then a else Ω))

Here the body has the positions `()` and `(2,)`, for `if` and `f`. The second argument of `f`, at
`(2, 1)`, is the recursion point, and calls `()`. So each of the three conditionals is a segment.

Recursion can only lie on the paths to Ω. Going down these paths from the root, each position is
either part of a body, or a call: back to a position above it, or to a function already found.
Making it a call lays everything below it over that function's body, which fails where symbols
clash. The position that is called need not be the root. That one rule finds constant initial
parts, sub-schemes and mutual recursion. The choices are searched best first, by the size of the
bodies.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import count

from refold.budget import Budget
from refold.terms.term import OMEGA, Op, Path, Term, same_symbol, subterms

MAX_POSITIONS = 200
"""On the paths to Ω, in all the bodies of a scheme together."""

_MAX_HYPOTHESES = 2_500


@dataclass(frozen=True)
class Segmentation:
    """A way to cut a trace into segments. During the search, some positions are undecided."""

    occurrences: dict[Path, dict[Term, None]]
    """The subterms of the initial program that lie at each position of the scheme."""
    symbols: dict[Path, Term]
    """The positions that belong to a body, each with a subterm that has its symbol."""
    calls: dict[Path, Path]
    """The recursion points, each with the position at which its function starts."""

    @property
    def entries(self) -> list[Path]:
        """The positions at which a recursive function starts."""
        return sorted(set(self.calls.values()))


def segmentations(term: Term, exact: bool, budget: Budget) -> Iterator[Segmentation]:
    """The ways to see `term` as recursive, smallest bodies first.

    Unless `exact`, a subterm without Ω may stand where the others have a path to Ω: it is one
    run through that part, with its tests left out.
    """
    has_tests = any(node.head is Op.IF and node.partial for node in subterms(term))
    order = count()
    queue = [(0, next(order), Segmentation({(): {term: None}}, {}, {}))]
    for _ in range(_MAX_HYPOTHESES):
        if not queue:
            return
        hypothesis = heappop(queue)[2]
        budget.spend(sum(1 + len(terms) // 8 for terms in hypothesis.occurrences.values()))
        undecided = _undecided(hypothesis)
        if undecided is None:
            if hypothesis.calls:
                yield hypothesis
            continue
        position, subterm = undecided
        for choice in _choices(hypothesis, position, subterm, has_tests):
            if overlaid := _overlay(choice, position, exact, budget):
                size = len(overlaid.symbols) + len(overlaid.entries)
                heappush(queue, (size, next(order), overlaid))


def _undecided(hypothesis: Segmentation) -> tuple[Path, Term] | None:
    """The highest position that leads to Ω, and is neither a body's nor a call."""
    for position in sorted(hypothesis.occurrences, key=len):
        if position not in hypothesis.symbols and position not in hypothesis.calls:
            for term in hypothesis.occurrences[position]:
                if term.partial:
                    return position, term
    return None


def _choices(
    hypothesis: Segmentation, position: Path, term: Term, has_tests: bool
) -> Iterator[Segmentation]:
    """The hypothesis with a position decided: as each call that it can be, then as a body's."""
    above = [position[:length] for length in range(len(position))]
    for entry in dict.fromkeys(above + hypothesis.entries):
        # Every loop passes a test, so a function that starts elsewhere is only a rotation.
        starts_function = not entry or not has_tests or term.head is Op.IF
        if starts_function and same_symbol(hypothesis.symbols[entry], term):
            yield replace(hypothesis, calls=hypothesis.calls | {position: entry})
    if len(hypothesis.symbols) < MAX_POSITIONS:
        yield replace(hypothesis, symbols=hypothesis.symbols | {position: term})


def _overlay(
    hypothesis: Segmentation, decided: Path, exact: bool, budget: Budget
) -> Segmentation | None:
    """The hypothesis with the subterms at a newly decided position passed on to where they belong.

    Those at a call go to the start of its function. Those in a body hand their arguments to the
    positions below. None, if one of them clashes with the symbol of a body.
    """
    occurrences = dict(hypothesis.occurrences)
    pending = [(decided, term) for term in occurrences.pop(decided)]
    copied = set()  # hypotheses share their dictionaries, so each is copied before it is changed
    for position, term in pending:  # which grows
        budget.spend()
        position = hypothesis.calls.get(position, position)
        symbol = hypothesis.symbols.get(position)
        if term is OMEGA or term in occurrences.get(position, ()):
            continue
        if symbol is not None:
            if not term.partial and not exact:
                continue
            if not term.partial or not same_symbol(symbol, term):
                return None
            pending += [((*position, i), arg) for i, arg in enumerate(term.args)]
        if position not in copied:
            copied.add(position)
            occurrences[position] = dict(occurrences.get(position, {}))
        occurrences[position][term] = None
    return replace(hypothesis, occurrences=occurrences)
