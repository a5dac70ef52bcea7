"""What filling holes is given about the file, and what it gives back."""

from dataclasses import dataclass

Imports = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Filling:
    code: str
    imports: Imports = ()
    """Each name that it needs bound, and the full name of the module or the member for it."""


@dataclass(frozen=True)
class Surroundings:
    """What the names of new code have to respect."""

    bound: tuple[str, ...] = ()
    imported: Imports = ()
    """Each dotted name, and the file's name for it."""


@dataclass(frozen=True)
class Solution:
    fillings: tuple[Filling, ...]
    """One for each hole, in the order of the text."""
    bits: float
    """The fewer, the likelier it is."""
    is_confident: bool
