"""What may be made of a loop's results: the expressions over a list that is yet to be found.

For a list of integers, and an integer as the result, the endings include `sum(·)`, `max(·)`,
`len(set(·))` and `sorted(·)[k]`. They are enumerated by a bank of their own, in which the list is
one more variable, with made-up values.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random

from refold.synthesis.search.bank import Bank, Variable
from refold.synthesis.search.expressions import FAILED, Expression, Values, compiled
from refold.synthesis.search.prices import VARIABLE
from refold.synthesis.task_types import are_alike
from refold.terms.frozen import Value
from refold.terms.term import Var
from refold.terms.types import Type, list_of

_LIST = Var("the list")
_LENGTHS = 4, 2, 5, 3, 6, 1, 4, 3
_POOL = 12
_LARGEST_TYPE = 4


@dataclass(frozen=True, eq=False)
class Ending:
    expression: Expression
    cost: int
    """Without the list."""
    function: Callable[[Sequence[Value]], Value]
    """Of the list, and then the task's inputs."""

    @property
    def uses_inputs(self) -> bool:
        return self.expression.uses > 1

    def after(self, loop: Expression) -> Expression:
        """With the loop in place of the list. It is paid for once, however often it is used."""
        whole = _plugged(self.expression, loop)
        return Expression(whole.operation, whole.args, self.cost + loop.cost, (), whole.uses)


class Endings:
    """For one task."""

    def __init__(self, task: Bank) -> None:
        self.task = task
        self._banks: dict[Type, Bank] = {}
        self._known: dict[Expression, Ending] = {}

    def of(self, item: Type, examples: Iterable[Value], gives: Type, effort: int) -> list[Ending]:
        """Those from a list of items like these examples to a type, the cheapest first."""
        if item.size > _LARGEST_TYPE and item not in self.task.vocabulary.present:
            return []
        if item not in self._banks:
            self._banks[item] = self._bank(item, examples)
        bank = self._banks[item]
        bank.grow(effort)
        alike = (bank.of(own) for own in bank.entries if are_alike(own, gives))
        found = [self._ending(entry) for entries in alike for entry in entries if entry.uses & 1]
        bank.budget.spend(len(found) // 4)
        return sorted(found, key=lambda ending: ending.cost)

    def _bank(self, item: Type, examples: Iterable[Value]) -> Bank:
        task, random = self.task, Random(0)
        pool = [value for value in dict.fromkeys(examples) if value is not FAILED][:_POOL] or [None]
        lists: Values = tuple(tuple(random.choices(pool, k=length)) for length in _LENGTHS)
        lists += ((pool[0], pool[0]), (pool[-1],))
        rows = [row % task.shown for row in range(len(lists))]
        variables = [Variable(_LIST, list_of(item), lists)]
        for own in task.variables:
            variables.append(Variable(own.term, own.type_, tuple(own.values[row] for row in rows)))
        bank = Bank(task.vocabulary, variables, len(lists), len(lists), task.budget)
        bank.needed = 1
        return bank

    def _ending(self, entry: Expression) -> Ending:
        if entry not in self._known:
            self._known[entry] = Ending(entry, entry.cost - VARIABLE, compiled(entry))
        return self._known[entry]


def _plugged(expression: Expression, loop: Expression) -> Expression:
    """In the bank of the endings, the task's variables come one place later than in its own."""
    if expression.operation is _LIST:
        return loop
    args = [_plugged(arg, loop) for arg in expression.args]
    uses = expression.uses >> 1 | (loop.uses if expression.uses & 1 else 0)
    return Expression(expression.operation, args, expression.cost, (), uses)
