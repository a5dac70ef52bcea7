"""What each part of a program costs, in bits: the less likely it is, the more."""

from refold.primitives.registry import PRIMITIVES
from refold.synthesis.search.vocabulary import number_cost, text_cost
from refold.terms.frozen import Value
from refold.terms.term import Head


class Prices:
    def operation(self, head: Head) -> int:
        """Of a primitive, or of a construct such as `Op.IF` or `Op.MAP`."""
        overloads = PRIMITIVES[head].overloads if head in PRIMITIVES else ()
        return 2 + 2 * min((overload.cost for overload in overloads), default=1)

    def literal(self, value: Value) -> int:
        if isinstance(value, str):
            return 3 * text_cost(value)
        return 3 * number_cost(value) if isinstance(value, int | float) else 3

    @property
    def suggested(self) -> list[Value]:
        """The numbers and strings that the task's words supply, the likeliest first."""
        return []
