"""A body is only tentative. Each fix adds an example that would help to settle it.

def last(xs):
    ^^^^ the examples leave open what last([3, 0]) is: 0 or 3?
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from refold.analysis.finding import Edit, Finding, Fix, Severity
from refold.analysis.python.context import Context
from refold.analysis.setting import Suggestion
from refold.languages.python.editing import below, encodable
from refold.languages.python.formatting import formatted
from refold.synthesis.task import Choice, Question

if TYPE_CHECKING:
    from refold.analysis.python.attempts import Attempt

CODE = "open-choice"
_ENDS_A_DOCSTRING = "\\", '"""', "'''"


def find(context: Context) -> Iterator[Finding]:
    if not context.setting.suggests(Suggestion.QUESTIONS):
        return
    for attempt in context.attempts:
        if question := _question(attempt):
            yield _finding(question, attempt, context)


def _question(attempt: Attempt) -> Question | None:
    """The question that tells two bodies apart, or else one that tests the only body."""
    if not attempt.offers or attempt.offers[0].scheme.confident or not attempt.written:
        return None
    between = attempt.learned.question if isinstance(attempt.learned, Choice) else None
    return between if between and len(attempt.offers) > 1 else attempt.written.sample


def _finding(question: Question, attempt: Attempt, context: Context) -> Finding:
    assert attempt.site is not None
    call = attempt.site.call(question.inputs)
    answers = [attempt.site.shown(answer) for answer in question.answers]
    message = (
        f"the examples leave open what {call} is: {' or '.join(answers)}?"
        if len(answers) > 1
        else f"these examples could fit by chance, so add another: is {call} {answers[0]}?"
    )
    fixes = []
    for answer in answers:
        if edit := _example(call, answer, attempt, context):
            fixes.append(Fix(f"Add the example {call} == {answer}", (edit,)))
    source, node = context.source, attempt.stub.node
    span, whole = source.name_span(node), source.span(node)
    return Finding(span, CODE, Severity.INFORMATION, message, fixes=tuple(fixes), also=(whole,))


def _example(call: str, answer: str, attempt: Attempt, context: Context) -> Edit | None:
    """The edit that adds an example below the file's last: a doctest or an assert, as that is."""
    source, style = context.source, context.style
    for place in reversed(attempt.evidence.checks.values()):
        if place.path != context.path:
            continue
        is_plain = encodable(call + answer, source) == call + answer
        if place.is_doctest and is_plain and not any(m in call + answer for m in _ENDS_A_DOCSTRING):
            rows = [f">>> {call}"]
            if answer != "None":  # which a doctest shows as no output
                rows.append(answer)
            return Edit(*below(place.span, rows, source, style))
        if source.text.startswith("assert", place.span.start):
            sign = "is" if answer in ("True", "False", "None") else "=="
            code = encodable(formatted(f"assert {call} {sign} {answer}", style), source)
            rows = code.split(style.newline)
            return Edit(*below(place.span, rows, source, style))
    return None
