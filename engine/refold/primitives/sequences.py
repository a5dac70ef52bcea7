"""Functions of lists. Most take a tuple or a text as well."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from refold.primitives.primitive import BUILT_IN, METHOD, Function, Overload, Primitive, Python, X
from refold.terms.term import NONE, Lit, Op, app


def _consuming(name: str) -> Python:
    """One of Python's built-ins that takes any iterable."""
    return Python("builtins", (f"@{name}({{0*}})",))


def _converting(name: str) -> Python:
    """One that may also be called without an argument."""
    return Python("builtins", (f"@{name}()", f"@{name}({{0*}})"))


def _unique(items: Sequence[object]) -> Iterable[object]:
    try:
        return dict.fromkeys(items).keys()
    except TypeError:  # lists and dictionaries have no hash
        return (item for i, item in enumerate(items) if items.index(item) == i)


def _index_of(choose: Function, summary: str) -> Overload:
    return Overload(
        "List[Num] -> Int",
        form=app("index", X, app(choose.__name__, X)),
        function=lambda items: items.index(choose(items)),
        summary=summary,
    )


PRIMITIVES = [
    Primitive(
        "len(items)",
        "The length or size: the number of items",
        len,
        Overload("List[a] -> Int"),
        Overload("Str -> Int"),
        Overload("Dict[k, v] -> Int"),
        Overload("Set[a] -> Int"),
        Overload("Any -> Int"),
        Overload(
            "Seq -> Int",
            form=app(Op.FLOOR_DIV, app("len", X), Lit(2)),
            function=lambda items: len(items) // 2,
            summary="The middle: half the length",
        ),
        python=BUILT_IN,
    ),
    Primitive(
        "count(items, item)",
        "The number of occurrences: how many times an item appears",
        lambda items, item: items.count(item),
        Overload("Seq, Item -> Int"),
        python=METHOD,
    ),
    Primitive(
        "index(items, item)",
        "The position at which an item is first found",
        lambda items, item: items.index(item),
        Overload("Seq, Item -> Int"),
        _index_of(max, "The index of the maximum: where the largest item is"),
        _index_of(min, "The index of the minimum: where the smallest item is"),
        python=METHOD,
    ),
    Primitive(
        "unique(items)",
        "With duplicates removed: each distinct item once, in the order of first occurrence",
        _unique,
        Overload("List[a] -> List[a]"),
        Overload("Str -> List[Str]"),
        python=Python(templates=("@dict.fromkeys({0*})",), is_lazy=True),
        example=("unique([1, 2, 1])", "[1, 2]"),
    ),
    Primitive(
        "reversed(items)",
        "In reverse order, from the last to the first",
        reversed,
        Overload("Seq -> List[Item]", enumerated=False),
        python=Python("builtins", is_lazy=True),
    ),
    Primitive(
        "all(items)",
        "Whether every item is true",
        all,
        Overload("List[Bool] -> Bool", rarity=-4),
        Overload("List[Any] -> Bool"),
        python=_consuming("all"),
    ),
    Primitive(
        "any(items)",
        "Whether some item is true",
        any,
        Overload("List[Bool] -> Bool", rarity=-4),
        Overload("List[Any] -> Bool"),
        python=_consuming("any"),
    ),
    Primitive(
        "enumerate(items, start?)",
        "Each item, numbered with its index",
        enumerate,
        Overload("Seq -> List[Tuple[Int, Item]]", enumerated=False),
        Overload("Seq, Int -> List[Tuple[Int, Item]]", enumerated=False),
        python=Python(
            "builtins", ("@enumerate({0*})", "@enumerate({0*}, start={1})"), is_lazy=True
        ),
    ),
    Primitive(
        "zip(items, …)",
        "The corresponding items at each position, paired as far as all the lists go",
        zip,
        Overload(
            "List[a] -> List[Tuple[a, a]]",
            form=app("zip", X, app(Op.SLICE, X, Lit(1), NONE, NONE)),
            function=lambda items: tuple(pairwise(items)),
            summary="The consecutive pairs: each item with the next, adjacent one",
        ),
        Overload("List[a], List[b] -> List[Tuple[a, b]]"),
        Overload("List[a], List[b], List[c] -> List[Tuple[a, b, c]]"),
        python=Python(
            "builtins",
            (
                "@zip({0*}, strict=False)",
                "@zip({0*}, {1*}, strict=False)",
                "@zip({0*}, {1*}, {2*}, strict=False)",
            ),
            is_lazy=True,
        ),
    ),
    Primitive(
        "list(items?)",
        "As a list. The items of a set come in rising order.",
        list,
        Overload("Str -> List[Str]", summary="The characters or letters of a string"),
        Overload("Set[a] -> List[a]", function=sorted),
        Overload("List[a] -> List[a]", enumerated=False),
        python=_converting("list"),
    ),
    Primitive("tuple(items?)", "As a tuple", tuple, python=_converting("tuple")),
]
