"""Edits of a statement that stays, or goes, or moves.

total = x  ->  total += x          text.strip()  ->  text = text.strip()          `if`  ->  `while`
"""

from collections.abc import Iterator

from refold.languages.python.trees.heads import (
    ABSENT,
    ASSIGN,
    AUGMENTED,
    BLOCK,
    BREAK,
    CLASSES,
    CONTINUE,
    DOCSTRING,
    EXPRESSION,
    FOR,
    IF,
    NOTHING,
    RETURN,
    WHILE,
    block,
    head_of,
    sequence,
)
from refold.synthesis.repair.edits.operators import alternatives
from refold.synthesis.repair.materials import Materials
from refold.synthesis.repair.place import Option, Place
from refold.terms.term import App, Op, Term, Var, app
from refold.terms.types import ANY
from refold.terms.walk import put, variables

_OPERATORS: dict[Term, Op] = {
    App(head_of(class_)): operator for operator, class_ in CLASSES.items()
}
_NODES = {operator: node for node, operator in _OPERATORS.items()}
_OPPOSITES = {"<LShift>": "<RShift>", "<RShift>": "<LShift>", "<Is>": "<IsNot>", "<IsNot>": "<Is>"}
_BODY = {IF: 1, WHILE: 1, FOR: 2}
"""The position of the first block of each compound statement."""
_FOR_A_LOST_NODE, _MOST_FOR_LOST_NODES = 0.1, 3.0


def assignment(target: Term, value: Term) -> Term:
    return app(ASSIGN, sequence(target), value)


def update(target: Term, operator: Op, value: Term) -> Term:
    return app(AUGMENTED, target, _NODES[operator], value)


def other_operators(place: Place, materials: Materials) -> Iterator[Option]:
    """Those that are nodes of their own, as in `+=`, `<<` and `a < b < c`."""
    term = place.term
    paths: list[tuple[int, ...]] = []
    if term.head in (AUGMENTED, "<BinOp>"):
        paths = [(1,)]
    elif term.head == "<Compare>":
        paths = [(1, position) for position in range(len(term.args[1].args))]
    for path in paths:
        node = term.args[1].args[path[1]] if path[1:] else term.args[1]
        if opposite := _OPPOSITES.get(str(node.head)):
            yield put(term, path, App(opposite)), 0
        for operator, bits in alternatives(_OPERATORS.get(node)):
            yield put(term, path, _NODES[operator]), bits


def other_statements(place: Place, materials: Materials) -> Iterator[Option]:
    term = place.term
    if term is BREAK or term is CONTINUE:
        yield (CONTINUE if term is BREAK else BREAK), 0
    elif term.head == AUGMENTED:
        yield assignment(term.args[0], term.args[2]), 2.5
        yield from _other_targets(term, (0,), term.args[0], place, materials)
    elif term.head == ASSIGN and len(term.args[0].args) == 1:
        (target,), value = term.args[0].args, term.args[1]
        if target in place.scope or target.head is Op.INDEX:
            yield from ((update(target, op, value), 1.5) for op in (Op.ADD, Op.SUB, Op.MUL))
        if target.head is Op.TUPLE and len(target.args) == 2:
            yield assignment(target.with_args(target.args[::-1]), value), 1
        yield from _other_targets(term, (0, 0), target, place, materials)
    elif term.head == EXPRESSION:
        yield app(RETURN, term.args[0]), 0.5
        for name in variables(term)[:1]:
            yield assignment(name, term.args[0]), 1
    elif term.head == FOR and term.args[0].head is Op.TUPLE:
        yield put(term, (0,), term.args[0].with_args(term.args[0].args[::-1])), 1
    elif term.head in (IF, WHILE) and term.args[2] is NOTHING:
        yield App(WHILE if term.head == IF else IF, term.args), 1.5


def _other_targets(
    term: Term, path: tuple[int, ...], target: Term, place: Place, materials: Materials
) -> Iterator[Option]:
    if isinstance(target, Var):
        for part in materials.variables(place, place.scope.get(target, ANY)):
            yield put(term, path, part.term), max(0, part.bits) + 0.5


def removals(place: Place, materials: Materials) -> Iterator[Option]:
    """A statement goes, or a conditional gives way to one of its branches."""
    term = place.term
    if term.head == BLOCK or term is DOCSTRING:
        return
    if len(place.parent.args) > 1:
        yield NOTHING, _lost(term.size)
    if term.head == IF:
        test, then, otherwise = term.args
        yield block(*then.args), 0.5 + _lost(test.size + otherwise.size)
        if otherwise is not NOTHING:
            yield block(*otherwise.args), 0.5 + _lost(test.size + then.size)
            yield app(IF, test, then, NOTHING), 0.5 + _lost(otherwise.size)
            yield block(app(IF, test, then, NOTHING), *otherwise.args), 1.5
            yield app(IF, test, otherwise, then), 1
        match otherwise.args:
            case [App(head, (second, other, rest))] if head == IF:  # an `elif` goes first
                yield app(IF, second, other, block(app(IF, test, then, rest))), 1.5
    elif term.head in (FOR, WHILE) and term.args[-1] is not NOTHING:
        yield term.with_args((*term.args[:-1], NOTHING)), 1
    elif term.head == RETURN and term.args[0] is not ABSENT and place.path[3:]:
        yield from ((jump, 2.5) for jump in (BREAK, CONTINUE))


def moves(place: Place, materials: Materials) -> Iterator[Option]:
    """A statement changes places with the next one, or is indented by a level more or less.

    Or it becomes the `else` of the one before it, or goes together with the next.
    """
    whole = place.term
    if whole.head != BLOCK:
        return
    for i, statement in enumerate(whole.args):
        body = _BODY.get(str(statement.head))
        following = whole.args[i + 1] if whole.args[i + 1 :] else None
        if following and statement is not DOCSTRING:
            yield put(put(whole, (i,), NOTHING), (i + 1,), block(following, statement)), 1
            if len(whole.args) > 2:
                both = put(put(whole, (i,), NOTHING), (i + 1,), NOTHING)
                yield both, 1 + _lost(statement.size + following.size)
        if following and statement.head == IF and statement.args[2] is NOTHING:
            yield put(put(whole, (i + 1,), NOTHING), (i, 2), block(following)), 1
        if body is None:
            continue
        inner = statement.args[body].args
        first, last = (body, 0), (body, len(inner) - 1)
        if len(inner) > 1:
            yield put(whole, (i,), block(put(statement, last, NOTHING), inner[-1])), 0
            yield put(whole, (i,), block(inner[0], put(statement, first, NOTHING))), 1
        if following:
            yield put(put(whole, (i + 1,), NOTHING), (i, *last), block(inner[-1], following)), 0.5
        if i and whole.args[i - 1] is not DOCSTRING:
            moved = block(whole.args[i - 1], inner[0])
            yield put(put(whole, (i - 1,), NOTHING), (i, *first), moved), 1


def _lost(nodes: int) -> float:
    return min(_MOST_FOR_LOST_NODES, _FOR_A_LOST_NODE * nodes)
