"""Guards for the functions that make functions, or that hand out the items of a collection."""

from collections import defaultdict
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any

from refold.sandbox.library.guards import Function, copies, pay_for_numbers
from refold.sandbox.meter import ITEMS_FOR_A_STEP, STEPS_FOR_A_LINK, Meter
from refold.sandbox.operators import contains, operators
from refold.sandbox.values import counted, in_order, is_data, parts

_STEPS_FOR_A_CACHE = 30


def cache(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
    """`cache` and `lru_cache`, whose functions hash their arguments."""
    meter.spend(_STEPS_FOR_A_CACHE)
    if any(map(callable, keywords.values())):
        meter.refuse("it names the function that it caches")
    if not (args and callable(args[0])):
        return partial(cache, meter, function(*meter.weigh(args), **meter.weigh(keywords)))
    plain = args[0]
    cached = function(lambda *own, **named: plain(*own, **named), *args[1:], **keywords)
    return lambda *own, **named: cached(*meter.weigh(own), **meter.weigh(named))


def comparison_key(meter: Meter, function: Function, /, mycmp: Function) -> Function:
    key = function(mycmp)
    return lambda item: meter.spend(STEPS_FOR_A_LINK) and key(item)


def with_arguments(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Function:
    """`partial`, whose function copies the arguments at each call."""
    made, size = function(*args, **keywords), len(args) + len(keywords)
    meter.spend(STEPS_FOR_A_LINK)
    return lambda *own, **named: meter.spend(1 + size // ITEMS_FOR_A_STEP) and made(*own, **named)


def item_getter(meter: Meter, function: Function, /, *keys: Any) -> Callable[[Any], Any]:
    function(*keys)  # for its error if there is none

    def get(items: Any) -> Any:
        found = tuple(meter.charge(items[meter.weigh(key)]) for key in keys)
        return found if len(keys) > 1 else found[0]

    return get


def operate(meter: Meter, function: Function, a: Any, b: Any, /) -> Any:
    """A function of the module `operator`, as the operator itself."""
    if function.__name__ == "contains":
        return contains(meter, b, a)
    return operators(meter)[function.__name__](a, b)


def iterator(meter: Meter, function: Function, /, *args: Any) -> Any:
    """`iter`, which gives an iterator back as it is."""
    if len(args) != 1:
        meter.refuse("it calls iter with a sentinel")
    meter.spend(1)
    return args[0] if hasattr(args[0], "__next__") else counted(in_order(args[0], meter), meter)


def flattened(meter: Meter, function: Function, rows: Any, /) -> Any:
    ordered = (in_order(row, meter) for row in counted(in_order(rows, meter), meter))
    return counted(function(ordered), meter)


def starred(meter: Meter, function: Function, apply: Any, rows: Any, /) -> Any:
    listed = (copies(meter, tuple, row) for row in in_order(rows, meter))
    return counted(function(apply, listed), meter)


def grouped(meter: Meter, function: Function, /, iterable: Any, key: Any = None) -> Any:
    def weighed_key(item: object) -> object:
        return meter.weigh(item if key is None else key(item))

    return counted(function(counted(in_order(iterable, meter), meter), weighed_key), meter)


def pop_any(meter: Meter, function: Function, items: set[object], /) -> object:
    """`set.pop`."""
    ordered = in_order(meter.charge(items), meter)
    if ordered is items:
        return function(items)
    items.remove(ordered[0])
    return ordered[0]


def repeated_keys(meter: Meter, function: Function, tally: Any, /) -> Any:
    """`Counter.elements`."""
    return counted(function(meter.charge(tally)), meter)


def heap_step(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
    """For a function that compares one item with a few of a list, such as `heappush`."""
    if args and isinstance(args[0], list) and function.__name__.startswith("heap"):
        meter.weigh(args[0])
    meter.weigh_comparison(args[:1], (args[1:], keywords))
    if callable(key := keywords.get("key")):
        keywords["key"] = lambda item: meter.weigh(key(item))
    meter.spend(8)
    return function(*args, **keywords)


def copies_of(meter: Meter, function: Function, items: Any, count: Any = 2, /) -> Any:
    """`tee`."""
    pay_for_numbers(meter, count)
    return tuple(counted(own, meter) for own in function(in_order(items, meter), count))


def copy(meter: Meter, function: Function, /, x: Any, memo: Any = None) -> Any:
    if memo is not None or not is_data(meter.weigh(x)):
        meter.refuse("it copies something other than plain data")
    for _ in parts(x):
        meter.spend(4)
    if function is not deepcopy:
        return function(x)
    # A factory may be a stand-in, whose copy would have a meter of its own.
    factories = (part.default_factory for part in parts(x) if type(part) is defaultdict)
    return deepcopy(x, {id(factory): factory for factory in factories})
