"""What to try when no body can be found: invent a helper for it, or work on built-in values."""

from collections.abc import Iterator
from dataclasses import replace

from refold.synthesis.folding.tables import Table
from refold.synthesis.search.recoding import Recoding
from refold.synthesis.search.search import Found, Search
from refold.synthesis.search.vocabulary import NO_BOUND
from refold.terms.program import Program, fresh

_HELPER_COST = 2
_RECODING_COST = 7
_FEWEST_ROWS = 3
_TRIED = 2


def detours(search: Search, effort: int) -> Iterator[Found]:
    yield from _with_helper(search, effort)
    vocabulary = search.vocabulary
    recoding = Recoding(
        search.table, vocabulary.takes, vocabulary.gives, vocabulary.sorts, search.taken
    )
    if table := recoding.table(search.budget):
        for found in _solve(search, table, Program(), effort):
            yield Found(recoding.wrapped(found.definitions), found.cost + _RECODING_COST)


def _with_helper(search: Search, effort: int) -> Iterator[Found]:
    """The examples of a body are those of a new function: `insert`, when the task is `sort`."""
    name = fresh([f"{search.table.name}_step"], search.taken)
    background = search.vocabulary.sorts.program
    for table in search.steps(name):
        for helper in (
            _solve(search, table, background, effort)[:1] if len(table.rows) >= _FEWEST_ROWS else ()
        ):
            for found in _solve(
                search, search.table, background.extended(helper.definitions), effort
            ):
                if any(name in definition.mentions for definition in found.definitions):
                    cost = found.cost + helper.cost + _HELPER_COST
                    yield replace(
                        found, definitions=(*found.definitions, *helper.definitions), cost=cost
                    )


def _solve(outer: Search, table: Table, background: Program, effort: int) -> list[Found]:
    search = Search(
        table,
        background,
        outer.schemes,
        {*outer.taken, *background.functions, outer.table.name},
        outer.budget,
    )
    found = sorted(search.direct(effort), key=lambda one: one.cost)
    found += search.recursive(effort, found[0].cost if found else NO_BOUND)
    return sorted(found, key=lambda one: one.cost)[:_TRIED]
