"""On a definition: its inferred type, and how its examples fare.

fac: (Int) -> Int
Holds for 3 examples.
"""

from collections.abc import Iterator
from functools import partial

from refold.analysis.finding import Block, Code, Finding, Severity, Text
from refold.analysis.jobs import Tested
from refold.analysis.rps.context import Context
from refold.analysis.rps.wording import count_evidence
from refold.languages.rps.module import Function
from refold.languages.rps.notation import write_name
from refold.languages.rps.printer import show_type
from refold.terms.inference import signature
from refold.terms.program import Program


def find(context: Context) -> Iterator[Finding]:
    for function in context.module.file.functions.values():
        if function.equations:
            head, *others = (located.head for _, located in function.equations + function.evidence)
            explain = partial(_explain, function, context.test(function), context.module.program)
            yield Finding(head, "signature", Severity.SILENT, "", explain, also=tuple(others))


def _explain(function: Function, tested: Tested | None, program: Program) -> list[Block]:
    type_ = show_type(signature(function.name, program))
    blocks: list[Block] = [Code(f"{write_name(function.name)}: {type_}")]
    if tested and tested.holds:
        blocks.append(Text(f"Holds for {count_evidence(item for item, _ in function.evidence)}."))
    return blocks
