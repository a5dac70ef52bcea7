"""Planning domains and problems in STRIPS, with equality and negative preconditions.

An operator has variables, and an action is an operator with objects in their place:

    operator  puttable(?top, ?x)   needs cleartop(?top), on(?top, ?x)
                                   gives not on(?top, ?x), cleartop(?x)
    action    puttable(a, b)       by the binding {?top: a, ?x: b}

A type is a predicate that never changes, such as `is block`, so the types of an operator's
parameters are among its preconditions. No name from a file has a space in it, which keeps the
predicates that the planner makes apart from a user's.

All this is plain strings and tuples, because a state has a great many facts. Initial programs and
strategies are ordinary terms.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

EQUAL = "="
MAIN = "solve"
"""The function that a strategy starts with."""
MAX_CONDITIONS = 200
"""The most conditions in one operator or query. Matching recurses on them."""

Row = tuple[str, ...]
"""The arguments of a predicate: objects, and variables, which start with `?`."""

Binding = dict[str, str]
"""What each variable stands for: an object, or another variable."""


def is_variable(name: str) -> bool:
    return name[:1] == "?"


def type_predicate(type_: str) -> str:
    """The predicate that holds of the objects of a type."""
    return f"is {type_}"


def type_of(predicate: str) -> str | None:
    """The type that a predicate stands for, or None if it is an ordinary predicate."""
    return predicate[3:] if predicate.startswith("is ") else None


class Literal(NamedTuple):
    """An atom, such as `on(?x, b)`, or its negation."""

    predicate: str
    args: Row
    positive: bool = True

    @property
    def variables(self) -> Row:
        return tuple(filter(is_variable, self.args))

    @property
    def atom(self) -> "Literal":
        """The literal without its negation."""
        return self if self.positive else self.negated()

    def is_like(self, other: "Literal") -> bool:
        """Whether the two differ at most in their arguments."""
        return self.predicate == other.predicate and self.positive == other.positive

    def negated(self) -> "Literal":
        return Literal(self.predicate, self.args, not self.positive)

    def bound(self, binding: Mapping[str, str]) -> "Literal":
        """The literal with each argument replaced as the binding says. The others stay."""
        args = tuple([binding.get(arg, arg) for arg in self.args])
        return Literal(self.predicate, args, self.positive)


class Action(NamedTuple):
    """An operator's name, with an argument for each of its parameters."""

    name: str
    args: Row


class Instance(NamedTuple):
    """What an action needs and does: its operator's literals, with the action's arguments."""

    preconditions: list[Literal]
    effects: list[Literal]


@dataclass(frozen=True)
class Operator:
    """An `:action` of a domain."""

    name: str
    parameters: Row
    preconditions: tuple[Literal, ...]
    effects: tuple[Literal, ...]
    """Deletions come first, so that an atom which is both deleted and added stays."""

    def binding(self, args: Iterable[str]) -> Binding:
        """Each parameter with its argument."""
        return dict(zip(self.parameters, args, strict=True))

    def action(self, binding: Mapping[str, str]) -> Action:
        """The action for a binding of all the parameters."""
        return Action(self.name, tuple([binding[parameter] for parameter in self.parameters]))

    def instance(self, binding: Mapping[str, str]) -> Instance:
        """The preconditions and effects under a binding, in the operator's order."""
        preconditions = [precondition.bound(binding) for precondition in self.preconditions]
        return Instance(preconditions, [effect.bound(binding) for effect in self.effects])

    def consumes(self, precondition: Literal) -> bool:
        """Whether the operator makes this precondition of its own false."""
        return precondition.negated() in self.effects


class OperatorLiteral(NamedTuple):
    """A precondition or an effect, with the name of the operator that has it."""

    operator: str
    literal: Literal


@dataclass(frozen=True)
class Predicate:
    """A predicate that a domain declares."""

    name: str
    types: tuple[Row, ...]
    """For each argument, the type predicates that are sure to hold of it."""


@dataclass(frozen=True)
class Domain:
    """The predicates and operators that a family of problems shares."""

    name: str
    predicates: tuple[Predicate, ...]
    operators: tuple[Operator, ...]

    @cached_property
    def operator(self) -> dict[str, Operator]:
        """The operators by name."""
        return {operator.name: operator for operator in self.operators}

    @cached_property
    def fluents(self) -> frozenset[str]:
        """The predicates that some operator changes. The others are *static*."""
        return frozenset(e.predicate for operator in self.operators for e in operator.effects)

    def static_preconditions(self, operator: Operator) -> list[Literal]:
        """The preconditions that no action can change, such as types and roads."""
        return [c for c in operator.preconditions if c.predicate not in self.fluents]


@dataclass(frozen=True)
class Problem:
    """Objects, an initial state, and the literals that have to be made true."""

    name: str
    objects: Row
    facts: tuple[tuple[str, tuple[Row, ...]], ...]
    """The initial state, by predicate."""
    goals: tuple[Literal, ...]

    @property
    def size(self) -> tuple[int, int, int]:
        """The numbers of objects, goals and facts, by which problems are sorted."""
        return len(self.objects), len(self.goals), sum(len(rows) for _, rows in self.facts)
