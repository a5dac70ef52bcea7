"""What `itertools` offers: running results, combinations, and ways to go through two lists."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, combinations, compress, permutations, zip_longest
from itertools import combinations_with_replacement as repeating_combinations
from math import comb, perm
from typing import Any

from refold.primitives.primitive import Function, Inverse, Overload, Primitive, Python, X
from refold.terms.term import app
from refold.terms.values import MAX_ITEMS

Items = Sequence[Any]

_MOST_CHOSEN = 20
"""To choose more items than this, or from more in every way, gives too large a result."""


def _totals(numbers: Items, start: float | None = None) -> Iterator[Any]:
    """Only numbers are added, since the totals of lists would take quadratic room."""
    if not all(isinstance(number, int | float) for number in numbers):
        raise TypeError
    return accumulate(numbers, initial=start)


def _differences(totals: Items) -> tuple[Any, ...]:
    return tuple(map(operator.sub, totals, (0, *totals)))


def _bits_of_products(numbers: Items) -> int:
    """Raises `TypeError` for a list or a text, which the other items would repeat."""
    return sum(int(abs(number)).bit_length() for number in numbers)


def _running(call: str, summary: str, combine: Function, name: str) -> Primitive:
    return Primitive(
        call,
        summary,
        lambda items: accumulate(items, combine),
        Overload("List[Num] -> List[Num]"),
        python=Python(templates=(f"@itertools.accumulate({{0*}}, @{name})",), is_lazy=True),
        bits=_bits_of_products if combine is operator.mul else None,
    )


def _subsets(items: Items) -> Iterable[Items]:
    return chain.from_iterable(combinations(items, size) for size in range(len(items) + 1))


def _size_of_choices(count: Function, length: int, size: int) -> int:
    """How many items the choices have in all. `count` tells how many choices there are."""
    if size > _MOST_CHOSEN:
        return MAX_ITEMS + 1
    return int(count(length, size)) * size


def _choices(call: str, summary: str, choose: Function, size: Function, *takes: str) -> Primitive:
    """One that gives lists where Python gives tuples, since their length is not fixed."""
    return Primitive(
        call,
        summary,
        lambda *args: map(list, choose(*args)),
        *(Overload(f"{own} -> List[List[a]]", function=choose) for own in takes),
        items=size,
    )


def _unzip(rows: Items) -> tuple[list[Any], ...]:
    return [first for first, _ in rows], [second for _, second in rows]


def _columns(height: int) -> Overload:
    """For a table of so many rows. It is a form, since inference cannot know the height."""

    def columns(rows: Items) -> Iterable[Items]:
        if len(rows) != height:
            raise ValueError
        return tuple(zip(*rows, strict=False))

    signature = f"List[List[a]] -> List[Tuple[{', '.join('a' * height)}]]"
    return Overload(signature, form=app("lists.columns", X), function=columns)


PRIMITIVES = [
    Primitive(
        "itertools.accumulate(numbers, start?)",
        "The running totals: the cumulative sum after each number, or balance from a start",
        _totals,
        Overload("List[Num] -> List[Num]", inverse=Inverse(_differences)),
        Overload("List[Num], Num -> List[Num]"),
        python=Python(
            templates=("@itertools.accumulate({0*})", "@itertools.accumulate({0*}, initial={1})"),
            is_lazy=True,
        ),
        example=("itertools.accumulate([1, 2, 3])", "[1, 3, 6]"),
    ),
    _running("lists.running_max(items)", "The rolling maximum: the highest so far", max, "max"),
    _running("lists.running_min(items)", "The rolling minimum: the lowest so far", min, "min"),
    _running(
        "lists.running_product(numbers)", "The cumulative products", operator.mul, "operator.mul"
    ),
    _choices(
        "itertools.combinations(items, size)",
        "Every way to choose so many of the items",
        combinations,
        lambda items, size: _size_of_choices(comb, len(items), size),
        "List[a], Int",
    ),
    _choices(
        "itertools.combinations_with_replacement(items, size)",
        "Every way to choose so many of the items, with repetition",
        repeating_combinations,
        lambda items, size: _size_of_choices(comb, max(0, len(items) + size - 1), size),
        "List[a], Int",
    ),
    _choices(
        "itertools.permutations(items, size?)",
        "Every ordering or arrangement of the items, or of so many of them",
        permutations,
        lambda items, *size: _size_of_choices(perm, len(items), *size or [len(items)]),
        "List[a]",
        "List[a], Int",
    ),
    _choices(
        "lists.subsets(items)",
        "The power set: all subsets or subsequences, from the shortest",
        _subsets,
        lambda items: len(items) * 2 ** min(len(items), _MOST_CHOSEN) // 2,
        "List[a]",
    ),
    Primitive(
        "itertools.zip_longest(firsts, seconds, filler?)",
        "The items at each position. The shorter list is padded with a fill value, or None.",
        lambda firsts, seconds, filler=None: zip_longest(firsts, seconds, fillvalue=filler),
        Overload("List[a], List[b] -> List[Tuple[a, b]]"),
        Overload("List[a], List[a], a -> List[Tuple[a, a]]"),
        python=Python(
            templates=(
                "@itertools.zip_longest({0*}, {1*})",
                "@itertools.zip_longest({0*}, {1*}, fillvalue={2})",
            ),
            is_lazy=True,
        ),
    ),
    Primitive(
        "itertools.compress(items, mask)",
        "The items that a mask of flags selects",
        compress,
        Overload("List[a], List[Bool] -> List[a]"),
        Overload("List[a], List[Int] -> List[a]"),
        python=Python("itertools", ("@itertools.compress({0*}, {1*})",), is_lazy=True),
    ),
    Primitive(
        "lists.interleave(firsts, seconds)",
        "The items of two lists in turn, alternating as far as both go",
        lambda firsts, seconds: chain.from_iterable(zip(firsts, seconds, strict=False)),
        Overload("List[a], List[a] -> List[a]"),
        example=("lists.interleave([1, 2], [8, 9])", "[1, 8, 2, 9]"),
    ),
    Primitive(
        "lists.unzip(pairs)",
        "The list of the first parts, and that of the second",
        _unzip,
        Overload(
            "List[Tuple[a, b]] -> Tuple[List[a], List[b]]",
            function=lambda pairs: tuple(map(tuple, _unzip(pairs))),
            inverse=Inverse(lambda lists: tuple(zip(*lists, strict=True))),
        ),
    ),
    Primitive(
        "lists.columns(rows)",
        "The table transposed, with a tuple for each column",
        lambda rows: zip(*rows, strict=False),
        _columns(2),
        _columns(3),
        python=Python(templates=("@zip(*{0.}, strict=False)",), is_lazy=True),
    ),
]
