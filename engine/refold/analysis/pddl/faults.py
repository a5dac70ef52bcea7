"""Faults of syntax, names, arity, type and binding.

:precondition (on ?x)
              ^^^^^^^ `on` takes 2 arguments, not 1
"""

from collections.abc import Iterator

from refold.analysis.finding import Finding, as_finding
from refold.analysis.pddl.context import Context


def find(context: Context) -> Iterator[Finding]:
    return map(as_finding, context.file.faults)
