"""How Python's names and Refold's symbols correspond. Reading and writing both go by this."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from refold.primitives.registry import BUILTINS
from refold.terms.term import Head, Op, Term


class Role(Enum):
    """What a declaration of the user's is in Python."""

    FUNCTION = auto()
    METHOD = auto()
    ATTRIBUTE = auto()  # a field or a property
    DATACLASS = auto()
    NAMED_TUPLE = auto()
    CLASS = auto()  # an ordinary one
    ENUM = auto()  # which, as a function, gives the member that has a value
    BY_NAME = auto()  # as in `Colour["RED"]`
    MEMBER = auto()  # of an enum


CHECKED = "checked"
"""The option of an ordinary class whose `__init__` may raise, so that no body may call it."""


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
    """For what is in a record or an enum, the symbol of that."""
    fields: tuple[str, ...] = ()
    """For a record, the attribute for each parameter, in the order of their declarations."""
    options: tuple[str, ...] = ()
    """Which of a dataclass's `frozen`, `order` and `unsafe_hash` are set, or an enum's bases."""
    is_cached: bool = False
    """A cache needs arguments that can be hashed."""
    is_async: bool = False
    receiver: str = ""
    """The name of a first parameter that holds no data, as `cls`. It is not among the others."""
    held: tuple[str, ...] = ()
    """Those of the `fields` that an instance has. An ordinary class may not store each argument."""
    value: Term | None = None
    """Of an enum's member."""

    @property
    def is_record(self) -> bool:
        return self.role in (Role.DATACLASS, Role.NAMED_TUPLE, Role.CLASS)

    @property
    def needs_an_instance(self) -> bool:
        return self.role in (Role.METHOD, Role.ATTRIBUTE)

    @property
    def short_name(self) -> str:
        """Without its class."""
        return self.name.rpartition(".")[2]

    @property
    def attributes(self) -> tuple[str, ...]:
        """For a record, the attribute for each of its `parameters`."""
        return self.fields if self.role is Role.CLASS else self.parameters


def members_of(enum: Declared, declared: Iterable[Declared]) -> list[Declared]:
    return [own for own in declared if own.role is Role.MEMBER and own.owner == enum.symbol]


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
