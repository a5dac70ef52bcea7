"""What each search for a recursion or a loop with state is given, and what it gives back."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from refold.synthesis.folding.fold import Definitions
from refold.synthesis.folding.tables import Table
from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import Values

_LIFT_OF_A_WORD, _MOST_LIFT = 4, 10


@dataclass(frozen=True)
class Problem:
    table: Table
    bank: Bank
    """The direct search's, whose variables are the parameters."""
    outputs: Values
    taken: Collection[str]
    """The names that no helper may have."""

    def lift(self, summary: str) -> int:
        """The bits by which the task's words make a form likelier, given its ordinary words."""
        mentioned = list(filter(self.bank.vocabulary.prices.mentions, summary.split()))
        return min(_MOST_LIFT, _LIFT_OF_A_WORD * len(mentioned))


class Solution(NamedTuple):
    definitions: Definitions
    cost: int
    entry: str | None = None
    """The name in the memory of the scheme that it instantiates."""
