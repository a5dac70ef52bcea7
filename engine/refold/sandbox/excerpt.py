"""A function with what it needs of its file, as text without positions, comments or docstrings."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Excerpt:
    name: str
    function: str
    """Its source, as `ast.unparse` writes it. The tree has the shape of the file's own, but that
    a docstring is empty. So `ast.walk` pairs the nodes of the two."""
    before: tuple[str, ...] = ()
    """The imports, constants and functions above it that it or its examples may use."""
    after: tuple[str, ...] = ()
    """Those below it."""
    unknown: tuple[str, ...] = ()
    """The built-ins that the file hides with something that cannot be evaluated."""
