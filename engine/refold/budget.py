"""Limits on work. Steps decide, so that results repeat; the clock is only a backstop."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from time import monotonic

DEFAULT_SECONDS = 10.0
STEPS_PER_SECOND = 400_000
"""Less than a slow machine manages, so that the steps run out before the time does."""

QUICK_STEPS = 200_000
"""Enough for everyday examples and traces, and too few to be felt while typing."""

_STEPS_BETWEEN_CHECKS = 2_000


class StopReason(Enum):
    STEPS = "the step limit"
    TIME = "the time limit"
    CANCELLED = "a request to cancel"
    MEMORY = "the memory limit"
    CRASHED = "a failure of its worker process"
    HUNG = "a worker process that stopped answering"

    @property
    def is_accident(self) -> bool:
        """As opposed to the end of a budget, which is an everyday result."""
        return self in (StopReason.MEMORY, StopReason.CRASHED, StopReason.HUNG)


class Exhausted(Exception):
    """Unwinds a search whose budget has run out. Entry points turn it into a result."""

    def __init__(self, reason: StopReason) -> None:
        super().__init__(reason.value)
        self.reason = reason


class Budget:
    def __init__(self, seconds: float = DEFAULT_SECONDS, steps: int | None = None) -> None:
        self.steps = int(seconds * STEPS_PER_SECOND) if steps is None else steps
        self._deadline = monotonic() + seconds
        self._next_check = self.steps
        self._cancelled = False

    def spend(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps >= self._next_check:
            return
        if self.steps < 0 and not self._cancelled:
            raise Exhausted(StopReason.STEPS)
        if reason := self.interruption:
            raise Exhausted(reason)
        self._next_check = max(0, self.steps - _STEPS_BETWEEN_CHECKS)

    @property
    def interruption(self) -> StopReason | None:
        """Why work that counts its own steps has to stop now, if it has."""
        if self._cancelled:
            return StopReason.CANCELLED
        return StopReason.TIME if monotonic() > self._deadline else None

    def owe(self, steps: int) -> None:
        """Takes steps where the work must not be ended. The next `spend` may end it."""
        self.steps -= steps

    def cancel(self) -> None:
        """Stop the work at its next check. Safe to call from another thread."""
        self._cancelled = True

    @contextmanager
    def at_most(self, steps: int) -> Iterator[None]:
        """Give a block some of the steps. If they run out, the block ends and work goes on."""
        reserve = max(0, self.steps - steps)
        self.steps = self._next_check = self.steps - reserve
        try:
            yield
        except Exhausted as stop:
            if stop.reason is not StopReason.STEPS or not reserve:
                raise
        finally:
            self.steps += reserve
            self._next_check = self.steps
