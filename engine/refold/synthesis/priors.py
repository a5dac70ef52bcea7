"""What a scheme costs before any example is looked at. The scale is that of the search."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from refold.synthesis.folding.fold import Definitions
from refold.synthesis.folding.tables import Rows
from refold.terms.loops import LOOPS
from refold.terms.program import Definition, Equation
from refold.terms.spelling import integer
from refold.terms.term import COMPARISONS, FALSE, NIL, NONE, TRUE, App, Lit, Op, Term, Var, subterms
from refold.terms.walk import variables

_FOR_A_LOOP = 4
"""About what its recursion would cost."""

_ENDS = NIL, NONE, Lit(0), Lit(""), App("List")
_USUAL = *_ENDS, Lit(1), Lit(-1), Lit(2), TRUE, FALSE
_REDUCTIONS = "sum", "prod", "max", "min"
_ONE_ITEM = (NONE, Lit(1), NONE), (Lit(-1), NONE, NONE)
"""The bounds of slices."""
_TESTS_AN_ITEM = {*COMPARISONS, Op.IN, Op.NOT_IN, "count", "index"}


def cost_of(scheme: Definitions) -> int:
    """The symbols of its bodies, and a little for each equation and its patterns."""
    own = {definition.name for definition in scheme}

    def size(term: Term) -> int:
        args = [arg for arg in term.args if not (term.head is Op.SLICE and arg is NONE)]
        if term.head in own:  # passing a parameter on costs nothing
            return 1 + sum(map(size, args)) - len(args)
        return (_FOR_A_LOOP if term.head in LOOPS else 1) + sum(map(size, args))

    equations = [equation for definition in scheme for equation in definition.equations]
    return sum(1 + size(e.body) + sum(p.size // 4 for p in e.patterns) for e in equations)


def oddness(scheme: Definitions) -> float:
    """An extra cost for what helps a program to overfit, and people's programs seldom have."""
    bodies = (equation.body for definition in scheme for equation in definition.equations)
    return sum(map(_oddness, subterms(App(Op.TUPLE, tuple(bodies)))))


def _oddness(node: Term) -> float:
    if node.head in _TESTS_AN_ITEM:  # against a particular number
        is_particular = any(integer(arg) for arg in node.args) and not _is_a_count(node)
        return 2 if is_particular else 0
    if node.head in (Op.IF, Op.FILTER, Op.TAKE_WHILE):  # a case, other than of an empty value
        test = node.args[0] if node.head is Op.IF else node.args[0].args[1]
        return 0 if any(arg in _ENDS for arg in test.args) else 1
    if node.head in _REDUCTIONS and node.args:  # of a slice that has one item
        return 3 if node.args[0].args[1:] in _ONE_ITEM else 0
    return 0


def _is_a_count(test: Term) -> bool:
    return any(arg.head in ("len", "count", Op.MOD) for arg in test.args)


def recites(scheme: Definitions, rows: Rows) -> bool:
    """Whether half of the outputs stand in it as they are, each for the sake of one example."""
    counts = Counter(rows.values())
    parts = subterms(App(Op.TUPLE, tuple(e.body for d in scheme for e in d.equations)))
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
