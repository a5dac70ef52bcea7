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
from refold.languages.python.formatting import formatted
from refold.languages.python.insertion import changes
from refold.languages.python.style import Style
from refold.languages.source import counted, shortened

if TYPE_CHECKING:
    from refold.analysis.python.attempts import Attempt, Offer
from refold.terms.lowering import lowered

CODE = "body-found"
_LONGEST_TITLE = 60


def find(context: Context) -> Iterator[Finding]:
    return (_finding(attempt, context) for attempt in context.attempts if attempt.offers)


def edits(offers: Sequence[Offer], context: Context) -> tuple[Edit, ...]:
    """The edits that insert these bodies, and each import that they need once."""
    made = changes([offer.insertion for offer in offers], context.source, context.style)
    return tuple(Edit(*change) for change in made)


def _finding(attempt: Attempt, context: Context) -> Finding:
    stub, (best, *others) = attempt.stub, attempt.offers

    def explain() -> list[Block]:
        from refold.languages.rps.printer import show_definitions

        blocks: list[Block] = [
            _code(best, context),
            Text(f"The scheme behind it ({best.scheme.method.value})", strong=True),
            Code(show_definitions(lowered(best.scheme.definitions))),
        ]
        for other in others:
            blocks += Text("Also fits", strong=True), _code(other, context)
        return blocks

    title = f"Insert the {'' if best.confident else 'tentative '}body of {stub.name}"
    fixes = [Fix(title, edits([best], context), best.confident)]
    for other in others:
        fixes.append(Fix(f"Insert instead: {_outline(other.body.code)}", edits([other], context)))
    count = attempt.evidence.count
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


def _code(offer: Offer, context: Context) -> Code:
    style = Style(formatter=context.setting.formatter)
    return Code(formatted(offer.body.code, style), "python")


def _outline(code: str) -> str:
    return shortened(" ".join(code.removeprefix("return ").split()), _LONGEST_TITLE)
