"""The language of types. A type is a term, such as `List[Int]` or `Dict[k, v]`.

Declarations, inferred signatures, the primitives and the search all use these.
"""

import re

from refold.terms.term import App, Term, Var, app

Type = Term

ANY, INT, FLOAT, BOOL, STR = map(App, ["Any", "Int", "Float", "Bool", "Str"])
NUMBERS = INT, FLOAT
DATE, DATETIME, TIME, TIMEDELTA = map(App, ["Date", "Datetime", "Time", "Timedelta"])
DECIMAL, PATH = App("Decimal"), App("Path")

_TOKEN = re.compile(r"\w+|[\[\]]")


def list_of(item: Type) -> Type:
    return app("List", item)


def pair_of(first: Type, second: Type) -> Type:
    return app("Tuple", first, second)


def read_types(text: str) -> tuple[Type, ...]:
    """The types in a text such as `List[a], Int -> a`. A name in lower case is a variable."""
    levels: list[list[Type]] = [[]]
    for token in _TOKEN.findall(text):
        if token == "[":
            levels.append([])
        elif token == "]":
            parts = levels.pop()
            levels[-1][-1] = App(str(levels[-1][-1].head), tuple(parts))
        else:
            levels[-1].append(Var(token) if token.islower() else App(token))
    return tuple(levels[0])
