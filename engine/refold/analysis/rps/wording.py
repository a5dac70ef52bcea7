"""Phrases that several kinds of finding share."""

import re
from collections.abc import Iterable

from refold.analysis.finding import Block, Code, Text
from refold.evaluation.approximation import Mismatch
from refold.evaluation.evaluator import Cause
from refold.evaluation.verification import Failure, NoValue, WrongValue
from refold.languages.rps.module import Function
from refold.languages.rps.notation import write_name
from refold.languages.rps.printer import brief, show_definitions
from refold.languages.rps.syntax import Located
from refold.languages.source import Span, counted
from refold.synthesis.task import Scheme
from refold.terms.program import Definition, Evidence, Example, Trace
from refold.terms.term import OMEGA, Op, Term, same_symbol
from refold.terms.walk import name_of

REMARK = re.compile(
    r"# Tentative: it fits (?:[\d,]+ (?:trace|example)s?(?: and )?)+,"
    r" which may be by chance\.[ \t]*"
)
"""Matches the comments that `remark` writes."""


def count_evidence(evidence: Iterable[Evidence]) -> str:
    """The amount of evidence, as in "1 trace and 3 examples"."""
    types: list[type] = [type(item) for item in evidence]
    nouns = {Trace: "trace", Example: "example"}
    return " and ".join(counted(types.count(k), noun) for k, noun in nouns.items() if k in types)


def remark(scheme: Scheme, function: Function) -> str:
    """The comment that goes above an inserted definition."""
    fits = count_evidence(item for item, _ in function.evidence)
    return "" if scheme.confident else f"# Tentative: it fits {fits}, which may be by chance.\n"


def describe_failure(item: Evidence, failure: Failure) -> str:
    call = brief(item.call)
    match failure:
        case WrongValue(expected, actual):
            return f"{call} gives {brief(actual)}, but the example says {brief(expected)}"
        case Mismatch():
            written, unfolded = sides(failure)
            return f"the trace has {written} here, but the definition gives {unfolded}"
        case NoValue():
            return f"{call} has no value: {describe_stuck(failure)}"


def describe_stuck(stuck: NoValue) -> str:
    match stuck.cause:
        case Cause.UNDEFINED:
            return "it reaches Ω"
        case Cause.NO_EQUATION:
            return f"no equation matches {brief(stuck.term)}"
        case Cause.UNINTERPRETED:
            name = name_of(stuck.term)
            symbol = brief(stuck.term) if name is None else write_name(name)
            return f"it needs a value for {symbol}, which has no definition"
        case Cause.REFUSED:
            return f"in {brief(stuck.term)}, {stuck.reason}"


def sides(mismatch: Mismatch) -> tuple[str, str]:
    """What the trace has at a mismatch, and what the definition gives.

    Where the rest of the trace hangs below it, only the symbols that differ are shown.
    """
    written, unfolded = mismatch.written, mismatch.unfolded
    if written.partial and not same_symbol(written, unfolded):
        return _outline(written), _outline(unfolded)
    return brief(written), brief(unfolded)


def _outline(term: Term) -> str:
    """A term with `…` for its arguments, except for the guard of an `if`."""
    kept = 1 if term.head is Op.IF else 0
    outline = term.with_args((*term.args[:kept], *[OMEGA] * (len(term.args) - kept)))
    return brief(outline).replace("Ω", "…") if term.args else brief(term)


def place_of(located: Located, failure: Failure | None) -> Span:
    """The part of an example or trace that a failure is about."""
    right = located.declaration.right
    if not isinstance(failure, Mismatch) or right is None:
        return located.span
    part = right.at(failure.path)
    return (part.root if part.term.partial else part.place.span).shifted(located.start)


def shown_scheme(lead: str, scheme: tuple[Definition, ...]) -> list[Block]:
    """A sentence and the scheme after it, or nothing if there is no scheme."""
    return [Text(lead), Code(show_definitions(scheme))] if scheme else []
