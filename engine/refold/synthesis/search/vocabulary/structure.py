"""The components that build a type's values and take them apart, which no primitive does.

List[Int]                     [x, *xs] and [x]
Tuple[Str, Int]               (a, b), t[0] and t[1]
Tuple[Int, Int]               those, and list(t)
a dictionary with the key "age"       d["age"]
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import itemgetter, methodcaller

from refold.primitives.primitive import Function, X, Y, placeholders
from refold.synthesis.search.expressions import LIST, Component
from refold.synthesis.search.prices import CONSTRUCTOR, Prices
from refold.synthesis.task_types import TaskTypes
from refold.terms.frozen import Record, Value
from refold.terms.term import NIL, App, Lit, Op, Term, app
from refold.terms.types import ANY, STR, Type, list_of

_MOST_FIELDS = 12
_PART = 3
_NESTING = 3
_UNCERTAIN_KEY = 4
"""The extra cost of a key that some dictionaries like its own do not have."""


def constructors(type_: Type, types: TaskTypes) -> Iterator[Component]:
    for name, fields in types.constructors.get(type_, {}).items():
        if fields:
            template = App(name, placeholders(len(fields)))
            yield Component(template, _record(name), fields, type_, CONSTRUCTOR, constructs=name)
    if type_.head == "List":
        (item,) = type_.args
        before, alone = app(Op.CONS, X, Y), app(Op.CONS, X, NIL)
        for first in [item, type_] if item is ANY else [item]:
            cost = CONSTRUCTOR if first is item else CONSTRUCTOR + _NESTING
            yield Component(before, _before, (first, type_), type_, cost, constructs=LIST)
            yield Component(alone, _together, (first,), type_, cost, constructs=LIST)
    if type_.head == "Tuple" and type_.args:
        template = App(Op.TUPLE, placeholders(len(type_.args)))
        yield Component(template, _together, type_.args, type_, CONSTRUCTOR)


def selectors(type_: Type, keys: dict[str, bool], prices: Prices) -> Iterator[Component]:
    """`keys` is what `field_names` gives."""
    if type_.head == "Tuple" and type_.args:
        for position, part in enumerate(type_.args):
            template = app(Op.INDEX, X, Lit(position))
            yield Component(template, itemgetter(position), (type_,), part, _PART, selects=True)
        item = type_.args[0] if len(set(type_.args)) == 1 else ANY
        yield Component(app("list", X), tuple, (type_,), list_of(item), prices.operation("list"))
    if type_.head == "Dict" and type_.args[0] is STR:
        held = type_.args[1]
        for key, is_certain in keys.items():
            cost = prices.field(key)
            if is_certain:
                template = app(Op.INDEX, X, Lit(key))
                yield Component(template, itemgetter(key), (type_,), held, cost, selects=True)
            else:
                template, get = app("get", X, Lit(key)), methodcaller("get", key)
                yield Component(template, get, (type_,), held, cost + _UNCERTAIN_KEY)


def field_names(rows: Sequence[tuple[Term, ...]]) -> dict[str, bool]:
    """The texts that recur as keys, and for each whether all dictionaries in its place have it."""
    places: dict[tuple[object, ...], list[Term]] = {}
    pending: list[tuple[tuple[object, ...], Term]]
    pending = [((i,), value) for row in rows for i, value in enumerate(row)]
    for place, value in pending:  # which grows
        if value.head is Op.DICT:
            places.setdefault(place, []).append(value)
            entries = zip(value.args[::2], value.args[1::2], strict=True)
            pending += [((*place, key), held) for key, held in entries]
        else:
            pending += [(place, part) for part in value.args]
    found: dict[str, bool] = {}
    for tables in places.values():
        filled = [table for table in tables if table.args]
        counts = Counter(key for table in filled for key in table.args[::2])
        for key, count in counts.items():
            if isinstance(key, Lit) and isinstance(key.value, str):
                is_certain = count == len(filled)
                if is_certain or count > 1:
                    found[key.value] = is_certain or found.get(key.value, False)
    return dict(sorted(found.items(), key=lambda entry: not entry[1])[:_MOST_FIELDS])


def _record(name: str) -> Function:
    return lambda *fields: Record((name, *fields))


def _before(item: Value, items: Value) -> Value:
    return item, *items


def _together(*parts: Value) -> Value:
    return parts
