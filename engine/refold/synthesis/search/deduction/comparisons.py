"""Finds the constant with which an expression has to be compared, to give some truth values.

If the outputs are (True, False, True), and `order["state"]` gives ("paid", "open", "paid"), then
the test is `order["state"] == "paid"`. If `len(word)` gives (7, 2, 5), it may be `len(word) > 3`.
"""

from collections.abc import Iterator, Sequence
from itertools import compress, islice
from math import ceil

from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import FAILED, Expression, Values, applying
from refold.terms.frozen import Value
from refold.terms.term import Op, Term
from refold.terms.types import BOOL, NUMBERS, Type

_MOST_FOUND = 6
_BOUNDS_TRIED = 12
_LARGEST = 10**18
_NO_LITERALS = tuple, dict, frozenset, Term


def comparisons(bank: Bank, outputs: Values, count: int) -> Iterator[Expression]:
    """Of the `count` cheapest expressions of each type that has literals."""
    negated = [not output for output in outputs]
    if not (any(outputs) and any(negated)):
        return
    for type_ in list(bank.entries):
        if type_ is not BOOL and not type_.args and type_ not in bank.vocabulary.types.constructors:
            entries = bank.of(type_)[:count]
            bank.budget.spend(len(entries) * (1 + len(outputs) // 16))
            found = (
                test
                for entry in entries
                if entry.uses and bank.affords(entry.cost)
                for test in _tests(bank, type_, entry, outputs, negated)
            )
            yield from islice(found, _MOST_FOUND)


def _tests(
    bank: Bank, type_: Type, entry: Expression, outputs: Values, negated: Sequence[bool]
) -> Iterator[Expression]:
    true, false = set(compress(entry.values, outputs)), set(compress(entry.values, negated))
    if not true.isdisjoint(false) or FAILED in true or FAILED in false:
        return
    for op, values in (Op.EQ, true), (Op.NE, false):
        component = bank.vocabulary.find(op, type_, type_)
        if component and len(values) == 1 and not isinstance(min(values), _NO_LITERALS):
            yield applying(component, entry, bank.literal(min(values)))
    if type_ not in NUMBERS or None in true or None in false:
        return
    for low, high, is_above in (max(false), min(true), True), (max(true), min(false), False):
        if low < high and abs(low) < _LARGEST:
            yield from _bounded(bank, type_, entry, (low, high), is_above)


def _bounded(
    bank: Bank, type_: Type, entry: Expression, gap: tuple[Value, Value], is_above: bool
) -> Iterator[Expression]:
    """The true rows are on one side of the gap. Either bound of it may be the threshold itself."""
    low, high = gap
    strict, loose = (bank.vocabulary.find(op, type_, type_) for op in (Op.GT, Op.GE))
    suggested = (n for n in bank.vocabulary.prices.suggested if isinstance(n, int | float))
    whole = range(ceil(low), ceil(low) + _BOUNDS_TRIED)
    inside = [n for n in dict.fromkeys([0, low, high, *suggested, *whole]) if low <= n <= high]
    tests = []
    for bound in map(bank.literal, inside):
        sides = (entry, bound) if is_above else (bound, entry)
        own, other = (high, low) if is_above else (low, high)
        if strict and bound.values[0] != own:
            tests.append(applying(strict, *sides))
        if loose and bound.values[0] != other:
            tests.append(applying(loose, *sides))
    yield from sorted(tests, key=lambda test: test.cost)[:2]
