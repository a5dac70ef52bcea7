"""What each kind of finding works from."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from refold.analysis.inquiry import Inquiry
from refold.analysis.setting import Suggestion
from refold.languages.python.formatting import Style, style_of
from refold.languages.python.reading.declarations import namespace_of
from refold.languages.python.reading.stubs import stubs
from refold.languages.python.source import Source, parse

if TYPE_CHECKING:
    from refold.analysis.python.attempts import Attempt


@dataclass
class Context(Inquiry):
    @cached_property
    def source(self) -> Source:
        return parse(self.text)

    @cached_property
    def style(self) -> Style:
        return style_of(self.source, self.path, self.read)

    @cached_property
    def attempts(self) -> list[Attempt]:
        """One for each stub."""
        if not self.setting.suggests(Suggestion.BODIES):
            return []
        found = list(stubs(self.source.tree, namespace_of(self.source.tree)))
        if not found:
            return []
        from refold.analysis.python.attempts import attempts  # slow to import, and seldom needed

        return attempts(found, self)
