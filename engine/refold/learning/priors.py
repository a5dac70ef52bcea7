"""What a scheme costs before any example is looked at. The scale is that of the search."""

from collections.abc import Sequence
from dataclasses import replace

from refold.folding.fold import Definitions
from refold.terms.program import Definition, Equation
from refold.terms.term import NIL, NONE, Op, Term, Var, subterms
from refold.terms.walk import variables


def cost_of(scheme: Definitions) -> int:
    """A little for each equation and its patterns, and the symbols of its body."""
    own = {definition.name for definition in scheme}

    def size(term: Term) -> int:
        args = [arg for arg in term.args if not (term.head is Op.SLICE and arg is NONE)]
        return 1 + sum(map(size, args)) - len(args) * (term.head in own)

    equations = [equation for definition in scheme for equation in definition.equations]
    return sum(1 + size(e.body) + sum(p.size // 4 for p in e.patterns) for e in equations)


def unused_parameters(definition: Definition) -> int:
    """Passing one on to the next call is no use of it."""

    def is_used(pattern: Term, body: Term) -> bool:
        users = (n for n in subterms(body) if pattern in n.args and n.head != definition.name)
        return not isinstance(pattern, Var) or pattern is body or any(users)

    return sum(
        not any(is_used(equation.patterns[i], equation.body) for equation in definition.equations)
        for i in range(definition.arity)
    )


def ignores_a_part(definition: Definition) -> bool:
    """Whether its general case takes an argument apart, and drops a piece."""
    last = definition.equations[-1]
    pieces = variables(*(pattern for pattern in last.patterns if pattern.args))
    return not set(pieces) <= set(variables(last.body))


def with_empty_case(definition: Definition, parameters: Sequence[Term]) -> Definition:
    """Few people show that an empty list gives an empty list, and all expect it."""
    for i, column in enumerate(zip(*(e.patterns for e in definition.equations), strict=True)):
        if all(pattern.head is Op.CONS for pattern in column):
            empty = Equation((*parameters[:i], NIL, *parameters[i + 1 :]), NIL)
            return replace(definition, equations=(empty, *definition.equations))
    return definition
