"""A loop in progress. The evaluator works out its body for each item, and hands it the values."""

from refold.terms.matching import Substitution, match
from refold.terms.term import Op, Term, app
from refold.terms.values import Refused, items_of, make_list, truth


class Iteration:
    def __init__(self, loop: Term, items: Term, bound: Substitution, start: Term) -> None:
        """`start` matters only for a fold. Raises `Symbolic` if the items are not known."""
        self._op = loop.head
        self._pattern, self.body = loop.args[0].args
        self._items, self._bound = list(items_of(items))[::-1], bound
        self._total = start
        self._results: list[Term] = []

    def next_scope(self) -> Substitution | None:
        """The variables for the body on the next item. None if there is no further item."""
        if not self._items:
            return None
        item = self._items[-1]
        argument = app(Op.TUPLE, self._total, item) if self._op is Op.FOLD else item
        own = match([self._pattern], [argument])
        if own is None:
            raise Refused("an item does not have the parts that the loop takes")
        return self._bound | own

    def take(self, value: Term) -> None:
        """Takes the body's value for that item, and moves on to the next."""
        item = self._items.pop()
        if self._op is Op.FOLD:
            self._total = value
        elif self._op is Op.MAP:
            self._results.append(value)
        elif truth(value):
            self._results.append(item)
        elif self._op is Op.TAKE_WHILE:
            self._items.clear()

    @property
    def result(self) -> Term:
        return self._total if self._op is Op.FOLD else make_list(self._results)
