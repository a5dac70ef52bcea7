"""Terms with their values in each row, and with a cost for each step that made them.

`int(s) // 60` and `int(s) % 60` share the step `int(s)`. A programmer would name that and write it
once, so a text that shows both pays for it once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import repeat

from refold.primitives.registry import PRIMITIVES
from refold.synthesis.search.expressions import FAILED, FAILURES, Values
from refold.synthesis.search.specialists.goal import Piece
from refold.terms.frozen import Value
from refold.terms.term import App, Head, Lit, Term
from refold.terms.values import Refused

Texts = tuple[str, ...]
"""One for each row."""


@dataclass(frozen=True)
class Subject:
    """What a field is about."""

    moment: Term
    origin: Term
    """The operand or text that the moment was made from."""
    field: Term
    """The field's term, without the moment."""


@dataclass(frozen=True, eq=False)
class Column:
    term: Term
    values: Values
    """They are all `FAILED` if the term fails in any row."""
    steps: Mapping[Term, int]
    """The bits of each."""
    is_copy: bool = False
    """Whether it is a text that could also be cut out of the input."""
    subject: Subject | None = None
    """For a text that shows a field of a moment."""

    @property
    def cost(self) -> int:
        return sum(self.steps.values())

    @property
    def is_total(self) -> bool:
        return self.values[0] is not FAILED

    @property
    def piece(self) -> Piece:
        return Piece(self.term, self.cost, self.values)

    def then(self, head: Head, *others: Value, bits: int = 0) -> "Column":
        """A primitive, with this as its first argument."""
        return call(head, self, *others, bits=bits)

    def paying(self, step: Term, bits: int) -> "Column":
        """With a further cost, which it shares with the columns that pay for the same step."""
        return replace(self, steps={**self.steps, step: self.steps.get(step, 0) + bits})

    def only(self, rows: Sequence[int]) -> "Column":
        return replace(self, values=tuple(self.values[row] for row in rows))


def column_of(piece: Piece) -> Column:
    return Column(piece.term, piece.values, {piece.term: piece.cost})


def call(head: Head, *args: Column | Value, bits: int = 0) -> Column:
    """A primitive on columns and constants. `bits` are for it and for the constants."""
    columns = [arg for arg in args if isinstance(arg, Column)]
    term = App(head, tuple(arg.term if isinstance(arg, Column) else Lit(arg) for arg in args))
    steps = {step: own for column in columns for step, own in column.steps.items()}
    rows = (arg.values if isinstance(arg, Column) else repeat(arg) for arg in args)
    try:
        values = tuple(map(PRIMITIVES[head].guarded, *rows))
    except (*FAILURES, Refused):
        values = (FAILED,) * len(columns[0].values)
    return Column(term, values, {**steps, term: bits})


def occurs(text: Column, outputs: Texts) -> bool:
    """Whether each output has the text of its row."""
    return text.is_total and all(text.values) and all(map(str.__contains__, outputs, text.values))


def steps_for(columns: Sequence[Column]) -> int:
    """The steps of a budget that it takes to make these."""
    return sum(8 + 2 * len(column.values) for column in columns)
