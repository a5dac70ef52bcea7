"""Data types that are lists or numbers under another name can borrow the built-in operations.

def sort(t) = sort_to_chain(sorted(sort_from_chain(t)))
"""

from collections.abc import Collection, Sequence

from refold.budget import Budget
from refold.evaluation.evaluator import evaluate
from refold.synthesis.folding.fold import Definitions
from refold.synthesis.folding.tables import Table
from refold.synthesis.search.accumulation import chain_of
from refold.synthesis.search.sorts import Sort, Sorts
from refold.terms.matching import match, substitute
from refold.terms.program import Definition, Equation, Program, claim
from refold.terms.spelling import plus
from refold.terms.term import NIL, App, Lit, Op, Term, Var, app

N, X, XS = Var("n"), Var("x"), Var("xs")


class Recoding:
    def __init__(
        self, table: Table, takes: Sequence[Sort], gives: Sort, sorts: Sorts, taken: Collection[str]
    ) -> None:
        self._table, self._takes, self._gives, self._sorts = table, takes, gives, sorts
        self._taken = {*taken, table.name}
        self._names: dict[tuple[Sort, bool], str | None] = {}
        self._conversions: list[Definition] = []
        self._inner = self._fresh("plain")

    def table(self, budget: Budget) -> Table | None:
        """The examples in built-in values, if that is any change."""
        rows = [
            [
                self._converted(value, sort, decodes=True)
                for value, sort in zip((*inputs, output), (*self._takes, self._gives), strict=True)
            ]
            for inputs, output in self._table.rows.items()
        ]
        if not self._conversions:
            return None
        program = Program(tuple(self._conversions))
        values = ([evaluate(term, program, budget) for term in row] for row in rows)
        return Table(
            self._inner, self._table.parameters, {tuple(row[:-1]): row[-1] for row in values}
        )

    def wrapped(self, inner: Definitions) -> Definitions:
        parameters = self._table.parameters
        arguments = (
            self._converted(p, sort, decodes=True)
            for p, sort in zip(parameters, self._takes, strict=True)
        )
        call: Term = app(self._inner, *arguments)
        if len(inner[0].equations) == 1 and self._inner not in inner[0].mentions:
            (equation,) = inner[0].equations
            if (bound := match(equation.patterns, call.args)) is not None:
                call = substitute(equation.body, bound)
        body = self._converted(call, self._gives, decodes=False)
        program = Program(
            (Definition.of(self._table.name, parameters, body), *inner, *self._conversions)
        )
        return program.within(program.reach([self._table.name])).definitions

    def _converted(self, term: Term, sort: Sort, decodes: bool) -> Term:
        if (sort, decodes) not in self._names:
            self._names[sort, decodes] = None
            self._names[sort, decodes] = self._define(sort, decodes)
        name = self._names[sort, decodes]
        return app(name, term) if name else term

    def _define(self, sort: Sort, decodes: bool) -> str | None:
        if sort not in self._sorts.constructors or sort in self._sorts.optional:
            return None
        name = self._fresh(f"{'from' if decodes else 'to'}_{str(sort.head).lower()}")
        if chain := chain_of(sort, self._sorts):
            item = self._converted(X, chain.item, decodes)
            ends, links = (chain.end, NIL), (chain.link, Op.CONS)
            (end, new_end), (link, new_link) = (
                (ends, links) if decodes else (ends[::-1], links[::-1])
            )
            equations = [
                ((end,), new_end),
                ((app(link, X, XS),), app(new_link, item, app(name, XS))),
            ]
        else:
            match sorted(self._sorts.constructors[sort].items(), key=lambda pair: len(pair[1])):
                case [(zero, ()), (successor, (field,))] if field is sort and decodes:
                    equations = [
                        ((App(zero),), Lit(0)),
                        ((app(successor, N),), plus(app(name, N), 1)),
                    ]
                case [(zero, ()), (successor, (field,))] if field is sort:
                    step = app(successor, app(name, plus(N, -1)))
                    equations = [((N,), app(Op.IF, app(Op.LE, N, Lit(0)), App(zero), step))]
                case _:
                    return None
        self._conversions.append(Definition(name, tuple(Equation(*pair) for pair in equations)))
        return name

    def _fresh(self, role: str) -> str:
        return claim([f"{self._table.name}_{role}"], self._taken)
