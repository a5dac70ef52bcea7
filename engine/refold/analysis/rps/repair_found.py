"""A small edit makes a definition meet the examples that it fails. The fix makes that edit.

example total([4, 9]) = 13
def total([]) = 1                    ->    def total([]) = 0
def total([x, *xs]) = x + total(xs)
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from refold.analysis.finding import Finding
from refold.analysis.rps.context import Context
from refold.analysis.setting import Suggestion
from refold.languages.rps.module import Function

if TYPE_CHECKING:
    from refold.analysis.repair.offers import Failing


def find(context: Context) -> Iterator[Finding]:
    for function in context.module.file.functions.values():
        if found := failing(function, context):
            from refold.analysis.rps.repairs import findings

            yield from findings(found, function, context)


def failing(function: Function, context: Context) -> Failing | None:
    """What was found for a function that fails its evidence, once that is known."""
    if not function.equations or not context.setting.suggests(Suggestion.REPAIRS):
        return None
    tested = context.test(function)
    if tested is None or tested.holds:
        return None
    from refold.analysis.rps.repairs import attempted  # slow to import, and seldom needed

    if function.name not in context.repairs:  # several kinds of finding ask
        context.repairs[function.name] = attempted(function, context)
    return context.repairs[function.name]
