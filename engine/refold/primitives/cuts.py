"""Functions that cut text: at a separator, at its ends, or where a piece is found."""

from refold.primitives.primitive import METHOD, Overload, Primitive


def _method(call: str, summary: str, *overloads: Overload) -> Primitive:
    """One of Python's own methods of `str`."""
    function = getattr(str, call.partition("(")[0])
    return Primitive(f"str.{call}", summary, function, *overloads, python=METHOD)


_IN_THREE = Overload("Str, Str -> Tuple[Str, Str, Str]", enumerated=False)

PRIMITIVES = [
    _method(
        "partition(text, separator)",
        "What is before the first separator, the separator, and what is after it",
        _IN_THREE,
    ),
    _method(
        "rpartition(text, separator)",
        "What is before the last separator, the separator, and what is after it",
        _IN_THREE,
    ),
    _method(
        "rsplit(text, separator, limit)",
        "Its parts, split at no more than so many of the last separators",
        Overload("Str, Str, Int -> List[Str]", enumerated=False),
    ),
    _method("splitlines(text)", "Its lines", Overload("Str -> List[Str]")),
    _method(
        "removeprefix(text, prefix)",
        "With a prefix removed, if it starts with that",
        Overload("Str, Str -> Str"),
    ),
    _method(
        "removesuffix(text, suffix)",
        "With a suffix removed, if it ends with that",
        Overload("Str, Str -> Str"),
    ),
    _method(
        "lstrip(text, characters?)",
        "Without leading spaces, or these characters, on the left",
        Overload("Str -> Str"),
        Overload("Str, Str -> Str", enumerated=False),
    ),
    _method(
        "rstrip(text, characters?)",
        "Without trailing spaces, or these characters, on the right",
        Overload("Str -> Str"),
        Overload("Str, Str -> Str", enumerated=False),
    ),
    _method(
        "find(text, piece)",
        "The position of the first occurrence of a substring, or -1",
        Overload("Str, Str -> Int"),
    ),
    _method(
        "rfind(text, piece)",
        "The position of the last occurrence of a substring, or -1",
        Overload("Str, Str -> Int"),
    ),
]
