"""The specialists, which `goal.py` describes. Each is imported when a goal first needs it."""

from collections.abc import Iterator

from refold.synthesis.search.goal import Goal, Specialist
from refold.terms.types import STR


def specialists_for(goal: Goal) -> Iterator[Specialist]:
    """Those that may reach a goal of this type, from the types of its variables."""
    if goal.type_ is STR:
        from refold.synthesis.search.text.specialist import texts

        yield texts
