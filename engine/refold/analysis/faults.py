"""Faults of syntax, names, arity and type.

def f(n) = 1 + "n"
           ^^^^^^^ `1 + "n"` cannot work on Int and Str
"""

from collections.abc import Iterator

from refold.analysis.context import Context
from refold.analysis.finding import Finding, Severity
from refold.languages.source import Fault


def find(context: Context) -> Iterator[Finding]:
    return map(as_finding, context.faults)


def as_finding(fault: Fault) -> Finding:
    severity = Severity.ERROR if fault.is_error else Severity.WARNING
    return Finding(fault.span, fault.code, severity, fault.message)
