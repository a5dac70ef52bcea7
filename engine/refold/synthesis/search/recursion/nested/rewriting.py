"""Finds recursions that change the keys or the leaves of lists and dictionaries inside each other.

    f({"A": [1, {"B": None, "C": 2}]}) = {"a": [1, {"b": None, "c": 2}]}

Laid over each other, the input and the output show what becomes of each key and of each leaf, and
which entries are left out. Each of those three is then a smaller task.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from refold.synthesis.search.deduction.deduction import Deducer
from refold.synthesis.search.enumeration.bank import Bank, Variable
from refold.synthesis.search.expressions import Expression, Values
from refold.synthesis.search.recursion.nested.forests import Forest
from refold.synthesis.search.recursion.problem import Solution
from refold.synthesis.search.terms import term_of
from refold.terms.frozen import FrozenDict, Value
from refold.terms.loops import loop_over
from refold.terms.term import App, Op, Term, app
from refold.terms.types import ANY

_FOR_A_TEST = 2


@dataclass(eq=False)
class _Task:
    """Each row has the values of the terms, and then those of the other parameters."""

    terms: tuple[Term, ...]
    rows: list[Values] = field(default_factory=list)
    outputs: list[Value] = field(default_factory=list)
    deducer: Deducer | None = None

    def add(self, row: Values, output: Value) -> None:
        self.rows.append(row)
        self.outputs.append(output)


class Rewriting:
    def __init__(self, forest: Forest) -> None:
        """The forest's nodes are all the values inside a parameter."""
        self._forest, self._outer = forest, forest.problem.bank
        self._whole = whole = forest.nesting.node
        self._key, self._value = key, value = tuple(map(forest.new_variable, ("key", "value")))
        self._others = [own for own in self._outer.variables if own.term is not whole]
        self._keys, self._leaves, self._kept = _Task((key,)), _Task((whole,)), _Task((key, value))
        pairs = zip(forest.roots, forest.problem.outputs, strict=True)
        self._is_alike = all(self._lay(root.value, out, root.row[1:]) for (root,), out in pairs)

    def found(self, effort: int) -> Iterator[Solution]:
        tasks = [self._keys, self._leaves]
        cost = self._forest.cost
        if not all(self._kept.outputs):
            tasks.append(self._kept)
            cost += _FOR_A_TEST
        bodies: list[Expression] = []
        for task in tasks:
            found = self._solved(task, effort) if self._is_alike and task.rows else []
            if not found:
                return
            bodies.append(found[0])
        body = self._body(*map(term_of, bodies))
        yield Solution(self._forest.definitions(body), cost + sum(own.cost for own in bodies))

    def _lay(self, value: Value, output: Value, others: Values) -> bool:
        """Adds rows to the tasks. Returns whether the shapes agree."""
        if type(value) is tuple:
            is_as_long = isinstance(output, tuple) and len(output) == len(value)
            return is_as_long and all(
                self._lay(*p, others) for p in zip(value, output, strict=True)
            )
        if type(value) is not FrozenDict:
            self._leaves.add((value, *others), output)
            return True
        if not isinstance(output, FrozenDict):
            return False
        if output.keys() <= value.keys():
            renamed = {key: key for key in output}
        elif len(output) == len(value):
            renamed = dict(zip(value, output, strict=True))
        else:
            return False
        for key, held in value.items():
            self._kept.add((key, held, *others), key in renamed)
        for key, new in renamed.items():
            self._keys.add((key, *others), new)
        return all(self._lay(value[key], output[new], others) for key, new in renamed.items())

    def _solved(self, task: _Task, effort: int) -> list[Expression]:
        vocabulary, count = self._outer.vocabulary, len(task.rows)
        if task.deducer is None:
            terms = *task.terms, *(own.term for own in self._others)
            columns = zip(terms, zip(*task.rows, strict=True), strict=True)
            own = [Variable(term, vocabulary.types.narrowed(ANY, v), v) for term, v in columns]
            task.deducer = Deducer(Bank(vocabulary, own, count, count, self._outer.budget), 1)
        outputs = tuple(task.outputs)
        type_ = vocabulary.types.narrowed(ANY, outputs)
        task.deducer.grow(effort)
        found = task.deducer.explain(type_, outputs, 2, is_whole=True)
        return found or task.deducer.with_cases(type_, outputs)

    def _body(self, key: Term, leaf: Term, test: Term | None = None) -> Term:
        whole, call, item = self._whole, self._forest.call, self._forest.new_variable("item")
        entry, entries = app(Op.TUPLE, self._key, self._value), app("items", whole)
        kept = loop_over(Op.FILTER, entry, test, entries) if test else entries
        table = app("dict", loop_over(Op.MAP, entry, app(Op.TUPLE, key, call(self._value)), kept))
        items = loop_over(Op.MAP, item, call(item), whole)
        otherwise = app(Op.IF, app("isinstance", whole, App("List")), items, leaf)
        return app(Op.IF, app("isinstance", whole, App("Dict")), table, otherwise)
