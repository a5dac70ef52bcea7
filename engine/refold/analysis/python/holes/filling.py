"""Fills a function's holes, one after another, each in rounds of growing effort."""

import ast
from collections.abc import Sequence
from math import log2

from refold.analysis.python.holes.calls import expected_results, probes
from refold.analysis.python.holes.frame import Frame
from refold.analysis.python.holes.prices import HolePrices
from refold.analysis.python.holes.proposals import Proposals
from refold.analysis.python.holes.ranking import Ranked, Ranking
from refold.analysis.python.holes.solution import Filling, Solution, Surroundings
from refold.analysis.python.holes.states import assigned_name, states_at
from refold.analysis.python.holes.trials import Trials
from refold.analysis.python.holes.variants import filled, with_returns
from refold.budget import Budget
from refold.languages.python.reading.holes import Hole, Role, holes_in
from refold.languages.python.tidying import with_raw_strings, without_idle_parentheses
from refold.sandbox.evaluator import Evaluator
from refold.sandbox.example import Example
from refold.sandbox.excerpt import Excerpt
from refold.synthesis.words.description import Description

_ROUNDS = {1_000: 400, 5_000: 2_500, 15_000: 0, 30_000: 15_000, 60_000: 0, 120_000: 0}
"""The effort of each round's enumeration, and that of its deduction."""

_STEPS_FOR_ALL_HOLES = 2_400_000
"""Less than the default budget, so that what has been found can still be ranked and offered."""

_TURNS, _FEWEST_STEPS = 16, 20_000

_MOST_RANKED, _MOST_OFFERED = 40, 3
_LEAST_SUPPORT, _LEAST_LEAD, _MOST_BITS = 3, 3, 9


class Filler:
    def __init__(
        self,
        excerpt: Excerpt,
        examples: Sequence[Example],
        docstring: str,
        around: Surroundings,
        budget: Budget,
    ) -> None:
        self._examples, self._docstring, self._around = examples, docstring, around
        self._evaluator = Evaluator(excerpt, budget)
        program = self._evaluator.load()
        self._results = expected_results(examples, program)
        self._probes = probes(examples, program)
        self.obstacle = "no expression was found that fits the examples"

    def solutions(self) -> list[Solution]:
        """The best few."""
        tree = with_returns(self._evaluator.tree)
        return self._solved(tree, _STEPS_FOR_ALL_HOLES)[:_MOST_OFFERED]

    def _solved(self, tree: ast.FunctionDef, steps: int) -> list[Solution]:
        """It starts with the first hole that an example comes to before any other."""
        holes = holes_in(tree)
        for position, hole in enumerate(holes):
            ranked = self._ranked(tree, hole, steps // len(holes))
            if ranked is None:
                continue
            is_confident = bool(ranked) and self._is_confident(ranked)
            firsts = [
                Solution((_tidied(own.filling),), bits, is_confident and own is ranked[0][0])
                for own, bits in ranked
            ]
            if len(holes) == 1 or not ranked:
                return firsts
            is_borne_out = ranked[0][0].support > 0
            return self._completed(
                tree, position, firsts, steps - steps // len(holes), is_borne_out
            )
        self.obstacle = "no example comes to a hole"
        return []

    def _completed(
        self,
        tree: ast.FunctionDef,
        position: int,
        firsts: list[Solution],
        steps: int,
        is_borne_out: bool,
    ) -> list[Solution]:
        """Fills the other holes too. If no example tells the `firsts` apart, each gets a turn."""
        budget, hole = self._evaluator.budget, holes_in(tree)[position]
        found: list[Solution] = []
        end = budget.steps - steps
        for first in firsts:
            left = budget.steps - end
            share = left // 2 if is_borne_out else min(left, steps // _TURNS)
            if share < _FEWEST_STEPS or (found and is_borne_out):
                break
            for rest in self._solved(filled(tree, hole, first.fillings[0]), share):
                fillings = *rest.fillings[:position], *first.fillings, *rest.fillings[position:]
                is_confident = first.is_confident and rest.is_confident
                found.append(Solution(fillings, first.bits + rest.bits, is_confident))
        return sorted(found, key=lambda own: own.bits)

    def _ranked(
        self, tree: ast.FunctionDef, hole: Hole, steps: int
    ) -> list[tuple[Ranked, float]] | None:
        """None if no example comes to the hole."""
        others = [own for own in holes_in(tree) if own.node is not hole.node]
        trials = Trials(self._evaluator, tree, hole, others, self._examples)
        states = states_at(trials)
        if not states.rows:
            return None
        frame = Frame(tree, hole, states.rows[0], is_last=not others)
        ranking = Ranking(trials, self._probes, frame)
        prices = HolePrices(self._description(hole))
        with self._evaluator.budget.at_most(steps):
            proposals = Proposals(trials, states, frame, self._results, prices, self._around)
            for proposal in proposals.imitated(lambda: ranking.bound):
                ranking.add(proposal)
            for enumeration, deduction in _ROUNDS.items():
                for proposal in proposals.enumerated(enumeration, lambda: ranking.bound):
                    if len(ranking) >= _MOST_RANKED:
                        break
                    ranking.add(proposal)
                if proposals.cost > ranking.bound or len(ranking) >= _MOST_RANKED:
                    break
                for proposal in proposals.deduced(deduction, ranking.bound) if deduction else ():
                    ranking.add(proposal)
        return ranking.ranked()

    def _is_confident(self, ranked: list[tuple[Ranked, float]]) -> bool:
        """Whether it has no close rival, and the examples tell more than it costs."""
        (best, bits), *rivals = ranked
        outcomes = {repr(value) for value in self._results.values()}
        told = best.support * log2(max(2, len(outcomes)))
        if best.support < _LEAST_SUPPORT or not best.is_all_run or bits > min(told, _MOST_BITS):
            return False
        return all(own - bits >= _LEAST_LEAD for _, own in rivals)

    def _description(self, hole: Hole) -> Description:
        name = self._evaluator.excerpt.name if hole.role is Role.RESULT else assigned_name(hole)
        return Description(name, docstring=self._docstring)


def _tidied(filling: Filling) -> Filling:
    return Filling(with_raw_strings(without_idle_parentheses(filling.code)), filling.imports)
