"""How each built-in is written.

In a spelling, `{0}` is the first argument, `{0.}` the same as the object of a dot, and `{0*}` the
same where any iterable will do. `@` marks a name from the built-ins or from the standard library.
"""

from refold.languages.python.interface import MATH, METHODS
from refold.languages.python.writing.constructs import Py

MODULES = frozenset({"collections", "itertools", "math", "operator"})


ITERATORS = {
    ("accumulate", 1): "@itertools.accumulate({0*})",
    ("accumulate", 2): "@itertools.accumulate({0*}, {1})",
    ("columns", 1): "@zip(*{0.}, strict=False)",
    ("cross", 2): "@itertools.product({0*}, {1*})",
    ("enumerate", 1): "@enumerate({0*})",
    ("enumerate", 2): "@enumerate({0*}, start={1})",
    ("groupby", 1): "@itertools.groupby({0*})",
    ("items", 1): "{0.}.items()",
    ("keys", 1): "{0.}",
    ("pairs", 1): "@itertools.combinations({0*}, 2)",
    ("pairwise", 1): "@itertools.pairwise({0*})",
    ("range", 1): "@range({0})",
    ("range", 2): "@range({0}, {1})",
    ("range", 3): "@range({0}, {1}, {2})",
    ("reversed", 1): "@reversed({0})",
    ("values", 1): "{0.}.values()",
    ("zip", 2): "@zip({0*}, {1*}, strict=False)",
    ("zip", 3): "@zip({0*}, {1*}, {2*}, strict=False)",
}
"""By head and number of arguments. These are lists in a term, and only iterable in Python."""

_SPECIAL: dict[tuple[str, int], str] = {
    (Py.DRAINED, 1): "@list({0*})",
    ("binary", 1): '@format({0}, "b")',
    ("Counter", 1): "@collections.Counter({0*})",
    ("descending", 1): "@sorted({0*}, reverse=True)",
    ("join", 2): "{0.}.join({1*})",
    ("max or else", 2): "@max({0*}, default={1})",
    ("max_by", 2): "@max({0*}, key={1})",
    ("min or else", 2): "@min({0*}, default={1})",
    ("next", 1): "@next({0*})",
    ("next", 2): "@next({0*}, {1})",
    ("min_by", 2): "@min({0*}, key={1})",
    ("prod", 1): "@math.prod({0*})",
    ("setdefault", 2): "{0.}.setdefault({1}, [])",
    ("sorted_by", 2): "@sorted({0*}, key={1})",
    ("unique", 1): "@list(@dict.fromkeys({0*}))",
}
_CONSUMERS = {"all", "any", "dict", "list", "max", "min", "set", "sorted", "sum", "tuple"}


def spelling(name: str, arity: int) -> str:
    holes = [f"{{{position}}}" for position in range(arity)]
    if special := _SPECIAL.get((name, arity)):
        return special
    if name in METHODS:
        return f"{{0.}}.{name}({', '.join(holes[1:])})"
    if name in _CONSUMERS and arity == 1:
        return f"@{name}({{0*}})"
    return f"@{'math.' * (name in MATH)}{name}({', '.join(holes)})"
