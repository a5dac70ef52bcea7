"""Items and slices at fixed positions. They are read off the outputs, however far out they lie."""

from collections.abc import Iterator
from itertools import product

from refold.synthesis.analogy.second_order import projections
from refold.synthesis.search.bank import Bank
from refold.synthesis.search.expressions import Expression, Values, attempt, combine
from refold.synthesis.search.sorts import Sort, list_of
from refold.terms.term import NONE, Op, app
from refold.types.inference import INT

_SOURCES = 12
_FURTHEST = 30
_STRIDES = 2, 3, 4
A, B = projections(2)
_CUTS = [sign * n for n in range(2, 11) for sign in (1, -1)]


class Positions:
    """Each may be counted from either end."""

    def __init__(self, bank: Bank) -> None:
        self._bank, self._vocabulary = bank, bank.vocabulary
        self._cuts: dict[Sort, list[Expression]] = {}

    def items(self, item: Sort, outputs: Values) -> Iterator[Expression]:
        index = self._vocabulary.find(Op.INDEX, list_of(item), INT)
        for whole in self._sources(list_of(item)) if index and outputs else ():
            rows = list(zip(whole.values, outputs, strict=False))
            first = whole.values[0]
            for i in (i for i, value in enumerate(first[:_FURTHEST]) if value == outputs[0]):
                for n in i, i - len(first):
                    if all(-len(v) <= n < len(v) and v[n] == output for v, output in rows):
                        yield combine(index, 1, whole, self._bank.literal(n))

    def cuts(self, sort: Sort) -> list[Expression]:
        """Each variable from or up to a position, with its values."""
        if sort not in self._cuts:
            slices = [c for c in self._vocabulary.components if c.template.head is Op.SLICE]
            from_or_up_to = [c for c in slices if c.takes == (sort, INT)][:2]
            variables = [source for source in self._sources(sort) if source.cost == 1]
            self._cuts[sort] = []
            for whole, component, n in product(variables, from_or_up_to, _CUTS):
                cut = combine(component, component.cost, whole, self._bank.literal(n))
                cut.values = tuple([component.function(value, n) for value in whole.values])
                self._cuts[sort].append(cut)
            self._bank.budget.spend(3 * len(self._cuts[sort]))
        return self._cuts[sort]

    def slices(self, sort: Sort, outputs: Values) -> Iterator[Expression]:
        yield from (cut for cut in self.cuts(sort) if cut.values[: len(outputs)] == outputs)
        yield from self._strides(sort, outputs)
        between = self._vocabulary.find(Op.SLICE, sort, INT, INT)
        row = outputs.index(longest := max(outputs, key=len))
        for source in self._sources(sort) if between and longest else ():
            whole = source.values[row]
            for start in (i for i in range(len(whole)) if whole[i : i + len(longest)] == longest):
                stop, end = start + len(longest), len(whole)
                for a, b in (start, stop), (start, stop - end), (start - end, stop - end):
                    if b and all(v[a:b] == t for v, t in zip(source.values, outputs, strict=False)):
                        yield combine(between, 1, source, *map(self._bank.literal, (a, b)))

    def _strides(self, sort: Sort, outputs: Values) -> Iterator[Expression]:
        """Every second item, or every third, and so on."""
        stride = self._vocabulary.written_as(app(Op.SLICE, A, NONE, NONE, B), sort)
        for whole, n in product(self._sources(sort) if stride else (), _STRIDES):
            if all(v[::n] == t for v, t in zip(whole.values, outputs, strict=False)):
                yield combine(stride, 1, whole, self._bank.literal(n))

    def computed(self, sort: Sort, outputs: Values) -> Iterator[Expression]:
        """Up to or from a position that depends on the inputs, or repeated so many times."""
        numbers = [entry for entry in self._bank.of(INT) if entry.uses and not entry.partial]
        slices = [
            c for c in self._vocabulary.components if c.takes == (sort, INT) and c.gives is sort
        ]
        row = outputs.index(longest := max(outputs, key=len))
        for whole, component in product(self._bank.of(sort)[:_SOURCES] if longest else (), slices):
            reach = range(-len(longest) - _FURTHEST, len(longest) + _FURTHEST)
            fitting = {
                n for n in reach if attempt(component.function, whole.values[row], n) == longest
            }
            self._bank.budget.spend(8 + len(numbers) // 16 * bool(fitting))
            for number in (n for n in numbers if n.values[row] in fitting) if fitting else ():
                rows = zip(whole.values, number.values, outputs, strict=False)
                if all(attempt(component.function, v, n) == output for v, n, output in rows):
                    yield combine(component, component.cost, whole, number)
                    break

    def _sources(self, sort: Sort) -> list[Expression]:
        cheapest = self._bank.of(sort)[:_SOURCES]
        return [e for e in cheapest if e.uses and not e.partial and None not in e.values]
