"""Hands out the stand-ins for what is known: by name, by import, and as attributes."""

import builtins
import re
from collections.abc import Callable
from functools import partial
from importlib import import_module
from io import StringIO
from typing import Any

from refold.sandbox.library.guards import Guard, is_not_called, prints
from refold.sandbox.library.known import CONSTANTS, FIELDS, METHODS, MODULES, STATIC_METHODS
from refold.sandbox.meter import Meter
from refold.sandbox.values import ATOMS, Class, Method, Module, Union

EXCEPTIONS = {
    name: value
    for name, value in vars(builtins).items()
    if isinstance(value, type) and issubclass(value, Exception) and "Group" not in name
}
"""Code holds the real ones, since making an exception does nothing else."""

_NEWER_METHODS = {"is_integer", "take_bytes"}
"""Those that the user's Python may have, where this one has not."""


class Library:
    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._stand_ins: dict[object, Any] = {}
        self.output = StringIO()
        """What `print` has written."""
        self.builtins: dict[str, object] = {
            **{name: self._member("builtins", name) for name in MODULES["builtins"]},
            **EXCEPTIONS,
            "BaseException": BaseException,
            "isinstance": self._is_instance,
            "print": self._print,
            "type": self._stand_in(type, self._type_of),
        }

    def module(self, name: str) -> Module:
        if name not in MODULES:
            self._meter.refuse(f"it uses the module {name}")
        return Module(name)

    def attribute(self, owner: Any, name: str) -> Any:
        kind = type(owner)
        methods = METHODS.get(kind)
        if methods and name in methods:
            return Method(methods[name], self._meter, getattr(kind, name), owner)
        if kind is Module:
            return self._member(owner.name, name)
        if kind is Class:
            return self._of_class(owner.real, name)
        if name in FIELDS.get(kind, "").split():
            return getattr(owner, name)
        if name == "args" and isinstance(owner, BaseException):
            return owner.args
        if name == "__name__" and isinstance(owner, type):
            return owner.__name__
        if kind is str and name == "maketrans":
            return self._of_class(str, name)
        if methods is not None and not hasattr(owner, name) and name not in _NEWER_METHODS:
            raise AttributeError(f"{kind.__name__!r} object has no attribute {name!r}")
        return self._meter.refuse(f"it uses the attribute {name}")

    def _member(self, module: str, name: str) -> Any:
        if name in MODULES[module]:
            return self._stand_in(getattr(import_module(module), name), MODULES[module][name])
        if name in CONSTANTS.get(module, "").split():
            value = getattr(import_module(module), name)
            return int(value) if isinstance(value, re.RegexFlag) else value
        if f"{module}.{name}" in MODULES:
            return Module(f"{module}.{name}")
        return self._meter.refuse(f"it uses {module}.{name}")

    def _stand_in(self, real: Any, guard: Guard) -> Any:
        if real not in self._stand_ins:
            if isinstance(real, type):
                self._stand_ins[real] = Class(guard, self._meter, real)
                self._stand_ins[real].real = real
            else:
                self._stand_ins[real] = partial(guard, self._meter, real)
        return self._stand_ins[real]

    def _of_class(self, real: type, name: str) -> Any:
        if name == "__name__":
            return real.__name__
        if guard := STATIC_METHODS.get(real.__name__, {}).get(name):
            return partial(guard, self._meter, getattr(real, name))
        if name not in METHODS.get(real, ()):
            self._meter.refuse(f"it uses {real.__name__}.{name}")

        def method(receiver: object, /, *args: object, **keywords: object) -> object:
            if not isinstance(receiver, real):
                raise TypeError(f"{real.__name__}.{name} does not apply to this object")
            return METHODS[real][name](
                self._meter, getattr(real, name), receiver, *args, **keywords
            )

        return method

    def _type_of(self, meter: Meter, _: object, /, *args: object) -> object:
        if len(args) != 1:
            meter.refuse("it makes a class")
        kind = type(args[0])
        if issubclass(kind, BaseException):
            return kind
        if kind.__module__ == "collections":
            return self._member("collections", kind.__name__)
        if kind not in ATOMS and kind not in METHODS:
            meter.refuse("it asks for the type of something other than plain data")
        return self._stand_in(kind, is_not_called)

    def _is_instance(self, value: object, classes: Any, /) -> bool:
        self._meter.spend(1)
        if type(classes) is Union:
            options = (type(None) if own is None else own for own in classes.options)
            return any(self._is_instance(value, own) for own in options)
        if type(classes) is tuple:
            return any(self._is_instance(value, own) for own in classes)
        real = classes.real if type(classes) is Class else classes
        if type(value) not in METHODS and not isinstance(value, BaseException):
            self._check_is_told_apart(real)
        return isinstance(value, real)

    def _check_is_told_apart(self, real: Any) -> None:
        """A stand-in is not of the class of what it stands for."""
        is_iterator_class = isinstance(real, type) and "__next__" in vars(real)
        if real in (type, partial) or (is_iterator_class and real.__module__ != "collections.abc"):
            self._meter.refuse("it asks for the type of something other than plain data")

    def _print(self, *values: object, **keywords: Any) -> None:
        if "file" in keywords:
            self._meter.refuse("it prints to a file")
        for _ in values:
            self._meter.charge(keywords.get("sep"))
        write: Callable[..., None] = partial(print, file=self.output)
        prints(self._meter, write, *values, **keywords)
