"""Undoes the selection of a field: the records that the outputs come from are explained.

    f([{"name": "a", "sales": 3}, {"name": "b", "sales": 9}]) = ["b", "a"]

Each output is the name of one record. Those records are the input, sorted by falling sales. So the
program is a map over that.
"""

from collections.abc import Iterator, Sequence

from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import (
    Component,
    Expression,
    Loop,
    Values,
    applying,
    attempt,
    combine,
)
from refold.synthesis.search.subgoals import Solver
from refold.synthesis.task_types import are_alike
from refold.terms.program import claim
from refold.terms.term import Op, Var
from refold.terms.types import Type
from refold.terms.walk import variables

_ITEM_COST = 1


def projected(solver: Solver, type_: Type, outputs: Values, depth: int) -> Iterator[Expression]:
    bank = solver.bank
    for lists, whole, field in _fields(bank):
        bank.budget.spend(2 * len(outputs))
        if are_alike(field.gives, type_):
            chosen = _holders(field, whole.values, [(output,) for output in outputs])
            if chosen:
                records = tuple(record for (record,) in chosen)
                found = solver.explain(lists.args[0], records, depth, True, field.cost)
                yield from (applying(field, record) for record in found)
        if type_.head == "List" and are_alike(field.gives, type_.args[0]) and any(outputs):
            chosen = _holders(field, whole.values, outputs)
            if chosen:
                yield from _mapped(solver, lists, chosen, field, depth)


def _fields(bank: Bank) -> Iterator[tuple[Type, Expression, Component]]:
    """Each list of records that is given, with its type, and with each of their fields."""
    for lists in [own for own in bank.entries if own.head == "List"]:
        record = lists.args[0]
        for whole in bank.given(lists):
            on_a_record = bank.vocabulary.taking(record).get((record,), ())
            yield from [(lists, whole, field) for field in on_a_record if field.selects]


def _holders(field: Component, lists: Values, wanted: Sequence[Values]) -> Values | None:
    """For each row, the records whose fields have the wanted values, if just one has each."""
    chosen = []
    for records, values in zip(lists, wanted, strict=False):
        fields = [attempt(field.function, own) for own in records] if type(records) is tuple else []
        if any(fields.count(value) != 1 for value in values):
            return None
        chosen.append(tuple(records[fields.index(value)] for value in values))
    return tuple(chosen)


def _mapped(
    solver: Solver, lists: Type, chosen: Values, field: Component, depth: int
) -> Iterator[Expression]:
    bank = solver.bank
    taken = {one.name for one in variables(*(variable.term for variable in bank.variables))}
    item, index = Var(claim("xyzw", taken)), Var(claim("ijk", taken))
    change = applying(field, Expression(item, (), _ITEM_COST, uses=1))
    cost = bank.vocabulary.prices.operation(Op.MAP) + change.cost
    for records in solver.explain(lists, chosen, depth, True, cost):
        if not isinstance(records.operation, Loop):  # `filtered_maps.py` has that as one loop
            yield combine(Loop(item, index, None, change), cost, records)
