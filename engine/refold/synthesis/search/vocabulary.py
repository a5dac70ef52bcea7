"""All that a task's expressions may be made of: its components and its constants.

For `f("a-b") = 3` and `f("c-de") = 4`, the types present are Str, Int, List[Str] and Bool. So the
components are the primitives on those, with the file's own functions. The constants are small
numbers, empty values, and what recurs in the examples, such as "-".
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from refold.budget import Budget
from refold.synthesis.folding.tables import Table
from refold.synthesis.search.background import calls, function_types
from refold.synthesis.search.components import components
from refold.synthesis.search.expressions import LIST, Component
from refold.synthesis.search.task_types import TaskTypes
from refold.terms.frozen import Value
from refold.terms.program import Program
from refold.terms.term import FALSE, NIL, NONE, TRUE, App, Head, Lit, Op, Sym, Term, subterms
from refold.terms.types import ANY, BOOL, FLOAT, INT, STR, Type, list_of
from refold.terms.walk import names

NO_BOUND = 1_000
"""A cost that no program reaches."""

_USUAL_NUMBERS = (0, 1, 2, -1, 3, 4, 5, -2, 10, 6, 7, 8, 9, -3, -4, -5)
_COSTS_OF_NUMBERS: dict[float, int] = {0: 1, 1: 1, -1: 1, 2: 2, -2: 3, 3: 3, 10: 3}
_FROM_EXAMPLES = 4
_ROOM = 8_000_000
_SIMPLEST: dict[object, tuple[Term, ...]] = {
    "List": (NIL,),
    "Dict": (App(Op.DICT),),
    "Bool": (FALSE, TRUE),
    "Str": (Lit(""),),
    "Float": (Lit(0), Lit(1)),
}

Literals = Sequence[Sequence[Value]]
"""For each example, the numbers and strings in it."""


@dataclass(frozen=True)
class Constant:
    term: Term
    type_: Type
    cost: int


class Vocabulary:
    def __init__(
        self, table: Table, background: Program, shadowed: Collection[str], budget: Budget
    ) -> None:
        """`shadowed` has the names that do not mean a primitive in this file."""
        inputs, outputs = list(table.rows), list(table.rows.values())
        self.types = types = TaskTypes(background, [*(v for row in inputs for v in row), *outputs])
        self.takes = [types.of(column) for column in zip(*inputs, strict=True)]
        self.gives = types.of(outputs)
        self.room = _ROOM
        """For the values in all its banks together, in units of about 20 bytes."""
        self.ceiling = NO_BOUND
        """A program that costs more is no rival of the best one so far."""
        self._shadowed = shadowed
        # Within a tolerance, a rounded result cannot be told from one that is not.
        self._may_round = len(table.tolerances) < len(table.rows)

        functions = function_types(types)
        present = self._present(table, functions.values())
        self.has_floats = FLOAT in present
        # Building a value of a data type serves only the output, or a function of the user's.
        built = present if functions else types.closure([self.gives])
        general = [
            component
            for component in components(types, present)
            if component.constructs in (None, LIST) or component.gives in built
            if component.constructs or self.allows(component)
        ]
        # A function that the examples pass is meant to be called through its parameter.
        passed = {value.name for row in inputs for value in row if isinstance(value, Sym)}
        functions = {name: type_ for name, type_ in functions.items() if name not in passed}
        self.components = [*calls(types, functions, present, budget), *general]

        given = [_literals(App(Op.TUPLE, row)) for row in inputs]
        made = [_literals(output) for output in outputs]
        self.constants = [one for type_ in present for one in self._constants(type_, given, made)]
        self.constants += [
            Constant(Sym(name), type_, 1)
            for name, type_ in functions.items()
            if type_ in present and not background.functions[name].is_hidden
        ]
        self._by_head = {(c.template.head, c.takes): c for c in reversed(self.components)}
        self._by_template = {(c.template, c.gives): c for c in reversed(self.components)}
        self._invertible: dict[Type, list[Component]] = {}
        for component in self.components:
            if component.inverse:
                self._invertible.setdefault(component.gives, []).append(component)

    def allows(self, component: Component) -> bool:
        """Whether a primitive's component may be used in this task."""
        if component.template.head == "round" and component.gives is FLOAT and not self._may_round:
            return False
        return not any(name in self._shadowed for name in names(component.template))

    def find(self, head: Head, *takes: Type) -> Component | None:
        """The first component with this operator or name, on these types."""
        return self._by_head.get((head, takes))

    def written_as(self, template: Term, gives: Type) -> Component | None:
        return self._by_template.get((template, gives))

    def invertible(self, gives: Type) -> list[Component]:
        return self._invertible.get(gives, [])

    def _present(self, table: Table, functions: Collection[Type]) -> list[Type]:
        """The types that expressions may have."""
        closure = self.types.closure
        present = closure([*self.takes, self.gives])
        for function in functions:  # such as the ordering that a comparison gives
            *parameters, result = function.args
            if result.ground and any(parameter in present for parameter in parameters):
                present = closure([*present, result])
        if ANY in present:  # nested to uneven depths, around items of some plain type
            nodes = (node for row in table.rows for node in subterms(App(Op.TUPLE, row)))
            leaves = [node for node in nodes if isinstance(node, Lit)]
            present = closure([*present, self.types.of(leaves)])
        if set(present) - {FLOAT} == {INT, BOOL}:  # for sums and products over ranges
            present = closure([*present, list_of(INT)])
        return present

    def _constants(self, type_: Type, given: Literals, made: Literals) -> Iterator[Constant]:
        constructors = self.types.constructors.get(type_, {})
        simplest: list[Term] = [App(name) for name, fields in constructors.items() if not fields]
        if type_ in self.types.optional:
            simplest.append(NONE)
        for term in (*simplest, *_SIMPLEST.get(type_.head, ())):
            yield Constant(term, type_, 1)
        both = [[*inputs, *output] for inputs, output in zip(given, made, strict=True)]
        if type_ is INT:
            for number in dict.fromkeys([*_USUAL_NUMBERS, *_frequent(_only(int, both))]):
                yield Constant(Lit(number), INT, number_cost(number))
        elif type_ is FLOAT:
            for number in _frequent(_only(float, both)):
                yield Constant(Lit(number), FLOAT, number_cost(number))
        elif type_ is STR:
            for text in _likely_texts(_only(str, given), _only(str, made)):
                yield Constant(Lit(text), STR, text_cost(text))


def number_cost(number: float) -> int:
    """More for a longer one."""
    if number in _COSTS_OF_NUMBERS:
        return _COSTS_OF_NUMBERS[number]
    size = min(abs(number), 10**99)  # str() refuses long numbers
    return 4 if size <= 10 else 3 + len(str(size))


def text_cost(text: str) -> int:
    """1 for a mark of punctuation. A long text costs no more than an example can tell."""
    if len(text) <= 1 and not text.isalnum():
        return 1
    return 1 + min(6, (len(text) + 1) // 2)


def _literals(term: Term) -> list[Value]:
    return [node.value for node in subterms(term) if isinstance(node, Lit)]


def _only(kind: type, rows: Literals) -> Literals:
    return [[value for value in row if type(value) is kind] for row in rows]


def _likely_texts(given: Literals, made: Literals) -> list[str]:
    """Punctuation that recurs, and outputs that recur without being in their inputs."""
    marks = [[c for text in row for c in text if not c.isalnum()] for row in (*given, *made)]
    new = [
        [text for text in output if not any(text in source for source in inputs)]
        for inputs, output in zip(given, made, strict=True)
    ]
    return list(dict.fromkeys([*_frequent(marks), *_frequent(new)]))


def _frequent(rows: Literals) -> list[Value]:
    """Those that occur in the most rows. One that occurs in a single row would be a lookup."""
    counts = Counter(value for row in rows for value in dict.fromkeys(row))
    return [value for value, count in counts.most_common(_FROM_EXAMPLES) if count > 1]
