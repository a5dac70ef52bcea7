"""From what the search found to definitions that a person could have written."""

from collections.abc import Collection, Sequence

from refold.synthesis.analogy.second_order import apply
from refold.synthesis.folding.fold import Definitions
from refold.synthesis.search.accumulation import Chain
from refold.synthesis.search.expressions import Component, Expression, Loop
from refold.synthesis.search.recursion import Bodies
from refold.synthesis.search.skeletons import Skeleton
from refold.terms.program import Definition, Equation, claim, fresh
from refold.terms.spelling import integer, plus
from refold.terms.term import NIL, OMEGA, App, Lit, Op, Term, Var, app
from refold.terms.walk import variables

_MIRRORED = {Op.MUL: Op.MUL, Op.GT: Op.LT, Op.GE: Op.LE, Op.EQ: Op.EQ, Op.NE: Op.NE, Op.ADD: Op.ADD}


class Writer:
    """For one candidate."""

    def __init__(self, name: str, parameters: Sequence[Var], taken: Collection[str]) -> None:
        self.name, self.parameters = name, tuple(parameters)
        self._taken = {*taken, name}
        self._helpers: list[Definition] = []

    def plain(self, expression: Expression) -> Definitions:
        body = self.term(expression)
        match body, self._helpers[-1:]:
            case App(head, args), [helper] if (
                head == helper.name
                and set(args) == set(self.parameters)
                and len(args) == len(self.parameters)
            ):
                return (
                    helper.permuted(self.name, [args.index(p) for p in self.parameters]),
                    *self._helpers[:-1],
                )
        return (Definition.of(self.name, self.parameters, body), *self._helpers)

    def recursive(self, bodies: Bodies, skeleton: Skeleton) -> Definitions:
        equations: list[Equation] = []
        for number, clause in reversed(list(enumerate(skeleton.clauses))):
            if number in bodies:
                body = self.term(bodies[number])
                if clause.guard is not None:
                    follows = bool(equations) and equations[0].patterns == clause.patterns
                    body = app(
                        Op.IF, clause.guard, body, equations.pop(0).body if follows else OMEGA
                    )
                equations.insert(0, Equation(clause.patterns, body))
        return (Definition(self.name, tuple(equations)), *self._helpers)

    def accumulating(
        self, bodies: Bodies, driver: int, chain: Chain, names: tuple[Var, Var, Var]
    ) -> Definitions:
        item, index, acc = names
        start, step = self.term(bodies[0]), self.term(bodies[1]) if 1 in bodies else acc
        items, used = self.parameters[driver], variables(step)
        fixed = [p for p in self.parameters if p is not items and p in used]
        counter = [index] if index in used else []
        name = self._helper_name("loop")
        again = app(name, items, *fixed, *(plus(i, 1) for i in counter), step)
        loop = Definition(
            name,
            (
                Equation((chain.end, *fixed, *counter, acc), acc),
                Equation((app(chain.link, item, items), *fixed, *counter, acc), again),
            ),
        )
        call = app(name, items, *fixed, *(Lit(0) for _ in counter), start)
        return Definition.of(self.name, self.parameters, call), loop, *self._helpers

    def term(self, expression: Expression) -> Term:
        operation = expression.operation
        if isinstance(operation, Term):
            return operation
        args = [self.term(arg) for arg in expression.args]
        if isinstance(operation, Component):
            return _tidied(apply(operation.template, args), operation.commutes)
        return self._loop(operation, args[0]) if operation else App(Op.IF, tuple(args))

    def _loop(self, loop: Loop, source: Term) -> Term:
        test = self.term(loop.test) if loop.test else None
        change = self.term(loop.change) if loop.change else loop.item
        own, used = variables(loop.item), variables(change, *filter(None, [test]))
        around = [variable for variable in used if variable not in own]
        rest = Var(fresh(["xs", "ys", "rest"], {variable.name for variable in (*own, *used)}))
        name = self._helper_name("filter" if test else "map")
        again = app(name, rest, *(plus(v, 1) if v is loop.index else v for v in around))
        step = app(Op.CONS, change, again)
        equations = (
            Equation((NIL, *around), NIL),
            Equation(
                (app(Op.CONS, loop.item, rest), *around),
                app(Op.IF, test, step, NIL if loop.stops else again) if test else step,
            ),
        )
        self._helpers.append(Definition(name, equations))
        return app(name, source, *(Lit(0) if v is loop.index else v for v in around))

    def _helper_name(self, role: str) -> str:
        return claim([f"{self.name}_{role}"], self._taken)


def _tidied(term: Term, commutes: bool) -> Term:
    """Constants go on the right, and negative ones are subtracted."""
    if (
        isinstance(term.head, Op)
        and term.head in _MIRRORED
        and (commutes or term.head not in (Op.ADD, Op.MUL))
    ):
        left, right = term.args
        if left.ground and not right.ground:
            term = app(_MIRRORED[term.head], right, left)
    if term.head in (Op.ADD, Op.SUB) and (amount := integer(term.args[1]) or 0) < 0:
        return plus(term.args[0], amount if term.head is Op.ADD else -amount)
    return term
