"""How operators and names are written. The reader and the printer both work from this."""

import re
import unicodedata
from enum import IntEnum, auto

from refold.terms.term import Op


class Binding(IntEnum):
    """How tightly an operator binds: as in Python."""

    CONDITIONAL = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    UNION = auto()
    XOR = auto()
    INTERSECTION = auto()
    SUM = auto()
    PRODUCT = auto()
    NEGATION = auto()
    POWER = auto()
    ATOM = auto()


PREFIX = {Op.NOT: Binding.NOT, Op.NEG: Binding.NEGATION}
INFIX = {
    Op.OR: Binding.OR,
    Op.AND: Binding.AND,
    **dict.fromkeys(
        [Op.EQ, Op.NE, Op.LT, Op.LE, Op.GT, Op.GE, Op.IN, Op.NOT_IN], Binding.COMPARISON
    ),
    Op.UNION: Binding.UNION,
    Op.XOR: Binding.XOR,
    Op.INTERSECTION: Binding.INTERSECTION,
    **dict.fromkeys([Op.ADD, Op.SUB], Binding.SUM),
    **dict.fromkeys([Op.MUL, Op.DIV, Op.FLOOR_DIV, Op.MOD], Binding.PRODUCT),
    Op.POW: Binding.POWER,
}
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


def read_name(text: str) -> str:
    unquoted = text[1:-1].replace("``", "`") if text.startswith("`") else str(text)
    return unicodedata.normalize("NFC", unquoted)


def write_name(name: str) -> str:
    if _BARE_NAME.fullmatch(name) and name not in KEYWORDS:
        return name
    return f"`{name.replace('`', '``')}`"
