"""The Euclidean plane, as a model for theories. A point is a complex number."""

from cmath import phase, rect
from math import radians
from typing import ClassVar

from refold.proving.models import Mark, Measure, Model, Test, Value

_SEGMENT, _ARMS, _SIDES = ((0, 1),), ((1, 0), (1, 2)), ((0, 1), (1, 2), (2, 0))


def _direction(a: complex, b: complex) -> complex:
    """The unit vector from a to b."""
    return (b - a) / abs(b - a)


def _sine(a: complex, b: complex, c: complex) -> float:
    """The sine of the angle at b: positive if a, b and c run clockwise."""
    turn = (c - b) / (a - b)
    return turn.imag / abs(turn)


def _cosine(a: complex, b: complex, c: complex) -> float:
    """The cosine of the angle at b."""
    turn = (c - b) / (a - b)
    return turn.real / abs(turn)


def _opening(a: complex, b: complex, c: complex) -> float:
    """The angle at b, from 0 to π."""
    return abs(phase(_direction(b, c) / _direction(b, a)))


def _shape(a: complex, b: complex, c: complex) -> Value:
    """The three angles of a triangle."""
    return _opening(a, b, c), _opening(b, c, a), _opening(c, a, b)


def circle_through(a: complex, b: complex, c: complex) -> Value:
    """The centre and the radius of the circle through three points."""
    apex = (c - a) / (b - a)
    centre = a + (b - a) * (apex - abs(apex) ** 2) / (2j * apex.imag)
    return centre, abs(a - centre)


def _sides(p: complex, q: complex, a: complex, b: complex) -> float:
    """Positive if p and q are on one side of the line ab."""
    return _agreement(_sine(p, a, b), _sine(q, a, b))


def _agreement(x: float, y: float) -> float:
    """Positive if the signs agree, and no further from zero than either number."""
    return min(abs(x), abs(y)) * (1 if x * y > 0 else -1)


def _turns(*corners: complex) -> float:
    """Positive if two triangles run the same way round."""
    return _agreement(_sine(*corners[:3]), _sine(*corners[3:]))


def _in_degrees(number: float) -> Value:
    return (radians(number),)


class Plane(Model):
    """The measures and tests that `model plane` gives a theory."""

    measures: ClassVar = {
        "length": Measure(2, lambda a, b: (abs(b - a),), _SEGMENT, Mark.TICK),
        "direction": Measure(2, lambda a, b: (_direction(a, b),), _SEGMENT, Mark.ARROW),
        "slope": Measure(2, lambda a, b: (_direction(a, b) ** 2,), _SEGMENT, Mark.ARROW),
        "opening": Measure(3, lambda *p: (_opening(*p),), _ARMS, Mark.ARC, unit=_in_degrees),
        "supplement": Measure(
            3, lambda *p: (radians(180) - _opening(*p),), _ARMS, unit=_in_degrees
        ),
        "lengths": Measure(3, lambda a, b, c: (abs(a - b), abs(b - c), abs(c - a)), _SIDES),
        "shape": Measure(3, _shape, _SIDES),
        "circle": Measure(3, circle_through, mark=Mark.CIRCLE),
        "quotient": Measure(2, lambda x, y: (x[0] / y[0],), nested=True),
        "product": Measure(2, lambda x, y: (x[0] * y[0],), nested=True),
        "turn": Measure(
            2,
            lambda x, y: (y[0] / x[0],),
            mark=Mark.ARC,
            nested=True,
            unit=lambda number: (rect(1, 2 * radians(number)),),
        ),
    }
    tests: ClassVar = {
        "between": Test(3, _sine, lambda a, b, c: -_cosine(a, b, c), strokes=_ARMS),
        "midpoint": Test(
            3,
            lambda m, a, b: (a + b - 2 * m) / abs(a - b),
            strokes=((0, 1), (0, 2)),
            mark=Mark.TICK,
        ),
        "triangle": Test(3, positive=lambda a, b, c: abs(_sine(a, b, c)), generic=True),
        "acute": Test(3, positive=_cosine),
        "obtuse": Test(3, positive=lambda *p: -_cosine(*p)),
        "same_side": Test(4, positive=_sides),
        "opposite_sides": Test(4, positive=lambda *p: -_sides(*p)),
        "same_turn": Test(6, positive=_turns),
        "opposite_turns": Test(6, positive=lambda *p: -_turns(*p)),
    }
