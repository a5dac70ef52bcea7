"""The names by which a strategy speaks of its domain, and queries as terms and back.

    the query   on(?top, ?x), not goal clear(?x)      with a parameter `x` for ?x
    the term    [on("?top", x), no(goal(clear(x)))]

A strategy calls an action or a predicate by its name in the domain. If that is reserved or already
in use, it gets a prime: `max'`. Saved strategies rely on these spellings, so the reserved names are
a closed list. Any other built-in gives way to a domain's name: see `Vocabulary.constructors`.
"""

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
from refold.terms.term import App, Lit, Op, Term, Var, app
from refold.terms.values import Refused, is_list, items_of, make_list

HOLDS, CHOOSE, ORDERED, SOLVED = "holds", "choose", "ordered", "solved"
NO, GOAL, WANTED, SAME, ROUTE, LAST_STOP = "no", "goal", "wanted", "same", "route", "last_stop"
IN_TURN = "in_turn"
"""Two steps side by side, which `folding.py` writes for the folder. No strategy calls it."""
S = Var("s")
"""The situation variable."""

PRIMITIVES = {HOLDS: 2, CHOOSE: 3, ORDERED: 5, SOLVED: 1}
"""The functions that look at a situation, each with its number of arguments."""
_CONDITIONS = {NO: 1, GOAL: 1, WANTED: 1, SAME: 2, ROUTE: 3, LAST_STOP: 4}
"""The conditions that every domain has, each with its number of arguments."""
OWN = MAIN, *PRIMITIVES, *_CONDITIONS, IN_TURN
"""The names that the planner itself gives a meaning to."""

_RESERVED_BUILTINS = """
    abs all any binary capitalize chr chunks count cross dict digits endswith enumerate float gcd
    get group_by index int isalnum isalpha isdigit isinstance islower isupper items join keys lcm
    len list lower max max_by min min_by number ord pairs prefixes prod range replace reversed round
    runs set sorted sorted_by split sqrt startswith str strip sum swapcase title transpose tuple
    unique upper values windows zip
"""
RESERVED = frozenset([*OWN, S.name, *_RESERVED_BUILTINS.split()])
"""The names that get a prime. They are part of the file format: add none, and remove none."""

Values = Mapping[str, Term]
"""The terms that stand for the variables that are known. The others are written as `"?x"`."""

_ABOUT_GOALS = {GOAL: goal, WANTED: wanted}


class Vocabulary:
    """The symbol for each name of a domain. Actions get theirs first, then predicates and types."""

    def __init__(self, domain: Domain) -> None:
        self.taken = set(RESERVED)
        self.actions = {operator.name: self._claim(operator.name) for operator in domain.operators}
        self.predicates = {p.name: self._claim(p.name) for p in domain.predicates}
        for name in _type_predicates(domain):
            if name not in self.predicates:
                self.predicates[name] = self._claim(name.replace(" ", "_"))
        self.predicates[EQUAL] = SAME
        self._predicate_of = {symbol: name for name, symbol in self.predicates.items()}
        self._types = {p.name: p.types for p in domain.predicates} | {EQUAL: ((), ())}

        self.arities = PRIMITIVES | _CONDITIONS
        """The number of arguments of all that a strategy may call without defining it."""
        for name, symbol in self.predicates.items():
            self.arities[symbol] = 1 if type_of(name) else len(self._types[name])
        for operator in domain.operators:
            self.arities[self.actions[operator.name]] = len(operator.parameters) + 1

        self._about_goals: dict[str, tuple[str, Literal]] = {}
        """From a predicate such as `wanted no on`, to `wanted` and the literal `not on`."""
        for predicate in domain.predicates:
            for literal in Literal(predicate.name, ()), Literal(predicate.name, (), False):
                for symbol, about in _ABOUT_GOALS.items():
                    self._about_goals[about(literal).predicate] = symbol, literal
        self.read_link = cache(self._read_link)

    @property
    def constructors(self) -> list[str]:
        """The symbols whose calls build a condition, even if a built-in has the same name."""
        return [*_CONDITIONS, *self.predicates.values()]

    def _claim(self, name: str) -> str:
        """The name with as many primes as make it free. It is taken from then on."""
        while name in self.taken:
            name += "'"
        self.taken.add(name)
        return name

    def literal(self, literal: Literal, values: Values) -> Term:
        """A literal as a term."""
        if not literal.positive:
            return app(NO, self.literal(literal.negated(), values))
        if literal.predicate in self._about_goals:
            symbol, inner = self._about_goals[literal.predicate]
            return app(symbol, self.literal(inner._replace(args=literal.args), values))
        return App(self.predicates[literal.predicate], arguments(literal.args, values))

    def action(self, action: Action, values: Values, s: Term) -> Term:
        """The term for the situation after an action is done in `s`."""
        return app(self.actions[action.name], *arguments(action.args, values), s)

    def link(self, link: Link) -> Term:
        """A link as a list of lists of conditions."""
        return make_list([make_list([self.literal(c, {}) for c in query]) for query in link])

    def without_implied_types(self, query: Query, known: Iterable[str]) -> Query:
        """The query without repetitions, and without types that its other conditions ensure."""
        implied = {Literal(type_predicate("object"), (name,)) for name in known}
        for condition in query:
            if isinstance(condition, Literal) and condition.positive:
                predicate = condition.predicate
                if predicate in self._about_goals:
                    predicate = self._about_goals[predicate][1].predicate
                for arg, types in zip(condition.args, self._types.get(predicate, ()), strict=False):
                    implied.update(Literal(type_, (arg,)) for type_ in types)
        return tuple(condition for condition in dict.fromkeys(query) if condition not in implied)

    def read_query(self, term: Term) -> Query:
        """The query for a list of conditions, or for just one. Raises `Refused` if it is none."""
        conditions = _conditions(term) if is_list(term) else [term]
        return tuple(map(self._read_condition, conditions))

    def _read_link(self, term: Term) -> Link:
        if not is_list(term) or not all(map(is_list, items_of(term))):
            raise Refused("a link is a list of lists of conditions")
        return tuple(tuple(map(self._read_literal, _conditions(q))) for q in items_of(term))

    def _read_condition(self, term: Term) -> Condition:
        if (term.head, len(term.args)) in ((ROUTE, 3), (LAST_STOP, 4)):
            return Route(objects(term.args[:-1]), self.read_link(term.args[-1]))
        return self._read_literal(term)

    def _read_literal(self, term: Term) -> Literal:
        head = term.head if isinstance(term.head, str) else ""
        if head == NO and len(term.args) == 1:
            return self._read_literal(term.args[0]).negated()
        if head in _ABOUT_GOALS and len(term.args) == 1:
            return _ABOUT_GOALS[head](self._read_literal(term.args[0]))
        if head not in self._predicate_of or self.arities[head] != len(term.args):
            raise Refused("a condition matches no predicate of the domain")
        return Literal(self._predicate_of[head], objects(term.args))


def arguments(args: Row, values: Values) -> tuple[Term, ...]:
    """The value of each known variable, and a string for each other variable or object."""
    return tuple(values.get(arg) or Lit(arg) for arg in args)


def template(variables: Row, values: Values) -> Term:
    """What `choose` gives for these variables: the only one, a tuple of several, or `True`."""
    parts = arguments(variables, values)
    if not parts:
        return Lit(True)
    if len(parts) == 1:
        return parts[0]
    return App(Op.TUPLE, parts)


def objects(terms: tuple[Term, ...]) -> Row:
    """The names that these strings hold. Raises `Refused` for anything else, such as `None`."""
    names = tuple([t.value for t in terms if type(t) is Lit and type(t.value) is str and t.value])
    if len(names) < len(terms):
        raise Refused("it finds no suitable object")
    return names


def _type_predicates(domain: Domain) -> list[str]:
    """The predicates of the types that operators and predicates mention, with repetitions."""
    used = [c.predicate for operator in domain.operators for c in operator.preconditions]
    used += [type_ for p in domain.predicates for types in p.types for type_ in types]
    return [name for name in used if type_of(name)]


def _conditions(query: Term) -> Iterable[Term]:
    """The items of a list of conditions, unless there are too many to match."""
    if query.spine > MAX_CONDITIONS:
        raise Refused(f"a query has over {MAX_CONDITIONS} conditions")
    return items_of(query)
