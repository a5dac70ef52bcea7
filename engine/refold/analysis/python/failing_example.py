"""A function's examples are run. A lens counts those that hold, and one that fails is a warning.

def double(n):              1 of 2 examples hold
    '''>>> double(2)
    4
    >>> double(3)           double(3) gives 9
    6'''
    return n * n
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from refold.analysis.finding import Block, Finding, Link, Severity, Table, Text
from refold.analysis.python.context import Context
from refold.analysis.python.places import where
from refold.languages.source import Span, counted, shortened

if TYPE_CHECKING:
    from refold.analysis.python.running.history import History
    from refold.languages.python.examples.runnable import Exemplified
    from refold.sandbox.verdicts import Verdict

CODE, SUMMARY = "failing-example", "examples"
_LONGEST_CODE = 60


def find(context: Context) -> Iterator[Finding]:
    warned: set[Span] = set()
    for run in context.runs:
        if not run.result or not run.result.verdicts:
            continue
        function, verdicts = run.function, run.result.verdicts
        yield _summary(function, verdicts, context)
        for position, span in enumerate(function.spans):
            # An example may call several functions, and those of other files share one span.
            if verdicts[position].fails and span not in warned:
                warned.add(span)
                history = run.result.histories[position]
                yield _failure(function, position, verdicts[position], history, context)


def _summary(function: Exemplified, verdicts: tuple[Verdict, ...], context: Context) -> Finding:
    holding = sum(verdict.holds for verdict in verdicts)
    judged = holding + sum(verdict.fails for verdict in verdicts)
    reasons = [verdict.reason for verdict in verdicts if not (verdict.holds or verdict.fails)]
    reasons += ["Refold cannot follow how a test calls it"] * function.unread
    lens = f"{holding} of {counted(judged, 'example')} {'holds' if judged == 1 else 'hold'}"
    if reasons:
        lens += f", {len(reasons)} not run"
    message = lens if judged else f"the examples of {function.node.name} are not run"
    return Finding(
        context.source.name_span(function.node),
        SUMMARY,
        Severity.SILENT,
        message,
        lambda: [Text(f"No verdict, since {reason}.") for reason in dict.fromkeys(reasons)],
        lens=lens if judged else "",
    )


def _failure(
    function: Exemplified, position: int, verdict: Verdict, history: History, context: Context
) -> Finding:
    def explain() -> list[Block]:
        if not history:
            return []
        return [Text("How the value came about", strong=True), Table(("Step", "Gives"), history)]

    subject = shortened(" ".join(verdict.subject.split()), _LONGEST_CODE)
    which, links = "this example", []
    if origin := function.origin(position):
        which = f"the example {where(origin, context)}"
        links.append(Link("the example", origin.path, origin.span))
    message, span = f"{which} fails: {subject} {verdict.detail}", function.spans[position]
    return Finding(span, CODE, Severity.WARNING, message, explain, related=tuple(links))
