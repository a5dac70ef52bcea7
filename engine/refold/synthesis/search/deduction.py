"""Works back from the outputs: undoes the last operation, and looks for what it was applied to.

That doubles the reach of a bank, and finds constants that no bank would hold.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nsmallest
from itertools import islice, product
from math import prod
from operator import eq
from posixpath import commonprefix

from refold.synthesis.search.arithmetic import Arithmetic
from refold.synthesis.search.bank import Bank, rivals
from refold.synthesis.search.expressions import (
    FAILURES,
    Component,
    Expression,
    Values,
    combine,
    cost_of,
)
from refold.synthesis.search.guards import with_cases
from refold.synthesis.search.inexact import common_constant
from refold.synthesis.search.loops import Loops
from refold.synthesis.search.positions import Positions
from refold.synthesis.search.sorts import Sort, Value, list_of, pair_of
from refold.terms.term import Op
from refold.types.inference import BOOL, INT, STR

_UNBEATABLE = 3
_CHEAPER_THAN_A_LOOP = 5
_CHEAPEST = 12
_LONGEST_SPELLED = 12
_PREFIXES = 4


class Deducer:
    def __init__(self, bank: Bank, loops: int) -> None:
        """`loops` is how deep loops may be nested."""
        self.bank = bank
        self._find = bank.vocabulary.find
        self._positions = Positions(bank)
        self._arithmetic = Arithmetic(bank, lambda rest, depth: self.explain(INT, rest, depth))
        self._loops = Loops(bank, lambda inner: Deducer(inner, loops - 1)) if loops else None
        self._effort = 0
        self._done: dict[tuple[Sort, Values], tuple[int, list[Expression]]] = {}

    def grow(self, effort: int) -> None:
        if effort > self._effort:
            self._effort, self._done = effort, {}
            self.bank.grow(effort)

    def explain(
        self, sort: Sort, outputs: Values, depth: int, is_whole: bool = False
    ) -> list[Expression]:
        """The cheapest expressions with these values, undoing at most `depth` operations.

        Loops get the most effort for a result that `is_whole`, and not one of many ways to cut it.
        """
        known = self._done.get((sort, outputs))
        if known and known[0] >= depth:
            return known[1]
        self.bank.budget.spend(2)
        found = list(self.bank.giving(sort, outputs))
        if sort in (INT, STR) and (constant := common_constant(outputs)) is not None:
            found.append(self.bank.literal(constant))
        is_open = sort is BOOL and depth > 2  # a cheap predicate may well fit by chance
        if depth and None in outputs:
            found += self._loops.optional(sort, outputs, self._effort) if self._loops else ()
        elif depth and (is_open or all(e.cost > _UNBEATABLE for e in found)):
            found += self._positions.items(sort, outputs)
            found += self._undo(sort, outputs, depth - 1)
            found += self._one_more(sort, outputs) if is_whole else ()
            if self._loops and (is_open or all(e.cost > _CHEAPER_THAN_A_LOOP for e in found)):
                found += self._loops.explain(sort, outputs, self._effort, depth if is_whole else 1)
        found = list({(e.operation, *e.args): e for e in found}.values())
        self._done[sort, outputs] = depth, nsmallest(1 + rivals(sort), found, key=cost_of)
        return self._done[sort, outputs][1]

    def with_cases(self, sort: Sort, outputs: Values) -> list[Expression]:
        return with_cases(self.bank, sort, outputs, self._effort)

    def _one_more(self, sort: Sort, outputs: Values) -> Iterator[Expression]:
        """Ahead of the bank: an operation on variables, on any expression, or comparing the two."""
        bank = self.bank

        def variables(sort: Sort) -> list[Expression]:
            return [e for e in bank.of(sort)[:_CHEAPEST] if e.uses and not e.args]

        for component in (c for c in bank.vocabulary.components if c.gives is sort):
            first, *others = component.takes
            firsts = bank.of(first) if not others or sort is BOOL else variables(first)
            choices = [firsts, *map(variables, others)]
            bank.budget.spend(prod(map(len, choices)) // 2)
            fitting = (
                args
                for args in product(*choices)
                if not args[0].partial
                and _agrees(component.function, (arg.values for arg in args), outputs)
            )
            yield from (combine(component, component.cost, *args) for args in islice(fitting, 1))

    def _undo(self, sort: Sort, outputs: Values, depth: int) -> Iterator[Expression]:
        """A constructor takes none of the depth, since its parts are smaller."""
        constructors = self.bank.vocabulary.sorts.constructors
        if sort is INT:
            goes_deeper = bool(depth) and self._effort > 5_000
            yield from self._arithmetic.undo(outputs, 50 + self._effort // 20, goes_deeper)
        elif sort is BOOL:
            yield from self._of(self._find(Op.NOT, BOOL), [tuple(not v for v in outputs)], 0)
        elif sort.head == "Tuple":
            parts = list(zip(*outputs, strict=True))
            yield from self._of(self._find(Op.TUPLE, *sort.args), parts, depth + 1)
        elif sort.head == "Dict":
            yield from self._of(
                self._find("dict", list_of(pair_of(*sort.args))), [outputs], depth + 1
            )
        elif sort in constructors and len({output[0] for output in outputs}) == 1:
            (name, *_), *fields = zip(*outputs, strict=True)
            yield from self._of(self._find(name, *constructors[sort][name]), fields, depth + 1)
        elif sort is STR or sort.head == "List":
            yield from self._positions.slices(sort, outputs)
            yield from self._positions.computed(sort, outputs) if depth else ()
            yield from (
                self._joined(outputs, depth) if sort is STR else self._cell(sort, outputs, depth)
            )
            yield from self._concatenated(sort, outputs, depth)
            if depth:
                yield from self._of(
                    self._find(Op.SLICE, sort), [tuple(t[::-1] for t in outputs)], 1
                )

    def _of(
        self, component: Component | None, columns: Sequence[Values], depth: int
    ) -> Iterator[Expression]:
        """The component applied to explanations of these columns."""
        if component is None:
            return
        args = []
        for sort, column in zip(component.takes, columns, strict=True):
            if not (found := self.explain(sort, column, depth, is_whole=not component.constructs)):
                return
            args.append(found[0])
        yield combine(component, component.cost, *args)

    def _cell(self, sort: Sort, outputs: Values, depth: int) -> Iterator[Expression]:
        """An item that is moved from its place costs no more than that place does."""
        if all(outputs):
            heads, tails = tuple(t[0] for t in outputs), tuple(t[1:] for t in outputs)
            is_moved = len(heads) > 1 and any(self._positions.items(sort.args[0], heads))
            lengths = set(map(len, outputs))
            goes_on = (is_moved or len(lengths) == 1) and min(lengths) <= _LONGEST_SPELLED
            cons = self._find(Op.CONS, sort.args[0], sort)
            yield from (
                e.dearer(-is_moved) for e in self._of(cons, [heads, tails], depth + goes_on)
            )

    def _concatenated(self, sort: Sort, outputs: Values, depth: int) -> Iterator[Expression]:
        plus = self._find(Op.ADD, sort, sort)
        entries = [*self.bank.of(sort)[: 100 + self._effort // 10], *self._positions.cuts(sort)]
        if sort is STR:
            ends = commonprefix(outputs), commonprefix([t[::-1] for t in outputs])[::-1]
            entries = [*map(self.bank.literal, ends), *entries]
        self.bank.budget.spend(len(entries))
        for at_front in True, False:
            rests = [(e, rest) for e in entries if (rest := _without(e.values, outputs, at_front))]
            rests.sort(key=lambda pair: sum(map(len, pair[1])) + 2 * pair[0].cost)
            for rank, (entry, rest) in enumerate(rests):
                is_promising = rank < _PREFIXES
                found = self.explain(sort, rest, depth if at_front and is_promising else 0)
                if not found and is_promising:
                    found = list(self._positions.slices(sort, rest))
                    found = found or list(self._positions.computed(sort, rest) if depth else ())
                for other in found[:1]:
                    yield combine(plus, 1, *((entry, other) if at_front else (other, entry)))

    def _joined(self, outputs: Values, depth: int) -> Iterator[Expression]:
        join = self._find("join", STR, list_of(STR))
        for separator in self.bank.of(STR)[:_CHEAPEST] if join and depth else ():
            text = separator.values[0]
            if (
                not separator.uses
                and text is not None
                and any(text in t and len(t) > 1 for t in outputs)
            ):
                parts = tuple(tuple(t.split(text) if text and t else t) for t in outputs)
                for words in self.explain(list_of(STR), parts, depth, is_whole=True)[:1]:
                    yield combine(join, 1, separator, words)


def _agrees(function: Callable[..., Value], columns: Iterable[Values], outputs: Values) -> bool:
    try:
        return all(map(eq, map(function, *columns), outputs))
    except FAILURES:
        return False


def _without(parts: Values, outputs: Values, at_front: bool) -> Values | None:
    """What is left of the outputs, if each starts or ends with its part."""
    rests = []
    for part, output in zip(parts, outputs, strict=False):
        if type(part) is not type(output):
            return None
        cut = len(part) if at_front else len(output) - len(part)
        if cut < 0 or (output[:cut] if at_front else output[cut:]) != part:
            return None
        rests.append(output[cut:] if at_front else output[:cut])
    return tuple(rests) if any(rests) and any(parts[: len(outputs)]) else None
