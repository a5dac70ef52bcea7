"""Conjunctive queries on one situation: how a strategy looks at the world, and picks objects.

The condition with the fewest candidates is matched next, and a failure goes straight back to the
choice that caused it. So the order in which conditions are written matters only for ties.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from functools import cache
from math import inf
from typing import NamedTuple

from cachetools import LRUCache

from refold.budget import Budget
from refold.planning.situation import Situation
from refold.terms.strips import Literal, Row, is_variable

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

    def bound(self, binding: Mapping[str, str]) -> Route:
        outer = {name: value for name, value in binding.items() if name not in (FROM, TO)}
        link = tuple(tuple(literal.bound(outer) for literal in query) for query in self.link)
        return Route(tuple(binding.get(arg, arg) for arg in self.args), link)


Condition = Literal | Route
Query = tuple[Condition, ...]

_Clause = tuple[Condition, frozenset[str]]
"""With the variables that other conditions have to bind first."""

_NEAREST = 1.5
"""What an open route counts as: it comes after what is forced, and before any other choice."""


class Matcher:
    def __init__(self, situation: Situation, budget: Budget) -> None:
        self._situation, self._relations, self._budget = situation, situation.relations, budget
        self._graphs: LRUCache[object, Callable[[str], list[str]]] = LRUCache(256)
        self._trees: LRUCache[object, _Tree] = LRUCache(128)

    def matches(self, query: Query, binding: Binding | None = None) -> Iterator[Binding]:
        given = {v for c in query if isinstance(c, Literal) and c.positive for v in c.args}
        given.update(v for c in query if isinstance(c, Route) for v in c.args)
        clauses = [(c, frozenset(given.intersection(_waits_for(c)))) for c in query]
        return self._search(clauses, binding or {})

    def neighbours(self, link: Link, forwards: bool = True) -> Callable[[str], list[str]]:
        changes = tuple(self._relations[c.predicate].changes for query in link for c in query)
        if (key := (link, forwards, changes)) not in self._graphs:
            near, far = (FROM, TO) if forwards else (TO, FROM)

            def beside(node: str) -> list[str]:
                found = (m for query in link for m in self.matches(query, {near: node}))
                return [match[far] for match in found if far in match]

            self._graphs[key] = cache(beside)
        return self._graphs[key]

    def _search(
        self, clauses: Sequence[_Clause], binding: Binding
    ) -> Generator[Binding, None, set[str] | None]:
        """Yields the matches. If there are none, it returns the variables that are to blame."""
        if not clauses:
            yield binding
            return None
        self._budget.spend(2)
        fewest, best = inf, 0
        rows: Iterable[Row] = ()
        for index, (condition, needs) in enumerate(clauses):
            if not needs or needs <= binding.keys():
                number, candidates = self._candidates(condition, binding)
                if number < fewest:
                    fewest, best, rows = number, index, candidates
                    if number <= 1:
                        break
        condition, needs = clauses[best]
        rest = [*clauses[:best], *clauses[best + 1 :]]
        unbound = [(i, v) for i, v in enumerate(condition.args) if v[0] == "?" and v not in binding]
        blamed: set[str] | None = {*condition.args, *needs}
        for row in rows:
            chosen = {variable: row[i] for i, variable in unbound} if row else {}
            if len(chosen) < len(unbound) and row and any(chosen[v] != row[i] for i, v in unbound):
                continue
            culprits = yield from self._search(rest, binding | chosen)
            if culprits is None or blamed is None:
                blamed = None
            elif culprits.isdisjoint(chosen):
                return culprits
            else:
                blamed |= culprits
        return blamed

    def _candidates(self, condition: Condition, binding: Binding) -> tuple[float, Iterable[Row]]:
        """The rows that may match, and how many. A test that passes has the empty row."""
        args = tuple([binding.get(arg, arg) for arg in condition.args])
        if isinstance(condition, Route):
            if is_variable(args[0]) + is_variable(args[-1]) > (len(args) == 2):
                return inf, ()
            is_open = is_variable(args[0]) or is_variable(args[-1])
            return _NEAREST if is_open else 1, self._routes(args, condition, binding)
        relation = self._relations[condition.predicate]
        known = tuple([i for i, arg in enumerate(args) if arg[0] != "?"])
        if len(known) == len(args):
            found = args in relation.rows
        else:
            rows = relation.select(known, tuple([args[i] for i in known]))
            if condition.positive:
                return len(rows), rows
            found = bool(rows)
        return (1, [()]) if found == condition.positive else (0, ())

    def _simplified(self, link: Link) -> Link:
        """Without what is settled already, so that vehicles which move alike share a graph."""
        holds = self._situation.holds
        possible = (q for q in link if all(c.variables or holds(c) for c in q))
        return tuple(tuple(c for c in query if c.variables) for query in possible)

    def _routes(self, args: Row, route: Route, binding: Binding) -> Iterator[Row]:
        start, *stop, end = args
        forwards = not is_variable(start)
        beside = self.neighbours(self._simplified(route.bound(binding).link), forwards)
        if (key := (beside, start if forwards else end)) not in self._trees:
            self._trees[key] = _Tree(key[1], beside, self._budget)
        tree = self._trees[key]
        if not forwards or is_variable(end):
            yield from ((start, node) if forwards else (node, end) for node in tree)
        elif (last := tree.before(end)) and not stop:
            yield start, end
        elif last and end != start and (is_variable(stop[0]) or stop[0] == last):
            yield start, last, end


def _waits_for(condition: Condition) -> Iterable[str]:
    if isinstance(condition, Route):
        return condition.inside
    return () if condition.positive else condition.variables


class _Tree:
    """A breadth-first search of a graph, which goes only as far as it is asked to."""

    def __init__(self, root: str, beside: Callable[[str], list[str]], budget: Budget) -> None:
        self._beside, self._budget = beside, budget
        self._parents, self._order, self._open = {root: root}, [root], deque([root])

    def __iter__(self) -> Iterator[str]:
        for seen, node in enumerate(self._order, 1):  # which grows
            yield node
            while seen == len(self._order) and self._open:
                self._grow()

    def before(self, node: str) -> str | None:
        while node not in self._parents and self._open:
            self._grow()
        return self._parents.get(node)

    def _grow(self) -> None:
        parent = self._open.popleft()
        beside = self._beside(parent)
        self._budget.spend(len(beside) // 32)
        for node in beside:
            if node not in self._parents:
                self._parents[node] = parent
                self._order.append(node)
                self._open.append(node)
