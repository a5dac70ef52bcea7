"""Loops with an accumulator. Going through a list from the front is a recursion on its prefixes.

    f([]) = start           f([4]) = step(4, f([]))           f([4, 7]) = step(7, f([4]))

So the start and the step are two bodies to fill, on a call graph with a call for each prefix.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from refold.synthesis.folding.tables import Table
from refold.synthesis.search.expected import expected_output
from refold.synthesis.search.recursion.calls import MAX_CALLS, Call, CallGraph
from refold.synthesis.task_types import TaskTypes
from refold.terms.frozen import Value, frozen
from refold.terms.term import NIL, App, Head, Op, Term, Var, app
from refold.terms.types import INT, STR, Type, pair_of


@dataclass(frozen=True)
class ListShape:
    """A built-in list, or a data type with two such constructors, as in `Nil | Cons(a, t)`."""

    end: Term
    link: Head
    item: Type
    view: str | None = None
    """The primitive that lists a text's characters, or a dictionary's entries."""

    def items(self, value: Value) -> Sequence[Value]:
        if self.view == "items":
            return tuple(value.items()) if value else ()
        if self.link is Op.CONS:
            return value or ()
        items = []
        while value and value[0] == self.link:
            _, item, value = value
            items.append(item)
        return items


def list_shape(type_: Type, types: TaskTypes) -> ListShape | None:
    if type_.head == "List":
        return ListShape(NIL, Op.CONS, type_.args[0])
    if type_ is STR:
        return ListShape(NIL, Op.CONS, STR, "list")
    if type_.head == "Dict":
        return ListShape(NIL, Op.CONS, pair_of(*type_.args), "items")
    match sorted(types.constructors.get(type_, {}).items(), key=lambda item: len(item[1])):
        case [(end, ()), (link, (item, rest))] if rest is type_ and item is not type_:
            return ListShape(App(end), link, item)
    return None


@dataclass(frozen=True)
class Accumulator:
    """A loop over one parameter, with the variables that its step may use."""

    parameter: int
    shape: ListShape
    item: Var
    index: Var
    """Only a built-in list has one."""
    total: Var


def prefix_graph(table: Table, takes: Sequence[Type], loop: Accumulator) -> CallGraph:
    """Clause 0 is the start, and clause 1 the step."""
    others = [position for position in range(len(takes)) if position != loop.parameter]
    has_index = loop.shape.link is Op.CONS
    has_code = loop.shape.view == "list"  # a step on a character mostly computes with its code
    calls: dict[tuple[Value, ...], Call] = {}
    outputs: dict[Call, object] = {}
    for inputs in sorted(table.rows, key=lambda row: row[loop.parameter].size):
        fixed = tuple(frozen(inputs[position]) for position in others)
        call = calls.setdefault((fixed,), Call(0, fixed))
        for index, item in enumerate(loop.shape.items(frozen(inputs[loop.parameter]))):
            parts = (item, *fixed, index) if has_index else (item, *fixed)
            if has_code:
                parts += (ord(item),)
            call = calls.setdefault((fixed, item, call), Call(1, parts, [call]))
        outputs[call] = expected_output(table, inputs)
        if len(calls) > MAX_CALLS:
            break
    in_start: list[tuple[Term, Type]] = [(table.parameters[i], takes[i]) for i in others]
    in_step = [(loop.item, loop.shape.item), *in_start]
    if has_index:
        in_step.append((loop.index, INT))
    if has_code:
        in_step.append((app("ord", loop.item), INT))
    return CallGraph([in_start, in_step], list(calls.values()), outputs)
