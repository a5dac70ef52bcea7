"""Reads the standard library's constants, its functions as values, and its constructors.

timedelta(hours=2)              timedelta.of(0, 0, 0, 0, 0, 2)
Path("docs", "a.md")            path.of("docs") / "a.md"
"""

import math
import string
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, time
from functools import reduce

from refold.languages.python.interface import FUNCTIONS, METHODS
from refold.primitives.registry import BUILTINS
from refold.terms.library_values import Path, PureWindowsPath
from refold.terms.term import NONE, App, Lit, Op, Scalar, Term, app

_ALPHABETS = "ascii_letters", "ascii_lowercase", "ascii_uppercase", "digits", "punctuation"

CONSTANTS: dict[str, Scalar] = {
    **{f"math.{name}": getattr(math, name) for name in ("pi", "tau", "e", "inf")},
    **{f"string.{name}": getattr(string, name) for name in _ALPHABETS},
    **{f"datetime.{own.__name__}.min": own.min for own in (date, datetime, time)},
    **{f"datetime.{own.__name__}.max": own.max for own in (date, datetime, time)},
    "datetime.UTC": UTC,
    "datetime.timezone.utc": UTC,
}

_OPERATORS = {
    "add": "+",
    "sub": "-",
    "mul": "*",
    "truediv": "/",
    "floordiv": "//",
    "mod": "%",
    "pow": "**",
    "and_": "&",
    "or_": "|",
    "xor": "^",
    "eq": "==",
    "ne": "!=",
    "lt": "<",
    "le": "<=",
    "gt": ">",
    "ge": ">=",
}
_DEFINED = {
    "bool": "lambda x: not not x",
    "copy.copy": "lambda x: x",
    "copy.deepcopy": "lambda x: x",
    "divmod": "lambda a, b: (a // b, a % b)",
    "filter": "lambda keep, xs: (x for x in xs if (x if keep is None else keep(x)))",
    "math.fabs": "lambda x: abs(x + 0.0)",
    "iter": "lambda xs: (x for x in xs)",
    "map": "lambda change, xs: (change(x) for x in xs)",
    "math.isclose": "lambda a, b: abs(a - b) <= 1e-9 * max(abs(a), abs(b))",
    "pow": "lambda a, b: a ** b",
    **{f"operator.{name}": f"lambda a, b: a {sign} b" for name, sign in _OPERATORS.items()},
    "operator.neg": "lambda a: -a",
    "operator.not_": "lambda a: not a",
    **{f"str.{name}": f"lambda s: s.{name}()" for name in METHODS},
}
"""Library functions that are no built-ins of Refold's, in terms of those that are."""

_WITH_KEYWORDS = {
    "datetime.date": "date.of",
    "datetime.datetime": "datetime.of",
    "datetime.time": "time.of",
    "datetime.timedelta": "timedelta.of",
}
_PATHS = {
    "pathlib.Path": "path.of",
    "pathlib.PurePath": "path.windows" if issubclass(Path, PureWindowsPath) else "path.posix",
    f"pathlib.{repr(Path()).partition('(')[0]}": "path.of",
    "pathlib.PurePosixPath": "path.posix",
    "pathlib.PureWindowsPath": "path.windows",
}
CONSTRUCTORS = frozenset({*_WITH_KEYWORDS, *_PATHS, "decimal.Decimal"})
"""By their full names."""

SHOWN_NAMES = {"inf": "math.inf", "datetime": "datetime", "Decimal": "decimal.Decimal"} | {
    name.removeprefix("pathlib."): name for name in _PATHS
}
"""What the names in the `repr` of such a value stand for, whatever the file imports."""


def as_lambda(name: str) -> str | None:
    """The code of a library function that is passed as a value, with its fewest arguments."""
    if name not in FUNCTIONS or name in _DEFINED:
        return _DEFINED.get(name)
    parameters = ", ".join("xyzw"[: max(1, BUILTINS[FUNCTIONS[name]].arity[0])])
    return f"lambda {parameters}: {name}({parameters})"


def constructed(name: str, args: Sequence[Term], keywords: Mapping[str, Term]) -> Term | None:
    """The term for a call of one of the `CONSTRUCTORS`, or of `dict`. Otherwise None."""
    if name == "dict" and not args:
        return App(Op.DICT, tuple(x for key, value in keywords.items() for x in (Lit(key), value)))
    if name in _WITH_KEYWORDS:
        return _with_keywords(_WITH_KEYWORDS[name], args, keywords)
    if keywords or name not in CONSTRUCTORS:
        return None
    if name in _PATHS:
        first, *others = args or [Lit("")]
        start: Term = app(_PATHS[name], first)
        return reduce(lambda path, part: app(Op.DIV, path, part), others, start)
    return App("decimal.of", tuple(args or [Lit(0)]))


def _with_keywords(name: str, args: Sequence[Term], keywords: Mapping[str, Term]) -> Term | None:
    parameters = [parameter.removesuffix("?") for parameter in BUILTINS[name].parameters]
    others = parameters[len(args) :]
    if not keywords.keys() <= set(others):
        return None
    count = max([BUILTINS[name].arity[0], len(args), *(parameters.index(k) + 1 for k in keywords)])
    rest = (keywords.get(one, NONE if one == "tzinfo" else Lit(0)) for one in others)
    return App(name, (*args, *rest)[:count])
