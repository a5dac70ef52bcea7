"""The decision cycle (§3.2): choose a node, find what applies to it, and add the conclusions.

    rule deliver if supplied(X), road(X, Y) then supplied(Y)
    given supplied(a), road(a, b), road(b, c)   prove supplied(c)

A *node* is a known fact. The three givens go on the agenda. Exploring `supplied(a)` matches it with
the first premise of `deliver`, finds `road(a, b)` for the second, and adds the node `supplied(b)`.
Exploring `road(a, b)` adds nothing. Exploring `road(b, c)` adds the goal, which ends the search.

Each node is explored twice: with the chunks and the ordinary rules, and, once no node is waiting
for those, with the late rules.
"""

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
NODE_COST = 60
_JOIN_COST = 30
_STORE_COST = 40
STEPS_PER_BUDGET_STEP = 12

_CHUNK_DELAY = 3
"""What is added to the rank of a chunk's conclusions. Rules can use them unexplored."""
_RANK_OF_GIVENS = -1_000
"""A rank below that of any conclusion."""


class _Proved(Exception):
    """Unwinds the joins as soon as the last goal is known."""


class Search:
    """One forward search, with all that it has found."""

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
        """The known facts, in the order in which they became known."""
        self.explored: set[Node] = set()
        """The nodes that rules or chunks were tried on."""
        self.choices: set[Node] = set()
        """The nodes at which some rule was tried in vain."""
        self.costs: Counter[Trigger] = Counter()
        """The steps of matching spent on each trigger, with those of storing what it concluded."""
        self._rounds = [
            (of_chunks(theory, chunks), of_rules(theory, late=False)),
            (of_rules(theory, late=True),),
        ]
        self._chunks_starting_with = Counter(chunk.premises[0].head for chunk in chunks)
        self._agenda: list[tuple[int, float, int, Node]] = []
        """A heap of nodes to explore, each after its round, its rank and its age."""
        self._joins: dict[Trigger, Loops] = {}
        self._explored_matches: dict[Source, list[Sequence[object]]] = {}
        encoded = list(map(facts.encode, goals))
        self._goals = [(facts.tables[name], ids, facts.pairs(name, ids)) for name, ids in encoded]
        self._in_goals = {individual for _, args in encoded for individual in args}
        self.admits: Callable[[Term], bool] | None = figure.allows if figure.is_degenerate else None
        """Which conclusions to keep, if not all."""
        self.assume(givens)

    def assume(self, givens: Iterable[Term]) -> None:
        """Add givens. Conditions among them make no nodes, since the figure answers for those."""
        for given in givens:
            self.givens.append(given)
            if not self.theory[given].is_condition:
                self._add(Node(*self.facts.encode(given)))

    def run(self) -> bool:
        """Explore nodes until the goals are known or nothing is left. Return whether they are."""
        try:
            self._check_goals()
            while self._agenda:
                round_, rank, age, node = heappop(self._agenda)
                if round_ + 1 < len(self._rounds):
                    heappush(self._agenda, (round_ + 1, rank, age, node))
                for triggers in self._rounds[round_]:
                    self._try(triggers, node)
        except _Proved:
            return True
        return False

    def matches(self, chunk: Rule) -> tuple[list[tuple[Term, ...]], int]:
        """The bindings with which a chunk's IF part holds after the search, and the steps taken."""
        trigger = probe(self.theory, chunk)
        constants = [individual for individual in chunk.individuals if individual.ground]
        if not all(constant in self.facts.ids for constant in constants):
            return [], 0
        join, source = trigger.join.bound(self.facts, self.figure), trigger.source
        if source not in self._explored_matches:
            added = (self.facts.new_matches(n, source) for n in self.nodes if n in self.explored)
            self._explored_matches[source] = list(filter(None, added))
        found: list[Ids] = []
        steps = sum(self._match(join, new, found.append) for new in self._explored_matches[source])
        return list(map(self.facts.named, found)), steps

    def _match(self, join: Loops, new: Sequence[object], fire: Callable[[Ids], None]) -> int:
        """Run a join on new matches of its first premise, and return the steps that it took."""
        steps = _JOIN_COST + join(new, fire, self.budget.steps * STEPS_PER_BUDGET_STEP)
        self.budget.spend(steps // STEPS_PER_BUDGET_STEP)
        return steps

    def _try(self, triggers: Triggers, node: Node) -> None:
        """Run each trigger whose premise the node matches."""
        for source, group in triggers.items():
            if new := self.facts.new_matches(node, source):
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
        """Add the conclusions of a rule whose premises hold with this binding."""
        for predicate, pick in trigger.conclusions:
            args = pick(binding)
            if not self.admits or self.admits(self.facts.decode(predicate, args)):
                node = Node(predicate, args, trigger.rule, binding, parent)
                self.costs[trigger] += self._add(node)
        self._check_goals()

    def _add(self, node: Node) -> int:
        """Store a fact and, if it is new, put it on the agenda. Return the steps that took."""
        if self.facts.add(node):
            self.nodes.append(node)
            heappush(self._agenda, (0, self._rank(node), len(self.nodes), node))
        steps = _STORE_COST * (1 + len(node.merges))
        self.budget.spend(steps // STEPS_PER_BUDGET_STEP)
        return steps

    def _rank(self, node: Node) -> float:
        """A node's place on the agenda. The lowest is explored first.

        Givens come first, led by those that the most chunks begin with. Then come the facts that
        are short, and about what the goal is about.
        """
        if not node.rule:
            return _RANK_OF_GIVENS - self._chunks_starting_with[node.predicate]
        mentioned = set(node.args)
        distance = len(mentioned - self._in_goals) - len(mentioned & self._in_goals)
        rank = distance + len(node.args) / 2
        return rank + _CHUNK_DELAY if node.rule.is_chunk else rank

    def _check_goals(self) -> None:
        """Drop the goals that are known, and raise `_Proved` with the last."""
        labels = self.facts.labels
        while self._goals:
            table, args, pairs = self._goals[-1]
            if args not in table and all(labels[x] != labels[y] for x, y in pairs):
                return
            self._goals.pop()
            if not self._goals:
                raise _Proved
