"""Lets data types that are lists or numbers under another name borrow the built-in operations.

With `data Chain = Nil | Cons(Int, Chain)`, the examples of `sort` are restated on built-in lists.
What is learned there is wrapped in the conversions:

    def sort(t) = sort_to_chain(sorted(sort_from_chain(t)))
"""

from collections.abc import Collection, Sequence

from refold.budget import Budget
from refold.evaluation.evaluator import evaluate
from refold.synthesis.folding.fold import Definitions
from refold.synthesis.folding.tables import Table
from refold.synthesis.search.recursion.accumulation import list_shape
from refold.synthesis.task_types import TaskTypes
from refold.terms.matching import match, substitute
from refold.terms.program import Definition, Equation, Program, claim
from refold.terms.spelling import plus
from refold.terms.term import NIL, App, Lit, Op, Term, Var, app
from refold.terms.types import Type

N, X, XS = Var("n"), Var("x"), Var("xs")


class Recoding:
    def __init__(
        self,
        table: Table,
        takes: Sequence[Type],
        gives: Type,
        types: TaskTypes,
        taken: Collection[str],
    ) -> None:
        self._table, self._takes, self._gives, self._types = table, takes, gives, types
        self._taken = {*taken, table.name}
        self._names: dict[tuple[Type, bool], str | None] = {}
        self._conversions: list[Definition] = []
        self._inner = self._fresh("plain")

    def table(self, budget: Budget) -> Table | None:
        """The examples in built-in values, if that is any change."""
        rows = [
            [
                self._converted(value, type_, decodes=True)
                for value, type_ in zip((*inputs, output), (*self._takes, self._gives), strict=True)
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
        """The task's definition, around the one on built-in values. That may be inlined."""
        parameters = self._table.parameters
        arguments = (
            self._converted(p, type_, decodes=True)
            for p, type_ in zip(parameters, self._takes, strict=True)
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

    def _converted(self, term: Term, type_: Type, decodes: bool) -> Term:
        """To a built-in value if it `decodes`, and otherwise back. Other types stay as they are."""
        if (type_, decodes) not in self._names:
            self._names[type_, decodes] = None  # for a type that holds itself as an item
            self._names[type_, decodes] = self._define(type_, decodes)
        name = self._names[type_, decodes]
        return app(name, term) if name else term

    def _define(self, type_: Type, decodes: bool) -> str | None:
        """Adds the conversion, if the type has one, and gives its name."""
        if type_ not in self._types.constructors or type_ in self._types.optional:
            return None
        name = self._fresh(f"{'from' if decodes else 'to'}_{str(type_.head).lower()}")
        equations = self._of_list(name, type_, decodes) or self._of_numeral(name, type_, decodes)
        if not equations:
            return None
        self._conversions.append(Definition(name, equations))
        return name

    def _of_list(self, name: str, type_: Type, decodes: bool) -> tuple[Equation, ...]:
        shape = list_shape(type_, self._types)
        if shape is None:
            return ()
        own, built_in = (shape.end, shape.link), (NIL, Op.CONS)
        (end, link), (new_end, new_link) = (own, built_in) if decodes else (built_in, own)
        step = app(new_link, self._converted(X, shape.item, decodes), app(name, XS))
        return Equation((end,), new_end), Equation((app(link, X, XS),), step)

    def _of_numeral(self, name: str, type_: Type, decodes: bool) -> tuple[Equation, ...]:
        """For a type like `Z | S(Nat)`."""
        match sorted(self._types.constructors[type_].items(), key=lambda pair: len(pair[1])):
            case [(zero, ()), (successor, (field,))] if field is type_ and decodes:
                one_more = plus(app(name, N), 1)
                return Equation((App(zero),), Lit(0)), Equation((app(successor, N),), one_more)
            case [(zero, ()), (successor, (field,))] if field is type_:
                step = app(successor, app(name, plus(N, -1)))
                return (Equation((N,), app(Op.IF, app(Op.LE, N, Lit(0)), App(zero), step)),)
        return ()

    def _fresh(self, role: str) -> str:
        return claim([f"{self._table.name}_{role}"], self._taken)
