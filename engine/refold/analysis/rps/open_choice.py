"""The examples leave the choice open. Each fix adds one answer as an example.

example f([1, 2]) = 2
        ^^^^^^^^^ the examples leave open what f([3, 0]) is: 2 or 3?
"""

from collections.abc import Iterator

from refold.analysis.finding import Finding, Fix, Severity
from refold.analysis.rps.candidates import candidates
from refold.analysis.rps.context import Context
from refold.analysis.rps.insertion import add_example
from refold.analysis.setting import Suggestion
from refold.languages.rps.module import Function
from refold.languages.rps.printer import brief, show_equation, show_head
from refold.synthesis.task import Choice, Question
from refold.terms.term import App

CODE = "open-choice"


def find(context: Context) -> Iterator[Finding]:
    if not context.setting.suggests(Suggestion.QUESTIONS):
        return
    for function in filter(context.is_missing, context.module.file.functions.values()):
        choice = candidates(function, context)
        if isinstance(choice, Choice) and choice.question:
            yield question_about(choice.question, function, context)


def question_about(question: Question, function: Function, context: Context) -> Finding:
    inputs, answers = question.inputs, question.answers
    call, left = (
        brief(App(function.name, inputs)),
        f"example {show_head(function.name, inputs)}",
    )
    text, options = context.module.file.text, " or ".join(map(brief, answers))
    message = f"the examples leave open what {call} is: {options}?"
    if unvaried := question.unvaried:
        message = f"the examples never vary {unvaried.value}: is {call} {options}?"
    elif len(answers) == 1:
        message = f"these examples could fit by chance, so add another: is {call} {options}?"
    return Finding(
        function.evidence[-1][1].head,
        CODE,
        Severity.INFORMATION,
        message,
        fixes=tuple(
            Fix(
                f"Add the example {call} = {brief(answer)}",
                add_example(show_equation(left, answer), function, text),
            )
            for answer in answers
        ),
        also=tuple(located.span for _, located in function.evidence),
    )
