"""Values as Python objects that cannot change, and so can be hashed.

The search computes with these. They are the objects that a Python program would have, with
Python's equality, in their immutable forms:

    [1, 2]          (1, 2)
    {1, 2}          frozenset({1, 2})
    {"a": 1}        FrozenDict({"a": 1}), which equals any with the same entries
    Node(1, None)   Record(("Node", 1, None))

A list and a tuple look the same, so it takes a type to turn such a value back into a term.
"""

from typing import Any

from refold.terms.term import Lit, Op, Term, is_constructor
from refold.terms.values import is_list, items_of

Value = Any
"""Whatever its type says. Nothing looks at one without knowing that."""


class FrozenDict(dict[Value, Value]):
    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class Record(tuple[Value, ...]):
    """The name of a constructor, and then the fields."""

    __slots__ = ()


def frozen(term: Term) -> Value:
    """The value as an immutable object. A bare name, such as a passed function, stays a term."""
    if isinstance(term, Lit):
        return term.value
    if is_list(term):
        return tuple(map(frozen, items_of(term)))
    parts = tuple(map(frozen, term.args))
    match term.head:
        case Op.TUPLE:
            return parts
        case Op.SET:
            return frozenset(parts)
        case Op.DICT:
            return FrozenDict(zip(parts[::2], parts[1::2], strict=True))
    return Record((term.head, *parts)) if is_constructor(term.head) else term
