"""The index by which a bank's expressions are found from their values in the shown rows.

`len(xs)` and `xs[-1]` may both give (2, 3) on the examples, and differ elsewhere. A lookup of
(2, 3) gives both. So does one of (2.0, 3.0), or of numbers that are within a tolerance of those.
"""

from bisect import bisect_left, bisect_right
from operator import itemgetter

from refold.budget import Budget
from refold.synthesis.search.expected import Inexact, is_inexact
from refold.synthesis.search.expressions import Expression, Values, cost_of
from refold.synthesis.task_types import are_alike
from refold.terms.frozen import Value
from refold.terms.types import BOOL, FLOAT, NUMBERS, Type


def alternatives_kept(type_: Type) -> int:
    """How many expressions to keep for the same outputs. Predicates often agree by chance."""
    return 40 if type_ is BOOL else 6


class Behaviours:
    def __init__(self, shown: int, has_tolerances: bool, budget: Budget) -> None:
        self._shown, self._has_tolerances, self._budget = shown, has_tolerances, budget
        self._by_outputs: dict[Type, dict[Values, list[Expression]]] = {}
        self._alike: dict[Type, list[Type]] = {}
        self._in_order: dict[Type, tuple[int, list[Values]]] = {}
        """For numbers, the keys of `_by_outputs` in order, and how many it had then."""

    def add(self, type_: Type, expression: Expression) -> None:
        if type_ not in self._by_outputs:
            self._by_outputs[type_], self._alike = {}, {}
        same = self._by_outputs[type_].setdefault(expression.values[: self._shown], [])
        if not same or len(same) < alternatives_kept(type_):
            same.append(expression)

    def giving(self, type_: Type, outputs: Values) -> list[Expression]:
        """The cheapest first. An integer will do for a float, but not a float for an integer."""
        if type_ not in self._alike:
            self._alike[type_] = [own for own in self._by_outputs if are_alike(own, type_)]
        found: list[Expression] = []
        if (type_ is FLOAT or self._has_tolerances) and is_inexact(outputs):
            for own in self._alike[type_]:
                found += self._near(own, outputs)
        else:
            for own in self._alike[type_]:
                found += self._by_outputs[own].get(outputs, ())
        found.sort(key=cost_of)
        return found

    def _near(self, type_: Type, outputs: Values) -> list[Expression]:
        by_outputs = self._by_outputs[type_]
        is_ordered = type_ in NUMBERS and outputs[0] is not None
        candidates = self._starting_near(type_, outputs[0]) if is_ordered else list(by_outputs)
        self._budget.spend(len(candidates) // 8)
        return [entry for values in candidates if values == outputs for entry in by_outputs[values]]

    def _starting_near(self, type_: Type, first: Value) -> list[Values]:
        """The shown values of the expressions that give this number in the first row."""
        by_outputs = self._by_outputs[type_]
        known, in_order = self._in_order.get(type_, (0, []))
        if known < len(by_outputs):
            numbers = (values for values in by_outputs if isinstance(values[0], int | float))
            without_nan = (values for values in numbers if values[0] == values[0])
            in_order = sorted(without_nan, key=itemgetter(0))
            self._in_order[type_] = len(by_outputs), in_order
        least, most = (first.least, first.most) if isinstance(first, Inexact) else (first, first)
        start = bisect_left(in_order, least, key=itemgetter(0))
        return in_order[start : bisect_right(in_order, most, key=itemgetter(0))]
