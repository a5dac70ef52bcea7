"""The inside of a loop, as a smaller task with a row for each item.

If a loop runs over `xs`, which is [3, 1] in one example and [1, 4] in another, then its body has
the variable `x` and the rows (3, 1, 4). The first example is the group of rows [0, 1], and the
second is [1, 2]. A body that also sees the variables around the loop needs all four rows.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from refold.synthesis.search.enumeration.bank import Bank, Variable
from refold.synthesis.search.enumeration.beyond import further
from refold.synthesis.search.expressions import FAILED, Expression, Loop, Values, attempt, combine
from refold.synthesis.search.loops.sources import Source
from refold.synthesis.search.prices import VARIABLE
from refold.synthesis.search.subgoals import Solver
from refold.terms.frozen import Value
from refold.terms.program import claim, fresh
from refold.terms.term import App, Op, Var
from refold.terms.types import BOOL, INT, NUMBERS, Type
from refold.terms.walk import variables

_ROWS_FOR_FULL_EFFORT = 12
_EXTRA_EXAMPLES = 4
"""Of those without outputs, whose items only keep expressions apart."""

_ITEM_COST, _INDEX_COST = 1, 5
_FILTER_AFTER_A_MAP = 2
_CONTAINER_COST_FOR_NUMBERS = 14
"""What is done to a number seldom goes through much of a list."""


class Items:
    def __init__(
        self, source: Source, outer: Bank, sees_around: bool, solver_for: Callable[[Bank], Solver]
    ) -> None:
        """With `sees_around`, the body may use the position and the variables of `outer`."""
        self.source, self.type_, self.outer = source.expression, source.item, outer
        self.groups: list[list[int]] = []
        """For each example, the rows of its items."""
        rows: dict[tuple[Value, ...], int] = {}
        self.all_groups: list[list[int]] = []
        """The same, also for the further rows of the outer bank."""
        shown = 0
        for example, items in enumerate(self.source.values[: outer.shown + _EXTRA_EXAMPLES]):
            if items is FAILED or items is None:
                items = ()
            keys = [(item, i, example) if sees_around else (item,) for i, item in enumerate(items)]
            group = [rows.setdefault(key, len(rows)) for key in keys]
            self.all_groups.append(group)
            if example < outer.shown:
                self.groups.append(group)
                shown = len(rows)
        self.longest_first = sorted(range(outer.shown), key=lambda row: -len(self.groups[row]))
        """The examples, in the order in which they are likeliest to refute a body."""

        taken = {v.name for v in variables(*(variable.term for variable in outer.variables))}
        values = tuple(key[0] for key in rows)
        own = list(_item_variables(self.type_, values, taken))
        is_tuple = self.type_.head == "Tuple"
        self.pattern = App(Op.TUPLE, tuple(v.term for v in own)) if is_tuple else own[0].term
        self._item_variables, self._item_bits = len(own), (1 << len(own)) - 1
        self.item = Expression(self.pattern, (), 0, values, self._item_bits)
        self.index = Var(fresh("ijk", taken))
        if sees_around:
            for variable in outer.variables:
                own.append(replace(variable, values=tuple(variable.values[key[2]] for key in rows)))
            own.append(Variable(self.index, INT, tuple(key[1] for key in rows), _INDEX_COST))
            self._item_bits |= 1 << (len(own) - 1)

        self.bank = Bank(outer.vocabulary, own, len(rows), shown, outer.budget)
        self.bank.overhead = outer.overhead + self.source.cost + self._price(Op.MAP)
        if self.type_ is BOOL or self.type_ in NUMBERS:
            self.bank.container_cost_limit = _CONTAINER_COST_FOR_NUMBERS
        self._solver, self._solver_for = solver_for(self.bank), solver_for
        self._bodies: dict[Type, tuple[tuple[int, int], list[Expression]]] = {}
        """With the size of the bank and the effort that they were found with."""
        self._among: dict[tuple[int, ...], Solver] = {}

    def solver(self, effort: int) -> Solver:
        """For the body, with its bank grown. With many rows, each expression takes more work."""
        self._solver.grow(
            effort * _ROWS_FOR_FULL_EFFORT // max(_ROWS_FOR_FULL_EFFORT, self.bank.rows)
        )
        return self._solver

    def solver_among(self, rows: tuple[int, ...], effort: int) -> Solver:
        """For these rows alone, such as those that a filter keeps."""
        if rows not in self._among:
            whole = self.bank
            own = [replace(v, values=tuple(v.values[row] for row in rows)) for v in whole.variables]
            bank = Bank(whole.vocabulary, own, len(rows), len(rows), whole.budget)
            self._among[rows] = self._solver_for(bank)
        self._among[rows].grow(effort)
        return self._among[rows]

    def bodies(self, type_: Type, effort: int) -> list[Expression]:
        """The expressions of a type on the item, cheapest first. Some lie beyond the bank."""
        if type_ not in self._bodies or self._bodies[type_][0] < (self.bank.size, effort):
            trials = effort * _ROWS_FOR_FULL_EFFORT // max(_ROWS_FOR_FULL_EFFORT, self.bank.rows)
            found = further(self.bank, type_, self._item_bits, trials)
            found = [one for one in found if type_ is BOOL or one.operation is not self.pattern]
            self._bodies[type_] = (self.bank.size, effort), found
        return self._bodies[type_][1]

    def depends_on_item(self, expression: Expression) -> bool:
        """Or on its position."""
        return bool(expression.uses & self._item_bits)

    def by_row(self, outputs: Sequence[Sequence[Value]]) -> Values | None:
        """A value for each item of each example, as one for each row. None if two disagree."""
        found: dict[int, Value] = {}
        for group, output in zip(self.groups, outputs, strict=True):
            for row, value in zip(group, output, strict=True):
                if found.setdefault(row, value) != value:
                    return None
        return tuple(found[row] for row in range(len(found)))

    def gives(
        self, body: Values, result: Callable[[Values, Values], Value], outputs: Values
    ) -> bool:
        """Whether a body with these values leads to the outputs.

        `result` makes an example's output of its items, and of the body's values for them.
        """
        for example in self.longest_first:
            column = tuple([body[row] for row in self.groups[example]])
            items = self.source.values[example]
            if FAILED in column or attempt(result, items, column) != outputs[example]:
                return False
        return True

    def loop(
        self, test: Expression | None, change: Expression | None, stops: bool = False
    ) -> Expression:
        """The loop that keeps the items which pass a test, and changes each."""
        cost = 0
        if test:
            cost += self._price(Op.TAKE_WHILE if stops else Op.FILTER) + test.cost
            if isinstance(self.source.operation, Loop) and self.source.operation.change:
                cost += _FILTER_AFTER_A_MAP
        if change:
            cost += self._price(Op.MAP) + change.cost
        loop = combine(Loop(self.pattern, self.index, test, change, stops), cost, self.source)
        for part in filter(None, (test, change)):  # the outer variables follow the item's own
            loop.uses |= (part.uses & ~self._item_bits) >> self._item_variables
        return loop

    def _price(self, construct: Op) -> int:
        return self.outer.vocabulary.prices.operation(construct)


def _item_variables(type_: Type, items: Values, taken: set[str]) -> Iterator[Variable]:
    """One for the item, or one for each part of a tuple."""

    def variable(own: Type, values: Values, cost: int) -> Variable:
        name = claim(["row", "items"] if own.head == "List" else "xyzw", taken)
        return Variable(Var(name), own, values, cost)

    if type_.head != "Tuple":
        yield variable(type_, items, _ITEM_COST)
        return
    for position, part in enumerate(type_.args):
        yield variable(part, tuple(item[position] for item in items), VARIABLE)
