"""Explains each output by the parts of its input, and joins the explanations with tests.

    init([a]) = []          if empty(tail(xs)) then []
    init([a, b]) = [a]      else [head(xs), *(if empty(tail(tail(xs))) then []
    init([a, b, c]) = …     else Ω)]

The largest examples end in Ω: nothing says which test would have come next. They still count,
because a scheme has to reproduce them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import product

from refold.budget import Budget
from refold.synthesis.induction.selectors import Selectors, is_structure, shape_of
from refold.terms.term import OMEGA, Op, Term, app, same_symbol, subterms

_LONGEST_STRIDE = 2
_MAX_NESTED_TESTS = 2


class Sharing(Enum):
    """When a constructor that all the outputs start with goes above the next test."""

    WITH_AN_ARGUMENT = auto()  # if they share an argument too, as in a map
    ALWAYS = auto()  # each argument then becomes a sub-scheme
    NEVER = auto()  # which leaves a flat chain, for a loop with an accumulator


@dataclass(frozen=True)
class Case:
    """An example, with its input taken apart."""

    parts: dict[Term, Term]
    """The parts of the input, by their selectors."""
    output: Term


def initial_programs(
    cases: Sequence[Case], selectors: Selectors, budget: Budget
) -> dict[Term, bool]:
    """The initial programs for these cases. There are several, as examples do not show their tests.

    Each comes with whether it may copy a structure of the input whole. Small examples invite that,
    so it counts against a program.
    """
    found: dict[Term, bool] = {}
    for copies, sharing in product((False, True), Sharing):
        found.setdefault(_Builder(sharing, copies, selectors, budget).build(cases, ()), copies)
    return found


@dataclass(frozen=True)
class _Builder:
    """Builds the initial program for one choice of where tests go and what may be copied."""

    sharing: Sharing
    copies: bool
    """Whether a structure inside the input may be taken over whole, or has to be rebuilt."""
    selectors: Selectors
    budget: Budget

    def build(self, cases: Sequence[Case], ends: tuple[Term, ...], last_depth: int = 1) -> Term:
        """A term that gives each case's output, with tests where they are needed, and else Ω.

        `ends` are the parts that the tests so far have found to be base cases, and `last_depth` is
        how deep in the input the last test looked.
        """
        if direct := self.explain(cases, ends):
            return direct
        if len(ends) > _MAX_NESTED_TESTS:
            return OMEGA
        arguments = _arguments(cases)
        end = self.choose_test(cases, ends, last_depth)
        shares = self.sharing is Sharing.ALWAYS or (
            self.sharing is Sharing.WITH_AN_ARGUMENT
            and any(self.explain(argument, ends) for argument in arguments)
        )
        if arguments and (shares or end is None):
            return cases[0].output.with_args(
                self.build(argument, ends, last_depth) for argument in arguments
            )
        if end is None:
            return OMEGA
        base, others = _split(cases, end)
        otherwise = self.build(others, ends, end.size)
        return app(
            Op.IF,
            self.selectors.test(base[0].parts[end], end),
            self.build(base, (*ends, end), end.size),
            otherwise if otherwise.partial else OMEGA,
        )

    def explain(self, cases: Sequence[Case], ends: tuple[Term, ...]) -> Term | None:
        """One term without tests that gives every output."""
        first = cases[0]
        self.budget.spend(len(cases) + len(first.parts) // 4)
        constant = not first.output.args and all(case.output is first.output for case in cases)
        if constant and any(first.parts[end] is first.output for end in ends):
            return first.output
        # A part whose end has been reached is spelled out, as it would be at any other size.
        measured = {part for end in ends if not first.parts[end].args for part in subterms(end)}
        for selector, value in first.parts.items():
            is_output = value is first.output and selector not in measured
            if is_output and not self.copies and selector.args and is_structure(value):
                continue
            if is_output and all(case.parts.get(selector) is case.output for case in cases):
                return selector
        if constant:
            return first.output
        explained = []
        for argument in _arguments(cases):
            if (part := self.explain(argument, ends)) is None:
                return None
            explained.append(part)
        return first.output.with_args(explained) if explained else None

    def choose_test(
        self, cases: Sequence[Case], ends: tuple[Term, ...], last_depth: int
    ) -> Term | None:
        """The part to test next: the inputs differ in its shape, and it has the least drawbacks."""

        def discriminates(selector: Term) -> bool:
            values = [case.parts.get(selector, OMEGA) for case in cases]
            return all(map(is_structure, values)) and len(set(map(shape_of, values))) > 1

        def drawbacks(selector: Term) -> tuple[bool, bool, bool]:
            base, others = _split(cases, selector)
            known = self.selectors.selectors.get(str(selector.head))
            needs_more_tests = self.explain(base, (*ends, selector)) is None
            is_an_item = known is not None and not known.is_subtree
            shows_in_outputs = all(atoms(c.parts[selector]) & atoms(c.output) for c in others)
            return needs_more_tests, is_an_item, not shows_in_outputs

        # A test far below the last one would only bridge a gap between the examples' sizes.
        near = (
            selector for selector in cases[0].parts if selector.size <= last_depth + _LONGEST_STRIDE
        )
        return min(filter(discriminates, near), key=drawbacks, default=None)


def _arguments(cases: Sequence[Case]) -> list[list[Case]]:
    """If all the outputs have one symbol, the cases for each of its arguments."""
    first = cases[0].output
    if not all(same_symbol(first, case.output) for case in cases):
        return []
    return [[replace(c, output=c.output.args[i]) for c in cases] for i in range(len(first.args))]


def _split(cases: Sequence[Case], selector: Term) -> tuple[list[Case], list[Case]]:
    """The cases in which this part has its smallest shape, and the others."""
    smallest = min((case.parts[selector] for case in cases), key=lambda value: value.size)
    base = [case for case in cases if same_symbol(case.parts[selector], smallest)]
    return base, [case for case in cases if not same_symbol(case.parts[selector], smallest)]


def atoms(value: Term) -> set[Term]:
    """The items in a value: all its parts that are no structures."""
    return {node for node in subterms(value) if not is_structure(node)}
