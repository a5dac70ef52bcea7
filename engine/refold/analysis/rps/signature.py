"""On a definition: its inferred type, how its examples fare, and its place among the schemes.

fac: (Int) -> Int
Holds for 3 examples.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial

from refold.analysis.finding import Block, Code, Finding, Severity, Text
from refold.analysis.recall import bundled_schemes
from refold.analysis.rps.context import Context
from refold.analysis.rps.wording import count_evidence
from refold.budget import QUICK_STEPS, Budget, Exhausted
from refold.languages.rps.module import Function
from refold.languages.rps.notation import write_name
from refold.languages.rps.printer import show_type
from refold.synthesis.analogy.memory import Entry, Memory
from refold.synthesis.jobs import Tested
from refold.types.inference import signature

_MAX_RELATIVES = 20


def find(context: Context) -> Iterator[Finding]:
    for function in context.module.file.functions.values():
        if function.equations:
            head, *others = (located.head for _, located in function.equations + function.evidence)
            tested = context.test(function)
            explain = partial(_explain, function, tested, context)
            lens = _tally(function, tested) if tested else ""
            yield Finding(
                head, "signature", Severity.SILENT, "", explain, also=tuple(others), lens=lens
            )
            place = partial(_hierarchy, function, context)
            yield Finding(head, "hierarchy", Severity.SILENT, "", place)


def _tally(function: Function, tested: Tested) -> str:
    """How much of the evidence holds, as in "6 of 7 examples hold"."""
    evidence = [item for item, _ in function.evidence]
    total = count_evidence(evidence)
    if " and " in total:
        total = f"{len(evidence):,} traces and examples"
    verb = "holds" if len(evidence) == 1 else "hold"
    return f"{tested.failures.count(None):,} of {total} {verb}"


def _explain(function: Function, tested: Tested | None, context: Context) -> list[Block]:
    type_ = show_type(signature(function.name, context.module.program))
    blocks: list[Block] = [Code(f"{write_name(function.name)}: {type_}")]
    if tested and tested.holds:
        blocks.append(Text(f"Holds for {count_evidence(item for item, _ in function.evidence)}."))
    return blocks


def _hierarchy(function: Function, context: Context) -> list[Block]:
    if not context.module.program.is_recursive(function.name):
        return []
    from refold.analysis.rps.pictures import hierarchy

    entry = Entry(function.definition, context.path)
    remembered = context.setting.memory().abstract if context.setting.memory else []
    others = (*(other for other in remembered if other.path != context.path), *context.entries)
    relatives = others[:_MAX_RELATIVES]
    if entry not in relatives:
        relatives += (entry,)
    return list(hierarchy(entry, _ordered(relatives)))


@lru_cache(maxsize=8)
def _ordered(entries: tuple[Entry, ...]) -> dict[Entry, list[Entry]]:
    """The most specific generalisations of each entry. Empty if that takes too long."""
    with suppress(Exhausted):
        memory = Memory([*bundled_schemes().entries, *entries])
        return memory.generalisations(Budget(steps=QUICK_STEPS))
    return {}
