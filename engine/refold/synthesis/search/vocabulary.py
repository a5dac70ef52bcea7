"""All that a task's expressions may be made of: its components and its constants."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from refold.budget import Budget
from refold.synthesis.folding.tables import Table
from refold.synthesis.search.background import calls, function_sorts
from refold.synthesis.search.components import components
from refold.synthesis.search.expressions import Component
from refold.synthesis.search.sorts import Sort, Sorts, Value, list_of
from refold.terms.program import Program
from refold.terms.term import FALSE, NIL, NONE, TRUE, App, Lit, Op, Sym, Term, subterms
from refold.terms.walk import names
from refold.types.inference import ANY, BOOL, INT, STR

NO_BOUND = 1_000
_USUAL_NUMBERS = (0, 1, 2, -1, 3, 4, 5, -2, 10, 6, 7, 8, 9, -3, -4, -5)
_FROM_EXAMPLES = 4
_ROOM = 8_000_000
_EMPTY: dict[str, tuple[Term, ...]] = {
    "List": (NIL,),
    "Dict": (App(Op.DICT),),
    "Bool": (FALSE, TRUE),
    "Str": (Lit(""),),
}


@dataclass(frozen=True)
class Constant:
    term: Term
    sort: Sort
    cost: int


class Vocabulary:
    def __init__(
        self, table: Table, background: Program, shadowed: Collection[str], budget: Budget
    ) -> None:
        inputs, outputs = list(table.rows), list(table.rows.values())
        self.sorts = sorts = Sorts(background, [*(v for row in inputs for v in row), *outputs])
        self.takes = [sorts.of(column) for column in zip(*inputs, strict=True)]
        self.gives = sorts.of(outputs)
        self.shadowed = shadowed
        self.is_tolerant = bool(table.tolerances)
        self.room = _ROOM
        """For the values in all its banks together, in units of about 20 bytes."""
        self.ceiling = NO_BOUND
        """A program that costs more is no rival of the best one so far."""
        functions = function_sorts(sorts)
        present = sorts.closure([*self.takes, self.gives])
        for function in functions.values():  # such as the ordering that a comparison gives
            if function.args[-1].ground and any(part in present for part in function.args[:-1]):
                present = sorts.closure([*present, function.args[-1]])
        if ANY in present:  # nested to uneven depths, around items of some plain sort
            leaves = [
                n for row in inputs for n in subterms(App(Op.TUPLE, row)) if isinstance(n, Lit)
            ]
            present = sorts.closure([*present, sorts.of(leaves)])
        if set(present) == {INT, BOOL}:  # sums and products over ranges
            present = sorts.closure([*present, list_of(INT)])
        literals = [
            [n.value for n in subterms(App(Op.TUPLE, row)) if isinstance(n, Lit)] for row in inputs
        ]
        results = [[n.value for n in subterms(output) if isinstance(n, Lit)] for output in outputs]
        has_floats = any(isinstance(value, float) for row in results for value in row)
        # Within a tolerance, a rounded result cannot be told from one that is not.
        may_round = len(table.tolerances) < len(table.rows)
        # Building a value of a data type serves only the output, or a function of the user's.
        built = present if functions else sorts.closure([self.gives])
        general = (
            c
            for c in components(sorts, present, has_floats)
            if c.constructs in (None, "[") or c.gives in built
            if may_round or c.template.head != "round"
        )
        # A function that the examples pass is meant to be called through its parameter.
        passed = {value.name for row in inputs for value in row if isinstance(value, Sym)}
        functions = {name: sort for name, sort in functions.items() if name not in passed}
        self.components = [
            *calls(sorts, functions, present, budget),
            *(
                c
                for c in general
                if c.constructs or not any(n in shadowed for n in names(c.template))
            ),
        ]
        self.constants = [c for sort in present for c in self._constants(sort, literals, results)]
        self.constants += [
            Constant(Sym(name), sort, 1)
            for name, sort in functions.items()
            if sort in present and not background.functions[name].is_hidden
        ]
        self._by_head = {(c.template.head, c.takes): c for c in reversed(self.components)}

    def find(self, head: str | Op, *takes: Sort) -> Component | None:
        return self._by_head.get((head, takes))

    def written_as(self, template: Term, gives: Sort) -> Component | None:
        return next(
            (c for c in self.components if (c.template, c.gives) == (template, gives)), None
        )

    def _constants(
        self, sort: Sort, inputs: Sequence[Sequence[object]], outputs: Sequence[Sequence[object]]
    ) -> Iterator[Constant]:
        ends: list[Term] = [
            App(n) for n, fields in self.sorts.constructors.get(sort, {}).items() if not fields
        ]
        ends += [NONE] * (sort in self.sorts.optional)
        ends += _EMPTY.get(str(sort.head), ())
        yield from (Constant(term, sort, 1) for term in ends)
        if sort is INT:
            numbers = [
                [v for v in (*i, *o) if type(v) in (int, float)]
                for i, o in zip(inputs, outputs, strict=True)
            ]
            for number in dict.fromkeys([*_USUAL_NUMBERS, *_frequent(numbers)]):
                yield Constant(Lit(number), INT, number_cost(number))
        if sort is STR:
            given, made = (
                [[v for v in row if isinstance(v, str)] for row in rows]
                for rows in (inputs, outputs)
            )
            marks = [
                [c for text in row for c in text if not c.isalnum()] for row in (*given, *made)
            ]
            new = [
                [t for t in texts if not any(t in s for s in row)]
                for row, texts in zip(given, made, strict=True)
            ]
            for text in dict.fromkeys([*_frequent(marks), *_frequent(new)]):
                yield Constant(Lit(text), STR, text_cost(text))


def number_cost(number: float) -> int:
    usual: dict[float, int] = {0: 1, 1: 1, -1: 1, 2: 2, -2: 3, 3: 3, 10: 3}
    size = min(abs(number), 10**99)  # str() refuses long numbers
    return usual.get(number, 4 if size <= 10 else 3 + len(str(size)))


def text_cost(text: str) -> int:
    """A long one costs no more than an example can tell, since it is read off the examples."""
    return 1 + min(6, (len(text) + 1) // 2) if len(text) > 1 or text.isalnum() else 1


def _frequent(rows: Sequence[Sequence[Value]]) -> list[Value]:
    """Those that occur in the most rows. One that occurs in a single row would be a lookup."""
    counts = Counter(value for row in rows for value in dict.fromkeys(row))
    return [value for value, count in counts.most_common(_FROM_EXAMPLES) if count > 1]
