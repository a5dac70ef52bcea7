"""Works back from the outputs: undoes the last operation, and looks for what it was applied to.

That doubles the reach of a bank, and finds constants and positions that no bank would hold.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import islice, product, takewhile
from math import inf

from refold.search.bank import Bank
from refold.search.expressions import FAILURES, Component, Expression, Values, combine
from refold.search.guards import rows_where, trees
from refold.search.loops import Loops
from refold.search.sorts import Sort, Value, list_of, pair_of
from refold.search.vocabulary import number_cost, text_cost
from refold.terms.inference import BOOL, INT, STR
from refold.terms.term import Lit, Op

_KEPT = 4
_CHEAP = 12
_LONGEST_SPELLED = 12
_FURTHEST = 30
_LONGEST_TEST = 12
_PREFIXES = 4
_POSITIONS = [sign * n for n in range(2, 11) for sign in (1, -1)]


class Deducer:
    def __init__(self, bank: Bank, loops: int) -> None:
        """`loops` is how deep loops may be nested."""
        self.bank, self.vocabulary = bank, bank.vocabulary
        self._loops = Loops(bank, lambda inner: Deducer(inner, loops - 1)) if loops else None
        self._effort = 0
        self._cut: dict[Sort, list[Expression]] = {}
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
        found = [*self.bank.giving(sort, outputs), *self._constant(sort, outputs)]
        if not found or found[0].cost > 3:
            found += self._items(sort, outputs) if depth else ()
            if depth:
                found += self._undo(sort, outputs, depth - 1)
            if depth and self._loops and (not found or min(e.cost for e in found) > 5):
                found += self._loops.explain(sort, outputs, self._effort, depth if is_whole else 1)
        best = nsmallest(_KEPT, found, key=lambda expression: expression.cost)
        self._done[sort, outputs] = depth, best
        return best

    def with_cases(self, sort: Sort, outputs: Values) -> list[Expression]:
        """Conditionals, in which no case is there for one row alone unless its guard is simple."""
        bank, count = self.bank, len(outputs)
        limit = 20 + self._effort // 8
        if count < 3:
            return []
        own = [
            e for value in dict.fromkeys(outputs) for e in self._constant(sort, (value,) * count)
        ]
        entries = sorted([*bank.of(sort)[:limit], *own[:_KEPT]], key=lambda e: e.cost)
        bank.budget.spend(len(entries) * (1 + count // 8))
        leaves = [(e, rows) for e in entries if (rows := rows_where(map(_same, e.values, outputs)))]
        found = trees(leaves, bank.of(BOOL)[:limit], count, 1, bank.budget)
        longest = _LONGEST_TEST if sort is BOOL else inf  # a row of a predicate tells one bit only
        return list(
            islice((t for t in found if t.cost <= longest and _is_general(t, range(count))), 2)
        )

    def _constant(self, sort: Sort, outputs: Values) -> Iterator[Expression]:
        value = outputs[0] if outputs else None
        if sort in (INT, STR) and value is not None and outputs.count(value) == len(outputs):
            cost = number_cost(value) if sort is INT else text_cost(value)
            yield Expression(Lit(value), (), cost, (value,) * self.bank.rows)

    def _undo(self, sort: Sort, outputs: Values, depth: int) -> Iterator[Expression]:
        if None in outputs or not outputs:
            return
        find = self.vocabulary.find
        if sort is INT:
            yield from self._arithmetic(outputs, depth)
        elif sort is BOOL and (negation := find(Op.NOT, BOOL)):
            yield from self._of(negation, [tuple(not value for value in outputs)], 0)
        elif sort.head == "Tuple":
            yield from self._of(
                find(Op.TUPLE, *sort.args), list(zip(*outputs, strict=True)), depth + 1
            )
        elif sort.head == "Dict":
            yield from self._of(find("dict", list_of(pair_of(*sort.args))), [outputs], depth + 1)
        elif sort in self.vocabulary.sorts.constructors:
            if len({output[0] for output in outputs}) == 1:
                fields = self.vocabulary.sorts.constructors[sort][outputs[0][0]]
                yield from self._of(
                    find(outputs[0][0], *fields), list(zip(*outputs, strict=True))[1:], depth + 1
                )
        elif sort is STR or sort.head == "List":
            yield from self._sequence(sort, outputs, depth)

    def _of(
        self, component: Component | None, columns: Sequence[Values], depth: int
    ) -> Iterator[Expression]:
        """The component applied to explanations of these columns."""
        args = []
        for sort, column in zip(component.takes, columns, strict=True) if component else ():
            if not (found := self.explain(sort, column, depth, is_whole=not component.constructs)):
                return
            args.append(found[0])
        if component:
            yield combine(component, component.cost, *args)

    def _arithmetic(self, outputs: Values, depth: int) -> Iterator[Expression]:
        add, sub, mul, mod = (
            self.vocabulary.find(o, INT, INT) for o in (Op.ADD, Op.SUB, Op.MUL, Op.MOD)
        )
        assert add and sub and mul and mod
        entries = self.bank.of(INT)[: 50 + self._effort // 20]
        modulus = max(outputs) + 1
        self.bank.budget.spend(len(entries) * (2 + len(outputs) // 8))
        for rank, entry in enumerate(entries):
            try:
                pairs = list(zip(outputs, entry.values, strict=False))
                rests = [
                    (add, tuple([t - v for t, v in pairs])),
                    (sub, tuple([t + v for t, v in pairs])),
                ]
                if all(v and t % v == 0 for t, v in pairs):
                    rests.append((mul, tuple([t // v for t, v in pairs])))
                if entry.uses and min(outputs) >= 0 and all(v % modulus == t for t, v in pairs):
                    yield combine(mod, mod.cost, entry, *self._constant(INT, (modulus,)))
            except FAILURES:
                continue
            for component, rest in rests:
                if rest != outputs:
                    deeper = (
                        depth if rank < _CHEAP and entry.cost == 1 and self._effort > 5_000 else 0
                    )
                    for other in self.explain(INT, rest, min(deeper, 1))[:1]:
                        yield combine(component, component.cost, other, entry)

    def _sequence(self, sort: Sort, outputs: Values, depth: int) -> Iterator[Expression]:
        find, bank = self.vocabulary.find, self.bank
        yield from self._slices(sort, outputs)
        if sort is not STR and all(outputs):
            columns = [
                tuple(output[0] for output in outputs),
                tuple(output[1:] for output in outputs),
            ]
            is_placed = self._is_placed(sort, columns[0])
            goes_on = is_placed or len(set(map(len, outputs))) == 1
            deeper = depth + (goes_on and min(map(len, outputs)) <= _LONGEST_SPELLED)
            # An item that is moved from its place costs no more than the place does.
            for found in self._of(find(Op.CONS, sort.args[0], sort), columns, deeper):
                yield found.dearer(-is_placed)
        concatenation = find(Op.ADD, sort, sort)
        assert concatenation
        entries = [*bank.of(sort)[: 100 + self._effort // 10], *self._cuts(sort)]
        if sort is STR:
            for text in _common_prefix(outputs), _common_prefix([t[::-1] for t in outputs])[::-1]:
                entries = [*self._constant(STR, (text,) * len(outputs)), *entries]
        bank.budget.spend(len(entries))
        for at_front in True, False:
            rests = ((e, rest) for e in entries if (rest := _without(e.values, outputs, at_front)))
            longest = sorted(rests, key=lambda pair: sum(map(len, pair[1])) + 2 * pair[0].cost)
            for rank, (entry, rest) in enumerate(longest):
                deeper = depth if at_front and rank < _PREFIXES else 0
                for other in self.explain(sort, rest, deeper)[:1] or islice(
                    self._slices(sort, rest), rank < _PREFIXES
                ):
                    yield combine(
                        concatenation, 1, *((entry, other) if at_front else (other, entry))
                    )
        if depth:
            yield from self._of(
                find(Op.SLICE, sort), [tuple(output[::-1] for output in outputs)], 1
            )
        if depth and sort is STR and (join := find("join", STR, list_of(STR))):
            for separator in (e for e in bank.of(STR)[:_CHEAP] if not e.uses):
                text = separator.values[0]
                if any(text in output and len(output) > 1 for output in outputs):
                    parts = tuple(tuple(t.split(text) if text and t else t) for t in outputs)
                    for words in self.explain(list_of(STR), parts, depth, is_whole=True)[:1]:
                        yield combine(join, 1, separator, words)

    def _is_placed(self, sort: Sort, heads: Values) -> bool:
        """Whether these are the items at one position of a variable."""
        return len(heads) > 1 and any(True for _ in self._items(sort.args[0], heads))

    def _items(self, item: Sort, outputs: Values) -> Iterator[Expression]:
        """At any fixed position of a variable, counted from either end."""
        index = self.vocabulary.find(Op.INDEX, list_of(item), INT)
        for whole in self.bank.of(list_of(item))[:2] if index and outputs else ():
            first = whole.values[0] if type(whole.values[0]) is tuple else ()
            for i in (
                i for i, value in enumerate(first[:_FURTHEST]) if value == outputs[0] and whole.uses
            ):
                for n in i, i - len(first):
                    rows = zip(whole.values, outputs, strict=False)
                    if all(
                        type(v) is tuple and -len(v) <= n < len(v) and v[n] == t for v, t in rows
                    ):
                        yield combine(index, 1, whole, *self._constant(INT, (n,)))

    def _cuts(self, sort: Sort) -> list[Expression]:
        """Each variable from or up to a fixed position, further out than the bank has come."""
        if sort not in self._cut:
            self._cut[sort] = []
            slices = [
                c
                for c in self.vocabulary.components
                if c.takes == (sort, INT) and c.template.head is Op.SLICE
            ]
            wholes = [
                e for e in self.bank.of(sort)[:3] if e.uses and e.cost == 1 and None not in e.values
            ]
            for whole, component, n in product(wholes, slices[:2], _POSITIONS):
                cut = combine(component, component.cost, whole, *self._constant(INT, (n,)))
                cut.values = tuple([component.function(value, n) for value in whole.values])
                self._cut[sort].append(cut)
            self.bank.budget.spend(3 * len(self._cut[sort]))
        return self._cut[sort]

    def _slices(self, sort: Sort, outputs: Values) -> Iterator[Expression]:
        """Between any fixed positions, counted from either end."""
        yield from (cut for cut in self._cuts(sort) if cut.values[: len(outputs)] == outputs)
        find = self.vocabulary.find(Op.SLICE, sort, INT, INT)
        row = max(range(len(outputs)), key=lambda row: len(outputs[row]))
        length = len(outputs[row])
        for source in (
            e for e in self.bank.of(sort)[:_CHEAP] if e.uses and not e.partial and length
        ):
            whole = source.values[row] or ()
            for start in (i for i in range(len(whole)) if whole[i : i + length] == outputs[row]):
                stop = start + length
                for a, b in (
                    (start, stop),
                    (start, stop - len(whole)),
                    (start - len(whole), stop - len(whole)),
                ):
                    if (
                        find
                        and b
                        and all(
                            v is not None and v[a:b] == t
                            for v, t in zip(source.values, outputs, strict=False)
                        )
                    ):
                        bounds = (next(self._constant(INT, (n,))) for n in (a, b))
                        yield combine(find, 1, source, *bounds)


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


def _same(a: Value, b: Value) -> bool:
    return bool(a == b)


def _is_general(tree: Expression, rows: Sequence[int]) -> bool:
    if tree.operation is not None:
        return True
    guard, *branches = tree.args
    sides = [[row for row in rows if guard.values[row] is flag] for flag in (True, False)]
    # An empty list or a zero is a special case by nature. Any other value is just an example.
    is_boundary = guard.cost <= 3 and all(
        a.uses or not a.values[0] or (a.cost == 1 and isinstance(a.values[0], tuple))
        for a in guard.args
    )
    if min(map(len, sides)) < (1 if is_boundary else 2):
        return False
    return all(map(_is_general, branches, sides))


def _common_prefix(texts: Sequence[str]) -> str:
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*texts, strict=False))
    return "".join(column[0] for column in columns)
