"""The outputs that the text specialist explains, with all that it may make them of.

For `f("a-b", 2) = "b2"`, the text `s` may be cut, the number `n` may be a width, and `str(n)` may
be used whole. Each case of a conditional gets the same, for only some of the rows.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from refold.budget import Budget
from refold.synthesis.search.goal import Goal, Piece
from refold.synthesis.search.text.places import Texts, folded
from refold.terms.loops import free_variables
from refold.terms.term import Op
from refold.terms.types import BOOL, INT, STR, list_of

_OPERANDS = 40
_MOST_OF_A_KIND = 8
_LONGEST_TEXT = 400


@dataclass(frozen=True)
class Rows:
    outputs: Texts
    goal: Goal
    texts: Sequence[Piece]
    """The operands that may be cut."""
    wholes: Sequence[Piece] = ()
    """Those that may only be used as they are, such as a formatted number."""
    lists: Sequence[Piece] = ()
    numbers: Sequence[Piece] = ()
    tests: Sequence[Piece] = ()
    """The truth values that depend on other variables than texts."""

    @property
    def budget(self) -> Budget:
        return self.goal.budget

    def only(self, chosen: Sequence[int]) -> "Rows":
        """The rows at these positions."""

        def narrowed(pieces: Sequence[Piece]) -> list[Piece]:
            self.budget.spend(len(pieces))
            return [Piece(p.term, p.cost, tuple(p.values[row] for row in chosen)) for p in pieces]

        outputs = tuple(self.outputs[row] for row in chosen)
        kinds = self.texts, self.wholes, self.lists, self.numbers, self.tests
        return Rows(outputs, self.goal, *map(narrowed, kinds))

    def with_texts(self, more: Iterable[Piece]) -> "Rows":
        return replace(self, texts=[*self.texts, *more])

    def with_wholes(self, more: Iterable[Piece]) -> "Rows":
        return replace(self, wholes=[*self.wholes, *more])


def rows_of(goal: Goal) -> Rows:
    """What is made of the goal's own texts alone is not cut: those texts are cut in its place."""
    variables = goal.variables(STR)
    own = set(free_variables(*(variable.term for variable in variables)))

    def is_new(operand: Piece) -> bool:
        return not own.issuperset(free_variables(operand.term))

    texts, wholes = list(variables), []
    for operand in goal.operands(STR, _OPERANDS):
        if operand.term.head is Op.ADD or any(_is_within(operand, text) for text in variables):
            continue
        has_room = len(texts) < _MOST_OF_A_KIND
        if has_room and is_new(operand) and not any(_is_within(operand, text) for text in texts):
            texts.append(operand)
        else:
            wholes.append(operand)
    goal.budget.spend(10 * _OPERANDS)
    return Rows(
        goal.outputs,
        goal,
        [text for text in texts if max(map(len, text.values)) <= _LONGEST_TEXT],
        wholes,
        goal.variables(list_of(STR))[:_MOST_OF_A_KIND],
        goal.variables(INT)[:_MOST_OF_A_KIND],
        list(filter(is_new, goal.operands(BOOL, _OPERANDS))),
    )


def _is_within(part: Piece, whole: Piece) -> bool:
    rows = zip(part.values, whole.values, strict=True)
    return all(folded(value) in folded(text) for value, text in rows)
