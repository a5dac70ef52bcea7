"""Traces a proof back from a fact, through what a search has stored.

    rule deliver if supplied(X), road(X, Y) then supplied(Y)

The node `supplied(b)` records this rule and the binding `a, b`. So its step rests on steps for
`supplied(a)` and `road(a, b)`, which are traced in the same way until they reach the givens. A fact
that is known only from a class of equal objects gets a step by `equality`. A node that a chunk
added gets the steps of the rules that the chunk stands for.
"""

from collections.abc import Hashable
from threading import Lock

from cachetools import LRUCache, cached

from refold.budget import Budget
from refold.proving.facts import Node
from refold.proving.figure import Figure
from refold.proving.proof import EQUALITY, FIGURE, GIVEN, Application, Proof, Step
from refold.proving.search import Search
from refold.proving.theory import Rule, Theory, renamed
from refold.terms.term import Term
from refold.terms.walk import Recursion, each, run


class Unfounded(Exception):
    """What a chunk concluded does not follow by the rules."""

    def __init__(self, chunk: Rule) -> None:
        self.chunk = chunk


class Traceback:
    """The steps traced so far. Each fact gets one step, however it is spelled."""

    def __init__(self, search: Search) -> None:
        self.steps: list[Step] = []
        self._search, self._facts, self._theory = search, search.facts, search.theory
        self._numbers: dict[Hashable, int] = {}
        self._givens = {self._theory.key(given): given for given in reversed(search.givens)}

    def justify(self, fact: Term) -> int:
        """The number of the step that states a known fact, in some spelling."""
        return run(self._fact(fact))

    def state(self, node: Node) -> int:
        """The number of the step for a node, by the rule that added it unless it has one."""
        return run(self._node(node))

    def _fact(self, fact: Term) -> Recursion[int]:
        key = self._theory.key(fact)
        if key in self._numbers:
            return self._numbers[key]
        if key in self._givens:
            return self._add(Step(self._givens[key], GIVEN))
        if self._theory[fact].is_condition:
            return self._add(Step(fact, FIGURE))
        grounds = self._facts.grounds(*self._facts.encode(fact)) or ()
        premises = yield from each(map(self._node, grounds))
        return self._add(Step(fact, EQUALITY, tuple(dict.fromkeys(premises))))

    def _node(self, node: Node) -> Recursion[int]:
        facts = self._facts
        fact = facts.decode(node.predicate, node.args)
        if not node.rule or not node.parent or self._theory.key(fact) in self._numbers:
            return (yield from self._fact(fact))
        binding = facts.named(node.binding)
        instance = node.rule.instance(binding)
        if node.rule.is_chunk:
            return (yield from self._unfold(node.rule, binding, instance.conclusions.index(fact)))
        if node.rule.name == EQUALITY:
            return (yield from self._fact(instance.premises[0]))
        premises = yield from each(map(self._fact, instance.needs))
        is_choice = node.parent in self._search.choices
        at = facts.decode(node.parent.predicate, node.parent.args) if is_choice else None
        return self._add(Step(fact, node.rule.name, tuple(premises), binding, at))

    def _unfold(self, chunk: Rule, binding: tuple[Term, ...], conclusion: int) -> Recursion[int]:
        """The steps that a chunk stands for, as far as one of its conclusions needs them."""
        # The binding may give several variables one value, so derive that special case.
        pairs = sorted(zip(binding, chunk.individuals, strict=True), key=lambda p: p[1].ground)
        variables = dict(pairs)  # one for each individual, where several stand for the same
        values = {variable: value for value, variable in variables.items()}
        special = chunk.instance([variables[value] for value in binding])
        steps, ends = derivation(self._theory, special, self._search.budget)
        if (end := ends[conclusion]) is None:
            raise Unfounded(chunk)
        return (yield from self._copy(steps, values, (chunk, binding), end))

    def _copy(
        self, steps: Proof, values: dict[Term, Term], application: Application, number: int
    ) -> Recursion[int]:
        """Copy a step of a chunk's derivation, and what it rests on, with these values."""
        step = steps[number]
        fact = renamed(step.fact, values)
        key = self._theory.key(fact)
        if step.rule == GIVEN or key in self._numbers or key in self._givens:
            return (yield from self._fact(fact))
        premises = yield from each(self._copy(steps, values, application, p) for p in step.premises)
        bound = tuple(values.get(individual, individual) for individual in step.binding)
        return self._add(Step(fact, step.rule, tuple(premises), bound, chunk=application))

    def _add(self, step: Step) -> int:
        """The number of the step for this fact. The step is added if the fact has none."""
        number = self._numbers.setdefault(self._theory.key(step.fact), len(self.steps))
        if number == len(self.steps):
            self.steps.append(step)
        return number


@cached(LRUCache(1024), key=lambda theory, chunk, _: (theory, chunk), lock=Lock())
def derivation(theory: Theory, chunk: Rule, budget: Budget) -> tuple[Proof, list[int | None]]:
    """How the rules lead from a chunk's IF part to its THEN part, with no figure.

    For each conclusion it gives the step, or None if that does not follow.
    """
    figure = Figure(theory, stated=tuple(f for f in chunk.needs if theory[f].is_condition))
    search = Search(figure, chunk.needs, chunk.conclusions, budget)
    search.run()
    traceback = Traceback(search)
    ends = [traceback.justify(c) if search.facts.knows(c) else None for c in chunk.conclusions]
    return tuple(traceback.steps), ends
