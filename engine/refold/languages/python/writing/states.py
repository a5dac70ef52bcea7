"""Writes the statements that move the variables of a loop on to their next values.

    (run + 1, max(best, run + 1))               run += 1
                                                best = max(best, run)

    (b, a + b)                                  a, b = b, a + b

A list, a set or a dictionary that the loop has made is changed in place.
"""

from collections.abc import Sequence

from refold.languages.python.writing.constructs import (
    PASS,
    Py,
    block,
    leaves,
    occurs,
    on_leaves,
    when,
)
from refold.languages.python.writing.monoids import LISTS, Classes, class_shown, is_single
from refold.languages.python.writing.recursions import Loop
from refold.terms.matching import substitute
from refold.terms.term import NIL, NONE, App, Lit, Op, Term, app, subterms

_DISPLAYS = Op.NIL, Op.CONS, Op.DICT, Op.SET


def next_state(loop: Loop, values: Sequence[Term], classes: Classes, *kept: Term) -> Term:
    """Statements that give the state its next values.

    `kept` is what the round stores, and so must not change in place later.
    """
    pending = {v: value for v, value in zip(loop.state, values, strict=True) if v is not value}
    statements = []
    while variable := _assignable(pending):
        value = pending.pop(variable)
        stored = [*kept, variable] if _is_shared(variable, loop) else kept
        statements.append(assigned(variable, value, loop.start(variable), classes, *stored))
        if value.args:
            pending = {v: substitute(own, {value: variable}) for v, own in pending.items()}
    if pending:
        statements.append(app(Py.ASSIGN, app(Op.TUPLE, *pending), app(Op.TUPLE, *pending.values())))
    return block(*statements)


def _assignable(pending: dict[Term, Term]) -> Term | None:
    """A variable whose old value no other needs. One whose new value another uses goes first."""
    free = []
    for variable, value in pending.items():
        others = [own for other, own in pending.items() if other is not variable]
        rest = [substitute(own, {value: NONE}) for own in others] if value.args else others
        if not occurs(variable, *rest):
            if rest != others:
                return variable
            free.append(variable)
    return free[0] if free else None


def _is_shared(variable: Term, loop: Loop) -> bool:
    """Whether a round may put its value into another variable, and go on with it too."""
    position = loop.state.index(variable)
    for call in loop.calls:
        own, others = call.args[position], call.args[:position] + call.args[position + 1 :]
        holders = (node for other in others for node in subterms(other) if _holds(node))
        held = [*others, *(part for node in holders for part in _holds(node))]
        if occurs(variable, own) and any(part in (variable, own) for part in held):
            return True
    return False


def _holds(node: Term) -> Sequence[Term]:
    """The parts that become its value, or its items, without being copied."""
    if node.head is Op.CONS:
        return node.args[:1]
    if node.head is Op.IF:
        return node.args[1:]
    return node.args if node.head in (Op.TUPLE, Op.DICT) else ()


def assigned(variable: Term, value: Term, start: Term, classes: Classes, *kept: Term) -> Term:
    """Statements that give a variable its next value, in place if the loop made the object."""
    is_own = start.head in _DISPLAYS and not occurs(variable, *kept)
    is_immutable = class_shown(start, classes) in ("Int", "Float", "Str")
    new_items = (part for leaf in leaves(value) for part in LISTS.operands(leaf)[1:])
    owns_items = start is NIL and all(_is_a_new_list(variable, part) for part in new_items)

    def assign(leaf: Term) -> Term:
        if leaf is variable:
            return PASS
        if is_own and owns_items and (change := _in_its_last_item(variable, leaf)):
            return change
        if is_own and (change := _in_place(variable, leaf)):
            return change
        return app(Py.UPDATE if is_immutable else Py.ASSIGN, variable, leaf)

    return on_leaves(value, assign, when)


def _is_a_new_list(variable: Term, part: Term) -> bool:
    """Whether it is one item, which is a display or the last item made longer."""
    if not is_single(part):
        return False
    first = next(iter(LISTS.operands(part.args[0])), NIL)
    return is_single(first) or first is app(Op.INDEX, variable, Lit(-1))


def _in_its_last_item(variable: Term, value: Term) -> Term | None:
    """A statement that appends to the last item, which is a list that the loop has made."""
    last, all_but_last = (
        app(Op.INDEX, variable, Lit(-1)),
        app(Op.SLICE, variable, NONE, Lit(-1), NONE),
    )
    match LISTS.operands(value):
        case [front, App(Op.CONS, (longer, _))] if front is all_but_last:
            match LISTS.operands(longer):
                case [first, App(Op.CONS, (item, _))] if first is last:
                    return app(Py.APPEND, last, item)
    return None


def _in_place(variable: Term, value: Term) -> Term | None:
    """A statement that changes the object: a copy in each round would be quadratic."""
    match value:
        case App(Op.UNION, (whole, App(Op.DICT, (key, entry)))) if whole is variable:
            return app(Py.ASSIGN, app(Op.INDEX, variable, key), entry)
        case App(Op.UNION, (whole, App(Op.SET, (item,)))) if whole is variable:
            return app(Py.INCLUDE, variable, item)
        case App(Op.UNION, (whole, _)) if whole is variable:
            return app(Py.UPDATE, variable, value)
    first, *others = LISTS.operands(value) or [value]
    if first is variable and not occurs(variable, *others[1:]):
        return added(LISTS.joined(others), variable)
    is_all_but_last = first is app(Op.SLICE, variable, NONE, Lit(-1), NONE)
    if is_all_but_last and not others:
        return app(Py.POP, variable)
    if is_all_but_last and len(others) == 1 and is_single(others[0]):
        return app(Py.ASSIGN, app(Op.INDEX, variable, Lit(-1)), others[0].args[0])
    return None


def added(items: Term, result: Term) -> Term:
    """Statements that put the items at the end of a list."""
    parts = LISTS.operands(items)
    if len(parts) > 1 and all(map(is_single, parts)):
        return app(Py.EXTEND, result, items)
    return block(*(_added(part, result) for part in parts))


def _added(part: Term, result: Term) -> Term:
    if part.head is Op.IF:
        return on_leaves(part, lambda leaf: added(leaf, result), when)
    return app(Py.APPEND, result, part.args[0]) if is_single(part) else app(Py.EXTEND, result, part)
