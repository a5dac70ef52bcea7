"""Loops with an accumulator. Going through a list from the front is a recursion on its prefixes."""

from collections.abc import Sequence

from refold.synthesis.folding.tables import Table
from refold.synthesis.search.calls import MAX_CALLS, Call, CallGraph
from refold.synthesis.search.sorts import Sort, Sorts, Value, native
from refold.terms.term import NIL, App, Op, Term, Var
from refold.types.inference import INT


class Chain:
    """A built-in list, or a data type of the same shape."""

    def __init__(self, end: Term, link: str | Op, item: Sort) -> None:
        self.end, self.link, self.item = end, link, item

    def items(self, value: Value) -> Sequence[Value]:
        if self.link is Op.CONS:
            return value or ()
        items = []
        while value and value[0] == self.link:
            _, item, value = value
            items.append(item)
        return items


def chain_of(sort: Sort, sorts: Sorts) -> Chain | None:
    if sort.head == "List":
        return Chain(NIL, Op.CONS, sort.args[0])
    match sorted(sorts.constructors.get(sort, {}).items(), key=lambda item: len(item[1])):
        case [(end, ()), (link, (item, rest))] if rest is sort and item is not sort:
            return Chain(App(end), link, item)
    return None


def prefix_graph(
    table: Table, takes: Sequence[Sort], driver: int, chain: Chain, item: Var, index: Var
) -> CallGraph:
    """Clause 0 starts the accumulator, and clause 1 adds an item to it."""
    others = [i for i in range(len(takes)) if i != driver]
    calls: dict[tuple[Value, ...], Call] = {}
    outputs: dict[Call, object] = {}
    counts = chain.link is Op.CONS
    for inputs, output in sorted(table.rows.items(), key=lambda row: row[0][driver].size):
        fixed = tuple(native(inputs[i]) for i in others)
        call = calls.setdefault((fixed,), Call(0, fixed))
        for position, value in enumerate(chain.items(native(inputs[driver]))):
            step = Call(1, (value, *fixed, *[position] * counts), [call])
            call = calls.setdefault((fixed, value, call), step)
        outputs[call] = native(output)
        if len(calls) > MAX_CALLS:
            break
    around: list[tuple[Term, Sort]] = [(table.parameters[i], takes[i]) for i in others]
    parts = [around, [(item, chain.item), *around, *[(index, INT)] * counts]]
    return CallGraph(parts, list(calls.values()), outputs)
