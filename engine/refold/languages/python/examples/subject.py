"""The stub that examples are sought for, with all that reading them takes."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from refold.budget import Budget
from refold.evaluation.evaluator import Meanings, Stuck, evaluate
from refold.languages.python.examples.claims import STEPS, Bearing
from refold.languages.python.examples.reach import Key, Reach
from refold.languages.python.examples.tolerances import NEAR
from refold.languages.python.interface import Role
from refold.languages.python.nodes import Def
from refold.languages.python.reading.modules import Module, Modules
from refold.languages.python.reading.scopes import Lifted, Unreadable
from refold.primitives.application import apply_primitive
from refold.primitives.registry import builtin
from refold.terms.program import Program
from refold.terms.term import App, Op, Term, is_constructor, subterms
from refold.terms.walk import names, reachable


class Postponed(Unreadable):
    """An example also needs another stub, so it fails whatever the body of this one is."""


@dataclass
class Subject:
    symbol: str
    key: Key
    home: Module
    modules: Modules
    reach: Reach
    background: Program
    """The simple functions of the stub's file."""
    lifted: Lifted
    other_stubs: dict[str, str]
    """The names of those that have no body yet, by their symbols."""
    result_hint: str | None
    """The last name in the type hint of its result, if it has a hint."""
    visited: set[Def] = field(default_factory=set)
    """The tests and helpers that have been followed into."""
    computed: set[Term] = field(default_factory=set)
    """The parts of loops' items that were worked out. Such a list may be a `range` in Python."""

    @property
    def program(self) -> Program:
        return self.background.extended(self.lifted.definitions.values())

    def value(self, term: Term) -> Term | None:
        """The term's value, or None. Calls of the stub and tolerances stay in it as they are."""
        budget = Budget()

        def compare(op: Op, sides: tuple[Term, ...]) -> Term:
            comparison = App(op, sides)
            is_tolerant = any(node.head in NEAR for node in subterms(comparison))
            return comparison if is_tolerant else apply_primitive(op, sides, budget)

        meanings: Meanings = {op: partial(compare, op) for op in (Op.EQ, Op.NE)}
        with budget.at_most(STEPS), suppress(Stuck):
            return evaluate(term, self.program, budget, meanings=meanings)
        return None

    def worked_out(self, term: Term) -> Term:
        """The value of the term, or else of its parts, as far as they have one without the stub."""
        if value := self.value(term):
            return value
        if isinstance(term.head, str) or term.head in (Op.EQ, Op.TUPLE):
            return term.with_args(map(self.worked_out, term.args))
        return term

    def bearing(self, term: Term) -> Bearing:
        lambdas = self.lifted.definitions

        def mentions(name: str) -> Iterable[str]:
            if name not in lambdas:
                return ()
            return lambdas[name].mentions

        named = reachable(names(term), mentions)
        if self.symbol in named:
            return Bearing.DIRECT
        is_reached = self.symbol in self.program.reach(named)
        return Bearing.INDIRECT if is_reached else Bearing.NONE

    def calls_a_function(self, term: Term) -> bool:
        """Whether the term calls a function that the file defines, other than a method."""
        declared = (one.declared for one in self.home.names.declarations.values())
        return not {own.symbol for own in declared if own.role is Role.FUNCTION}.isdisjoint(
            names(term)
        )

    def require_definitions(self, term: Term) -> None:
        """Raises unless all that the term calls has a definition, but for the stub."""
        program = self.program
        reached = program.reach(names(term))
        missing = [n for n in reached if n != self.symbol and not is_defined(n, program)]
        for name in missing:
            if name not in self.other_stubs:
                raise Unreadable(f"Refold cannot work out {name} without running it")
        if missing:
            raise Postponed(f"it also needs a body for {self.other_stubs[missing[0]]}")


def is_defined(name: str, program: Program) -> bool:
    return name in program.functions or is_constructor(name) or bool(builtin(name))
