"""No scheme was found. This says why, where, and what would help.

f(1) = 2
f(1) = 3
^^^^^^^^ the example on line 1 gives f(1) another value
"""

from collections.abc import Iterator
from dataclasses import replace

from refold.analysis.finding import Finding, Severity
from refold.analysis.rps.candidates import candidates
from refold.analysis.rps.context import Context
from refold.analysis.rps.wording import describe_failure, place_of, shown_scheme
from refold.budget import StopReason
from refold.languages.rps.module import File, Function
from refold.languages.rps.printer import brief
from refold.languages.source import line_number
from refold.synthesis.task import (
    Choice,
    Contradicted,
    Inconsistent,
    NoPattern,
    Obstacle,
    Outlier,
    Unfoldable,
)

_ADVICE = (
    "it would help to define a helper, to add the smallest inputs, or to write one result as its"
    " computation"
)
_INFORMATION, _WARNING = Severity.INFORMATION, Severity.WARNING


def find(context: Context) -> Iterator[Finding]:
    for function in filter(context.is_missing, context.module.file.functions.values()):
        obstacle = candidates(function, context)
        if obstacle and not isinstance(obstacle, Choice):
            heads = tuple(located.head for _, located in function.evidence)
            for finding in _findings(obstacle, function, context.module.file):
                yield replace(finding, also=heads)


def _findings(outcome: Obstacle | StopReason, function: Function, file: File) -> Iterator[Finding]:
    name, head = function.name, function.evidence[0][1].head
    match outcome:
        case Unfoldable(position, diagnosis):
            from refold.analysis.rps.unfoldable import unfoldable

            yield from unfoldable(diagnosis, name, function.evidence[position][1], file.path)
        case Contradicted(position, failure, scheme):
            item, located = function.evidence[position]
            message = f"the trace of {name} folds, but then {describe_failure(item, failure)}"
            blocks = shown_scheme("The trace alone gives:", scheme)
            yield Finding(
                place_of(located, failure), "contradiction", _WARNING, message, blocks.copy
            )
        case Inconsistent(position, other):
            item, located = function.evidence[position]
            line = line_number(file.text, function.evidence[other][1].start)
            message = f"the example on line {line} gives {brief(item.call)} another value"
            yield Finding(located.span, "contradiction", _WARNING, message)
        case Outlier(position, failure, scheme):
            item, located = function.evidence[position]
            message = f"the others have a simple scheme, in which {describe_failure(item, failure)}"
            blocks = shown_scheme("Without this example:", scheme)
            yield Finding(located.span, "contradiction", _WARNING, message, blocks.copy)
        case NoPattern(searched):
            tried = "folding, analogy and search" if searched else "the methods tried"
            message = f"{tried} found no scheme for {name}: {_ADVICE}"
            yield Finding(head, "no-scheme", _INFORMATION, message)
        case StopReason():
            message = f"learning {name} ended at {outcome.value}"
            if outcome in (StopReason.STEPS, StopReason.TIME):
                message += f": {_ADVICE}"
            yield Finding(head, "stopped", _INFORMATION, message, stop=outcome)
