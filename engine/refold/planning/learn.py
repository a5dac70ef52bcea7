"""The planner's entry: from a domain and its problems to a strategy for problems of any size.

Given rocket problems with 1, 2, 3 and 12 pieces of cargo, it keeps the last back, and

    1. finds the universal plans of the others                  exploration.py, universal.py
    2. infers the data types                                    data_types.py, paths.py
    3. turns the plans into macros and initial programs         macros.py, initial_programs.py
    4. folds those (Schmid §3 and §4)                           folding.py

It then practises (`practice.py`), and reports that the strategy solved the problem kept back.

Steps 2 to 4 are tried in two ways: on a whole plan that works along one sequence (`sequences.py`),
and goal by goal. The second is the more general, and is taken if it solves the training problems.
It is not tried if the first gives a tree recursion, as for the Tower of Hanoi.
"""

from collections.abc import Iterable, Sequence
from itertools import islice

from refold.budget import Budget
from refold.planning.builder import Builder
from refold.planning.data_types import DataTypes
from refold.planning.execution import run
from refold.planning.exploration import Exploration, explore
from refold.planning.perturbation import shuffled
from refold.planning.practice import Learner
from refold.planning.sequences import along_sequences
from refold.planning.strategy import Declined, Strategy, Trial
from refold.planning.strips import Domain, Problem
from refold.terms.term import subterms

_MAX_TRAINING_PROBLEMS = 40
_MAX_OBJECTS = 100
"""A problem with more objects is not learned from."""
_MAX_SEQUENCES = 8
"""The most strategies along a sequence that are tried."""
_MAX_RETRIES = 3
"""How often practice is taken up again, for a problem that the finished strategy fails on."""
_PRACTICE_STEPS = 1_600_000
_SHORTENING_STEPS = 700_000
_RETRY_STEPS = 300_000
_TRIAL_STEPS = 2_000_000


def learn(domain: Domain, problems: Iterable[Problem], budget: Budget) -> Strategy | Declined:
    """A strategy that solves most of the further problems, or the reason why there is none.

    If no problem could be kept back, the training problems decide.
    """
    task = _Task(domain, sorted(dict.fromkeys(problems), key=lambda p: p.size), budget)
    exploration = explore(domain, task.training, budget)
    best = task.along_a_sequence(exploration)
    if best is None:
        best = task.goal_by_goal(exploration)
    elif not _is_tree_recursive(best):
        general = task.goal_by_goal(exploration)
        if general and not task.first_unsolved(general, task.training):
            best = general
    if best is None:
        return Declined.NO_PLAN if exploration.finished else Declined.TOO_LARGE

    training, further = task.trials(best, task.training), task.trials(best, task.further)
    deciding = further or training
    solved = [trial for trial in deciding if trial.solved]
    if 2 * len(solved) <= len(deciding):
        return Declined.NO_PATTERN if exploration.finished else Declined.TOO_LARGE

    program = best.finished()
    used = program.functions
    traces = {trace.name: trace for trace in best.initial_programs}
    return Strategy(
        program,
        exploration.shown(),
        structures=tuple(pair for pair in best.structures.items() if pair[0] in used),
        initial_programs=tuple(traces[name] for name in used if name in traces),
        folded=tuple(name for name in used if name in best.folded),
        loops=tuple(name for name in used if name in best.loops),
        training=training,
        further=further,
    )


class _Task:
    """A domain's problems, smallest first, split into those to learn from and further ones.

    The further ones are those kept back: about the largest quarter, any large problem, and all
    beyond the most that are trained on.
    """

    def __init__(self, domain: Domain, problems: Sequence[Problem], budget: Budget) -> None:
        self._domain, self._budget = domain, budget
        small = [problem for problem in problems if len(problem.objects) <= _MAX_OBJECTS]
        three_quarters = 3 * (len(problems) + 1) // 4
        cut = max(1, min(three_quarters, len(problems) - 1, len(small), _MAX_TRAINING_PROBLEMS))
        self.training, self.further = list(problems[:cut]), list(problems[cut:])
        self._solved: dict[tuple[Builder, int], bool] = {}

    def along_a_sequence(self, exploration: Exploration) -> Builder | None:
        """The first strategy from one whole plan that solves all the training problems."""
        candidates = (
            candidate
            for problem, plan in exploration.solutions()
            for candidate in along_sequences(self._domain, problem, plan, self._budget)
        )
        for candidate in islice(candidates, _MAX_SEQUENCES):
            if not self.first_unsolved(candidate, self.training):
                return candidate
        return None

    def goal_by_goal(self, exploration: Exploration) -> Builder | None:
        """The practised strategy with a function for each class of goal. None if there is no plan.

        A further problem that leads to a repair counts as a training problem from then on.
        """
        budget = self._budget
        learner = Learner(DataTypes(self._domain, self.training, exploration), budget)
        with budget.at_most(_PRACTICE_STEPS):
            learner.study(exploration.episodes.values())
            learner.practise(map(shuffled, self.training))
        if not learner.draft.explanations:
            return None
        best = self._shortened(learner)
        for _ in range(_MAX_RETRIES):
            problem = self.first_unsolved(best, self.training + self.further)
            if problem is None:
                break
            with budget.at_most(_RETRY_STEPS):
                learner.practise([problem])
            repaired = self._shortened(learner)
            if not self._solves(repaired, problem):
                break
            best = repaired
            if problem in self.further:
                self.further.remove(problem)
                self.training.append(problem)
        return best

    def trials(self, builder: Builder, problems: Iterable[Problem]) -> tuple[Trial, ...]:
        return tuple(Trial(len(p.objects), self._solves(builder, p)) for p in problems)

    def first_unsolved(self, builder: Builder, problems: Iterable[Problem]) -> Problem | None:
        return next((problem for problem in problems if not self._solves(builder, problem)), None)

    def _shortened(self, learner: Learner) -> Builder:
        """The learner's draft as a program, with its plans as short as the budget can make them."""
        shortest = learner.draft
        with self._budget.at_most(_SHORTENING_STEPS):
            for draft in learner.shortenings():
                shortest = draft
        return learner.trials.written(shortest).builder

    def _solves(self, builder: Builder, problem: Problem) -> bool:
        key = builder, id(problem)  # hashing a large problem is slow
        if key not in self._solved:
            self._solved[key] = False  # unless the run ends within its steps
            with self._budget.at_most(_TRIAL_STEPS):
                result = run(builder.program, self._domain, problem, self._budget)
                self._solved[key] = result.solved
        return self._solved[key]


def _is_tree_recursive(builder: Builder) -> bool:
    """Whether a function has two calls of itself. Such plans are too long to explain by goals."""
    for definition in builder.program.definitions:
        body = definition.equations[0].body
        calls = [node for node in subterms(body) if node.head == definition.name]
        if len(calls) > 1:
            return True
    return False
