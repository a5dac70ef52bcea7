"""The specialists, which `goal.py` describes. Each is imported when a goal first needs it."""

from collections.abc import Iterator

from refold.synthesis.search.specialists.goal import Goal, Specialist
from refold.terms.types import (
    BOOL,
    DATE,
    DATETIME,
    DECIMAL,
    FLOAT,
    INT,
    STR,
    TIME,
    TIMEDELTA,
    list_of,
)

_PARSED = INT, FLOAT, DECIMAL, DATE, DATETIME, TIME, TIMEDELTA


def specialists_for(goal: Goal) -> Iterator[Specialist]:
    """Those that may reach a goal of this type, from the types of its variables."""
    if goal.type_ is STR:
        from refold.synthesis.search.specialists.formats.renderings import formatted
        from refold.synthesis.search.specialists.text.specialist import texts

        yield from (formatted, texts)
    if goal.type_ in _PARSED and goal.variables(STR):
        from refold.synthesis.search.specialists.formats.parsing import parsed

        yield parsed
    if goal.variables(STR):
        yield from _by_patterns(goal)
    if _may_be_numeric(goal):
        from refold.synthesis.search.specialists.numbers.specialist import numbers

        yield numbers


def _may_be_numeric(goal: Goal) -> bool:
    if goal.type_ in (INT, FLOAT):
        return True
    return goal.type_ in (BOOL, STR, list_of(INT)) and any(map(goal.variables, (INT, FLOAT)))


def _by_patterns(goal: Goal) -> Iterator[Specialist]:
    if goal.type_ is BOOL:
        from refold.synthesis.search.specialists.patterns.predicates import predicates

        yield predicates
    elif goal.type_ is STR:
        from refold.synthesis.search.specialists.patterns.lists import first_matches
        from refold.synthesis.search.specialists.patterns.substitutions import substitutions

        yield from (substitutions, first_matches)
    elif goal.type_ is list_of(STR):
        from refold.synthesis.search.specialists.patterns.lists import lists_of_texts

        yield lists_of_texts
    elif goal.type_ in (list_of(INT), list_of(FLOAT)):
        from refold.synthesis.search.specialists.patterns.lists import lists_of_numbers

        yield lists_of_numbers
    elif goal.type_ is INT and goal.is_task:
        from refold.synthesis.search.specialists.patterns.lists import counts

        yield counts
