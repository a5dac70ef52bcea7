"""Definitions by equations, as a subject of repair. These are the functions of `.rps`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property

from refold.budget import Budget
from refold.evaluation.evaluator import Stuck, evaluate, value_within
from refold.evaluation.verification import WrongValue, failure
from refold.synthesis.folding.tables import Table
from refold.synthesis.repair.equations import (
    KINDS,
    definitions_in,
    left_of,
    parts_of,
    sides_in,
    tree_of,
)
from refold.synthesis.repair.operations import Operation, built_in
from refold.synthesis.repair.place import Place, Role
from refold.synthesis.repair.shown_types import joined, type_of_term
from refold.synthesis.repair.subject import Case, Inputs, Kind, Visit
from refold.synthesis.words.description import Description
from refold.terms.loops import LOOPS
from refold.terms.program import Evidence, Example, Program, Trace
from refold.terms.term import WILDCARD, App, Head, Lit, Op, Path, Term, app, subterms
from refold.terms.types import ANY, Type
from refold.terms.walk import at, put, variables

_ENTERED, _LEFT = "entering a place", "leaving a place"
_STEPS_FOR_A_VALUE = 10_000
_STEPS_FOR_A_RUN = 10
_SLOWER_IF_WATCHED = 8
_MOST_FROM_A_TRACE = 20
_FOR_AN_UNUSED_VARIABLE = 0.5


@dataclass
class Definitions:
    """The first of the `editable` functions is the one under repair."""

    editable: Sequence[str]
    evidence: Sequence[Evidence]
    program: Program
    description: Description
    budget: Budget = field(repr=False)

    @cached_property
    def tree(self) -> Term:
        return tree_of([self.program.functions[name] for name in self.editable])

    @cached_property
    def cases(self) -> list[Case]:
        return list(map(self._case, self.evidence))

    @cached_property
    def background(self) -> Program:
        return Program((), self.program.constructors)

    @property
    def kinds(self) -> Sequence[Kind]:
        return KINDS

    @cached_property
    def operations(self) -> list[Operation]:
        functions = self.program.functions
        own = [Operation.own(one.name, one.arity) for one in functions.values() if one.arity]
        return [*own, *(one for one in _built_in() if one.head not in functions)]

    def holds(self, tree: Term, case: int, budget: Budget) -> bool:
        budget.spend(_STEPS_FOR_A_RUN)
        return failure(self.evidence[case], self._program(tree), budget) is None

    def actual(self, tree: Term, case: int, budget: Budget) -> Term | None:
        found = failure(self.evidence[case], self._program(tree), budget)
        return found.actual if isinstance(found, WrongValue) else None

    def answer(self, tree: Term, inputs: Inputs, budget: Budget) -> Term | None:
        with suppress(Stuck):
            return evaluate(App(self.editable[0], inputs), self._program(tree), budget)
        return None

    def places(self, tree: Term, steps: int, budget: Budget) -> list[Place]:
        parts = list(parts_of(tree))
        watched = self._program(_watched(tree, [path for path, _ in parts]))
        reached: dict[int, set[int]] = {number: set() for number in range(len(parts))}
        types: dict[tuple[int, Term | None], Type] = {}
        for case, item in enumerate(self.evidence):
            events: list[tuple[Head, tuple[Term, ...]]] = []
            with budget.at_most(_SLOWER_IF_WATCHED * steps):
                self._follow(item, watched, events, budget)
            for event, (mark, *values) in events:
                number = _number(mark)
                reached[number].add(case)
                names = _scope(tree, parts[number][0]) if event == _ENTERED else [None]
                for name, value in zip(names, values, strict=True):
                    types[number, name] = joined(
                        types.get((number, name), ANY), type_of_term(value)
                    )
        traces = {case for case, item in enumerate(self.evidence) if isinstance(item, Trace)}
        whole = Place((), tree, tree, Role.STRUCTURE, frozenset(range(len(self.cases))), ANY, {})
        return [whole] + [
            Place(
                path,
                at(tree, path),
                at(tree, path[:-1]),
                role,
                frozenset(reached[number] | traces),
                types.get((number, None), ANY),
                {name: types.get((number, name), ANY) for name in _scope(tree, path)},
            )
            for number, (path, role) in enumerate(parts)
        ]

    def visits(self, tree: Term, place: Place, case: int, budget: Budget) -> list[Visit]:
        events: list[tuple[Head, tuple[Term, ...]]] = []
        self._follow(
            self.evidence[case], self._program(_watched(tree, [place.path])), events, budget
        )
        value = next((args[1] for event, args in reversed(events) if event == _LEFT), None)
        entries = [args[1:] for event, args in events if event == _ENTERED][:2]
        return [Visit(dict(zip(place.scope, args, strict=True)), value) for args in entries]

    def spelled(self, expression: Term, table: Table) -> Term | None:
        parts = subterms(expression)
        has_no_name = any(p.head in LOOPS or p.head in self.program.functions for p in parts)
        return None if has_no_name else expression

    def flaws(self, tree: Term) -> float:
        """The variables of patterns that their bodies do not use."""
        unused = (
            {*variables(left)} - {WILDCARD, *variables(body)} for left, body in sides_in(tree)
        )
        return _FOR_AN_UNUSED_VARIABLE * sum(map(len, unused))

    def _program(self, tree: Term) -> Program:
        return self.program.extended(definitions_in(tree))

    def _case(self, item: Evidence) -> Case:
        if isinstance(item, Trace):
            return Case(bits=min(_MOST_FROM_A_TRACE, item.body.size))
        if item.name != self.editable[0]:
            return Case()
        whole = App(Op.TUPLE, (*item.inputs, item.output))
        values = value_within(_STEPS_FOR_A_VALUE, whole, self.program, self.budget)
        return Case(values.args[:-1], values.args[-1]) if values else Case()

    def _follow(
        self,
        item: Evidence,
        watched: Program,
        events: list[tuple[Head, tuple[Term, ...]]],
        budget: Budget,
    ) -> None:
        def entered(args: tuple[Term, ...]) -> Term:
            events.append((_ENTERED, args))
            return args[0]

        def left(args: tuple[Term, ...]) -> Term:
            events.append((_LEFT, args))
            return args[1]

        if isinstance(item, Example):
            with suppress(Stuck):
                evaluate(item.call, watched, budget, meanings={_ENTERED: entered, _LEFT: left})


@cache
def _built_in() -> tuple[Operation, ...]:
    return built_in(lambda primitive: str(primitive.name))


def _scope(tree: Term, path: Path) -> list[Term]:
    return [name for name in variables(left_of(tree, path)) if name is not WILDCARD]


def _number(mark: Term) -> int:
    assert isinstance(mark, Lit) and isinstance(mark.value, int)
    return mark.value


def _watched(tree: Term, paths: Sequence[Path]) -> Term:
    """The tree in which each of these places reports its number, its variables and its value."""
    for number, path in reversed(list(enumerate(paths))):
        entering = app(_ENTERED, Lit(number), *_scope(tree, path))
        tree = put(tree, path, app(_LEFT, entering, at(tree, path)))
    return tree
