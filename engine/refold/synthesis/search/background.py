"""The file's own definitions, and the functions that examples pass as arguments, as components."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from refold.budget import Budget
from refold.evaluation.evaluator import Stuck, evaluate
from refold.synthesis.analogy.second_order import projections
from refold.synthesis.search.expressions import FAILED, Component
from refold.synthesis.search.sorts import Sort, Sorts, Value, native
from refold.terms.matching import match
from refold.terms.term import App, Op, Term, app
from refold.terms.values import class_of
from refold.types.inference import ANY, INT, signature

_MAX_ARITY = 3
_MAX_TYPINGS = 4
_STEPS_FOR_A_NODE = 25


def function_sorts(sorts: Sorts) -> dict[str, Sort]:
    """With variables, where a function is polymorphic."""
    program = sorts.program
    usable = (d.name for d in program.definitions if 0 < d.arity <= _MAX_ARITY)
    return {name: sorts.declared(signature(name, program), variable=None) for name in usable}


def calls(
    sorts: Sorts, functions: dict[str, Sort], present: Sequence[Sort], budget: Budget
) -> Iterator[Component]:
    hidden = {d.name for d in sorts.program.definitions if d.is_hidden}
    for name, general in (pair for pair in functions.items() if pair[0] not in hidden):
        for *takes, gives in islice(_typings(general, present), _MAX_TYPINGS):
            template = App(name, tuple(projections(len(takes))))
            yield Component(
                template, _running(name, takes, gives, sorts, budget), tuple(takes), gives
            )
    data = [sort for sort in present if sort.head != "Callable"]
    for sort in present:
        if sort.head == "Callable":
            for *takes, gives in islice(_typings(sort, data), _MAX_TYPINGS**2):
                template = app(Op.CALL, *projections(1 + len(takes)))
                yield Component(
                    template,
                    _running(Op.CALL, [sort, *takes], gives, sorts, budget),
                    (sort, *takes),
                    gives,
                )


def _typings(function: Sort, present: Sequence[Sort]) -> Iterator[tuple[Sort, ...]]:
    """The parameters' sorts and then the result's. What is not known may be any that is present."""
    options = [
        [s for s in present if match([part], [s], _is_open) is not None] for part in function.args
    ]
    for choice in product(*options):
        if match(function.args, choice, _is_open) is not None:
            yield choice


def _fits(value: Term, sort: Sort) -> bool:
    """A function whose type is not known may give anything."""
    if sort.head in ("Bool", "Dict", "List", "Set", "Str", "Tuple"):
        return class_of(value) == sort.head
    return sort is not INT or class_of(value) in ("Int", "Float")


def _is_open(general: Term, _: Term) -> bool:
    return general is ANY


def _running(
    head: str | Op, takes: Sequence[Sort], gives: Sort, sorts: Sorts, budget: Budget
) -> Callable[..., Value]:
    known: dict[tuple[Value, ...], Value] = {}
    largest = 2 * sorts.largest + 4  # a larger value is no step on the way to any example

    def function(*args: Value) -> Value:
        if args not in known:
            known[args] = FAILED
            with budget.at_most(200 + _STEPS_FOR_A_NODE * largest), suppress(Stuck):
                call = App(head, tuple(map(sorts.term, args, takes)))
                budget.spend(4)
                result = evaluate(call, sorts.program, budget)
                known[args] = (
                    native(result) if result.size <= largest and _fits(result, gives) else FAILED
                )
        if (value := known[args]) is FAILED:
            raise ValueError
        return value

    return function
