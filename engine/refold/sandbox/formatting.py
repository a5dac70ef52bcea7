"""Turns values into text. A width is paid for, and a template reaches no attribute.

What would print an address, or a set in an order that differs between processes, is refused.
"""

import re
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from string import Formatter
from typing import Any, TypeVar

from refold.sandbox.meter import CHARACTERS_FOR_A_STEP, COLLECTIONS, Meter
from refold.sandbox.values import ATOMS, Class, has_arbitrary_order, parts

_NUMBER = re.compile(r"\d+")
_PERCENT_FIELD = re.compile(r"%(?:\([^()]*\))?([-+ #*.\d(]*)")
_LONGEST_WIDTH = 9

T = TypeVar("T")


def printable(meter: Meter, value: T, with_sets: bool = False) -> T:
    """The value, after paying for its text."""
    if type(value) in ATOMS:
        return meter.charge(value)
    for part in parts(meter.weigh(value)):
        kind = type(part)
        is_known = kind in ATOMS or kind in COLLECTIONS or isinstance(part, BaseException)
        factory = getattr(part, "default_factory", None)
        if not (is_known or kind is Class) or not (factory is None or type(factory) is Class):
            meter.refuse("it prints an object that has no fixed text")
        meter.is_arbitrary |= kind is OrderedDict  # whose text changed in Python 3.12
        if not with_sets and has_arbitrary_order(part):
            meter.refuse("it prints a set, whose order is not fixed")
    return value


def formatted(meter: Meter, value: object, conversion: int = -1, specification: str = "") -> str:
    """A field of an f-string. The conversion is the code of `r`, `s` or `a`, as in `ast`."""
    printable(meter, value)
    if conversion != -1:
        value = {"r": repr, "s": str, "a": ascii}[chr(conversion)](value)
    if isinstance(specification, str):
        _pay_for_widths(meter, specification)
    return meter.charge(format(value, specification))


def check_percent(meter: Meter, template: str | bytes, values: object) -> None:
    """Pays for `template % values`."""
    text = template if isinstance(template, str) else template.decode("latin-1")
    for specification in _PERCENT_FIELD.findall(meter.charge(text)):
        if "(" in specification:
            meter.refuse("a key in a template has brackets")
        if "*" in specification and isinstance(values, tuple):
            widths = (abs(own) for own in meter.charge(values) if isinstance(own, int))
            meter.spend(max(widths, default=0) // CHARACTERS_FOR_A_STEP)
        _pay_for_widths(meter, specification)
        if isinstance(values, dict):  # each field may print the same value
            meter.weigh(values)
    printable(meter, values)


def _pay_for_widths(meter: Meter, specification: str) -> None:
    for digits in _NUMBER.findall(specification):
        if len(digits) > _LONGEST_WIDTH:
            meter.exhaust()
        meter.spend(int(digits) // CHARACTERS_FOR_A_STEP)


class Templates(Formatter):
    """`str.format`, with plain fields alone."""

    def __init__(self, meter: Meter) -> None:
        self._meter = meter

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        if "." in field_name or field_name.startswith("["):
            self._meter.refuse("a template asks for a part of a value")
        return super().get_field(field_name, args, kwargs)

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return super().convert_field(printable(self._meter, value), conversion)

    def format_field(self, value: Any, format_spec: str) -> str:
        return formatted(self._meter, value, -1, format_spec)
