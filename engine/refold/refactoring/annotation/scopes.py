"""What an annotation may say at the place where the common function goes, and how it is spelled."""

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass

from refold.languages.python.source import tree_of


@dataclass(frozen=True)
class Vocabulary:
    """How a file spells `Any`, `Callable` and `Literal`."""

    any: str = "Any"
    callable: str = "Callable"
    literal: str = "Literal"
    missing: tuple[tuple[str, str], ...] = ()
    """The names that it has to import for those, each with its origin."""
    is_postponed: bool = False
    """Whether it has `from __future__ import annotations`."""

    def imports(self, annotations: Iterable[str]) -> tuple[tuple[str, str], ...]:
        """The imports that these annotations need."""
        used = {name for annotation in annotations for name in names_in(annotation)}
        return tuple(pair for pair in self.missing if pair[0] in used)

    def deferred(self, annotation: str) -> str:
        """The annotation in a form that is not evaluated."""
        if self.is_postponed:
            return annotation
        return repr(annotation) if '"' in annotation else f'"{annotation}"'


@dataclass(frozen=True)
class Scope:
    """The top level of a file, or the body of a class, as the two functions' annotations see it."""

    hidden: frozenset[str] = frozenset()
    """The names that mean something else there, or nothing."""
    later: frozenset[str] = frozenset()
    """The names that are defined only further down."""
    type_variables: frozenset[str] = frozenset()
    """Those that only a parameter can bind."""
    owner: str | None = None
    """For the top level: the class of both, if it can be named and has no type variables."""
    members: frozenset[str] | None = None
    """For a base class: the attributes that have the same type there as in both subclasses."""
    results: tuple[tuple[str, str], ...] = ()
    """The functions of the file that the two use, each with the type of its result."""


def text_of(annotation: ast.expr | None) -> str | None:
    """An annotation's code, without the quotes around it."""
    if isinstance(annotation, ast.Constant) and isinstance(annotation.value, str):
        try:
            (statement,) = tree_of(f"({annotation.value})").body
        except (SyntaxError, ValueError):
            return None
        return ast.unparse(statement)
    return ast.unparse(annotation) if annotation else None


def names_in(annotation: str) -> set[str]:
    """The names in an annotation, also within quotes.

    Of those after a dot only `Self` counts, since `typing.Self` means something only in a class.
    """
    without_words = re.sub(r"(?<=Literal)\[[^]]*]", "", annotation)
    return set(re.findall(r"(?<![\w.])[^\W\d]\w*|(?<=\.)Self\b", without_words))
