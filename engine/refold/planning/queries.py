"""Conjunctive queries on one situation: how a strategy looks at the world, and picks objects.

The condition with the fewest candidates is matched next, and a failure goes straight back to the
choice that caused it. So the order in which conditions are written matters only for ties.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import repeat
from math import inf
from operator import itemgetter
from typing import NamedTuple

from refold.budget import Budget
from refold.planning.situation import Situation
from refold.planning.strips import Literal, Row, is_variable

FROM, TO = "?From", "?To"
"""No variable of a domain has a capital letter."""

Link = tuple[tuple[Literal, ...], ...]
"""A graph, which has an edge from FROM to TO where any of these queries holds."""

Binding = dict[str, str]


class Route(NamedTuple):
    """A way along a link from the first argument to the last. An open end is tried nearest first.

    An argument between them is the last stop before the end, on a shortest way.
    """

    args: Row
    link: Link

    @property
    def inside(self) -> Row:
        """The link's other variables."""
        used = (v for query in self.link for literal in query for v in literal.variables)
        return tuple(v for v in used if v not in (FROM, TO))

    @property
    def variables(self) -> Row:
        return (*filter(is_variable, self.args), *self.inside)


Condition = Literal | Route
Query = tuple[Condition, ...]

_Clause = tuple[Condition, frozenset[str]]
"""With the variables that other conditions have to bind first."""

_NEAREST = 1.5
"""What an open route counts as: it comes after what is forced, and before any other choice."""
_FEW = 8
"""More candidates than this are sifted first."""


Graph = Callable[[str], list[str]]
"""Gives an object's neighbours."""


class Matcher:
    def __init__(self, situation: Situation, budget: Budget) -> None:
        self._situation, self._relations, self._budget = situation, situation.relations, budget
        self._graph = lru_cache(256)(self._new_graph)
        self._tree = lru_cache(512)(partial(_Tree, budget))
        self._inside = cache(lambda link: Route((), link).inside)
        self._fixed = cache(self._new_link)
        self._clauses = lru_cache(1024)(self._new_clauses)

    def matches(self, query: Query, binding: Binding | None = None) -> Iterator[Binding]:
        return self._search(self._clauses(query), binding or {})

    def neighbours(self, link: Link, forwards: bool = True) -> Graph:
        changes = [self._relations[c.predicate].changes for query in link for c in query]
        return self._graph(link, forwards, sum(changes))

    def _new_clauses(self, query: Query) -> list[_Clause]:
        def waits_for(condition: Condition) -> Row:
            if isinstance(condition, Route):
                return condition.inside
            return () if condition.positive else condition.variables

        given = frozenset(v for c in query if isinstance(c, Route) or c.positive for v in c.args)
        return [(condition, given.intersection(waits_for(condition))) for condition in query]

    def _search(
        self, clauses: Sequence[_Clause], binding: Binding
    ) -> Generator[Binding, None, set[str] | None]:
        """Yields the matches. If there are none, it returns the variables that are to blame."""
        if not clauses:
            yield binding
            return None
        self._budget.spend(2)
        best, number, rows = self._narrowest(clauses, binding)
        condition, needs = clauses[best]
        rest = [*clauses[:best], *clauses[best + 1 :]]
        unbound = [(i, v) for i, v in enumerate(condition.args) if v[0] == "?" and v not in binding]
        blamed, has_match = {*condition.args, *needs}, False
        for other, other_needs in rest if number == _NEAREST or number > _FEW else ():
            if passes := self._sieve(other, other_needs, unbound, binding):
                rows = filter(passes, rows)
                blamed.update(other.args)
        for row in rows:
            chosen = {variable: row[i] for i, variable in unbound} if row else {}
            if len(chosen) < len(unbound) and row and any(chosen[v] != row[i] for i, v in unbound):
                continue
            culprits = yield from self._search(rest, binding | chosen)
            if culprits is None or has_match:
                has_match = True
            elif culprits.isdisjoint(chosen):
                return culprits
            else:
                blamed |= culprits
        return None if has_match else blamed

    def _narrowest(
        self, clauses: Sequence[_Clause], binding: Binding
    ) -> tuple[int, float, Iterable[Row]]:
        """The index of the clause to match next, with its candidates and their number."""
        best: tuple[int, float, Iterable[Row]] = 0, inf, ()
        for index, (condition, needs) in enumerate(clauses):
            if not needs or needs <= binding.keys():
                number, candidates = self._candidates(condition, binding)
                if number <= 1:
                    return index, number, candidates
                if number < best[1]:
                    best = index, number, candidates
        return best

    def _sieve(
        self,
        other: Condition,
        needs: frozenset[str],
        unbound: Sequence[tuple[int, str]],
        binding: Binding,
    ) -> Callable[[Row], bool] | None:
        """A quick test that a candidate has to pass, for another condition to have a match."""
        columns = {variable: i for i, variable in unbound if variable in other.args}
        if isinstance(other, Route) or not columns or needs - binding.keys() - columns.keys():
            return None
        args = [binding.get(arg, arg) for arg in other.args]
        known = tuple(i for i, arg in enumerate(args) if arg in columns or not is_variable(arg))
        given = tuple(args[i] for i in known)
        key = itemgetter(*(columns.get(arg, at - len(given)) for at, arg in enumerate(given)))
        table, wanted = self._relations[other.predicate].index(known).get, other.positive
        return lambda row: bool(table(key(row + given))) == wanted

    def _candidates(self, condition: Condition, binding: Binding) -> tuple[float, Iterable[Row]]:
        """The rows that may match, and how many. A test that passes has the empty row."""
        args = tuple([binding.get(arg, arg) for arg in condition.args])
        if isinstance(condition, Route):
            open_ends = is_variable(args[0]) + is_variable(args[-1])
            if open_ends > (len(args) == 2):
                return inf, ()
            return _NEAREST if open_ends else 1, self._routes(args, condition.link, binding)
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
        start, *stop, end = args
        forwards = not is_variable(start)
        values = tuple([binding.get(variable, variable) for variable in self._inside(link)])
        graph = self.neighbours(self._fixed(link, values), forwards)
        tree = self._tree(start if forwards else end, graph)
        if not forwards:
            yield from zip(tree, repeat(end))
        elif is_variable(end):
            yield from zip(repeat(start), tree)
        elif (last := tree.before(end)) and not stop:
            yield start, end
        elif last and end != start and (is_variable(stop[0]) or stop[0] == last):
            yield start, last, end

    def _new_link(self, link: Link, values: Row) -> Link:
        """Without what is settled for good, so that vehicles which move alike share a graph."""
        binding, situation = dict(zip(self._inside(link), values, strict=True)), self._situation

        def is_open(literal: Literal) -> bool:
            return bool(literal.variables) or not situation.is_static(literal.predicate)

        bound = ([literal.bound(binding) for literal in query] for query in link)
        possible = (q for q in bound if all(is_open(c) or situation.holds(c) for c in q))
        return tuple(tuple(filter(is_open, query)) for query in possible)

    def _new_graph(self, link: Link, forwards: bool, _changes: int) -> Graph:
        near, far = (FROM, TO) if forwards else (TO, FROM)

        def beside(node: str) -> list[str]:
            found = (match for query in link for match in self.matches(query, {near: node}))
            return [match[far] for match in found if far in match]

        return cache(beside)


class _Tree:
    """A breadth-first search of a graph, which goes only as far as it is asked to."""

    def __init__(self, budget: Budget, root: str, beside: Graph) -> None:
        self._beside, self._budget = beside, budget
        self._parents, self._order, self._layer = {root: root}, [root], [root]

    def __iter__(self) -> Iterator[str]:
        for seen, node in enumerate(self._order, 1):  # which grows
            yield node
            if seen == len(self._order):
                self._grow()

    def before(self, node: str) -> str | None:
        while node not in self._parents and self._layer:
            self._grow()
        return self._parents.get(node)

    def _grow(self) -> None:
        """By a whole layer."""
        parents, layer, edges = self._parents, [], 0
        for parent in self._layer:
            edges += len(beside := self._beside(parent))
            for node in beside:
                if node not in parents:
                    parents[node] = parent
                    layer.append(node)
        self._budget.spend(edges // 32)
        self._order += layer
        self._layer = layer
