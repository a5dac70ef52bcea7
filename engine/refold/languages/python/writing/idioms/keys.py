"""Writes the primitives that take a list of keys or tests, with the function that made the list.

sorted_by(xs, [-x for x in xs])                 sorted(xs, key=lambda x: -x)
lists.positions_by(xs, [x > 0 for x in xs])     [i for i, x in enumerate(xs) if x > 0]
"""

from refold.languages.python.writing.comprehensions import of_one_parameter, renamed
from refold.languages.python.writing.constructs import Locals, Py, each
from refold.primitives import keyed
from refold.terms.term import TRUE, App, Lit, Op, Term, app

KEYED = frozenset(str(primitive.name) for primitive in keyed.PRIMITIVES)

_PARTS_OF_ENTRIES = "keys", "values"
_GIVING_POSITIONS = "lists.positions_by", "lists.position_by", "lists.last_position_by"


def with_key_function(name: str, items: Term, keys: Term, new: Locals) -> Term:
    """The call with a function of an item, where the primitive takes the list of the keys."""
    if function := _function(items, keys, new):
        return _call(name, items, function, new)
    key = new.new("key")
    if name in _GIVING_POSITIONS:
        return _call(name, keys, app(Op.LAMBDA, key, key), new)
    # The keys are any list, so each item is paired with its own.
    pair = new.new("pair")
    second = app(Op.LAMBDA, pair, app(Op.INDEX, pair, Lit(1)))
    return _without_keys(name, _call(name, app("zip", items, keys), second, new), new)


def _function(items: Term, keys: Term, new: Locals) -> Term | None:
    """The lambda that gives each item's key, if the keys are made from the items."""
    if keys is items:
        item = new.new()
        return app(Op.LAMBDA, item, item)
    if items.head == "items" and keys.head in _PARTS_OF_ENTRIES and keys.args == items.args:
        entry = app(Op.TUPLE, new.new(), new.new())
        return app(Op.LAMBDA, entry, entry.args[_PARTS_OF_ENTRIES.index(keys.head)])
    if items.head == "keys" and keys.head == "values" and keys.args == items.args:
        own = new.new("key")
        return app(Op.LAMBDA, own, app(Op.INDEX, items.args[0], own))
    if keys.head is not Py.EACH:
        return None
    key, target, source, test = keys.args
    is_over_the_items = source is items and test is TRUE
    # A filter of the items has been merged into the comprehension of the keys.
    is_merged = items is each(target, target, source, test)
    return app(Op.LAMBDA, target, key) if is_over_the_items or is_merged else None


def _call(name: str, items: Term, function: Term, new: Locals) -> Term:
    target, key = renamed(function, items, new)
    indexing = of_one_parameter(function, new)
    i, run, shared = new.new("i"), new.new("group"), new.new("is_separator")
    runs = app(Op.TUPLE, shared, run), app("groupby", items, indexing)
    numbered = app(Op.TUPLE, i, target), app("enumerate", items)
    match name:
        case "group_by":
            return app("dicts.grouped", each(app(Op.TUPLE, key, target), target, items))
        case "lists.unique_by":
            return app(name, items, app(Op.LAMBDA, target, key))
        case "lists.runs_by":
            return each(app(Py.DRAINED, run), *runs)
        case "lists.split_by":
            return each(app(Py.DRAINED, run), *runs, app(Op.NOT, shared))
        case "lists.takewhile_by":
            return app("takewhile", indexing, items)
        case "lists.dropwhile_by":
            return app("dropwhile", indexing, items)
        case "lists.partition_by":
            tests = key, app(Op.NOT, key)
            return App(Op.TUPLE, tuple(each(target, target, items, test) for test in tests))
        case "lists.positions_by":
            return each(i, *numbered, key)
        case "lists.position_by":
            return app("next", each(i, *numbered, key))
        case "lists.last_position_by":
            return app("max", each(i, *numbered, key))
    return app(name, items, indexing)


def _without_keys(name: str, result: Term, new: Locals) -> Term:
    """The result on the items, from that on the pairs of an item and its key."""

    def firsts(pairs: Term) -> Term:
        item = new.new()
        return each(item, app(Op.TUPLE, item, new.new()), pairs)

    match name:
        case "max_by" | "min_by":
            return app(Op.INDEX, result, Lit(0))
        case "group_by":
            entry, pair, pairs, _ = result.args[0].args
            key, _ = entry.args
            first = app(Op.INDEX, pair, Lit(0))
            return app("dicts.grouped", each(app(Op.TUPLE, key, first), pair, pairs))
        case "lists.runs_by" | "lists.split_by":
            return result.with_args((firsts(result.args[0]), *result.args[1:]))
        case "lists.partition_by":
            return result.with_args(map(firsts, result.args))
    return firsts(result)
