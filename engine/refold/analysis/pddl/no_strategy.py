"""A domain has problems, and this is why it has no strategy.

:effect (when (lit ?x) (warm ?x))
        ^^^^^ `when` is beyond the STRIPS that Refold plans and learns with
"""

from collections.abc import Iterator
from dataclasses import replace

from refold.analysis.finding import Finding, Severity, as_finding
from refold.analysis.pddl.context import Context
from refold.analysis.pddl.learning import Lesson
from refold.analysis.pddl.wording import beyond_strips
from refold.planning.strategy import Declined


def find(context: Context) -> Iterator[Finding]:
    file = context.file
    if not (context.is_learning and context.domain and file.is_sound and context.problems):
        return
    if fault := next(beyond_strips(file), None):
        yield replace(as_finding(fault), severity=Severity.INFORMATION)
    elif (lesson := context.lesson) and (message := why_none(lesson)):
        yield Finding(file.title, "no-strategy", Severity.INFORMATION, message, stop=lesson.stop)


def why_none(lesson: Lesson) -> str | None:
    """The message for a lesson that gave no strategy."""
    if lesson.stop:
        return f"no strategy: learning stopped at {lesson.stop.value}"
    return f"no strategy: {lesson.outcome.value}" if isinstance(lesson.outcome, Declined) else None
