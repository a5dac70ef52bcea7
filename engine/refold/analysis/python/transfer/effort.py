"""How hard transfer tries for a stub. The less the search has found, the more it is worth."""

from enum import Enum


class Effort(Enum):
    BEFORE_THE_SEARCH = 60_000, False, 0
    WHILE_THE_SEARCH_RUNS = 60_000, False, 100_000  # only an editor does both at once
    AFTER_A_TENTATIVE_BODY = 60_000, True, 100_000
    AFTER_NO_BODY = 750_000, True, 900_000

    def __init__(self, characters: int, tries_unrelated: bool, steps_for_edits: int) -> None:
        self.characters = characters
        """Of the files that a command parses for their names, and as many for their nearness."""
        self.tries_unrelated = tries_unrelated
        """Whether it tries the functions that share no word with the stub."""
        self.steps_for_edits = steps_for_edits
