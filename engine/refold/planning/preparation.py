"""A strategy in the form in which it runs fastest. Its meaning stays the same.

Building a query's term for each call would take longer than matching it. So where conditions are
written in place, they are read once, and only the values of their parameters are passed.
"""

from dataclasses import replace
from functools import lru_cache

from refold.planning.queries import Binding, Query
from refold.planning.strips import Domain, Row, is_variable
from refold.planning.vocabulary import CHOOSE, HOLDS, Vocabulary, objects
from refold.terms.matching import substitute
from refold.terms.program import Definition, Program
from refold.terms.term import App, Lit, Term, Var
from refold.terms.values import Refused, is_list
from refold.terms.walk import rewrite, variables


class Prepared:
    def __init__(self, program: Program, domain: Domain) -> None:
        self.vocabulary, self._functions = Vocabulary(domain), program.functions
        self._queries: dict[object, tuple[Query, Row, Term]] = {}
        definitions = list(map(self._definition, program.definitions))
        avoided = {*self.vocabulary.actions.values(), *program.functions}
        self.selectors = {
            d.name: Program((d,)) for d in definitions if avoided.isdisjoint(d.mentions)
        }
        """The functions that neither act nor call another."""
        self.rest = Program(tuple(d for d in definitions if d.name not in self.selectors))

    def query(self, conditions: Term) -> tuple[Query, Binding]:
        if known := self._queries.get(conditions.head):
            query, names, written = known
            given = dict(zip(names, objects(conditions.args), strict=True))
            if not any(map(is_variable, given.values())):
                return query, given
            conditions = substitute(
                written, dict(zip(variables(written), conditions.args, strict=True))
            )
        return self.vocabulary.read_query(conditions), {}

    def _definition(self, definition: Definition) -> Definition:
        equations = (replace(e, body=rewrite(e.body, self._call)) for e in definition.equations)
        return replace(definition, equations=tuple(equations))

    def _call(self, term: Term) -> Term:
        if term.head not in (HOLDS, CHOOSE) or term.head in self._functions or not term.args[1:]:
            return term
        *pattern, conditions, s = term.args
        parameters = tuple(variables(conditions := rewrite(conditions, self._link)))
        names = tuple(f"?{variable.name} given" for variable in parameters)
        stand_ins: dict[Term, Term] = dict(zip(parameters, map(Lit, names), strict=True))
        try:
            query = self.vocabulary.read_query(substitute(conditions, stand_ins))
        except Refused:  # they are computed, or wrong, which shows when they are reached
            return term
        self._queries[name := f"query {len(self._queries)}"] = query, names, conditions
        return term.with_args([*pattern, App(name, parameters), s])

    def _link(self, term: Term) -> Term:
        """A call of a function that only spells out a link is replaced by that link."""
        if isinstance(term.head, str) and (definition := self._functions.get(term.head)):
            first = definition.equations[0]
            is_plain = all(isinstance(pattern, Var) for pattern in first.patterns)
            if is_plain and is_list(first.body) and len(term.args) == definition.arity:
                return substitute(first.body, dict(zip(first.patterns, term.args, strict=True)))
        return term


prepared = lru_cache(8)(Prepared)
