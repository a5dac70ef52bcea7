"""Examples or a trace fold into a scheme, and the fix inserts it.

    example last([1]) = 1
    example last([1, 2]) = 2
    example last([1, 2, 3]) = 3
->
    def last([x]) = x
    def last([x, *xs]) = last(xs)
"""

from collections.abc import Iterator

from refold.analysis.context import Context
from refold.analysis.derivation import derivation
from refold.analysis.finding import Finding, Fix, Severity
from refold.analysis.insertion import insert
from refold.analysis.wording import count_evidence
from refold.languages.rps.module import Function
from refold.learning.task import Scheme

CODE = "scheme-found"


def find(context: Context) -> Iterator[Finding]:
    for function in filter(context.is_missing, context.module.file.functions.values()):
        learned = context.learn(function)
        if learned and isinstance(learned.outcome, Scheme):
            yield _finding(learned.outcome, function, context)


def _finding(scheme: Scheme, function: Function, context: Context) -> Finding:
    evidence, places = zip(*function.evidence, strict=True)
    edits = insert(scheme.definitions, function, context.module.file.text)
    return Finding(
        places[0].head,
        CODE,
        Severity.INFORMATION,
        f"found a recursive scheme for {function.name}, {scheme.method.value};"
        f" it fits {count_evidence(evidence)}",
        lambda: list(derivation(scheme, context.module.program)),
        (Fix(f"Insert the definition of {function.name}", edits, preferred=True),),
        tuple(located.span for located in places),
    )
