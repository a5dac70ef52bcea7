"""Finds the parameters that tell nothing new, so that a program need not use them.

Code in the manner of C passes a list with its length: `largest([4, 9, 2], 3)`.
"""

from collections.abc import Collection

from refold.synthesis.folding.tables import Inputs
from refold.terms.term import Lit
from refold.terms.values import is_list


def lengths(rows: Collection[Inputs]) -> list[int]:
    """The positions of those that are another's length in each row, and not always the same."""
    columns = list(zip(*rows, strict=True))
    lists = (column for column in columns if all(map(is_list, column)))
    sizes = {tuple(Lit(value.spine) for value in column) for column in lists}
    return [i for i, column in enumerate(columns) if column in sizes and len(set(column)) > 1]
