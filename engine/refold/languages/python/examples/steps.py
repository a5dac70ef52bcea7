"""The statements of a test or a docstring, and which earlier ones an example depends on.

xs = [3, 1]
ys = [2]
xs.append(4)
assert largest(xs) == 4     depends on the first and the third
"""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from refold.languages.python.nodes import Import, is_test, parameters_of
from refold.languages.python.source import Source
from refold.languages.source import Span
from refold.sandbox.example import Example
from refold.sandbox.outline import bound_names, used_names


@dataclass(frozen=True)
class Step:
    code: str
    tree: ast.Module
    span: Span
    example: Example | None = None
    """What it claims, if anything."""
    is_doctest: bool = False

    @cached_property
    def bound(self) -> set[str]:
        return set(bound_names(self.tree))

    @cached_property
    def names(self) -> set[str]:
        return self.bound | used_names(self.tree)

    @cached_property
    def may_change_anything(self) -> bool:
        """As an `import *` may, or an assignment to an attribute."""
        attributes = (own for own in ast.walk(self.tree) if isinstance(own, ast.Attribute))
        return "*" in self.bound or any(not isinstance(own.ctx, ast.Load) for own in attributes)


def needed_before(step: Step, earlier: Sequence[Step]) -> list[Step]:
    """The earlier steps that share a variable with it, directly or through each other."""
    variables = {name for own in earlier for name in own.bound}
    names, count = step.names & variables, -1
    while count < len(names):
        count = len(names)
        for own in earlier:
            if not names.isdisjoint(own.names):
                names |= own.names & variables
    return [own for own in earlier if own.may_change_anything or not names.isdisjoint(own.names)]


def steps_of_tests(source: Source) -> Iterator[list[Step]]:
    """Those of the file's top level, and of each of its tests that needs no fixture."""
    if "assert" not in source.text:
        return
    top_level: list[ast.stmt] = []
    for statement in source.tree.body:
        match statement:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
                top_level += statement.body
            case ast.FunctionDef() if is_test(statement):
                if not statement.decorator_list and not parameters_of(statement.args):
                    yield _steps(statement.body, source)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                pass
            case _ if not isinstance(statement, Import):
                top_level.append(statement)
    yield _steps(top_level, source)


def _steps(statements: Sequence[ast.stmt], source: Source) -> list[Step]:
    if not any(isinstance(own, ast.Assert) for own in statements):
        return []
    steps = []
    for statement in statements:
        if any(isinstance(own, ast.Return | ast.Raise) for own in ast.walk(statement)):
            break  # what follows may never run
        try:
            code = ast.unparse(statement)
        except RecursionError:
            break  # what follows may depend on it
        example = Example(code) if isinstance(statement, ast.Assert) else None
        steps.append(Step(code, ast.Module([statement], []), source.span(statement), example))
    return steps
