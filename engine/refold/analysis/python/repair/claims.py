"""What an example says about a value, in the form that guides a repair.

`assert sorted(f([2, 1], 3)) == [1, 2]` is about `sorted(f([2, 1], 3))`, expects `[1, 2]`, and
passes `[2, 1]` and 3. Whether it holds is for the sandbox to say, whatever its form.
"""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from refold.languages.python.source import tree_of
from refold.sandbox.example import Example

_WRAPPERS = "list", "tuple", "set", "sorted"


@dataclass(frozen=True)
class Claim:
    """Each is the text of an expression, if the example has one."""

    about: str | None = None
    expected: str | None = None
    arguments: str | None = None
    """A tuple of them all, if the claim is about a call of the function, perhaps in a wrapper."""
    wrapper: str = ""


def claim_of(example: Example, function: ast.FunctionDef) -> Claim:
    match tree_of(example.code).body:
        case [ast.Assert(test)]:
            about, expected = _sides(test, function.name)
        case [ast.Expr(ast.Compare(_, [ast.Eq()]) as test)] if example.want == "True\n":
            about, expected = _sides(test, function.name)
        case [ast.Expr(about)]:
            expected = None if example.raises else _printed(example.want or "None")
        case _:
            return Claim()
    call, wrapper = about, ""
    match about:
        case ast.Call(ast.Name(name), [ast.Call() as call], []) if name in _WRAPPERS:
            wrapper = name
    return Claim(ast.unparse(about), expected, _arguments(call, function), wrapper)


def usual_wrapper(claims: Sequence[Claim]) -> str:
    """What the examples put round a call, as `list` for a generator."""
    return next((claim.wrapper for claim in claims if claim.arguments), "")


def _sides(test: ast.expr, name: str) -> tuple[ast.expr, str | None]:
    match test:
        case ast.Compare(left, [ast.Eq() | ast.Is()], [right]):
            about, other = (left, right) if _mentions(left, name) else (right, left)
            return about, None if _mentions(other, name) else ast.unparse(other)
        case ast.Compare():
            return test, None
        case ast.UnaryOp(ast.Not(), operand):
            return operand, "False"
    return test, "True"


def _mentions(node: ast.expr, name: str) -> bool:
    return any(isinstance(part, ast.Name) and part.id == name for part in ast.walk(node))


def _printed(want: str) -> str | None:
    try:
        (statement,) = tree_of(want.strip()).body
        return ast.unparse(statement) if isinstance(statement, ast.Expr) else None
    except (SyntaxError, ValueError):
        return None


def _arguments(call: ast.expr, function: ast.FunctionDef) -> str | None:
    """In the order of the parameters. Only the last ones may be left to their defaults."""
    if not isinstance(call, ast.Call) or ast.unparse(call.func) != function.name:
        return None
    named = {keyword.arg: keyword.value for keyword in call.keywords}
    later = [*function.args.posonlyargs, *function.args.args][len(call.args) :][: len(named)]
    if [parameter.arg in named for parameter in later] != [True] * len(named):
        return None
    values = [*call.args, *(named[parameter.arg] for parameter in later)]
    return ast.unparse(ast.Tuple(values, ast.Load()))
