"""What to try when no program is found directly: invent a helper, or work on built-in values.

For `subsets`, the examples `[3]` and `[5, 3]` show what the step makes of 5 and `subsets([3])`.
That is learned as a function of its own, `subsets_step`, and the search is run again with it.
"""

from collections.abc import Iterator
from dataclasses import replace

from refold.synthesis.folding.tables import Table
from refold.synthesis.search.prices import NO_BOUND
from refold.synthesis.search.recursion.recoding import Recoding
from refold.synthesis.search.search import Found, Search
from refold.terms.program import Program, fresh

_HELPER_COST = 5
_RECODING_COST = 18
_FEWEST_ROWS = 3
_KEPT = 2


def detours(search: Search, effort: int) -> Iterator[Found]:
    yield from _with_helper(search, effort)
    yield from _on_built_in_values(search, effort)


def _with_helper(search: Search, effort: int) -> Iterator[Found]:
    name = fresh([f"{search.table.name}_step"], search.taken)
    for table in search.recursions.step_tables(name):
        if len(table.rows) < _FEWEST_ROWS:
            continue
        background = search.vocabulary.types.program
        for helper in _solve(search, table, background, effort)[:1]:
            with_helper = background.extended(helper.definitions)
            for found in _solve(search, search.table, with_helper, effort):
                if any(name in definition.mentions for definition in found.definitions):
                    definitions = *found.definitions, *helper.definitions
                    cost = found.cost + helper.cost + _HELPER_COST
                    yield replace(found, definitions=definitions, cost=cost)


def _on_built_in_values(search: Search, effort: int) -> Iterator[Found]:
    own = search.vocabulary
    recoding = Recoding(search.table, own.takes, own.gives, own.types, search.taken)
    if table := recoding.table(search.budget):
        for found in _solve(search, table, Program(), effort):
            yield Found(recoding.wrapped(found.definitions), found.cost + _RECODING_COST)


def _solve(outer: Search, table: Table, background: Program, effort: int) -> list[Found]:
    """The cheapest programs that one round of a new search finds."""
    taken = {*outer.taken, *background.functions, outer.table.name}
    search = Search(table, background, outer.schemes, taken, outer.vocabulary.prices, outer.budget)
    found = sorted(search.direct(effort), key=lambda one: one.cost)
    found += search.recursive(effort, found[0].cost if found else NO_BOUND)
    return sorted(found, key=lambda one: one.cost)[:_KEPT]
