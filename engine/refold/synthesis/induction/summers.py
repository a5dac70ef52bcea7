"""Summers' method: the first few examples give an initial program, and folding does the rest."""

from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass

from refold.budget import Budget
from refold.evaluation.evaluator import Stuck, evaluate
from refold.synthesis.folding.fold import SIGHTINGS, Definitions, Standard, fold, size
from refold.synthesis.folding.tables import Table
from refold.synthesis.induction.equations import with_patterns
from refold.synthesis.induction.initial_program import Case, atoms, initial_programs
from refold.synthesis.induction.selectors import Selectors
from refold.terms.program import Program, Trace
from refold.terms.term import App, Head, Op, Term

_MAX_EXAMPLES = 12
_MAX_SIZE = 120
_MAX_CONSTANTS = 2
_LARGEST_TRACE = 150
_STEPS_FOR_A_TRACE = 15_000
_STEPS_FOR_A_ROW = 400

# One sighting in the initial program is enough: the examples behind its Ω are the second.
_STANDARD = Standard(sightings=1, exact=False, segmentations=16)


@dataclass(frozen=True)
class Induced:
    initial_program: Trace
    folded: Definitions
    definitions: Definitions
    demerit: tuple[bool, bool, int]


def induce(
    table: Table,
    background: Program,
    holds: Callable[[Definitions], bool],
    taken: Collection[str],
    budget: Budget,
) -> Induced | None:
    """A scheme from the smallest examples. Larger ones may skip sizes, so they only test it.

    The best is one whose recursion some example goes through twice, that copies no structure, and
    that is small, in this order.
    """
    invented = {
        atom
        for inputs, output in table.rows.items()
        for atom in atoms(output) - atoms(App(Op.TUPLE, inputs))
    }
    if len(invented) > _MAX_CONSTANTS:  # the function computes, and does not just rearrange
        return None
    selectors = Selectors(taken)
    rows = sorted(table.rows.items(), key=lambda row: sum(value.size for value in row[0]))
    cases = []
    for inputs, output in rows[:_MAX_EXAMPLES]:
        if max(term.size for term in (*inputs, output)) <= _MAX_SIZE:
            parts = map(selectors.parts, table.parameters, inputs)
            cases.append(Case({s: value for part in parts for s, value in part.items()}, output))

    first = Table(table.name, table.parameters, dict(rows[: len(cases)]))

    def accept(folded: Definitions) -> Definitions | None:
        definitions = with_patterns(folded, selectors)
        return definitions if _depth(definitions, first, background, budget) else None

    tried = set()
    for count in dict.fromkeys(n for n in (len(cases), 6, 4) if 2 < n <= len(cases)):
        found = []
        for body, copies in initial_programs(cases[:count], selectors, budget).items():
            if body not in tried and body.size <= _LARGEST_TRACE:
                tried.add(body)
                trace = Trace(table.name, table.parameters, body)
                with budget.at_most(_STEPS_FOR_A_TRACE):
                    if schemes := fold(trace, accept, _STANDARD, taken, budget):
                        depth = _depth(schemes[1], first, background, budget)
                        found.append(
                            Induced(trace, *schemes, (depth <= SIGHTINGS, copies, size(schemes[0])))
                        )
        for one in sorted(found, key=lambda one: one.demerit):
            if holds(one.definitions):
                return one
    return None


def _depth(scheme: Definitions, table: Table, background: Program, budget: Budget) -> int:
    """The most calls that one function gets in one row, or 0 if a row is not reproduced."""
    program = background.extended(scheme)
    calls: Counter[tuple[int, Head | None]] = Counter()
    with budget.at_most(_STEPS_FOR_A_ROW * len(table.rows)), suppress(Stuck):
        for number, (inputs, output) in enumerate(table.rows.items()):

            def count(call: Term, value: Term | None, number: int = number) -> None:
                calls[number, call.head] += value is None

            if evaluate(App(table.name, inputs), program, budget, count) is not output:
                return 0
        return max(calls.values())
    return 0
