"""Runs edited copies of some Python functions. The user's code runs only in the sandbox."""

import ast
from collections.abc import Sequence
from contextlib import suppress

from refold.budget import Budget
from refold.languages.python.trees.decoding import Decoder, NotPython
from refold.languages.python.trees.encoding import Encoded
from refold.languages.python.trees.heads import block
from refold.sandbox.evaluator import Evaluator, Namespace, Program
from refold.sandbox.example import Example
from refold.sandbox.excerpt import Excerpt
from refold.sandbox.outcome import Outcome, Returned
from refold.sandbox.values import is_data, parts
from refold.sandbox.verdicts import Status, verdict_on
from refold.terms.term import Term
from refold.terms.values import Refused, from_python

SANDBOX_STEPS = 6
"""How many of the sandbox's steps take as long as one of a budget."""

_MOST_STEPS = 1_000_000
_OTHER_SET_ORDERS = 1, 2, 3
_PLAIN = {type(None), bool, int, float, str, list, tuple, set, dict}


class Runs:
    """The tree is a block of the functions. A copy may differ from it in one of them."""

    def __init__(self, excerpts: Sequence[Excerpt], budget: Budget) -> None:
        self.evaluators = [Evaluator(excerpt, budget) for excerpt in excerpts]
        self.tree = block(*(Encoded(evaluator.tree).term for evaluator in self.evaluators))
        self._budget, self._decoder = budget, Decoder(shares=True)
        self._latest: tuple[Term, Program | None] | None = None

    def edited(self, tree: Term) -> list[int]:
        """The positions of the functions in which a copy differs."""
        return [n for n, function in enumerate(tree.args) if function is not self.tree.args[n]]

    def program(self, tree: Term) -> Program | None:
        if self._latest is None or self._latest[0] is not tree:
            program, (number, *others) = None, self.edited(tree) or [0]
            if not others:
                with suppress(NotPython, RecursionError):
                    program = self.evaluators[number].load(self._decoder.node(tree.args[number]))
            self._latest = tree, program
        return self._latest[1]

    def holds(self, tree: Term, example: Example, about: str | None) -> bool:
        """Whether it holds, and not just for one order of some set. `about` is what it tests."""
        program = self.program(tree)
        if program is None:
            return False
        status = verdict_on(example, program, self.steps, is_thorough=False).status
        if status is Status.OUT_OF_STEPS:
            self._stop()
        if status is not Status.HOLDS or not program.evaluator.meter.used_set_order:
            return status is Status.HOLDS
        if about is None or tree is self.tree:
            return True
        first = self._outcome(program, about, example.before, 0)
        return all(
            self._outcome(program, about, example.before, n) == first for n in _OTHER_SET_ORDERS
        )

    def value(self, tree: Term, code: str, before: Sequence[str] = ()) -> Term | None:
        """The value of an expression, if it has one that is plain data."""
        program = self.program(tree)
        outcome = self._outcome(program, code, before, 0) if program else None
        return term_of(outcome.value, self._budget) if isinstance(outcome, Returned) else None

    @property
    def steps(self) -> int:
        """What is left of the budget, in the sandbox's steps."""
        return min(_MOST_STEPS, SANDBOX_STEPS * max(0, self._budget.steps))

    def _outcome(self, program: Program, code: str, before: Sequence[str], order: int) -> Outcome:
        def work(namespace: Namespace) -> object:
            for statement in before:
                program.execute(statement, namespace)
            return program.execute(code, namespace)

        return program.run(work, self.steps, order)

    def _stop(self) -> None:
        """Ends the share of the budget that a run has, unless only the sandbox's limit ended it."""
        if self._budget.steps < _MOST_STEPS // SANDBOX_STEPS:
            self._budget.spend(self._budget.steps + 1)


def term_of(value: object, budget: Budget) -> Term | None:
    """None unless it is plain data, of a modest size."""
    if is_data(value) and all(type(part) in _PLAIN for part in parts(value)):
        with suppress(Refused, RecursionError):
            return from_python(value, budget.owe)
    return None


def code_of(term: Term) -> str | None:
    """The text of an expression, if Python has one."""
    with suppress(NotPython, RecursionError, ValueError):
        return ast.unparse(Decoder().node(term))
    return None
