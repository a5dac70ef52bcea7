"""What reading keeps track of: the local names, what it has defined, and what it cannot read."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field

from refold.languages.python.source import tree_of
from refold.languages.source import shortened
from refold.terms.program import Definition, Equation
from refold.terms.term import Lit, Op, Term, app

_LONGEST_QUOTE = 40

SELVES = "self", "cls"
"""The attributes of a test's class and of its instance are in a scope under both names."""


class Unreadable(Exception):
    """Code is outside the Python that Refold reads. The message says what."""


Scope = Mapping[str, Term | Unreadable]
"""The value of each local name, or why it is not known."""


@dataclass
class Lifted:
    """What reading has added to the program."""

    definitions: dict[str, Definition] = field(default_factory=dict)
    iterators: set[Term] = field(default_factory=set)
    """The terms that are lists, where Python has something that may only be iterated."""
    names: int = 0

    def copy(self) -> Lifted:
        return Lifted(dict(self.definitions), set(self.iterators), self.names)

    def name(self, role: str) -> str:
        self.names += 1
        return f"{role}#{self.names}"

    def define(self, name: str, *equations: Equation) -> None:
        self.definitions[name] = Definition(name, equations, is_hidden=True)


def expression_of(code: str) -> ast.expr:
    match tree_of(code).body:
        case [ast.Expr(value)]:
            return value
    raise SyntaxError("it is no expression")


def quoted(node: ast.AST) -> str:
    return shortened(ast.unparse(node).partition("\n")[0], _LONGEST_QUOTE)


def unreadable(node: ast.AST) -> Unreadable:
    return Unreadable(f"Refold cannot work out {quoted(node)} without running it")


def item_of(whole: Term, position: int) -> Term:
    """`whole[position]`, or the item itself if the tuple is written out."""
    if whole.head is Op.TUPLE and position < len(whole.args):
        return whole.args[position]
    return app(Op.INDEX, whole, Lit(position))
