"""A stub's examples give it a body, and the fix puts that in.

def evens(numbers):                  def evens(numbers):
    '''>>> evens([1, 2, 4])              '''>>> evens([1, 2, 4])
    [2, 4]'''                    ->      [2, 4]'''
    ...                                  return [n for n in numbers if n % 2 == 0]
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from refold.analysis.finding import Block, Code, Edit, Finding, Fix, Link, Severity, Text
from refold.analysis.python.context import Context
from refold.languages.python.formatting import formatted
from refold.languages.python.insertion import changes
from refold.languages.python.style import Style
from refold.languages.source import counted, shortened
from refold.synthesis.task import Scheme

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
        blocks = [_code(best, context), *_origin(best, context)]
        for other in others:
            blocks += Text("Also fits", strong=True), _code(other, context)
        return blocks

    title = f"Insert the {'' if best.confident else 'tentative '}body of {stub.name}"
    fixes = [Fix(title, edits([best], context), best.confident)]
    for other in others:
        fixes.append(Fix(f"Insert instead: {_outline(other.code)}", edits([other], context)))
    count = attempt.evidence.count
    mark = "" if best.confident else " (tentative)"
    source, links = "", tuple[Link, ...]()
    if not isinstance(best.origin, Scheme):
        from refold.analysis.python.transfer.explanation import link_to, relation

        links = (link_to(best.origin.candidate, context),)
        source = f" that {relation(best.origin.candidate)} {links[0].text}"
    return Finding(
        context.source.name_span(stub.node),
        CODE,
        Severity.INFORMATION,
        f"found a body for {stub.name}{source}; it fits {counted(count, 'example')}{mark}",
        explain,
        tuple(fixes),
        (context.source.span(stub.node),),
        links,
        lens="Insert body" if best.confident else "",
    )


def _origin(offer: Offer, context: Context) -> list[Block]:
    """The scheme behind a body, or else the function that it is owed to."""
    from refold.analysis.python.transfer.explanation import likeness, link_to  # slow to import
    from refold.languages.rps.printer import show_definitions

    origin = offer.origin
    if isinstance(origin, Scheme):
        title = Text(f"The scheme behind it ({origin.method.value})", strong=True)
        return [title, Code(show_definitions(lowered(origin.definitions)))]
    source = Text("Source", strong=True), link_to(origin.candidate, context)
    return [*source, *likeness(origin.candidate, origin.problem)]


def _code(offer: Offer, context: Context) -> Code:
    style = Style(formatter=context.setting.formatter)
    return Code(formatted(offer.code, style), "python")


def _outline(code: str) -> str:
    return shortened(" ".join(code.removeprefix("return ").split()), _LONGEST_TITLE)
