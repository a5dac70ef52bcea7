"""Expressions that some form of loop is far likelier to have than a bank's prices say.

In a scan, `state + item` is the start of most steps. Once the bank has that at about the price of
a variable, it soon comes by `max(0, state + item)`.
"""

from functools import partial

from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import FAILED, Component, Expression, attempt, combine
from refold.synthesis.search.prices import Prices
from refold.terms.term import Head
from refold.terms.types import NUMBERS

_COST, _FOR_A_PARTICULAR_NUMBER = 4, 5


def variable(bank: Bank, position: int) -> Expression:
    own = bank.variables[position]
    return Expression(own.term, (), own.cost, own.values, 1 << position)


def applied(component: Component, cost: int, *args: Expression) -> Expression:
    """With its values. `cost` is that of the operation alone."""
    whole = combine(component, cost, *args)
    whole.values = tuple(map(partial(attempt, component.function), *(arg.values for arg in args)))
    whole.partial = FAILED in whole.values
    return whole


def offer_arithmetic(bank: Bank, operator: Head, first: int, second: int) -> None:
    """On the variables at these positions, if they are numbers."""
    types = [bank.variables[position].type_ for position in (first, second)]
    component = bank.vocabulary.find(operator, *types)
    if component and component.gives in NUMBERS:
        args = variable(bank, first), variable(bank, second)
        cost = _COST - sum(arg.cost for arg in args)
        bank.offer([(component.gives, applied(component, cost, *args))])


def as_a_test(test: Expression, prices: Prices) -> Expression:
    """It costs extra if it has a number other than 0 that the words do not supply."""
    numbers = (arg.values[0] for arg in test.args if not arg.uses and not arg.args)
    if any(type(n) in (int, float) and n not in (0, *prices.suggested) for n in numbers):
        return test.with_extra_cost(_FOR_A_PARTICULAR_NUMBER)
    return test
