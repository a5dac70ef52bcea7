"""Rewrites a strategy so that it runs faster. Its meaning stays the same.

Building the term for a query at each call would take longer than matching it. So conditions that
are written in place are read once, and the call passes only the values of their parameters:

    choose("?top", [on("?top", x)], s)     becomes     choose("?top", `query 0`(x), s)

Here `query 0` stands for on(?top, `?x given`), and its argument binds `?x given`. The selectors are
also set apart from the other functions, so that `execution.py` can remember their values.
"""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from refold.planning.queries import Query
from refold.planning.strips import Binding, Domain, Row, is_variable
from refold.planning.vocabulary import CHOOSE, HOLDS, Vocabulary, objects
from refold.terms.matching import substitute
from refold.terms.program import Definition, Program
from refold.terms.term import App, Lit, Term, Var
from refold.terms.values import Refused, is_list
from refold.terms.walk import rewrite, variables


class _ReadQuery(NamedTuple):
    """A query that was read ahead."""

    query: Query
    given: Row
    """The variables of the query that stand for the parameters in its term."""
    written: Term


class Prepared:
    """A strategy that is ready to run in one domain."""

    def __init__(self, program: Program, domain: Domain) -> None:
        self.vocabulary, self._functions = Vocabulary(domain), program.functions
        self._queries: dict[object, _ReadQuery] = {}
        definitions = list(map(self._rewritten, program.definitions))
        avoided = {*self.vocabulary.actions.values(), *program.functions}
        self.selectors = {
            d.name: Program((d,)) for d in definitions if avoided.isdisjoint(d.mentions)
        }
        """The functions that neither act nor call another, each as a program of its own."""
        self.rest = Program(tuple(d for d in definitions if d.name not in self.selectors))

    def query(self, conditions: Term) -> tuple[Query, Binding]:
        """The query that an evaluated argument stands for, and the binding to match it under."""
        if known := self._queries.get(conditions.head):
            query, given, written = known
            binding = dict(zip(given, objects(conditions.args), strict=True))
            if not any(map(is_variable, binding.values())):
                return query, binding
            # A parameter holds a variable such as "?y", which makes this another query.
            values = zip(variables(written), conditions.args, strict=True)
            conditions = substitute(written, dict(values))
        return self.vocabulary.read_query(conditions), {}

    def _rewritten(self, definition: Definition) -> Definition:
        equations = [
            replace(equation, body=rewrite(equation.body, self._read_ahead))
            for equation in definition.equations
        ]
        return replace(definition, equations=tuple(equations))

    def _read_ahead(self, term: Term) -> Term:
        """A call of `holds` or `choose` with its conditions read. Any other term stays as it is."""
        if term.head not in (HOLDS, CHOOSE) or term.head in self._functions or len(term.args) < 2:
            return term
        *pattern, conditions, s = term.args
        conditions = rewrite(conditions, self._inline_link)
        parameters = tuple(variables(conditions))
        given = tuple(f"?{parameter.name} given" for parameter in parameters)
        stand_ins: dict[Term, Term] = dict(zip(parameters, map(Lit, given), strict=True))
        try:
            query = self.vocabulary.read_query(substitute(conditions, stand_ins))
        except Refused:  # they are computed, or wrong, which shows when they are reached
            return term
        name = f"query {len(self._queries)}"
        self._queries[name] = _ReadQuery(query, given, conditions)
        return term.with_args([*pattern, App(name, parameters), s])

    def _inline_link(self, term: Term) -> Term:
        """The list that a call stands for, if its function only spells one out, as for a link."""
        if not isinstance(term.head, str) or term.head not in self._functions:
            return term
        first = self._functions[term.head].equations[0]
        always_applies = all(isinstance(pattern, Var) for pattern in first.patterns)
        if always_applies and is_list(first.body) and len(term.args) == len(first.patterns):
            return substitute(first.body, dict(zip(first.patterns, term.args, strict=True)))
        return term


prepared = lru_cache(8)(Prepared)
"""`Prepared`, remembered: practice runs one program on many problems."""
