"""How an example's value came about: each step of the function, with the values that it gave.

def total(xs)       xs = [2, 3]
result = 1          result = 1
for x in xs         x = 2
result += x         result = 3
"""

import ast
from collections import deque
from collections.abc import Iterable
from copy import deepcopy
from functools import partial

from refold.languages.python.nodes import bound_names, parameters_of
from refold.languages.source import counted, shortened
from refold.sandbox.evaluator import Evaluator
from refold.sandbox.example import Example
from refold.sandbox.instrumentation.probes import Variables, Watcher
from refold.sandbox.values import shown
from refold.sandbox.verdicts import Status, verdict_on

History = tuple[tuple[str, str], ...]
"""Each row has some code, and its values."""

_FIRST_ROWS, _LAST_ROWS = 5, 10
_WIDTH = 60
_STEPS = 10_000


def history_of(example: Example, evaluator: Evaluator) -> History:
    """Empty for a run that is too long to follow."""
    tree, recorder = deepcopy(evaluator.tree), _Recorder()
    recorder.follow(tree)
    program = evaluator.load(tree, watched=recorder.watchers)
    if verdict_on(example, program, _STEPS, is_thorough=False).status is not Status.FAILS:
        return ()
    return recorder.rows


class _Recorder:
    """It puts a `pass` after each statement that changes a variable, and watches that."""

    def __init__(self) -> None:
        self.watchers: dict[ast.AST, Watcher] = {}
        self._first: list[tuple[str, str]] = []
        self._last: deque[tuple[str, str]] = deque(maxlen=_LAST_ROWS)
        self._count = 0

    @property
    def rows(self) -> History:
        left_out = self._count - len(self._first) - len(self._last)
        gap = [("…", counted(left_out, "more step"))] if left_out else []
        return *self._first, *gap, *self._last

    def follow(self, function: ast.FunctionDef) -> None:
        codes = {node: _code(node) for node in ast.walk(function) if isinstance(node, ast.stmt)}
        for node in list(ast.walk(function)):
            for field in "body", "orelse", "finalbody":
                if isinstance(block := getattr(node, field, None), list):
                    block[:] = [new for old in block for new in self._followed(old, codes[old])]
        for node, code in codes.items():
            if isinstance(node, ast.FunctionDef):
                names = (parameter.arg for parameter in parameters_of(node.args))
                node.body.insert(0, self._marker(code, names))
            elif isinstance(node, ast.For):
                node.body.insert(0, self._marker(code, bound_names([node.target])))

    def _followed(self, statement: ast.stmt, code: str) -> list[ast.stmt]:
        match statement:
            case ast.If(value) | ast.While(value) | ast.Return(ast.expr() as value):
                self.watchers[value] = lambda _, result: self._add(code, shown(result))
            case ast.Expr(ast.Yield(ast.expr() as value)):
                self.watchers[value] = lambda _, result: self._add(code, shown(result))
            case ast.Raise():
                self.watchers[statement] = lambda *_: self._add(code, "raises")
            case ast.Assign(targets):
                return [statement, self._marker(code, _variables_of(targets))]
            case ast.AugAssign(target) | ast.AnnAssign(target):
                return [statement, self._marker(code, _variables_of([target]))]
            case ast.Expr(ast.Call(ast.Attribute(receiver))):
                return [statement, self._marker(code, _variables_of([receiver]))]
        return [statement]

    def _marker(self, code: str, names: Iterable[str]) -> ast.stmt:
        marker = ast.Pass()
        self.watchers[marker] = partial(self._add_variables, code, list(dict.fromkeys(names)))
        return marker

    def _add_variables(self, code: str, names: list[str], variables: Variables, _: object) -> None:
        if values := [f"{name} = {shown(variables[name])}" for name in names if name in variables]:
            self._add(code, ", ".join(values))

    def _add(self, code: str, values: str) -> None:
        self._count += 1
        rows = self._first if self._count <= _FIRST_ROWS else self._last
        rows.append((code, shortened(values, _WIDTH)))


def _code(statement: ast.stmt) -> str:
    if isinstance(statement, ast.FunctionDef):
        return f"def {statement.name}"
    return shortened(ast.unparse(statement).partition("\n")[0].removesuffix(":"), _WIDTH)


def _variables_of(targets: Iterable[ast.expr]) -> list[str]:
    """Those that an assignment changes: `counts` for `counts[word]`."""
    names = []
    for target in targets:
        match target:
            case ast.Name(name):
                names.append(name)
            case ast.Subscript(inner) | ast.Starred(inner):
                names += _variables_of([inner])
            case ast.Tuple(items) | ast.List(items):
                names += _variables_of(items)
    return names
