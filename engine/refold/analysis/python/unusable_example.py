"""An example cannot be used. If it is only spelled unlike Python's output, a fix mends it.

>>> evens([1, 2, 4])
[2,4]
^^^^^ this example of evens cannot be used: no code can pass it, since Python shows [2, 4]
"""

from collections.abc import Iterator

from refold.analysis.finding import Edit, Finding, Fix, Link, Severity
from refold.analysis.python.context import Context
from refold.analysis.python.places import where

CODE = "unusable-example"


def find(context: Context) -> Iterator[Finding]:
    for attempt in context.attempts:
        for one in dict.fromkeys(attempt.evidence.unusable):
            place, name = one.place, attempt.stub.name
            is_here = place.path == context.path
            which = "this example" if is_here else f"the example {where(place, context)}"
            edits = (Edit(*one.correction),) if one.correction and is_here else ()
            yield Finding(
                place.span if is_here else context.source.name_span(attempt.stub.node),
                CODE,
                Severity.INFORMATION if edits else Severity.HINT,
                f"{which} cannot be used for {name}: {one.reason}",
                fixes=(Fix("Correct the example", edits, True),) if edits else (),
                related=() if is_here else (Link("the example", place.path, place.span),),
            )
