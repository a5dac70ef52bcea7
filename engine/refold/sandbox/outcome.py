"""How a run ended."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Returned:
    value: Any


@dataclass(frozen=True)
class Raised:
    error: BaseException


@dataclass(frozen=True)
class OutOfSteps:
    """It needs more steps, memory or depth of recursion than a run may have."""


@dataclass(frozen=True)
class Refused:
    """It cannot be evaluated, so nothing is known of what Python would give."""

    reason: str
    """A clause such as "it uses open"."""


Outcome = Returned | Raised | OutOfSteps | Refused
