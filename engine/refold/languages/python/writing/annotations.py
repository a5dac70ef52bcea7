"""Annotates what a type checker cannot infer, in the body of a stub that has type hints.

    groups = {}                 groups: dict[str, list[int]] = {}
    total = 0                   total: float = 0
    def loop(n):                def loop(n: int) -> int:

A variable that is returned gets the stub's own hint. The others get types that follow from the
hints of the parameters, so a `TypedDict`, an alias or a type variable keeps its name.
"""

import ast
from collections.abc import Callable, Mapping

from refold.languages.python.writing.constructs import Py, occurs, statements_of
from refold.languages.python.writing.inference import Types
from refold.languages.python.writing.value_types import (
    MUTABLE,
    NONE_TYPE,
    TUPLES,
    UNKNOWN,
    optional,
    present,
)
from refold.terms.matching import rename, substitute
from refold.terms.term import NIL, NONE, App, Op, Term, Var, app, subterms
from refold.terms.types import ANY, Type
from refold.terms.walk import names

_NAMED, _QUOTED = "a type by its name", "a type by its name in quotes"
"""The heads of types that are only known as the text of a hint."""
_CONCRETE = "list[", "dict[", "set[", "List[", "Dict[", "Set["

_HEADS = {
    **dict.fromkeys(["list", "List", "Sequence", "Iterable", "Iterator", "Collection"], "List"),
    **dict.fromkeys(["dict", "Dict", "Mapping", "MutableMapping"], "Dict"),
    **dict.fromkeys(["set", "Set", "frozenset", "AbstractSet"], "Set"),
    **dict.fromkeys(["tuple", "Tuple"], "Tuple"),
}
_SCALARS = {"bool": "Bool", "float": "Float", "int": "Int", "str": "Str", "None": "None"}
_FULL_NAMES = {
    **{head: name for name, head in _SCALARS.items()},
    **{head: head.lower() for head in (*MUTABLE, "Tuple")},
    **{name.capitalize(): f"datetime.{name}" for name in ("date", "datetime", "time", "timedelta")},
    TUPLES: "tuple",
    "Decimal": "decimal.Decimal",
}
_EMPTY = NIL, App(Op.DICT), App(Op.SET)


def hinted_type(hint: str) -> Type:
    """The type that the text of a hint stands for."""
    try:
        return _type(ast.parse(hint, mode="eval").body)
    except SyntaxError:
        return UNKNOWN


def _type(hint: ast.expr) -> Type:
    match hint:
        case ast.Constant(str(quoted)):
            return rename(hinted_type(quoted), {_NAMED: _QUOTED})
        case ast.BinOp(left, ast.BitOr(), ast.Constant(None)):
            return optional(_type(left))
        case ast.Subscript(ast.Name(name) | ast.Attribute(_, name), inside):
            parts = inside.elts if isinstance(inside, ast.Tuple) else [inside]
            head = _HEADS.get(name)
            if name == "Optional":
                return optional(_type(inside))
            if head == "Tuple" and parts and ast.unparse(parts[-1]) == "...":
                return app(TUPLES, _type(parts[0]))
            if head == "Tuple" or (head and len(parts) == (2 if head == "Dict" else 1)):
                return App(head, tuple(map(_type, parts)))
    text = ast.unparse(hint)
    if text in ("Any", "typing.Any"):
        return ANY
    return App(_SCALARS[text]) if text in _SCALARS else app(_NAMED, App(text))


def annotated(body: Term, types: Types, returns: str | None) -> Term:
    """The body with a type on each variable and function that needs one."""
    statements = list(statements_of(body))
    for position, statement in enumerate(statements):
        match statement:
            case App(Py.ASSIGN, (Var() as variable, start)):
                is_first = not occurs(variable, *statements[:position])
                rest = App(Py.BLOCK, tuple(statements[position + 1 :]))
                if is_first and (type_ := _needed(variable, start, rest, types, returns)):
                    statements[position] = app(Py.ASSIGN, app(Py.TYPED, variable, type_), start)
            case App(Py.DEF, (function, parameters, inner)):
                typed = (app(Py.TYPED, own, types.of(own)) for own in parameters.args)
                result = types.result_of(function)
                inner = annotated(inner, types, None)
                statements[position] = app(
                    Py.DEF, function, parameters.with_args(typed), inner, result
                )
    return App(Py.BLOCK, tuple(statements))


def _needed(
    variable: Term, start: Term, rest: Term, types: Types, returns: str | None
) -> Type | None:
    """The type to write on a variable, if its first value and its first use do not show it."""
    type_ = types.of(variable)
    if start not in _EMPTY:
        is_widened = type_ is not types.of(start) and not occurs(UNKNOWN, type_)
        return type_ if is_widened and start.ground and start is not NONE else None
    if returns and returns != "object" and occurs(app(Py.RETURN, variable), rest):
        if returns.startswith(_CONCRETE) and returns.endswith("]"):
            return app(_NAMED, App(returns))
        promised = present(hinted_type(returns))
        if promised.head in (type_.head, _NAMED, _QUOTED):
            return promised
    return None if _is_filled_first(variable, rest) else type_


def _is_filled_first(variable: Term, rest: Term) -> bool:
    """Whether an item is put into it before it is read, which tells a checker the item's type."""
    first_use = next((node for node in subterms(rest) if variable in node.args), None)
    match first_use:
        case App(Op.IN | Op.NOT_IN):
            return _is_filled_first(variable, substitute(rest, {first_use: NONE}))
        case App(Py.APPEND | Py.EXTEND | Py.INCLUDE, (place, item)):
            return place is variable and item not in _EMPTY
    return False


def annotation(type_: Type, outside: Callable[[str], str], classes: Mapping[str, str]) -> str:
    """The text of a type. `classes` has the names of the user's, by their symbols.

    It is in quotes if one of its names was, since that may not exist when the body runs.
    """

    def text(own: Type) -> str:
        head = str(own.head)
        if own.head in (_NAMED, _QUOTED):
            return str(own.args[0].head)
        if own is NONE_TYPE:
            return "None"
        parts = list(map(text, own.args))
        if own.head is Op.UNION:
            return " | ".join(parts)
        if head not in _FULL_NAMES:
            return classes.get(head) or outside("typing.Any")
        if head == TUPLES:
            parts.append("...")
        return outside(_FULL_NAMES[head]) + (f"[{', '.join(parts)}]" if parts else "")

    return repr(text(type_)) if _QUOTED in names(type_) else text(type_)
