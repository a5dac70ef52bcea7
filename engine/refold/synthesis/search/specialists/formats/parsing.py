"""The specialist for numbers, dates, times and durations that are read out of text.

"$1,234.50" to 1234.5       float(s.replace(",", "").strip("$"))
"12:30" to 750              int(s.split(":")[0]) * 60 + int(s.split(":")[1])
"7 Mar 2031" to a date      datetime.strptime(s, "%d %b %Y").date()
"""

from collections.abc import Iterator
from decimal import Decimal
from math import isfinite

from refold.synthesis.search.specialists.formats.columns import Column
from refold.synthesis.search.specialists.formats.moment_fields import numbers_of
from refold.synthesis.search.specialists.formats.number_reading import Number, is_usable
from refold.synthesis.search.specialists.formats.quantities import Wanted, quantities
from refold.synthesis.search.specialists.formats.sources import Sources
from refold.synthesis.search.specialists.formats.templates import RIVAL_MARGIN
from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.terms.types import DATE, DATETIME, DECIMAL, FLOAT, INT, TIME, TIMEDELTA, Type

_CLASSES: dict[Type, type] = {INT: int, FLOAT: float, DECIMAL: Decimal}
_MOST_RIVALS = 6
_MOST_PLACES = 12
_LARGEST = 1e18
_STEPS_TO_DEDUCE = 120
_BASES = {16: 6, 2: 6, 8: 8, 36: 10}


def parsed(goal: Goal) -> list[Piece]:
    sources = Sources.of(goal)
    if goal.type_ in _CLASSES:
        columns = _numbers(sources, goal)
    elif goal.type_ is TIMEDELTA:
        columns = _durations(sources)
    else:
        columns = _moments(sources, goal)
    fitting = {own.term: own.piece for own in columns if goal.outputs == own.values}
    found = sorted(fitting.values(), key=lambda piece: piece.cost)[:_MOST_RIVALS]
    return [piece for piece in found if piece.cost <= found[0].cost + RIVAL_MARGIN]


def _numbers(sources: Sources, goal: Goal) -> Iterator[Column]:
    if not all(abs(output) < _LARGEST and isfinite(output) for output in goal.outputs):
        return
    if goal.type_ is INT:
        for text in sources.texts:
            yield from (text.then("int", base, bits=bits) for base, bits in _BASES.items())
        for moment in sources.moments:
            if moment.written:
                goal.budget.spend(_STEPS_TO_DEDUCE)
                yield from numbers_of(moment)
    wanted = Wanted(list(map(float, goal.outputs)), list(map(_places, goal.outputs)))
    for number in (*sources.read, *sources.computed):
        goal.budget.spend(_STEPS_TO_DEDUCE)
        if goal.type_ is DECIMAL and number.exact:
            number = Number(number.exact, number.exact)
        for quantity in quantities(number, wanted):
            yield _as(_CLASSES[goal.type_], quantity)


def _places(number: float | Decimal) -> int:
    return len(f"{float(number):.{_MOST_PLACES}g}".partition(".")[2])


def _as(class_: type, number: Column) -> Column:
    if all(type(value) is class_ for value in number.values):
        return number
    return number.then({int: "round", float: "float", Decimal: "decimal.of"}[class_], bits=2)


def _durations(sources: Sources) -> Iterator[Column]:
    for number in (*sources.read, *sources.computed):
        if is_usable(number.column):
            for head in "of_seconds", "of_minutes", "of_hours", "of":
                yield number.column.then(f"timedelta.{head}", bits=3)


def _moments(sources: Sources, goal: Goal) -> Iterator[Column]:
    for moment in sources.moments:
        if goal.type_ is DATETIME:
            yield moment.column
        elif goal.type_ is DATE:
            yield moment.column.then("datetime.date", bits=1)
        elif goal.type_ is TIME:
            yield moment.column.then("datetime.time", bits=1)
