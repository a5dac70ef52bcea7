"""Top-down deduction: undoes the last operation on the outputs, and explains what is left.

Suppose the outputs are ("ba!", "dc!") for the inputs ("ab", "cd"). No expression in the bank has
them. But they all end in "!", so the last operation may be `+ "!"`, and what is left, ("ba", "dc"),
is in the bank as `s[::-1]`. That doubles the reach of a bank, and finds constants that it lacks.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from heapq import nsmallest
from itertools import islice, product, takewhile
from math import prod
from operator import eq
from typing import NamedTuple

from refold.synthesis.search.arithmetic import Arithmetic
from refold.synthesis.search.bank import Bank, alternatives_kept
from refold.synthesis.search.expected import common_constant
from refold.synthesis.search.expressions import (
    FAILURES,
    Component,
    Expression,
    Values,
    combine,
    cost_of,
)
from refold.synthesis.search.goal import Goal
from refold.synthesis.search.guards import with_cases
from refold.synthesis.search.key_order import other_orders
from refold.synthesis.search.loops import Loops
from refold.synthesis.search.positions import Positions
from refold.synthesis.search.prices import Prices
from refold.synthesis.search.specialists import specialists_for
from refold.terms.frozen import Value
from refold.terms.term import Op
from refold.terms.types import BOOL, NUMBERS, STR, Type

FULL_DEPTH = 3
"""The depth at which a task's own outputs are explained."""

_UNBEATABLE = 3
"""No deduction gives anything cheaper than an expression of this cost."""

_CHEAPER_THAN_A_LOOP = 5
"""Loops are not looked for if an expression of at most this cost fits."""

_FIRST_ENTRIES = 12
"""How many of a bank's cheapest entries are looked through for variables and separators."""

_LONGEST_SPELLED = 12
"""Of a list that is built item by item."""

_PROMISING_PARTS = 4
"""How many ways to split a sequence are followed up by more than a look in the bank."""

_EFFORT_FOR_TWO_OPERATORS = 5_000


class _Attempt(NamedTuple):
    """How thoroughly some outputs have been explained, and what was found."""

    depth: int
    is_whole: bool
    found: list[Expression]


class Deducer:
    def __init__(self, bank: Bank, loops: int) -> None:
        """`loops` is how deep loops may be nested."""
        self.bank = bank
        self._find = bank.vocabulary.find
        self._positions = Positions(bank)
        self._loops = Loops(bank, lambda inner: Deducer(inner, loops - 1)) if loops else None
        self._effort = 0
        self._done: dict[tuple[Type, Values], _Attempt] = {}

    def grow(self, effort: int) -> None:
        """Grow the bank. What was not found before may be found then."""
        if effort > self._effort:
            self._effort, self._done = effort, {}
            self.bank.grow(effort)

    def explain(
        self, type_: Type, outputs: Values, depth: int, is_whole: bool = False
    ) -> list[Expression]:
        """The cheapest expressions with these values.

        `depth` limits how many operations are undone; constructors and conversions are free.
        Outputs that are `is_whole` are a result or a conversion of it, and not a piece of one.
        There are few of those, so they get one more operation and deeper loops.
        """
        known = self._done.get((type_, outputs))
        if known and known.depth >= depth and (known.is_whole or not is_whole):
            return known.found
        self.bank.budget.spend(2)
        found = list(self.bank.giving(type_, outputs))
        if type_ is STR or type_ in NUMBERS:
            constant = common_constant(outputs)
            if constant is not None:
                found.append(self.bank.literal(constant))
        if depth:
            found += self._deduced(type_, outputs, depth, is_whole, found)
        distinct = {(one.operation, *one.args): one for one in found}.values()
        cheapest = nsmallest(1 + alternatives_kept(type_), distinct, key=cost_of)
        self._done[type_, outputs] = _Attempt(depth, is_whole, cheapest)
        return cheapest

    def with_cases(self, type_: Type, outputs: Values) -> list[Expression]:
        """Conditionals that give these outputs."""
        return with_cases(self.bank, type_, outputs, self._effort)

    def _deduced(
        self, type_: Type, outputs: Values, depth: int, is_whole: bool, known: list[Expression]
    ) -> list[Expression]:
        """Each way is tried only if it might be cheaper than what is known by then."""
        if None in outputs:  # no operation can be undone on it, but a loop may have found nothing
            return list(self._loops.optional(type_, outputs, self._effort)) if self._loops else []
        # Where the task itself is a predicate, a cheap one may well fit by chance.
        wants_rivals = type_ is BOOL and depth >= FULL_DEPTH
        if not wants_rivals and any(one.cost <= _UNBEATABLE for one in known):
            return []
        found = [*self._positions.items(type_, outputs), *self._undo(type_, outputs, depth - 1)]
        if is_whole:
            found += self._one_beyond_the_bank(type_, outputs)
        if is_whole and self._loops:
            found += self._by_specialists(type_, outputs, depth)
        has_cheap = any(one.cost <= _CHEAPER_THAN_A_LOOP for one in (*known, *found))
        if self._loops and (wants_rivals or not has_cheap):
            found += self._loops.explain(type_, outputs, self._effort, depth if is_whole else 1)
        return found

    def _by_specialists(self, type_: Type, outputs: Values, depth: int) -> list[Expression]:
        is_task = depth >= FULL_DEPTH and not self.bank.overhead
        effort = (20 if is_task else 4) * self._effort
        solve = partial(self.explain, depth=1)
        goal = Goal(type_, outputs, effort, is_task, Prices(), self.bank, solve)
        found = []
        for specialist in specialists_for(goal):
            with self.bank.budget.at_most(2 * effort):
                for piece in specialist(goal):
                    found.append(Expression(piece.term, (), round(piece.cost / 3), (), 1))
        return found

    def _one_beyond_the_bank(self, type_: Type, outputs: Values) -> Iterator[Expression]:
        """A unary operation on any entry, a predicate of any entry and variables, or else any
        operation on variables.
        """
        bank = self.bank

        def variables(wanted: Type) -> list[Expression]:
            cheapest = bank.of(wanted)[:_FIRST_ENTRIES]
            return [entry for entry in cheapest if entry.uses and not entry.args]

        for component in (c for c in bank.vocabulary.components if c.gives is type_):
            first, *others = component.takes
            firsts = bank.of(first) if not others or type_ is BOOL else variables(first)
            choices = [firsts, *map(variables, others)]
            bank.budget.spend(prod(map(len, choices)) // 2)
            fitting = (
                args
                for args in product(*choices)
                if not args[0].partial
                and _agrees(component.function, (arg.values for arg in args), outputs)
            )
            for args in islice(fitting, 1):
                yield combine(component, component.cost, *args)

    def _undo(self, type_: Type, outputs: Values, depth: int) -> Iterator[Expression]:
        """`depth` is what is left for the arguments. Undoing a constructor takes none of it."""
        constructors = self.bank.vocabulary.types.constructors
        if type_ in NUMBERS:
            goes_deeper = depth > 0 and self._effort > _EFFORT_FOR_TWO_OPERATORS
            arithmetic = Arithmetic(type_, self.bank, self.explain)
            yield from arithmetic.undo(outputs, 50 + self._effort // 20, goes_deeper)
        elif type_.head == "Tuple":
            parts = list(zip(*outputs, strict=True))
            yield from self._applied(self._find(Op.TUPLE, *type_.args), parts, depth + 1)
        elif type_ in constructors and len({output[0] for output in outputs}) == 1:
            (name, *_), *fields = zip(*outputs, strict=True)
            yield from self._applied(
                self._find(name, *constructors[type_][name]), fields, depth + 1
            )
        elif type_ is STR or type_.head == "List":
            yield from self._undo_on_sequences(type_, outputs, depth)
        yield from self._inverted(type_, outputs, depth)
        if type_.head == "Dict":
            for reordered in other_orders(outputs, self.bank.variables):
                yield from self._inverted(type_, reordered, depth)

    def _undo_on_sequences(self, type_: Type, outputs: Values, depth: int) -> Iterator[Expression]:
        yield from self._positions.slices(type_, outputs)
        if depth:
            yield from self._positions.computed(type_, outputs)
        if type_ is not STR:
            yield from self._first_and_rest(type_, outputs, depth)
        elif depth:
            yield from self._with_separators(outputs, depth)
        yield from self._concatenated(type_, outputs, depth)

    def _inverted(self, type_: Type, outputs: Values, depth: int) -> Iterator[Expression]:
        """Each primitive of one argument that has an inverse, such as `not` or `dict`."""
        for component in self.bank.vocabulary.invertible(type_):
            if len(component.takes) > 1:
                continue
            if component.takes[0] is not type_:  # a conversion makes the task no deeper
                left = depth + 1
            elif type_ is BOOL:  # loops find their own negations
                left = 0
            elif depth:  # as `reversed`: the same search again, so it is kept short
                left = 1
            else:
                continue
            assert component.inverse is not None
            try:
                arguments = tuple(map(component.inverse.function, outputs))
            except FAILURES:
                continue
            yield from self._applied(component, [arguments], left)

    def _with_separators(self, outputs: Values, depth: int) -> Iterator[Expression]:
        """Each primitive like `join`, whose first argument is a text that occurs in the outputs."""
        for component in self.bank.vocabulary.invertible(STR):
            if component.inverse is None or component.inverse.unknown != 1:  # it finds the second
                continue
            for separator in self.bank.of(STR)[:_FIRST_ENTRIES]:
                text = separator.values[0]
                if separator.uses or text is None:
                    continue
                if any(text in output and len(output) > 1 for output in outputs):
                    parts = tuple(component.inverse.function(output, text) for output in outputs)
                    for rest in self.explain(component.takes[1], parts, depth, is_whole=True)[:1]:
                        yield combine(component, component.cost, separator, rest)

    def _applied(
        self, component: Component | None, columns: Sequence[Values], depth: int
    ) -> Iterator[Expression]:
        """The component applied to expressions with these values, if there are any."""
        if component is None:
            return
        args = []
        for type_, column in zip(component.takes, columns, strict=True):
            found = self.explain(type_, column, depth, is_whole=not component.constructs)
            if not found:
                return
            args.append(found[0])
        yield combine(component, component.cost, *args)

    def _first_and_rest(self, type_: Type, outputs: Values, depth: int) -> Iterator[Expression]:
        """`[first, *rest]`. It is one cheaper if `first` is an item of an input, such as `xs[2]`.

        So a list that only rearranges items is not outdone by a chance formula.
        """
        if not all(outputs):
            return
        (item,) = type_.args
        firsts, rests = tuple(xs[0] for xs in outputs), tuple(xs[1:] for xs in outputs)
        is_moved = len(firsts) > 1 and any(self._positions.items(item, firsts))
        lengths = set(map(len, outputs))
        if (is_moved or len(lengths) == 1) and min(lengths) <= _LONGEST_SPELLED:
            depth += 1  # the list may well be written out, so this step is free
        for found in self._applied(self._find(Op.CONS, item, type_), [firsts, rests], depth):
            yield found.with_extra_cost(-1) if is_moved else found

    def _concatenated(self, type_: Type, outputs: Values, depth: int) -> Iterator[Expression]:
        """`part + rest` or `rest + part`, for a part that all the outputs start or end with."""
        plus = self._find(Op.ADD, type_, type_)
        parts = [*self.bank.of(type_)[: 100 + self._effort // 10], *self._positions.cuts(type_)]
        if type_ is STR:
            start = _common_start(outputs)
            end = _common_start([text[::-1] for text in outputs])[::-1]
            parts = [self.bank.literal(start), self.bank.literal(end), *parts]
        self.bank.budget.spend(len(parts))
        for at_front in True, False:
            splits = [(p, rest) for p in parts if (rest := _without(p.values, outputs, at_front))]
            splits.sort(key=lambda split: sum(map(len, split[1])) + 2 * split[0].cost)
            for rank, (part, rest) in enumerate(splits):
                if rank < _PROMISING_PARTS:
                    found = self._promising_rest(type_, rest, depth, at_front)
                else:
                    found = self.explain(type_, rest, 0)
                for other in found[:1]:
                    yield (
                        combine(plus, 1, part, other) if at_front else combine(plus, 1, other, part)
                    )

    def _promising_rest(
        self, type_: Type, rest: Values, depth: int, is_part_at_front: bool
    ) -> list[Expression]:
        """Only a rest at the end is cut up further, or else each split would be found twice."""
        found = self.explain(type_, rest, depth if is_part_at_front else 0)
        found = found or list(self._positions.slices(type_, rest))
        if not found and depth:
            return list(self._positions.computed(type_, rest))
        return found


def _agrees(function: Callable[..., Value], columns: Iterable[Values], outputs: Values) -> bool:
    try:
        return all(map(eq, map(function, *columns), outputs))
    except FAILURES:
        return False


def _common_start(texts: Sequence[str]) -> str:
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*texts, strict=False))
    return "".join(column[0] for column in columns)


def _without(parts: Values, outputs: Values, at_front: bool) -> Values | None:
    """What is left of the outputs, if each starts or ends with its part.

    It is None too if all the parts, or all the rests, are empty.
    """
    rests = []
    for part, output in zip(parts, outputs, strict=False):
        if type(part) is not type(output) or len(part) > len(output):
            return None
        cut = len(part) if at_front else len(output) - len(part)
        if (output[:cut] if at_front else output[cut:]) != part:
            return None
        rests.append(output[cut:] if at_front else output[:cut])
    return tuple(rests) if any(rests) and any(parts[: len(outputs)]) else None
