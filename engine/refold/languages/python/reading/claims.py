"""What doctests and tests claim: that an expression has some value, or raises some exception."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeVar

from refold.budget import Budget
from refold.languages.python.nodes import bound_names, last_name
from refold.languages.python.reading.expressions import Reader, Unreadable, unreadable
from refold.languages.source import Span
from refold.terms.evaluation import value_within
from refold.terms.program import Program
from refold.terms.term import App, Lit, Op, Term, app
from refold.terms.values import is_list, items_of

STEPS = 20_000
"""For working out the values in one example."""

_MAX_ROUNDS = 200
_MAX_NESTED_ROUNDS = 1_000

T = TypeVar("T")


@dataclass(frozen=True)
class Place:
    path: str
    span: Span
    is_doctest: bool


@dataclass(frozen=True)
class Raises:
    exception: str
    """Its dotted name."""
    message: str | None
    """None if any will do."""


@dataclass(frozen=True)
class Claim:
    place: Place
    term: Term
    outcome: Term | Raises


@dataclass(frozen=True)
class Unusable:
    place: Place
    reason: str
    respelled: tuple[Span, str] | None = None
    """A change that would make it usable."""


def mentioned(node: ast.AST) -> set[str]:
    return set(map(last_name, ast.walk(node)))


@dataclass
class Script:
    """Follows the statements around examples, as far as they give values to names."""

    reader: Reader
    program: Program
    wanted: set[str]
    """The names of the function that examples are sought for, and of what was made from it."""
    scope: dict[str, Term | Unreadable] = field(default_factory=dict)

    def mentions(self, node: ast.AST) -> bool:
        return not self.wanted.isdisjoint(mentioned(node))

    def term(self, node: ast.expr) -> Term:
        try:
            return self.reader.term(node, self.scope)
        except RecursionError:
            raise Unreadable("it is nested too deeply") from None

    def truth(self, node: ast.expr, place: Place, holds: bool = True) -> Claim:
        return Claim(place, app(Op.NOT, self.term(node)), Lit(not holds))

    def value(self, term: Term) -> Term | None:
        """Calls of functions that have no definition stay in it, as they are."""
        program = self.program.extended(self.reader.lifted.definitions.values())
        return value_within(STEPS, term, program, Budget())

    def items(self, node: ast.expr) -> list[Term]:
        items = self.value(app("list", self.term(node)))
        if items is None or not is_list(items) or items.spine > _MAX_ROUNDS:
            raise unreadable(node)
        return list(items_of(items))

    def follow(
        self,
        statements: Iterable[ast.stmt],
        read: Callable[[ast.stmt], Iterable[T]],
        rounds: int = 1,
    ) -> Iterator[T | tuple[ast.stmt, Unreadable]]:
        """Loops are unrolled, and `read` is given each statement that gives no name a value.

        A statement that cannot be read, and that involves the function, comes back with the reason.
        `rounds` is how often the loops around them repeat these statements.
        """
        for statement in statements:
            try:
                match statement:
                    case ast.Import() | ast.ImportFrom():
                        names = self.reader.names.with_imports(statement)
                        self.reader = replace(self.reader, names=names)
                    case ast.Assign([target], value) | ast.AnnAssign(
                        target, _, ast.expr() as value
                    ):
                        self.scope |= self.reader.assigned(target, self.term(value))
                    case ast.For(target, source, body, []) if not self.mentions(source):
                        items = self.items(source)
                        if (nested := rounds * len(items)) > _MAX_NESTED_ROUNDS:
                            raise Unreadable(f"its loops take over {_MAX_NESTED_ROUNDS:,} rounds")
                        for item in items:
                            self.scope |= self.reader.assigned(target, item)
                            yield from self.follow(body, read, nested)
                    case _:
                        yield from read(statement)
            except Unreadable as reason:
                self._forget(statement, reason)
                if self.mentions(statement):
                    yield statement, reason
            if isinstance(statement, ast.Assign | ast.AnnAssign) and self.mentions(statement):
                self.wanted.update(bound_names([statement]))

    def _forget(self, statement: ast.stmt, reason: Unreadable) -> None:
        """The names that it binds, and each name of a value that it may have changed in place."""
        used = {self.scope.get(n.id) for n in ast.walk(statement) if isinstance(n, ast.Name)}
        changed = (n for n, v in self.scope.items() if isinstance(v, App) and v in used)
        self.scope |= dict.fromkeys([*changed, *bound_names([statement])], reason)
