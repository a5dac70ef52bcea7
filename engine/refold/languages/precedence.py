"""How tightly operators bind, in Python and so in `.rps` too."""

from enum import IntEnum, auto

from refold.terms.term import COMPARISONS, Op


class Precedence(IntEnum):
    """The levels, from the loosest to the tightest. `CHOICE` is that of a conditional."""

    GENERATOR = auto()
    CHOICE = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    UNION = auto()
    XOR = auto()
    INTERSECTION = auto()
    SUM = auto()
    PRODUCT = auto()
    SIGN = auto()
    POWER = auto()
    ATOM = auto()


PREFIX = {Op.NOT: Precedence.NOT, Op.NEG: Precedence.SIGN}
INFIX = {
    Op.OR: Precedence.OR,
    Op.AND: Precedence.AND,
    **dict.fromkeys([*COMPARISONS, Op.IN, Op.NOT_IN], Precedence.COMPARISON),
    Op.UNION: Precedence.UNION,
    Op.XOR: Precedence.XOR,
    Op.INTERSECTION: Precedence.INTERSECTION,
    **dict.fromkeys([Op.ADD, Op.SUB], Precedence.SUM),
    **dict.fromkeys([Op.MUL, Op.DIV, Op.FLOOR_DIV, Op.MOD], Precedence.PRODUCT),
    Op.POW: Precedence.POWER,
}
