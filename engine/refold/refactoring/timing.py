"""Which expressions can be evaluated earlier than they are, or elsewhere, to the same effect."""

import ast

from refold.languages.python.nodes import dotted, is_packed
from refold.refactoring.flow import captured, evaluated_first, may_repeat, stores
from refold.refactoring.parts import ITSELF, Part, spelled
from refold.refactoring.stretch import Stretch, is_asynchronous
from refold.terms.term import Sym, Term, Var

_TOTAL = ast.Add, ast.Sub, ast.Mult, ast.BitOr, ast.BitAnd, ast.LShift, ast.Pow
_TIED_TO_THE_FRAME = ast.Yield, ast.YieldFrom, ast.NamedExpr
_EMPTY = {"dict", "list", "set"}


def is_fixed(variable: Term, stretch: Stretch) -> bool:
    """Whether the caller's variable has the same value all through the stretch."""
    return variable in stretch.given and variable not in stretch.stored and not stretch.is_recursive


def is_steady(part: Part, stretch: Stretch) -> bool:
    """Whether it cannot fail, does nothing, and has the same value whenever it is evaluated."""
    steady = stretch.body.function.steady
    match part.node:
        case ast.Constant():
            return True
        case ast.Name() if isinstance(part.term, Var):
            return is_fixed(part.term, stretch)
        case ast.Name(name):
            return name in steady and part.term is not ITSELF
        case ast.Attribute(ast.Name()):
            owner = part.below[0].term
            is_known = isinstance(owner, Sym) or owner is stretch.receiver
            return is_known and dotted(part.node) in steady
        case ast.Tuple(items) if len(items) == len(part.below):
            return is_packed(items) and all(is_steady(item, stretch) for item in part.below)
        case ast.Call(ast.Name("float"), [ast.Constant("inf" | "-inf")], []):
            return part.below[0].term is Sym("float") and "float" in steady
    return isinstance(part.node, ast.expr) and _is_number(part.node)


def is_inert(part: Part, stretch: Stretch) -> bool:
    """Whether it cannot fail, has no effect, and notices no other expression's."""
    if isinstance(part.term, Var):
        return can_pass(part.term, part, stretch)
    return is_steady(part, stretch) or _is_new(part, stretch)


def can_come_first(part: Part, stretch: Stretch) -> bool:
    """Whether the caller may evaluate it, once, just before the stretch."""
    if not can_move(part) or stretch.is_recursive:
        return False
    if not all(is_fixed(variable, stretch) for variable in free_variables(part)):
        return False
    if _is_new(part, stretch):
        return not may_repeat(part)
    while part not in stretch.statements:
        assert part.above is not None
        order = evaluated_first(part.above)
        if part not in order or not all(is_inert(p, stretch) for p in order[: order.index(part)]):
            return False
        part = part.above
    return all(only_names(s, stretch) for s in stretch.statements[: stretch.statements.index(part)])


def can_hoist(whole: Part, arguments: list[Part], stretch: Stretch) -> bool:
    """Whether some of its parts may be evaluated, in this order, before the rest of it."""
    if arguments == [whole]:
        return True
    if any(part.scope is not whole.scope or part.is_sealed for part in arguments):
        return False
    active = [part for part in arguments if not is_inert(part, stretch)]
    first = [part for part in evaluated_first(whole) if not is_inert(part, stretch)]
    return first[: len(active)] == active


def can_move(part: Part) -> bool:
    """Whether it means the same inside a lambda."""
    return not any(
        isinstance(inner.node, _TIED_TO_THE_FRAME)
        or is_asynchronous(inner)
        or inner.term in (ITSELF, Sym("super"))
        for inner in part.inside
    )


def can_pass(variable: Term, at: Part, stretch: Stretch) -> bool:
    """Whether a variable can be read at a place, and will not change in mid-expression."""
    is_visible = at.scope.get(spelled(variable)) is variable
    if not is_visible or not stretch.flow.is_bound(variable, at):
        return False
    statement = next(part for part in (at, *at.ancestors()) if isinstance(part.node, ast.stmt))
    inline = (p for part in statement.below if part.node for p in part.inside)
    changers = [p for p in inline if isinstance(p.node, ast.NamedExpr)]
    changers += [p for p in stretch.parts if isinstance(p.node, ast.Nonlocal)]
    return not any(variable in stores(changer.below) for changer in changers)


def keeps_closures(part: Part, passed: set[Term], stretch: Stretch) -> bool:
    """A closure in a lambda sees the lambda's copy of a variable, and no later value."""
    assigning = [p for p in stretch.body.parts if p.is_store]
    for variable in captured(part.inside) & passed:
        own = [p for p in assigning if p.term is variable]
        if len(own) + (variable in stretch.body.parameters) > 1 or any(map(may_repeat, own)):
            return False
    return True


def free_variables(part: Part) -> list[Term]:
    inside = part.inside
    own = stores(inside)
    found = (inner.term for inner in inside if isinstance(inner.term, Var))
    return [variable for variable in dict.fromkeys(found) if variable not in own]


def _is_new(part: Part, stretch: Stretch) -> bool:
    """A new container, of steady things."""
    match part.node:
        case ast.List(items):
            return is_packed(items) and all(is_steady(item, stretch) for item in part.below)
        case ast.Set(keys) | ast.Dict(keys):
            is_hashable = all(isinstance(key, ast.Constant) for key in keys)
            return is_hashable and all(is_steady(item, stretch) for item in part.below)
        case ast.Call(ast.Name(name), [], []):
            is_builtin = part.below[0].term is Sym(name) and is_steady(part.below[0], stretch)
            return name in _EMPTY and is_builtin
    return False


def _is_number(node: ast.expr) -> bool:
    match node:
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float())):
            return True
        case ast.BinOp(left, operator, ast.Constant(int())) if isinstance(operator, _TOTAL):
            return isinstance(left, ast.Constant) and isinstance(left.value, int)
    return False


def only_names(statement: Part, stretch: Stretch) -> bool:
    """Whether it does no more than give a local name to a value that is at hand."""
    match statement.node:
        case ast.Assign([ast.Name()]) | ast.AnnAssign(ast.Name(), _, ast.expr()):
            is_local = isinstance(statement.below[0].term, Var)
            return is_local and is_inert(statement.below[-1], stretch)
    return False
