"""Summers' method: the first few examples give an initial program, and folding does the rest.

    last([a]) = a     last([a, b]) = b     last([a, b, c]) = c     last([a, b, c, d]) = d

1. Name each part of each input by its selectors: `b` is `head(tail(xs))`.
2. Express the outputs by those parts, and tell the inputs apart by tests. The initial program is
   `if empty(tail(xs)) then head(xs) else if empty(tail(tail(xs))) then head(tail(xs)) else …`.
3. Fold it: `last(xs) = if empty(tail(xs)) then head(xs) else last(tail(xs))`.
4. Restate that with patterns: `last([x]) = x` and `last([x, *xs]) = last(xs)`.
"""

from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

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
    """A scheme, with the stages that led to it."""

    initial_program: Trace
    folded: Definitions
    """The scheme with tests and selectors."""
    definitions: Definitions
    """The scheme with patterns."""


class _Rank(NamedTuple):
    """What speaks against a scheme, the gravest first. The least is the best."""

    is_shallow: bool
    """Whether no example goes through its recursion twice."""
    copies_structure: bool
    size: int


def induce(
    table: Table,
    background: Program,
    holds: Callable[[Definitions], bool],
    taken: Collection[str],
    budget: Budget,
) -> Induced | None:
    """The best scheme from the smallest examples that `holds` for all of them.

    Larger examples may skip sizes, so they only test it.
    """
    if len(_constants(table)) > _MAX_CONSTANTS:
        return None  # the function computes, and does not just rearrange

    # Step 1: the parts of the inputs.
    selectors = Selectors(taken)
    rows = sorted(table.rows.items(), key=lambda row: sum(value.size for value in row[0]))
    cases = []
    for inputs, output in rows[:_MAX_EXAMPLES]:
        if max(term.size for term in (*inputs, output)) <= _MAX_SIZE:
            parts: dict[Term, Term] = {}
            for parameter, value in zip(table.parameters, inputs, strict=True):
                parts |= selectors.parts(parameter, value)
            cases.append(Case(parts, output))
    smallest = Table(table.name, table.parameters, dict(rows[: len(cases)]))

    def restate(folded: Definitions) -> Definitions | None:
        definitions = with_patterns(folded, selectors)
        return definitions if _depth(definitions, smallest, background, budget) else None

    tried = set()
    for count in dict.fromkeys(n for n in (len(cases), 6, 4) if 2 < n <= len(cases)):
        ranked: list[tuple[_Rank, Induced]] = []
        # Step 2: the initial programs, from all the cases and then from fewer.
        for body, copies in initial_programs(cases[:count], selectors, budget).items():
            if body in tried or body.size > _LARGEST_TRACE:
                continue
            tried.add(body)
            trace = Trace(table.name, table.parameters, body)
            with budget.at_most(_STEPS_FOR_A_TRACE):
                # Steps 3 and 4: fold, and restate with patterns.
                if schemes := fold(trace, restate, _STANDARD, taken, budget):
                    folded, definitions = schemes
                    depth = _depth(definitions, smallest, background, budget)
                    rank = _Rank(depth <= SIGHTINGS, copies, size(folded))
                    ranked.append((rank, Induced(trace, folded, definitions)))
        for _, induced in sorted(ranked, key=lambda pair: pair[0]):
            if holds(induced.definitions):
                return induced
    return None


def _constants(table: Table) -> set[Term]:
    """The atoms that some output has and its input does not."""
    return {
        atom
        for inputs, output in table.rows.items()
        for atom in atoms(output) - atoms(App(Op.TUPLE, inputs))
    }


def _depth(scheme: Definitions, table: Table, background: Program, budget: Budget) -> int:
    """The most calls that one function gets in one row, or 0 if a row is not reproduced."""
    program = background.extended(scheme)
    calls: Counter[tuple[int, Head | None]] = Counter()
    with budget.at_most(_STEPS_FOR_A_ROW * len(table.rows)), suppress(Stuck):
        for number, (inputs, output) in enumerate(table.rows.items()):

            def count(call: Term, value: Term | None, number: int = number) -> None:
                if value is None:  # the call begins; it is reported again with its value
                    calls[number, call.head] += 1

            if evaluate(App(table.name, inputs), program, budget, count) is not output:
                return 0
        return max(calls.values())
    return 0
