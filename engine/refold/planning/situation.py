"""A state that is updated in place, and indexed in whichever ways it is asked about."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from operator import itemgetter

from refold.planning.strips import EQUAL, Action, Domain, Literal, Problem, Row


def goal(literal: Literal) -> Literal:
    """True if the problem asks for the literal."""
    return Literal(f"goal {'' if literal.positive else 'no '}{literal.predicate}", literal.args)


def wanted(literal: Literal) -> Literal:
    """True if the problem asks for the literal, and it does not hold yet."""
    return Literal(f"wanted {'' if literal.positive else 'no '}{literal.predicate}", literal.args)


Index = dict[Row | str, dict[Row, None]]
"""Rows by their objects at some positions. With one position, the key is the bare object."""


class Relation:
    __slots__ = ("_indexes", "changes", "rows")

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.rows = dict.fromkeys(rows)
        self.changes = 0
        self._indexes: dict[tuple[int, ...], Index] = {}

    def select(self, positions: tuple[int, ...], key: Sequence[str]) -> Collection[Row]:
        """The rows that have these objects at these positions."""
        if not positions:
            return self.rows
        return self.index(positions).get(tuple(key) if key[1:] else key[0], ())

    def index(self, positions: tuple[int, ...]) -> Index:
        if (index := self._indexes.get(positions)) is None:
            index, key = (
                self._indexes.setdefault(positions, defaultdict(dict)),
                itemgetter(*positions),
            )
            for row in self.rows:
                index[key(row)][row] = None
        return index

    def set(self, row: Row, holds: bool) -> None:
        if (row in self.rows) == holds:
            return
        self.changes += 1
        indexed = [index[itemgetter(*at)(row)] for at, index in self._indexes.items()]
        for rows in (self.rows, *indexed):
            if holds:
                rows[row] = None
            else:
                del rows[row]


class Situation:
    def __init__(self, domain: Domain, problem: Problem) -> None:
        self.domain, self.problem = domain, problem
        self.relations: dict[str, Relation] = defaultdict(Relation)
        self.relations.update((name, Relation(rows)) for name, rows in problem.facts)
        self.relations[EQUAL] = Relation((name, name) for name in problem.objects)
        self.unmet: dict[Literal, None] = {}
        self.undone = 0
        self.fingerprint = 0
        """The same whenever the state is."""
        self._goals = set(problem.goals)
        for literal in problem.goals:
            self.relations[goal(literal).predicate].set(literal.args, True)
            self._review(literal)

    def holds(self, literal: Literal) -> bool:
        return (literal.args in self.relations[literal.predicate].rows) == literal.positive

    def is_static(self, predicate: str) -> bool:
        return predicate not in self.domain.fluents and not predicate.startswith("wanted ")

    def make(self, literal: Literal) -> None:
        if self.holds(literal):
            return
        self.relations[literal.predicate].set(literal.args, literal.positive)
        self.fingerprint ^= hash(" ".join((literal.predicate, *literal.args)))
        self.undone += (opposite := literal.negated()) in self._goals
        for either in literal, opposite:
            if either in self._goals:
                self._review(either)

    def apply(self, action: Action) -> Literal | None:
        """Do the action, or else name a precondition that is false."""
        operator = self.domain.operator[action.name]
        binding = operator.binding(action.args)
        for precondition in operator.preconditions:
            if not self.holds(literal := precondition.bound(binding)):
                return literal
        for effect in operator.effects:
            self.make(effect.bound(binding))
        return None

    def as_problem(self) -> Problem:
        """The same problem, starting from here."""
        names = dict.fromkeys([*dict(self.problem.facts), *sorted(self.domain.fluents)])
        facts = tuple((name, tuple(self.relations[name].rows)) for name in names)
        return replace(self.problem, facts=facts)

    def _review(self, literal: Literal) -> None:
        is_unmet = not self.holds(literal)
        self.relations[wanted(literal).predicate].set(literal.args, is_unmet)
        if is_unmet:
            self.unmet[literal] = None
        else:
            self.unmet.pop(literal, None)
