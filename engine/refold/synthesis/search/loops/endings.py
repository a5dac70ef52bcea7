"""What may be made of a loop's results: the expressions over a list that is yet to be found.

For a list of integers, and an integer as the result, the endings include `sum(·)`, `max(·)`,
`len(set(·))` and `sorted(·)[k]`. They are enumerated by a bank of their own, in which the list is
one more variable, with made-up values.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from refold.synthesis.search.enumeration.bank import Bank, Variable
from refold.synthesis.search.expressions import FAILED, Component, Expression, Values, compiled
from refold.synthesis.search.prices import VARIABLE
from refold.synthesis.search.terms import term_of
from refold.synthesis.task_types import are_alike
from refold.terms.frozen import Value
from refold.terms.term import App, Op, Var
from refold.terms.types import NUMBERS, Type, list_of

_LIST = Var("the list")
_LENGTHS = 4, 2, 5, 3, 6, 1, 4, 3
_POOL = 12
_SIMPLEST, _DERIVED = 40, 6
_LARGEST_TYPE = 4


@dataclass(frozen=True, eq=False)
class Ending:
    expression: Expression
    cost: int
    """Without the list."""
    uses: int
    """The task's variables in it, with a bit for each."""
    function: Callable[[Sequence[Value]], Value]
    """Of the list, and then the other operands."""

    @property
    def picks_an_item(self) -> bool:
        operation, args = self.expression.operation, self.expression.args
        is_index = isinstance(operation, Component) and operation.template.head is Op.INDEX
        return is_index and args[0].operation is _LIST

    def after(self, loop: Expression) -> Expression:
        """With the loop in place of the list. It is paid for once, however often it is used."""
        whole = _plugged(self.expression, loop)
        uses = self.uses | loop.uses
        return Expression(whole.operation, whole.args, self.cost + loop.cost, (), uses)


class Endings:
    """For one task."""

    def __init__(self, task: Bank) -> None:
        self.task = task
        self._banks: dict[Type, Bank] = {}
        self._known: dict[Expression, Ending] = {}

    @cached_property
    def operands(self) -> list[Variable]:
        """What an ending may use beside the list: the inputs, and numbers such as `len(xs)`."""
        task = self.task
        numbers = ((type_, entry) for type_ in NUMBERS for entry in task.of(type_)[:_SIMPLEST])
        derived = [
            Variable(term_of(entry), type_, entry.values, entry.cost)
            for type_, entry in numbers
            if len(entry.args) == 1 and not entry.partial and not _is_a_number(entry.args[0])
        ]
        return [*task.variables, *derived[:_DERIVED]]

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
        for own in self.operands:
            variables.append(replace(own, values=tuple(own.values[row] for row in rows)))
        bank = Bank(task.vocabulary, variables, len(lists), len(lists), task.budget)
        bank.needed = 1
        return bank

    def _ending(self, entry: Expression) -> Ending:
        if entry not in self._known:
            used = (own for i, own in enumerate(self.operands) if entry.uses >> i + 1 & 1)
            uses = self.task.uses(App(Op.TUPLE, tuple(own.term for own in used)))
            self._known[entry] = Ending(entry, entry.cost - VARIABLE, uses, compiled(entry))
        return self._known[entry]


def _plugged(expression: Expression, loop: Expression) -> Expression:
    if expression.operation is _LIST:
        return loop
    args = [_plugged(arg, loop) for arg in expression.args]
    return Expression(expression.operation, args, expression.cost)


def _is_a_number(expression: Expression) -> bool:
    return isinstance(expression.values[0], int | float)
