"""The outputs that the text specialist explains, with all that it may make them of.

For `f("a-b", 2) = "b2"`, the text `s` may be cut, the number `n` may be a width, and `str(n)` may
be used whole. Each case of a conditional gets the same, for only some of the rows.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from refold.budget import Budget
from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.text.places import Texts, has
from refold.terms.loops import free_variables
from refold.terms.term import Op, subterms
from refold.terms.types import BOOL, INT, STR, list_of

_OPERANDS = 40
_MOST_OF_A_KIND = 8
_MOST_FURTHER_TEXTS = 4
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
            self.budget.spend(len(pieces) // 2)
            return [Piece(p.term, p.cost, tuple(p.values[row] for row in chosen)) for p in pieces]

        outputs = tuple(self.outputs[row] for row in chosen)
        kinds = self.texts, self.wholes, self.lists, self.numbers, self.tests
        return Rows(outputs, self.goal, *map(narrowed, kinds))

    def has_in_one_piece(self, values: Texts) -> bool:
        """Whether the first text has these, so that a cut names them better than a loop."""
        return any(all(map(str.__contains__, text.values, values)) for text in self.texts[:1])

    def with_texts(self, more: Iterable[Piece]) -> "Rows":
        return replace(self, texts=[*self.texts, *more])

    def with_wholes(self, more: Iterable[Piece]) -> "Rows":
        return replace(self, wholes=[*self.wholes, *more])


def rows_of(goal: Goal) -> Rows:
    """A piece of one text is left out of the goal's operands, since the cuts name it better."""
    variables = goal.variables(STR)
    count = _OPERANDS if goal.is_task else _OPERANDS // 2
    texts, wholes = list(variables), []
    for operand in goal.operands(STR, count):
        if operand.term.head is Op.ADD or any(_is_cut_from(operand, text) for text in texts):
            continue
        if _only_selects(operand) and len(texts) < len(variables) + _MOST_FURTHER_TEXTS:
            texts.append(operand)
        else:
            wholes.append(operand)
    of_texts = set(free_variables(*(variable.term for variable in variables)))
    tests = goal.operands(BOOL, count)
    goal.budget.spend(8 * (len(texts) + len(wholes) + len(tests)))
    return Rows(
        goal.outputs,
        goal,
        [text for text in texts if max(map(len, text.values)) <= _LONGEST_TEXT],
        wholes,
        goal.variables(list_of(STR))[:_MOST_OF_A_KIND],
        goal.variables(INT)[:_MOST_OF_A_KIND],
        [test for test in tests if not of_texts.issuperset(free_variables(test.term))],
    )


def _is_cut_from(part: Piece, text: Piece) -> bool:
    """Whether the text has it in every row, and it depends on no other variable."""
    is_within = all(map(has, text.values, part.values))
    return is_within and free_variables(part.term) == free_variables(text.term)


def _only_selects(operand: Piece) -> bool:
    """Whether it is like `xs[0]` or `str(n)`. To cut up what is computed seldom makes sense."""
    term = operand.term
    if term.head == "str" and all(value.lstrip("-")[:1].isdigit() for value in operand.values):
        term = term.args[0]
    return all(node.head in (None, Op.INDEX) for node in subterms(term))
