"""How near a function comes to a stub's examples. Only the nearest are worth adapting."""

from difflib import SequenceMatcher
from itertools import permutations
from typing import NamedTuple

from refold.analysis.python.transfer.calls import STEPS
from refold.analysis.python.transfer.problem import ITSELF, Problem, Runner, Source
from refold.terms.term import Term
from refold.terms.values import class_of, to_python

_MOST_REORDERED, _EXAMPLES_COMPARED, _LONGEST_TEXT = 3, 6, 200
_FOR_WORDS, _FOR_EQUAL_RESULTS, _FOR_SIMILAR_RESULTS, _FOR_THE_CLASS = 2.0, 1.0, 1.0, 1.0
_NUMBERS = {"Float": "Int"}


class Near(NamedTuple):
    source: Source
    order: tuple[int, ...]
    """The position of the stub's parameter for each of the source's first ones."""
    score: float
    has_the_class: bool
    """Whether its results are of the class that the examples expect."""


def nearness(problem: Problem, source: Source, runner: Runner) -> Near | None:
    """For the best order of arguments. None if it takes these values in none."""
    count = len(problem.parameters)
    if source.function.required > count:
        return None
    orders = permutations(range(count)) if count <= _MOST_REORDERED else [tuple(range(count))]
    found = (_in_order(order, problem, source, runner) for order in orders)
    return max(filter(None, found), key=lambda near: near.score, default=None)


def call_in(order: tuple[int, ...], problem: Problem) -> str:
    return f"{ITSELF}({', '.join(problem.parameters[position] for position in order)})"


def _in_order(
    order: tuple[int, ...], problem: Problem, source: Source, runner: Runner
) -> Near | None:
    call, examples = call_in(order, problem), problem.examples[:_EXAMPLES_COMPARED]
    pairs: list[tuple[Term, Term]] = []
    for number, example in enumerate(examples):
        result = runner.result(call, problem.rows[number], STEPS)
        if result is not None:
            pairs.append((result, example.output))
        elif number and not pairs:
            break
    if not pairs and not (source.is_related and order == tuple(sorted(order))):
        return None
    equal = sum(result is wanted for result, wanted in pairs) / len(examples)
    similar = sum(_similarity(*pair) for pair in pairs) / len(examples)
    has_the_class = any(_class(result) == _class(wanted) for result, wanted in pairs)
    score = _FOR_WORDS * source.relevance + _FOR_THE_CLASS * has_the_class
    score += _FOR_EQUAL_RESULTS * equal + _FOR_SIMILAR_RESULTS * similar
    return Near(source, order, score, has_the_class or not pairs)


def _class(value: Term) -> str | None:
    name = class_of(value)
    return _NUMBERS.get(name or "", name)


def _similarity(result: Term, wanted: Term) -> float:
    """The share of characters that their texts have in common, in any order."""
    a, b = (repr(to_python(value))[:_LONGEST_TEXT] for value in (result, wanted))
    return SequenceMatcher(None, a, b).quick_ratio()
