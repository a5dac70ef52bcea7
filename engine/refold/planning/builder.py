"""Collects the functions of a strategy while it is written, and gives each a name that is free.

A function comes about in one of four ways:

    from_plans   get_cleartop(x, s)   an initial program, which is folded if it has Ω in it
    loop         all_cleartop(s)      repeats a step until a test holds; this recursion is given
    selector     top_of(x, s)         choose("?top", [on("?top", x)], s)
    helper       by_drive(…, s)       only gives names to some values, and does not call itself
"""

import re
from collections.abc import Callable, Collection, Container, Iterable, Sequence
from dataclasses import replace
from functools import reduce

from refold.planning.folding import generalise
from refold.planning.queries import FROM, TO, Condition, Query, Route
from refold.planning.strategy import Structure
from refold.planning.strips import MAIN, Domain, Row, is_variable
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
from refold.terms.term import App, Lit, Op, Term, Var, app
from refold.terms.values import make_list
from refold.terms.walk import variables

Call = Callable[[Values, Term], Term]
"""Writes a call of some function, given the terms for the known variables and for the situation."""


class Builder:
    """A strategy under construction, with a record of how each function came about."""

    def __init__(self, domain: Domain) -> None:
        self.vocabulary = Vocabulary(domain)
        self.initial_programs: list[Trace] = []
        self.folded: list[str] = []
        self.loops: list[str] = []
        self.structures: dict[str, Structure] = {}
        self._taken = set(self.vocabulary.taken)
        self._parameters: dict[str, Var] = {}
        self._definitions: list[Definition] = []
        self._selectors: dict[tuple[Row, tuple[Query, ...], Row], tuple[str, Row]] = {}
        self._helpers: dict[tuple[Term, ...], str] = {}

    @property
    def program(self) -> Program:
        """All the functions so far."""
        return Program(tuple(self._definitions))

    def finished(self) -> Program:
        """The functions that the main one needs: first those that act, and then the selectors."""
        whole, actions = self.program, set(self.vocabulary.actions.values())
        needed = whole.within(whole.reach([MAIN])).definitions
        in_order = sorted(needed, key=lambda d: actions.isdisjoint(whole.reach([d.name])))
        return replace(whole, definitions=tuple(in_order))

    def name(self, *words: str) -> str:
        """A new identifier made of these words: `get_rocket_at` for "get" and "rocket-at"."""
        plain = re.sub(r"[\W_]+", "_", "_".join(words)).strip("_")
        return claim([plain if plain[:1].isalpha() else f"x{plain}"], self._taken)

    def parameters(self, names: Iterable[str]) -> dict[str, Term]:
        """The parameter for each of these variables: `x` for `?x`, in every function alike."""
        found: dict[str, Term] = {}
        for name in names:
            if name not in self._parameters:
                self._parameters[name] = Var(self.name(name))
            found[name] = self._parameters[name]
        return found

    def from_plans(self, name: str, parameters: Iterable[Term], body: Term) -> None:
        """Add the function that an initial program generalises to."""
        initial_program = Trace(name, tuple(parameters), body)
        self.initial_programs.append(initial_program)
        definition, is_folded = generalise(initial_program)
        self._definitions.append(definition)
        if is_folded:
            self.folded.append(name)

    def loop(self, name: str, parameters: Sequence[Term], done: Term, step: Sequence[Term]) -> None:
        """Add `name(…, s) = if done then s else name(step)`, where `step` has the next values."""
        self.define(name, parameters, app(Op.IF, done, S, app(name, *step)))
        self.loops.append(name)

    def define(self, name: str, parameters: Sequence[Term], body: Term) -> None:
        """Add a function just as it is given."""
        self._definitions.append(Definition.of(name, parameters, body))

    def helper(self, words: Sequence[str], parameters: Sequence[Term], body: Term) -> str:
        """The name of a function with this body. It is added unless there is one like it."""
        numbered: dict[Term, Term] = {v: Var(str(n)) for n, v in enumerate(variables(*parameters))}
        key = tuple(substitute(term, numbered) for term in (*parameters, body))
        if key not in self._helpers:
            self._helpers[key] = self.name(*words)
            self.define(self._helpers[key], parameters, body)
        return self._helpers[key]

    def selector(
        self,
        words: Sequence[str],
        chosen: Row,
        queries: Sequence[Query],
        known: Collection[str] = (),
        structure: Structure | None = None,
    ) -> Call:
        """A function that gives the `chosen` variables' objects, by the first query with a match.

        Its parameters are those of the `known` variables that the queries mention.
        """
        key = chosen, tuple(queries), tuple(known)
        if key not in self._selectors:
            used = {v for query in queries for condition in query for v in condition.variables}
            own = self.parameters(v for v in known if v in used)
            picks = (app(CHOOSE, template(chosen, {}), self.query(q, own), S) for q in queries)
            self._selectors[key] = self.helper(words, [*own.values(), S], any_of(picks)), tuple(own)
        function, parameters = self._selectors[key]
        if structure:
            self.structures[function] = structure
        return lambda values, s: app(function, *arguments(parameters, values), s)

    def query(self, query: Query, values: Values) -> Term:
        """A query as a list of conditions."""
        shown = self.vocabulary.without_implied_types(query, values)
        return make_list([self._condition(condition, values) for condition in shown])

    def _condition(self, condition: Condition, values: Values) -> Term:
        """A condition as a term. The link of a route gets a helper, such as `road_edges()`."""
        if not isinstance(condition, Route):
            return self.vocabulary.literal(condition, values)
        # A variable that ends in `_` belongs to one edge, and is not passed in.
        own = self.parameters(v for v in condition.link_variables if not v.endswith("_"))
        edges = make_list([self.query(query, own) for query in condition.link])
        relations = (c for query in condition.link for c in query if {FROM, TO} & set(c.args))
        relation = max(relations, key=lambda c: len(c.args)).predicate
        helper = self.helper([relation, "edges"], list(own.values()), edges)
        link = App(helper, arguments(tuple(own), values))
        head = LAST_STOP if len(condition.args) == 3 else ROUTE
        return app(head, *arguments(condition.args, values), link)


def any_of(terms: Iterable[Term]) -> Term:
    """The terms, joined by `or`."""
    return reduce(lambda first, second: app(Op.OR, first, second), terms)


def unknown_variables(args: Iterable[str], known: Container[str]) -> Row:
    """The variables among these arguments that are not known, each once."""
    return tuple(dict.fromkeys(arg for arg in args if is_variable(arg) and arg not in known))


def parts_of(choice: Term, chosen: Row) -> dict[str, Term]:
    """The term for each variable that a selector chooses: its value, or an item of that tuple."""
    if len(chosen) <= 1:
        return dict.fromkeys(chosen, choice)
    return {variable: app(Op.INDEX, choice, Lit(i)) for i, variable in enumerate(chosen)}
