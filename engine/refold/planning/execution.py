"""Runs a strategy: the evaluator, with a meaning for the domain's actions and four primitives.

A situation's value is the number of actions so far. Only the latest exists, and is updated in
place, so a strategy that goes back to an earlier one is refused.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from math import inf

from refold.budget import Budget
from refold.evaluation.evaluator import Stuck, evaluate
from refold.planning.preparation import Prepared, prepared
from refold.planning.queries import Binding, Graph, Matcher
from refold.planning.situation import Situation
from refold.planning.strips import MAIN, Action, Domain, Literal, Problem
from refold.planning.vocabulary import CHOOSE, HOLDS, ORDERED, SOLVED, objects
from refold.terms.program import Program
from refold.terms.term import NONE, App, Head, Lit, Term
from refold.terms.values import Refused, make_list

_PATIENCE = 12
"""How often a state may come round, or a test fail in one situation, before it is a circle."""
_CIRCLES = "it goes round in circles"

Args = tuple[Term, ...]


@dataclass(frozen=True)
class Run:
    plan: tuple[Action, ...]
    unmet: tuple[Literal, ...]
    """The goals that are left, with the one that it was working on first."""
    attempts: tuple[tuple[Literal, int], ...]
    """Each literal that it found to be false, with the number of actions up to then."""
    undone: int
    """How often it made a goal false."""
    obstacle: str | Stuck | tuple[Action, Literal] | None
    """Why it stopped early: a reason, a term with no value, or a false precondition."""

    @property
    def solved(self) -> bool:
        return not self.unmet and self.obstacle is None


def run(
    program: Program,
    domain: Domain,
    problem: Problem,
    budget: Budget,
    function: str = MAIN,
    args: Args = (),
    longest: float = inf,
) -> Run:
    world = _World(Situation(domain, problem), prepared(program, domain), longest, budget)
    obstacle: str | Stuck | tuple[Action, Literal] | None = None
    try:
        world.evaluate(App(function, (*args, world.now)))
    except Stuck as stuck:
        obstacle = stuck
    except Refused as refusal:
        obstacle = world.refused or str(refusal)
    unmet = world.situation.unmet
    latest = next(([literal] for literal, _ in reversed(world.attempts) if literal in unmet), [])
    left = tuple(dict.fromkeys([*latest, *unmet]))
    return Run(tuple(world.plan), left, tuple(world.attempts), world.situation.undone, obstacle)


class _World:
    def __init__(self, situation: Situation, strategy: Prepared, longest: float, budget: Budget):
        self.situation, self._strategy, self._budget = situation, strategy, budget
        self._vocabulary, self._longest = strategy.vocabulary, longest
        self._matcher = Matcher(situation, budget)
        self.now = Lit(0)
        self.plan: list[Action] = []
        self.attempts: list[tuple[Literal, int]] = []
        self.refused: tuple[Action, Literal] | None = None
        self._selected: dict[Term, Term] = {}
        self._failures: dict[Term, int] = {}
        self._visits: Counter[int] = Counter()
        budget.spend(20 + len(situation.problem.goals))

    def evaluate(self, term: Term) -> None:
        """A selector comes up several times in one situation, and is worked out only once."""
        primitives, selectors = self._primitives(), self._strategy.selectors

        def select(name: str, args: Args) -> Term:
            if (call := App(name, args)) not in self._selected:
                self._selected[call] = evaluate(
                    call, selectors[name], self._budget, meanings=primitives
                )
            return self._selected[call]

        meanings = primitives | {name: partial(select, name) for name in selectors}
        evaluate(term, self._strategy.rest, self._budget, meanings=meanings)

    def _primitives(self) -> dict[Head, Callable[[Args], Term]]:
        functions: dict[str, Callable[..., Term]] = {
            HOLDS: self._holds,
            CHOOSE: self._choose,
            ORDERED: self._ordered,
            SOLVED: self._solved,
        }
        for name, symbol in self._vocabulary.actions.items():
            functions[symbol] = partial(self._act, name)
        return {name: partial(self._call, name, function) for name, function in functions.items()}

    def _call(self, name: str, function: Callable[..., Term], args: Args) -> Term:
        if len(args) != (arity := self._vocabulary.arities[name]):
            raise Refused(f"`{name}` takes {arity} arguments, of which the last is `s`")
        if args[-1] is not self.now:
            raise Refused(f"`{name}` is not given the latest situation")
        return function(*args[:-1])

    def _act(self, name: str, *args: Term) -> Term:
        self._budget.spend(8)
        action = Action(name, objects(args))
        if false := self.situation.apply(action):
            self.refused = action, false
            raise Refused
        self.plan.append(action)
        self._visits[self.situation.fingerprint] += 1
        if self._visits[self.situation.fingerprint] > _PATIENCE or len(self.plan) > self._longest:
            raise Refused(_CIRCLES)
        self._selected, self._failures, self.now = {}, {}, Lit(len(self.plan))
        return self.now

    def _holds(self, conditions: Term) -> Term:
        match self._strategy.query(conditions):
            case [Literal() as literal], given if given.keys() >= set(literal.variables):
                if not (found := self.situation.holds(literal := literal.bound(given))):
                    self.attempts.append((literal, len(self.plan)))
            case _:
                found = next(self._matches(conditions), None) is not None
        return self._tested(conditions, found)

    def _matches(self, conditions: Term) -> Iterator[Binding]:
        return self._matcher.matches(*self._strategy.query(conditions))

    def _solved(self) -> Term:
        return self._tested(NONE, not self.situation.unmet)

    def _tested(self, test: Term, found: bool) -> Term:
        if not found:
            self._failures[test] = self._failures.get(test, 0) + 1
            if self._failures[test] > _PATIENCE:
                raise Refused(_CIRCLES)
        return Lit(found)

    def _choose(self, wanted: Term, conditions: Term) -> Term:
        match = next(self._matches(conditions), None)
        return NONE if match is None else _filled(wanted, match)

    def _ordered(self, wanted: Term, conditions: Term, key: Term, link: Term) -> Term:
        (variable,) = objects((key,))
        matches = list(self._matches(conditions))
        keys = {match.get(variable) for match in matches}
        roots = sorted(self.situation.problem.objects, key=keys.__contains__)
        ranks = _post_order(roots, self._matcher.neighbours(self._vocabulary.read_link(link)))
        matches.sort(key=lambda match: ranks.get(match.get(variable, ""), 0))
        return make_list([_filled(wanted, match) for match in matches])


def _post_order(roots: Iterable[str], beside: Graph) -> dict[str, int]:
    """Each object comes after those that it leads to, unless they led to it."""
    ranks: dict[str, int] = {}
    stack, seen = [("", iter(roots))], set()
    while stack:
        if node := next((node for node in stack[-1][1] if node not in seen), None):
            seen.add(node)
            stack.append((node, iter(beside(node))))
        else:
            ranks[stack.pop()[0]] = len(ranks)
    return ranks


def _filled(wanted: Term, match: Binding) -> Term:
    def value(part: Term) -> Term:
        name = part.value if isinstance(part, Lit) else None
        return Lit(match[name]) if isinstance(name, str) and name in match else part

    return wanted.with_args(map(value, wanted.args)) if wanted.args else value(wanted)
