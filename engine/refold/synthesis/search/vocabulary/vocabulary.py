"""All that a task's expressions may be made of: its components and its constants.

For `f("a-b") = 3`, the types *present* are Str, Int, List[Str] and Bool. The components are the
primitives on those, with the file's own functions. `set(s.split())` has a type that is not present,
which costs a little extra. The components on such a type are made when a bank first comes by it.
"""

from bisect import insort
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product

from refold.budget import Budget
from refold.synthesis.folding.tables import Table
from refold.synthesis.implied import lengths
from refold.synthesis.search.expressions import LIST, Component
from refold.synthesis.search.prices import CONSTRUCTOR, NO_BOUND, VARIABLE, Prices
from refold.synthesis.search.vocabulary.background import calls, function_types
from refold.synthesis.search.vocabulary.constants import Constant, constants
from refold.synthesis.search.vocabulary.structure import constructors, field_names, selectors
from refold.synthesis.search.vocabulary.typings import Binding, Typing, bind, typings
from refold.synthesis.task_types import ATOM, TaskTypes
from refold.terms.frozen import Value
from refold.terms.library_values import LIBRARY_CLASSES
from refold.terms.program import Program
from refold.terms.term import NONE, App, Head, Lit, Op, Sym, Term, subterms
from refold.terms.types import ANY, BOOL, FLOAT, INT, Type, list_of
from refold.terms.walk import names

_ROOM = 8_000_000
_FOREIGN_TYPE, _FOREIGN_CLASS = 2, 5
"""The extra cost of leaving the types that are present. A class is one such as `date`."""

_LARGEST_FOREIGN_TYPE = 4

Takes = tuple[Type, ...]


class Vocabulary:
    def __init__(
        self,
        table: Table,
        background: Program,
        shadowed: Collection[str],
        prices: Prices,
        budget: Budget,
    ) -> None:
        """`shadowed` has the names that do not mean a primitive in this file."""
        inputs, outputs = list(table.rows), list(table.rows.values())
        self.types = types = TaskTypes(background, [*(v for row in inputs for v in row), *outputs])
        self.takes = [types.of(column) for column in zip(*inputs, strict=True)]
        self.gives = types.of(outputs)
        self.prices = prices
        self.room = _ROOM
        """For the values in all its banks together, in units of about 20 bytes."""
        self.ceiling = NO_BOUND
        """A program that costs more is no rival of the best one so far."""
        self.implied = sum(1 << position for position in lengths(table.rows))
        """The parameters that a program need not use, with a bit for each."""
        self.is_inexact = bool(table.tolerances)
        self._shadowed, self._budget = shadowed, budget
        # Within a tolerance, a rounded result cannot be told from one that is not.
        self._may_round = len(table.tolerances) < len(table.rows)
        self.name = table.name
        typed = zip(table.parameters, self.takes, strict=True)
        self._sequences = [own for own, type_ in typed if type_.head in ("List", "Str")]
        self._has_none = NONE in outputs or prices.says("None") or bool(types.optional - {ATOM})
        self._keys = field_names(inputs)
        self._met: set[Type] = set()
        self._taking: dict[Type, dict[Takes, list[Component]]] = {}
        self._by_template: dict[tuple[Term, tuple[Type, ...]], Component] = {}
        self._by_head: dict[tuple[Head | None, tuple[Type, ...]], Component] = {}
        self._invertible: dict[Type, list[Component]] = {}

        functions = function_types(types)
        self.present = present = self._present(table, functions.values())
        # Building a value of a data type serves only the output, or a function of the user's.
        built = present if functions else types.closure([self.gives])
        # A function that the examples pass is meant to be called through its parameter.
        passed = {value.name for row in inputs for value in row if isinstance(value, Sym)}
        functions = {name: type_ for name, type_ in functions.items() if name not in passed}
        self._add(calls(types, functions, present, prices, budget))
        for type_ in present:
            own = constructors(type_, types)
            self._add(one for one in own if one.constructs in (None, LIST) or type_ in built)
        self._add(self._on_several_types())

        self.constants = list(constants(present, table.rows, types, prices))
        self._known_literals = {constant.term: constant.cost for constant in self.constants}
        self.constants += [
            Constant(Sym(name), type_, CONSTRUCTOR)
            for name, type_ in functions.items()
            if type_ in present and not background.functions[name].is_hidden
        ]

    def parameter(self, position: int) -> int:
        """Its cost. One that only repeats the length of a list costs as much as `len` of that."""
        if self.implied >> position & 1:
            return VARIABLE + self.prices.operation("len")
        return VARIABLE

    def literal(self, value: Value) -> int:
        """The cost of a constant. It is less for some that the examples have."""
        return self._known_literals.get(Lit(value)) or self.prices.literal(value)

    def mismatch(self, body: Term) -> int:
        """The extra cost of a whole program, for not doing what the task's words say."""
        prices = self.prices
        cost = prices.disagreement(body, self.name) + prices.glimpses(body, self._sequences)
        return cost + prices.unused_fields(body, self._keys)

    def taking(self, type_: Type) -> dict[Takes, list[Component]]:
        """The components that have an argument of this type, by what they take, cheapest first."""
        if type_ not in self._met:
            self._met.add(type_)
            self._add(selectors(type_, self._keys, self.prices))
            self._add(self._about(type_))
        return self._taking.setdefault(type_, {})

    def find(self, operation: Head | Term, *takes: Type) -> Component | None:
        """The first component on these types with this form, or with this operator or name."""
        for type_ in takes:
            self.taking(type_)
        if isinstance(operation, Term):
            return self._by_template.get((operation, takes))
        return self._by_head.get((operation, takes))

    def invertible(self, gives: Type) -> list[Component]:
        """The components with this result whose argument can be worked out from it."""
        if gives not in self._invertible:
            found = ((typing, bind([typing.gives], [gives])) for typing in _invertible())
            made = (self.component(typing, own) for typing, own in found if own is not None)
            self._invertible[gives] = list(filter(None, made))
        return self._invertible[gives]

    def component(
        self, typing: Typing, binding: Binding, takes: Sequence[Type] = ()
    ) -> Component | None:
        """A primitive's component with its price, if it may be used in this task."""
        if typing.template.head == "round" and typing.gives is FLOAT and not self._may_round:
            return None
        if typing.overload.may_give_none and not self._has_none:
            return None
        if any(name in self._shadowed for name in _names_in(typing.template)):
            return None
        cost = max(1, self.prices.operation(typing.key) + typing.overload.rarity)
        if not typing.gives.args and not any(map(_is_of_a_library, typing.takes)):
            cost += self.prices.unnamed(typing.key)
        return typing.at(binding, cost, takes)

    def _add(self, components: Iterable[Component]) -> None:
        """Of those that are written alike on the same types, the first counts."""
        for component in components:
            key = component.template, component.takes
            if component.takes and key not in self._by_template:
                self._by_template[key] = component
                self._by_head.setdefault((component.template.head, component.takes), component)
                insort(self._group(component.takes), component, key=lambda own: own.cost)

    def _group(self, takes: Takes) -> list[Component]:
        groups = self._taking.setdefault(takes[0], {})
        if takes not in groups:
            group: list[Component] = []
            for type_ in takes:
                self._taking.setdefault(type_, {})[takes] = group
        return groups[takes]

    def _about(self, type_: Type) -> Iterator[Component]:
        """The primitives for which this is the principal type."""
        if type_.head == "Callable":
            return
        for principal, typing in _by_principal(type_.head):
            binding = bind([principal], [type_])
            if binding is not None:
                yield from self._enumerated(typing, binding)

    def _on_several_types(self) -> Iterator[Component]:
        """The primitives that take unrelated types, or `Any` with another, on those present."""
        data = [type_ for type_ in self.present if type_.head != "Callable"]
        for typing in _polymorphic():
            if typing.principal is not None and ANY not in data:
                continue
            options = [[t for t in data if bind([own], [t]) is not None] for own in typing.takes]
            for takes in product(*options):
                self._budget.spend()
                binding = bind(typing.takes, takes, widens=True)
                if binding is not None and not (typing.principal and bind(typing.takes, takes)):
                    yield from self._enumerated(typing, binding, takes)

    def _enumerated(
        self, typing: Typing, binding: Binding, takes: Sequence[Type] = ()
    ) -> Iterator[Component]:
        component = self.component(typing, binding, takes)
        if component is None:
            return
        if component.gives in self.present:
            yield component
        elif component.gives.size <= _LARGEST_FOREIGN_TYPE and typing.primitive.name is not Op.DICT:
            leaves = all(type_ in self.present for type_ in component.takes)
            is_special = _is_of_a_library(component.gives)
            extra = _FOREIGN_CLASS if is_special else _FOREIGN_TYPE
            yield replace(component, cost=component.cost + extra) if leaves else component

    def _present(self, table: Table, functions: Collection[Type]) -> list[Type]:
        closure = self.types.closure
        present = closure([*self.takes, self.gives])
        for function in functions:  # such as the ordering that a comparison gives
            *parameters, result = function.args
            if result.ground and any(parameter in present for parameter in parameters):
                present = closure([*present, result])
        if ANY in present:  # fields of several types, or items nested to uneven depths
            nodes = (node for row in table.rows for node in subterms(App(Op.TUPLE, row)))
            leaves = (self.types.of([node]) for node in nodes if isinstance(node, Lit))
            present = closure([*present, *leaves])
        if set(present) - {FLOAT} == {INT, BOOL}:  # for sums and products over ranges
            present = closure([*present, list_of(INT)])
        return present


def _is_of_a_library(type_: Type) -> bool:
    return type_.head in LIBRARY_CLASSES.values()


@cache
def _by_principal(head: Head | None) -> list[tuple[Type, Typing]]:
    """The typings to enumerate whose principal type may have this head."""
    found = ((typing.principal, typing) for typing in typings() if typing.overload.enumerated)
    return [(own, typing) for own, typing in found if own and own.head in (head, None)]


@cache
def _polymorphic() -> list[Typing]:
    """Those to enumerate that have several arguments, and a variable."""
    several = (own for own in typings() if own.overload.enumerated and len(own.takes) > 1)
    return [own for own in several if sum(not type_.ground for type_ in own.takes) > 1]


@cache
def _invertible() -> list[Typing]:
    return [typing for typing in typings() if typing.overload.inverse]


@cache
def _names_in(template: Term) -> list[str]:
    return names(template)
