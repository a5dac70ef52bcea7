"""How tightly operators bind, in Python and so in `.rps` too."""

from enum import IntEnum, auto

from refold.terms.term import COMPARISONS, Op


class Binding(IntEnum):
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


PREFIX = {Op.NOT: Binding.NOT, Op.NEG: Binding.SIGN}
INFIX = {
    Op.OR: Binding.OR,
    Op.AND: Binding.AND,
    **dict.fromkeys([*COMPARISONS, Op.IN, Op.NOT_IN], Binding.COMPARISON),
    Op.UNION: Binding.UNION,
    Op.XOR: Binding.XOR,
    Op.INTERSECTION: Binding.INTERSECTION,
    **dict.fromkeys([Op.ADD, Op.SUB], Binding.SUM),
    **dict.fromkeys([Op.MUL, Op.DIV, Op.FLOOR_DIV, Op.MOD], Binding.PRODUCT),
    Op.POW: Binding.POWER,
}
