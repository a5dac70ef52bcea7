"""From a domain and its problems to a strategy, which is then tried on problems kept back.

Plan the smallest problems, infer the data types, turn the plans into initial programs, and fold
those (Schmid §3 and §4). Then practise: each failure is a counterexample to learn from.
"""

from collections.abc import Iterable, Sequence
from itertools import islice

from refold.budget import Budget
from refold.planning.data_types import DataTypes
from refold.planning.execution import run
from refold.planning.exploration import Exploration, explore
from refold.planning.practice import Learner
from refold.planning.scheme import Scheme
from refold.planning.sequences import along_sequences
from refold.planning.strategy import Declined, Strategy, Trial
from refold.planning.strips import Domain, Problem
from refold.planning.variants import shuffled
from refold.terms.term import subterms

_MAX_LESSONS, _MAX_OBJECTS, _MAX_RETRIES, _MAX_READINGS = 40, 100, 3, 8
_PRACTICE_STEPS, _SHORTENING_STEPS, _RETRY_STEPS = 1_600_000, 700_000, 300_000
_TRIAL_STEPS = 2_000_000


def learn(domain: Domain, problems: Iterable[Problem], budget: Budget) -> Strategy | Declined:
    course = _Course(domain, sorted(dict.fromkeys(problems), key=lambda p: p.size), budget)
    exploration = explore(domain, course.lessons, budget)
    scheme = course.by_sequence(exploration)
    if not (scheme and _branches(scheme)):
        by_goals = course.by_goals(exploration)
        if by_goals and not (scheme and course.unsolved(by_goals, course.lessons)):
            scheme = by_goals
    if scheme is None:
        return Declined.NO_PLAN if exploration.finished else Declined.TOO_LARGE

    lessons, further = course.trials(scheme, course.lessons), course.trials(scheme, course.further)
    evidence = further or lessons
    if 2 * sum(trial.solved for trial in evidence) <= len(evidence):
        return Declined.NO_PATTERN if exploration.finished else Declined.TOO_LARGE
    program = scheme.finished()
    traces = {trace.name: trace for trace in scheme.initial_programs}
    return Strategy(
        program,
        exploration.shown(),
        tuple(pair for pair in scheme.structures.items() if pair[0] in program.functions),
        tuple(traces[name] for name in program.functions if name in traces),
        lessons,
        further,
    )


class _Course:
    """The problems, smallest first. The largest quarter is kept back, and so is any large one."""

    def __init__(self, domain: Domain, problems: Sequence[Problem], budget: Budget) -> None:
        self._domain, self._budget = domain, budget
        small = sum(len(problem.objects) <= _MAX_OBJECTS for problem in problems)
        cut = max(1, min(3 * (len(problems) + 1) // 4, len(problems) - 1, small, _MAX_LESSONS))
        self.lessons, self.further = list(problems[:cut]), list(problems[cut:])
        self._results: dict[tuple[Scheme, int], bool] = {}

    def by_sequence(self, exploration: Exploration) -> Scheme | None:
        schemes = (
            scheme
            for problem, plan in exploration.solutions()
            for scheme in along_sequences(self._domain, problem, plan, self._budget)
        )
        return next(
            (s for s in islice(schemes, _MAX_READINGS) if not self.unsolved(s, self.lessons)), None
        )

    def by_goals(self, exploration: Exploration) -> Scheme | None:
        budget = self._budget
        learner = Learner(DataTypes(self._domain, self.lessons, exploration), budget)
        with budget.at_most(_PRACTICE_STEPS):
            learner.study(exploration.episodes.values())
            learner.practise(map(shuffled, self.lessons))
        if not learner.draft.explanations:
            return None
        scheme = self._shortened(learner)
        for _ in range(_MAX_RETRIES):
            if not (problem := self.unsolved(scheme, self.lessons + self.further)):
                break
            with budget.at_most(_RETRY_STEPS):
                learner.practise([problem])
            if self.unsolved(repaired := self._shortened(learner), [problem]):
                break
            scheme = repaired
            if problem in self.further:
                self.further.remove(problem)
                self.lessons.append(problem)
        return scheme

    def trials(self, scheme: Scheme, problems: Iterable[Problem]) -> tuple[Trial, ...]:
        return tuple(Trial(len(p.objects), self._solves(scheme, p)) for p in problems)

    def unsolved(self, scheme: Scheme, problems: Iterable[Problem]) -> Problem | None:
        return next((problem for problem in problems if not self._solves(scheme, problem)), None)

    def _shortened(self, learner: Learner) -> Scheme:
        drafts = [learner.draft]
        with self._budget.at_most(_SHORTENING_STEPS):
            for draft in learner.shortenings():
                drafts += [draft]
        return learner.written(drafts[-1]).scheme

    def _solves(self, scheme: Scheme, problem: Problem) -> bool:
        if (key := (scheme, id(problem))) not in self._results:
            self._results[key] = False
            with self._budget.at_most(_TRIAL_STEPS):
                self._results[key] = run(scheme.program, self._domain, problem, self._budget).solved
        return self._results[key]


def _branches(scheme: Scheme) -> bool:
    """Whether a function calls itself twice. Goal by goal, such plans are too long to explain."""
    bodies = ((d.name, d.equations[0].body) for d in scheme.program.definitions)
    return any(sum(node.head == name for node in subterms(body)) > 1 for name, body in bodies)
