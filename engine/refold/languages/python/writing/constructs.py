"""Python's loops and statements as terms, so that they are rewritten like any others."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from itertools import count

from refold.terms.term import OMEGA, TRUE, App, Op, Term, Var, app, subterms


class Py(StrEnum):
    """The heads of terms for Python's constructs. Each has a space, which no user's name has."""

    EACH = "[a for b in c if d]"
    FOR = "for b in c: a"  # with a test that always holds, so that it has the shape of EACH
    WHILE = "while a: b"
    WHEN = "if a: b else: c"
    BLOCK = "a; b"
    ASSIGN = "a = b"
    UPDATE = "a += b"  # the variable, and its new value as an operation on it
    APPEND = "append b to a"
    EXTEND = "extend a by b"
    POP = "remove the last item of a"
    INCLUDE = "add b to the set a"
    RETURN = "return a"
    BREAK = "leave the loop"
    RAISE = "raise a(b)"
    DEF = "def a(b): c"  # and the type of its result, once it is annotated
    DRAINED = "list of an iterator"  # which, unlike a string or a set, has no length before
    COUNTER = "a collections.Counter"
    FORMAT = "an f-string"
    CHAIN = "a < b < c"  # of two comparisons that share an operand
    TYPED = "a: b"  # a variable and its type


REPEATED_PARTS: dict[object, tuple[int, ...]] = {
    Py.EACH: (0, 3),
    Py.FOR: (0,),
    Py.WHILE: (0, 1),
    Op.LAMBDA: (1,),
}
"""For each loop, the positions of the arguments that are evaluated in every round."""
LAZY = Op.IF, Op.AND, Op.OR, "values.or_else"
"""These may skip all their arguments but the first."""


class Locals:
    """Makes variables that are all different. Each has the name that it would like to get."""

    def __init__(self) -> None:
        self._numbers = count()

    def new(self, wish: str = "") -> Var:
        """A new variable. Without a wish for its name, it is named after what it runs over."""
        return Var(f"{wish}#{next(self._numbers)}")


PASS = App(Py.BLOCK)
YIELDED = Var("yielded#")
"""The list that a generator appends to."""


def each(element: Term, target: Term, source: Term, test: Term = TRUE) -> Term:
    """The comprehension `[element for target in source if test]`."""
    return app(Py.EACH, element, target, source, test)


def for_each(target: Term, source: Term, body: Term) -> Term:
    return app(Py.FOR, body, target, source, TRUE)


def block(*statements: Term) -> Term:
    """The statements in sequence, with inner blocks flattened."""
    return App(Py.BLOCK, tuple(own for s in statements for own in statements_of(s)))


def statements_of(term: Term) -> Sequence[Term]:
    return term.args if term.head is Py.BLOCK else [term]


def when(test: Term, then: Term, otherwise: Term = PASS) -> Term:
    """An `if` statement, as flat as it can be.

    What both branches end with follows the statement, and so does an `else` after a `return`.
    """
    yes, no = list(statements_of(then)), list(statements_of(otherwise))
    after: list[Term] = []
    while yes and no and yes[-1] is no[-1]:
        after.insert(0, yes.pop())
        no.pop()
    if no and (not yes or (_ends_in_jump(no) and not _ends_in_jump(yes))):
        test, yes, no = app(Op.NOT, test), no, yes
    if _ends_in_jump(yes):
        no, after = [], no + after
    if not no and len(yes) == 1 and yes[0].head is Py.WHEN and yes[0].args[2] is PASS:
        test, yes = app(Op.AND, test, yes[0].args[0]), list(yes[0].args[1].args)
    return block(app(Py.WHEN, test, block(*yes), block(*no)) if yes else PASS, *after)


def _ends_in_jump(statements: Sequence[Term]) -> bool:
    return bool(statements) and statements[-1].head in (Py.RETURN, Py.BREAK, Py.RAISE)


def leaves(term: Term) -> Iterator[Term]:
    """The results of the tree of conditions at the top of a term."""
    if term.head is Op.IF:
        yield from (leaf for branch in term.args[1:] for leaf in leaves(branch))
    else:
        yield term


def on_leaves(term: Term, change: Callable[[Term], Term], branch: Callable[..., Term]) -> Term:
    """The tree of conditions, rebuilt with `change` at each result and `branch` at each test."""
    if term.head is not Op.IF:
        return change(term)
    return branch(term.args[0], *(on_leaves(own, change, branch) for own in term.args[1:]))


def conditions(term: Term) -> Iterator[Term]:
    """The tests of the tree of conditions at the top of a term."""
    if term.head is Op.IF:
        yield term.args[0]
        yield from (test for branch in term.args[1:] for test in conditions(branch))


def either(test: Term, then: Term, otherwise: Term) -> Term:
    """A conditional without its Ω branch: where a scheme has no value, any result will do."""
    if then is OMEGA:
        return otherwise
    if otherwise is OMEGA or otherwise is then:
        return then
    return app(Op.IF, test, then, otherwise)


def targets(term: Term) -> Iterator[Term]:
    """The variables and patterns that the term binds or changes."""
    for node in subterms(term):
        if node.head in (Py.EACH, Py.FOR):
            yield node.args[1]
        elif node.head in (
            Py.ASSIGN,
            Py.UPDATE,
            Py.APPEND,
            Py.EXTEND,
            Py.INCLUDE,
            Py.POP,
            Op.LAMBDA,
        ):
            place = node.args[0]
            yield place.args[0] if place.head in (Op.INDEX, "setdefault") else place


def always_evaluated(term: Term) -> Iterator[Term]:
    """The subterms of an expression that no condition or loop can skip, outermost first."""
    yield term
    skipped = REPEATED_PARTS.get(term.head, ())
    for position, part in enumerate(term.args[:1] if term.head in LAZY else term.args):
        if position not in skipped:
            yield from always_evaluated(part)


def operations(term: Term) -> int:
    """How many different operations an expression has."""
    return sum(1 for node in subterms(term) if node.args and not node.ground)


def occurs(part: Term, *wholes: Term) -> bool:
    return any(part in subterms(whole) for whole in wholes)


def occurrences(part: Term, *wholes: Term) -> int:
    return sum(1 if whole is part else occurrences(part, *whole.args) for whole in wholes)
