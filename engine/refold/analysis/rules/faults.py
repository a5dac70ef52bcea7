"""Faults of syntax, names, arity, type and binding.

given eqs(a, b, c)
      ^^^^^^^^^^^^ eqs(A, B, C, D) takes 4 arguments, not 3
"""

from collections.abc import Iterator

from refold.analysis.finding import Finding, as_finding
from refold.analysis.rules.context import Context


def find(context: Context) -> Iterator[Finding]:
    return map(as_finding, context.module.faults)
