"""Runs a strategy on a problem: the evaluator, with meanings for the actions and four primitives.

With a on b and b on c, `get_cleartop("c", s)` comes to

    puttable("b", "c", puttable("a", "b", 0))  →  puttable("b", "c", 1)  →  2

A situation's value is just the number of actions so far. The state itself is updated in place, and
each action is added to the plan as it is evaluated. So only the latest situation exists, and a
strategy that goes back to an earlier one is refused.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import inf

from refold.budget import Budget
from refold.evaluation.evaluator import Stuck, evaluate
from refold.planning.graphs import post_order
from refold.planning.matching import Matcher
from refold.planning.preparation import Prepared, prepared
from refold.planning.situation import Situation
from refold.planning.strips import MAIN, Action, Binding, Domain, Literal, Problem
from refold.planning.vocabulary import CHOOSE, HOLDS, ORDERED, SOLVED, objects
from refold.terms.program import Program
from refold.terms.term import NONE, App, Head, Lit, Term
from refold.terms.values import Refused, make_list

MAX_REPEATS = 1_000
"""How often a state may come round, or a test fail in one situation, before the run is stopped."""
_REPEATS_WHILE_LEARNING = 12
"""Drafts often loop, and a learned function has no counter that would end that."""
_CIRCLES = "it goes round in circles"
_TOO_LONG = "its plan is too long"

Args = tuple[Term, ...]

Obstacle = str | Stuck | tuple[Action, Literal]
"""Why a run stopped early: a reason, a term with no value, or an action's false precondition."""


@dataclass(frozen=True)
class Run:
    """What a strategy did on a problem."""

    plan: tuple[Action, ...]
    unmet: tuple[Literal, ...]
    """The goals that are left. The one that it attempted last comes first."""
    attempts: tuple[tuple[Literal, int], ...]
    """Each literal that it tested alone and found false, with the number of actions up to then.

    A learned function tests its goal first, so these are the goals and sub-goals that it set about.
    """
    undone: int
    """How often it made a goal false."""
    obstacle: Obstacle | None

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
    max_length: float = inf,
    max_repeats: int = _REPEATS_WHILE_LEARNING,
) -> Run:
    """The run of one function of a strategy, on these arguments and the initial situation.

    It is stopped once its plan is longer than `max_length`, or it repeats itself too often.
    """
    situation, strategy = Situation(domain, problem), prepared(program, domain)
    world = _World(situation, strategy, max_length, max_repeats, budget)
    obstacle: Obstacle | None = None
    try:
        world.evaluate(App(function, (*args, world.now)))
    except Stuck as stuck:
        obstacle = stuck
    except Refused as refusal:
        obstacle = world.inapplicable or str(refusal)
    return Run(
        tuple(world.plan), world.unmet(), tuple(world.attempts), world.situation.undone, obstacle
    )


class _World:
    """The state of one run, and the meanings of the names that read and change it."""

    def __init__(
        self,
        situation: Situation,
        strategy: Prepared,
        max_length: float,
        max_repeats: int,
        budget: Budget,
    ) -> None:
        self.situation, self._strategy, self._budget = situation, strategy, budget
        self._vocabulary = strategy.vocabulary
        self._max_length, self._max_repeats = max_length, max_repeats
        self._matcher = Matcher(situation, budget)
        self.now = Lit(0)
        """What the strategy holds as `s`: the number of actions. `situation` changes in place."""
        self.plan: list[Action] = []
        self.attempts: list[tuple[Literal, int]] = []
        self.inapplicable: tuple[Action, Literal] | None = None
        self._selected: dict[Term, Term] = {}
        """The value of each call of a selector in this situation."""
        self._false_tests: dict[Term, int] = {}
        """How often each test has failed in this situation."""
        self._visits: Counter[int] = Counter()
        """How often each state has been reached, by its fingerprint."""
        budget.spend(20 + len(situation.problem.goals))

    def evaluate(self, term: Term) -> None:
        """Evaluate a term for its actions. A selector is worked out only once in each situation."""
        meanings, selectors = self._meanings(), self._strategy.selectors

        def select(name: str, args: Args) -> Term:
            call = App(name, args)
            if call not in self._selected:
                value = evaluate(call, selectors[name], self._budget, meanings=meanings)
                self._selected[call] = value
            return self._selected[call]

        with_selectors = meanings | {name: partial(select, name) for name in selectors}
        evaluate(term, self._strategy.rest, self._budget, meanings=with_selectors)

    def unmet(self) -> tuple[Literal, ...]:
        """The goals that are false, with the one that was attempted last in front."""
        unmet = self.situation.unmet
        for literal, _ in reversed(self.attempts):
            if literal in unmet:
                return tuple(dict.fromkeys([literal, *unmet]))
        return tuple(unmet)

    def _meanings(self) -> dict[Head, Callable[[Args], Term]]:
        """What each name of the vocabulary does. The evaluator prefers these to its built-ins."""
        on_situation: dict[str, Callable[..., Term]] = {
            HOLDS: self._holds,
            CHOOSE: self._choose,
            ORDERED: self._ordered,
            SOLVED: self._solved,
        }
        for name, symbol in self._vocabulary.actions.items():
            on_situation[symbol] = partial(self._act, name)
        meanings: dict[Head, Callable[[Args], Term]] = {}
        for symbol, function in on_situation.items():
            meanings[symbol] = partial(self._call, symbol, function)
        for symbol in self._vocabulary.constructors:
            meanings[symbol] = partial(App, symbol)
        return meanings

    def _call(self, name: str, function: Callable[..., Term], args: Args) -> Term:
        """Check that the last argument is the latest situation, and pass the others on."""
        arity = self._vocabulary.arities[name]
        if len(args) != arity:
            raise Refused(f"`{name}` takes {arity} arguments, of which the last is `s`")
        if args[-1] is not self.now:
            raise Refused(f"`{name}` is not given the latest situation")
        return function(*args[:-1])

    def _act(self, name: str, *args: Term) -> Term:
        """Do an action, and return the new situation."""
        self._budget.spend(8)
        action = Action(name, objects(args))
        if false_precondition := self.situation.apply(action):
            self.inapplicable = action, false_precondition
            raise Refused
        self.plan.append(action)
        state = self.situation.fingerprint
        self._visits[state] += 1
        if self._visits[state] > self._max_repeats:
            raise Refused(_CIRCLES)
        if len(self.plan) > self._max_length:
            raise Refused(_TOO_LONG)
        self._selected, self._false_tests = {}, {}
        self.now = Lit(len(self.plan))
        return self.now

    def _holds(self, conditions: Term) -> Term:
        """Whether the conditions have a match. One false literal counts as a goal attempted."""
        query, binding = self._strategy.query(conditions)
        match query:
            case [Literal() as only] if binding.keys() >= set(only.variables):
                literal = only.bound(binding)
                found = self.situation.holds(literal)
                if not found:
                    self.attempts.append((literal, len(self.plan)))
            case _:
                found = next(self._matcher.matches(query, binding), None) is not None
        return self._outcome(conditions, found)

    def _solved(self) -> Term:
        return self._outcome(App(SOLVED), not self.situation.unmet)

    def _outcome(self, test: Term, found: bool) -> Term:
        """A test's result as a term. If it keeps failing with no action between, the run stops."""
        if not found:
            self._false_tests[test] = self._false_tests.get(test, 0) + 1
            if self._false_tests[test] > self._max_repeats:
                raise Refused(_CIRCLES)
        return Lit(found)

    def _choose(self, pattern: Term, conditions: Term) -> Term:
        """The pattern for the first match, or `None`."""
        match = next(self._matches(conditions), None)
        return NONE if match is None else _filled(pattern, match)

    def _ordered(self, pattern: Term, conditions: Term, key: Term, link: Term) -> Term:
        """The pattern for every match, each after those that the link leads to from its key."""
        (variable,) = objects((key,))
        matches = list(self._matches(conditions))
        keys = {match.get(variable) for match in matches}
        # The walk starts at objects that are no keys, since links may lead through them.
        roots = sorted(self.situation.problem.objects, key=lambda name: name in keys)
        graph = self._matcher.graph(self._vocabulary.read_link(link))
        ranks = {name: rank for rank, name in enumerate(post_order(roots, graph))}
        matches.sort(key=lambda match: ranks.get(match.get(variable, ""), 0))
        return make_list([_filled(pattern, match) for match in matches])

    def _matches(self, conditions: Term) -> Iterator[Binding]:
        return self._matcher.matches(*self._strategy.query(conditions))


def _filled(pattern: Term, match: Binding) -> Term:
    """A variable such as `"?x"`, or a tuple of them, with the objects of the match."""

    def value(part: Term) -> Term:
        if isinstance(part, Lit) and isinstance(part.value, str) and part.value in match:
            return Lit(match[part.value])
        return part

    if pattern.args:
        return pattern.with_args(map(value, pattern.args))
    return value(pattern)
