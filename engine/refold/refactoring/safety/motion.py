"""Code motion: which expressions can be evaluated earlier, or elsewhere, to the same effect.

    for x in xs:
        if x > 10 and log(x): …

`10` is stable, so a caller can pass it as a value. `log(x)` is not, but it can move into a lambda,
which is passed `x` and is called where the expression stood.
"""

import ast

from refold.languages.python.nodes import dotted, is_packed
from refold.refactoring.comparison.parts import ITSELF, Part, name_of
from refold.refactoring.safety.flow import captured, evaluated_first, may_repeat, stores
from refold.refactoring.safety.region import Region, is_asynchronous
from refold.terms.term import Sym, Term, Var

_TOTAL = ast.Add, ast.Sub, ast.Mult, ast.BitOr, ast.BitAnd, ast.LShift, ast.Pow
_TIED_TO_THE_FRAME = ast.Yield, ast.YieldFrom, ast.NamedExpr
_EMPTY = {"dict", "list", "set"}


def is_fixed(variable: Term, region: Region) -> bool:
    """Whether the caller's variable has the same value all through the region."""
    return (
        variable in region.bound_at_start
        and variable not in region.stored
        and not region.is_recursive
    )


def is_stable(part: Part, region: Region) -> bool:
    """Whether an expression cannot fail, does nothing, and always has the same value."""
    stable = region.body.function.stable
    match part.node:
        case ast.Constant():
            return True
        case ast.Name() if isinstance(part.term, Var):
            return is_fixed(part.term, region)
        case ast.Name(name):
            return name in stable and part.term is not ITSELF
        case ast.Attribute(ast.Name()):
            owner = part.below[0].term
            is_known = isinstance(owner, Sym) or owner is region.receiver
            return is_known and dotted(part.node) in stable
        case ast.Tuple(items) if len(items) == len(part.below):
            return is_packed(items) and all(is_stable(item, region) for item in part.below)
        case ast.Call(ast.Name("float"), [ast.Constant("inf" | "-inf")], []):
            return part.below[0].term is Sym("float") and "float" in stable
    return isinstance(part.node, ast.expr) and _is_number(part.node)


def is_inert(part: Part, region: Region) -> bool:
    """Whether an expression cannot fail, has no effect, and notices no other expression's."""
    if isinstance(part.term, Var):
        return can_pass(part.term, part, region)
    return is_stable(part, region) or _is_new(part, region)


def can_come_first(part: Part, region: Region) -> bool:
    """Whether the caller may evaluate an expression, once, just before the region."""
    if not can_move(part) or region.is_recursive:
        return False
    if not all(is_fixed(variable, region) for variable in free_variables(part)):
        return False
    if _is_new(part, region):
        return not may_repeat(part)
    while part not in region.statements:
        assert part.above is not None
        order = evaluated_first(part.above)
        if part not in order or not all(is_inert(p, region) for p in order[: order.index(part)]):
            return False
        part = part.above
    return all(only_names(s, region) for s in region.statements[: region.statements.index(part)])


def can_hoist(whole: Part, arguments: list[Part], region: Region) -> bool:
    """Whether some parts of an expression may be evaluated, in this order, before the rest."""
    if arguments == [whole]:
        return True
    if any(part.scope is not whole.scope or part.is_sealed for part in arguments):
        return False
    active = [part for part in arguments if not is_inert(part, region)]
    first = [part for part in evaluated_first(whole) if not is_inert(part, region)]
    return first[: len(active)] == active


def can_move(part: Part) -> bool:
    """Whether an expression means the same inside a lambda."""
    return not any(
        isinstance(inner.node, _TIED_TO_THE_FRAME)
        or is_asynchronous(inner)
        or inner.term in (ITSELF, Sym("super"))
        for inner in part.inside
    )


def can_pass(variable: Term, at: Part, region: Region) -> bool:
    """Whether a variable can be read at a place, and will not change in mid-expression."""
    is_visible = at.scope.get(name_of(variable)) is variable
    if not is_visible or not region.flow.is_bound(variable, at):
        return False
    statement = next(part for part in (at, *at.ancestors()) if isinstance(part.node, ast.stmt))
    inline = (p for part in statement.below if part.node for p in part.inside)
    changers = [p for p in inline if isinstance(p.node, ast.NamedExpr)]
    changers += [p for p in region.parts if isinstance(p.node, ast.Nonlocal)]
    return not any(variable in stores(changer.below) for changer in changers)


def keeps_closures(part: Part, passed: set[Term], region: Region) -> bool:
    """Whether the closures in an expression work as before once it is in a lambda.

    There they see the lambda's copy of each variable that is passed, and no later value.
    """
    assigning = [p for p in region.body.parts if p.is_store]
    for variable in captured(part.inside) & passed:
        own = [p for p in assigning if p.term is variable]
        allowed = 0 if variable in region.body.parameters else 1
        if len(own) > allowed or any(map(may_repeat, own)):
            return False
    return True


def free_variables(part: Part) -> list[Term]:
    """The variables that an expression uses and does not bind itself."""
    inside = part.inside
    own = stores(inside)
    found = (inner.term for inner in inside if isinstance(inner.term, Var))
    return [variable for variable in dict.fromkeys(found) if variable not in own]


def _is_new(part: Part, region: Region) -> bool:
    """Whether an expression makes a new container, of stable things."""
    match part.node:
        case ast.List(items):
            return is_packed(items) and all(is_stable(item, region) for item in part.below)
        case ast.Set(keys) | ast.Dict(keys):
            is_hashable = all(isinstance(key, ast.Constant) for key in keys)
            return is_hashable and all(is_stable(item, region) for item in part.below)
        case ast.Call(ast.Name(name), [], []):
            is_builtin = part.below[0].term is Sym(name) and is_stable(part.below[0], region)
            return name in _EMPTY and is_builtin
    return False


def _is_number(node: ast.expr) -> bool:
    """Whether an expression is constant arithmetic that cannot fail, such as `-1` or `1 << 8`."""
    match node:
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float())):
            return True
        case ast.BinOp(left, operator, ast.Constant(int())) if isinstance(operator, _TOTAL):
            return isinstance(left, ast.Constant) and isinstance(left.value, int)
    return False


def only_names(statement: Part, region: Region) -> bool:
    """Whether a statement does no more than give a local name to a value that is at hand."""
    match statement.node:
        case ast.Assign([ast.Name()]) | ast.AnnAssign(ast.Name(), _, ast.expr()):
            is_local = isinstance(statement.below[0].term, Var)
            return is_local and is_inert(statement.below[-1], region)
    return False
