"""Edits that bring in new logic: a guard, a filter, a case or a statement.

found.append(x)  ->  if x not in found: found.append(x)          if not xs: return 0
"""

from collections.abc import Iterator, Sequence

from refold.analysis.python.repair.statements import assignment, update
from refold.languages.python.trees.heads import (
    ABSENT,
    ASSIGN,
    AUGMENTED,
    BLOCK,
    BREAK,
    CONTINUE,
    DOCSTRING,
    EXPRESSION,
    FOR,
    FUNCTION,
    IF,
    NOTHING,
    RAISE,
    RETURN,
    WHILE,
    block,
    sequence,
)
from refold.synthesis.repair.edits.conditions import conditions, special_results
from refold.synthesis.repair.materials import Materials
from refold.synthesis.repair.place import Option, Place
from refold.synthesis.repair.shown_types import fits, item_of
from refold.terms.matching import substitute
from refold.terms.term import Lit, Op, Term, app
from refold.terms.types import ANY, BOOL, NUMBERS, STR
from refold.terms.walk import at, put, variables

COMPREHENSIONS = "<ListComp>", "<SetComp>", "<GeneratorExp>", "<DictComp>"
_SIMPLE = ASSIGN, AUGMENTED, EXPRESSION
_JUMPS = RETURN, RAISE, BREAK.head, CONTINUE.head
_UNGUARDED = BLOCK, FUNCTION, IF, "<Import>", "<ImportFrom>", "<Nonlocal>", DOCSTRING.head
_DEPTH_OF_A_BODY = 3
"""The length of the path of a statement that stands directly in a function."""
_DEAREST_CONVERSION = 2.5
_UPDATES = {Op.ADD: 0.5, Op.SUB: 1.0, Op.MUL: 1.5, Op.FLOOR_DIV: 1.5, Op.MOD: 1.5}


def guards(place: Place, materials: Materials) -> Iterator[Option]:
    """A statement inside a loop or a branch, or one that changes something, gets a condition."""
    term = place.term
    is_nested = len(place.path) > _DEPTH_OF_A_BODY
    if term.head in _UNGUARDED or not (is_nested or term.head in (AUGMENTED, EXPRESSION)):
        return
    for test, bits in conditions(place, materials):
        yield _when(test, term), bits


def filters(place: Place, materials: Materials) -> Iterator[Option]:
    """A comprehension without a filter gets one."""
    term = place.term
    if term.head not in COMPREHENSIONS:
        return
    loops = term.args[-1].args
    path = len(term.args) - 1, len(loops) - 1, 2
    item = next((one for one in materials.places if one.path == (*place.path, 0)), None)
    if item and not at(term, path).args:
        own = variables(*(loop.args[0] for loop in loops))
        for test, bits in conditions(item, materials):
            if any(name in own for name in variables(test)):
                yield put(term, path, sequence(test)), bits


def new_cases(raises: Sequence[Term], place: Place, materials: Materials) -> Iterator[Option]:
    """An early exit. `raises` has the statement that the failing examples ask for, if they do."""
    term = place.term
    if term.head == BLOCK or term is DOCSTRING:
        return
    code = [one for one in place.parent.args if one is not DOCSTRING]
    is_first = len(place.path) == _DEPTH_OF_A_BODY and term is code[0]
    if not is_first and (len(place.path) > _DEPTH_OF_A_BODY or term.head != RETURN):
        return
    exits: list[Option] = [
        (app(RETURN, value), bits) for value, bits in special_results(place, materials)
    ]
    exits += ((statement, 0) for statement in raises)
    for test, bits in conditions(place, materials) if exits else ():
        for statement, own in exits:
            yield block(_when(test, statement), term), bits + own + (0 if is_first else 0.5)


def new_statements(place: Place, materials: Materials) -> Iterator[Option]:
    """One before a statement, or after the last of a block, or as the `else` of an `if`."""
    term = place.term
    if term.head == BLOCK or term is DOCSTRING:
        return
    is_last = term is place.parent.args[-1] and term.head != RETURN
    is_nested = len(place.path) > _DEPTH_OF_A_BODY
    # Between two plain statements, the order seldom matters.
    position = place.path[-1]
    follows_a_plain_one = position > 0 and place.parent.args[position - 1].head in _SIMPLE
    may_get_an_else = term.head == IF and term.args[2] is NOTHING and not _jumps(term.args[1])
    for statement, bits in _statements(place, materials):
        if not (follows_a_plain_one and term.head in _SIMPLE):
            yield block(statement, term), bits
        if is_last and is_nested:
            yield block(term, statement), bits
        if may_get_an_else:
            yield put(term, (2,), block(statement)), bits
    if is_last and is_nested:
        yield block(term, BREAK), -1
    elif is_last and term.head in (FOR, WHILE, IF, *_SIMPLE):
        for part in materials.parts(place):
            yield block(term, app(RETURN, part.term)), part.bits - 2
        for value, bits in special_results(place, materials):
            yield block(term, app(RETURN, value)), bits - 2


def raising(name: str, message: str) -> Term:
    return app(RAISE, app(name, *([Lit(message)] if message else [])), ABSENT)


def _jumps(body: Term) -> bool:
    """Whether a block ends in a jump, so that what follows its `if` needs no `else`."""
    return any(last.head in _JUMPS for last in body.args[-1:])


def _when(test: Term, statement: Term) -> Term:
    return app(IF, test, block(statement), NOTHING)


def _statements(place: Place, materials: Materials) -> Iterator[Option]:
    """Those that change a variable: the usual ones for its type, and the function's own."""
    for name, type_, own in materials.variables(place):
        bits = max(0, own) / 2
        if type_ in NUMBERS:
            yield from ((update(name, op, Lit(1)), bits) for op in (Op.ADD, Op.SUB))
        if type_ is BOOL:
            yield from ((assignment(name, Lit(truth)), bits) for truth in (True, False))
        elif type_ in NUMBERS or type_ is STR:
            for part in materials.parts(place, type_):
                yield assignment(name, part.term), bits + 0.5 + part.bits
                for operator, cost in _UPDATES.items():
                    if operator is Op.ADD or type_ is not STR:
                        yield update(name, operator, part.term), bits + cost + part.bits
        elif type_.head in ("List", "Set"):
            method = ".append" if type_.head == "List" else ".add"
            for part in materials.parts(place, item_of(type_) or ANY):
                cost = 1.5 + part.bits if isinstance(part.term, Lit) else part.bits / 2
                yield app(EXPRESSION, app(method, name, part.term)), bits + cost
            yield app(EXPRESSION, app(".pop", name)), bits + 1.5
        for operation in materials.operations:
            gives = operation.result([type_]) if operation.arity == 1 else None
            cost = operation.bits(materials.prior)
            if gives and type_ is not ANY and fits(gives, type_) and cost <= _DEAREST_CONVERSION:
                yield assignment(name, app(operation.head, name)), bits + cost / 2 - 0.5
    yield from _copies(place, materials)


def _copies(place: Place, materials: Materials) -> Iterator[Option]:
    """The function's own simple statements, perhaps with another variable."""
    others = dict.fromkeys(one.term for one in materials.places if one.term.head in _SIMPLE)
    for statement in others:
        yield statement, 0.5
        for name in variables(statement):
            for part in materials.variables(place, materials.type_of(name)):
                yield substitute(statement, {name: part.term}), 1.5 + part.bits
