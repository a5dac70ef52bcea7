"""The names that a strategy uses, and queries as terms: `[on("?top", x), no(goal(clear(x)))]`."""

from collections.abc import Iterable, Mapping
from functools import cache

from refold.planning.queries import Condition, Link, Query, Route
from refold.planning.situation import goal, wanted
from refold.planning.strips import (
    EQUAL,
    MAIN,
    MAX_CONDITIONS,
    Action,
    Domain,
    Literal,
    Row,
    type_of,
    type_predicate,
)
from refold.primitives.natives import BUILTINS
from refold.terms.term import App, Lit, Op, Term, Var, app
from refold.terms.values import Refused, is_list, items_of, make_list

HOLDS, CHOOSE, ORDERED, SOLVED = "holds", "choose", "ordered", "solved"
NO, GOAL, WANTED, SAME, ROUTE, LAST_STOP = "no", "goal", "wanted", "same", "route", "last_stop"
IN_TURN = "in_turn"
"""In an initial program: steps that are written side by side, each from the same situation."""
S = Var("s")
"""The situation variable."""

PRIMITIVES = {HOLDS: 2, CHOOSE: 3, ORDERED: 5, SOLVED: 1}
"""Each with its number of arguments."""
_CONDITIONS = {NO: 1, GOAL: 1, WANTED: 1, SAME: 2, ROUTE: 3, LAST_STOP: 4}
OWN = MAIN, *PRIMITIVES, *_CONDITIONS, IN_TURN

Values = Mapping[str, Term]
"""What stands for the variables that are known. The others are written as `"?x"`."""


class Vocabulary:
    """A domain's name gets a prime for as long as it is taken: actions first, then predicates."""

    def __init__(self, domain: Domain) -> None:
        self.taken = {*OWN, S.name, *BUILTINS}
        self.actions = {operator.name: self._claim(operator.name) for operator in domain.operators}
        names = {predicate.name: self._claim(predicate.name) for predicate in domain.predicates}
        used = [c.predicate for operator in domain.operators for c in operator.preconditions]
        for name in [*used, *(t for p in domain.predicates for ts in p.types for t in ts)]:
            if type_of(name) and name not in names:
                names[name] = self._claim(name.replace(" ", "_"))
        self.predicates = names | {EQUAL: SAME}
        self._meanings = {symbol: name for name, symbol in self.predicates.items()}
        self._types = {p.name: p.types for p in domain.predicates} | {EQUAL: ((), ())}
        self.arities = PRIMITIVES | _CONDITIONS
        """Of all that a strategy may call without defining it. A type has one argument."""
        for name, symbol in names.items():
            self.arities[symbol] = len(self._types[name]) if name in self._types else 1
        for operator in domain.operators:
            self.arities[self.actions[operator.name]] = len(operator.parameters) + 1
        self.read_link = cache(self._read_link)
        self._asked = {
            ask(literal).predicate: (symbol, literal)
            for predicate in domain.predicates
            for literal in (Literal(predicate.name, (), sign) for sign in (True, False))
            for symbol, ask in ((GOAL, goal), (WANTED, wanted))
        }

    def _claim(self, name: str) -> str:
        while name in self.taken:
            name += "'"
        self.taken.add(name)
        return name

    def literal(self, literal: Literal, values: Values) -> Term:
        if not literal.positive:
            return app(NO, self.literal(literal.negated(), values))
        if literal.predicate in self._asked:
            symbol, inner = self._asked[literal.predicate]
            return app(symbol, self.literal(inner._replace(args=literal.args), values))
        return App(self.predicates[literal.predicate], arguments(literal.args, values))

    def action(self, action: Action, values: Values, s: Term) -> Term:
        return app(self.actions[action.name], *arguments(action.args, values), s)

    def link(self, link: Link) -> Term:
        return make_list([make_list([self.literal(c, {}) for c in query]) for query in link])

    def without_implied_types(self, query: Query, known: Iterable[str]) -> Query:
        implied = {Literal(type_predicate("object"), (name,)) for name in known}
        for literal in (c for c in query if isinstance(c, Literal) and c.positive):
            _, plain = self._asked.get(literal.predicate, (None, literal))
            for arg, types in zip(literal.args, self._types.get(plain.predicate, ()), strict=False):
                implied.update(Literal(type_, (arg,)) for type_ in types)
        return tuple(condition for condition in dict.fromkeys(query) if condition not in implied)

    def read_query(self, term: Term) -> Query:
        """From a list of conditions, or from just one."""
        return tuple(map(self._condition, _conditions(term) if is_list(term) else [term]))

    def _read_link(self, term: Term) -> Link:
        if not is_list(term) or not all(map(is_list, items_of(term))):
            raise Refused("a link is a list of lists of conditions")
        return tuple(tuple(map(self._literal, _conditions(query))) for query in items_of(term))

    def _condition(self, term: Term) -> Condition:
        if (term.head, len(term.args)) in ((ROUTE, 3), (LAST_STOP, 4)):
            return Route(objects(term.args[:-1]), self.read_link(term.args[-1]))
        return self._literal(term)

    def _literal(self, term: Term) -> Literal:
        if term.head in (NO, GOAL, WANTED) and len(term.args) == 1:
            inner = self._literal(term.args[0])
            return inner.negated() if term.head == NO else _ASKING[str(term.head)](inner)
        name = self._meanings.get(term.head) if isinstance(term.head, str) else None
        if name is None or len(self._types.get(name, [()])) != len(term.args):
            raise Refused("a condition matches no predicate of the domain")
        return Literal(name, objects(term.args))


_ASKING = {GOAL: goal, WANTED: wanted}


def _conditions(query: Term) -> Iterable[Term]:
    if query.spine > MAX_CONDITIONS:
        raise Refused(f"a query has over {MAX_CONDITIONS} conditions")
    return items_of(query)


def arguments(args: Row, values: Values) -> tuple[Term, ...]:
    return tuple(values.get(arg) or Lit(arg) for arg in args)


def template(variables: Row, values: Values) -> Term:
    """One variable stands for itself, and several for a tuple. With none, a match is `True`."""
    parts = arguments(variables, values)
    return App(Op.TUPLE, parts) if parts[1:] else parts[0] if parts else Lit(True)


def objects(terms: tuple[Term, ...]) -> Row:
    names = tuple([t.value for t in terms if type(t) is Lit and type(t.value) is str and t.value])
    if len(names) < len(terms):
        raise Refused("it finds no suitable object")
    return names
