"""What is counted of one function: its words, its operations and constants, and their pairs."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from counting.corpus import Function
from counting.expressions import Expressions
from counting.spellings import Spellings
from counting.statements import Statements
from refold.synthesis.words.description import Description
from refold.synthesis.words.operations import RECURSION, Pair, label_of, labels_in, pairs_in
from refold.terms.term import App, Op, Term, Var

_FULL_WEIGHT_FUNCTIONS = 100
"""In a package of more functions than this, each counts less."""


@dataclass(frozen=True)
class Sample:
    weight: float
    words: dict[str, float]
    labels: list[str]
    pairs: list[Pair]


def samples_of(functions: list[Function], spellings: Spellings, seen: set[str]) -> list[Sample]:
    """Of one package. `seen` has the functions so far, since a copy does not count again."""
    share = min(1.0, _FULL_WEIGHT_FUNCTIONS / max(1, len(functions))) ** 0.5
    return [sample_of(one, spellings, share / (1 + one.foreign)) for one in _fresh(functions, seen)]


def sample_of(function: Function, spellings: Spellings, weight: float = 1) -> Sample:
    body = _body(function, spellings)
    labels = [*labels_in(body), *spellings.also_in(body), *spellings.defined_by(function.name)]
    description = Description(
        function.name, tuple(function.parameters), tuple(function.hints), function.docstring
    )
    root = label_of(Op.OMEGA)
    pairs = [pair for pair in dict.fromkeys(pairs_in(body)) if pair.parent != root]
    labels = [label for label in dict.fromkeys(labels) if label != root]
    return Sample(weight, description.words(), labels, pairs)


def _fresh(functions: Iterable[Function], seen: set[str]) -> Iterator[Function]:
    for function in functions:
        text = f"{function.name} {function.docstring} {function.body}"
        if text not in seen:
            seen.add(text)
            yield function


def _body(function: Function, spellings: Spellings) -> Term:
    """All that it computes, under one root."""

    def make(node: App) -> Term:
        is_on_self = node.args[:1] == (Var("self"),)
        if node.head == function.name or (is_on_self and node.head == f".{function.name}"):
            return App(RECURSION, node.args)
        return spellings.usual(node)

    expressions = Expressions(function.imports, make)
    expressions.locals = {name: Var(name) for name in function.parameters}
    statements = ast.parse(function.body).body
    return App(Op.OMEGA, tuple(Statements(expressions).terms(statements)))
