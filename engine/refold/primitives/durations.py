"""Functions of durations, and the operators on them and on dates."""

import operator
from datetime import timedelta

from refold.primitives.primitive import Inverse, Overload, Primitive, Python
from refold.terms.term import Head, Op

_UNITS = "days", "seconds", "microseconds", "milliseconds", "minutes", "hours", "weeks"
"""In the order of `timedelta`'s parameters."""

_MOMENTS = "Date", "Datetime"
_ORDERED = *_MOMENTS, "Time", "Timedelta"


def _count(unit: str) -> Inverse:
    def count(duration: timedelta) -> int:
        whole, rest = divmod(duration, timedelta(**{unit: 1}))
        if rest:
            raise ValueError
        return whole

    return Inverse(count)


def _in(unit: str) -> Primitive:
    return Primitive(
        f"timedelta.of_{unit}(count)",
        f"The duration of so many {unit}, to add or to subtract",
        lambda count: timedelta(**{unit: count}),
        Overload("Int -> Timedelta", inverse=_count(unit)),
        Overload("Float -> Timedelta"),
        python=Python(templates=(f"@datetime.timedelta({unit}={{0}})",)),
    )


def _total(unit: str) -> Primitive:
    seconds = timedelta(**{unit: 1}) // timedelta(seconds=1)
    return Primitive(
        f"timedelta.total_{unit}(duration)",
        f"The elapsed time in {unit}",
        lambda duration: timedelta.total_seconds(duration) / seconds,
        Overload("Timedelta -> Float"),
        python=Python(templates=(f"{{0.}}.total_seconds() / {seconds}",)),
    )


def _by_keywords() -> Python:
    keywords = [f"{unit}={{{position}}}" for position, unit in enumerate(_UNITS)]
    counts = range(1, len(_UNITS) + 1)
    return Python(
        templates=tuple(f"@datetime.timedelta({', '.join(keywords[:n])})" for n in counts)
    )


PRIMITIVES = [
    Primitive(
        f"timedelta.of(days, {', '.join(f'{unit}?' for unit in _UNITS[1:])})",
        "The duration of so many days, to add or to subtract",
        timedelta,
        Overload("Int -> Timedelta", inverse=_count("days")),
        python=_by_keywords(),
    ),
    *map(_in, ("weeks", "hours", "minutes", "seconds")),
    Primitive(
        "timedelta.days(duration)",
        "Its whole days",
        operator.attrgetter("days"),
        Overload("Timedelta -> Int"),
        python=Python(templates=("{0.}.days",)),
    ),
    Primitive(
        "timedelta.seconds(duration)",
        "Its seconds beyond whole days",
        operator.attrgetter("seconds"),
        Overload("Timedelta -> Int", enumerated=False),  # often mistaken for the total
        python=Python(templates=("{0.}.seconds",)),
    ),
    Primitive(
        "timedelta.total_seconds(duration)",
        "The elapsed time in seconds",
        timedelta.total_seconds,
        Overload("Timedelta -> Float"),
        python=Python(templates=("{0.}.total_seconds()",)),
    ),
    *map(_total, ("minutes", "hours")),
    Primitive(
        "timedelta.sum(durations)",
        "The total duration",
        lambda durations: sum(durations, timedelta()),
        Overload("List[Timedelta] -> Timedelta"),
        python=Python(templates=("@sum({0*}, @datetime.timedelta())",)),
    ),
]

_COMPARED = [Overload(f"{type_}, {type_} -> Bool") for type_ in _ORDERED]
_EXTREMES = [
    *(Overload(f"{type_}, {type_} -> {type_}", commutes=True) for type_ in _ORDERED),
    *(Overload(f"List[{type_}] -> {type_}") for type_ in _ORDERED),
]

OVERLOADS: dict[Head, list[Overload]] = {
    Op.ADD: [
        Overload(f"{type_}, Timedelta -> {type_}", inverse=Inverse(operator.sub, unknown=1))
        for type_ in (*_MOMENTS, "Timedelta")
    ],
    Op.SUB: [
        *(Overload(f"{type_}, {type_} -> Timedelta") for type_ in (*_MOMENTS, "Timedelta")),
        *(
            Overload(
                f"{type_}, Timedelta -> {type_}", inverse=Inverse(lambda a, b: b - a, unknown=1)
            )
            for type_ in _MOMENTS
        ),
    ],
    Op.MUL: [Overload("Timedelta, Int -> Timedelta")],
    Op.DIV: [Overload("Timedelta, Int -> Timedelta"), Overload("Timedelta, Timedelta -> Float")],
    Op.FLOOR_DIV: [Overload("Timedelta, Timedelta -> Int")],
    Op.GT: _COMPARED,
    Op.GE: _COMPARED,
    "abs": [Overload("Timedelta -> Timedelta")],
    "max": _EXTREMES,
    "min": _EXTREMES,
    "sorted": [Overload(f"List[{type_}] -> List[{type_}]") for type_ in _ORDERED],
    "str": [Overload("Timedelta -> Str")],
}
"""What other primitives do with these values."""
