"""The values that the variables have at a hole.

Each example's first visit is exact. Later ones depend on what the hole gave before, so they are
sampled with made-up values in it. Those serve only to tell expressions apart, and so do some
states with small random values, in which `i < len(xs)` or `n % i == 0` may go either way.
"""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from random import Random

from refold.analysis.python.holes.trials import Trials
from refold.languages.python.reading.holes import Hole, Role
from refold.sandbox.instrumentation.probes import Forcer, Variables
from refold.sandbox.values import is_data, snapshot
from refold.sandbox.verdicts import Verdict

_MOST_FIRST, _MOST_STATES, _VARIED = 12, 18, 14
_VISITS_OF_A_RUN = 40
_STEPS_TO_ARRIVE = 50_000
_CHANCES_OF_TRUE = 0.0, 0.5, 0.85, 1.0
_WRONG_KIND = "raises TypeError", "raises AttributeError"


@dataclass(frozen=True)
class States:
    rows: list[Variables]
    """Each has the same names, and only plain data."""
    first: dict[int, int]
    """For an example, the row of its first visit."""
    functions: Variables
    """The local functions at one visit."""
    wants_a_number: bool = False
    """Whether the code goes on with a number in the hole, and fails with a text or a list."""

    @property
    def seen(self) -> int:
        """How many of the rows come from runs."""
        return len(self.rows) - _VARIED


def states_at(trials: Trials) -> States:
    """It also takes the examples that never come to the hole out of the trials."""
    random = Random(0)
    firsts: dict[int, Variables] = {}
    for position in trials.order:
        visits, _ = _visits(trials, position, trials.stop, _STEPS_TO_ARRIVE)
        if visits:
            firsts[position] = visits[0]
    trials.order = list(firsts)
    if not firsts:
        return States([], {}, {})
    kept = list(firsts)[:_MOST_FIRST]
    model = firsts[kept[0]]
    names = [n for n in model if all(n in firsts[p] and is_data(firsts[p][n]) for p in kept)]
    rows = [{name: firsts[position][name] for name in names} for position in kept]
    kinds = {name: {type(row[name]) for row in rows} for name in names}
    samples = (_later_visits(trials, own) for own in _made_up(trials.hole, model, random))
    later = next((own for own in samples if own is not None), [])
    random.shuffle(later)
    for visit in later:
        if len(rows) < _MOST_STATES and all(type(visit.get(n)) in kinds[n] for n in names):
            row = {name: visit[name] for name in names}
            if is_data(row) and row not in rows:
                rows.append(row)
    rows += [_varied(rows[number % len(rows)], random) for number in range(_VARIED)]
    functions = {name: value for name, value in model.items() if callable(value)}
    first = {position: row for row, position in enumerate(kept)}
    return States(rows, first, functions, _wants_a_number(trials))


def _later_visits(trials: Trials, forcers: Sequence[Forcer]) -> list[Variables] | None:
    """None if the code cannot go on with such values in the hole."""
    later: list[Variables] = []
    for position, forcer in product(trials.order[:_MOST_FIRST], forcers):
        visits, verdict = _visits(trials, position, forcer, _STEPS_TO_ARRIVE // 10)
        if verdict.detail.startswith(_WRONG_KIND):
            return None
        later += visits[1:]
    return later


def _visits(
    trials: Trials, position: int, forcer: Forcer, steps: int
) -> tuple[list[Variables], Verdict]:
    visits: list[Variables] = []

    def record(variables: Variables) -> object:
        if len(visits) == _VISITS_OF_A_RUN:
            trials.evaluator.meter.exhaust()
        visits.append({name: snapshot(value) for name, value in variables.items()})
        return forcer(variables)

    return visits, trials.verdict(position, record, steps)


def _varied(row: Variables, random: Random) -> Variables:
    varied = {}
    for name, value in row.items():
        if type(value) is bool:
            value = random.random() < 0.5
        elif type(value) in (int, float):
            value = type(value)(random.randint(-1, 5))
        elif type(value) in (list, str):
            start = random.randint(0, len(value) // 2)
            value = value[start : start + random.randint(0, 5)]
        varied[name] = value
    return varied


def _made_up(hole: Hole, row: Variables, random: Random) -> list[list[Forcer]]:
    """Ways to make values up, by their kind. The likeliest kind is first."""
    if hole.role is Role.TEST:
        return [[partial(_truth, chance, random) for chance in _CHANCES_OF_TRUE]]
    if hole.role is Role.ITERATED:
        return [[lambda _: [], lambda _: [random.randrange(4)]], [lambda _: []]]
    name = assigned_name(hole)
    numbers: list[Forcer] = [lambda _: random.randint(0, 3), lambda _: random.randint(1, 9)]
    kinds = [numbers]
    for other, value in row.items():
        if type(value) is not int and is_data(value):
            kinds.append([partial(_like, other, random)])
    if name in row:
        kinds.insert(0, [partial(_like, name, random)] * 2)
    return kinds


def _truth(chance: float, random: Random, _: Variables) -> bool:
    return random.random() < chance


def _like(name: str, random: Random, variables: Variables) -> object:
    value = variables.get(name)
    return value + random.randint(-2, 3) if type(value) is int else snapshot(value)


def _wants_a_number(trials: Trials) -> bool:
    def goes_on(value: object) -> bool:
        return _later_visits(trials, [lambda _: snapshot(value)]) is not None

    return goes_on(1) and not any(map(goes_on, ("a", [1], (1, 1))))


def assigned_name(hole: Hole) -> str:
    """The variable that the hole's value goes into, or else ""."""
    match hole.parent:
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
        case ast.AugAssign(ast.Name(name)):
            return name
    return ""
