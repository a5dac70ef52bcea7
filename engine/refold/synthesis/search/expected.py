"""The outputs of a task, as values that equal whatever the example would accept.

Most are plain frozen values. A number with a tolerance, as in `pytest.approx(0.3)`, equals all that
are near it. A dictionary that a doctest prints equals only one with its keys in the same order.
"""

from typing import Any, Self

from refold.synthesis.folding.tables import Inputs, Table
from refold.terms.frozen import FrozenDict, Value, frozen

_MAX_DIGITS = 17
_NOISE = 1e-9
"""The share of a float that rounding errors may have changed, when an operation is undone."""


class Inexact(float):
    """Arithmetic on it carries the tolerance along, so an operation on it can be undone."""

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
        if self == 0:
            return 0
        rounded = (float(f"{self:.{digits}g}") for digits in range(1, _MAX_DIGITS + 1))
        short = next((one for one in rounded if self == one), float(self))
        return int(short) if short.is_integer() else short


def _margin(number: float) -> float:
    return number.margin if isinstance(number, Inexact) else 0


def with_noise(number: float) -> Inexact:
    """For a result of floating-point arithmetic."""
    return number if isinstance(number, Inexact) else Inexact(number, number * _NOISE)


class InOrder(FrozenDict):
    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, dict) and list(self.items()) == list(other.items())

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:  # type: ignore[override]
        return super().__hash__()


def expected_output(table: Table, inputs: Inputs) -> Value:
    tolerance, is_printed = table.tolerances.get(inputs), inputs in table.printed

    def accepting(value: Value) -> Value:
        if isinstance(value, tuple):
            return type(value)(map(accepting, value))
        if isinstance(value, FrozenDict):
            entries = ((key, accepting(held)) for key, held in value.items())
            return InOrder(entries) if is_printed else FrozenDict(entries)
        return Inexact(value, tolerance) if tolerance and type(value) is float else value

    output = frozen(table.rows[inputs])
    return accepting(output) if tolerance or is_printed else output


def is_inexact(value: Value) -> bool:
    """Whether it has a number with a tolerance, so that its hash is of no use."""
    if isinstance(value, tuple | FrozenDict):
        return any(map(is_inexact, value.values() if isinstance(value, FrozenDict) else value))
    return isinstance(value, Inexact)


def common_constant(outputs: tuple[Value, ...]) -> Value | None:
    """The value that all the outputs have, if there is one."""
    if len(set(outputs)) == 1:
        return outputs[0]
    inexact = [output for output in outputs if type(output) is Inexact]
    if not inexact:
        return None
    exact = [output for output in outputs if type(output) is not Inexact]
    least, most = max(one.least for one in inexact), min(one.most for one in inexact)
    if least > most:
        return None
    constant = exact[0] if exact else Inexact((least + most) / 2, (most - least) / 2)
    return constant if all(output == constant for output in outputs) else None
