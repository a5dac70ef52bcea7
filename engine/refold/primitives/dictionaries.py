"""Functions of dictionaries."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from refold.primitives.primitive import METHOD, Inverse, Overload, Primitive, Python, X, Y
from refold.terms.frozen import FrozenDict
from refold.terms.term import Op, app

Table = Mapping[Any, Any]
Pairs = Iterable[tuple[Any, Any]]


def _most_frequent(items: Iterable[object], count: int) -> list[object]:
    return [item for item, _ in Counter(items).most_common(count)]


def _duplicates(items: Iterable[object]) -> list[object]:
    return [item for item, count in Counter(items).items() if count > 1]


def _grouped(pairs: Pairs) -> dict[Any, list[Any]]:
    groups: dict[Any, list[Any]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def _totals(pairs: Pairs) -> dict[Any, Any]:
    totals: dict[Any, Any] = {}
    for key, value in pairs:
        totals[key] = totals.get(key, 0) + value
    return totals


def _merged(tables: Iterable[Table]) -> Table:
    return {key: value for table in tables for key, value in table.items()}


def _inverted(table: Table) -> Table:
    return {value: key for key, value in table.items()}


PRIMITIVES = [
    Primitive(
        "items(table)",
        "The entries: a pair of each key and its value",
        dict.items,
        Overload("Dict[k, v] -> List[Tuple[k, v]]"),
        python=Python("method", is_lazy=True),
    ),
    Primitive(
        "keys(table)",
        "The keys",
        dict.keys,
        Overload("Dict[k, v] -> List[k]"),
        python=Python("method", ("{0.}",), is_lazy=True),
    ),
    Primitive(
        "values(table)",
        "The values",
        dict.values,
        Overload("Dict[k, v] -> List[v]"),
        python=Python("method", is_lazy=True),
    ),
    Primitive(
        "dict(pairs?)",
        "The dictionary that maps these keys to these values. Of equal keys, the last counts.",
        dict,
        Overload(
            "List[Tuple[k, v]] -> Dict[k, v]",
            inverse=Inverse(lambda table: tuple(table.items())),
        ),
        Overload(
            "List[k], List[v] -> Dict[k, v]",
            form=app("dict", app("zip", X, Y)),
            function=lambda keys, values: FrozenDict(zip(keys, values, strict=False)),
            summary="The dictionary from a list of keys and a list of values",
        ),
        python=Python("builtins", ("@dict()", "@dict({0*})")),
    ),
    Primitive(
        "get(table, key, default?)",
        "The value that a key looks up, or the default or None if the key is missing",
        dict.get,
        Overload("Dict[k, v], k, v -> v"),
        Overload("Dict[k, v], k -> v", may_give_none=True),
        python=METHOD,
    ),
    Primitive(
        "dict.fromkeys(keys, value)",
        "The dictionary that has the same initial value for each key",
        dict.fromkeys,
        Overload("List[k], v -> Dict[k, v]"),
        python=Python(templates=("@dict.fromkeys({0*}, {1})",)),
    ),
    Primitive(
        "dicts.counts(items)",
        "The frequency of each item: a counter of how many times it occurs",
        Counter,
        Overload("Seq -> Dict[Item, Int]"),
        python=Python(templates=("@dict(@collections.Counter({0*}))",)),
        example=('dicts.counts(["a", "b", "a"])', '{"a": 2, "b": 1}'),
    ),
    Primitive(
        "dicts.most_common(items, count?)",
        "The most frequent items, or the top so many, each with how often it occurs",
        lambda items, count=None: Counter(items).most_common(count),
        Overload("Seq -> List[Tuple[Item, Int]]"),
        Overload("Seq, Int -> List[Tuple[Item, Int]]"),
        python=Python(
            templates=(
                "@collections.Counter({0*}).most_common()",
                "@collections.Counter({0*}).most_common({1})",
            )
        ),
        example=('dicts.most_common(["a", "b", "b"], 1)', '[("b", 2)]'),
    ),
    Primitive(
        "lists.most_frequent(items, count)",
        "The top so many most common items, without their counts",
        _most_frequent,
        Overload("Seq, Int -> List[Item]"),
    ),
    Primitive(
        "lists.duplicates(items)",
        "The repeated items: each one that occurs more than once",
        _duplicates,
        Overload("Seq -> List[Item]"),
        example=("lists.duplicates([2, 1, 2, 2])", "[2]"),
    ),
    Primitive(
        "dicts.grouped(pairs)",
        "The values, grouped or collected in a list under each key",
        _grouped,
        Overload(
            "List[Tuple[k, v]] -> Dict[k, List[v]]",
            function=lambda pairs: {key: tuple(own) for key, own in _grouped(pairs).items()},
        ),
        example=('dicts.grouped([("a", 1), ("a", 2)])', '{"a": [1, 2]}'),
    ),
    Primitive(
        "dicts.totals(pairs)",
        "The total per key: the sum of the values for each",
        _totals,
        Overload("List[Tuple[k, v]] -> Dict[k, v]"),
        Overload(
            "Dict[k, Num], Dict[k, Num] -> Dict[k, Num]",
            form=app("dicts.totals", app(Op.ADD, app("items", X), app("items", Y))),
            function=lambda a, b: FrozenDict(_totals((*a.items(), *b.items()))),
            summary="Two dictionaries combined, by adding the values of common keys",
        ),
        example=('dicts.totals([("a", 1), ("a", 2)])', '{"a": 3}'),
    ),
    Primitive(
        "dicts.merged(tables)",
        "Several dictionaries, merged or combined into one. Later ones override earlier ones.",
        _merged,
        Overload("List[Dict[k, v]] -> Dict[k, v]"),
    ),
    Primitive(
        "dicts.inverted(table)",
        "The inverse or reverse mapping, with keys and values swapped",
        _inverted,
        Overload("Dict[k, v] -> Dict[v, k]"),
    ),
    Primitive(
        "dicts.without(table, key)",
        "With a key removed, dropped or omitted",
        lambda table, unwanted: {key: value for key, value in table.items() if key != unwanted},
        Overload("Dict[k, v], k -> Dict[k, v]"),
    ),
]
