"""What each kind of finding works from."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from refold.analysis.python.document import Document
from refold.analysis.setting import Suggestion
from refold.languages.python.reading.declarations import namespace_of
from refold.languages.python.reading.stubs import stubs

if TYPE_CHECKING:
    from refold.analysis.python.attempts import Attempt


@dataclass
class Context(Document):
    """A Python file, with what was tried for its stubs."""

    @cached_property
    def attempts(self) -> list[Attempt]:
        """The attempt at each stub."""
        if not self.setting.suggests(Suggestion.BODIES):
            return []
        found = list(stubs(self.source.tree, namespace_of(self.source.tree)))
        if not found:
            return []
        from refold.analysis.python.attempts import attempts  # slow to import, and seldom needed

        return attempts(found, self)
