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

from refold.analysis.finding import Block, Code, Finding, Fix, Severity, Text
from refold.analysis.rps.candidates import candidates
from refold.analysis.rps.context import Context
from refold.analysis.rps.insertion import insert
from refold.analysis.rps.wording import count_evidence, remark
from refold.analysis.scheme_text import source_of
from refold.languages.rps.module import Function
from refold.languages.rps.printer import brief
from refold.synthesis.task import Choice, Scheme

CODE = "scheme-found"


def find(context: Context) -> Iterator[Finding]:
    for function in filter(context.is_missing, context.module.file.functions.values()):
        choice = candidates(function, context)
        if isinstance(choice, Choice):
            yield _finding(choice, function, context)


def _finding(choice: Choice, function: Function, context: Context) -> Finding:
    evidence, places = zip(*function.evidence, strict=True)
    best, *others = choice.schemes
    name, text = function.name, context.module.file.text

    def fix(title: str, scheme: Scheme) -> Fix:
        return Fix(
            title,
            insert(scheme.definitions, function, text, remark(scheme, function)),
            scheme is best,
        )

    def explain() -> list[Block]:
        from refold.analysis.rps.derivation import derivation  # slow to import

        blocks = list(derivation(best, function, context))
        for other in others:
            blocks += (
                Text(f"Also fits ({other.method.value})", strong=True),
                Code(source_of(other.definitions)),
            )
        return blocks

    fixes = [fix(f"Insert the definition of {name}", best)]
    fixes += [
        fix(f"Insert instead: {brief(o.definitions[0].equations[-1].body)}", o) for o in others
    ]
    mark = "" if best.confident else " (tentative)"
    return Finding(
        places[0].head,
        CODE,
        Severity.INFORMATION,
        f"{_claim(best, name)}; it fits {count_evidence(evidence)}{mark}",
        explain,
        tuple(fixes),
        tuple(located.span for located in places),
        tuple(filter(None, (context.link(analogy.source) for analogy in best.analogies[:1]))),
        lens="Insert scheme" if best.confident else "Insert tentative scheme",
    )


def _claim(scheme: Scheme, name: str) -> str:
    """What was found and how, as the start of the message."""
    is_recursive = any(definition.name in definition.mentions for definition in scheme.definitions)
    what = "a recursive scheme" if is_recursive else "a definition"
    if not scheme.analogies:
        within = f" within the scheme {scheme.source}" if scheme.source else ""
        return f"found {what} for {name}, {scheme.method.value}{within}"
    source = scheme.analogies[0].source
    where = "bundled" if source.is_bundled else f"in {posixpath.basename(source.path)}"
    likeness = f"{name} is analogous to {source.definition.name} ({where})"
    return f"{likeness}: found {what}, {scheme.method.value}"
