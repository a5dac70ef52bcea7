"""The lists in a bank that a loop may run over, the likeliest first.

For `xs`, the cheapest lists are `xs`, `xs[1:]`, `sorted(xs)` and more of their kind. Lists of other
items, such as `zip(xs, xs[1:])` or `chunks(xs, 2)`, are dearer, but are likelier to be of use than
a fifth list of numbers. So each list counts as dearer for those with the same items before it.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import FAILED, Component, Expression, Loop, Values, attempt
from refold.terms.frozen import Value
from refold.terms.term import Op, app
from refold.terms.types import NUMBERS, Type, list_of

_MAX_ITEMS = 240
"""In all the examples together."""

_FOR_A_FURTHER_LIST, _FOR_A_FURTHER_RANGE = 3, 2
_FOR_A_FURTHER_VARIABLE = 4
"""What the list uses, the body need not."""
_FOR_A_ZIP = 3
_FOR_A_MAP = 3
"""The body could do the same itself."""
_FOR_A_PART = 7
"""A loop is mostly over all of an input, and seldom over `str(len(xs))` or the keys of `xs[0]`."""


class Source(NamedTuple):
    expression: Expression
    """It gives a list in each shown row."""
    item: Type
    rank: int = 0
    """In bits, like a cost."""


def sources(bank: Bank) -> list[Source]:
    lists = sorted(_lists(bank, 24 + bank.size // 100), key=lambda source: source.rank)
    bank.budget.spend(3 * len(lists))
    return lists


def side_by_side(bank: Bank) -> Iterator[tuple[Type, Expression]]:
    """`zip` of two variables, at less than its price, if they are as long in every row."""
    lists = [own for own in enumerate(bank.variables) if own[1].type_.head == "List"]
    for (i, first), (j, second) in combinations(lists, 2):
        rows = list(zip(first.values, second.values, strict=True))
        if all(type(a) is type(b) is tuple and len(a) == len(b) for a, b in rows[: bank.shown]):
            values = tuple(
                attempt(lambda a, b: tuple(zip(a, b, strict=False)), *row) for row in rows
            )
            term, cost = app("zip", first.term, second.term), _FOR_A_ZIP + first.cost + second.cost
            pairs = list_of(app("Tuple", first.type_.args[0], second.type_.args[0]))
            yield pairs, Expression(term, (), cost, values, 1 << i | 1 << j, FAILED in values)


def without_reorderings(lists: list[Source], shown: int) -> Iterator[Source]:
    """Of those with the same items in another order, only the first."""
    seen: set[Values] = set()
    for source in lists:
        values = source.expression.values[:shown]
        items: Values = tuple(frozenset(Counter(own).items()) for own in values)
        if items not in seen:
            seen.add(items)
            yield source


def _lists(bank: Bank, limit: int) -> Iterator[Source]:
    for type_ in (own for own in bank.entries if own.head == "List"):
        worthy = (entry for entry in bank.of(type_) if _is_worth_a_loop(entry, bank.shown))
        seen: dict[Values, set[Value]] = {}  # with their items
        for entry in sorted(islice(worthy, limit), key=_rank):
            values = entry.values[: bank.shown]
            if values not in seen:
                own = {item for items in values for item in items}
                alike = sum(not own.isdisjoint(other) for other in seen.values())
                further = _FOR_A_FURTHER_RANGE if entry.root == "range" else _FOR_A_FURTHER_LIST
                seen[values] = own
                yield Source(entry, type_.args[0], _rank(entry) + further * alike.bit_length())


def _rank(entry: Expression) -> int:
    rank = entry.cost - _FOR_A_FURTHER_VARIABLE * (entry.uses.bit_count() - 1)
    if isinstance(entry.operation, Loop) and entry.operation.change:
        rank += _FOR_A_MAP
    if _is_made_of_a_part(entry):
        rank += _FOR_A_PART
    return rank


def _is_worth_a_loop(entry: Expression, shown: int) -> bool:
    """Not if it is written out item by item, or only wraps items, as `combinations(xs, 1)` does."""
    if not entry.uses or entry.is_built or any(arg.is_built for arg in entry.args):
        return False
    lists = entry.values[:shown]
    if not all(type(value) is tuple for value in lists):
        return False
    if not 0 < sum(map(len, lists)) <= _MAX_ITEMS:
        return False
    items = (item for own in lists for item in own)
    return entry.is_given or not all(type(item) is tuple and len(item) < 2 for item in items)


def _is_made_of_a_part(expression: Expression) -> bool:
    """Whether it comes from one item of a list or a text, or from a number that sums one up."""
    if isinstance(expression.operation, Component) and expression.args:
        takes, gives = expression.operation.takes[0], expression.operation.gives
        is_index = expression.operation.template.head is Op.INDEX
        if takes.head in ("List", "Str") and (is_index or gives in NUMBERS):
            return True
    return any(map(_is_made_of_a_part, expression.args[:1]))
