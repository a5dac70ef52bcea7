"""The decision cycle: choose a node, look for what applies to it, and add the conclusions."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from heapq import heappop, heappush
from math import inf

from refold.budget import Budget
from refold.proving.facts import Facts, Node
from refold.proving.figure import Figure
from refold.proving.joins import Loops
from refold.proving.triggers import Trigger, Triggers, of_chunks, of_rules
from refold.proving.universe import Ids
from refold.terms.rules import Rule, individuals
from refold.terms.term import Term

# Costs, in steps of matching. One step is a turn of a join's loop.
_CALL, _MERGE, _BUDGET_STEP = 16, 40, 16


class _Proved(Exception):
    pass


class Search:
    def __init__(
        self,
        figure: Figure,
        givens: Sequence[Term],
        goals: Sequence[Term],
        budget: Budget,
        chunks: Sequence[Rule] = (),
        later: Sequence[Term] = (),
    ) -> None:
        """With no goals, it finds all that follows. The `later` facts may yet be assumed."""
        self.theory = theory = figure.theory
        self.figure, self.budget = figure, budget
        constants = [i for chunk in chunks for i in chunk.individuals if i.ground]
        self.facts = facts = Facts(theory, [*individuals(*givens, *goals, *later), *constants])
        self.givens: list[Term] = []
        self.nodes: list[Node] = []
        """In the order in which they became known."""
        self.explored: set[Node] = set()
        """Those that rules or chunks were tried on."""
        self.choices: set[Node] = set()
        """Those at which some rule was tried in vain."""
        self.costs: Counter[Trigger] = Counter()
        """The steps of matching spent on each, with those of storing what it concluded."""
        self._tiers = [
            (of_chunks(theory, chunks), of_rules(theory, late=False)),
            (of_rules(theory, late=True),),
        ]
        self._agenda: list[tuple[int, float, int, Node]] = []
        self._joins: dict[Trigger, tuple[Loops, Callable[[Ids], None]]] = {}
        self._node: Node | None = None
        encoded = list(map(facts.encode, goals))
        self._goals = [(facts.tables[name], ids, facts.pairs(name, ids)) for name, ids in encoded]
        self._wanted = {individual for _, args in encoded for individual in args}
        self._is_degenerate = figure.is_degenerate
        self.assume(givens)

    def assume(self, givens: Iterable[Term]) -> None:
        for given in givens:
            self.givens.append(given)
            if not self.theory[given].is_condition:
                self._add(Node(*self.facts.encode(given)))

    def run(self) -> bool:
        """Whether the goals became known."""
        try:
            self._check_goals()
            while self._agenda:
                tier, rank, age, self._node = heappop(self._agenda)
                if tier + 1 < len(self._tiers):
                    heappush(self._agenda, (tier + 1, rank, age, self._node))
                for triggers in self._tiers[tier]:
                    self._try(triggers, self._node)
        except _Proved:
            return True
        return False

    def _try(self, triggers: Triggers, node: Node) -> None:
        for source, group in triggers.items():
            if new := self.facts.news(node, source):
                self.explored.add(node)
                for trigger in group:
                    if trigger not in self._joins:
                        join = trigger.join.bound(self.facts, self.figure)
                        self._joins[trigger] = join, partial(self._fire, trigger)
                    join, fire = self._joins[trigger]
                    known = len(self.nodes)
                    steps = _CALL + join(new, fire, self.budget.steps * _BUDGET_STEP)
                    self.costs[trigger] += steps
                    self.budget.spend(steps // _BUDGET_STEP)
                    if known == len(self.nodes):
                        self.choices.add(node)

    def _fire(self, trigger: Trigger, binding: Ids) -> None:
        for predicate, pick in trigger.conclusions:
            args = pick(binding)
            if not self._is_degenerate or self.figure.allows(self.facts.decode(predicate, args)):
                node = Node(predicate, args, trigger.rule, binding, self._node)
                self.costs[trigger] += self._add(node)
        self._check_goals()

    def _add(self, node: Node) -> int:
        if self.facts.add(node):
            self.nodes.append(node)
            heappush(self._agenda, (0, self._rank(node), len(self.nodes), node))
        steps = _MERGE * (2 + len(node.merges))
        self.budget.spend(steps // _BUDGET_STEP)
        return steps

    def _rank(self, node: Node) -> float:
        """Givens first, and then the facts that are short and about what the goal is about."""
        mentioned = set(node.args)
        distance = len(mentioned - self._wanted) - len(mentioned & self._wanted)
        return distance + len(node.args) / 2 if node.rule else -inf

    def _check_goals(self) -> None:
        labels = self.facts.labels
        while self._goals:
            table, args, pairs = self._goals[-1]
            if args not in table and all(labels[x] != labels[y] for x, y in pairs):
                return
            self._goals.pop()
            if not self._goals:
                raise _Proved
