"""Finds the bindings under which a query holds in a situation, by backtracking search.

    facts   on(a, b), on(b, c), cleartop(a)
    query   on(?x, ?y), cleartop(?x)

`cleartop` has one row and `on` has two, so `cleartop` is matched first and binds ?x to a. That
leaves one row of `on`, and the match is {?x: a, ?y: b}.

Three ideas from constraint solving keep this quick. The condition with the fewest candidates is
matched next, so the order in which conditions are written matters only for ties. Many candidates
are first filtered by the other conditions (forward checking). And a failure goes straight back to
the choice that caused it (conflict-directed backjumping).
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import repeat
from math import inf
from operator import itemgetter

from refold.budget import Budget
from refold.planning.graphs import BreadthFirstTree, Graph
from refold.planning.queries import FROM, TO, Condition, Link, Query, Route
from refold.planning.situation import Situation
from refold.planning.strips import Binding, Literal, Row, is_variable

_Clause = tuple[Condition, frozenset[str]]
"""A condition, with the variables that other conditions have to bind before it is matched."""

_OPEN_ROUTE = 1.5
"""How many candidates a route with an open end counts as.

It is matched after what is forced and before any other choice, so the nearest object wins.
"""
_FEW = 8
"""More candidates than this are filtered by forward checking."""


class Matcher:
    """Answers queries about one situation, which may change between them."""

    def __init__(self, situation: Situation, budget: Budget) -> None:
        self._situation, self._relations, self._budget = situation, situation.relations, budget
        self._graph = lru_cache(256)(self._new_graph)
        self._tree = lru_cache(512)(partial(BreadthFirstTree, budget))
        self._link_variables = cache(lambda link: Route((), link).link_variables)
        self._bound_link = cache(self._new_bound_link)
        self._clauses = lru_cache(1024)(_clauses)

    def matches(self, query: Query, binding: Binding | None = None) -> Iterator[Binding]:
        """Each extension of the binding under which all the conditions hold."""
        return self._search(self._clauses(query), binding or {})

    def graph(self, link: Link, forwards: bool = True) -> Graph:
        """The graph that a link stands for now. It is kept until one of its predicates changes."""
        changes = [self._relations[c.predicate].changes for query in link for c in query]
        return self._graph(link, forwards, sum(changes))

    def _search(
        self, clauses: Sequence[_Clause], binding: Binding
    ) -> Generator[Binding, None, set[str] | None]:
        """Yields the matches. If there are none, it returns the variables that are to blame."""
        if not clauses:
            yield binding
            return None
        self._budget.spend(2)
        best, number, rows = self._most_constrained(clauses, binding)
        condition, needs = clauses[best]
        rest = [*clauses[:best], *clauses[best + 1 :]]
        unbound = [(i, v) for i, v in enumerate(condition.args) if v[0] == "?" and v not in binding]
        blamed = {*condition.args, *needs}
        if number == _OPEN_ROUTE or number > _FEW:
            for other, other_needs in rest:
                if passes := self._forward_check(other, other_needs, unbound, binding):
                    rows = filter(passes, rows)
                    blamed.update(other.args)
        has_match = False
        for row in rows:
            chosen = {variable: row[i] for i, variable in unbound} if row else {}
            if len(chosen) < len(unbound) and row and any(chosen[v] != row[i] for i, v in unbound):
                continue  # a variable occurs twice, and the row has two objects for it
            culprits = yield from self._search(rest, binding | chosen)
            if culprits is None or has_match:
                has_match = True
            elif culprits.isdisjoint(chosen):
                return culprits  # no other row can help, so jump back
            else:
                blamed |= culprits
        return None if has_match else blamed

    def _most_constrained(
        self, clauses: Sequence[_Clause], binding: Binding
    ) -> tuple[int, float, Iterable[Row]]:
        """The index of the clause to match next, the number of its candidates, and those."""
        best: tuple[int, float, Iterable[Row]] = 0, inf, ()
        for index, (condition, needs) in enumerate(clauses):
            if not needs or needs <= binding.keys():
                number, candidates = self._candidates(condition, binding)
                if number <= 1:
                    return index, number, candidates
                if number < best[1]:
                    best = index, number, candidates
        return best

    def _forward_check(
        self,
        other: Condition,
        needs: frozenset[str],
        unbound: Sequence[tuple[int, str]],
        binding: Binding,
    ) -> Callable[[Row], bool] | None:
        """A quick test that a candidate row has to pass for another condition to have a match.

        `unbound` has the variables that a row would bind, each after its column. The result is None
        if a row decides nothing about the other condition.
        """
        columns = {variable: i for i, variable in unbound if variable in other.args}
        if isinstance(other, Route) or not columns or needs - binding.keys() - columns.keys():
            return None
        args = [binding.get(arg, arg) for arg in other.args]
        known = tuple(i for i, arg in enumerate(args) if arg in columns or not is_variable(arg))
        given = tuple(args[i] for i in known)
        # The key is picked from `row + given`: variables from the row, and objects from the end.
        key = itemgetter(*(columns.get(arg, at - len(given)) for at, arg in enumerate(given)))
        look_up, is_positive = self._relations[other.predicate].index(known).get, other.positive
        return lambda row: bool(look_up(key(row + given))) == is_positive

    def _candidates(self, condition: Condition, binding: Binding) -> tuple[float, Iterable[Row]]:
        """How many rows may match, and those. A test that passes has one row, the empty one."""
        args = tuple([binding.get(arg, arg) for arg in condition.args])
        if isinstance(condition, Route):
            has_start, has_end = not is_variable(args[0]), not is_variable(args[-1])
            if has_start and has_end:
                return 1, self._routes(args, condition.link, binding)
            if len(args) == 2 and (has_start or has_end):
                return _OPEN_ROUTE, self._routes(args, condition.link, binding)
            return inf, ()  # it has to wait for other conditions
        relation = self._relations[condition.predicate]
        known = tuple([i for i, arg in enumerate(args) if arg[0] != "?"])
        if len(known) == len(args):
            found = args in relation.rows
        else:
            rows = relation.select(known, [args[i] for i in known])
            if condition.positive:
                return len(rows), rows
            found = bool(rows)
        return (1, [()]) if found == condition.positive else (0, ())

    def _routes(self, args: Row, link: Link, binding: Binding) -> Iterator[Row]:
        """The rows that match a route, the nearest first if an end is open."""
        start, *stop, end = args
        forwards = not is_variable(start)
        values = tuple([binding.get(variable, variable) for variable in self._link_variables(link)])
        graph = self.graph(self._bound_link(link, values), forwards)
        tree = self._tree(start if forwards else end, graph)
        if not forwards:
            yield from zip(tree, repeat(end))
        elif is_variable(end):
            yield from zip(repeat(start), tree)
        elif last := tree.parent(end):
            if not stop:
                yield start, end
            elif end != start and (is_variable(stop[0]) or stop[0] == last):
                yield start, last, end

    def _new_bound_link(self, link: Link, values: Row) -> Link:
        """The link with these values for its variables, and without the static facts that result.

        Vehicles that move alike then have equal links, and share a graph.
        """
        binding = dict(zip(self._link_variables(link), values, strict=True))
        situation = self._situation

        def is_open(literal: Literal) -> bool:
            return bool(literal.variables) or not situation.is_static(literal.predicate)

        bound = ([literal.bound(binding) for literal in query] for query in link)
        possible = (q for q in bound if all(is_open(c) or situation.holds(c) for c in q))
        return tuple(tuple(filter(is_open, query)) for query in possible)

    def _new_graph(self, link: Link, forwards: bool, _changes: int) -> Graph:
        """A graph that finds an object's edges when first asked. `_changes` is for the cache."""
        near, far = (FROM, TO) if forwards else (TO, FROM)

        def neighbours(node: str) -> list[str]:
            found = (match for query in link for match in self.matches(query, {near: node}))
            return [match[far] for match in found if far in match]

        return cache(neighbours)


def _clauses(query: Query) -> list[_Clause]:
    """Each condition with what it waits for. A negation binds nothing, nor does a route's link."""

    def only_tested(condition: Condition) -> Row:
        if isinstance(condition, Route):
            return condition.link_variables
        return () if condition.positive else condition.variables

    bindable = frozenset(v for c in query if isinstance(c, Route) or c.positive for v in c.args)
    return [(condition, bindable.intersection(only_tested(condition))) for condition in query]
