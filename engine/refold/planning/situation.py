"""The current state of a problem, which actions update in place.

    situation = Situation(domain, problem)           # cleartop(a), on(a, b), on(b, c)
    situation.apply(Action("puttable", ("b", "c")))  # returns cleartop(b), which is false
    situation.apply(Action("puttable", ("a", "b")))  # returns None; now cleartop(b) holds

Each predicate is a table of rows, indexed in whichever ways it is asked about. The goals are kept
as tables too, `goal on` and `wanted on`, so that a query can ask about them as about any fact.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from operator import itemgetter

from refold.planning.strips import EQUAL, Action, Domain, Literal, Problem, Row


def goal(literal: Literal) -> Literal:
    """The atom that holds if the problem asks for the literal."""
    return Literal(f"goal {'' if literal.positive else 'no '}{literal.predicate}", literal.args)


def wanted(literal: Literal) -> Literal:
    """The atom that holds if the problem asks for the literal, and that is still false."""
    return Literal(f"wanted {'' if literal.positive else 'no '}{literal.predicate}", literal.args)


Index = dict[Row | str, dict[Row, None]]
"""Rows by their objects at some positions. With one position, the key is the bare object."""


class Relation:
    """The rows for which one predicate holds, in the order in which they came to hold."""

    __slots__ = ("_indexes", "changes", "rows")

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.rows = dict.fromkeys(rows)
        self.changes = 0
        """How often a row was added or removed, which tells a cache that it is out of date."""
        self._indexes: dict[tuple[int, ...], Index] = {}

    def select(self, positions: tuple[int, ...], key: Sequence[str]) -> Collection[Row]:
        """The rows that have these objects at these positions."""
        if not positions:
            return self.rows
        return self.index(positions).get(tuple(key) if len(key) > 1 else key[0], ())

    def index(self, positions: tuple[int, ...]) -> Index:
        """The index on these positions. It is built on first use, and kept up to date."""
        index = self._indexes.get(positions)
        if index is None:
            index = self._indexes[positions] = defaultdict(dict)
            key = itemgetter(*positions)
            for row in self.rows:
                index[key(row)][row] = None
        return index

    def set(self, row: Row, holds: bool) -> None:
        """Add the row, or remove it."""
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
    """A state, with the goals that are still unmet in it. It starts as the initial state."""

    def __init__(self, domain: Domain, problem: Problem) -> None:
        self.domain, self.problem = domain, problem
        self.relations: dict[str, Relation] = defaultdict(Relation)
        self.relations.update((name, Relation(rows)) for name, rows in problem.facts)
        self.relations[EQUAL] = Relation((name, name) for name in problem.objects)
        self.unmet: dict[Literal, None] = {}
        self.undone = 0
        """How often a goal that held was made false."""
        self.fingerprint = 0
        """A hash that is the same whenever the state is."""
        self._goals = set(problem.goals)
        for literal in problem.goals:
            self.relations[goal(literal).predicate].set(literal.args, True)
            self._update_goal(literal)

    def holds(self, literal: Literal) -> bool:
        """Whether a literal without variables is true."""
        return (literal.args in self.relations[literal.predicate].rows) == literal.positive

    def is_static(self, predicate: str) -> bool:
        """Whether no action can change the predicate's rows."""
        return predicate not in self.domain.fluents and not predicate.startswith("wanted ")

    def make_true(self, literal: Literal) -> None:
        """Add the atom of a positive literal, or delete that of a negative one."""
        if self.holds(literal):
            return
        self.relations[literal.predicate].set(literal.args, literal.positive)
        self.fingerprint ^= hash(" ".join((literal.predicate, *literal.args)))
        if literal in self._goals:
            self._update_goal(literal)
        opposite = literal.negated()
        if opposite in self._goals:
            self.undone += 1
            self._update_goal(opposite)

    def apply(self, action: Action) -> Literal | None:
        """Do the action, if it is applicable. If not, return a precondition that is false."""
        operator = self.domain.operator[action.name]
        binding = operator.binding(action.args)
        for precondition in operator.preconditions:
            literal = precondition.bound(binding)
            if not self.holds(literal):
                return literal
        for effect in operator.effects:
            self.make_true(effect.bound(binding))
        return None

    def as_problem(self) -> Problem:
        """The same problem, starting from here."""
        names = dict.fromkeys([*dict(self.problem.facts), *sorted(self.domain.fluents)])
        facts = tuple((name, tuple(self.relations[name].rows)) for name in names)
        return replace(self.problem, facts=facts)

    def _update_goal(self, literal: Literal) -> None:
        """Record whether this goal is unmet."""
        is_unmet = not self.holds(literal)
        self.relations[wanted(literal).predicate].set(literal.args, is_unmet)
        if is_unmet:
            self.unmet[literal] = None
        else:
            self.unmet.pop(literal, None)
