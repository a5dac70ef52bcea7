"""The job that writes each scheme as Python, and keeps the best text that passes every example."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from refold.analysis.python.tasks import Recoding, of_one_type
from refold.analysis.runner import Job, Result
from refold.budget import Budget
from refold.folding.fold import Definitions
from refold.languages.python.interface import CLASS_SYMBOLS
from refold.languages.python.reading.claims import STEPS
from refold.languages.python.reading.evidence import Raising
from refold.languages.python.writing.bodies import Body, Manner, Site, write
from refold.languages.python.writing.guards import guards
from refold.languages.python.writing.trial import Raised, Trial
from refold.learning.priors import oddness
from refold.learning.task import Question, Scheme
from refold.search.inputs import further_inputs
from refold.terms.evaluation import value_within
from refold.terms.natives import builtin
from refold.terms.program import Example, Program
from refold.terms.term import App, Op, Term
from refold.terms.values import equal, parts_of

_PROBES = 80
_STEPS_WITHOUT_AN_ANSWER = 500
"""For a body, on an input where its scheme has no value."""


@dataclass(frozen=True)
class Written(Result):
    bodies: tuple[Body | None, ...] = ()
    """For each scheme."""
    unexplained: Raising | None = None
    sample: Question | None = None
    """What the first scheme with a body gives on an input that no example has."""


@dataclass(frozen=True)
class Writing(Job[Written]):
    EMPTY = Written()
    site: Site
    schemes: tuple[Scheme, ...]
    program: Program
    examples: tuple[tuple[Example, bool], ...]
    """Each with whether its output is compared as text."""
    checks: tuple[tuple[Term, Term, bool], ...]
    raising: tuple[Raising, ...]
    iterated: tuple[int, ...]
    recursive_form: bool

    @property
    def title(self) -> str:
        return f"Writing {self.site.function.name}"

    def _run(self, budget: Budget) -> Written:
        writer = _Writer(self, budget)
        bodies = tuple(map(writer.best, self.schemes))
        answers = next(
            (writer.answers(s.definitions) for s, b in zip(self.schemes, bodies, strict=True) if b),
            {},
        )
        rows = sorted(answers, key=lambda inputs: App(Op.TUPLE, inputs).size)
        middling = (Question(row, (answers[row],)) for row in rows[len(rows) // 2 :])
        return Written(bodies, writer.unexplained, next(middling, None))


class _Writer:
    def __init__(self, job: Writing, budget: Budget) -> None:
        self._job, self._budget = job, budget
        shown = [example for example, _ in job.examples]
        self._recoding = Recoding.of(shown)
        self._examples = of_one_type(list(map(self._recoding.example, shown)))
        self._probes = further_inputs([e.inputs for e in self._examples], job.program, _PROBES)
        self._exceptions = {one.raises.exception for one in job.raising}
        self.unexplained: Raising | None = None

    def answers(self, scheme: Definitions) -> dict[tuple[Term, ...], Term]:
        program = self._job.program.extended(scheme)
        calls = (App(scheme[0].name, inputs) for inputs in self._probes)
        found = {call.args: value_within(STEPS, call, program, self._budget) for call in calls}
        return {
            inputs: App(Op.TUPLE, tuple(parts_of(value))) if self._recoding.output else value
            for inputs, value in found.items()
            if value is not None
        }

    def best(self, scheme: Scheme) -> Body | None:
        """Schemes that behave alike may read very differently. The recursion is the last resort."""
        answers = self.answers(scheme.definitions)
        plain = (s for s in scheme.equivalents if oddness(s) <= oddness(scheme.definitions))
        alike = [s for s in (scheme.definitions, *plain) if self._is_usable(s)]
        for keeps_recursion in [True] if self._job.recursive_form else [False, True]:
            forms = alike[:1] if keeps_recursion else alike
            found = [one for s in forms if (one := self._passing(s, keeps_recursion, answers))]
            if found:
                return min(found, key=lambda pair: (pair[0], pair[1].weight))[1]
        return None

    def _is_usable(self, scheme: Definitions) -> bool:
        job = self._job
        known = {*(d.symbol for d in job.site.declared), *(d.name for d in scheme), *CLASS_SYMBOLS}
        if not all(name in known or builtin(name) for d in scheme for name in d.mentions):
            return False
        program = job.program.extended(scheme)
        return all(
            _agree(value_within(STEPS, term, program, self._budget), value, is_strict)
            for term, value, is_strict in job.checks
        )

    def _passing(
        self, scheme: Definitions, keeps_recursion: bool, answers: dict[tuple[Term, ...], Term]
    ) -> tuple[int, Body] | None:
        """With the number of further inputs on which it fails, where its scheme does too."""
        for manner in self._manners(keeps_recursion):
            body, trial = self._written(scheme, manner)
            if not self._passes(trial):
                continue
            outcomes = {row: self._probed(trial, row, row in answers) for row in self._probes}
            if not all(_agree(outcomes[row], answer, False) for row, answer in answers.items()):
                continue
            if unmet := [one for one in self._job.raising if not self._raises(trial, one)]:
                good = [example.inputs for example in self._examples]
                found = guards(unmet, good, self._job.site.parameters, self._budget)
                if isinstance(found, Raising):
                    self.unexplained = found
                    return None
                body, trial = self._written(scheme, replace(manner, guards=tuple(found)))
            if self._passes(trial) and all(self._raises(trial, one) for one in self._job.raising):
                return sum(isinstance(outcome, Raised) for outcome in outcomes.values()), body
        return None

    def _probed(self, trial: Trial, inputs: tuple[Term, ...], ends: bool) -> Term | Raised | None:
        with self._budget.at_most(STEPS if ends else _STEPS_WITHOUT_AN_ANSWER):
            return trial.outcome(inputs)
        return Raised("", "it does not end")

    def _manners(self, keeps_recursion: bool) -> Iterator[Manner]:
        job = self._job
        plain = Manner(keeps_recursion, returns_tuple=self._recoding.output)
        yield plain
        starred = [job.site.function.positional] * job.site.function.starred
        if listed := tuple(sorted({*job.iterated, *self._recoding.inputs, *starred})):
            yield replace(plain, listed=listed)

    def _written(self, scheme: Definitions, manner: Manner) -> tuple[Body, Trial]:
        job = self._job
        body = write(scheme, job.program, self._examples, job.site, manner)
        return body, Trial(body, job.site, job.program, self._exceptions, self._budget)

    def _passes(self, trial: Trial) -> bool:
        ways: Sequence[tuple[int, ...]] = [(), self._job.iterated] if self._job.iterated else [()]
        return all(
            _agree(trial.outcome(example.inputs, iterated), example.output, is_strict)
            for example, is_strict in self._job.examples
            for iterated in ways
        )

    def _raises(self, trial: Trial, raising: Raising) -> bool:
        outcome, wanted = trial.outcome(raising.inputs, self._job.iterated), raising.raises
        return (
            isinstance(outcome, Raised)
            and outcome.exception == wanted.exception
            and wanted.message in (None, outcome.message)
        )


def _agree(outcome: Term | Raised | None, wanted: Term, is_strict: bool) -> bool:
    return isinstance(outcome, Term) and (
        outcome is wanted if is_strict else equal(outcome, wanted)
    )
