"""Finds the texts that show numbers, dates and times, for a goal whose outputs have such texts.

For the inputs ("3/17/2031", "12/1/2029") and the outputs ("17 Mar, Q1", "1 Dec, Q4"):

1. The input can be read as a date in the format "%m/%d/%Y".
2. Of that date's *fields*, the day, the month's short name and the quarter occur in the outputs.
3. A *template* joins them with the constants " " and ", Q".
"""

import re
from collections.abc import Iterator

from refold.synthesis.search.specialists.formats.columns import Column, call, occurs
from refold.synthesis.search.specialists.formats.fields import Fields
from refold.synthesis.search.specialists.formats.magnitudes import by_magnitude
from refold.synthesis.search.specialists.formats.sources import Sources
from refold.synthesis.search.specialists.formats.templates import Templates
from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.terms.term import Lit, Op, app

_MOST_RENDERINGS = 30
_MOST_WITH_CASES = 3
_FOR_BLANKS = 10


def parts(goal: Goal) -> list[Piece]:
    """Pieces with their values, each of which occurs in the output of every row."""
    found: list[Piece] = []
    with goal.budget.at_most(goal.effort // 2):
        fields = Fields(Sources.of(goal)).deduced()
        new = [field.piece for field in fields if not field.is_copy and _stands_alone(field, goal)]
        if new:
            found += new[:_MOST_RENDERINGS]
            found += Templates(fields, goal.outputs, goal.budget).stretches()
    return found


def wholes(goal: Goal) -> Iterator[Piece]:
    """Those that give the outputs, from only fields, whole operands and constants."""
    sources = Sources.of(goal)
    yield from _templates(sources)
    for text in sources.texts:
        yield from _with_blanks(text, goal)


def _templates(sources: Sources) -> Iterator[Piece]:
    outputs, goal = sources.outputs, sources.goal
    search = Fields(sources)
    fields = search.deduced()
    texts = [text for text in sources.texts if occurs(text, outputs)]
    found = Templates([*fields, *texts], outputs, goal.budget).wholes() if fields else []
    yield from found
    if found or not search.shows_values:
        return
    if len({re.sub(r"[\d.,]", "", output) for output in outputs}) > 1:
        for number in (*sources.operands, *sources.read)[:_MOST_WITH_CASES]:
            yield from by_magnitude(number, search.numbers)
    if outputs == goal.outputs and (solved := list(search.solved(fields))):
        yield from Templates([*fields, *texts, *solved], outputs, goal.budget).wholes()


def _with_blanks(text: Column, goal: Goal) -> Iterator[Piece]:
    """Where a text has no digit, as in "" or "N/A", it may be kept or be replaced by a constant."""
    has_digits = call("re.search", r"\d", text)
    filled = [row for row, own in enumerate(has_digits.values) if own]
    blanks = [row for row, own in enumerate(has_digits.values) if not own]
    if len(filled) < 2 or not blanks:
        return
    outputs = [goal.outputs[row] for row in blanks]
    if tuple(outputs) == text.only(blanks).values:
        otherwise = text.term
    elif len(set(outputs)) == 1:
        otherwise = Lit(outputs[0])
    else:
        return
    test = has_digits.term if any(text.only(blanks).values) else app(Op.NE, text.term, Lit(""))
    for piece in _templates(Sources(goal, filled)):
        yield Piece(app(Op.IF, test, piece.term, otherwise), piece.cost + _FOR_BLANKS, goal.outputs)


def _stands_alone(field: Column, goal: Goal) -> bool:
    """Whether it is more than a digit that happens to be in a longer number."""
    rows = zip(field.values, goal.outputs, strict=True)
    digits = [(value, output) for value, output in rows if len(value) == 1 and value.isdigit()]
    return all(value in re.findall(r"\d+", output) for value, output in digits)
