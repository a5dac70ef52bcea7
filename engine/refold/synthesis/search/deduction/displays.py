"""Undoes a constructor: the outputs are taken apart, and each part is explained on its own.

The outputs ((1, "a"), (2, "b")) are pairs, of something that gives (1, 2) and something that gives
("a", "b"). So it is with records, with dictionaries of fixed keys, and with lists item by item.
"""

from collections.abc import Iterator
from itertools import chain

from refold.primitives.primitive import X, placeholders
from refold.synthesis.search.deduction.positions import Positions
from refold.synthesis.search.expressions import Component, Expression, Values
from refold.synthesis.search.prices import CONSTRUCTOR
from refold.synthesis.search.subgoals import Solver, applied
from refold.synthesis.search.vocabulary.structure import constructors
from refold.terms.frozen import FrozenDict
from refold.terms.term import App, Lit, Op, app
from refold.terms.types import ANY, Type, list_of

_LONGEST_SPELLED = 12
"""Of a list that is built item by item."""

_FOR_A_MOVED_ITEM = 3


def displayed(
    solver: Solver, positions: Positions, type_: Type, outputs: Values, depth: int
) -> Iterator[Expression]:
    """`depth` is that of the outputs. Only an item of a list of any length takes some of it."""
    types = solver.bank.vocabulary.types
    if type_.head == "Tuple" and type_.args:
        parts = list(zip(*outputs, strict=True))
        yield from applied(solver, next(constructors(type_, types)), parts, depth)
        yield from _as_tuple(solver, type_, outputs, depth)
    elif type_ in types.constructors and len({output[0] for output in outputs}) == 1:
        (name, *_), *fields = zip(*outputs, strict=True)
        for component in constructors(type_, types):
            if component.constructs == name:
                yield from applied(solver, component, fields, depth)
    elif type_.head == "Dict":
        yield from _as_record(solver, outputs, depth)
    elif type_.head == "List" and all(outputs):
        yield from _first_and_rest(solver, positions, type_, outputs, depth)


def _as_tuple(solver: Solver, type_: Type, outputs: Values, depth: int) -> Iterator[Expression]:
    """`tuple(items)`, if the parts are of one type."""
    if len(set(type_.args)) == 1:
        cost = solver.bank.vocabulary.prices.operation("tuple")
        conversion = Component(app("tuple", X), tuple, (list_of(type_.args[0]),), type_, cost)
        yield from applied(solver, conversion, [outputs], depth)


def _as_record(solver: Solver, outputs: Values, depth: int) -> Iterator[Expression]:
    """`{"name": a, "age": b}`, if all the outputs have the same texts as their keys."""
    keys = list(outputs[0])
    has_names = keys and all(isinstance(key, str) for key in keys)
    if has_names and len(outputs) > 1 and all(list(table) == keys for table in outputs):
        entries = zip(map(Lit, keys), placeholders(len(keys)), strict=True)
        template = App(Op.DICT, tuple(chain.from_iterable(entries)))
        cost = CONSTRUCTOR + len(keys)
        display = Component(template, FrozenDict, (ANY,) * len(keys), ANY, cost)
        columns = [tuple(table[key] for table in outputs) for key in keys]
        yield from applied(solver, display, columns, depth)


def _first_and_rest(
    solver: Solver, positions: Positions, type_: Type, outputs: Values, depth: int
) -> Iterator[Expression]:
    """`[first, *rest]`. It is cheaper if `first` is an item of an input, such as `xs[2]`.

    So a list that only rearranges items is not outdone by a chance formula.
    """
    firsts, rests = tuple(xs[0] for xs in outputs), tuple(xs[1:] for xs in outputs)
    is_moved = len(firsts) > 1 and any(positions.items(type_.args[0], firsts))
    lengths = set(map(len, outputs))
    may_be_written_out = (is_moved or len(lengths) == 1) and min(lengths) <= _LONGEST_SPELLED
    before = next(constructors(type_, solver.bank.vocabulary.types))
    for found in applied(
        solver, before, [firsts, rests], depth if may_be_written_out else depth - 1
    ):
        yield found.with_extra_cost(-_FOR_A_MOVED_ITEM) if is_moved else found
