"""Finds programs that make text by cutting and joining."""

from collections.abc import Iterator
from dataclasses import replace

from refold.synthesis.search.formats.renderings import renderings
from refold.synthesis.search.goal import Goal, Piece
from refold.synthesis.search.text.concatenation import concatenations
from refold.synthesis.search.text.rows import rows_of


def texts(goal: Goal) -> Iterator[Piece]:
    rows = rows_of(goal)
    yield from concatenations(replace(rows, wholes=[*renderings(goal), *rows.wholes]))
