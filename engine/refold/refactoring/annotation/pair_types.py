"""The types on which the two functions agree, as the common function can write them."""

import ast
import re
from collections.abc import Iterable
from functools import cached_property

from refold.languages.python.nodes import parameters_of
from refold.refactoring.annotation.evident import EvidentTypes, outer_name
from refold.refactoring.annotation.narrowing import narrowed
from refold.refactoring.annotation.scopes import Scope, Vocabulary, names_in, text_of
from refold.refactoring.choice.plan import Plan
from refold.refactoring.comparison.parts import Body
from refold.refactoring.comparison.sites import SIDES, Site
from refold.refactoring.workspace.surroundings import Receiver
from refold.terms.term import Term

_PLAIN = re.compile(r"(?:None|bool|bytes|dict|float|int|list|object|set|str|tuple|[][,. ])+")
"""A type that is sure to evaluate anywhere."""


class PairTypes:
    """Each type is code, or None if the two differ, or the type is not evident or has no name."""

    def __init__(self, plan: Plan, scope: Scope, vocabulary: Vocabulary) -> None:
        self.plan, self.scope, self.vocabulary = plan, scope, vocabulary
        bodies = plan.pairing.bodies
        self.evident = [EvidentTypes(body, dict(scope.results)) for body in bodies]
        self.returned = self._usable(agreed(map(result_of, bodies)))
        self._narrowed = [narrowed(bodies[side].parts, self.evident[side]) for side in SIDES]

    def declared(self, variable: Term) -> str | None:
        """The type of a variable of the common function."""
        owns = (self.plan.pairing.own(side, variable) for side in SIDES)
        pairs = zip(self.evident, owns, strict=True)
        return self._usable(agreed(types.declared(own) if own else None for types, own in pairs))

    def throughout(self, variable: Term) -> str | None:
        """The same, unless a test or an assignment may narrow it somewhere."""
        if any(self.plan.pairing.own(side, variable) in self._narrowed[side] for side in SIDES):
            return None
        return self.declared(variable)

    def at(self, site: Site) -> str | None:
        """The type of the expression at a site."""
        if any(site.parts[side].term in self._narrowed[side] for side in SIDES):
            return None
        return self._usable(agreed(self.evident[side].of(site.parts[side]) for side in SIDES))

    def spelled(self, type_: str | None) -> str:
        """As an annotation in the common function's first line."""
        if type_ is None:
            return self.vocabulary.any
        evaluated = re.sub(r"'[^']*'", "", type_)
        is_early = not self.scope.later.isdisjoint(names_in(evaluated))
        is_doubtful = any(one in evaluated or evaluated in one for one in self._unevaluated)
        if is_early or (is_doubtful and not _PLAIN.fullmatch(type_)):
            return self.vocabulary.deferred(type_)
        return type_

    @cached_property
    def _unevaluated(self) -> list[str]:
        """The types that Python has never had to evaluate: those in quotes, and those of locals."""
        body = self.plan.pairing.bodies[0]
        written = [body.node.returns, *(arg.annotation for arg in body.parameters.values())]
        found = [text_of(one) for one in written if isinstance(one, ast.Constant)]
        found += map(self.evident[0].annotation, body.variables)
        found += dict(self.scope.results).values()
        return [one for one in found if one and not _PLAIN.fullmatch(one)]

    def _usable(self, type_: str | None) -> str | None:
        return type_ if type_ and self.scope.hidden.isdisjoint(names_in(type_)) else None


def agreed(types: Iterable[str | None]) -> str | None:
    """The one type that all are."""
    first, *others = dict.fromkeys(types)
    return None if others else first


def is_typed(plan: Plan) -> bool:
    """Whether either function is annotated in full, as `mypy --strict` demands."""
    return any(map(_is_typed, plan.pairing.bodies))


def _is_typed(body: Body) -> bool:
    first = 0 if body.function.receiver is Receiver.NONE else 1
    annotations = [arg.annotation for arg in parameters_of(body.node.args)[first:]]
    has_result = body.node.returns or (body.node.name == "__init__" and annotations)
    return bool(has_result) and all(annotations)


def result_of(body: Body) -> str | None:
    """The type of what a function returns."""
    own = "None" if body.node.name == "__init__" else text_of(body.node.returns)
    return "bool" if own and outer_name(own) in ("TypeGuard", "TypeIs") else own
