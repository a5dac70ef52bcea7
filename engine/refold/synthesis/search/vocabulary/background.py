"""Makes components of the file's own definitions, and of the functions that examples pass.

With `def twice(x) = [x, x]`, whose type is `(a) -> List[a]`, a task on `List[Int]` gets the
component `twice: Int -> List[Int]`. Its function runs the evaluator, and remembers each result.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from refold.budget import Budget, Exhausted
from refold.evaluation.evaluator import Stuck, evaluate
from refold.primitives.primitive import placeholders
from refold.synthesis.search.expressions import FAILED, Component
from refold.synthesis.search.prices import CONSTRUCTOR, Prices
from refold.synthesis.search.vocabulary.typings import Binding, instance
from refold.synthesis.task_types import TaskTypes
from refold.terms.frozen import Value, frozen
from refold.terms.matching import match, substitute
from refold.terms.term import App, Head, Op, Term
from refold.terms.types import ANY, BOOL, FLOAT, INT, Type
from refold.terms.values import class_of, is_value, truth
from refold.types.inference import signature

_MAX_ARITY = 3
_MAX_TYPINGS = 4
_PASSED_FUNCTION = 1
_STEPS_FOR_A_CALL, _STEPS_FOR_A_NODE = 6, 25
_CHECKED_CLASSES = "Bool", "Dict", "Int", "List", "Set", "Str", "Tuple"


def function_types(types: TaskTypes) -> dict[str, Type]:
    """Of the definitions that may be used. A polymorphic one has variables."""
    program = types.program
    usable = (d.name for d in program.definitions if 0 < d.arity <= _MAX_ARITY)
    return {name: types.declared(signature(name, program), keeps_variables=True) for name in usable}


def calls(
    types: TaskTypes,
    functions: dict[str, Type],
    present: Sequence[Type],
    prices: Prices,
    budget: Budget,
) -> Iterator[Component]:
    def component(head: Head, takes: Sequence[Type], gives: Type) -> Component:
        function = _running(head, takes, gives, types, budget)
        template = App(head, placeholders(len(takes)))
        selects = len(takes) == 1 and len(types.constructors.get(takes[0], ())) == 1
        cost = prices.field(str(head)) if selects else CONSTRUCTOR
        if head is Op.CALL:  # a function is passed in order to be called
            cost = _PASSED_FUNCTION
        return Component(template, function, tuple(takes), gives, cost, selects=selects)

    for name, general in functions.items():
        if not types.program.functions[name].is_hidden:
            for *takes, gives in islice(_typings(general, present), _MAX_TYPINGS):
                yield component(name, takes, gives)
    data = [type_ for type_ in present if type_.head != "Callable"]
    for passed in (type_ for type_ in present if type_.head == "Callable"):
        passed_as = passed
        if ANY in data:  # each example may pass a function on another type
            passed_as = passed.with_args([ANY] * len(passed.args))
        for *takes, gives in islice(_typings(passed_as, data), _MAX_TYPINGS**2):
            yield component(Op.CALL, [passed, *takes], gives)


def _typings(function: Type, present: Sequence[Type]) -> Iterator[tuple[Type, ...]]:
    """The types of the parameters and the result. A parameter has each present one that fits.

    Inference takes `x * 2` to be on integers and `x * 0.5` on floats, but both work on either.
    """
    on_floats = tuple(substitute(part, {INT: FLOAT}) for part in function.args)
    on_integers = (
        *(substitute(part, {FLOAT: INT}) for part in function.args[:-1]),
        function.args[-1],
    )
    variants = [function.args, on_floats, on_integers] if FLOAT in present else [function.args]
    for *parameters, result in dict.fromkeys(variants):
        options = [[t for t in present if _matched([own], [t]) is not None] for own in parameters]
        for takes in product(*options):
            if (binding := _matched(parameters, takes)) is not None:
                yield *takes, instance(result, binding)


def _matched(general: Sequence[Type], types: Sequence[Type]) -> Binding | None:
    return match(general, types, lambda pattern, _: pattern is ANY)


def _fits(value: Term, type_: Type) -> bool:
    """A function whose type is not known may give anything, so each result is checked."""
    if type_ is FLOAT:
        return class_of(value) in ("Int", "Float")
    return type_.head not in _CHECKED_CLASSES or class_of(value) == type_.head


def _running(
    head: Head, takes: Sequence[Type], gives: Type, types: TaskTypes, budget: Budget
) -> Callable[..., Value]:
    known: dict[tuple[Value, ...], Value] = {}
    largest = 2 * types.largest + 4  # a larger value is no step on the way to any example
    most_steps = 200 + _STEPS_FOR_A_NODE * largest

    def function(*args: Value) -> Value:
        if args not in known:
            known[args] = FAILED
            own = Budget(steps=most_steps)
            with suppress(Stuck, Exhausted):
                result = evaluate(
                    App(head, tuple(map(types.term, args, takes))), types.program, own
                )
                if head is Op.CALL and gives is BOOL and is_value(result):  # as `filter` takes it
                    known[args] = truth(result)
                elif result.size <= largest and _fits(result, gives):
                    known[args] = frozen(result)
            budget.owe(_STEPS_FOR_A_CALL + most_steps - own.steps)
        if known[args] is FAILED:
            raise ValueError
        return known[args]

    return function
