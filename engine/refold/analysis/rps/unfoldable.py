"""A trace does not fold. This says why, and marks the place.

trace clear(x, s) = if cleartop(x) then s else puttable(topof(x), Ω)
      ^^^^^^^^^^^ the trace of clear is too short to fold: add 2 more segments
"""

from collections.abc import Iterator, Sequence

from refold.analysis.finding import Finding, Link, Severity, Text
from refold.analysis.rps.wording import place_of, shown_scheme, sides
from refold.languages.rps.syntax import Located
from refold.languages.source import counted
from refold.synthesis.folding.diagnosis import (
    BrokenPattern,
    Complete,
    Diagnosis,
    NothingRecurs,
    Suspect,
    TooShort,
)


def unfoldable(diagnosis: Diagnosis, name: str, located: Located, path: str) -> Iterator[Finding]:
    match diagnosis:
        case Complete():
            message = f"the trace of {name} has no Ω: write Ω or ... where it would go on"
            yield Finding(located.head, "trace-complete", Severity.WARNING, message)
        case TooShort(missing, guess):
            more = counted(missing, "more segment")
            message = f"the trace of {name} is too short to fold: add {more}"
            blocks = [Text("A substitution has to be seen twice."), *shown_scheme("So far:", guess)]
            yield Finding(located.head, "trace-too-short", Severity.WARNING, message, blocks.copy)
        case BrokenPattern(suspects):
            yield from _slips(suspects, located, path)
        case NothingRecurs(second):
            assert located.declaration.right is not None
            span = located.declaration.right.at(second).root.shifted(located.start)
            message = f"nothing recurs in the trace of {name}: this segment is unlike the first"
            yield Finding(span, "trace-irregular", Severity.WARNING, message)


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
        blocks = shown_scheme("The other segments follow:", suspect.guess)
        others = tuple(Link("Or the slip is here", path, other) for other in spans if other != span)
        yield Finding(
            span, "trace-irregular", Severity.WARNING, message, blocks.copy, related=others
        )
