"""The four steps for a whole plan that works its way along one sequence, such as a pile of discs.

The actions on the sequence's first element cut the plan into parts, which are about the rest of
it. Folding then finds how the other objects change roles from one level to the next.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product

from refold.budget import Budget
from refold.planning.queries import Matcher, Query
from refold.planning.scheme import Scheme
from refold.planning.situation import Situation, goal
from refold.planning.strategy import Structure
from refold.planning.strips import (
    EQUAL,
    MAIN,
    MAX_CONDITIONS,
    Action,
    Domain,
    Literal,
    Problem,
    Row,
)
from refold.planning.vocabulary import IN_TURN, S, Vocabulary, template
from refold.terms.program import claim
from refold.terms.term import NONE, OMEGA, Op, Term, app

_MIN_LENGTH, _MAX_ROLES, _MAX_FOCI = 3, 7, 64
_FIRST, _NEXT = "?x", "?next"

Levels = Sequence[tuple[int, Action]]
"""Each action of a plan, after the index of the element that it is about."""


def along_sequences(
    domain: Domain, problem: Problem, plan: Sequence[Action], budget: Budget
) -> Iterator[Scheme]:
    known = Vocabulary(domain).predicates
    facts = [Literal(name, row) for name, rows in problem.facts if name in known for row in rows]
    facts += map(goal, problem.goals)
    operators = {action.name: range(len(action.args)) for action in plan}
    for positions in islice(product(*operators.values()), _MAX_FOCI):
        focus = dict(zip(operators, positions, strict=True))
        elements = [action.args[focus[action.name]] for action in plan]
        for step, chain in _chains(facts, set(elements)):
            levels = list(zip(map(chain.index, elements), plan, strict=True))
            roles = _roles(domain, levels, chain)
            if len(roles) <= _MAX_ROLES:
                taken = {_FIRST, _NEXT}
                names = {chain[0]: _FIRST} | {o: claim([role], taken) for o, role in roles.items()}
                start = _description(names, facts, Matcher(Situation(domain, problem), budget))
                yield _scheme(domain, step, chain, names, start, levels)


def _chains(facts: Sequence[Literal], elements: set[str]) -> Iterator[tuple[Literal, list[str]]]:
    """The relations that line up just these elements, each as a step from one to the next."""
    for predicate in dict.fromkeys(fact.predicate for fact in facts if len(fact.args) == 2):
        for way in 1, -1:
            rows = (fact.args[::way] for fact in facts if fact.predicate == predicate)
            pairs = [(first, second) for first, second in rows if first in elements]
            after = dict(pairs)
            chain = sorted(elements - set(after.values()))
            while 0 < len(chain) <= len(elements) and chain[-1] in after:
                chain.append(after[chain[-1]])
            if len(pairs) + 1 == len(chain) >= _MIN_LENGTH and set(chain) == elements:
                yield Literal(predicate, (_FIRST, _NEXT)[::way]), chain


def _roles(domain: Domain, levels: Levels, chain: Sequence[str]) -> dict[str, str]:
    """A name for each other object: its parameter in the actions on the first element."""
    roles: dict[str, str] = {}
    for level, action in sorted(levels, key=lambda pair: pair[0]):
        for parameter, arg in domain.operator[action.name].binding(action.args).items():
            if arg not in chain:
                roles.setdefault(arg, "?spare" if level else parameter)
    return roles


def _description(names: dict[str, str], facts: Sequence[Literal], matcher: Matcher) -> Query:
    """What the problem says about these objects, and that they differ, where that is in doubt."""
    known = tuple(fact.bound(names) for fact in facts if names.keys() >= set(fact.args))
    pairs = (Literal(EQUAL, pair) for pair in combinations(names.values(), 2))
    known = known[:MAX_CONDITIONS]
    return *known, *(same.negated() for same in pairs if any(matcher.matches((*known, same))))


def _scheme(
    domain: Domain,
    step: Literal,
    chain: Sequence[str],
    names: dict[str, str],
    start: Query,
    levels: Levels,
) -> Scheme:
    scheme = Scheme(domain)
    roles: Row = tuple(names.values())
    values = scheme.values(roles)
    following = scheme.selector(["next_of"], (_NEXT,), [(step,)], [_FIRST], Structure.SEQUENCE)
    elements = [values[_FIRST]]
    for _ in chain:
        elements.append(following({_FIRST: elements[-1]}, S))
    terms = {o: values[name] for o, name in names.items()} | dict(
        zip(chain, elements, strict=False)
    )
    has_call = [bool(part) for part in _split(levels, 0)[0]]

    def program(level: int, segment: Levels) -> Term:
        parts, actions = _split(segment, level)
        steps: list[Term] = []
        for part, is_call, action in zip(parts, has_call, [*actions, None], strict=False):
            steps += [program(level + 1, part)] if actions and is_call else []
            steps += [scheme.vocabulary.action(action, terms, S)] if action else []
        rest = app(IN_TURN, *steps) if actions else OMEGA
        return app(Op.IF, app(Op.EQ, elements[level], NONE), S, rest)

    name = scheme.name("all", next(action.name for level, action in levels if not level))
    scheme.define(name, [*values.values(), S], program(0, levels))
    begin = scheme.helper(["begin"], [template(roles, values), S], app(name, *values.values(), S))
    scheme.define(MAIN, [S], app(begin, scheme.selector(["roles"], roles, [start])({}, S), S))
    return scheme


def _split(segment: Levels, level: int) -> tuple[list[Levels], list[Action]]:
    """The parts before, between and after the actions of one level, and those actions."""
    cuts = [index for index, (own, _) in enumerate(segment) if own == level]
    bounds = zip([-1, *cuts], [*cuts, len(segment)], strict=True)
    return [segment[a + 1 : b] for a, b in bounds], [segment[index][1] for index in cuts]
