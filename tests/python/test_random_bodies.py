"""A random expression over collections and text means the same in the Python written for it."""

from itertools import count
from random import Random

import pytest

from refold.budget import Budget
from refold.evaluation.evaluator import value_within
from refold.languages.python.interface import Declared, Role
from refold.languages.python.writing.bodies import Manner, write
from refold.languages.python.writing.site import Site
from refold.languages.python.writing.trial import Trial
from refold.primitives import (
    classes,
    dictionaries,
    iteration,
    keyed,
    numbers,
    operators,
    ordering,
    parts,
    positions,
    sequences,
    sets,
    text,
)
from refold.primitives.primitive import filled
from refold.terms.loops import loop_over
from refold.terms.matching import match, substitute
from refold.terms.program import Definition, Example, Program
from refold.terms.term import App, Lit, Op, Var, app, subterms
from refold.terms.types import BOOL, INT, STR, list_of, read_types
from refold.terms.values import equal, from_python
from refold.terms.walk import variables

PARAMETERS = "numbers", "words", "text", "n", "counts", "pairs", "rows"
TYPES = read_types(
    "List[Int], List[Str], Str, Int, Dict[Str, Int], List[Tuple[Str, Int]], List[List[Int]]"
)
INPUTS = [
    (
        [3, -1, 3, 0],
        ["b", "Ab", "b"],
        "a b a",
        2,
        {"b": 2, "a": 0},
        [("a", 1), ("a", -12)],
        [[1, 2], [2, 0]],
    ),
    ([-12, 5], ["", "c a"], "Cb", 1, {"c": 1}, [("b", 3), ("a", 3)], [[3], [], [3, 1]]),
    ([], [], "", 0, {}, [], []),
]
CONSTANTS = {INT: [0, 1, 2, -1], STR: ["", "a", " "]}
FILES = classes, dictionaries, iteration, keyed, numbers, operators, ordering, parts, positions
PRIMITIVES = [own for file in (*FILES, sequences, sets, text) for own in file.PRIMITIVES]
SIGNATURES = [
    (primitive.name, overload.form, types)
    for primitive in PRIMITIVES
    for overload in primitive.overloads
    for types in overload.typings
    if overload.enumerated or types[0].head == "List"
]
KEYED = [own for own in SIGNATURES if str(own[0]).endswith("_by") and len(own[2]) == 3]
FUNCTION = Declared("f", "f", Role.FUNCTION, PARAMETERS, len(PARAMETERS))
SITE = Site(FUNCTION, (FUNCTION,), (), (), returns="object")


class Expressions:
    """Grows expressions from a pool of typed terms, in which the newest are used most."""

    def __init__(self, seed):
        self.random, self.numbers = Random(seed), count()

    def grown(self, pool, steps, depth):
        pool = list(pool)
        for _ in range(steps):
            make = self.loop if depth and self.random.random() < 0.3 else self.call
            pool.append(next(filter(None, (make(pool, depth) for _ in range(300))), pool[-1]))
        return pool

    def call(self, pool, _depth):
        name, form, (*takes, gives) = self.random.choice(SIGNATURES)
        args, types = [], []
        for position in range(len(takes)):
            fitting = [
                own for own in pool if match(takes[: position + 1], [*types, own[1]]) is not None
            ]
            if not fitting:
                return None
            takes_newest = pool[-1] in fitting and pool[-1][0] not in args
            term, type_ = pool[-1] if takes_newest else self.random.choice(fitting)
            args.append(term)
            types.append(type_)
        found = match(takes, types)
        gives = substitute(gives, found)
        if any(own.head == "Set" for own in found.values()):
            return None
        if pool[-1][0] not in args or not gives.ground or has_odd_set(gives):
            return None
        return (filled(form, args) if form else App(name, tuple(args))), gives

    def loop(self, pool, depth):
        """A map, a filter, or a primitive that takes the keys or the tests of the items."""
        items, type_ = self.random.choice([one for one in pool if one[1].head == "List"][-3:])
        target, own = self.target(type_.args[0])
        body, gives = self.grown([*pool, *own], self.random.randint(1, 2), depth - 1)[-1]
        if gives.head == "Set":
            return None
        if gives is BOOL and self.random.random() < 0.5:
            return loop_over(Op.FILTER, target, body, items), type_
        mapped = loop_over(Op.MAP, target, body, items)
        name, form, (*takes, result) = self.random.choice(KEYED)
        if self.random.random() < 0.4 and (found := match(takes, [type_, list_of(gives)])):
            call = filled(form, [items, mapped]) if form else app(name, items, mapped)
            return call, substitute(result, found)
        return mapped, list_of(gives)

    def target(self, item):
        """A variable or a tuple of them, and the type of each."""
        if item.head == "Tuple" and self.random.random() < 0.5:
            typed = [(Var(f"x{next(self.numbers)}"), part) for part in item.args]
            return App(Op.TUPLE, tuple(variable for variable, _ in typed)), typed
        variable = Var(f"x{next(self.numbers)}")
        return variable, [(variable, item)]


def has_odd_set(type_):
    """Sets are kept apart and of plain items: Python would need a `frozenset` in many places."""
    return any(
        own.head == "Set" and (own is not type_ or own.args[0].args) for own in subterms(type_)
    )


def disagreement(seed):
    """The code for a random expression and an input on which it is wrong, or None."""
    parameters = list(map(Var, PARAMETERS))
    given = list(zip(parameters, TYPES, strict=True))
    expressions = Expressions(seed)
    expressions.random.shuffle(given)
    constants = [(Lit(value), type_) for type_, values in CONSTANTS.items() for value in values]
    term, _ = expressions.grown([*constants, *given], 1 + seed % 4, depth=2)[-1]
    scheme = (Definition.of("f", parameters, term),)
    rows = [tuple(map(from_python, row)) for row in INPUTS]
    values = {row: value_within(5_000, App("f", row), Program(scheme), Budget()) for row in rows}
    examples = [Example("f", row, value) for row, value in values.items() if value]
    if not examples or not variables(term):
        return None
    body = write(scheme, Program(), examples, SITE, Manner())
    trial = Trial(body, SITE, Program(), (), Budget())
    for example in examples:
        outcome = trial.outcome(example.inputs)
        if not (outcome and equal(outcome, example.output, tolerance=1e-9)):
            return body.code, term, rows.index(example.inputs), outcome, example.output
    return None


@pytest.mark.parametrize("first", [0, 100, 200])
def test_the_python_and_the_term_agree(first):
    assert not list(filter(None, map(disagreement, range(first, first + 100))))
