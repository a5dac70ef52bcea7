"""Varies a date, a duration, a decimal or a path, to make a further input.

For `date(2031, 3, 7)` it may give `date(2031, 3, 9)` or `date(2028, 11, 30)`, and for
`Decimal("4.50")` it may give `Decimal("7.15")`.
"""

from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from random import Random

from refold.terms.frozen import Value
from refold.terms.library_values import PurePath

_DAYS_AWAY = 3, 40, 400


def value_like(model: Value, random: Random) -> Value:
    """A value of the model's class and precision. One of any other class stays as it is."""
    with suppress(ArithmeticError, ValueError):  # at the end of the calendar, or for the root
        match model:
            case datetime():
                return datetime.combine(_day(model.date(), random), _time(model.timetz(), random))
            case date():
                return _day(model, random)
            case time():
                return _time(model, random)
            case timedelta():
                step = timedelta(seconds=1) if model.seconds else timedelta(days=1)
                return step * random.randint(0, 2 * abs(model) // step + 2)
            case Decimal():
                return (model * random.randint(0, 300) / 100).quantize(model)
            case PurePath():
                return _path(model, random)
    return model


def _day(model: date, random: Random) -> date:
    most = random.choice(_DAYS_AWAY)
    return model + timedelta(random.randint(-most, most))


def _time(model: time, random: Random) -> time:
    second = random.randrange(60) if model.second else 0
    return model.replace(hour=random.randrange(24), minute=random.randrange(60), second=second)


def _path(model: PurePath, random: Random) -> PurePath:
    return random.choice(
        [
            model.parent / "new" / model.name,
            model.with_stem(f"{model.stem}.old"),
            model.with_stem("b"),
            type(model)(model.name),
        ]
    )
