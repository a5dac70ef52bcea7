"""Copies of the user's classes, which are never imported.

A copy has the same fields and options. Its methods and properties are given to it, and work their
results out from terms.
"""

import builtins
import dataclasses
import enum
from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NoReturn

from refold.languages.python.interface import CHECKED, Declared, ExceptionClass, Role

Members = Mapping[str, object]

_ARGUMENTS = "the arguments"
"""No attribute of a user's can have this name."""


def record_copy(record: Declared, members: Members) -> type:
    if record.role is Role.CLASS:
        return _ordinary_copy(record, members)
    if record.role is Role.NAMED_TUPLE:
        make: Callable[..., type] = namedtuple
        return type(record.name, (make(record.name, record.fields),), dict(members))
    by_keyword = record.parameters[record.positional :]
    return dataclasses.make_dataclass(
        record.name,
        [(name, object, dataclasses.field(kw_only=name in by_keyword)) for name in record.fields],
        namespace=dict(members),
        frozen="frozen" in record.options,
        order="order" in record.options,
        unsafe_hash="unsafe_hash" in record.options,
    )


def instance(copy: type, record: Declared, arguments: Sequence[object]) -> object:
    """The instance that an example has made from these, one for each parameter, unchecked."""
    if record.role is Role.NAMED_TUPLE:
        return copy(*arguments)
    made: object = object.__new__(copy)
    _store(made, record, arguments)
    return made


def arguments_of(value: object, record: Declared) -> Sequence[object]:
    """The inverse of `instance`."""
    if record.role is not Role.CLASS:
        return [getattr(value, name) for name in record.parameters]
    arguments: Sequence[object] = getattr(value, _ARGUMENTS)
    return arguments


def _ordinary_copy(record: Declared, members: Members) -> type:
    """Without methods for that, Python would compare and show addresses, which no term has."""

    def initialise(self: object, *args: object, **keywords: object) -> None:
        if CHECKED in record.options:
            _refuse()
        _store(self, record, by_position(record, args, keywords))

    def equals(self: object, other: object) -> bool:
        if type(other) is type(self) and vars(other) == vars(self):
            _refuse()
        return False

    own: dict[str, object] = {"__init__": initialise, "__repr__": _refuse}
    if "__eq__" not in members:
        own |= {"__eq__": equals, "__hash__": _refuse}
    return type(record.name, (), own | dict(members))


def _store(value: object, record: Declared, arguments: Sequence[object]) -> None:
    pairs = zip(record.attributes, arguments, strict=True)
    vars(value).update({name: argument for name, argument in pairs if name in record.held})
    vars(value)[_ARGUMENTS] = arguments


def _refuse(*_: object) -> NoReturn:
    raise TypeError("only the class itself could tell")


def enum_copy(declared: Declared, values: Mapping[str, object], members: Members) -> type:
    base, *mixed_in = declared.options
    mixin = getattr(builtins, mixed_in[0]) if mixed_in else None
    make: Any = getattr(enum, base)
    made: type = make(declared.name, list(values.items()), type=mixin)
    for name, member in members.items():
        setattr(made, name, member)
    return made


@cache
def exception_copy(exception: ExceptionClass) -> type[BaseException]:
    if not exception.bases:
        built_in: type[BaseException] = getattr(builtins, exception.name)
        return built_in
    return type(exception.name, tuple(map(exception_copy, exception.bases)), {})


def by_position(
    callee: Declared, args: Sequence[object], keywords: dict[str, object]
) -> list[object]:
    """The arguments of a call, one for each parameter."""
    given = list(args[: callee.positional])
    if callee.starred:
        given.append(tuple(args[callee.positional :]))
    return given + [keywords[name] for name in callee.parameters[len(given) :]]
