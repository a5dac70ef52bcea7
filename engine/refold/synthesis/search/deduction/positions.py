"""Finds the index or the slice that picks the outputs from an input.

`xs[-2]` explains 8 in `[5, 8, 1]`, and `xs[1:]` explains `[8, 1]`. The positions are read off one
example, counted from either end, and then tested on the others. So they may be too large for any
constant of the bank.
"""

from collections.abc import Iterator
from itertools import islice, product

from refold.primitives.operators import sliced
from refold.primitives.primitive import Y, Z
from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import Expression, Values, applying, attempt
from refold.terms.term import Op
from refold.terms.types import INT, STR, Type, list_of

_SOURCES = 12
_RANKINGS, _MOST_RANKINGS = 3, 1_000
_FURTHEST = 30
_COMPUTED_OPERATIONS = 5
_STRIDES = 2, 3, 4
_CUTS = [sign * n for n in range(2, 11) for sign in (1, -1)]
_FROM, _UP_TO, _BETWEEN, _EVERY = sliced(start=Y), sliced(stop=Y), sliced(Y, Z), sliced(step=Y)


class Positions:
    def __init__(self, bank: Bank) -> None:
        self._bank, self._vocabulary = bank, bank.vocabulary
        self._cuts: dict[Type, list[Expression]] = {}

    def parts(self, type_: Type, outputs: Values, is_computed: bool) -> Iterator[Expression]:
        """Items and slices. With `is_computed`, also at positions that depend on the inputs."""
        yield from self.items(type_, outputs)
        if type_ is STR or type_.head == "List":
            yield from self.slices(type_, outputs)
            if is_computed:
                yield from self.computed(type_, outputs)

    def items(self, item: Type, outputs: Values) -> Iterator[Expression]:
        """Expressions such as `xs[3]` that give the outputs."""
        index = self._vocabulary.find(Op.INDEX, list_of(item), INT)
        if index is None or not outputs:
            return
        for whole in self._sources(list_of(item)):
            first, rows = whole.values[0], list(zip(whole.values, outputs, strict=False))
            places = (i for i, value in enumerate(first[:_FURTHEST]) if value == outputs[0])
            for place in places:
                for n in place, place - len(first):
                    if all(-len(xs) <= n < len(xs) and xs[n] == output for xs, output in rows):
                        yield applying(index, whole, self._bank.literal(n))

    def cuts(self, type_: Type) -> list[Expression]:
        """`xs[n:]` and `xs[:n]`, with their values, for each variable and each small `n`."""
        if type_ not in self._cuts:
            forms = (self._vocabulary.find(form, type_, INT) for form in (_FROM, _UP_TO))
            variables = [source for source in self._sources(type_) if source.is_given]
            self._cuts[type_] = []
            for whole, component, n in product(variables, filter(None, forms), _CUTS):
                cut = applying(component, whole, self._bank.literal(n))
                cut.values = tuple([component.function(value, n) for value in whole.values])
                self._cuts[type_].append(cut)
            self._bank.budget.spend(3 * len(self._cuts[type_]))
        return self._cuts[type_]

    def slices(self, type_: Type, outputs: Values) -> Iterator[Expression]:
        """The slices with constant bounds that give the outputs."""
        yield from (cut for cut in self.cuts(type_) if cut.values[: len(outputs)] == outputs)
        yield from self._strides(type_, outputs)
        yield from self._stretches(type_, outputs)

    def computed(self, type_: Type, outputs: Values) -> Iterator[Expression]:
        """Those such as `xs[:len(ys)]` or `xs * n`, whose number depends on the inputs."""
        longest = max(outputs, key=len)
        if not longest:
            return
        row = outputs.index(longest)
        numbers = [entry for entry in self._bank.of(INT) if entry.uses and not entry.partial]
        on_a_number = self._vocabulary.taking(type_).get((type_, INT), [])
        operations = [own for own in on_a_number if own.gives is type_][:_COMPUTED_OPERATIONS]
        if not numbers:
            return
        reach = range(-len(longest) - _FURTHEST, len(longest) + _FURTHEST)
        wholes = [*self._sources(type_), *self._beginning_with(type_, outputs)]
        for whole, component in product(wholes, operations):
            function = component.function
            if not (self._bank.affords(whole.cost + component.cost + numbers[0].cost)):
                continue
            if not all(item in whole.values[row] for item in longest):
                continue
            possible = {n for n in reach if attempt(function, whole.values[row], n) == longest}
            self._bank.budget.spend(len(reach) // 3)
            if not possible:
                continue
            self._bank.budget.spend(len(numbers) // 16)
            for number in (number for number in numbers if number.values[row] in possible):
                rows = zip(whole.values, number.values, outputs, strict=False)
                if all(attempt(function, xs, n) == output for xs, n, output in rows):
                    yield applying(component, whole, number)
                    break

    def _strides(self, type_: Type, outputs: Values) -> Iterator[Expression]:
        """Every second item, or every third, and so on."""
        every = self._vocabulary.find(_EVERY, type_, INT)
        if every is None:
            return
        for whole, n in product(self._sources(type_), _STRIDES):
            if all(xs[::n] == output for xs, output in zip(whole.values, outputs, strict=False)):
                yield applying(every, whole, self._bank.literal(n))

    def _stretches(self, type_: Type, outputs: Values) -> Iterator[Expression]:
        """`xs[a:b]`, from where the longest output stands in its input."""
        between = self._vocabulary.find(_BETWEEN, type_, INT, INT)
        longest = max(outputs, key=len)
        if between is None or not longest:
            return
        row = outputs.index(longest)
        for source in self._sources(type_):
            whole, rows = source.values[row], list(zip(source.values, outputs, strict=False))
            for start in (i for i in range(len(whole)) if whole[i : i + len(longest)] == longest):
                stop, end = start + len(longest), len(whole)
                for a, b in (start, stop), (start, stop - end), (start - end, stop - end):
                    if b and all(xs[a:b] == output for xs, output in rows):
                        bounds = map(self._bank.literal, (a, b))
                        yield applying(between, source, *bounds)

    def _beginning_with(self, type_: Type, outputs: Values) -> list[Expression]:
        """The first few dearer expressions, such as a ranking, that start with the outputs."""
        dearer = self._bank.of(type_)[_SOURCES:_MOST_RANKINGS]
        self._bank.budget.spend(len(dearer) // 4)

        def begins(whole: Expression) -> bool:
            rows = zip(whole.values, outputs, strict=False)
            return all(items and items[: len(output)] == output for items, output in rows if output)

        total = (whole for whole in dearer if not whole.partial and None not in whole.values)
        return list(islice(filter(begins, total), _RANKINGS))

    def _sources(self, type_: Type) -> list[Expression]:
        """The cheapest expressions that depend on the inputs, and have a value in every row."""
        cheapest = self._bank.of(type_)[:_SOURCES]
        return [e for e in cheapest if e.uses and not e.partial and None not in e.values]
