"""Moves points until facts hold, by damped Gauss-Newton steps (Levenberg).

Given `eqs(a, b, a, c)` with `a(0, 0)`, `b(1, 0)` and `c(0, 1.01)`, the *residual* is the difference
of the two lengths. Each round measures how the residuals change with each coordinate, and takes
the least step that would cancel them. Here all three points move by less than 0.01.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import isfinite
from operator import mul
from random import Random

from refold.budget import Budget
from refold.proving.figure import EXACT, Figure
from refold.proving.theory import Theory, individuals
from refold.terms.term import Term

Places = dict[Term, complex]

_ROOM = 0.1
"""A sketch keeps this far from the edge of each inequality, and its points this far apart."""
_NUDGE, _ROUNDS, _TRIES = 1e-7, 40, 40


def sketches(
    theory: Theory, facts: Sequence[Term], points: Sequence[Term], budget: Budget, seed: int = 0
) -> Iterator[Places]:
    """Random figures in which the facts hold, and as little else as may be."""
    random = Random(seed)
    for _ in range(_TRIES):
        start = {point: complex(random.uniform(-1, 1), random.uniform(-1, 1)) for point in points}
        places = fitted(theory, facts, start, budget, _ROOM)
        if not places:
            continue
        distances = [abs(p - q) for p, q in combinations(places.values(), 2)]
        if min(distances, default=1) > _ROOM / 3 * max(distances, default=1):
            yield places


def fitted(
    theory: Theory,
    facts: Sequence[Term],
    start: Mapping[Term, complex],
    budget: Budget,
    room: float = 0,
) -> Places | None:
    """The nearest figure in which the facts hold exactly, if there is one near.

    Inequalities have to hold by the margin `room`.
    """
    places = dict(start)
    figure = Figure(theory, places)
    column = {point: 2 * number for number, point in enumerate(places)}

    def errors(fact: Term) -> list[float]:
        gaps, margin = figure.errors(fact)
        return [*(part for gap in gaps for part in (gap.real, gap.imag)), min(0, margin - room)]

    for _ in range(_ROUNDS):
        rows, residuals = [], []
        for fact in facts:
            here = errors(fact)
            # The fact's rows of the Jacobian, by nudging each of its points along each axis.
            slopes = [[0.0] * 2 * len(places) for _ in here]
            for point in filter(places.__contains__, individuals(fact)):
                for axis, nudge in enumerate((_NUDGE, _NUDGE * 1j)):
                    place, places[point] = places[point], places[point] + nudge
                    for row, old, new in zip(slopes, here, errors(fact), strict=False):
                        row[column[point] + axis] = (new - old) / _NUDGE
                    places[point] = place
            rows += slopes
            residuals += here
        error = sum(map(mul, residuals, residuals))
        if not isfinite(error):
            return None
        if error < (EXACT / 10_000) ** 2:
            return places
        budget.spend(40 * len(facts) + len(places) ** 3)
        step = _least_squares(rows, residuals, damping=error / 2 + 1e-12)
        for point, index in column.items():
            places[point] -= complex(step[index], step[index + 1])
    return None


def _least_squares(rows: list[list[float]], targets: list[float], damping: float) -> list[float]:
    """The x that brings `rows · x` nearest to the targets, kept short by the damping.

    It solves the normal equations. The damping makes them positive definite, so that Gauss-Jordan
    elimination needs no pivoting.
    """
    columns = list(zip(*rows, strict=True))
    system = [[sum(map(mul, a, b)) for b in (*columns, targets)] for a in columns]
    for i, row in enumerate(system):
        row[i] += damping
    for i in range(len(system)):
        pivot = system[i] = [x / system[i][i] for x in system[i]]
        for j, row in enumerate(system):
            if j != i and row[i]:
                system[j] = [x - row[i] * y for x, y in zip(row, pivot, strict=True)]
    return [row[-1] for row in system]
