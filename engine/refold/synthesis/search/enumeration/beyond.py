"""Tries the expressions that a bank would come to next, but only those of the type that is wanted.

Nearly all fail on the first row, and none is kept. So each takes a tenth of the work of an entry in
the bank, and the search sees several bits further.
"""

from collections.abc import Iterator
from itertools import islice
from operator import eq

from refold.synthesis.search.enumeration.bank import Arguments, Bank
from refold.synthesis.search.enumeration.behaviours import alternatives_kept
from refold.synthesis.search.expressions import (
    FAILED,
    FAILURES,
    Component,
    Expression,
    Values,
    applying,
    attempt,
    cost_of,
)
from refold.synthesis.task_types import are_alike
from refold.terms.types import Type

_FURTHEST = 12
_TRIALS_FOR_A_STEP = 3
_ROWS_FOR_A_STEP = 8


def beyond_the_bank(bank: Bank, type_: Type, outputs: Values, trials: int) -> Iterator[Expression]:
    return islice(_cheapest_first(bank, type_, outputs, trials), 2 * alternatives_kept(type_))


def further(bank: Bank, type_: Type, needed: int, trials: int) -> list[Expression]:
    """Those of the bank, and then such ones with all their values, where no outputs are known.

    Each uses one of the `needed` variables, and behaves unlike the others.
    """
    found = {one.values: one for one in bank.of(type_) if one.uses & needed}
    for component, choices in _next_choices(bank, type_, trials):
        for args in choices:
            one = applying(component, *args)
            if one.uses & needed and not any(arg.partial for arg in args):
                bank.budget.spend(1 + bank.rows // _ROWS_FOR_A_STEP)
                try:
                    one.values = tuple(map(component.function, *[arg.values for arg in args]))
                except FAILURES:
                    continue
                if found.setdefault(one.values, one).cost > one.cost:
                    found[one.values] = one
    return sorted(found.values(), key=cost_of)


def _cheapest_first(bank: Bank, type_: Type, outputs: Values, trials: int) -> Iterator[Expression]:
    for component, choices in _next_choices(bank, type_, trials):
        fitting = islice(_fitting(component, choices, outputs), 2)
        yield from (applying(component, *args) for args in fitting)


def _next_choices(
    bank: Bank, type_: Type, trials: int
) -> Iterator[tuple[Component, list[Arguments]]]:
    components = [own for own in bank.usable if are_alike(own.gives, type_)]
    for cost in range(bank.cost, bank.cost + _FURTHEST):
        if trials <= 0 or not bank.affords(cost):
            break
        bank.budget.spend(len(components))
        for component in components:
            choices = list(islice(bank.arguments(component, cost), max(0, trials)))
            trials -= len(choices)
            bank.budget.spend(len(choices) // _TRIALS_FOR_A_STEP)
            yield component, choices


def _fitting(
    component: Component, choices: list[Arguments], outputs: Values
) -> Iterator[Arguments]:
    function, first = component.function, outputs[0]
    for args in choices:
        try:
            if function(*[arg.values[0] for arg in args]) != first:
                continue
            columns = [arg.values[: len(outputs)] for arg in args]
            fits = all(map(eq, map(function, *columns), outputs))
        except FAILURES:
            continue
        is_defined = all(FAILED not in column for column in columns)
        is_idle = len(args) == 1 and columns[0] == outputs
        if fits and is_defined and not is_idle and _varies(component, args):
            yield args


def _varies(component: Component, args: Arguments) -> bool:
    """Whether it is more than a constant in disguise, as `n - n` is."""
    rows = zip(*(arg.values for arg in args), strict=True)
    return len({attempt(component.function, *row) for row in rows if FAILED not in row}) > 1
