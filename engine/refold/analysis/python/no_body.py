"""A stub has no suggestion, and its hover says why. Only examples that disagree are a warning.

def is_prime(n):
    ^^^^^^^^ no small program fits the examples of is_prime
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from refold.analysis.finding import Finding, Severity
from refold.analysis.python.context import Context
from refold.analysis.python.places import where
from refold.budget import StopReason
from refold.languages.python.examples.claims import Bearing
from refold.languages.source import counted
from refold.synthesis.task import Choice, Inconsistent, NoPattern, Outlier, Scheme

if TYPE_CHECKING:
    from refold.analysis.python.attempts import Attempt

CODE = "no-body"


def find(context: Context) -> Iterator[Finding]:
    for attempt in context.attempts:
        if not attempt.offers:
            node = attempt.stub.node
            is_conflict = isinstance(attempt.learned, Inconsistent)
            yield Finding(
                context.source.name_span(node),
                "contradiction" if is_conflict else CODE,
                Severity.WARNING if is_conflict else Severity.SILENT,
                f"no body for {attempt.stub.name}: {_reason(attempt, context)}",
                also=(context.source.span(node.body[-1]),),
                stop=attempt.learned if isinstance(attempt.learned, StopReason) else None,
            )


def _reason(attempt: Attempt, context: Context) -> str:
    from refold.analysis.python.advice import on_nothing_found, on_rejected  # slow to import

    evidence, places, written = attempt.evidence, attempt.places, attempt.written
    if attempt.site is None:
        return (
            "Refold learns functions, and the methods and properties of dataclasses, named tuples,"
            " enums, and classes whose __init__ only sets attributes. They must not be defined"
            " twice, take **keywords, be in a nested or derived class, or have any decorator but"
            " a cache"
        )
    for hindrance in evidence.left_out(Bearing.DIRECT):
        noun = "doctest" if hindrance.place.is_doctest else "test"
        place = where(hindrance.place, context)
        return f"it might fail the {noun} {place}, which cannot be used: {hindrance.reason}"
    if not evidence.checks:
        return (
            "no example of it can be used" if evidence.places else "no doctest or assert calls it"
        )
    if not places:
        return f"of {counted(len(evidence.checks), 'example')}, none shows what a call returns"
    examples, parameters = list(evidence.examples), attempt.site.function.parameters
    match attempt.learned:
        case Inconsistent(position, other):
            return (
                f"the examples {where(places[other], context)} and"
                f" {where(places[position], context)} give one call different values"
            )
        case Outlier(position):
            return f"a simple one fits all examples but that {where(places[position], context)}"
        case StopReason() as stop:
            return f"the search ended at {stop.value}; {on_nothing_found(examples, parameters)}"
        case NoPattern(rejected=Scheme() as scheme):
            return on_rejected(scheme, examples, parameters)
        case Choice() if written and written.unexplained:
            place = where(evidence.checks[written.unexplained.checks[0]], context)
            return f"no usual check on the arguments explains the exception {place}"
        case Choice() if written and any(written.bodies):
            return "its body cannot be put into the file without changing what stands around it"
        case Choice() if written and written.stop:
            return f"trying the body ended at {written.stop.value}"
        case Choice() if written and written.failed:
            check, how = written.failed
            place = where(evidence.checks[check], context)
            return f"a body fits the values shown, but fails the example {place}: {how}"
        case Choice() if written:
            return "a program fits the values shown, but cannot be written as Python in this file"
        case None | Choice():
            return "Refold is still searching"
    return f"no small program fits its examples; {on_nothing_found(examples, parameters)}"
