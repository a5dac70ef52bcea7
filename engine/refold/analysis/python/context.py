"""What each kind of finding works from."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from refold.analysis.python.document import Document
from refold.analysis.python.running.elsewhere import tests_elsewhere
from refold.analysis.setting import Suggestion
from refold.languages.python.reading.declarations import namespace_of
from refold.languages.python.reading.stubs import has_empty_function, stubs
from refold.languages.python.top_level import TopLevel

if TYPE_CHECKING:
    from refold.analysis.python.attempts import Attempt
    from refold.analysis.python.holes.attempts import HoleAttempt
    from refold.analysis.python.running.runs import Run


@dataclass
class Context(Document):
    """A Python file, with what was tried for its stubs, and the runs of its other functions."""

    @cached_property
    def attempts(self) -> list[Attempt]:
        """The attempt at each stub."""
        if not self.setting.suggests(Suggestion.BODIES):
            return []
        if not any(statement.once(_may_have_a_stub) for statement in self.statements):
            return []
        found = list(stubs(self.source.tree, namespace_of(self.source.tree)))
        if not found:
            return []
        from refold.analysis.python.attempts import attempts  # slow to import, and seldom needed

        return attempts(found, self)

    @cached_property
    def runs(self) -> list[Run]:
        """The run of each function that has a body and examples."""
        if not self.setting.evaluates:
            return []
        tested = tests_elsewhere(self)
        if not (tested or ">>>" in self.text or "assert" in self.text):
            return []
        from refold.analysis.python.running.runs import runs  # slow to import

        return runs(self, tested)

    @cached_property
    def hole_attempts(self) -> list[HoleAttempt]:
        """The attempt at each function that has holes and examples."""
        may_have_holes = "..." in self.text or "NotImplementedError" in self.text
        if not may_have_holes or not self.setting.suggests(Suggestion.BODIES):
            return []
        if not any(run.result and run.result.has_holes for run in self.runs):
            return []
        from refold.analysis.python.holes.attempts import hole_attempts  # slow to import

        return list(hole_attempts(self.runs, self))


def _may_have_a_stub(statement: TopLevel) -> bool:
    return has_empty_function([statement.node])
