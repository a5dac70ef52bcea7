"""No scheme was found. This says why, where, and what would help.

trace clear(x, s) = if cleartop(x) then s else puttable(topof(x), Ω)
      ^^^^^^^^^^^ the trace of clear is too short to fold: add 2 more segments
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from refold.analysis.finding import Block, Code, Finding, Link, Severity, Text
from refold.analysis.rps.candidates import candidates
from refold.analysis.rps.context import Context
from refold.analysis.rps.wording import describe_failure, place_of, sides
from refold.budget import StopReason
from refold.languages.rps.module import File, Function
from refold.languages.rps.printer import brief, show_definitions
from refold.languages.rps.syntax import Located
from refold.languages.source import counted, line_number
from refold.synthesis.folding.diagnosis import (
    BrokenPattern,
    Complete,
    Diagnosis,
    NothingRecurs,
    Suspect,
    TooShort,
)
from refold.synthesis.folding.fold import Definitions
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
            yield from _unfoldable(diagnosis, name, function.evidence[position][1], file.path)
        case Contradicted(position, failure, scheme):
            item, located = function.evidence[position]
            message = f"the trace of {name} folds, but then {describe_failure(item, failure)}"
            blocks = _shown("The trace alone gives:", scheme)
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
            blocks = _shown("Without this example:", scheme)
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


def _unfoldable(diagnosis: Diagnosis, name: str, located: Located, path: str) -> Iterator[Finding]:
    match diagnosis:
        case Complete():
            message = f"the trace of {name} has no Ω: write Ω or ... where it would go on"
            yield Finding(located.head, "trace-complete", _WARNING, message)
        case TooShort(missing, guess):
            more = counted(missing, "more segment")
            message = f"the trace of {name} is too short to fold: add {more}"
            blocks = [Text("A substitution has to be seen twice."), *_shown("So far:", guess)]
            yield Finding(located.head, "trace-too-short", _WARNING, message, blocks.copy)
        case BrokenPattern(suspects):
            yield from _slips(suspects, located, path)
        case NothingRecurs(second):
            assert located.declaration.right is not None
            span = located.declaration.right.at(second).root.shifted(located.start)
            message = f"nothing recurs in the trace of {name}: this segment is unlike the first"
            yield Finding(span, "trace-irregular", _WARNING, message)


def _slips(suspects: Sequence[Suspect], located: Located, path: str) -> Iterator[Finding]:
    """A warning at each place that may be the slip, with links to the others."""
    claim = "this segment breaks the pattern"
    if len(suspects) > 1:
        claim = f"one of {len(suspects)} places breaks the pattern, perhaps this"
    spans = [place_of(located, suspect.mismatch) for suspect in suspects]
    for suspect, span in zip(suspects, spans, strict=True):
        written, unfolded = sides(suspect.mismatch)
        message = f"{claim}: it has {written}, where {unfolded} is due"
        if suspect.may_be_initial:
            message += "; if it is meant to differ, add another segment"
        blocks = _shown("The other segments follow:", suspect.guess)
        others = tuple(Link("Or the slip is here", path, other) for other in spans if other != span)
        yield Finding(span, "trace-irregular", _WARNING, message, blocks.copy, related=others)


def _shown(lead: str, scheme: Definitions) -> list[Block]:
    return [Text(lead), Code(show_definitions(scheme))] if scheme else []
