"""The ways to put a stub's examples to the learners. A later one is tried if one has no result.

Whichever is used, a body is tried on all the examples as they are written.

    f([3, 1], 1), f(["a", "b"], 0)      both, with items of any type; or else just the first
    set(f("b a")) == {"a", "b"}         as ["b", "a"], in the input's order; or else as a set
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from refold.analysis.python.recoding import Recoding
from refold.languages.python.examples.claims import Place
from refold.languages.python.examples.evidence import Evidence, Order
from refold.languages.python.nodes import Def
from refold.languages.python.shapes import Coding, Shape
from refold.synthesis.task_types import TaskTypes
from refold.terms.program import Example, Program
from refold.terms.term import NONE, App, Lit, Op, Term, subterms
from refold.terms.types import ANY
from refold.terms.values import CONTAINERS, class_of, make_list, parts_of

_ENOUGH = 3
"""So many examples of one type are learned from first, since more operations apply to them."""


@dataclass(frozen=True)
class Reading:
    recoding: Recoding
    examples: dict[Example, Place]
    """Recoded."""
    is_fallback: bool


def readings(node: Def, evidence: Evidence) -> Iterator[Reading]:
    recoding = Recoding.of(list(evidence.examples), node)
    is_fallback = False
    for own, written in _orders(recoding, evidence):
        places = {own.example(example): place for example, place in written.items()}
        for group in _groups(list(places)):
            yield Reading(own, {example: places[example] for example in group}, is_fallback)
            is_fallback = True


def _orders(recoding: Recoding, evidence: Evidence) -> list[tuple[Recoding, dict[Example, Place]]]:
    """Where the tests ask for no order of a result, the orders that are easiest to learn."""
    examples = evidence.examples
    if evidence.order is Order.GIVEN:
        return [(recoding, examples)]
    as_met = {_in_order_of_inputs(example): place for example, place in examples.items()}
    if evidence.order is Order.SORTED:
        return [(recoding, as_met), (recoding, examples)][: 1 if as_met == examples else 2]
    ways = [(recoding, as_met), (replace(recoding, output=Shape(Coding.UNORDERED)), examples)]
    has_collections = any(value.head in CONTAINERS for one in examples for value in one.inputs)
    return ways[::-1] if has_collections else ways


def _in_order_of_inputs(example: Example) -> Example:
    """With the output's items as they first occur in the inputs, if they all do."""
    parts = list(subterms(App(Op.TUPLE, example.inputs)))
    texts = "\n".join(str(part.value) for part in parts if isinstance(part, Lit))
    items = list(parts_of(example.output))
    if set(items) <= set(parts):
        items.sort(key=parts.index)
    elif all(isinstance(item, Lit) and str(item.value) in texts for item in items):
        items.sort(key=lambda item: texts.index(str(item.value)) if isinstance(item, Lit) else 0)
    return replace(example, output=make_list(items))


def _groups(examples: list[Example]) -> list[list[Example]]:
    """The most examples of one type, and all of them if only the types of their items differ."""
    largest = _of_one_type(examples)
    if largest == examples:
        return [examples]
    columns = list(zip(*(example.inputs for example in examples), strict=True))
    classes = [_classes(column) for column in columns]
    has_any_items = any(
        len(own) == 1 and not _is_uniform(column)
        for own, column in zip(classes, columns, strict=True)
    )
    if has_any_items or all(len(own) <= 1 for own in classes):
        return [largest, examples] if len(largest) >= _ENOUGH else [examples, largest]
    return [largest]


def _classes(values: Sequence[Term]) -> set[str | None]:
    return {class_of(value) for value in values if value is not NONE}


def _is_uniform(values: Sequence[Term]) -> bool:
    return ANY not in subterms(TaskTypes(Program(), []).of(values))


def _of_one_type(examples: list[Example]) -> list[Example]:
    """The largest group of examples that agree in their types."""

    def agree(group: Sequence[Example]) -> bool:
        rows = ((*example.inputs, example.output) for example in group)
        return all(map(_is_uniform, zip(*rows, strict=True)))

    if agree(examples) or not all(agree([example]) for example in examples):
        return examples
    groups: list[list[Example]] = []
    for example in examples:
        fitting = [group for group in groups if agree([*group, example])]
        for group in fitting:
            group.append(example)
        if not fitting:
            groups.append([example])
    return max(groups, key=len)
