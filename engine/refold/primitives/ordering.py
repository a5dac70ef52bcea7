"""Functions that put items in order, or rely on their being in order."""

import heapq
from bisect import bisect_left, bisect_right

from refold.primitives.primitive import Overload, Primitive, Python, X
from refold.terms.term import Lit, Op, app

PRIMITIVES = [
    Primitive(
        "sorted(items)",
        "Sorted in rising order: ascending, or alphabetical",
        sorted,
        Overload("List[a] -> List[a]"),
        Overload("Set[a] -> List[a]"),
        Overload("Dict[k, v] -> List[k]", summary="The keys, sorted"),
        Overload("Str -> List[Str]", summary="The characters, sorted"),
        Overload(
            "List[a] -> Bool",
            form=app(Op.EQ, X, app("sorted", X)),
            function=lambda items: list(items) == sorted(items),
            summary="Whether it is sorted, in increasing order",
        ),
        Overload(
            "Str -> Str",
            form=app("join", Lit(""), app("sorted", X)),
            function=lambda text: "".join(sorted(text)),
            summary="The text with its letters sorted",
        ),
        python=Python("builtins", ("@sorted({0*})",)),
    ),
    Primitive(
        "lists.descending(items)",
        "Sorted in falling order: descending, from the highest to the lowest",
        lambda items: sorted(items, reverse=True),
        Overload("List[a] -> List[a]"),
        Overload("Set[a] -> List[a]"),
        python=Python(templates=("@sorted({0*}, reverse=True)",)),
    ),
    Primitive(
        "heapq.nlargest(count, items)",
        "The top so many: the largest items, from the highest down",
        heapq.nlargest,
        Overload("Int, List[a] -> List[a]"),
        python=Python("heapq", ("@heapq.nlargest({0}, {1*})",)),
    ),
    Primitive(
        "heapq.nsmallest(count, items)",
        "The bottom so many: the smallest items, from the lowest up",
        heapq.nsmallest,
        Overload("Int, List[a] -> List[a]"),
        python=Python("heapq", ("@heapq.nsmallest({0}, {1*})",)),
    ),
    Primitive(
        "bisect.bisect_left(items, item)",
        "The leftmost position at which to insert an item into a sorted list",
        bisect_left,
        Overload("List[a], a -> Int"),
        python=Python("bisect"),
    ),
    Primitive(
        "bisect.bisect_right(items, item)",
        "The rightmost position at which to insert an item into a sorted list",
        bisect_right,
        Overload("List[a], a -> Int"),
        python=Python("bisect"),
    ),
]
