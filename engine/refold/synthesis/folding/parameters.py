"""A function's parameters, each known by the value that it has in every segment."""

from collections.abc import Iterator

from refold.budget import Budget
from refold.terms.generalisation import Column, generalise, known
from refold.terms.spelling import Canon, integer, offset, plus
from refold.terms.term import OMEGA, Op, Term, Var


class Parameters:
    def __init__(self, canon: Canon, budget: Budget) -> None:
        self.values: dict[Var, Column] = {}
        self._canon, self._budget = canon, budget

    def express(self, column: Column, preferred: Var | None = None) -> Term:
        """A term over the parameters that has these values. What they cannot give is a new one."""
        if preferred and preferred in self._fitting(column):
            return preferred
        return generalise(column, self._add, self._budget, self._recognise)

    def _fitting(self, column: Column) -> Iterator[Var]:
        for parameter, values in self.values.items():
            if all(a is b or a is OMEGA for a, b in zip(column, values, strict=True)):
                yield parameter

    def _recognise(self, column: Column) -> Term | None:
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
        """People work sums out: from `n - 1` to `n - 2` is one step, as from `1` to `2`."""
        self._budget.spend(len(column) * (1 + len(self.values)))
        for parameter, values in self.values.items():
            pairs = (pair for pair in zip(column, values, strict=True) if pair[0] is not OMEGA)
            steps = {self._difference(a, b) for a, b in pairs}
            if len(steps) == 1 and (step := steps.pop()) is not None:
                return plus(parameter, step)
        bases, amounts = zip(*map(offset, known(column)), strict=True)
        if len(set(bases)) == 1 and bases[0] is not None and len(set(amounts)) > 1:
            shifted = (
                t if t is OMEGA else plus(bases[0], offset(t)[1] - amounts[0]) for t in column
            )
            return plus(self._add(tuple(shifted)), amounts[0])
        return None

    def _difference(self, a: Term, b: Term) -> int | None:
        (base, amount), (other, less) = offset(self._canon(a)), offset(self._canon(b))
        return amount - less if base is other else None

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
