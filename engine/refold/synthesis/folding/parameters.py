"""Finds a function's parameters, by anti-unifying what stands at one place in all its segments.

A parameter is known by its column: the value that it has in each segment, or Ω where that is not
known. Starting with no parameters, `express` turns these columns into these terms:

    p(x)   p(g(x))   p(g(g(x)))      p(#0), with the new parameter #0 = x, g(x), g(g(x))
    g(x)   g(g(x))   Ω               g(#0)
"""

from collections.abc import Iterator

from refold.budget import Budget
from refold.terms.generalisation import Column, generalise, known
from refold.terms.spelling import Canon, integer, offset, plus
from refold.terms.term import OMEGA, Op, Term, Var


class Parameters:
    """The parameters found so far. Expressing a column may add to them."""

    def __init__(self, canon: Canon, budget: Budget) -> None:
        self.values: dict[Var, Column] = {}
        self._canon, self._budget = canon, budget

    def express(self, column: Column, preferred: Var | None = None) -> Term:
        """A term over the parameters that has these values. What they cannot give is a new one."""
        if preferred and preferred in self._fitting(column):
            return preferred
        return generalise(column, self._add, self._budget, self._recognise)

    def _fitting(self, column: Column) -> Iterator[Var]:
        """The parameters that have these values, wherever the column knows them."""
        for parameter, values in self.values.items():
            if all(a is b or a is OMEGA for a, b in zip(column, values, strict=True)):
                yield parameter

    def _recognise(self, column: Column) -> Term | None:
        """The column as a constant, a parameter, or a parameter plus a number, if it is one."""
        terms = known(column)
        first = terms[0]
        if first.ground and len(terms) > 1 and all(term is first for term in terms):
            return first
        if parameter := next(self._fitting(column), None):
            return parameter
        if terms[-1].head in (Op.ADD, Op.SUB) or (integer(first) is not None and len(terms) > 1):
            return self._counted(column)
        return None

    def _counted(self, column: Column) -> Term | None:
        """The column as a parameter plus a number, if it is one. The parameter may be new.

        People work sums out: they write `n - 2` after `n - 1`, and `2` after `1`.
        """
        self._budget.spend(len(column) * (1 + len(self.values)))
        for parameter, values in self.values.items():
            pairs = (pair for pair in zip(column, values, strict=True) if pair[0] is not OMEGA)
            steps = {self._difference(a, b) for a, b in pairs}
            step = steps.pop() if len(steps) == 1 else None
            if step is not None:
                return plus(parameter, step)
        # `n - 1`, `n - 2`, `n - 3` is `v - 1`, for a new parameter with `n`, `n - 1`, `n - 2`.
        bases, amounts = zip(*map(offset, known(column)), strict=True)
        if len(set(bases)) == 1 and bases[0] is not None and len(set(amounts)) > 1:
            shifted = (
                t if t is OMEGA else plus(bases[0], offset(t)[1] - amounts[0]) for t in column
            )
            return plus(self._add(tuple(shifted)), amounts[0])
        return None

    def _difference(self, a: Term, b: Term) -> int | None:
        """`a - b`, if that is a number."""
        base_a, amount_a = offset(self._canon(a))
        base_b, amount_b = offset(self._canon(b))
        return amount_a - amount_b if base_a is base_b else None

    def _add(self, column: Column) -> Var:
        """A new parameter, or one whose known values agree: then each fills the other's gaps."""
        for parameter, values in self.values.items():
            pairs = list(zip(column, values, strict=True))
            shared = [a is b for a, b in pairs if a is not OMEGA and b is not OMEGA]
            if shared and all(shared):
                self.values[parameter] = tuple(b if a is OMEGA else a for a, b in pairs)
                return parameter
        parameter = Var(f"#{len(self.values)}")
        self.values[parameter] = column
        return parameter
