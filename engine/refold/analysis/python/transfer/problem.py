"""A stub as transfer sees it, and bodies for it that run in the sandbox."""

import ast
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from textwrap import indent

from refold.budget import Budget
from refold.languages.python.examples.claims import Check
from refold.languages.python.examples.evidence import Order
from refold.languages.python.interface import Declared
from refold.refactoring.workspace.pure import PureFunction
from refold.sandbox.evaluator import Evaluator, Namespace, Program
from refold.sandbox.excerpt import Excerpt
from refold.sandbox.outcome import Outcome, Refused, Returned
from refold.sandbox.values import is_data, parts, snapshot
from refold.synthesis.words.description import Description
from refold.terms import values
from refold.terms.program import Example
from refold.terms.program import Program as Definitions
from refold.terms.term import Term

ITSELF = "the_stub_itself"
"""The stub's name in the sandbox, where its own may be that of another function."""

_RELATED = 0.5
_PLAIN = {type(None), bool, int, float, str, list, tuple, set, dict}


@dataclass(frozen=True)
class Problem:
    """It has no positions, so a job can hold it."""

    function: Declared
    examples: tuple[Example, ...]
    """All have plain data for their values."""
    order: Order
    is_collected: bool
    """Whether the examples take the result as in `list(f(…))`, so that it may be an iterator."""
    description: Description
    checks: tuple[Check, ...]
    declared: tuple[Declared, ...]
    definitions: Definitions
    """What the checks use."""

    @property
    def parameters(self) -> tuple[str, ...]:
        return self.function.parameters

    @property
    def call(self) -> str:
        """The stub's call on its own parameters."""
        return f"{ITSELF}({', '.join(self.parameters)})"

    @cached_property
    def rows(self) -> list[list[object]]:
        """The arguments of each example."""
        return [list(map(values.to_python, example.inputs)) for example in self.examples]

    def is_met(self, example: Example, result: Term | None) -> bool:
        if result is None:
            return False
        if self.order is Order.GIVEN or result.head not in values.CONTAINERS:
            return values.equal(result, example.output, tolerance=example.tolerance)
        return set(values.parts_of(result)) == set(values.parts_of(example.output))


@dataclass(frozen=True)
class Source:
    """A function of the memory, as it was retrieved for one stub."""

    function: PureFunction
    relevance: float
    """The weight of the words that it shares with the stub."""

    @property
    def is_related(self) -> bool:
        return self.relevance >= _RELATED


@dataclass(frozen=True)
class Candidate:
    """A body that fits the examples, with the names that the source's file has."""

    source: Source
    code: str
    bits: float
    """What it costs to choose it, once the source is chosen."""
    copy: str | None = None
    """The source's body over the stub's parameters, if this is that or an adaptation of it."""


def definition(code: str, problem: Problem) -> str:
    """The stub with this body."""
    return f"def {ITSELF}({', '.join(problem.parameters)}):\n{indent(code, '    ')}"


def excerpt_of(code: str, source: PureFunction, problem: Problem) -> Excerpt:
    """The stub with this body, as if it stood at the end of the source's file."""
    known = source.excerpt
    around = *known.before, known.function, *known.after
    return replace(known, name=ITSELF, function=definition(code, problem), before=around, after=())


def body_of(function: ast.FunctionDef) -> str:
    return "\n".join(map(ast.unparse, function.body))


class Runner:
    """Runs code beside one function. What changes an argument, or prints, has no result."""

    def __init__(
        self, excerpt: Excerpt, problem: Problem, budget: Budget, traced: bool = False
    ) -> None:
        self.program: Program = Evaluator(excerpt, budget).load(traced=traced)
        self._problem, self._budget = problem, budget

    def outcome(self, code: str, row: Sequence[object], steps: int, set_order: int = 0) -> Outcome:
        """That of an expression over the stub's parameters, in which `ITSELF` is the function."""
        program, given = self.program, snapshot(list(row))

        def work(namespace: Namespace) -> object:
            namespace.setdefault(ITSELF, namespace[program.evaluator.excerpt.name])
            namespace.update(zip(self._problem.parameters, given, strict=True))
            return program.execute(
                f"[*({code})]" if self._problem.is_collected else code, namespace
            )

        outcome = program.run(work, steps, set_order)
        if given != list(row) or program.evaluator.library.output.getvalue():
            return Refused("it has an effect")
        return outcome

    def result(self, code: str, row: Sequence[object], steps: int) -> Term | None:
        outcome = self.outcome(code, row, steps)
        return term_of(outcome.value, self._budget.owe) if isinstance(outcome, Returned) else None


def term_of(value: object, spend: Callable[[int], None]) -> Term | None:
    """None unless it is plain data, of a modest size."""
    if is_data(value) and all(type(part) in _PLAIN for part in parts(value)):
        with suppress(values.Refused, RecursionError):
            return values.from_python(value, spend)
    return None
