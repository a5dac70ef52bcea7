"""Orders the fillings of a hole, by how likely the whole function is with each.

To a filling's own cost it adds what `frame.py` charges, and costs for a statement that no example
reaches and for errors on inputs like the examples'. Fillings with which the function behaves alike
on those inputs count as one, and the plainest is shown.
"""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from math import log2

from refold.analysis.python.holes.frame import Frame
from refold.analysis.python.holes.proposals import Proposal
from refold.analysis.python.holes.solution import Filling
from refold.analysis.python.holes.trials import Trials
from refold.analysis.python.holes.variants import filled
from refold.languages.python.reading.holes import Hole, holes_in
from refold.sandbox.evaluator import Program
from refold.sandbox.outcome import Returned
from refold.sandbox.values import shown
from refold.sandbox.verdicts import verdict_on
from refold.synthesis.search.prices import NO_BOUND

_RIVALRY = 5
_UNREACHED = 4
_MOST_FROM_LIKE_ONES = 1
_IF_ALL_PROBES_FAIL = 16
_BITS_FOR_A_UNIT_OF_COST = 0.7
_STEPS_FOR_A_PROBE = 5_000


@dataclass(frozen=True)
class Ranked:
    filling: Filling
    own_cost: float
    cost: float
    """With what speaks against it in this function."""
    behaviour: tuple[str | None, ...]
    """The function's result on each probe, where it has one."""
    support: int
    """How many examples pass through it, and hold."""
    is_all_run: bool
    """Whether the examples run each branch that the filling chooses between."""


class Ranking:
    def __init__(self, trials: Trials, probes: Sequence[Sequence[object]], frame: Frame) -> None:
        self._trials, self._probes, self._frame = trials, probes, frame
        self._branches = _lines_of_branches(trials.hole)
        self._seen: set[Filling] = set()
        self._found: list[Ranked] = []

    @property
    def bound(self) -> int:
        """A filling that costs more is no rival of the best that some example bears out."""
        costs = [own.cost for own in self._found if own.support]
        return int(min(costs)) + _RIVALRY if costs else NO_BOUND

    def __len__(self) -> int:
        return len(self._found)

    def add(self, proposal: Proposal) -> None:
        """Takes it if the examples hold with its text in the function."""
        trials, filling = self._trials, proposal.filling
        cost = proposal.cost + self._frame.cost_of_filling(filling.code)
        if filling in self._seen or cost > self.bound:
            return
        self._seen.add(filling)
        tree = filled(trials.tree, trials.hole, filling)
        others = holes_in(tree)
        program = trials.evaluator.load(tree, traced=True, forced=trials.stops(others))
        unreached = {node for node in ast.walk(tree) if isinstance(node, ast.stmt)}
        support = 0
        for position, example in enumerate(trials.examples):
            verdict = verdict_on(example, program, is_thorough=False)
            if not verdict.holds and not trials.is_undecided(verdict):
                return
            support += verdict.holds and position in trials.order
            unreached -= program.passed
        is_all_run = not any(getattr(own, "lineno", 0) in self._branches for own in unreached)
        behaviour = []
        for args in self._probes:
            behaviour.append(_result(program, args))
            unreached -= program.passed
        if not others:
            if not all(isinstance(own, ast.Raise) and is_all_run for own in unreached):
                cost += _UNREACHED  # but examples often leave a check of the arguments alone
            cost += _IF_ALL_PROBES_FAIL * behaviour.count(None) / max(1, len(behaviour))
        self._found.append(
            Ranked(filling, proposal.cost, cost, tuple(behaviour), support, is_all_run)
        )

    def ranked(self) -> list[tuple[Ranked, float]]:
        """The plainest filling of each behaviour, with the bits of that. The likeliest is first."""
        groups: dict[object, list[Ranked]] = {}
        for own in sorted(self._found, key=_plainness):
            has_results = any(own.behaviour) and len(holes_in(self._trials.tree)) == 1
            groups.setdefault(own.behaviour if has_results else own.filling, []).append(own)
        weighed = [(group[0], _bits(group)) for group in groups.values()]
        return sorted(weighed, key=lambda pair: (not pair[0].support, pair[1]))


def _lines_of_branches(hole: Hole) -> set[int]:
    if not isinstance(hole.parent, ast.If):
        return set()
    return {branch[0].lineno for branch in (hole.parent.body, hole.parent.orelse) if branch}


def _plainness(ranked: Ranked) -> tuple[float, ...]:
    """Its own cost counts twice, so that nothing idle is added just to read a variable."""
    return ranked.own_cost + ranked.cost, len(ranked.filling.imports), len(ranked.filling.code)


def _bits(group: list[Ranked]) -> float:
    """A trivial behaviour has very many spellings, so they help only a little."""
    bits = [_BITS_FOR_A_UNIT_OF_COST * own.cost for own in group]
    return max(-log2(sum(2**-own for own in bits)), min(bits) - _MOST_FROM_LIKE_ONES)


def _result(program: Program, args: Sequence[object]) -> str | None:
    outcome = program.call(args, steps=_STEPS_FOR_A_PROBE)
    return shown(outcome.value) if isinstance(outcome, Returned) else None
