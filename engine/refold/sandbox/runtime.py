"""The functions that instrumented code calls, under names that no code of a user's can have."""

import sys
from collections.abc import Callable
from functools import partial
from re import Match
from types import GeneratorType
from typing import Any

from refold.sandbox.formatting import formatted
from refold.sandbox.library.library import Library
from refold.sandbox.meter import Meter
from refold.sandbox.operators import contains, operators
from refold.sandbox.values import Class, compared, consumed, counted, in_order

MATCHED_CLASSES = {
    own.__name__: own for own in (bool, bytes, dict, float, int, list, set, str, tuple)
}
"""Those that a `case` may name."""


def hidden(name: str) -> str:
    return f"the {name}"


def runtime(meter: Meter, library: Library) -> dict[str, object]:
    operate = operators(meter)

    def delegated(items: Any) -> Any:
        """For `yield from`."""
        return items if type(items) is GeneratorType else counted(in_order(items, meter), meter)

    def each_consumed(rows: Any) -> Any:
        """For `for first, *rest in rows`."""
        return (consumed(row, meter) for row in in_order(rows, meter))

    def item(items: Any, key: Any) -> Any:
        if type(items) is Class:
            meter.refuse("it uses a type as a value")
        found = items[meter.weigh(key)]
        return meter.charge(found) if type(key) is slice or type(items) is Match else found

    def update(items: Any, key: Any) -> Callable[[str, Any], None]:
        """For `items[key] += value`, which reads the item before it evaluates the value."""
        old = item(items, key)

        def finish(name: str, value: Any) -> None:
            items[key] = operate[name](old, value)

        return finish

    def key(value: Any) -> Any:
        """For a key that is assigned to or deleted."""
        if type(value) is slice:
            meter.refuse("it assigns to a slice that it has made")
        return meter.weigh(value)

    def plain_exception(name: str, base: Any) -> type:
        if not (isinstance(base, type) and issubclass(base, Exception)):
            meter.refuse(f"it uses the class {name}")
        meter.spend(1_000)
        return type(name, (base,), {"__module__": ""})

    functions: dict[str, object] = {
        **operate,
        **{f"class {name}": own for name, own in MATCHED_CLASSES.items()},
        "attribute": library.attribute,
        "charge": meter.charge,
        "compared": partial(compared, meter=meter),
        "consumed": partial(consumed, meter=meter),
        "contains": partial(contains, meter),
        "delegated": delegated,
        "each_consumed": each_consumed,
        "formatted": partial(formatted, meter),
        "in_order": partial(in_order, meter=meter),
        "item": item,
        "key": key,
        "limits": (NameError, RecursionError, MemoryError),
        "module": library.module,
        "plain_exception": plain_exception,
        "slice": slice,
        "spend": meter.spend,
        "stop_at_limit": lambda: stop_at_limit(meter, sys.exception()),
        "update": update,
        "weigh": meter.weigh,
    }
    return {hidden(name): function for name, function in functions.items()}


def stop_at_limit(meter: Meter, error: BaseException | None) -> None:
    """Ends the run at an error that only this evaluation may have, which no code may catch."""
    if type(error) is NameError and error.name and "free variable" not in str(error):
        meter.refuse(f"it uses {error.name}")
    if isinstance(error, RecursionError | MemoryError):
        meter.exhaust()
