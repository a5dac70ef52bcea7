"""The search for programs without recursion.

It grows a bank of expressions bottom-up, and deduces top-down from the outputs, through loops and
conditionals. It finds `sum(x * x for x in xs)`.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from operator import ne

from refold.synthesis.search.deduction.deduction import Deducer
from refold.synthesis.search.deduction.special_cases import SpecialCases
from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import Expression, Values
from refold.synthesis.search.prices import CONSTRUCTOR
from refold.synthesis.search.subgoals import FULL_DEPTH
from refold.synthesis.search.terms import term_of
from refold.terms.types import NUMBERS, STR, Type, list_of
from refold.terms.values import make_list

_NESTED_LOOPS = 2
"""How deep loops may be nested."""

_CHEAPER_THAN_CASES = 15
"""Conditionals are not looked for if an expression of at most this cost fits."""

_EFFORT_FOR_SPECIAL_CASES = 2_000
_BEST_OF_A_ROUND = 10
_FEWEST_LISTED = 3
_BITS_FOR_AN_EFFORT = 14
"""With the fifth root of the effort, what a program may cost: long ones wait for later rounds."""


class Direct:
    def __init__(self, bank: Bank, outputs: Values) -> None:
        self._bank, self._outputs = bank, outputs
        self._deducer = Deducer(bank, _NESTED_LOOPS)
        self._special_cases = SpecialCases(bank, partial(Deducer, loops=_NESTED_LOOPS))
        bank.offer(_listed(bank))

    def search(self, effort: int, cost_limit: int) -> list[Expression]:
        """The most promising expressions. `effort` is about how many the bank tries."""
        vocabulary, deducer = self._bank.vocabulary, self._deducer
        vocabulary.ceiling = min(cost_limit, round(_BITS_FOR_AN_EFFORT * effort**0.2))
        deducer.grow(effort)
        found = list(deducer.explain(vocabulary.gives, self._outputs, FULL_DEPTH, is_whole=True))
        best = min(map(deducer.promise, found), default=vocabulary.ceiling)
        if best > _CHEAPER_THAN_CASES:
            found += deducer.with_cases(vocabulary.gives, self._outputs)
            if effort >= _EFFORT_FOR_SPECIAL_CASES:
                vocabulary.ceiling = min(vocabulary.ceiling, best + CONSTRUCTOR)
                found += self._special_cases.explain(vocabulary.gives, self._outputs, effort)
        distinct = {term_of(one): one for one in reversed(found)}.values()
        return deducer.likeliest(_BEST_OF_A_ROUND, reversed(distinct))

    def has_near_miss(self, below: float) -> bool:
        """Whether an expression that costs less than this fits all the examples but one."""
        entries = self._bank.of(self._bank.vocabulary.gives)
        cheaper = takewhile(lambda entry: entry.cost < below, entries)
        return any(list(map(ne, entry.values, self._outputs)).count(True) == 1 for entry in cheaper)


def _listed(bank: Bank) -> Iterator[tuple[Type, Expression]]:
    """Parameters of one type as a list, for `statistics.median([a, b, c])` and the like."""
    for type_ in dict.fromkeys(variable.type_ for variable in bank.variables):
        alike: Sequence[int] = [i for i, own in enumerate(bank.variables) if own.type_ is type_]
        if len(alike) >= _FEWEST_LISTED and (type_ in (*NUMBERS, STR) or type_.args):
            term = make_list([bank.variables[i].term for i in alike])
            values = tuple(zip(*(bank.variables[i].values for i in alike), strict=True))
            cost, uses = CONSTRUCTOR + len(alike), sum(1 << i for i in alike)
            yield list_of(type_), Expression(term, (), cost, values, uses)
