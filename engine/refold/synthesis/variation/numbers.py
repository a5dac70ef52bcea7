"""Varies a number. Among 2.5 and 10.25, it gives others such as 7.75, but none below zero."""

from collections.abc import Sequence
from random import Random

_SMALL = 6
_HUGE = 10**18
_MOST_DECIMALS = 4


class Numbers:
    """The numbers that the examples have in one place."""

    def __init__(self, seen: Sequence[float], random: Random) -> None:
        self._random = random
        usual = [number for number in seen if abs(number) < _HUGE]
        self._low, self._high = min([0, *usual]), max([_SMALL, *usual])
        self._least = min(usual, default=0)
        if usual and any(isinstance(number, float) for number in usual) and max(usual) <= 1:
            self._high = 1

    def other(self, number: float, size: int) -> float:
        """One of the same class, which is small, or in the examples' range, or near this one."""
        random = self._random
        if not abs(number) < _HUGE:
            return random.randint(0, _SMALL)
        near = max(self._low, number - 2), number + 2
        small = max(self._low, -_SMALL), min(self._high, 2 * size)
        low, high = random.choice([small, (self._low, self._high), (self._least, self._high), near])
        if size == 0:
            low, high = small
        if isinstance(number, int):
            return random.randint(int(low), int(high))
        return round(random.uniform(low, min(high, self._high)), _decimals(number)) + 0.0


def _decimals(number: float) -> int:
    """How many it is written with."""
    exact = (n for n in range(1, _MOST_DECIMALS) if round(number, n) == number)
    return next(exact, _MOST_DECIMALS)
