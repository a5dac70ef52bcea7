"""A stub's examples give it a body, and the fix puts that in.

def evens(numbers):                  def evens(numbers):
    '''>>> evens([1, 2, 4])              '''>>> evens([1, 2, 4])
    [2, 4]'''                    ->      [2, 4]'''
    ...                                  return [n for n in numbers if n % 2 == 0]
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from refold.analysis.finding import Block, Code, Edit, Finding, Fix, Severity, Text
from refold.analysis.python.context import Context
from refold.languages.python.editing import with_body, with_imports
from refold.languages.python.formatting import Style, formatted
from refold.languages.source import counted, shortened

if TYPE_CHECKING:
    from refold.analysis.python.attempts import Attempt
    from refold.languages.python.reading.stubs import Stub
    from refold.languages.python.writing.bodies import Body

CODE = "body-found"
_LONGEST_TITLE = 60


def find(context: Context) -> Iterator[Finding]:
    return (_finding(attempt, context) for attempt in context.attempts if attempt.offers)


def edits(bodies: Sequence[tuple[Stub, Body]], context: Context) -> tuple[Edit, ...]:
    source, style = context.source, context.style
    imports = with_imports({one for _, body in bodies for one in body.imports}, source, style)
    changes = (with_body(stub.node, body.code, source, style) for stub, body in bodies)
    return tuple(Edit(*change) for change in (*imports, *changes))


def _finding(attempt: Attempt, context: Context) -> Finding:
    (best, body), *others = attempt.offers
    stub, evidence = attempt.stub, attempt.evidence

    def explain() -> list[Block]:
        from refold.languages.rps.printer import show_definitions

        blocks: list[Block] = [
            Code(formatted(body.code, Style()), "python"),
            Text(f"The scheme behind it ({best.method.value})", strong=True),
            Code(show_definitions(best.definitions)),
        ]
        for _, other in others:
            blocks += Text("Also fits", strong=True), Code(formatted(other.code, Style()), "python")
        return blocks

    title = f"Insert the {'' if best.confident else 'tentative '}body of {stub.name}"
    fixes = [Fix(title, edits([(stub, body)], context), best.confident)]
    fixes += [
        Fix(f"Insert instead: {_outline(other.code)}", edits([(stub, other)], context))
        for _, other in others
    ]
    count = len(evidence.examples) + len(evidence.raising) + len(evidence.checks)
    mark = "" if best.confident else " (tentative)"
    return Finding(
        context.source.name_span(stub.node),
        CODE,
        Severity.INFORMATION,
        f"found a body for {stub.name}; it fits {counted(count, 'example')}{mark}",
        explain,
        tuple(fixes),
        (context.source.span(stub.node),),
        lens="Insert body" if best.confident else "",
    )


def _outline(code: str) -> str:
    return shortened(" ".join(code.removeprefix("return ").split()), _LONGEST_TITLE)
