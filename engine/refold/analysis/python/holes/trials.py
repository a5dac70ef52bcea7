"""Runs a function's examples, with a value forced into one hole."""

import ast
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial

from refold.languages.python.reading.holes import Hole
from refold.sandbox.evaluator import Evaluator
from refold.sandbox.example import Example
from refold.sandbox.instrumentation.probes import Forcer, Variables
from refold.sandbox.verdicts import Status, Verdict, verdict_on

_ANOTHER_HOLE = "it comes to another hole"
_FIRST_STEPS, _MOST_STEPS = 1_500, 150_000
_MORE_STEPS_FOR_A_PASS = 4
"""An expression gets so many times the steps for each example that it has passed."""

_PATIENCE = 1_000_000
"""The steps for second tries. They go to the first expressions, which are the likeliest."""

_BUDGET_STEPS_FOR_A_RUN, _STEPS_FOR_A_VISIT = 10, 10


class Trials:
    def __init__(
        self,
        evaluator: Evaluator,
        tree: ast.FunctionDef,
        hole: Hole,
        others: Sequence[Hole],
        examples: Sequence[Example],
    ) -> None:
        """An example that comes to one of the other holes decides nothing."""
        self.evaluator, self.tree, self.hole, self.examples = evaluator, tree, hole, examples
        self.program = evaluator.load(tree, forced=self.stops(others) | {hole.node: self._visit})
        self.order = list(range(len(examples)))
        """The examples that pass through the hole. The one that last failed is first."""
        self.known: list[dict[Hashable, bool | None]] = [{} for _ in examples]
        """The results for the values with which an example passed through the hole just once."""
        self.visits = 0
        """Of the last run."""
        self._forcer: Forcer = self.stop
        self._patience = _PATIENCE

    def verdict(self, position: int, forcer: Forcer, steps: int = _FIRST_STEPS) -> Verdict:
        self._forcer, self.visits = forcer, 0
        self.evaluator.budget.spend(_BUDGET_STEPS_FOR_A_RUN)
        return verdict_on(self.examples[position], self.program, steps, is_thorough=False)

    def holds(
        self, position: int, forcer: Forcer, first: Hashable = None, steps: int = _FIRST_STEPS
    ) -> bool | None:
        """None if another hole decides. `first` stands for the value at the first visit."""
        verdict = self.verdict(position, forcer, steps)
        holds = None if self.is_undecided(verdict) else verdict.holds
        if first is not None and self.visits == 1 and verdict.status is not Status.OUT_OF_STEPS:
            self.known[position][first] = holds
        return holds

    def passes(self, forcer: Callable[[], Forcer], first: Callable[[int], Hashable]) -> bool:
        """Whether no example fails. The forcer is made only if a run is needed."""
        keys = []
        for position in self.order:
            keys.append(key := first(position))
            if self.known[position].get(key) is False:
                return False
        made, steps = forcer(), _FIRST_STEPS
        for position, key in zip(self.order, keys, strict=True):
            if key not in self.known[position] and self._fails(position, made, key, steps):
                return False
            steps = min(_MOST_STEPS, steps * _MORE_STEPS_FOR_A_PASS)
        return True

    def _fails(self, position: int, forcer: Forcer, first: Hashable, steps: int) -> bool:
        """An example that it fails is tried earlier from now on, and one that takes long later."""
        if self.holds(position, forcer, first, steps) is not False:
            return False
        ran_out = self.evaluator.meter.left < 0 and not self.evaluator.meter.refusal
        if ran_out and steps == _MOST_STEPS:
            return False  # the whole function is run again, with all its steps
        if ran_out and self._patience > 0:
            self._patience -= steps * _MORE_STEPS_FOR_A_PASS
            return self._fails(
                position, forcer, first, min(_MOST_STEPS, steps * _MORE_STEPS_FOR_A_PASS)
            )
        self.order.remove(position)
        self.order.insert(len(self.order) if ran_out else 0, position)
        return True

    def value_of(self, code: str, variables: Mapping[str, object]) -> object:
        """Within a run: the value of an expression at the hole."""
        return self.program.execute(code, {**self.program.names, **variables})

    def evaluating(self, code: str) -> Forcer:
        return partial(self.value_of, code)

    def _visit(self, variables: Variables) -> object:
        self.visits += 1
        self.evaluator.meter.spend(_STEPS_FOR_A_VISIT)
        return self._forcer(variables)

    def stops(self, holes: Sequence[Hole]) -> dict[ast.AST, Forcer]:
        return {hole.node: self.stop for hole in holes}

    def stop(self, _: Variables) -> object:
        return self.evaluator.meter.refuse(_ANOTHER_HOLE)

    def is_undecided(self, verdict: Verdict) -> bool:
        return verdict.detail == _ANOTHER_HOLE
