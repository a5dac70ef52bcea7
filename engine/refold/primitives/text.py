"""Functions of text."""

from collections.abc import Sequence

from refold.primitives.alphabets import LOWERCASE, PUNCTUATION
from refold.primitives.operators import sliced
from refold.primitives.primitive import (
    BUILT_IN,
    METHOD,
    Function,
    Inverse,
    Overload,
    Primitive,
    Python,
    X,
    Y,
)
from refold.terms.term import Lit, Op, Scalar, Term, app


def _method(call: str, summary: str, *overloads: Overload) -> Primitive:
    """One of Python's own methods of `str`."""
    function = getattr(str, call.partition("(")[0].removeprefix("str."))
    return Primitive(call, summary, function, *overloads, python=METHOD)


def _length_joined(separator: str, parts: Sequence[str]) -> int:
    return len(separator) * (len(parts) - 1) + sum(map(len, parts))


def _parts(text: str, separator: str) -> tuple[str, ...]:
    """Those that give this text when they are joined."""
    if separator and text:
        return tuple(text.split(separator))
    return tuple(text)


def _as_text(value: object) -> str:
    """Refuses a set, whose order is not fixed, and a value of a data type."""
    if not _is_printable(value):
        raise TypeError
    return str(value)


def _is_printable(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(_is_printable, value.items()))
    if isinstance(value, list | tuple):
        return all(map(_is_printable, value))
    return isinstance(value, Scalar)


def _scalars(values: Sequence[object]) -> Sequence[object]:
    """Refuses nested frozen values, which do not tell a list from a tuple."""
    if not all(isinstance(value, Scalar) for value in values):
        raise TypeError
    return values


def _test(name: str, summary: str) -> Primitive:
    return _method(f"{name}(text)", summary, Overload("Str -> Bool"))


def _form(signature: str, form: Term, function: Function, summary: str) -> Overload:
    return Overload(signature, form=form, function=function, summary=summary)


PRIMITIVES = [
    _method(
        "upper(text)",
        "In capital letters: converted to uppercase",
        Overload("Str -> Str"),
        _form(
            "Str -> Str",
            app(Op.ADD, app("upper", sliced(stop=Lit(1))), sliced(start=Lit(1))),
            lambda text: text[:1].upper() + text[1:],
            "With its first letter capitalized, and the rest as it is",
        ),
    ),
    _method(
        "lower(text)",
        "In small letters: converted to lowercase, so as to ignore case",
        Overload("Str -> Str"),
        _form(
            "Str -> Str",
            app(Op.ADD, app("lower", sliced(stop=Lit(1))), sliced(start=Lit(1))),
            lambda text: text[:1].lower() + text[1:],
            "With its first letter in lowercase, and the rest as it is",
        ),
    ),
    _method("str.casefold(text)", "In a form for caseless comparison", Overload("Str -> Str")),
    _method(
        "strip(text, characters?)",
        "Trimmed: without leading and trailing whitespace, or these characters",
        Overload("Str -> Str"),
        Overload("Str, Str -> Str", rarity=2),
        _form(
            "Str -> Str",
            app("strip", X, Lit(PUNCTUATION)),
            lambda text: text.strip(PUNCTUATION),
            "Without punctuation at its ends",
        ),
    ),
    _method(
        "capitalize(text)",
        "With only its first letter a capital, as in a sentence",
        Overload("Str -> Str"),
    ),
    _method("swapcase(text)", "With each letter's case toggled or flipped", Overload("Str -> Str")),
    _method("title(text)", "In title case, with each word capitalized", Overload("Str -> Str")),
    _method(
        "startswith(text, start)",
        "Whether it starts or begins with a prefix",
        Overload("Str, Str -> Bool"),
    ),
    _method("endswith(text, end)", "Whether it ends with a suffix", Overload("Str, Str -> Bool")),
    _test("isupper", "Whether its letters are capitals, in uppercase"),
    _test("islower", "Whether its letters are small, in lowercase"),
    _test("isdigit", "Whether it is all digits, as a whole number is"),
    _test("isalpha", "Whether it is all letters of an alphabet"),
    _test("isalnum", "Whether it is alphanumeric: all letters and digits, with no special one"),
    _test("str.isspace", "Whether it is all whitespace"),
    _test("str.istitle", "Whether it is in title case, with each word capitalized"),
    _test("str.isdecimal", "Whether it is all decimal digits"),
    _test("str.isnumeric", "Whether it is all numeric characters"),
    _test("str.isidentifier", "Whether it is a valid identifier, or name for a variable"),
    _test("str.isascii", "Whether it is all ASCII"),
    _test("str.isprintable", "Whether it is all printable, with no control character"),
    _method(
        "split(text, separator?, limit?)",
        "Its words, or its parts between separators or delimiters",
        Overload("Str -> List[Str]"),
        Overload("Str, Str -> List[Str]"),
        Overload("Str, Str, Int -> List[Str]", enumerated=False),
    ),
    Primitive(
        "join(separator, parts)",
        "The parts concatenated into one string, with the separator between them",
        str.join,
        Overload("Str, List[Str] -> Str", inverse=Inverse(_parts, unknown=1)),
        Overload(
            "List[Str] -> Str",
            form=app("join", Lit(""), X),
            function="".join,
        ),
        _form(
            "Str -> Str",
            app("join", Lit(" "), app("split", X)),
            lambda text: " ".join(text.split()),
            "With its whitespace normalized: multiple spaces collapsed into a single one",
        ),
        _form(
            "Str -> Str",
            app("join", Lit(""), app("split", X)),
            lambda text: "".join(text.split()),
            "With all whitespace removed",
        ),
        python=Python("method", ("{0.}.join({1*})",)),
        items=_length_joined,
    ),
    Primitive(
        "replace(text, old, new, count?)",
        "With each occurrence of a substring, or the first so many, replaced by another",
        str.replace,
        Overload("Str, Str, Str -> Str"),
        Overload("Str, Str, Str, Int -> Str", enumerated=False),
        _form(
            "Str, Str -> Str",
            app("replace", X, Y, Lit("")),
            lambda text, old: text.replace(old, ""),
            "With each occurrence of a character or a substring removed or deleted",
        ),
        _form(
            "Str, Str -> Str",
            app("replace", X, Y, Lit(""), Lit(1)),
            lambda text, old: text.replace(old, "", 1),
            "With the first occurrence of a character or a substring removed",
        ),
        python=METHOD,
        items=lambda text, old, new, _=None: len(text) + str.count(text, old) * len(new),
    ),
    Primitive(
        "ord(character)",
        "Its code point, or ASCII value",
        ord,
        Overload("Str -> Int"),
        _form(
            "Str -> Int",
            app("index", Lit(LOWERCASE), X),
            LOWERCASE.index,
            "The position of a letter in the alphabet",
        ),
        python=BUILT_IN,
    ),
    Primitive(
        "chr(code)",
        "The character with a code point, or ASCII value",
        chr,
        Overload("Int -> Str", inverse=Inverse(ord)),
        python=BUILT_IN,
    ),
    Primitive(
        "text.repr(value)",
        "A number or a string as Python code",
        lambda value: repr(*_scalars([value])),
        Overload("Str -> Str", enumerated=False),
        python=BUILT_IN,
    ),
    Primitive(
        "str(value)",
        "A value converted to a string, as Python prints it",
        _as_text,
        Overload("Num -> Str"),
        Overload("Bool -> Str", enumerated=False),
        Overload("Str -> Str", enumerated=False),
        Overload("Any -> Str", function=lambda value: str(*_scalars([value]))),
        Overload("List[a] -> Str", rarity=6, function=lambda items: str(list(_scalars(items)))),
        Overload("Tuple[a, b] -> Str", rarity=6, function=lambda pair: str(_scalars(pair))),
        python=BUILT_IN,
    ),
]
