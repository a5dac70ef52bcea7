"""Faults of syntax, names, arity and type.

def f(n) = 1 + "n"
           ^^^^^^^ `1 + "n"` cannot work on Int and Str
"""

from collections.abc import Iterator

from refold.analysis.finding import Finding, as_finding
from refold.analysis.rps.context import Context
from refold.languages.source import Fault, Span


def find(context: Context) -> Iterator[Finding]:
    misspelt: dict[Span, Fault] = {}
    for fault in context.misspellings.values():
        misspelt.setdefault(fault.span, fault)
    # A name that makes an example fail gets its error in place of a warning.
    others = [fault for fault in context.faults if fault.span not in misspelt]
    return map(as_finding, [*others, *misspelt.values()])
