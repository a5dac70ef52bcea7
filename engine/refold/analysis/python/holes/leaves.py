"""The variables and phrases that a hole's expressions are built on, with their values."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from refold.analysis.python.holes.conversion import term_of_value
from refold.analysis.python.holes.phrases import Phrase
from refold.analysis.python.holes.states import States
from refold.analysis.python.holes.trials import Trials
from refold.sandbox.instrumentation.probes import Variables
from refold.sandbox.outcome import Returned
from refold.sandbox.values import is_data, snapshot
from refold.synthesis.search.prices import VARIABLE
from refold.terms.term import Term, Var

_MOST_PHRASES = 48
_STEPS_FOR_A_PHRASE = 3_000


@dataclass(frozen=True)
class Leaf:
    phrase: Phrase
    term: Var
    column: tuple[Term | None, ...]
    """None where it has no value."""

    @property
    def is_variable(self) -> bool:
        return self.phrase.code.isidentifier() and self.phrase.cost == VARIABLE

    @property
    def values(self) -> list[Term]:
        """Its column, with another of its values wherever it has none."""
        known = next(filter(None, self.column))
        return [value or known for value in self.column]


def leaves_of(
    states: States, phrases: Sequence[Phrase], results: Sequence[Term], trials: Trials
) -> list[Leaf]:
    """The variables come first. A phrase counts if it has a value in most states.

    That of a recursive call is not known until the hole is filled. Some of the function's `results`
    stand in for it, which gives it the right type.
    """
    leaves: list[Leaf] = []

    def add(phrase: Phrase, column: list[Term | None]) -> None:
        missing = column[: states.seen].count(None)
        if missing <= (0 if phrase.cost == VARIABLE else states.seen // 2):
            leaves.append(Leaf(phrase, Var(f"leaf{len(leaves)}"), tuple(column)))

    for name in states.rows[0]:
        add(Phrase(name, VARIABLE), [term_of_value(row[name]) for row in states.rows])
    most = len(leaves) + _MOST_PHRASES
    for phrase in phrases:
        if len(leaves) == most:
            break
        if not phrase.recurses:
            add(phrase, [_value(phrase, states.functions | row, trials) for row in states.rows])
        elif results:
            turned = (row + len(leaves) for row in range(len(states.rows)))
            add(phrase, [results[number % len(results)] for number in turned])
    return leaves


def _value(phrase: Phrase, variables: Variables, trials: Trials) -> Term | None:
    copies = {name: snapshot(value) for name, value in variables.items()}
    match trials.program.run(lambda _: trials.value_of(phrase.code, copies), _STEPS_FOR_A_PHRASE):
        case Returned(value) if is_data(value):
            return term_of_value(value)
    return None


def names_in(code: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
