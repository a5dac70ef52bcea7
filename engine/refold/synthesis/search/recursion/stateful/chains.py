"""Finds loops that follow a dictionary from key to key, as from a child to its parent.

    f({"c": "b", "b": "a"}, "c") = ["b", "a"]

The *chain* from "c" is "c", "b", "a". It ends at a key that is missing, or whose value is None.
The result may be its last key, its length, or the chain, in either order and with or without its
first key.
"""

from collections.abc import Callable, Iterator
from itertools import permutations

from refold.synthesis.search.expressions import Values
from refold.synthesis.search.recursion.problem import Problem, Solution
from refold.terms.frozen import Value
from refold.terms.program import Definition
from refold.terms.term import NIL, NONE, App, Lit, Op, Term, app
from refold.terms.values import make_list

_COST = 12
_FEWEST_LINKS = 2
"""In the longest chain. One link is a plain lookup."""

_Reading = tuple[Callable[[Values], Value], Term, Term]
"""The result for a chain, and the terms for it at the chain's end and before that."""


def chains(problem: Problem, _effort: int) -> Iterator[Solution]:
    table, bank = problem.table, problem.bank
    for links, start in permutations(bank.variables, 2):
        if links.type_ is not app("Dict", start.type_, start.type_) or start.type_.args:
            continue
        found = list(map(_chain, links.values[: bank.shown], start.values))
        if not all(found) or max(map(len, found)) <= _FEWEST_LINKS:
            continue
        following = app(Op.INDEX, links.term, start.term)
        again = App(
            table.name, tuple(following if p is start.term else p for p in table.parameters)
        )
        ends = app(Op.EQ, app("get", links.term, start.term), NONE)
        for read, last, otherwise in _readings(start.term, following, again):
            if tuple(map(read, found)) == problem.outputs:
                body = app(Op.IF, ends, last, otherwise)
                yield Solution((Definition.of(table.name, table.parameters, body),), _COST)


def _readings(key: Term, following: Term, again: Term) -> list[_Reading]:
    alone, longer = make_list([key]), app(Op.ADD, Lit(1), again)
    return [
        (lambda chain: chain[-1], key, again),
        (lambda chain: len(chain) - 1, Lit(0), longer),
        (len, Lit(1), longer),
        (lambda chain: chain, alone, app(Op.CONS, key, again)),
        (lambda chain: chain[1:], NIL, app(Op.CONS, following, again)),
        (lambda chain: chain[::-1], alone, app(Op.ADD, again, alone)),
        (lambda chain: chain[:0:-1], NIL, app(Op.ADD, again, make_list([following]))),
    ]


def _chain(links: Value, key: Value) -> Values:
    """It is empty if it goes round in a circle."""
    keys = [key]
    while links and links.get(keys[-1]) is not None:
        if links[keys[-1]] in keys:
            return ()
        keys.append(links[keys[-1]])
    return tuple(keys)
