"""Outputs that are known only within a tolerance, as with `pytest.approx(0.3)`.

Such a number equals all that are near it. Arithmetic on it carries the tolerance along, so the
search can undo an operation on it as on any other output.
"""

from typing import Any, Self

from refold.synthesis.folding.tables import Inputs, Table
from refold.synthesis.search.sorts import Value, native

_MAX_DIGITS = 17


class Inexact(float):
    margin: float

    def __new__(cls, value: float, margin: float) -> Self:
        number = super().__new__(cls, value)
        number.margin = abs(margin)
        return number

    def __eq__(self, other: Any) -> bool:
        is_number = type(other) in (int, float, Inexact)
        return is_number and bool(self.least <= other <= self.most)

    def __ne__(self, other: Any) -> bool:
        return not self == other

    __hash__ = float.__hash__

    def __add__(self, other: float) -> "Inexact":
        return Inexact(float(self) + float(other), self.margin + _margin(other))

    def __sub__(self, other: float) -> "Inexact":
        return Inexact(float(self) - float(other), self.margin + _margin(other))

    def __mul__(self, other: float) -> "Inexact":
        return Inexact(float(self) * float(other), self.margin * float(other))

    def __truediv__(self, other: float) -> "Inexact":
        return Inexact(float(self) / float(other), self.margin / float(other))

    @property
    def least(self) -> float:
        return float(self) - self.margin

    @property
    def most(self) -> float:
        return float(self) + self.margin

    def shortest(self) -> float:
        """The number with the fewest digits among those that it equals."""
        rounded = (float(f"{self:.{digits}g}") for digits in range(1, _MAX_DIGITS + 1))
        short = 0.0 if self == 0 else next((one for one in rounded if self == one), float(self))
        return int(short) if short.is_integer() else short


def _margin(number: float) -> float:
    return number.margin if isinstance(number, Inexact) else 0


def output_of(table: Table, inputs: Inputs) -> Value:
    """In the form that the search computes with."""
    value, tolerance = native(table.rows[inputs]), table.tolerances.get(inputs)
    return _within(value, tolerance) if tolerance else value


def _within(value: Value, tolerance: float) -> Value:
    if isinstance(value, tuple):
        return tuple(_within(part, tolerance) for part in value)
    return Inexact(value, tolerance) if type(value) is float else value


def is_inexact(value: Value) -> bool:
    return any(map(is_inexact, value)) if isinstance(value, tuple) else isinstance(value, Inexact)


def common_constant(outputs: tuple[Value, ...]) -> Value | None:
    """The value that all the outputs have, if there is one."""
    inexact = [output for output in outputs if isinstance(output, Inexact)]
    if not inexact:
        return outputs[0] if len(set(outputs)) == 1 else None
    exact = [output for output in outputs if not isinstance(output, Inexact)]
    least, most = max(one.least for one in inexact), min(one.most for one in inexact)
    constant = exact[0] if exact else Inexact((least + most) / 2, (most - least) / 2).shortest()
    return constant if all(output == constant for output in outputs) else None
