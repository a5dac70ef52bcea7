"""Proves one problem.

    problem bow_tie
      at a(0, 0), b(1, 3), c(3, 1), d(5, -1), f(6, 2)
      given collinear(a, c, f), collinear(b, c, d), eqs(a, c, c, f), eqs(b, c, c, d)
      prove cong(a, b, c, f, d, c)

1. Settle the figure: test the problem's own and make it exact, or else sketch one.
2. Search forwards from the givens, until the goal is known.
3. Trace the proof back from the goal. Here it uses `vertical_angles`, then `side_angle_side`.
4. Check that proof, independently of the search.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import lru_cache

from refold.budget import Budget, Exhausted, StopReason
from refold.proving.checker import first_flaw
from refold.proving.figure import Figure
from refold.proving.proof import EQUALITY, Application, Proof, Step, trimmed
from refold.proving.search import NODE_COST, Search
from refold.proving.sketch import fitted, sketches
from refold.proving.theory import Problem, Rule, Theory, individuals
from refold.proving.tracing import Traceback, Unfounded
from refold.proving.universe import TooLarge
from refold.terms.term import Lit, Term

AS_TYPED = 0.01
"""The error that is put down to coordinates with few digits."""


class Obstacle(Enum):
    """Why there is no proof."""

    FALSE = auto()
    """A given or the goal is false in the figure."""
    NO_FIGURE = auto()
    """No figure was found in which all the givens hold."""
    SATURATED = auto()
    """Nothing more follows by the rules, and the goal is still not known."""
    TOO_LARGE = auto()
    """The problem has too many objects to number."""
    UNSOUND = auto()
    """The checker refused a step."""


@dataclass(frozen=True)
class Effort:
    """The work that a search did."""

    explored: int = 0
    """The number of facts that rules or chunks were tried on."""
    known: int = 0
    """The number of facts that were given or derived."""
    on_rules: int = 0
    """The steps of matching spent on the rules."""
    on_chunks: Counter[Rule] = field(default_factory=Counter)
    """The steps of matching spent on each chunk."""
    applications: tuple[Application, ...] = ()
    """The applications of chunks that added a fact."""

    @property
    def matching(self) -> int:
        return self.on_rules + self.on_chunks.total()


@dataclass(frozen=True)
class Attempt:
    """A checked proof, or the obstacle to one."""

    proof: Proof = ()
    obstacle: Obstacle | StopReason | None = None
    flaw: Step | None = None
    """The step that the checker refused."""
    figure: Figure | None = None
    effort: Effort = field(default_factory=Effort)
    unfounded: tuple[Rule, ...] = ()
    """Chunks that were set aside, since what they concluded does not follow."""


def prove(theory: Theory, problem: Problem, chunks: Sequence[Rule], budget: Budget) -> Attempt:
    """An attempt at a problem. If a chunk proves unfounded, it starts again without that."""
    search = None
    try:
        figure = figure_of(theory, problem, budget)
        if isinstance(figure, Obstacle):
            return Attempt(obstacle=figure)
        search = Search(figure, problem.givens, [problem.goal], budget, chunks)
        attempt = _attempt(search, problem)
    except Exhausted as stop:
        attempt = Attempt(obstacle=stop.reason)
    except TooLarge:
        attempt = Attempt(obstacle=Obstacle.TOO_LARGE)
    except Unfounded as error:
        attempt = prove(theory, problem, [c for c in chunks if c != error.chunk], budget)
        return replace(attempt, unfounded=(error.chunk, *attempt.unfounded))
    if search is None:
        return attempt
    return replace(attempt, figure=search.figure, effort=effort_of(search))


def _attempt(search: Search, problem: Problem) -> Attempt:
    """Steps 2 to 4. A goal that is a condition needs no search: the figure settles it."""
    goal, figure = problem.goal, search.figure
    is_known = figure.settles(goal) if search.theory[goal].is_condition else search.run()
    if not is_known:
        return Attempt(obstacle=Obstacle.SATURATED)
    proof = _proof(search, goal)
    if flaw := first_flaw(proof, problem, figure):
        return Attempt(obstacle=Obstacle.UNSOUND, flaw=flaw)
    return Attempt(proof)


def effort_of(search: Search) -> Effort:
    on_chunks = Counter({t.rule: steps for t, steps in search.costs.items() if t.rule.is_chunk})
    fired = dict.fromkeys((n.rule, n.binding) for n in search.nodes if n.rule and n.rule.is_chunk)
    return Effort(
        len(search.explored),
        len(search.nodes),
        search.costs.total() - on_chunks.total() + NODE_COST * len(search.explored),
        on_chunks,
        tuple((chunk, search.facts.named(binding)) for chunk, binding in fired),
    )


@lru_cache(maxsize=4096)
def false_facts(theory: Theory, problem: Problem) -> tuple[Term, ...]:
    """The givens, and the goal, that the problem's own figure contradicts."""
    figure = Figure(theory, _scaled(problem.places))
    return tuple(fact for fact in problem.facts if not figure.allows(fact, AS_TYPED))


def figure_of(theory: Theory, problem: Problem, budget: Budget) -> Figure | Obstacle:
    """The problem's own figure, moved until its givens hold exactly; or else a sketch."""
    if false_facts(theory, problem):
        return Obstacle.FALSE
    stated = tuple(given for given in problem.givens if theory[given].is_condition)
    figure = Figure(theory, _scaled(problem.places), stated, is_sketch=not problem.places)
    if not theory.model or (problem.places and all(map(figure.allows, problem.givens))):
        return figure
    if problem.places:
        places = fitted(theory, problem.givens, figure.places, budget)
    else:
        points = [point for point in individuals(*problem.facts) if not isinstance(point, Lit)]
        places = next(sketches(theory, problem.givens, points, budget), None)
    return replace(figure, places=places) if places else Obstacle.NO_FIGURE


def _scaled(places: tuple[tuple[Term, complex], ...]) -> dict[Term, complex]:
    """The places with the first at the origin and the farthest at 1, so tolerances fit them."""
    origin = places[0][1] if places else 0
    size = max((abs(place - origin) for _, place in places), default=0) or 1
    return {point: (place - origin) / size for point, place in places}


def _proof(search: Search, goal: Term) -> Proof:
    """The proof of a known goal, which ends with the goal as the problem spells it."""
    traceback = Traceback(search)
    end = traceback.justify(goal)
    *steps, last = trimmed(tuple(traceback.steps), [end])
    if last.fact is goal or last.is_inference:
        return *steps, replace(last, fact=goal)
    return *steps, last, Step(goal, EQUALITY, (len(steps),))
