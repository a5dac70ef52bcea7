"""What people declare: definitions and data types, and examples and traces as evidence."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from refold.terms.term import App, Term, is_constructor
from refold.terms.walk import names, reachable, rewrite


@dataclass(frozen=True)
class Equation:
    patterns: tuple[Term, ...]
    body: Term

    @cached_property
    def mentions(self) -> list[str]:
        return names(*self.patterns, self.body)


@dataclass(frozen=True)
class Definition:
    """A function. The first equation that matches applies."""

    name: str
    equations: tuple[Equation, ...]
    is_hidden: bool = False
    """Whether it has no name in the source, as a lambda has none. Nothing learned may call it."""

    @staticmethod
    def of(name: str, parameters: Iterable[Term], body: Term) -> Definition:
        return Definition(name, (Equation(tuple(parameters), body),))

    @property
    def arity(self) -> int:
        return len(self.equations[0].patterns)

    @property
    def size(self) -> int:
        return sum(1 + term.size for e in self.equations for term in (*e.patterns, e.body))

    def permuted(self, name: str, order: Sequence[int]) -> Definition:
        """A copy with this name, and its parameters in this order, in recursive calls too."""

        def rule(node: Term) -> Term:
            is_call = node.head == self.name and len(node.args) == self.arity
            return App(name, tuple(node.args[i] for i in order)) if is_call else node

        equations = (
            Equation(tuple(e.patterns[i] for i in order), rewrite(e.body, rule))
            for e in self.equations
        )
        return Definition(name, tuple(equations))

    @cached_property
    def mentions(self) -> list[str]:
        return list(dict.fromkeys(name for e in self.equations for name in e.mentions))


@dataclass(frozen=True)
class Constructor:
    name: str
    fields: tuple[Term, ...]
    """The type of each."""
    type: Term


@dataclass(frozen=True)
class Example:
    name: str
    inputs: tuple[Term, ...]
    output: Term
    """As written: in a worked example, the computation is the evidence."""
    tolerance: float = 0
    """How far each number of the output may be off."""
    is_printed: bool = False
    """Whether the output is compared as text, so that 2 is not 2.0, and keys have an order."""

    @property
    def call(self) -> Term:
        return App(self.name, self.inputs)

    @cached_property
    def mentions(self) -> list[str]:
        return names(self.call, self.output)


@dataclass(frozen=True)
class Trace:
    """An initial program: a finite term in which Ω marks what was not explored."""

    name: str
    parameters: tuple[Term, ...]
    body: Term

    @property
    def call(self) -> Term:
        return App(self.name, self.parameters)

    @cached_property
    def mentions(self) -> list[str]:
        return names(self.call, self.body)


Evidence = Example | Trace


@dataclass(frozen=True)
class Program:
    definitions: tuple[Definition, ...] = ()
    constructors: tuple[Constructor, ...] = ()

    @cached_property
    def functions(self) -> dict[str, Definition]:
        return {definition.name: definition for definition in self.definitions}

    @cached_property
    def defines_a_constructor(self) -> bool:
        """Whether a function has a name of that form, so that seeming data may be a call."""
        return any(map(is_constructor, self.functions))

    @cached_property
    def data(self) -> dict[str, Constructor]:
        return {constructor.name: constructor for constructor in self.constructors}

    def reach(self, roots: Iterable[str]) -> list[str]:
        """These names, and all that their definitions lead to."""
        functions = self.functions

        def mentions(name: str) -> Iterable[str]:
            if name not in functions:
                return ()
            return functions[name].mentions

        return reachable(roots, mentions)

    def within(self, names: Iterable[str]) -> Program:
        """The part that defines these names, with the data types that they belong to."""
        names = list(names)
        types = {self.data[name].type for name in names if name in self.data}
        return Program(
            tuple(self.functions[name] for name in names if name in self.functions),
            tuple(c for c in self.constructors if c.type in types),
        )

    def extended(self, definitions: Iterable[Definition]) -> Program:
        """The program with these definitions, in place of any of the same names."""
        given = {definition.name: definition for definition in definitions}
        if all(self.functions.get(name) is definition for name, definition in given.items()):
            return self  # with all that it has worked out
        return Program(tuple((self.functions | given).values()), self.constructors)

    def is_recursive(self, name: str) -> bool:
        return name in self.functions and name in self.reach(self.functions[name].mentions)


def fresh(choices: Iterable[str], taken: Container[str]) -> str:
    """The first choice that is free, or else the first one with a number."""
    choices = list(choices)
    numbered = (f"{choices[0]}{number}" for number in count(2))
    return next(name for names in (choices, numbered) for name in names if name not in taken)


def claim(choices: Iterable[str], taken: set[str]) -> str:
    """A fresh name, which is taken from then on."""
    name = fresh(choices, taken)
    taken.add(name)
    return name
