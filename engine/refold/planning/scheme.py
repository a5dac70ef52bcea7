"""A scheme under construction: its names, selectors and helpers, and its initial programs."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import reduce

from refold.planning.queries import FROM, TO, Condition, Query, Route
from refold.planning.recursion import limit, rounds
from refold.planning.strategy import Structure
from refold.planning.strips import MAIN, Domain, Row
from refold.planning.vocabulary import (
    CHOOSE,
    LAST_STOP,
    ROUTE,
    S,
    Values,
    Vocabulary,
    arguments,
    template,
)
from refold.terms.matching import substitute
from refold.terms.program import Definition, Program, Trace, claim
from refold.terms.term import App, Op, Term, Var, app
from refold.terms.values import make_list
from refold.terms.walk import variables

Selector = Callable[[Values, Term], Term]
"""Gives a constructive term, for the known variables' values and a situation."""


class Scheme:
    def __init__(self, domain: Domain) -> None:
        self.vocabulary = Vocabulary(domain)
        self.initial_programs: list[Trace] = []
        self.structures: dict[str, Structure] = {}
        self._taken = set(self.vocabulary.taken)
        self._variables: dict[str, Var] = {}
        self._definitions: list[Definition] = []
        self._selectors: dict[tuple[Row, tuple[Query, ...], Row], tuple[str, Row]] = {}
        self._helpers: dict[tuple[Term, ...], str] = {}

    @property
    def program(self) -> Program:
        return Program(tuple(self._definitions))

    def finished(self) -> Program:
        """Only what the main function needs. Those that act come first, and then the selectors."""
        whole, acting = self.program, set(self.vocabulary.actions.values())
        needed = whole.within(whole.reach([MAIN])).definitions
        in_order = sorted(needed, key=lambda d: acting.isdisjoint(whole.reach([d.name])))
        return replace(whole, definitions=tuple(in_order))

    def name(self, *parts: str) -> str:
        plain = re.sub(r"[\W_]+", "_", "_".join(parts)).strip("_")
        return claim([plain if plain[:1].isalpha() else f"x{plain}"], self._taken)

    def values(self, names: Iterable[str]) -> dict[str, Term]:
        """A parameter for each of these variables."""
        for name in (names := list(names)):
            if name not in self._variables:
                self._variables[name] = Var(self.name(name))
        return {name: self._variables[name] for name in names}

    def define(self, name: str, parameters: Iterable[Term], initial_program: Term) -> None:
        trace = Trace(name, tuple(parameters), initial_program)
        self.initial_programs.append(trace)
        self._definitions.append(limit(trace))

    def repeat(self, name: str, parameters: Sequence[Term], done: Term, *step: Term) -> None:
        self.define(name, parameters, rounds(parameters, done, step))

    def helper(self, name: Sequence[str], parameters: Sequence[Term], body: Term) -> str:
        """A function with no recursion. If there is one like it, that serves."""
        numbered: dict[Term, Term] = {v: Var(str(n)) for n, v in enumerate(variables(*parameters))}
        key = tuple(substitute(term, numbered) for term in (*parameters, body))
        if key not in self._helpers:
            self._helpers[key] = self.name(*name)
            self._definitions.append(Definition.of(self._helpers[key], parameters, body))
        return self._helpers[key]

    def selector(
        self,
        name: Sequence[str],
        chosen: Row,
        queries: Sequence[Query],
        known: Collection[str] = (),
        structure: Structure | None = None,
    ) -> Selector:
        """For the objects that the first query with a match picks."""
        if (key := (chosen, tuple(queries), tuple(known))) not in self._selectors:
            used = {v for query in queries for condition in query for v in condition.variables}
            own = self.values(v for v in known if v in used)
            picks = (app(CHOOSE, template(chosen, {}), self.query(q, own), S) for q in queries)
            self._selectors[key] = self.helper(name, [*own.values(), S], any_of(picks)), tuple(own)
        function, parameters = self._selectors[key]
        if structure:
            self.structures[function] = structure
        return lambda values, s: app(function, *arguments(parameters, values), s)

    def query(self, query: Query, values: Values) -> Term:
        shown = self.vocabulary.without_implied_types(query, values)
        return make_list([self._condition(condition, values) for condition in shown])

    def _condition(self, condition: Condition, values: Values) -> Term:
        if not isinstance(condition, Route):
            return self.vocabulary.literal(condition, values)
        own = self.values(dict.fromkeys(v for v in condition.inside if not v.endswith("_")))
        edges = make_list([self.query(query, own) for query in condition.link])
        relations = (c for query in condition.link for c in query if {FROM, TO} & set(c.args))
        name = max(relations, key=lambda c: len(c.args)).predicate
        link = App(self.helper([name, "edges"], [*own.values()], edges), arguments((*own,), values))
        head = LAST_STOP if condition.args[2:] else ROUTE
        return app(head, *arguments(condition.args, values), link)


def any_of(terms: Iterable[Term]) -> Term:
    return reduce(lambda first, second: app(Op.OR, first, second), terms)
