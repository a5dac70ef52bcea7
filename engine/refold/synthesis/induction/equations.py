"""Restates a folded scheme's tests and selectors as patterns, the way people write it.

The scheme on the left becomes the one on the right:

    last(xs) = if empty(tail(xs)) then head(xs)       def last([x]) = x
               else last(tail(xs))                    def last([x, *xs]) = last(xs)
"""

from collections.abc import Iterator

from refold.synthesis.folding.fold import Definitions
from refold.synthesis.induction.selectors import Selectors
from refold.terms.matching import substitute
from refold.terms.program import Definition, Equation, claim
from refold.terms.term import App, Op, Term, Var, subterms
from refold.terms.walk import outside_in, rewrite

_MAX_TESTS = 4
_THEN, _ELSE = 1, 2
"""Positions in a conditional."""


def with_patterns(scheme: Definitions, selectors: Selectors) -> Definitions:
    """The scheme with an equation for each outcome of its tests, and no selectors."""
    taken = {name for definition in scheme for name in (definition.name, *definition.mentions)}
    restated = []
    for definition in scheme:
        (whole,) = definition.equations
        equations = [
            _Patterns(shapes, selectors, taken).equation(whole.patterns, body)
            for body, shapes in _cases(whole.body, {}, selectors)
        ]
        restated.append(Definition(definition.name, tuple(equations)))
    return tuple(restated)


def _cases(
    body: Term, shapes: dict[Term, Term], selectors: Selectors, tests: int = _MAX_TESTS
) -> Iterator[tuple[Term, dict[Term, Term]]]:
    """Each body that the tests can lead to, in order, with the shapes of the tested parts."""
    conditions = (node.args[0] for node in outside_in(body) if node.head is Op.IF)
    test = next((c for c in conditions if c.head in selectors.tests), None)
    if test is None or not tests:
        yield body, shapes
        return
    if_passed = shapes | {test.args[0]: selectors.tests[str(test.head)]}
    yield from _cases(_taking(_THEN, test, body), if_passed, selectors, tests - 1)
    yield from _cases(_taking(_ELSE, test, body), shapes, selectors, tests - 1)


def _taking(branch: int, test: Term, body: Term) -> Term:
    """The body with each conditional on this test replaced by one of its branches."""
    return rewrite(body, lambda n: n.args[branch] if n.head is Op.IF and n.args[0] is test else n)


class _Patterns:
    """Builds the patterns of one equation, from the shapes that parts of its input must have."""

    def __init__(self, shapes: dict[Term, Term], selectors: Selectors, taken: set[str]) -> None:
        self.shapes, self.selectors, self.taken = dict(shapes), selectors, set(taken)
        self.meanings: dict[Term, Term] = {}
        """For each selected part, such as `head(xs)`, the piece of a pattern that stands for it."""

    def equation(self, parameters: tuple[Term, ...], body: Term) -> Equation:
        # To select from a part is to take its shape for granted.
        for node in subterms(App(Op.TUPLE, (body, *self.shapes))):
            if selector := self.selectors.selectors.get(str(node.head)):
                self.shapes.setdefault(node.args[0], selector.shape)
        whole = [p for p in parameters if isinstance(p, Var)]
        self.taken.update(p.name for p in whole if p not in self.shapes)
        patterns = tuple(self.pattern(p, p.name) if p in self.shapes else p for p in whole)
        return Equation(patterns, substitute(body, self.meanings))

    def pattern(self, part: Term, *names: str) -> Term:
        """The pattern for a part: its shape if that is known, or a variable with such a name."""
        shape = self.shapes.get(part)
        if shape is None:
            self.meanings[part] = variable = Var(claim(names, self.taken))
            return variable
        fields = [self.selectors.select(shape, i, part) for i in range(len(shape.args))]
        subtrees = [f for f in fields if self.selectors.selectors[str(f.head)].is_subtree]
        if len(subtrees) > 1:
            deeper: tuple[str, ...] = ("left", "right")
        elif len(fields) > 1:
            deeper = ("xs", "ys", "zs")
        else:
            deeper = ("n", "m", "k")
        self.meanings[part] = shape.with_args(
            [self.pattern(field, *(deeper if field in subtrees else "xyzw")) for field in fields]
        )
        return self.meanings[part]
