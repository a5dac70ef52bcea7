"""Finds summaries. The examples show only the result for a whole tree, so each is run.

For `f(Node(3, [Node(4, []), Node(5, [])])) = 9`, each form is tried with each test and each own
part from a bank over the nodes, the cheapest together first. The sum of the leaves' values fits.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, product

from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import (
    FAILED,
    FAILURES,
    Expression,
    attempt,
    compiled,
)
from refold.synthesis.search.recursion.nested.combinations import Combination, combinations
from refold.synthesis.search.recursion.nested.forests import Forest
from refold.synthesis.search.recursion.nested.parts import entries, own_parts, tests
from refold.synthesis.search.recursion.nested.summaries import (
    Column,
    Form,
    Prefix,
    Run,
    Visit,
    body,
)
from refold.synthesis.search.recursion.problem import Solution
from refold.synthesis.search.terms import term_of
from refold.terms.frozen import Value
from refold.terms.types import INT, STR

_FOR_A_VISIT = {Visit.EVERY: 0, Visit.LEAVES: 2, Visit.UNTIL: 0}
_FOR_A_VISIT_TO_ENTRIES = {Visit.EVERY: 2, Visit.LEAVES: 0, Visit.UNTIL: 2}
_FOR_A_TEST, _FOR_A_PREFIX, _FOR_A_LEVEL = 2, 3, 1
_TRIALS_FOR_AN_EFFORT = 3
_GAPS, _OWN_PREFIXES = 3, 8
_DEAREST = 48

_ByCost = dict[int, list[Expression]]


class Summarising:
    def __init__(self, forest: Forest) -> None:
        self._forest, self._outputs = forest, forest.problem.outputs
        self._vocabulary = forest.problem.bank.vocabulary
        self._banks = dict.fromkeys(Visit, forest.bank(forest.nodes))
        if forest.nesting.branches:  # where the leaves have a type of their own
            self._banks[Visit.LEAVES] = forest.bank([n for n in forest.nodes if n.is_leaf])
        sizes = [sum(len([*root.with_all_below()]) for root in roots) for roots in forest.roots]
        self._examples = sorted(range(len(sizes)), key=lambda example: -sizes[example])
        self._steps_for_a_run = 2 + max(sizes)
        branches = [*forest.roots, *(node.children for node in forest.nodes if not node.is_leaf)]
        self._has_empty_branch = not all(branches)
        """Only then is there a reason to give the greatest of the leaves a default."""
        self._column = cache(self._values_of)

    def found(self, effort: int) -> Iterator[Solution]:
        for bank in dict.fromkeys(self._banks.values()):
            bank.grow(effort)
        for cost, form, test, own in self._candidates(_TRIALS_FOR_AN_EFFORT * effort):
            if self._fits(form, test, own):
                yield Solution(self._forest.definitions(body(self._forest, form, test, own)), cost)

    def _candidates(self, trials: int) -> Iterator[tuple[int, Form, Expression | None, Expression]]:
        owns, telling = cache(self._owns), cache(self._telling_tests)
        choices = []
        for form in self._forms():
            bank = self._banks[form.visit]
            parts = owns(bank, form.combination, form.prefix is not None)
            if parts:
                choices.append((form, _by_price(form, telling(bank)), parts))
        for cost, (form, by_price, by_cost) in product(range(_DEAREST), choices):
            if cost > self._vocabulary.ceiling or trials < 0:
                return
            for price, alike in by_price.items():
                for own, test in product(by_cost.get(cost - form.cost - price, ()), alike):
                    trials -= 1
                    yield cost, form, test, own

    def _fits(self, form: Form, test: Expression | None, own: Expression) -> bool:
        forest, gap = self._forest, form.prefix.gap if form.prefix else None
        verdicts, gaps = (self._column(one) if one else None for one in (test, gap))
        run = Run(form, verdicts, self._column(own), gaps)
        try:
            for example in self._examples:
                forest.problem.bank.budget.spend(self._steps_for_a_run)
                if (
                    run.on(forest.roots[example], forest.nesting.is_forest)
                    != self._outputs[example]
                ):
                    return False
        except FAILURES:
            return False
        return True

    def _values_of(self, expression: Expression) -> Column:
        function, nodes = compiled(expression), self._forest.nodes
        self._forest.problem.bank.budget.spend(len(nodes))
        values = ((node, attempt(function, node.row)) for node in nodes)
        return {node: value for node, value in values if value is not FAILED}

    def _forms(self) -> Iterator[Form]:
        vocabulary, forest = self._vocabulary, self._forest
        for combination in combinations(vocabulary.gives, self._outputs, vocabulary.prices):
            for visit in _visits(combination):
                cost = forest.cost + combination.cost + self._price(visit, combination)
                if not (combination.is_extreme and visit is Visit.LEAVES) or self._has_empty_branch:
                    yield Form(cost, combination, visit)
                if combination.is_extreme and visit is Visit.LEAVES:
                    yield Form(cost + _FOR_A_LEVEL, combination, visit, counts_levels=True)
                for prefix in self._prefixes(combination):
                    price = _FOR_A_PREFIX + (prefix.gap.cost // 2 if prefix.gap else 0)
                    yield Form(cost + price, combination, visit, prefix)

    def _price(self, visit: Visit, combination: Combination) -> int:
        """In nested lists and dictionaries, it is mostly the leaves that count."""
        if self._forest.nesting.branches and not combination.searches:
            return _FOR_A_VISIT_TO_ENTRIES[visit]
        return _FOR_A_VISIT[visit]

    def _prefixes(self, combination: Combination) -> Iterator[Prefix]:
        if not (combination.collects or combination.searches):
            return
        bank, type_ = self._banks[Visit.EVERY], combination.own
        if self._vocabulary.gives.head == "Dict" and combination.collects:
            type_ = type_.args[0]
        if type_ is INT or type_.head == "List":
            yield Prefix(True, None)
        if type_ is INT:
            yield Prefix(False, bank.literal(1))
        if type_ is STR:
            texts = [text for text in self._items(combination) if isinstance(text, str)]
            marks = Counter(mark for text in texts for mark in re.findall(r"[\W_]+", text))
            gaps = [bank.literal(mark) for mark, _ in marks.most_common(_GAPS)]
            if gaps:
                fields = len(self._forest.parts)
                gaps += [own for own in bank.given(STR) if own.uses >> fields]
            yield from (Prefix(has_own, gap) for gap in gaps for has_own in (True, False))

    def _items(self, combination: Combination) -> list[Value]:
        """What the outputs show of the nodes' own parts. Of a dictionary, that is its keys."""
        if combination.collects:
            return list(chain.from_iterable(self._outputs))
        return [output for output in self._outputs if output is not None]

    def _telling_tests(self, bank: Bank) -> list[Expression]:
        """Not those that hold of just the leaves, for which there is a visit."""
        leaves = tuple(node.is_leaf for node in self._forest.nodes)
        found = [test for test in tests(bank) if test.values[: bank.shown] != leaves]
        branches = self._forest.nesting.branches
        if branches and bank is self._banks[Visit.EVERY]:
            plain = (test for test in found if term_of(test) is branches.term)
            found[:0] = [test.with_extra_cost(-test.cost) for test in plain]
        return found

    def _owns(self, bank: Bank, combination: Combination, has_prefix: bool) -> _ByCost:
        type_ = combination.own
        is_shown = (combination.collects or combination.searches) and not has_prefix
        shown = self._items(combination) if is_shown else []
        if self._vocabulary.gives.head == "Dict" and combination.collects:
            held = [value for output in self._outputs for value in output.values()]
            keys = own_parts(bank, type_.args[0], shown)
            owns = entries(keys, own_parts(bank, type_.args[1], held))
        else:
            owns = own_parts(bank, type_, shown)
        by_cost: _ByCost = {}
        for own in owns[:_OWN_PREFIXES] if has_prefix else owns:
            by_cost.setdefault(own.cost, []).append(own)
        return by_cost


def _by_price(form: Form, own: Sequence[Expression]) -> dict[int, list[Expression | None]]:
    """The tests that a form may have. None stands for no test."""
    combination = form.combination
    found: dict[int, list[Expression | None]] = {}
    if form.visit is not Visit.UNTIL and not combination.searches:
        found[0] = [None]
    if combination.may_test:
        price = 0 if combination.searches else _FOR_A_TEST
        for test in own:
            found.setdefault(price + test.cost, []).append(test)
    return found


def _visits(combination: Combination) -> list[Visit]:
    if combination.searches:
        return [Visit.UNTIL, Visit.LEAVES]
    return list(Visit) if combination.may_test else [Visit.EVERY, Visit.LEAVES]
