"""`pytest.approx`, `assertAlmostEqual` and `math.isclose`, as values that equal what is near."""

import ast
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from refold.languages.python.reading.scopes import unreadable
from refold.terms.term import NONE, App, Lit, Term, app


class Near(StrEnum):
    """The constructors, each of a value and two bounds. No class of a user's has such a name."""

    APPROX = "Near as pytest has it"  # relative and absolute, each of which may be None
    ALMOST = "Near as unittest has it"  # places and delta, one of which is None
    CLOSE = "Near as math has it"  # relative and absolute


NEAR = frozenset(Near)

_PARAMETERS = {
    Near.APPROX: {"expected": NONE, "rel": NONE, "abs": NONE, "nan_ok": NONE},
    Near.ALMOST: {"second": NONE, "places": NONE, "msg": NONE, "delta": NONE},
    Near.CLOSE: {"b": NONE, "rel_tol": Lit(1e-9), "abs_tol": Lit(0)},
}
_USUAL_RELATIVE, _USUAL_ABSOLUTE, _USUAL_PLACES = 1e-6, 1e-12, 7


def near(
    comparison: Near, args: Sequence[Term], keywords: Mapping[str, Term], call: ast.AST
) -> App:
    """The term for such a call, from its arguments less the one that is compared with it."""
    parameters = _PARAMETERS[comparison]
    given = dict(zip(parameters, args, strict=False)) | dict(keywords)
    if not given or not given.keys() <= parameters.keys():
        raise unreadable(call)
    every: dict[str, Term] = {**parameters, **given}
    return app(
        comparison, *(value for name, value in every.items() if name not in ("msg", "nan_ok"))
    )


@dataclass(frozen=True, eq=False)
class Tolerant:
    """Such a value in Python."""

    comparison: Near
    expected: Any
    first: Any
    second: Any

    def __eq__(self, actual: Any) -> bool:
        match self.comparison:
            case Near.CLOSE:
                return math.isclose(actual, self.expected, rel_tol=self.first, abs_tol=self.second)
            case Near.ALMOST if actual == self.expected:
                return True
            case Near.ALMOST if self.second is None:
                return bool(round(abs(actual - self.expected), self._places) == 0)
            case Near.ALMOST:
                return bool(abs(actual - self.expected) <= self.second)
        return self._approximates(actual)

    def margin(self, number: float) -> float:
        """How far a result may be from this number, which is the expected one or a part of it."""
        match self.comparison:
            case Near.ALMOST if self.second is None:
                return float(0.5 * 10.0**-self._places)
            case Near.ALMOST:
                return float(self.second)
            case Near.APPROX if self.first is None and self.second is not None:
                return float(self.second)
        relative = _USUAL_RELATIVE if self.first is None else self.first
        absolute = _USUAL_ABSOLUTE if self.second is None else self.second
        return float(max(relative * abs(number), absolute))

    @property
    def _places(self) -> int:
        return _USUAL_PLACES if self.first is None else max(-300, min(300, int(self.first)))

    def _approximates(self, actual: Any) -> bool:
        """pytest looks one level into a sequence or a dictionary, and refuses to go deeper."""
        expected = self.expected
        if isinstance(expected, dict):
            if not isinstance(actual, dict) or actual.keys() != expected.keys():
                return False
            return all(self._is_near(actual[key], expected[key]) for key in expected)
        if isinstance(expected, list | tuple):
            if not isinstance(actual, list | tuple) or len(actual) != len(expected):
                return False
            return all(map(self._is_near, actual, expected))
        return self._is_near(actual, expected)

    def _is_near(self, actual: Any, expected: Any) -> bool:
        if isinstance(expected, type(self.expected)) and isinstance(expected, dict | list | tuple):
            raise TypeError("approx does not support nested data")
        if isinstance(expected, bool):
            return actual is expected
        if actual == expected:
            return True
        are_numbers = isinstance(actual, int | float) and isinstance(expected, int | float)
        is_finite = are_numbers and not math.isinf(expected)
        return is_finite and abs(actual - expected) <= self.margin(expected)
