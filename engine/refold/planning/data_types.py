"""Step 2: the structure that states have, which lets constructive terms stand in for constants.

A predicate that is a function in every state gives a selector, such as the block on top of x.
Goals that the same operators achieve are of one kind, and form a set.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from refold.planning.explanation import Slot
from refold.planning.exploration import Exploration
from refold.planning.strips import Domain, Literal, Operator, Predicate, Problem, is_variable
from refold.terms.program import claim

Members = frozenset[tuple[int, str]]
"""Objects, each after the number of its problem."""


@dataclass(frozen=True)
class Kind:
    """Literals of one predicate that are achieved in the same ways, and so by one function."""

    achievers: tuple[Slot, ...]

    @cached_property
    def literal(self) -> Literal:
        """With a different variable for each argument."""
        first, taken = self.achievers[0].literal, set[str]()
        args = (claim([arg if is_variable(arg) else "?x"], taken) for arg in first.args)
        return first._replace(args=tuple(args))


class DataTypes:
    def __init__(self, domain: Domain, problems: Sequence[Problem], exploration: Exploration):
        self.domain, self._problems = domain, problems
        self._coincidences = exploration.coincidences
        self._facts = [dict(problem.facts) for problem in problems]
        self._states = [*self._facts, *(dict(state.facts) for state in exploration.states)]
        self.is_function = cache(self._is_function)
        self.members = cache(self._members)
        self.of_type = cache(self._of_type)

    @cached_property
    def kinds(self) -> dict[Slot, Kind]:
        """For each effect, and each precondition that some effect can supply."""
        effects = [Slot(o.name, e) for o in self.domain.operators for e in o.effects]
        needs = [Slot(o.name, c) for o in self.domain.operators for c in o.preconditions]
        groups = {effect: [effect] for effect in effects}
        suppliers = {}
        for slot in effects + needs:
            if alike := [effect for effect in effects if self.overlap(slot, effect)]:
                merged = {effect for other in alike for effect in groups[other]}
                joined = [effect for effect in effects if effect in merged]
                groups |= dict.fromkeys(joined, joined)
                suppliers[slot] = alike[0]
        return {slot: Kind(tuple(groups[effect])) for slot, effect in suppliers.items()}

    @cached_property
    def goal_kinds(self) -> list[Kind]:
        """Those that the problems ask for."""

        def is_asked(effect: Slot) -> bool:
            columns = [self.members(effect.operator, arg) for arg in effect.literal.args]
            return any(
                all((number, arg) in column for arg, column in zip(goal.args, columns, strict=True))
                for number, problem in enumerate(self._problems)
                for goal in problem.goals
                if goal.is_like(effect.literal)
            )

        return [k for k in dict.fromkeys(self.kinds.values()) if any(map(is_asked, k.achievers))]

    def fixed(self, operator: Operator) -> list[Literal]:
        return [c for c in operator.preconditions if c.predicate not in self.domain.fluents]

    def guard(self, kind: Kind, literal: Literal) -> list[Literal]:
        """What every way to achieve a literal of this kind asks of each of its arguments."""
        first, *others = (
            [
                sort._replace(args=(given,))
                for own, given in zip(effect.literal.args, literal.args, strict=True)
                for sort in self._sorts(effect.operator, own)
            ]
            for effect in kind.achievers
        )
        return [sort for sort in first if all(sort in other for other in others)]

    def column(self, predicate: Predicate, position: int) -> Members:
        """The objects that can be this argument. Of a fixed relation, those that are."""
        if predicate.name in self.domain.fluents:
            return self.of_type(predicate.types[position][0])
        tables = enumerate(facts.get(predicate.name, ()) for facts in self._facts)
        return frozenset((number, row[position]) for number, rows in tables for row in rows)

    def apart(self, effect: Slot) -> list[Literal]:
        """Parameters that an effect leaves to be chosen, and that must not be chosen alike."""
        return [
            same.negated()
            for (operator, same), is_allowed in self._coincidences.items()
            if operator == effect.operator
            and not is_allowed
            and set(same.args).isdisjoint(effect.literal.args)
        ]

    def overlap(self, a: Slot, b: Slot) -> bool:
        """Whether they can be the same literal. What no object has fitted yet may fit any."""
        columns = zip(a.literal.args, b.literal.args, strict=False)
        members = ((self.members(a.operator, x), self.members(b.operator, y)) for x, y in columns)
        return a.literal.is_like(b.literal) and all(x & y or not (x and y) for x, y in members)

    def determined(self, known: Iterable[str], literals: Collection[Literal]) -> set[str]:
        """The variables that selectors reach from the known ones."""
        found = set(known)
        for _ in literals:
            for literal in (c for c in literals if c.positive):
                given = (i for i, a in enumerate(literal.args) if a in found or not is_variable(a))
                positions = tuple(given)
                is_sort = not positions and literal.predicate not in self.domain.fluents
                if not is_sort and self.is_function(literal.predicate, positions):
                    found.update(literal.variables)
        return found

    def _sorts(self, operator: str, arg: str) -> list[Literal]:
        fixed = self.fixed(self.domain.operator[operator]) if is_variable(arg) else ()
        return [literal for literal in fixed if literal.args == (arg,)]

    def _members(self, operator: str, arg: str) -> Members:
        if not is_variable(arg):
            return frozenset((number, arg) for number in range(len(self._problems)))
        sorts = (self.of_type(c.predicate) for c in self._sorts(operator, arg) if c.positive)
        return frozenset.intersection(*sorts)

    def _of_type(self, predicate: str) -> Members:
        tables = enumerate(facts.get(predicate, ()) for facts in self._facts)
        return frozenset((number, name) for number, rows in tables for (name,) in rows)

    def _is_function(self, predicate: str, positions: tuple[int, ...]) -> bool:
        tables = (set(state.get(predicate, ())) for state in self._states)
        return all(len({tuple(row[i] for i in positions) for row in t}) == len(t) for t in tables)
