"""How Python's names and Refold's symbols correspond. Reading and writing both go by this."""

from dataclasses import dataclass
from enum import Enum, auto

from refold.primitives.registry import BUILTINS
from refold.terms.term import Head, Op


class Role(Enum):
    """What a declaration of the user's is in Python."""

    FUNCTION = auto()
    METHOD = auto()
    ATTRIBUTE = auto()  # a field or a property
    DATACLASS = auto()
    NAMED_TUPLE = auto()


@dataclass(frozen=True)
class Declared:
    """A function, field or class of the user's. Terms take all its arguments by position."""

    symbol: str
    name: str
    """As Python code reaches it: `size`, or `Tree.build` for a static method."""
    role: Role
    parameters: tuple[str, ...]
    positional: int
    """How many of them Python takes by position."""
    starred: bool = False
    """Whether the one after those is `*args`."""
    owner: str = ""
    """For a method or a property, the symbol of its class."""
    fields: tuple[str, ...] = ()
    """For a record, its parameters in the order in which they are declared and shown."""
    options: tuple[str, ...] = ()
    """For a dataclass, which of `frozen`, `order` and `unsafe_hash` are set."""
    is_cached: bool = False
    """A cache needs arguments that can be hashed."""

    @property
    def is_record(self) -> bool:
        return self.role in (Role.DATACLASS, Role.NAMED_TUPLE)


@dataclass(frozen=True)
class ExceptionClass:
    """A built-in exception, or a class of the user's that adds nothing to its bases."""

    name: str
    bases: tuple["ExceptionClass", ...] = ()
    """Empty for a built-in one."""


BINARY: dict[str, Head] = {
    "Add": Op.ADD,
    "Sub": Op.SUB,
    "Mult": Op.MUL,
    "Div": Op.DIV,
    "FloorDiv": Op.FLOOR_DIV,
    "Mod": Op.MOD,
    "Pow": Op.POW,
    "BitOr": Op.UNION,
    "BitXor": Op.XOR,
    "BitAnd": Op.INTERSECTION,
    "LShift": "int.shift_left",
    "RShift": "int.shift_right",
}
COMPARISONS = {
    "Eq": Op.EQ,
    "NotEq": Op.NE,
    "Lt": Op.LT,
    "LtE": Op.LE,
    "Gt": Op.GT,
    "GtE": Op.GE,
    "In": Op.IN,
    "NotIn": Op.NOT_IN,
}
"""Both by the name of the operator's class in `ast`."""

_READ = [(own, own.python.owner) for own in BUILTINS.values() if own.python and own.python.owner]

METHODS = {own.short_name: str(own.name) for own, owner in reversed(_READ) if owner == "method"}
"""The primitives that are methods in Python: from `zfill` to `str.zfill`. The first counts."""

FUNCTIONS = {
    f"{owner}.{own.short_name}".removeprefix("builtins."): str(own.name)
    for own, owner in _READ
    if owner != "method"
}
"""Those that are functions there: from `math.gcd` to `gcd`, and from `len` to `len`."""

CLASSES = frozenset({"bool", "dict", "float", "int", "list", "set", "str", "tuple"})
CLASS_SYMBOLS = frozenset(map(str.capitalize, CLASSES))
"""Those that `isinstance` knows, as Python and as a term name them."""
