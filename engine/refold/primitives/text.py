"""Functions of text."""

from collections.abc import Sequence

from refold.primitives.primitive import BUILT_IN, METHOD, Inverse, Overload, Primitive, Python, X
from refold.terms.term import Lit, Scalar, app


def _method(call: str, summary: str, *overloads: Overload) -> Primitive:
    """One of Python's own methods of `str`."""
    function = getattr(str, call.partition("(")[0])
    return Primitive(call, summary, function, *overloads, python=METHOD)


def _length_joined(separator: str, parts: Sequence[str]) -> int:
    return len(separator) * (len(parts) - 1) + sum(map(len, parts))


def _parts(text: str, separator: str) -> tuple[str, ...]:
    """Those that give this text when they are joined."""
    if separator and text:
        return tuple(text.split(separator))
    return tuple(text)


def _scalar_as_text(value: object) -> str:
    if not isinstance(value, Scalar):
        raise TypeError
    return str(value)


PRIMITIVES = [
    _method("upper(text)", "In capital letters", Overload("Str -> Str", 2)),
    _method("lower(text)", "In small letters", Overload("Str -> Str", 2)),
    _method(
        "strip(text, characters?)",
        "Without spaces, or these characters, at its ends",
        Overload("Str -> Str", 2),
        Overload("Str, Str -> Str", enumerated=False),
    ),
    _method("capitalize(text)", "With only its first letter a capital", Overload("Str -> Str", 2)),
    _method("swapcase(text)", "With each letter in the other case", Overload("Str -> Str", 3)),
    _method("title(text)", "With each word capitalised", Overload("Str -> Str", 3)),
    _method("startswith(text, start)", "Whether it starts so", Overload("Str, Str -> Bool", 3)),
    _method("endswith(text, end)", "Whether it ends so", Overload("Str, Str -> Bool", 3)),
    _method("isupper(text)", "Whether its letters are capitals", Overload("Str -> Bool", 2)),
    _method("islower(text)", "Whether its letters are small", Overload("Str -> Bool", 2)),
    _method("isdigit(text)", "Whether it is all digits", Overload("Str -> Bool", 2)),
    _method("isalpha(text)", "Whether it is all letters", Overload("Str -> Bool", 2)),
    _method("isalnum(text)", "Whether it is all letters and digits", Overload("Str -> Bool", 2)),
    _method(
        "split(text, separator?, limit?)",
        "Its words, or its parts between separators",
        Overload("Str -> List[Str]", 1),
        Overload("Str, Str -> List[Str]", 1),
        Overload("Str, Str, Int -> List[Str]", enumerated=False),
    ),
    Primitive(
        "join(separator, parts)",
        "The parts, with the separator between them",
        str.join,
        Overload("Str, List[Str] -> Str", 1, inverse=Inverse(_parts, unknown=1)),
        Overload(
            "List[Str] -> Str",
            enumerated=False,
            form=app("join", Lit(""), X),
            function="".join,
            loop_result=1,
        ),
        python=Python("method", ("{0.}.join({1*})",)),
        items=_length_joined,
    ),
    Primitive(
        "replace(text, old, new)",
        "With each occurrence of one piece replaced by another",
        str.replace,
        Overload("Str, Str, Str -> Str", 3),
        python=METHOD,
        items=lambda text, old, new: len(text) + str.count(text, old) * len(new),
    ),
    Primitive("ord(character)", "Its code point", ord, Overload("Str -> Int", 3), python=BUILT_IN),
    Primitive(
        "chr(code)",
        "The character at a code point",
        chr,
        Overload("Int -> Str", 3),
        python=BUILT_IN,
    ),
    Primitive(
        "str(value)",
        "A number, a truth value or None as text",
        _scalar_as_text,
        Overload("Num -> Str", 2),
        Overload("Bool -> Str", enumerated=False),
        Overload("Str -> Str", enumerated=False),
        python=BUILT_IN,
    ),
]
