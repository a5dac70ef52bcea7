"""The values that the variables have at a hole.

Each example's first visit is exact. Later ones depend on what the hole gave before, so they are
sampled with made-up values in it. Those serve only to tell expressions apart, and so do some
states with small random values, in which `i < len(xs)` or `n % i == 0` may go either way.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from refold.analysis.python.holes.trials import Trials
from refold.languages.python.reading.holes import Hole, Role
from refold.sandbox.instrumentation.probes import Forcer, Variables
from refold.sandbox.values import is_data, snapshot

_MOST_FIRST, _MOST_STATES, _VARIED = 12, 18, 14
_VISITS_OF_A_RUN = 40
_STEPS_TO_ARRIVE = 50_000
_CHANCES_OF_TRUE = 0.0, 0.5, 0.85, 1.0


@dataclass(frozen=True)
class States:
    rows: list[Variables]
    """Each has the same names, and only plain data."""
    first: dict[int, int]
    """For an example, the row of its first visit."""
    functions: Variables
    """The local functions at one visit."""

    @property
    def seen(self) -> int:
        """How many of the rows come from runs."""
        return len(self.rows) - _VARIED


def states_at(trials: Trials) -> States:
    """It also takes the examples that never come to the hole out of the trials."""
    firsts: dict[int, Variables] = {}
    later: list[Variables] = []
    random = Random(0)
    for position in list(trials.order):
        for number, forcer in enumerate(_made_up(trials.hole, random)):
            visits = _visits(trials, position, forcer, is_first=number == 0)
            if not visits:
                break
            firsts.setdefault(position, visits[0])
            later += visits[1:]
    trials.order = list(firsts)
    if not firsts:
        return States([], {}, {})
    kept = list(firsts)[:_MOST_FIRST]
    model = firsts[kept[0]]
    names = [n for n in model if all(n in firsts[p] and is_data(firsts[p][n]) for p in kept)]
    rows = [{name: firsts[position][name] for name in names} for position in kept]
    kinds = {name: {type(row[name]) for row in rows} for name in names}
    random.shuffle(later)
    for visit in later:
        if len(rows) < _MOST_STATES and all(type(visit.get(n)) in kinds[n] for n in names):
            row = {name: visit[name] for name in names}
            if is_data(row) and row not in rows:
                rows.append(row)
    rows += [_varied(rows[number % len(rows)], random) for number in range(_VARIED)]
    functions = {name: value for name, value in model.items() if callable(value)}
    return States(rows, {position: row for row, position in enumerate(kept)}, functions)


def _visits(trials: Trials, position: int, forcer: Forcer, is_first: bool) -> list[Variables]:
    visits: list[Variables] = []

    def record(variables: Variables) -> object:
        if len(visits) == _VISITS_OF_A_RUN:
            trials.evaluator.meter.exhaust()
        visits.append({name: snapshot(value) for name, value in variables.items()})
        return forcer(variables)

    trials.verdict(position, record, _STEPS_TO_ARRIVE if is_first else _STEPS_TO_ARRIVE // 10)
    return visits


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


def _made_up(hole: Hole, random: Random) -> Iterator[Forcer]:
    if hole.role is Role.TEST:
        for chance in _CHANCES_OF_TRUE:
            yield lambda _, chance=chance: random.random() < chance  # type: ignore[misc]
    elif hole.role is Role.ITERATED:
        yield lambda _: []
        yield lambda _: [random.randrange(4)]
    else:
        name = assigned_name(hole)
        yield lambda variables: _like(variables.get(name, 1), random)
        yield lambda variables: snapshot(random.choice([1, *variables.values()]))


def _like(value: object, random: Random) -> object:
    return value + random.randint(-2, 3) if type(value) is int else snapshot(value)


def assigned_name(hole: Hole) -> str:
    """The variable that the hole's value goes into, or else ""."""
    match hole.parent:
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
        case ast.AugAssign(ast.Name(name)):
            return name
    return ""
