"""Functions of dictionaries."""

from refold.primitives.primitive import METHOD, Inverse, Overload, Primitive, Python

PRIMITIVES = [
    Primitive(
        "items(table)",
        "Each key with its value",
        dict.items,
        Overload("Dict[k, v] -> List[Tuple[k, v]]", 1),
        python=Python("method", is_lazy=True),
    ),
    Primitive(
        "keys(table)",
        "The keys",
        dict.keys,
        Overload("Dict[k, v] -> List[k]", 1),
        python=Python("method", ("{0.}",), is_lazy=True),
    ),
    Primitive(
        "values(table)",
        "The values",
        dict.values,
        Overload("Dict[k, v] -> List[v]", 1),
        python=Python("method", is_lazy=True),
    ),
    Primitive(
        "dict(pairs?)",
        "The dictionary of these keys and values. Of equal keys, the last counts.",
        dict,
        Overload(
            "List[Tuple[k, v]] -> Dict[k, v]",
            1,
            inverse=Inverse(lambda table: tuple(table.items())),
        ),
        python=Python("builtins", ("@dict()", "@dict({0*})")),
    ),
    Primitive(
        "get(table, key, default?)",
        "The value for a key, or else the default or None",
        dict.get,
        Overload("Dict[k, v], k, v -> v", 2),
        python=METHOD,
    ),
]
