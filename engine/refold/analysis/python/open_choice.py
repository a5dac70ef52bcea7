"""A body is only tentative. Each fix adds an example that would help to settle it.

def last(xs):
    ^^^^ the examples leave open what last([3, 0]) is: 0 or 3?
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from refold.analysis.finding import Finding, Severity
from refold.analysis.python.context import Context
from refold.analysis.setting import Suggestion
from refold.synthesis.task import Choice, Question, Scheme

if TYPE_CHECKING:
    from refold.analysis.python.attempts import Attempt

CODE = "open-choice"


def find(context: Context) -> Iterator[Finding]:
    if not context.setting.suggests(Suggestion.QUESTIONS):
        return
    for attempt in context.attempts:
        if question := _question(attempt):
            yield _finding(question, attempt, context)


def _question(attempt: Attempt) -> Question | None:
    """The question that the ranking has, or else one that tests the best body."""
    if not attempt.offers:
        return None
    best, found = attempt.offers[0], [attempt.question]
    is_a_guess = isinstance(best.origin, Scheme) and not (best.origin.confident or best.confident)
    if is_a_guess and attempt.written:
        found += _of_the_ranking(attempt), attempt.written.sample
    raising = {one.inputs for one in attempt.evidence.raising}
    return next((one for one in found if one and one.inputs not in raising), None)


def _of_the_ranking(attempt: Attempt) -> Question | None:
    """Its question, if that is about a body on offer."""
    choice = attempt.learned
    if not isinstance(choice, Choice) or choice.question is None:
        return None
    if attempt.offers[0].origin != choice.schemes[0]:
        return None
    return choice.question


def _finding(question: Question, attempt: Attempt, context: Context) -> Finding:
    from refold.analysis.python.new_example import new_example

    assert attempt.site is not None
    call = attempt.site.call(question.inputs)
    answers = [attempt.site.shown(answer) for answer in question.answers]
    options = " or ".join(answers)
    if question.unvaried:
        message = f"the examples never vary {question.unvaried.value}: is {call} {options}?"
    elif len(answers) > 1:
        message = f"the examples leave open what {call} is: {options}?"
    else:
        message = f"these examples could fit by chance, so add another: is {call} {options}?"
    places = list(attempt.evidence.checks.values())
    found = (
        new_example(call, text, attempt.site.is_shown_as_written(answer), places, context)
        for answer, text in zip(question.answers, answers, strict=True)
        if attempt.site.can_state(question.inputs, answer)
    )
    fixes = tuple(filter(None, found))
    source, node = context.source, attempt.stub.node
    span, whole = source.name_span(node), source.span(node)
    return Finding(span, CODE, Severity.INFORMATION, message, fixes=fixes, also=(whole,))
