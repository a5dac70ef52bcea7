"""Planning domains and problems in STRIPS, with equality and negative preconditions.

A type is a predicate that never changes, so an operator's parameter types are preconditions. No
name from a file has a space in it, which keeps the predicates made here apart from a user's.

These are plain strings and tuples, as a private form for hot loops: a state has a great many
facts. Initial programs and strategies are ordinary terms.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

EQUAL = "="
MAIN = "solve"
"""The function that a strategy starts with."""
MAX_CONDITIONS = 200
"""In one action or query. Matching recurses on them."""

Row = tuple[str, ...]
"""The arguments of a predicate: objects, and variables, which start with `?`."""


def is_variable(name: str) -> bool:
    return name[:1] == "?"


def type_predicate(type_: str) -> str:
    return f"is {type_}"


def type_of(predicate: str) -> str | None:
    return predicate[3:] if predicate.startswith("is ") else None


class Literal(NamedTuple):
    predicate: str
    args: Row
    positive: bool = True

    @property
    def variables(self) -> Row:
        return tuple(filter(is_variable, self.args))

    def is_like(self, other: "Literal") -> bool:
        return self.predicate == other.predicate and self.positive == other.positive

    def negated(self) -> "Literal":
        return Literal(self.predicate, self.args, not self.positive)

    def bound(self, binding: Mapping[str, str]) -> "Literal":
        args = tuple([binding.get(arg, arg) for arg in self.args])
        return Literal(self.predicate, args, self.positive)


class Action(NamedTuple):
    name: str
    args: Row


@dataclass(frozen=True)
class Operator:
    name: str
    parameters: Row
    preconditions: tuple[Literal, ...]
    effects: tuple[Literal, ...]
    """Deletions come first, so that an atom which is both deleted and added stays."""

    def binding(self, args: Iterable[str]) -> dict[str, str]:
        return dict(zip(self.parameters, args, strict=True))


@dataclass(frozen=True)
class Predicate:
    name: str
    types: tuple[Row, ...]
    """For each argument, the type predicates that are sure to hold of it."""


@dataclass(frozen=True)
class Domain:
    name: str
    predicates: tuple[Predicate, ...]
    operators: tuple[Operator, ...]

    @cached_property
    def operator(self) -> dict[str, Operator]:
        return {operator.name: operator for operator in self.operators}

    @cached_property
    def fluents(self) -> frozenset[str]:
        """The predicates that some operator changes."""
        return frozenset(e.predicate for operator in self.operators for e in operator.effects)


@dataclass(frozen=True)
class Problem:
    name: str
    objects: Row
    facts: tuple[tuple[str, tuple[Row, ...]], ...]
    """The initial state, by predicate."""
    goals: tuple[Literal, ...]

    @property
    def size(self) -> tuple[int, int, int]:
        return len(self.objects), len(self.goals), sum(len(rows) for _, rows in self.facts)
