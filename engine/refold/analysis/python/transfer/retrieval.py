"""The functions of the workspace that are worth trying for a stub, the likeliest first."""

from collections.abc import Iterator, Mapping
from functools import cache, partial

from refold.analysis.python.document import Document
from refold.analysis.python.transfer.effort import Effort
from refold.analysis.python.transfer.memory import remembered
from refold.analysis.python.transfer.problem import Problem, Source
from refold.refactoring.workspace.pure import PureFunction
from refold.synthesis.words.stems import stems
from refold.terms.term import Term
from refold.terms.values import class_of, is_list, items_of

_MOST_SOURCES = 300
_SHORTEST_ROOT, _FOR_A_ROOT = 4, 0.7

_GENERIC_WORDS = """
    all array bool check contain data dict dictionary each element empty false first float int
    integer item list new not num number only str string text true tuple two value whether
"""
_GENERIC = frozenset(stems(_GENERIC_WORDS))
"""Words that many unrelated functions have."""
_FOR_A_GENERIC_WORD = 0.1

_CLASSES = {
    "str": {"Str"},
    "bool": {"Bool"},
    "int": {"Int", "Bool"},
    "float": {"Float", "Int"},
    **dict.fromkeys(["dict", "Dict", "Mapping"], frozenset({"Dict"})),
    **dict.fromkeys(["list", "List"], frozenset({"List", "Tuple"})),
}
"""The classes of values that an annotation suits. Any other may suit them all."""


def sources_for(problem: Problem, context: Document, effort: Effort) -> tuple[Source, ...]:
    """Those that share most words come first, and among equals those of the nearest files."""
    weight_of = cache(partial(_weight, problem.description.words()))
    classes = {one for example in problem.examples for one in _classes_in(example.inputs)}
    count, found = len(problem.parameters), []
    for function in remembered(context, weight_of, effort.characters):
        has_room = function.required - 1 <= count <= len(function.parameters)
        if has_room and _may_take(function, count, classes):
            shared = sum(weight_of(word) * weight for word, weight in function.words)
            found.append(Source(function, round(shared, 2)))

    def rank(source: Source) -> tuple[float, tuple[int, int], bool, str]:
        path = source.function.path
        return -source.relevance, context.distance(path), path != context.path, path

    wanted = (source for source in found if effort.tries_unrelated or source.is_related)
    return tuple(sorted(wanted, key=rank)[:_MOST_SOURCES])


def _weight(words: Mapping[str, float], word: str) -> float:
    """That of a word among the stub's. One that only starts alike, as `slugify` does, has less."""
    if word in _GENERIC:
        return _FOR_A_GENERIC_WORD * words.get(word, 0)
    if word in words or len(word) < _SHORTEST_ROOT:
        return words.get(word, 0)
    alike = (own for own in words if len(own) >= _SHORTEST_ROOT and own not in _GENERIC)
    weights = (words[own] for own in alike if own.startswith(word) or word.startswith(own))
    return _FOR_A_ROOT * max(weights, default=0)


def _classes_in(inputs: tuple[Term, ...]) -> Iterator[str | None]:
    """The classes of the arguments, and of their items."""
    for value in inputs:
        yield class_of(value)
        if is_list(value):
            yield from map(class_of, items_of(value))


def _may_take(function: PureFunction, count: int, classes: set[str | None]) -> bool:
    """Whether its annotations leave room for so many values of these classes."""
    hints = function.hints[: min(count + 1, len(function.parameters))]
    suited = [
        hint for hint in hints if hint not in _CLASSES or not classes.isdisjoint(_CLASSES[hint])
    ]
    return len(suited) >= count
