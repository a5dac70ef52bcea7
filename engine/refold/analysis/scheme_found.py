"""Examples or a trace fold into a scheme, and the fix inserts it.

    example last([1]) = 1
    example last([1, 2]) = 2
    example last([1, 2, 3]) = 3
->
    def last([x]) = x
    def last([x, *xs]) = last(xs)
"""

import posixpath
from collections.abc import Iterator

from refold.analysis.candidates import candidates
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
        for scheme in candidates(function, context).schemes[:1]:
            yield _finding(scheme, function, context)


def _finding(scheme: Scheme, function: Function, context: Context) -> Finding:
    evidence, places = zip(*function.evidence, strict=True)
    edits = insert(scheme.definitions, function, context.module.file.text)
    return Finding(
        places[0].head,
        CODE,
        Severity.INFORMATION,
        f"{_claim(scheme, function.name)}; it fits {count_evidence(evidence)}",
        lambda: list(derivation(scheme, context)),
        (Fix(f"Insert the definition of {function.name}", edits, preferred=True),),
        tuple(located.span for located in places),
        tuple(filter(None, (context.link(analogy.source) for analogy in scheme.analogies[:1]))),
    )


def _claim(scheme: Scheme, name: str) -> str:
    if not scheme.analogies:
        return f"found a recursive scheme for {name}, {scheme.method.value}"
    source = scheme.analogies[0].source
    where = "bundled" if source.is_bundled else f"in {posixpath.basename(source.path)}"
    likeness = f"{name} is analogous to {source.definition.name} ({where})"
    return f"{likeness}: found a recursive scheme, {scheme.method.value}"
