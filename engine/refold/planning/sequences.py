"""Steps 2 to 4 for a whole plan that works its way along one sequence, such as a pile of discs.

Hanoi's `on` lines up the discs d3, d2, d1, and each move is about one of them. The moves of d3 cut
the plan into parts, the moves of d2 cut each of those, and so on:

    d1 d2 d1 d3 d1 d2 d1     is     ((d1) d2 (d1)) d3 ((d1) d2 (d1))

Each part becomes a segment of the initial program, and starts from the situation that the steps
before it leave. The discs become `x`, `next_of(x, s)` and so on, and each other object becomes a
parameter, its *role*. Folding then finds the two nested calls, and how the roles change in them.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

from refold.budget import Budget
from refold.planning.builder import Builder
from refold.planning.matching import Matcher
from refold.planning.queries import Query
from refold.planning.situation import Situation, goal
from refold.planning.strategy import Structure
from refold.planning.strips import EQUAL, MAIN, MAX_CONDITIONS, Action, Domain, Literal, Problem
from refold.planning.vocabulary import S, Vocabulary, template
from refold.terms.program import claim
from refold.terms.term import NONE, OMEGA, Op, Term, app

_MIN_ELEMENTS, _MAX_ROLES = 3, 7
_MAX_GUESSES = 64
"""The most guesses at which argument of each operator is the element that it is about."""
_FIRST, _NEXT = "?x", "?next"


class _Chain(NamedTuple):
    """Objects that a relation lines up."""

    elements: list[str]
    relation: Literal
    """The relation between an element, `?x`, and the one after it, `?next`."""


class _Step(NamedTuple):
    """An action of the plan. Its level is the index of the element that it is about."""

    level: int
    action: Action


def along_sequences(
    domain: Domain, problem: Problem, plan: Sequence[Action], budget: Budget
) -> Iterator[Builder]:
    """A strategy for each way to see the plan as working along a sequence. None has been tried."""
    known = Vocabulary(domain).predicates
    facts = [Literal(name, row) for name, rows in problem.facts if name in known for row in rows]
    facts += map(goal, problem.goals)
    positions = {action.name: range(len(action.args)) for action in plan}
    for guess in islice(product(*positions.values()), _MAX_GUESSES):
        position = dict(zip(positions, guess, strict=True))
        subjects = [action.args[position[action.name]] for action in plan]
        for chain in _chains(facts, set(subjects)):
            steps = list(map(_Step, map(chain.elements.index, subjects), plan))
            roles = _roles(domain, steps, chain)
            if len(roles) <= 1 + _MAX_ROLES:
                start = _description(roles, facts, Matcher(Situation(domain, problem), budget))
                yield _strategy(domain, chain, roles, start, steps)


def _chains(facts: Sequence[Literal], elements: set[str]) -> Iterator[_Chain]:
    """Each relation, read forwards or backwards, that lines up just these elements."""
    for predicate in dict.fromkeys(fact.predicate for fact in facts if len(fact.args) == 2):
        for direction in 1, -1:
            rows = (fact.args[::direction] for fact in facts if fact.predicate == predicate)
            pairs = [(first, second) for first, second in rows if first in elements]
            after = dict(pairs)
            line = sorted(elements - set(after.values()))  # in a chain, just its first element
            while 0 < len(line) <= len(elements) and line[-1] in after:
                line.append(after[line[-1]])
            if len(pairs) + 1 == len(line) >= _MIN_ELEMENTS and set(line) == elements:
                yield _Chain(line, Literal(predicate, (_FIRST, _NEXT)[::direction]))


def _roles(domain: Domain, steps: Sequence[_Step], chain: _Chain) -> dict[str, str]:
    """A variable for the first element, and one for each object of the plan outside the chain.

    It is named after the object's parameter in an action on the first element, or else `?spare`.
    """
    roles, taken = {chain.elements[0]: _FIRST}, {_FIRST, _NEXT}
    for level, action in sorted(steps, key=lambda step: step.level):
        for parameter, arg in domain.operator[action.name].binding(action.args).items():
            if arg not in chain.elements and arg not in roles:
                roles[arg] = claim([parameter if level == 0 else "?spare"], taken)
    return roles


def _description(roles: dict[str, str], facts: Sequence[Literal], matcher: Matcher) -> Query:
    """The query that finds the objects for these roles in another problem.

    It has what this problem says about them, and that two differ, where they could be confused.
    """
    about_roles = [fact.bound(roles) for fact in facts if roles.keys() >= set(fact.args)]
    known = about_roles[:MAX_CONDITIONS]
    equalities = (Literal(EQUAL, pair) for pair in combinations(roles.values(), 2))
    confusable = [same for same in equalities if any(matcher.matches((*known, same)))]
    return *known, *(same.negated() for same in confusable)


def _strategy(
    domain: Domain, chain: _Chain, roles: dict[str, str], start: Query, steps: Sequence[_Step]
) -> Builder:
    """The folded plan, with a main function that finds the roles' objects and calls it."""
    builder = Builder(domain)
    variables = tuple(roles.values())
    parameters = builder.parameters(variables)
    terms = {name: parameters[variable] for name, variable in roles.items()}
    body = _initial_program(chain, steps, terms, builder)
    name = builder.name("all", next(action.name for level, action in steps if level == 0))
    builder.from_plans(name, [*parameters.values(), S], body)

    call = app(name, *parameters.values(), S)
    begin = builder.helper(["begin"], [template(variables, parameters), S], call)
    objects = builder.selector(["roles"], variables, [start])({}, S)
    builder.define(MAIN, [S], app(begin, objects, S))
    return builder


def _initial_program(
    chain: _Chain, plan: Sequence[_Step], role_terms: Mapping[str, Term], builder: Builder
) -> Term:
    """The plan as nested segments, with terms for its objects. Ω lies beyond the last element."""
    next_of = builder.selector(
        ["next_of"], (_NEXT,), [(chain.relation,)], [_FIRST], Structure.SEQUENCE
    )
    # The top level shows where a segment has others in it. At the last level, those are all empty.
    has_segment = [bool(part) for part in _split(plan, 0)[0]]

    def segment(level: int, steps: Sequence[_Step], above: Sequence[Term], start: Term) -> Term:
        """`above` has the terms for the elements down to that of this level."""
        is_done = app(Op.EQ, above[level], NONE)
        parts, actions = _split(steps, level)
        if not actions:
            return app(Op.IF, is_done, start, OMEGA)
        elements = list(above)
        while len(elements) <= len(chain.elements):
            elements.append(next_of({_FIRST: elements[-1]}, start))
        terms = {**role_terms, **dict(zip(chain.elements, elements, strict=False))}
        s = start
        for index, part in enumerate(parts[: len(has_segment)]):
            if has_segment[index]:
                s = segment(level + 1, part, elements[: level + 2], s)
            if index < len(actions):
                s = builder.vocabulary.action(actions[index], terms, s)
        return app(Op.IF, is_done, start, s)

    return segment(0, plan, [role_terms[chain.elements[0]]], S)


def _split(steps: Sequence[_Step], level: int) -> tuple[list[list[_Step]], list[Action]]:
    """The parts before, between and after the actions of one level, and those actions."""
    parts: list[list[_Step]] = [[]]
    actions = []
    for step in steps:
        if step.level == level:
            actions.append(step.action)
            parts.append([])
        else:
            parts[-1].append(step)
    return parts, actions
