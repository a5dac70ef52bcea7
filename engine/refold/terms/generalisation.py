"""First-order anti-unification (Plotkin, Reynolds), of any number of terms at once.

`f(1, g(1))` and `f(2, g(2))` generalise to `f(x, g(x))`, where `x` stands for the column (1, 2).
"""

from collections.abc import Callable

from refold.budget import Budget
from refold.terms.term import OMEGA, Term, Var, same_symbol
from refold.terms.walk import Recursion, run

Column = tuple[Term, ...]
"""What stands at one position in each of several terms. Ω is unknown, and agrees with all."""


def known(column: Column) -> list[Term]:
    return [term for term in column if term is not OMEGA]


def below(column: Column, position: int) -> Column:
    """The column of one argument."""
    return tuple([term if term is OMEGA else term.args[position] for term in column])


def generalise(
    column: Column,
    abstract: Callable[[Column], Term],
    budget: Budget,
    recognise: Callable[[Column], Term | None] = lambda _: None,
) -> Term:
    """The most special term of which each in the column is an instance.

    `abstract` gives the term for a position where they disagree or hold a variable, and is asked
    once for each distinct column. `recognise` may name a column before it is taken apart.
    """
    done: dict[Column, Term] = {}

    def visit(column: Column) -> Recursion[Term]:
        budget.spend(4 + len(column) // 4)
        terms = known(column)
        if not terms:
            return OMEGA
        if (recognised := recognise(column)) is not None:
            return recognised
        first = terms[0]
        if isinstance(first, Var) or not all(same_symbol(first, term) for term in terms):
            return abstract(column)
        args = []
        for position in range(len(first.args)):
            part = below(column, position)
            if part not in done:
                done[part] = yield visit(part)
            args.append(done[part])
        return first.with_args(args)

    return run(visit(column))
