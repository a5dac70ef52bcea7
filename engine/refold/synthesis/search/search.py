"""One task's search: for plain expressions and loops, and for recursions. Each can be resumed."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import takewhile
from operator import ne

from refold.budget import Budget
from refold.synthesis.folding.fold import Definitions
from refold.synthesis.folding.tables import Table, parameters_for
from refold.synthesis.search.accumulation import chain_of, prefix_graph
from refold.synthesis.search.bank import Bank, Variable
from refold.synthesis.search.calls import call_graph
from refold.synthesis.search.deduction import Deducer
from refold.synthesis.search.inexact import output_of
from refold.synthesis.search.inputs import Inputs
from refold.synthesis.search.recursion import Bodies, Filler, total
from refold.synthesis.search.skeletons import skeletons
from refold.synthesis.search.sorts import Value, native
from refold.synthesis.search.vocabulary import NO_BOUND, Vocabulary
from refold.synthesis.search.writing import Writer
from refold.terms.program import Definition, Program, fresh
from refold.terms.term import App, Term, Var

_PROBES = 4
_SIMPLEST = 2
_ACCUMULATOR_COST = 4


@dataclass(frozen=True)
class Found:
    definitions: Definitions
    cost: int
    source: str | None = None
    """The entry of the memory whose scheme it instantiates."""


@dataclass(frozen=True)
class _Recursion:
    filler: Filler
    cost: int
    write: Callable[[Writer, Bodies], Definitions]
    source: str | None = None


class Search:
    def __init__(
        self,
        table: Table,
        background: Program,
        schemes: Sequence[Definition],
        taken: Collection[str],
        budget: Budget,
    ) -> None:
        self.table, self.schemes, self.taken, self.budget = table, schemes, taken, budget
        self.vocabulary = vocabulary = Vocabulary(table, background, {table.name, *taken}, budget)
        rows = [tuple(map(native, inputs)) for inputs in table.rows]
        self.inputs = Inputs(vocabulary.sorts, vocabulary.takes, rows)
        probes = self.inputs.sample(2 * _PROBES)[1::2]
        columns = zip(
            table.parameters, vocabulary.takes, zip(*rows, *probes, strict=True), strict=True
        )
        bank = Bank(
            vocabulary,
            [Variable(*column) for column in columns],
            len(rows) + len(probes),
            len(rows),
            budget,
        )
        self._deducer = Deducer(bank, loops=2)
        self._outputs = tuple(output_of(table, inputs) for inputs in table.rows)

    def as_terms(self, row: Sequence[Value]) -> tuple[Term, ...]:
        return tuple(map(self.vocabulary.sorts.term, row, self.vocabulary.takes))

    def direct(self, effort: int, below: int = NO_BOUND) -> Iterator[Found]:
        self.vocabulary.ceiling = below
        self._deducer.grow(effort // 5 if self.is_opaque else effort)
        found = self._deducer.explain(self.vocabulary.gives, self._outputs, 3, is_whole=True)
        if not found or found[0].cost > 6:
            found = found + self._deducer.with_cases(self.vocabulary.gives, self._outputs)
        return (Found(self._writer().plain(expression), expression.cost) for expression in found)

    def recursive(self, effort: int, below: int) -> Iterator[Found]:
        """Those that cost less than `below`, or not much more than the best of them."""
        self.vocabulary.ceiling = below
        effort = effort * 2 // 3 if self.is_opaque else effort // 3
        for recursion in self._recursions if below > _ACCUMULATOR_COST else ():
            for bodies in recursion.filler.fill(effort, below - recursion.cost):
                cost = recursion.cost + total(bodies)
                below = min(below, cost + 2)
                yield Found(recursion.write(self._writer(), bodies), cost, recursion.source)

    def steps(self, name: str) -> Iterator[Table]:
        """For each recursion with a single step, what the examples show of that step."""
        for recursion in self._recursions[:_SIMPLEST]:
            variables, rows = recursion.filler.step_examples()
            terms = self.vocabulary.sorts.term
            table = {
                tuple(
                    terms(value, v.sort) for value, v in zip(values, variables, strict=True)
                ): terms(output, self.vocabulary.gives)
                for values, output in rows
            }
            if table:
                yield Table(name, parameters_for(list(table), self.taken), table)

    def nearly(self, below: float) -> bool:
        """Whether an expression that costs less than this misses just one example."""
        cheaper = takewhile(lambda e: e.cost < below, self._deducer.bank.of(self.vocabulary.gives))
        return any(sum(map(ne, e.values, self._outputs)) == 1 for e in cheaper)

    @property
    def is_opaque(self) -> bool:
        """Only patterns take data apart, so then the effort is better spent on recursions."""
        return all(sort in self.vocabulary.sorts.constructors for sort in self.vocabulary.takes)

    @cached_property
    def _recursions(self) -> list[_Recursion]:
        table, vocabulary = self.table, self.vocabulary
        sorts, takes = vocabulary.sorts, vocabulary.takes
        found = []
        for skeleton in skeletons(table.parameters, takes, sorts, self.schemes):
            if graph := call_graph(skeleton, table, sorts, takes, self.budget):
                results = [
                    [App(table.name, call) for call in clause.calls] for clause in skeleton.clauses
                ]
                write = partial(Writer.recursive, skeleton=skeleton)
                found.append(
                    _Recursion(
                        Filler(graph, results, vocabulary, self.budget),
                        skeleton.cost,
                        write,
                        skeleton.source,
                    )
                )
        names = {parameter.name for parameter in table.parameters}
        item, index, acc = (Var(fresh(usual, names)) for usual in ("xyzw", "ij", ["acc"]))
        for driver, sort in enumerate(takes):
            if chain := chain_of(sort, sorts):
                filler = Filler(
                    prefix_graph(table, takes, driver, chain, item, index),
                    [[], [acc]],
                    vocabulary,
                    self.budget,
                )
                found.append(
                    _Recursion(
                        filler,
                        _ACCUMULATOR_COST,
                        partial(
                            Writer.accumulating,
                            driver=driver,
                            chain=chain,
                            names=(item, index, acc),
                        ),
                    )
                )
        return sorted(found, key=lambda recursion: recursion.cost)

    def _writer(self) -> Writer:
        return Writer(self.table.name, self.table.parameters, self.taken)
