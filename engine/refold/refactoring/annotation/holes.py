"""The type of the parameter that stands for a hole.

Left              Right             Annotation
0                 0.5               float
x < best          x > best          Callable[[int, Any], bool]
return parse(s)   return load(s)    Callable[..., Any]
"""

import ast
import re

from refold.languages.python.nodes import Def
from refold.refactoring.annotation.evident import MAPPINGS, EvidentTypes, outer_name
from refold.refactoring.annotation.narrowing import is_tested
from refold.refactoring.annotation.pair_types import PairTypes, agreed
from refold.refactoring.choice.holes import Hole, Passing
from refold.refactoring.comparison.parts import Part
from refold.refactoring.unsafe import Unsafe

_WORD = re.compile(r"[\w+-]{1,24}")
_TAKE_ANY_TEXT = {"add", "append", "count", "decode", "encode", "endswith", "find", "format"}
_TAKE_ANY_TEXT |= {"getattr", "hasattr", "index", "join", "lstrip", "partition", "print", "replace"}
_TAKE_ANY_TEXT |= {"rpartition", "rsplit", "rstrip", "setattr", "split", "startswith", "strip"}
_TAKE_ANY_TEXT |= {"write"}


def of_hole(hole: Hole, types: PairTypes) -> str | None:
    """The type of the parameter, which may serve several holes."""
    if hole.passing is Passing.FLAG:
        return "bool"
    holes, words = [one for one in types.plan.holes if one.key == hole.key], types.vocabulary
    value = agreed(_of_value(one, types) for one in holes)
    if hole.passing is Passing.VALUE:
        if not all(one.site.is_callee for one in holes):
            return value
        result = agreed(map(EvidentTypes.result_of, types.evident, hole.site.parts))
        return f"{words.callable}[..., {result or words.any}]"
    rows = ([*map(types.at, one.arguments), *map(types.throughout, one.variables)] for one in holes)
    arguments = ", ".join(agreed(column) or words.any for column in zip(*rows, strict=True))
    return f"{words.callable}[[{arguments}], {value or words.any}]"


def of_literals(hole: Hole) -> str | None:
    """The type of a flag, or of a value that is such a literal on both sides."""
    if hole.passing is Passing.FLAG:
        return "bool"
    types = set()
    for part in hole.site.parts:
        node = part.node.operand if isinstance(part.node, ast.UnaryOp) else part.node
        if hole.passing is not Passing.VALUE or not isinstance(node, ast.Constant):
            return None
        types.add(type(node.value).__name__)
    if types == {"int", "float"}:
        return "float"
    is_plain = len(types) == 1 and types <= {"bool", "bytes", "float", "int", "str"}
    return types.pop() if is_plain else None


def _of_value(hole: Hole, types: PairTypes) -> str | None:
    """The type of what stands in a hole, as it is evident or as its place demands."""
    part = hole.site.parts[0]
    above = part.above.node if part.above else None
    if any(map(_must_be_literal, hole.site.parts, types.evident)):
        keys = [getattr(one.node, "value", None) for one in hole.site.parts]
        are_words = all(isinstance(key, str) and _WORD.fullmatch(key) for key in keys)
        if isinstance(above, ast.Dict) and part.node in above.keys:
            raise Unsafe("a type checker may need to see the keys in which they differ")
        if isinstance(above, ast.Subscript) and are_words:
            return f'{types.vocabulary.literal}["{keys[0]}", "{keys[1]}"]'
        return None
    if evident := of_literals(hole) or types.at(hole.site):
        return evident
    if isinstance(above, ast.Return):
        is_inner = any(isinstance(outer.node, Def) for outer in part.ancestors())
        is_tested_variable = hole.passing is Passing.VALUE and isinstance(part.node, ast.Name)
        return (
            None
            if is_inner or is_tested_variable or types.plan.regions[0].yields
            else types.returned
        )
    if hole.passing is Passing.OPERATOR and isinstance(part.node, ast.Compare) and is_tested(part):
        return "bool"
    is_test = is_tested(part) and not isinstance(above, ast.BoolOp)
    return "object" if is_test or isinstance(above, ast.Expr) else None


def _must_be_literal(part: Part, types: EvidentTypes) -> bool:
    """Whether a type checker may need to see the very value.

    It does for the index of a tuple, the key of a `TypedDict`, and a word such as a file's mode.
    """
    if not isinstance(part.node, ast.Constant | ast.UnaryOp) or part.above is None:
        return False
    value = getattr(part.node, "value", None)
    is_word = isinstance(value, str) and _WORD.fullmatch(value) is not None

    def is_ordinary(collection: Part) -> bool:
        return outer_name(types.of(collection) or "_") in {*MAPPINGS, "Sequence", "list", "str"}

    match part.above.node:
        case ast.Subscript(_, index) if index is part.node:
            return not is_ordinary(part.above.below[0])
        case ast.Call(ast.Attribute(_, "get" | "pop" | "setdefault")):
            return is_word and not is_ordinary(part.above.below[0].below[0])
        case ast.Call(ast.Attribute(_, name) | ast.Name(name)):
            return is_word and name not in _TAKE_ANY_TEXT and not name.endswith("Error")
        case ast.Dict() | ast.Tuple() | ast.AnnAssign() | ast.Assign([ast.Attribute()]):
            return is_word
    return False
