"""Restates loops as recursions, which is how a scheme is shown and how `.rps` has it.

    def f(xs, k) = sum(MAP(LAMBDA(x, x * k), xs))

becomes

    def f(xs, k) = sum(f_map(xs, k))
    def f_map([], k) = []
    def f_map([x, *xs], k) = [x * k, *f_map(xs, k)]
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from refold.terms.loops import LOOPS, free_variables
from refold.terms.program import Definition, Equation, claim, fresh
from refold.terms.spelling import plus
from refold.terms.term import NIL, App, Lit, Op, Term, Var, app, subterms
from refold.terms.walk import Recursion, each, run, variables


def lowered(definitions: Sequence[Definition], taken: Iterable[str] = ()) -> tuple[Definition, ...]:
    """Each definition, followed by a helper for each of its loops. No helper has a `taken` name."""
    names = {*taken, *(name for own in definitions for name in (own.name, *own.mentions))}
    return tuple(new for own in definitions for new in _Lowering(own, names).definitions())


class _Lowering:
    def __init__(self, definition: Definition, taken: set[str]) -> None:
        self._definition, self._taken = definition, taken
        self._helpers: list[Definition] = []

    def definitions(self) -> list[Definition]:
        own = self._definition
        if not any(node.head in LOOPS for e in own.equations for node in subterms(e.body)):
            return [own]
        equations = tuple(replace(e, body=run(self._term(e.body))) for e in own.equations)
        first, last = equations[0], self._helpers[-1]
        only_calls_it = len(equations) == 1 and first.body.head == last.name
        if only_calls_it and sorted(map(id, first.body.args)) == sorted(map(id, first.patterns)):
            order = [first.body.args.index(parameter) for parameter in first.patterns]
            return [last.permuted(own.name, order), *self._helpers[:-1]]
        return [replace(own, equations=equations), *self._helpers]

    def _term(self, term: Term) -> Recursion[Term]:
        call: Term
        if term.head is Op.FOLD:
            call = yield self._fold(term)
        elif term.head in LOOPS:
            call = yield self._map_and_filter(term)
        else:
            call = term.with_args((yield each(map(self._term, term.args))))
        return call

    def _map_and_filter(self, loop: Term) -> Recursion[Term]:
        """The call of a new helper for the loop. A map and the filter below it share one."""
        pattern = loop.args[0].args[0]
        change, test, stops = pattern, None, False
        if loop.head is Op.MAP:
            change, loop = loop.args[0].args[1], loop.args[1]
        if loop.head in (Op.FILTER, Op.TAKE_WHILE) and loop.args[0].args[0] is pattern:
            test, stops, loop = loop.args[0].args[1], loop.head is Op.TAKE_WHILE, loop.args[1]
        item, index, items = _unnumbered(pattern, loop)
        items = yield self._term(items)
        if test is not None:
            test = yield self._term(test)
        change = yield self._term(change)

        own, used = variables(item), free_variables(change, *filter(None, [test]))
        around = [variable for variable in used if variable not in own]
        rest = Var(fresh(["xs", "ys", "rest"], {variable.name for variable in (*own, *used)}))
        name = self._name("map" if test is None else "filter")
        again = app(name, rest, *(plus(v, 1) if v is index else v for v in around))
        step = app(Op.CONS, change, again)
        if test is not None:
            step = app(Op.IF, test, step, NIL if stops else again)
        equations = (
            Equation((NIL, *around), NIL),
            Equation((app(Op.CONS, item, rest), *around), step),
        )
        self._helpers.append(Definition(name, equations))
        return app(name, items, *(Lit(0) if v is index else v for v in around))

    def _fold(self, loop: Term) -> Recursion[Term]:
        """The call of a new tail recursion for the fold, whose last parameter is the total."""
        function, start, source = loop.args
        (total, pattern), step = function.args[0].args, function.args[1]
        item, index, items = _unnumbered(pattern, source)
        items, start, step = yield each(map(self._term, (items, start, step)))

        own, used = variables(total, pattern), free_variables(step)
        fixed = [variable for variable in used if variable not in own]
        counters: list[Term] = []
        if index is not None:
            counters.append(index)
        wishes = ["xs", "rest"]
        if isinstance(items, Var):
            wishes.insert(0, items.name)
        rest = Var(fresh(wishes, {variable.name for variable in (*own, *used)}))
        name = self._name("loop")
        again = app(name, rest, *fixed, *(plus(counter, 1) for counter in counters), step)
        equations = (
            Equation((NIL, *fixed, *counters, total), total),
            Equation((app(Op.CONS, item, rest), *fixed, *counters, total), again),
        )
        self._helpers.append(Definition(name, equations))
        return app(name, items, *fixed, *(Lit(0) for _ in counters), start)

    def _name(self, role: str) -> str:
        return claim([f"{self._definition.name}_{role}"], self._taken)


def _unnumbered(pattern: Term, items: Term) -> tuple[Term, Term | None, Term]:
    """The pattern of an item, the variable for its position if there is one, and the list."""
    match pattern, items:
        case App(Op.TUPLE, (index, item)), App(Op.NUMBERED, (plain,)):
            return item, index, plain
    return pattern, None, items
