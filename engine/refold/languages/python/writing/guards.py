"""Finds the guards that raise, from examples that show an exception.

    f(3) == 6, f(0) == 1                        if n < 0:
    f(-1) raises ValueError("negative")             raise ValueError("negative")

One or two such examples could not support a search. So the tests that people usually write are
tried, the narrowest first.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import permutations

from refold.budget import Budget
from refold.evaluation.evaluator import value_within
from refold.languages.python.examples.claims import STEPS
from refold.languages.python.examples.raising import Raising
from refold.languages.python.writing.constructs import Py, each
from refold.terms.matching import substitute
from refold.terms.program import Program
from refold.terms.term import FALSE, NIL, NONE, TRUE, App, Lit, Op, Term, Var, app
from refold.terms.values import class_of, is_list, items_of

Inputs = tuple[Term, ...]
Guard = tuple[Term, Term]
"""A test, and the statement that raises."""

_ITEM = Var("#item")
_NUMBERS = {"Int", "Float"}
_SIZED = {"List", "Str", "Dict", "Tuple", "Set"}
_BOUND = re.compile(r"(?<![\w.])-?\d{1,15}(?![\w]|\.\d)")
_ASKS_FOR_POSITIVE = re.compile(r"(?<!non-)positive(?! or)|greater than (0|zero)|> 0|>= 1", re.I)


def guards(
    raising: Sequence[Raising], good: Sequence[Inputs], parameters: Inputs, budget: Budget
) -> list[Guard] | Raising:
    """The guards, ordered so that each example reaches its own, or an example that none explains.

    `good` has the inputs that must not raise.
    """
    groups: dict[Term, list[Raising]] = {}
    for one in raising:
        groups.setdefault(_statement(one, parameters), []).append(one)
    found: list[Guard] = []

    def holds(test: Term, inputs: Inputs) -> Term | None:
        return _truth(substitute(test, dict(zip(parameters, inputs, strict=True))), budget)

    while groups:
        for statement, own in groups.items():
            others = [one.inputs for group in groups.values() if group is not own for one in group]
            usual = _usual(parameters, good, own[0].statement.message)
            safe = [t for t in usual if all(holds(t, row) is FALSE for row in (*good, *others))]
            tests, left = _covering(safe, own, holds)
            if not left:
                found.append((reduce(lambda a, b: app(Op.OR, a, b), tests), statement))
                del groups[statement]
                break
        else:
            return left[0]
    return found


def _covering(
    tests: Sequence[Term], left: list[Raising], holds: Callable[[Term, Inputs], Term | None]
) -> tuple[list[Term], list[Raising]]:
    """Tests to make in turn, each true of as many as can be, and the examples that are left."""
    chosen: list[Term] = []
    while left:
        verdicts = {test: [holds(test, one.inputs) for one in left] for test in tests}
        usable = [test for test, own in verdicts.items() if TRUE in own and None not in own]
        if not usable:
            break
        chosen.append(max(usable, key=lambda test: verdicts[test].count(TRUE)))
        left = [one for one, v in zip(left, verdicts[chosen[-1]], strict=True) if v is FALSE]
    return chosen, left


def _truth(test: Term, budget: Budget) -> Term | None:
    """The value of a test without variables, or None. It knows the forms that only Python has."""
    match test:
        case App("any", (App(Py.EACH, (element, target, source, _)),)):
            if not is_list(source):
                return None
            own = [_truth(substitute(element, {target: x}), budget) for x in items_of(source)]
            return next((verdict for verdict in own if verdict is not FALSE), FALSE)
        case App(Op.NOT, (App("isinstance", (value, App(Op.UNION, classes))),)):
            return Lit(class_of(value) not in (class_.head for class_ in classes))
        case App(Op.EQ, (value, App(Op.NIL))):  # which is written as `not value`
            return Lit(not value.value if isinstance(value, Lit) else not value.args)
    return value_within(STEPS, test, Program(), budget)


def _usual(parameters: Inputs, good: Sequence[Inputs], message: str) -> Iterator[Term]:
    """The tests that people usually make of parameters with values like these."""
    columns = dict(zip(parameters, zip(*good, strict=True), strict=True))
    classes = {p: {class_of(value) for value in column} for p, column in columns.items()}
    for p, column in columns.items():
        yield from _wrong_class(p, column)
    numbers = [p for p in parameters if classes[p] <= _NUMBERS]
    sized = [p for p in parameters if classes[p] <= _SIZED]
    for p in numbers:
        yield from _out_of_range(p, message)
    yield from (app(Op.EQ, p, NIL) for p in sized)
    yield from (app(Op.EQ, p, NONE) for p in parameters)
    for p in sized:
        items = [x for xs in columns[p] if is_list(xs) for x in items_of(xs)]
        if items:
            tests = [*_wrong_class(_ITEM, items), *_out_of_range(_ITEM, message)]
            yield from (app("any", each(test, _ITEM, p)) for test in tests)
        yield app(Op.LT, app("len", p), Lit(2))
    for a, b in permutations(parameters, 2):
        if a in sized and b in sized:
            yield app(Op.NE, app("len", a), app("len", b))
        if a in numbers and b in numbers:
            yield app(Op.GT, a, b)
        if a in numbers and b in sized:
            yield from (app(op, a, app("len", b)) for op in (Op.GT, Op.GE))
        if b in sized:
            yield app(Op.NOT_IN, a, b)


def _wrong_class(value: Term, seen: Sequence[Term]) -> Iterator[Term]:
    classes = {str(class_of(one)) for one in seen}
    if "Float" in classes and classes <= _NUMBERS:
        yield app(Op.NOT, app("isinstance", value, app(Op.UNION, App("Int"), App("Float"))))
    elif len(classes) == 1 and "None" not in classes:
        yield app(Op.NOT, app("isinstance", value, App(classes.pop())))


def _out_of_range(number: Term, message: str) -> Iterator[Term]:
    """Comparisons of a number with 0, 2, and the numbers in the exception's message."""
    ops = (Op.LE, Op.LT, Op.EQ) if _ASKS_FOR_POSITIVE.search(message) else (Op.LT, Op.EQ, Op.LE)
    yield from (app(op, number, Lit(0)) for op in ops)
    yield app(Op.LT, number, Lit(2))
    for bound in map(int, _BOUND.findall(message)):
        yield from (app(op, number, Lit(bound)) for op in (Op.LT, Op.GT, Op.LE, Op.GE))


def _statement(raising: Raising, parameters: Inputs) -> Term:
    """The `raise` statement. An argument that the message quotes is put in from its parameter.

    A single character is not taken for a quotation, since 0 and 1 are more likely to be bounds.
    """
    own = raising.statement
    exception, argument, message = own.spelling, own.argument, own.message
    if argument is None:
        return app(Py.RAISE, Lit(exception))
    if argument in raising.inputs:  # as in `KeyError(key)`
        return app(Py.RAISE, Lit(exception), parameters[raising.inputs.index(argument)])
    if not message:
        return app(Py.RAISE, Lit(exception), argument)
    quoted = {
        text: parameter
        for parameter, value in zip(parameters, raising.inputs, strict=True)
        if isinstance(value, Lit) and len(text := str(value.value)) > 1
    }
    alternatives = "|".join(map(re.escape, quoted))
    pieces = re.split(rf"(?<![\w.-])({alternatives})(?!\w|\.\d)", message) if quoted else [message]
    parts = [quoted[piece] if i % 2 else Lit(piece) for i, piece in enumerate(pieces)]
    return app(Py.RAISE, Lit(exception), App(Py.FORMAT, tuple(parts)) if parts[1:] else parts[0])
