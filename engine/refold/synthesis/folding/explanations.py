"""Explains a trace that does not fold, as a guessed scheme with exceptions.

Segments that test `x`, `g(x)`, `h(x)` and `g(g(g(x)))` are explained by the substitution
`x ↦ g(x)`, with the one exception `h(x)`. The shorter an explanation is, the better.

Guesses come from three sources, until one is convincing:

1. The trace and its beginnings, folded on less evidence than usual.
2. Its rows, if it is flat.
3. Repairs of its first segments.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import islice, takewhile

from refold.budget import Budget
from refold.evaluation.approximation import mismatches
from refold.synthesis.folding.differences import MAX_DIFFERENCES, Difference, differences
from refold.synthesis.folding.fold import (
    SIGHTINGS,
    SLIP_COST,
    STEPS_FOR_REPAIRS,
    Definitions,
    Folded,
    Standard,
    candidates,
    simplest,
    size,
)
from refold.synthesis.folding.irregularity import earlier_starts
from refold.synthesis.folding.readings import flat_rows, readings
from refold.synthesis.folding.repairs import SEGMENTS_KEPT, beginnings, repairs
from refold.synthesis.folding.rows import alignments
from refold.synthesis.folding.tables import table_of
from refold.terms.matching import rename
from refold.terms.program import Definition, Program, Trace
from refold.terms.term import App, Op, Term, subterms
from refold.terms.walk import name_of

_GUESSES = 3
_MAX_NAMES = 60
_STEPS_FOR_A_NODE = 50
_STEPS_FOR_A_BEGINNING = 150_000
_CONDITION, _ELSE = 0, 2
"""Positions in a conditional."""


@dataclass(frozen=True)
class Explanation:
    """A guessed scheme, and the places where the trace departs from it."""

    guess: Folded
    exceptions: tuple[Difference, ...]

    @property
    def cost(self) -> int:
        """The length of the trace, when it is described as the guess and its exceptions."""
        unexplained = sum(e.mismatch.written.size for e in self.exceptions if not e.is_local)
        # One slip can show at several places of its segment.
        slips = len({exception.segment for exception in self.exceptions})
        repeats = len(self.exceptions) - slips
        return size(self.guess.definitions) + SLIP_COST * slips + repeats + unexplained

    @property
    def is_convincing(self) -> bool:
        """Whether a regular scheme that was seen often enough fits all but one place."""
        if len(self.exceptions) != 1 or not self.exceptions[0].is_local:
            return False
        return self.guess.is_regular


def explanations(
    trace: Trace, background: Program, taken: Collection[str], budget: Budget
) -> list[Explanation]:
    """The explanations found, cheapest first. Of equals, the smaller scheme comes first."""
    found: dict[Definitions, Explanation] = {}

    def judge(guesses: Iterable[Folded]) -> None:
        for guess in guesses:
            if guess.definitions in found:
                if guess.is_confirmed:
                    found[guess.definitions] = replace(found[guess.definitions], guess=guess)
            elif explanation := _explanation(guess, trace, background, budget):
                found[guess.definitions] = explanation

    def ranked() -> list[Explanation]:
        return sorted(found.values(), key=lambda e: (e.cost, size(e.guess.definitions)))

    for body in dict.fromkeys([*beginnings(trace.body), trace.body, _respelled(trace.body)]):
        guesses: list[Folded] = []
        with budget.at_most(_STEPS_FOR_A_BEGINNING):
            guesses += _guesses(replace(trace, body=body), taken, budget)
        # A guess that is longer than the trace explains nothing.
        judge(guess for guess in guesses if _length(guess.definitions) <= trace.body.size)
        if found and ranked()[0].is_convincing:
            return ranked()
    table = table_of(trace)
    if table and len(table.rows) == len(flat_rows(trace.body)):
        # Aligned rows fit by their values, which is no proof for a guess from fewer rows.
        for scheme in islice(alignments(table, 1, taken, budget), 1):
            found[scheme] = Explanation(Folded(scheme, 1), ())
    tried = set()
    for segments in SEGMENTS_KEPT:
        guesses = []
        with budget.at_most(STEPS_FOR_REPAIRS):
            for body in repairs(trace.body, segments, budget):
                if body not in tried:
                    tried.add(body)
                    guesses += _folds(replace(trace, body=body), taken, budget)
        judge(guesses)
        if found and ranked()[0].is_convincing:
            break
    return ranked()


def _length(scheme: Definitions) -> int:
    """The size of a scheme's bodies alone."""
    return sum(equation.body.size for definition in scheme for equation in definition.equations)


def _guesses(trace: Trace, taken: Collection[str], budget: Budget) -> Iterator[Folded]:
    """Schemes whose substitutions may have been seen only once."""
    if table := table_of(trace):
        for scheme in islice(alignments(table, 1, taken, budget), 2 * _GUESSES):
            yield Folded(scheme, 1)
    for reading in readings(trace):
        found = filter(None, candidates(reading, Standard(sightings=1), taken, budget))
        for guess in islice(found, _GUESSES):
            earlier = list(earlier_starts(guess.definitions))
            for start in earlier:
                yield Folded(start.scheme, 1)
            if not any(start.skips_a_segment for start in earlier):
                yield guess


def _folds(trace: Trace, taken: Collection[str], budget: Budget) -> Iterator[Folded]:
    """The schemes that a repaired trace folds into at the first attempt."""
    for reading in readings(trace):
        if found := simplest(reading, taken, budget):
            yield found
    if table := table_of(trace):
        for scheme in islice(alignments(table, SIGHTINGS, taken, budget), 1):
            yield Folded(scheme, SIGHTINGS)


def _explanation(
    guess: Folded, trace: Trace, background: Program, budget: Budget
) -> Explanation | None:
    """The guess with its exceptions. None, if the whole trace is one, or it runs on and on."""
    if any(map(_loops_forever, guess.definitions)):
        return None
    ways: list[Explanation] = []
    with budget.at_most(_STEPS_FOR_A_NODE * trace.body.size):
        exceptions = differences(trace, guess.definitions, budget)
        ways.append(Explanation(guess, exceptions))
        if len(exceptions) > 1 and flat_rows(trace.body):
            program = background.extended(guess.definitions)
            if rows := _wrong_rows(trace, program, exceptions, budget):
                ways.append(Explanation(guess, rows))
    located = [way for way in ways if all(e.mismatch.path for e in way.exceptions)]
    return min(located, key=lambda way: way.cost, default=None)


def _loops_forever(definition: Definition) -> bool:
    """Whether it has a test, and then calls itself with the same arguments."""
    equation = definition.equations[-1]
    same_call = App(definition.name, equation.patterns)
    return equation.body.head is Op.IF and same_call in subterms(equation.body)


def _wrong_rows(
    trace: Trace, program: Program, in_text: Iterable[Difference], budget: Budget
) -> tuple[Difference, ...]:
    """The exceptions of a flat trace, when its rows are compared by their values."""
    by_path = {difference.mismatch.path: difference for difference in in_text}
    rows = []
    for mismatch in islice(mismatches(trace, program, budget), MAX_DIFFERENCES):
        row = tuple(takewhile(lambda step: step == _ELSE, mismatch.path))
        by_value = Difference(mismatch, row, not mismatch.written.partial)
        # Under a wrong condition, even the right result has the wrong value.
        rows.append(by_path.get((*row, _CONDITION), by_value))
    return tuple(dict.fromkeys(rows))


def _respelled(term: Term) -> Term:
    """The term with each name that looks like a typo for a commoner one put right."""
    counts = Counter(filter(None, map(name_of, subterms(term))))
    if len(counts) > _MAX_NAMES:
        return term
    corrections = {}
    for name, count in counts.items():
        commoner = [other for other in counts if counts[other] > count]
        for close in get_close_matches(name, commoner, n=1, cutoff=0.75):
            corrections[name] = close
    return rename(term, corrections)
