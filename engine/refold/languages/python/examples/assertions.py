"""The many ways to write an assertion, each restated as a plain `assert` or as an expected error.

self.assertGreaterEqual(f(1), 0)        ->  assert f(1) >= 0
self.assertRaises(ValueError, f, -1)    ->  f(-1) raises ValueError
"""

import ast
from dataclasses import dataclass

from refold.languages.python.nodes import dotted, last_name
from refold.languages.python.reading.namespace import Namespace
from refold.languages.python.reading.scopes import expression_of, unreadable

ALMOST = "almost equal to"
"""Stands for a function that makes a tolerant value, as `pytest.approx` does."""

_MEANINGS = {
    "assertCountEqual": "sorted(a) == sorted(b)",
    "assertDictEqual": "a == b and isinstance(a, dict) and isinstance(b, dict)",
    "assertEndsWith": "a.endswith(b)",
    "assertEqual": "a == b",
    "assertFalse": "not a",
    "assertGreater": "a > b",
    "assertGreaterEqual": "a >= b",
    "assertIn": "a in b",
    "assertIs": "a is b",
    "assertIsInstance": "isinstance(a, b)",
    "assertIsNone": "a is None",
    "assertIsNot": "a is not b",
    "assertIsNotNone": "a is not None",
    "assertLess": "a < b",
    "assertLessEqual": "a <= b",
    "assertListEqual": "a == b and isinstance(a, list) and isinstance(b, list)",
    "assertMultiLineEqual": "a == b",
    "assertNotEqual": "a != b",
    "assertNotIn": "a not in b",
    "assertNotIsInstance": "not isinstance(a, b)",
    "assertSequenceEqual": "list(a) == list(b) and len(a) == len(b)",
    "assertSetEqual": "a == b",
    "assertStartsWith": "a.startswith(b)",
    "assertTrue": "a",
    "assertTupleEqual": "a == b and isinstance(a, tuple) and isinstance(b, tuple)",
}
_ALMOST_EQUAL: dict[str, type[ast.cmpop]] = {
    "assertAlmostEqual": ast.Eq,
    "assertNotAlmostEqual": ast.NotEq,
}
_RAISES = {"raises", "assertRaises", "assertRaisesRegex"}
_SKIPS = {"pytest.skip", "pytest.xfail", "unittest.SkipTest"}
_FAILS = {"fail", "AssertionError"}


@dataclass(frozen=True)
class Expectation:
    """That some statements raise an exception."""

    classes: ast.expr
    statements: list[ast.stmt]
    pattern: ast.expr | None = None
    caught_as: str | None = None
    """What then names the exception, as `error.value`."""


def asserted(statement: ast.stmt) -> ast.expr | None:
    """The condition, if the statement asserts one."""
    match statement:
        case ast.Assert(test):
            return test
        case ast.Expr(ast.Call(ast.Attribute(_, method), args)) if method in _MEANINGS:
            return _Filled(dict(zip("ab", args, strict=False)), statement).filled(_MEANINGS[method])
        case ast.Expr(ast.Call(ast.Attribute(_, method), [first, second, *rest], keywords)) if (
            method in _ALMOST_EQUAL
        ):
            if isinstance(second, ast.Call) and not isinstance(first, ast.Call):
                first, second = second, first  # the expected value came first
            bounds = [keyword for keyword in keywords if keyword.arg != "msg"]
            tolerant = ast.Call(ast.Name(ALMOST), [second, *rest], bounds)
            return ast.Compare(first, [_ALMOST_EQUAL[method]()], [tolerant])
        case ast.If(test, [failure], []) if _fails(failure):
            return ast.UnaryOp(ast.Not(), test)
    return None


def asserted_of_each(loop: ast.For) -> ast.expr | None:
    """For a loop that only asserts, one condition on all its items."""
    conditions = [condition for part in loop.body if (condition := asserted(part))]
    if len(conditions) < len(loop.body) or loop.orelse:
        return None
    both = conditions[0] if len(conditions) == 1 else ast.BoolOp(ast.And(), conditions)
    each = ast.GeneratorExp(both, [ast.comprehension(loop.target, loop.iter, [], 0)])
    return ast.Call(ast.Name("all"), [each], [])


def expectation(statement: ast.stmt) -> Expectation | None:
    match statement:
        case ast.With([ast.withitem(ast.Call(function, [classes, *rest], keywords), name)], body):
            if last_name(function) not in _RAISES:
                return None
            patterns = [*rest, *(k.value for k in keywords if k.arg != "msg")]
            attribute = "value" if last_name(function) == "raises" else "exception"
            caught_as = f"{last_name(name)}.{attribute}" if name else None
            return Expectation(classes, body, next(iter(patterns), None), caught_as)
        case ast.Expr(ast.Call(function, [classes, *rest], keywords)) if (
            last_name(function) in _RAISES
        ):
            pattern = rest.pop(0) if rest and last_name(function).endswith("Regex") else None
            if not rest:
                raise unreadable(statement)
            callee, *args = rest
            call = callee.body if isinstance(callee, ast.Lambda) and not args else None
            return Expectation(
                classes, [ast.Expr(call or ast.Call(callee, args, keywords))], pattern
            )
        case ast.Try(body, [ast.ExceptHandler(ast.expr() as classes, name)], orelse, []):
            *tried, last = [*body, *orelse]
            if tried and _fails(last):
                return Expectation(classes, tried, caught_as=name)
    return None


def said_of_message(condition: ast.expr, exception: str) -> tuple[ast.expr, bool] | None:
    """A text that the message of a caught exception must have, and whether that is all of it."""
    texts = f"str({exception})", f"{exception}.args[0]", f"str({exception}).lower()"
    match condition:
        case ast.Compare(left, [ast.Eq()], [right]) if ast.unparse(left) in texts:
            return right, True
        case ast.Compare(left, [ast.Eq() | ast.In() as op], [right]) if ast.unparse(right) in texts:
            return left, isinstance(op, ast.Eq)
    return None


def is_subtest(statement: ast.With) -> bool:
    match statement.items:
        case [ast.withitem(ast.Call(function))]:
            return last_name(function) == "subTest" or dotted(function) == "subtests.test"
    return False


def skips(statement: ast.stmt, names: Namespace) -> bool:
    """Whether it ends a test, which then does not count."""
    match statement:
        case ast.Expr(ast.Call(name)) | ast.Raise(ast.Call(name) | (ast.expr() as name)):
            return dotted(name) == "self.skipTest" or names.outside(name) in _SKIPS
    return False


def _fails(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assert(ast.Constant(value)):
            return not value
        case ast.Expr(ast.Call(name)) | ast.Raise(ast.Call(name) | (ast.Name() as name)):
            return last_name(name) in _FAILS
    return False


class _Filled(ast.NodeTransformer):
    """Puts the arguments of a method in for `a` and `b`."""

    def __init__(self, arguments: dict[str, ast.expr], statement: ast.stmt) -> None:
        self._arguments, self._statement = arguments, statement

    def filled(self, meaning: str) -> ast.expr:
        condition: ast.expr = self.visit(expression_of(meaning))
        return condition

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in ("a", "b") and node.id not in self._arguments:
            raise unreadable(self._statement)
        return self._arguments.get(node.id, node)
