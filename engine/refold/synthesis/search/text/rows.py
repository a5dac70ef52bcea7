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
from refold.terms.types import INT, STR, list_of

NO_LIMIT = 1_000
"""A cost that no piece reaches."""

RIVAL_MARGIN = 4
"""A piece is a rival of the cheapest if it costs at most so much more."""

_MOST_RIVALS = 6
_OPERANDS = 60
_MOST_TEXTS = 10
_MOST_LISTS = 3
_MOST_NUMBERS = 150
_LONGEST = 400


@dataclass(frozen=True)
class Rows:
    outputs: Texts
    texts: Sequence[Piece]
    """The operands that may be cut."""
    wholes: Sequence[Piece]
    """Those that may only be used as they are, such as a formatted number."""
    lists: Sequence[Piece]
    numbers: Sequence[Piece]
    effort: int
    goal: Goal

    @property
    def budget(self) -> Budget:
        return self.goal.budget

    def only(self, chosen: Sequence[int]) -> "Rows":
        """The rows at these positions."""

        def narrowed(pieces: Sequence[Piece]) -> list[Piece]:
            self.budget.spend(len(pieces))
            return [Piece(p.term, p.cost, tuple(p.values[row] for row in chosen)) for p in pieces]

        return replace(
            self,
            outputs=tuple(self.outputs[row] for row in chosen),
            texts=narrowed(self.texts),
            wholes=narrowed(self.wholes),
            lists=narrowed(self.lists),
            numbers=narrowed(self.numbers),
        )


def rows_of(goal: Goal) -> Rows:
    """What is made of the goal's own texts alone is not cut: those texts are cut in its place."""
    variables = goal.variables(STR)
    own = set(free_variables(*(variable.term for variable in variables)))
    texts, wholes = list(variables), []
    for operand in goal.operands(STR, _OPERANDS):
        if operand.term.head is Op.ADD or any(_is_within(operand, text) for text in variables):
            continue
        is_new = not own.issuperset(free_variables(operand.term))
        if is_new and len(texts) < _MOST_TEXTS and not any(_is_within(operand, t) for t in texts):
            texts.append(operand)
        else:
            wholes.append(operand)
    goal.budget.spend(3 * (len(texts) + len(wholes)))
    short = [text for text in texts if max(map(len, text.values)) <= _LONGEST]
    lists = goal.variables(list_of(STR))[:_MOST_LISTS]
    numbers = goal.operands(INT, _MOST_NUMBERS) if goal.variables(INT) else []
    return Rows(goal.outputs, short, wholes, lists, numbers, goal.effort, goal)


def _is_within(part: Piece, whole: Piece) -> bool:
    rows = zip(part.values, whole.values, strict=True)
    return all(folded(value) in folded(text) for value, text in rows)


def cheapest(pieces: Iterable[Piece]) -> list[Piece]:
    """The cheapest, and its rivals."""
    distinct: dict[object, Piece] = {}
    for piece in sorted(pieces, key=lambda piece: piece.cost):
        distinct.setdefault(piece.term, piece)
    best = list(distinct.values())[:_MOST_RIVALS]
    return [piece for piece in best if piece.cost <= best[0].cost + RIVAL_MARGIN]
