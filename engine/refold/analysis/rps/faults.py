"""Faults of syntax, names, arity and type.

def f(n) = 1 + "n"
           ^^^^^^^ `1 + "n"` cannot work on Int and Str
"""

from collections.abc import Iterator

from refold.analysis.finding import Finding, as_finding
from refold.analysis.rps.context import Context


def find(context: Context) -> Iterator[Finding]:
    return map(as_finding, context.faults)
