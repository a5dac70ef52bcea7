"""A guard calls a real function, after paying for what the call may take.

It is given the meter, the function and the arguments, of which a method's receiver is the first.
Most functions share one of a few guards, which differ in the arguments that they pay for.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from refold.sandbox.formatting import printable
from refold.sandbox.meter import Meter
from refold.sandbox.values import compared, consumed, counted, in_order, paired

Function = Callable[..., Any]
Guard = Callable[..., Any]

_ALL = range(1 << 30)
_FIRST, _SECOND, _LATER = _ALL[:1], _ALL[1:2], _ALL[1:]
_NONE = _ALL[:0]
_MOST_FOLLOWED_FREELY = 4


def table(*rows: tuple[Guard, str]) -> dict[str, Guard]:
    """The guard for each name, from rows of a guard and the names that have it."""
    return {name: guard for guard, names in rows for name in names.split()}


def quick(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
    """For a function whose time does not depend on its arguments, such as `len`."""
    meter.left -= 1
    return function(*args, **keywords)


@dataclass(frozen=True)
class Linear:
    """For a function whose time is about the size of its arguments, and of its result."""

    iterates: range = _NONE
    """The positions of the arguments that it runs through."""
    compares: range = _NONE
    """The positions of those that it compares or hashes, to any depth."""

    def __call__(self, meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
        given = list(args)
        for position, arg in enumerate(args):
            if position in self.iterates:
                given[position] = (compared if position in self.compares else consumed)(arg, meter)
            elif position in self.compares:
                meter.weigh(arg)
        return meter.charge(function(*given, **_weighed(meter, keywords)))


reads = Linear(compares=_ALL)
copies = Linear(iterates=_FIRST)
compares = Linear(iterates=_FIRST, compares=_ALL)
extends = Linear(iterates=_SECOND)
merges = Linear(iterates=_LATER, compares=_LATER)
combines = Linear(iterates=_LATER, compares=_ALL)
collects = Linear(iterates=_SECOND, compares=_ALL)


def _weighed(meter: Meter, keywords: dict[str, Any]) -> dict[str, Any]:
    """The keyword arguments, paid for. A `key` pays for each result, which will be compared."""
    for name, value in keywords.items():
        if name == "key" and callable(value):
            keywords[name] = partial(_key, meter, value)
        elif name in ("iterable", "data"):
            keywords[name] = compared(value, meter)
        else:
            meter.weigh(value)
    return keywords


def _key(meter: Meter, key: Function, item: object) -> object:
    return meter.weigh(key(item))


def looks_up(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
    """For a method that hashes its first argument, such as `dict.get`."""
    meter.left -= 1
    if len(args) > 1:
        meter.weigh(args[1])
    return function(*args, **keywords)


def shifts(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
    """For a method that moves the items of a list in one piece, such as `list.insert`."""
    meter.spend(1 + len(args[0]) // 256)
    return function(*args, **keywords)


def prints(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
    for value in (*args, *keywords.values()):
        printable(meter, value)
    return meter.charge(function(*args, **keywords))


def counts(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
    """For a function whose time is about the value of a number, such as `str.zfill`."""
    pay_for_numbers(meter, *args, *keywords.values())
    return reads(meter, function, *args, **keywords)


def pay_for_numbers(meter: Meter, *args: object) -> None:
    meter.spend(sum(abs(arg) for arg in args if isinstance(arg, int)))


@dataclass(frozen=True)
class Lazy:
    """For a function that gives an iterator, which then pays for each item."""

    iterates: range = _NONE
    skips: bool = False
    """Whether it may take many items for one that it gives. Then those pay too."""

    def __call__(self, meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
        meter.spend(1)
        given = list(args)
        for position in self.iterates[: max(0, len(args) - self.iterates.start)]:
            given[position] = in_order(args[position], meter)
            if self.skips or len(args) > _MOST_FOLLOWED_FREELY:
                given[position] = counted(given[position], meter)
        return counted(function(*given, **_weighed(meter, keywords)), meter)


generates = Lazy()
follows_first, follows_later, follows_all = Lazy(_FIRST), Lazy(_LATER), Lazy(_ALL)
skips_first, skips_second = Lazy(_FIRST, skips=True), Lazy(_SECOND, skips=True)
skips_all = Lazy(_ALL, skips=True)


def arranges(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
    """For a function that reads its arguments whole, and gives an iterator, such as `product`."""
    given = [
        arg if arg is None or isinstance(arg, int) else list(consumed(arg, meter)) for arg in args
    ]
    for _ in args:
        pay_for_numbers(meter, *args, *keywords.values())
    pay_for_numbers(meter, *keywords.values())
    return counted(function(*given, **_weighed(meter, keywords)), meter)


def is_not_called(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
    """For a class that is known only to `isinstance`."""
    meter.refuse(f"it calls {function.__name__}")


def tests(meter: Meter, function: Function, items: Any, /) -> Any:
    """For `any` and `all`, which may stop early."""
    return function(items if hasattr(items, "__next__") else consumed(items, meter))


def chooses(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
    """For `min` and `max`, which take one collection or several items."""
    return (compares if len(args) == 1 else reads)(meter, function, *args, **keywords)


def collects_pairs(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
    """For `dict`, whose keywords are plain data."""
    return meter.charge(function(*(paired(arg, meter) for arg in args), **keywords))


def adds_pairs(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
    """For `dict.update` and `defaultdict`, which have another argument before the pairs."""
    return collects_pairs(meter, partial(function, *args[:1]), *args[1:], **keywords)


def tallies(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
    """For `Counter`, its `update` and its `subtract`, whose keywords are plain data."""
    guard = compares if isinstance(function, type) else merges
    return guard(meter, partial(function, **meter.weigh(keywords)), *args)


def splits(meter: Meter, function: Function, /, *args: Any) -> Any:
    """For `divmod`, whose result has new parts."""
    return meter.weigh(function(*map(meter.charge, args)))


def copies_receiver(meter: Meter, function: Function, receiver: Any, /) -> Any:
    return function(meter.charge(receiver))
