"""What the examples give a function and expect of it, and further arguments like theirs."""

from collections.abc import Sequence

from refold.analysis.python.holes.conversion import term_of_value
from refold.sandbox.evaluator import Program
from refold.sandbox.example import Example
from refold.sandbox.outcome import Returned
from refold.sandbox.values import is_data
from refold.synthesis.search.inputs import further_inputs
from refold.terms.program import Program as Definitions
from refold.terms.values import to_python

_PROBES = 30
_STEPS = 5_000


def expected_results(examples: Sequence[Example], program: Program) -> dict[int, object]:
    """By the position of each example that says."""
    results = {}
    for position, example in enumerate(examples):
        if example.expected:
            outcome = program.evaluate(example.expected, example.before, _STEPS)
            if isinstance(outcome, Returned) and is_data(outcome.value):
                results[position] = outcome.value
    return results


def probes(examples: Sequence[Example], program: Program) -> list[list[object]]:
    """Variations of the examples' positional arguments."""
    recording = f"{program.evaluator.excerpt.name} = lambda *args: args"
    rows = []
    for example in examples:
        if example.call:
            outcome = program.evaluate(example.call, (*example.before, recording), _STEPS)
            if isinstance(outcome, Returned) and is_data(outcome.value):
                terms = tuple(filter(None, map(term_of_value, outcome.value)))
                if terms and len(terms) == len(outcome.value):
                    rows.append(terms)
    rows = [row for row in rows if len(row) == len(rows[0])]
    varied = further_inputs(rows, Definitions(), _PROBES) if rows else []
    return [list(map(to_python, row)) for row in varied]
