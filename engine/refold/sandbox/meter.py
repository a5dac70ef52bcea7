"""Counts the steps of one run. Memory is paid for in steps too, so one limit bounds both.

A step is a round of a loop, a call or an operation, and takes about a third of a microsecond. An
operation on large values pays for their size:

    xs + ys     `charge`: for the length of the result
    xs == ys    `weigh`: for all that is in `xs`, at any depth and as often as it occurs

Some work cannot be priced, such as that of keys whose hashes collide. So the meter also looks at
the budget's clock.
"""

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from typing import Any, NoReturn, TypeVar

from refold.budget import Budget

MAX_BITS = 50_000
MAX_NESTING = 200
_MAX_FRAMES = 1_500
"""Python's limit on recursion is lower, unless the program that uses Refold has raised it."""

ITEMS_FOR_A_STEP = 4
CHARACTERS_FOR_A_STEP = 32
_BITS_FOR_A_STEP = 256
_STEPS_BETWEEN_CHECKS = 200

STEPS_FOR_A_LINK = 16
"""For an object that may hold another of its kind, which Python then frees by a recursion in C.

At this price no chain of them is long enough to overflow the stack.
"""

MAPPINGS = frozenset({dict, Counter, OrderedDict, defaultdict})
_EMPTY: list[dict[None, None]] = [{}, OrderedDict()]
VIEWS = frozenset(type(view) for own in _EMPTY for view in (own.keys(), own.values(), own.items()))
COLLECTIONS = frozenset({list, tuple, set, frozenset, deque, *MAPPINGS, *VIEWS})
TEXTS = frozenset({str, bytes})
SMALL = frozenset({bool, float, complex, type(None), type(...)})
_LINKS = frozenset({deque, defaultdict})
_SET_LIKE = frozenset({set, frozenset, Counter, *VIEWS})

T = TypeVar("T")


class Stop(BaseException):
    """Ends a run. Code that catches it gains nothing: the meter remembers, and raises it again."""


class Meter:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._saw_set = False
        self.start(0)

    def start(self, steps: int, set_order: int = 0) -> None:
        self.left = steps
        self._next_check = max(0, steps - _STEPS_BETWEEN_CHECKS)
        self.refusal: str | None = None
        self.set_order = set_order
        """Which order to give to the sets whose order differs from one process to the next."""
        self.used_set_order = False
        self.is_arbitrary = False
        """Whether another version of Python may give another result."""

    def spend(self, steps: int) -> bool:
        """It gives True, so that it can stand in a condition."""
        self.left -= steps
        if self.left < self._next_check:
            self._check()
        return True

    def _check(self) -> None:
        if self.left < 0 or self._budget.interruption or _is_stack_too_deep():
            self.exhaust()
        self._next_check = max(0, self.left - _STEPS_BETWEEN_CHECKS)

    def exhaust(self) -> NoReturn:
        self.left = -1
        raise Stop

    def refuse(self, reason: str) -> NoReturn:
        if self.left >= 0:
            self.refusal = reason
        self.exhaust()

    def charge(self, value: T) -> T:
        """The value, after paying for its own size, without that of its items."""
        held: Any = value
        kind = type(held)
        if kind is int:
            bits = held.bit_length()
            if bits > MAX_BITS:
                self.exhaust()
            self.left -= 1 + (bits // _BITS_FOR_A_STEP) ** 2 // 8  # as division takes
        elif kind in TEXTS:
            self.left -= 1 + len(held) // CHARACTERS_FOR_A_STEP
        elif kind in COLLECTIONS:
            self.left -= (STEPS_FOR_A_LINK if kind in _LINKS else 1) + len(held) // ITEMS_FOR_A_STEP
        else:
            self.left -= 1
        if self.left < self._next_check:
            self._check()
        return value

    def weigh(self, value: T) -> T:
        """The value, after paying for what it takes to compare, hash or print it."""
        kind = type(value)
        if kind is not int and kind not in SMALL:
            self._weigh(value, 0)
        return value

    def weigh_comparison(self, a: object, b: object) -> None:
        """Comparing takes no longer than reading `b`, unless a set in it hashes parts of `a`."""
        self._saw_set = False
        self.weigh(b)
        if self._saw_set:
            self.weigh(a)

    def _weigh(self, value: Any, depth: int) -> None:
        kind = type(value)
        if depth > MAX_NESTING:
            self.exhaust()
        if kind is range:
            self.spend(length_of(value))
        elif kind is slice:
            self._weigh((value.start, value.stop, value.step), depth + 1)
        elif isinstance(value, BaseException):
            self._weigh(shown_by(value), depth + 1)
        else:
            self.charge(value)
        if kind in COLLECTIONS:
            self._saw_set |= kind in _SET_LIKE
            self._weigh_items(value, depth + 1)
        if kind in MAPPINGS:
            self._weigh_items(value.values(), depth + 1)

    def _weigh_items(self, items: Any, depth: int) -> None:
        kinds = set(map(type, items))
        if kinds == {int}:
            self.spend(sum(map(int.bit_length, items)) // _BITS_FOR_A_STEP)
        elif kinds == {str}:
            self.spend(sum(map(len, items)) // CHARACTERS_FOR_A_STEP)
        elif not kinds <= SMALL:
            for item in items:
                self._weigh(item, depth)


def _is_stack_too_deep() -> bool:
    """A recursion through `sorted` and the like takes the stack of C, whose overflow is a crash."""
    try:
        sys._getframe(_MAX_FRAMES)
    except ValueError:
        return False
    return True


def shown_by(error: BaseException) -> tuple[object, ...]:
    """The values that are part of an exception's text."""
    fields = "filename", "filename2", "name", "path"
    return *error.args, *(getattr(error, field, None) for field in fields)


def length_of(numbers: range) -> int:
    """As `len`, which fails on a very long range."""
    return max(0, -((numbers.start - numbers.stop) // numbers.step))
