"""Takes the values of a run to the forms that the search has, and back."""

from typing import Any

from refold.terms.frozen import FrozenDict, Value
from refold.terms.term import Term
from refold.terms.types import ANY, Type
from refold.terms.values import Refused, from_python

_LARGEST = 400
_LONGEST_RECORD = 3


def term_of_value(value: object) -> Term | None:
    """None for a value that is too large, or of a kind that the search does not have."""
    if isinstance(value, bytes) or (isinstance(value, range) and value[_LARGEST:]):
        return None
    try:
        term = from_python(list(value) if is_long_tuple(value) else value)  # type: ignore[call-overload]
    except Refused:
        return None
    return term if term.size <= _LARGEST else None


def is_long_tuple(value: object) -> bool:
    """The search has it as a list, since only those can be sliced and searched."""
    return isinstance(value, tuple) and len(value) > _LONGEST_RECORD


def freeze(value: Any) -> Value:
    kind = type(value)
    if kind is int or kind is str:
        return value
    if kind is list or kind is tuple:
        return tuple([item if type(item) is int else freeze(item) for item in value])
    if isinstance(value, dict):
        return FrozenDict({key: freeze(item) for key, item in value.items()})
    if kind is range:
        return tuple(value[: _LARGEST * _LARGEST])
    return frozenset(value) if kind is set else value


def thaw(value: Value, type_: Type) -> object:
    """A tuple becomes a list, unless its type says that it is one."""
    kind = type(value)
    if kind is tuple:
        if type_.head == "Tuple":
            return tuple(map(thaw, value, type_.args))
        inner = type_.args[0] if type_.args else ANY
        return [item if type(item) is int else thaw(item, inner) for item in value]
    if kind is FrozenDict:
        inner = type_.args[-1] if type_.args else ANY
        return {key: thaw(item, inner) for key, item in value.items()}
    return set(value) if kind is frozenset else value
