"""On an example of a defined function: the calls that it leads to.

example fac(2) = 2
        ^^^^^^ fac(2) = 2  →  fac(1) = 1  →  fac(0) = 1
"""

from collections.abc import Iterator
from functools import partial

from refold.analysis.finding import Block, Finding, Severity
from refold.analysis.rps.context import Context
from refold.terms.program import Example, Program


def find(context: Context) -> Iterator[Finding]:
    program = context.module.program
    for function in context.module.file.functions.values():
        if function.name not in program.functions:
            continue
        for item, located in function.evidence:
            if isinstance(item, Example):
                explain = partial(_explain, item, program)
                yield Finding(located.head, "call-tree", Severity.SILENT, "", explain)


def _explain(example: Example, program: Program) -> list[Block]:
    from refold.analysis.rps.pictures import call_tree

    return list(call_tree(example.call, program))
