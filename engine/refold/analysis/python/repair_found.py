"""A small edit makes a function pass the examples that it fails. The fix makes that edit.

def total(n):                            def total(n):
    '''>>> total(4)                          '''>>> total(4)
    10'''                          ->        10'''
    return sum(range(n))                     return sum(range(n + 1))
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from refold.analysis.finding import Finding
from refold.analysis.python.context import Context
from refold.analysis.setting import Suggestion

if TYPE_CHECKING:
    from refold.analysis.python.running.runs import Run


def find(context: Context) -> Iterator[Finding]:
    if not context.setting.suggests(Suggestion.REPAIRS):
        return
    for run in suspects(context):
        # These are slow to import, and most files have no failure.
        from refold.analysis.python.repair.findings import findings
        from refold.analysis.python.repair.tasks import attempted

        if failing := attempted(run, context.runs, context):
            yield from findings(failing, run.function, context)


def suspects(context: Context) -> Iterator[Run]:
    """The runs in which an example fails, or does not finish."""
    for run in context.runs:
        verdicts = run.result.verdicts if run.result else ()
        if any(verdict.fails or not (verdict.holds or verdict.detail) for verdict in verdicts):
            yield run
