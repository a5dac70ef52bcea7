"""What a scheme costs before any example is looked at. Costs are in bits, as in the search."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from refold.primitives.registry import PRIMITIVES
from refold.synthesis.folding.fold import Definitions
from refold.synthesis.folding.tables import Rows
from refold.synthesis.search.prices import CONSTRUCTOR, VARIABLE, Prices
from refold.terms.loops import LOOPS
from refold.terms.program import Definition, Equation
from refold.terms.term import FALSE, NIL, NONE, TRUE, App, Lit, Op, Term, Var, subterms
from refold.terms.walk import bottom_up, variables

_DEEP_PATTERN = 4
"""A pattern of so many nodes is as good as another case."""

_USUAL = NIL, NONE, TRUE, FALSE, Lit(""), Lit(0), Lit(1), Lit(-1), Lit(2)


def price(scheme: Definitions, prices: Prices) -> int:
    """What the search would charge for a scheme that was found in another way."""
    own = {definition.name for definition in scheme}

    def cost(node: Term, below: Sequence[int]) -> int:
        if isinstance(node, Lit):
            return prices.literal(node.value)
        if node.head is None:
            return VARIABLE
        if node.head is Op.LAMBDA:
            return below[-1]
        if node.head in own:  # passing a parameter on costs nothing
            return CONSTRUCTOR + sum(max(0, bits - VARIABLE) for bits in below)
        if node.head is Op.SLICE:  # nor does a bound that is left out
            below = [bits for arg, bits in zip(node.args, below, strict=True) if arg is not NONE]
        is_counted = node.head in PRIMITIVES or node.head in (Op.IF, *LOOPS)
        return (prices.operation(node.head) if is_counted else CONSTRUCTOR) + sum(below)

    equations = [equation for definition in scheme for equation in definition.equations]
    cases = sum(1 + sum(pattern.size // _DEEP_PATTERN for pattern in e.patterns) for e in equations)
    bodies = sum(bottom_up(equation.body, cost) for equation in equations)
    return CONSTRUCTOR * cases + bodies + prices.disagreement(bodies_of(scheme), scheme[0].name)


def bodies_of(scheme: Definitions) -> Term:
    """The bodies of all its equations, as one tuple."""
    return App(Op.TUPLE, tuple(e.body for definition in scheme for e in definition.equations))


def recites(scheme: Definitions, rows: Rows) -> bool:
    """Whether half of the outputs stand in it as they are, each for the sake of one example."""
    counts = Counter(rows.values())
    parts = subterms(bodies_of(scheme))
    recited = [part for part in parts if counts[part] == 1 and _is_particular(part, rows)]
    return 2 * len(recited) >= len(rows)


def _is_particular(output: Term, rows: Rows) -> bool:
    return len(rows) == 1 or (isinstance(output, Lit) and output not in _USUAL)


def unused_parameters(definition: Definition) -> list[int]:
    """The positions of those it never uses. Passing one on to the next call is no use of it."""

    def is_used(pattern: Term, body: Term) -> bool:
        users = (n for n in subterms(body) if pattern in n.args and n.head != definition.name)
        return not isinstance(pattern, Var) or pattern is body or any(users)

    return [
        i
        for i in range(definition.arity)
        if not any(is_used(one.patterns[i], one.body) for one in definition.equations)
    ]


def ignores_a_part(definition: Definition) -> bool:
    """Whether its general case takes an argument apart, and drops a piece."""
    last = definition.equations[-1]
    pieces = variables(*(pattern for pattern in last.patterns if pattern.args))
    return not set(pieces) <= set(variables(last.body))


def with_empty_case(definition: Definition, parameters: Sequence[Term]) -> Definition:
    """With an equation by which `[]` gives `[]`. Few people show that, and all expect it."""
    for i, column in enumerate(zip(*(e.patterns for e in definition.equations), strict=True)):
        if all(pattern.head is Op.CONS for pattern in column):
            empty = Equation((*parameters[:i], NIL, *parameters[i + 1 :]), NIL)
            return replace(definition, equations=(empty, *definition.equations))
    return definition
