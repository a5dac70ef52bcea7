"""Orders the fillings of a hole, by how likely the whole function is with each.

To a filling's own cost it adds what a person's code seldom has: a variable that nothing reads, a
statement that no example reaches, and errors on inputs like the examples'. Fillings with which the
function behaves alike on those inputs count as one, and add up their likelihoods.
"""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from math import log2

from refold.analysis.python.holes.leaves import names_in
from refold.analysis.python.holes.proposals import Proposal
from refold.analysis.python.holes.solution import Filling
from refold.analysis.python.holes.trials import Trials
from refold.analysis.python.holes.variants import filled
from refold.languages.python.reading.holes import Role, holes_in
from refold.sandbox.evaluator import Program
from refold.sandbox.outcome import Returned
from refold.sandbox.values import shown
from refold.sandbox.verdicts import verdict_on

_UNREAD, _CONSTANT = 7, 8
_UNREACHED, _MOST_FOR_UNREACHED = 4, 4
_IF_ALL_PROBES_FAIL = 16
_BITS_FOR_A_UNIT_OF_COST = 0.7
_STEPS_FOR_A_PROBE = 5_000


@dataclass(frozen=True)
class Ranked:
    filling: Filling
    cost: float
    behaviour: tuple[str | None, ...]
    """The function's result on each probe, where it has one."""
    support: int
    """How many examples pass through it, and hold."""


class Ranking:
    def __init__(self, trials: Trials, probes: Sequence[Sequence[object]]) -> None:
        self._trials, self._probes = trials, probes
        self._local, read = _names(trials.tree)
        self._unread = {name for name in self._local - read if not name.startswith("_")}
        self._seen: set[Filling] = set()
        self._found: list[Ranked] = []

    @property
    def least_cost(self) -> float | None:
        """Of those that some example bears out."""
        return min((own.cost for own in self._found if own.support), default=None)

    def __len__(self) -> int:
        return len(self._found)

    def add(self, proposal: Proposal) -> None:
        """Takes it if the examples hold with its text in the function."""
        trials, filling = self._trials, proposal.filling
        if filling in self._seen:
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
        behaviour = []
        for args in self._probes:
            behaviour.append(_result(program, args))
            unreached -= program.passed
        cost = proposal.cost
        if not names_in(filling.code) & self._local and trials.hole.role is not Role.VALUE:
            cost += _CONSTANT
        if not others:
            cost += _UNREAD * len(self._unread - names_in(filling.code))
            cost += min(_MOST_FOR_UNREACHED, _UNREACHED * len(unreached))
            cost += _IF_ALL_PROBES_FAIL * behaviour.count(None) / max(1, len(behaviour))
        self._found.append(Ranked(filling, cost, tuple(behaviour), support))

    def ranked(self) -> list[tuple[Ranked, float]]:
        """The cheapest filling of each behaviour, with the bits of that. The likeliest is first."""
        groups: dict[object, list[Ranked]] = {}
        for own in sorted(self._found, key=lambda own: (own.cost, len(own.filling.code))):
            has_results = any(own.behaviour) and len(holes_in(self._trials.tree)) == 1
            groups.setdefault(own.behaviour if has_results else own.filling, []).append(own)
        weighed = [(group[0], _bits(group)) for group in groups.values()]
        return sorted(weighed, key=lambda pair: (not pair[0].support, pair[1]))


def _bits(group: list[Ranked]) -> float:
    return -log2(sum(2 ** (-_BITS_FOR_A_UNIT_OF_COST * own.cost) for own in group))


def _result(program: Program, args: Sequence[object]) -> str | None:
    outcome = program.call(args, steps=_STEPS_FOR_A_PROBE)
    return shown(outcome.value) if isinstance(outcome, Returned) else None


def _names(function: ast.FunctionDef) -> tuple[set[str], set[str]]:
    """Those that it binds, and those that it reads."""
    bound, read = set(), set()
    for node in ast.walk(function):
        match node:
            case ast.Name(name, ast.Load()):
                read.add(name)
            case ast.Name(name) | ast.arg(name) | ast.alias(name):
                bound.add(name)
            case ast.FunctionDef(name) if node is not function:
                bound.add(name)
    return bound, read
