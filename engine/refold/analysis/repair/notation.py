"""What a language says about the text of a function under repair."""

from typing import Protocol

from refold.languages.source import Span
from refold.terms.term import Path, Term


class Notation(Protocol):
    @property
    def language(self) -> str:
        """Its name in Markdown."""

    @property
    def text(self) -> str:
        """Of the whole file."""

    @property
    def tree(self) -> Term:
        """The subject's tree, as the text has it."""

    def span(self, path: Path) -> Span | None:
        """The place of an expression, with its parentheses, or of a statement or an equation.

        None for what has no text of its own.
        """

    def takes_lines(self, path: Path) -> bool:
        """Whether a part is no expression, and shares its lines with nothing but a comment."""

    def is_closed(self, term: Term) -> bool:
        """Whether nothing within a term has a place of its own, as in an f-string."""

    def show(self, term: Term, like: str = "") -> str:
        """The text of a term, without a margin, in the manner of a text that it replaces."""

    def heading(self, path: Path) -> Path:
        """The statement or the equation that a part is in."""

    def reads_as(self, span: Span, new: str, tree: Term) -> bool:
        """Whether the file has this tree once a span has new text."""
