"""The decision cycle: choose a node, look for what applies to it, and add the conclusions."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from heapq import heappop, heappush

from refold.budget import Budget
from refold.proving.facts import Facts, Node, Source
from refold.proving.figure import Figure
from refold.proving.joins import Loops
from refold.proving.theory import Rule, individuals
from refold.proving.triggers import Trigger, Triggers, of_chunks, of_rules, probe
from refold.proving.universe import Ids
from refold.terms.term import Term

# Costs, in steps of matching, and in proportion to measured times. A step is one turn of a loop.
NODE_COST, _CALL, _STORE = 60, 30, 40
STEPS_PER_BUDGET_STEP = 12

_HANDICAP = 3
"""In rank, of a chunk's conclusions. Rules can use them before they are explored."""
_GIVEN = -1_000
"""A rank below that of any conclusion."""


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
        self._cues = Counter(chunk.premises[0].head for chunk in chunks)
        self._agenda: list[tuple[int, float, int, Node]] = []
        self._joins: dict[Trigger, Loops] = {}
        self._seen: dict[Source, list[Sequence[object]]] = {}
        encoded = list(map(facts.encode, goals))
        self._goals = [(facts.tables[name], ids, facts.pairs(name, ids)) for name, ids in encoded]
        self._wanted = {individual for _, args in encoded for individual in args}
        self.admits: Callable[[Term], bool] | None = figure.allows if figure.is_degenerate else None
        """Which conclusions to keep, if not all."""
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
                tier, rank, age, node = heappop(self._agenda)
                if tier + 1 < len(self._tiers):
                    heappush(self._agenda, (tier + 1, rank, age, node))
                for triggers in self._tiers[tier]:
                    self._try(triggers, node)
        except _Proved:
            return True
        return False

    def matches(self, chunk: Rule) -> tuple[list[tuple[Term, ...]], int]:
        """After the search: the bindings with which an IF part holds, and the steps they took."""
        found: list[Ids] = []
        steps, trigger = 0, probe(self.theory, chunk)
        if all(
            individual in self.facts.ids for individual in chunk.individuals if individual.ground
        ):
            join = trigger.join.bound(self.facts, self.figure)
            if trigger.source not in self._seen:
                news = (
                    self.facts.news(n, trigger.source) for n in self.nodes if n in self.explored
                )
                self._seen[trigger.source] = list(filter(None, news))
            steps = sum(self._match(join, new, found.append) for new in self._seen[trigger.source])
        return list(map(self.facts.named, found)), steps

    def _match(self, join: Loops, new: Sequence[object], fire: Callable[[Ids], None]) -> int:
        steps = _CALL + join(new, fire, self.budget.steps * STEPS_PER_BUDGET_STEP)
        self.budget.spend(steps // STEPS_PER_BUDGET_STEP)
        return steps

    def _try(self, triggers: Triggers, node: Node) -> None:
        for source, group in triggers.items():
            if new := self.facts.news(node, source):
                self.explored.add(node)
                for trigger in group:
                    if trigger not in self._joins:
                        self._joins[trigger] = trigger.join.bound(self.facts, self.figure)
                    known, fire = len(self.nodes), partial(self._fire, trigger, node)
                    steps = self._match(self._joins[trigger], new, fire)  # firing adds to the costs
                    self.costs[trigger] += steps
                    if known == len(self.nodes):
                        self.choices.add(node)

    def _fire(self, trigger: Trigger, parent: Node, binding: Ids) -> None:
        for predicate, pick in trigger.conclusions:
            args = pick(binding)
            if not self.admits or self.admits(self.facts.decode(predicate, args)):
                node = Node(predicate, args, trigger.rule, binding, parent)
                self.costs[trigger] += self._add(node)
        self._check_goals()

    def _add(self, node: Node) -> int:
        if self.facts.add(node):
            self.nodes.append(node)
            heappush(self._agenda, (0, self._rank(node), len(self.nodes), node))
        steps = _STORE * (1 + len(node.merges))
        self.budget.spend(steps // STEPS_PER_BUDGET_STEP)
        return steps

    def _rank(self, node: Node) -> float:
        """Givens first, and then the facts that are short and about what the goal is about.

        Of the givens, those come first that the most chunks begin with.
        """
        if not node.rule:
            return _GIVEN - self._cues[node.predicate]
        mentioned = set(node.args)
        distance = len(mentioned - self._wanted) - len(mentioned & self._wanted)
        return distance + len(node.args) / 2 + _HANDICAP * node.rule.is_chunk

    def _check_goals(self) -> None:
        labels = self.facts.labels
        while self._goals:
            table, args, pairs = self._goals[-1]
            if args not in table and all(labels[x] != labels[y] for x, y in pairs):
                return
            self._goals.pop()
            if not self._goals:
                raise _Proved
