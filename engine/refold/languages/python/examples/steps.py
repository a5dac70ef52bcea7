"""The statements of a test or a docstring, and which earlier ones an example depends on.

xs = [3, 1]
ys = [2]
xs.append(4)
assert largest(xs) == 4     depends on the first and the third
"""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from refold.languages.python.examples.expectations import with_call
from refold.languages.source import Span
from refold.sandbox.example import Example
from refold.sandbox.piece import Piece


@dataclass(frozen=True, eq=False)
class Step:
    code: str
    statements: list[ast.stmt]
    example: Example | None = None
    """What it claims, if anything."""
    _about: dict[tuple[str, tuple[str, ...]], Example | None] = field(default_factory=dict)

    @cached_property
    def piece(self) -> Piece:
        return Piece(ast.Module(self.statements, []))

    @cached_property
    def names(self) -> set[str]:
        return {*self.piece.bound, *self.piece.used}

    @cached_property
    def may_change_anything(self) -> bool:
        """As an `import *` may, or an assignment to an attribute."""
        return "*" in self.piece.bound or bool(self.piece.assigned_attributes)

    def about(self, function: str, before: tuple[str, ...]) -> Example | None:
        """As an example of a function, after some statements. None if it is nested too deeply."""
        if self.example and (function, before) not in self._about:
            try:
                example = with_call(replace(self.example, before=before), self.statements, function)
            except RecursionError:
                example = None
            self._about[function, before] = example
        return self._about.get((function, before))


@dataclass(frozen=True)
class Script:
    """Steps that share their variables, each with its place."""

    steps: Sequence[tuple[Step, Span]]
    owner: str | None = None
    """The one function that it is about, if it is that function's docstring."""

    def claims(self) -> Iterator[tuple[Step, Span, list[Step], set[str]]]:
        """Each example, with the earlier steps that it needs, and the variables that it has."""
        all_variables = {name for step, _ in self.steps for name in step.piece.bound}
        earlier: list[Step] = []
        variables: set[str] = set()
        for step, span in self.steps:
            if step.example:
                yield step, span, _needed_before(step, earlier, variables), variables
            if step.may_change_anything or not all_variables.isdisjoint(step.names):
                earlier.append(step)
                variables.update(step.piece.bound)


def _needed_before(step: Step, earlier: Sequence[Step], variables: set[str]) -> list[Step]:
    """The earlier steps that share a variable with it, directly or through each other."""
    names, count = step.names & variables, 0
    while count < len(names):
        count = len(names)
        for own in earlier:
            if not names.isdisjoint(own.names):
                names |= own.names & variables
    return [own for own in earlier if own.may_change_anything or not names.isdisjoint(own.names)]


def step_of(statement: ast.stmt) -> Step | None:
    """None if what follows it may never run, or may depend on code that cannot be written."""
    if any(isinstance(own, ast.Return | ast.Raise) for own in ast.walk(statement)):
        return None
    try:
        code = ast.unparse(statement)
    except RecursionError:
        return None
    return Step(code, [statement], Example(code) if isinstance(statement, ast.Assert) else None)
