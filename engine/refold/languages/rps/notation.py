"""How operators and names are written. The reader and the printer both work from this."""

import re

from refold.languages.precedence import INFIX
from refold.languages.written import in_backticks
from refold.primitives.registry import BUILTINS
from refold.terms.term import Op

SPELLINGS = {op.value: op for op in INFIX} | {
    **dict.fromkeys(["=", "is"], Op.EQ),
    **dict.fromkeys(["≠", "is not"], Op.NE),
    **dict.fromkeys("·⋅×", Op.MUL),
    **dict.fromkeys("−–", Op.SUB),
    "≤": Op.LE,
    "≥": Op.GE,
}

DECLARATION_KEYWORDS = ("import", "data", "example", "trace", "def")
INNER_KEYWORDS = ("then", "else", "and", "or", "in", "is")
KEYWORDS = frozenset(
    {*DECLARATION_KEYWORDS, *INNER_KEYWORDS, "if", "not", "True", "False", "None", "Ω"}
)
_BARE_NAME = re.compile(r"[^\W\d]\w*")


def write_name(name: str) -> str:
    """The name as it is, or in backticks if it would not read back so."""
    if name in BUILTINS or (_BARE_NAME.fullmatch(name) and name not in KEYWORDS):
        return name
    return in_backticks(name)
