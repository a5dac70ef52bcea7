"""The job that writes each scheme as Python, and keeps the best text that passes every example."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import isfinite

from refold.analysis.python.recoding import Recoding
from refold.budget import Budget
from refold.evaluation.evaluator import value_within
from refold.jobs import Job, Result
from refold.languages.python.examples.claims import STEPS, Check
from refold.languages.python.examples.raising import Raising
from refold.languages.python.interface import CLASS_SYMBOLS
from refold.languages.python.shapes import Coding
from refold.languages.python.writing.bodies import Body, Manner, write
from refold.languages.python.writing.guards import guards
from refold.languages.python.writing.site import Site
from refold.languages.python.writing.trial import Trial
from refold.languages.source import shortened
from refold.primitives.registry import builtin
from refold.synthesis.folding.fold import Definitions
from refold.synthesis.questions import about
from refold.synthesis.search.inputs import further_inputs
from refold.synthesis.task import Question, Scheme
from refold.terms.program import Example, Program
from refold.terms.term import App, Lit, Term, subterms
from refold.terms.values import equal

_PROBES = 40
_ROUNDING = 1e-12
_LARGEST_ANSWER = 1_000
"""On a probe. For a larger one, a body may need more steps than it gets."""
_LONGEST_FAILURE = 80
_STEPS_FOR_AN_EXAMPLE = 1_000_000
_STEPS_FOR_AN_ANSWER = 2_000
_STEPS_WITHOUT_AN_ANSWER = 500
"""For a body, on an input where its scheme has no value."""


@dataclass(frozen=True)
class Written(Result):
    """The bodies that passed, and what stopped those that did not."""

    bodies: tuple[Body | None, ...] = ()
    """For each scheme."""
    unexplained: Raising | None = None
    failed: tuple[Check, str] | None = None
    """One that a body has failed, and how."""
    sample: Question | None = None
    """What the first scheme with a body gives on an input that no example has."""


@dataclass(frozen=True)
class Writing(Job[Written]):
    EMPTY = Written()
    site: Site
    schemes: tuple[Scheme, ...]
    program: Program
    examples: tuple[Example, ...]
    """As the learners had them."""
    recoding: Recoding
    checks: tuple[Check, ...]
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
        sample = about(answers.get, answers, [example.inputs for example in self.examples])
        if sample:
            sample = replace(sample, inputs=self.recoding.arguments(sample.inputs))
        return Written(bodies, writer.unexplained, writer.failed, sample)


class _Writer:
    def __init__(self, job: Writing, budget: Budget) -> None:
        self._job, self._budget = job, budget
        self._recoding, self._examples = job.recoding, job.examples
        self._probes = further_inputs([e.inputs for e in self._examples], job.program, _PROBES)
        self._answers: dict[Definitions, dict[tuple[Term, ...], Term]] = {}
        self._bodies: dict[tuple[Definitions, Manner], Body] = {}
        self.unexplained: Raising | None = None
        self.failed: tuple[Check, str] | None = None

    def answers(self, scheme: Definitions) -> dict[tuple[Term, ...], Term]:
        """The scheme's result on each probe where it soon has one."""
        if scheme not in self._answers:
            program, answers = self._job.program.extended(scheme), {}
            for inputs in self._probes:
                call = App(scheme[0].name, inputs)
                if value := value_within(_STEPS_FOR_AN_ANSWER, call, program, self._budget):
                    answers[inputs] = self._recoding.output.decoded(value)
            self._answers[scheme] = answers
        return self._answers[scheme]

    def best(self, scheme: Scheme) -> Body | None:
        """The best body for the scheme or one that behaves alike. Recursion is the last resort."""
        answers = self.answers(scheme.definitions)
        alike = [own for own in (scheme.definitions, *scheme.equivalents) if self._is_usable(own)]
        if not self._job.recursive_form and (body := self._best_loop(alike, answers)):
            return body
        alike.sort(key=lambda own: own[0].name not in own[0].mentions)  # those that call themselves
        if alike and (recursive := self._passing(alike[0], True, answers)):
            return recursive[1]
        return None

    def _best_loop(
        self, schemes: Sequence[Definitions], answers: dict[tuple[Term, ...], Term]
    ) -> Body | None:
        """Of those that fail on the fewest probes, the lightest. Trying costs more than writing."""
        manner = next(self._manners(keeps_recursion=False))
        by_body: dict[Body, Definitions] = {}
        for scheme in schemes:
            by_body.setdefault(self._written(scheme, manner), scheme)
        found = []
        for body in sorted(by_body, key=lambda own: own.weight):
            if passing := self._passing(by_body[body], False, answers):
                found.append(passing)
                if passing[0] == 0:
                    break
        return min(found, key=lambda pair: (pair[0], pair[1].weight))[1] if found else None

    def _is_usable(self, scheme: Definitions) -> bool:
        """Whether Python can reach every function that the scheme calls."""
        job = self._job
        known = {*(d.symbol for d in job.site.declared), *(d.name for d in scheme), *CLASS_SYMBOLS}
        return all(name in known or builtin(name) for d in scheme for name in d.mentions)

    def _passing(
        self, scheme: Definitions, keeps_recursion: bool, answers: dict[tuple[Term, ...], Term]
    ) -> tuple[int, Body] | None:
        """The number of probes that it fails on, and the first body that passes every check.

        It may fail only on probes where its scheme does too.
        """
        job = self._job
        raising = {check for one in job.raising for check in one.checks}
        for manner in self._manners(keeps_recursion):
            body, trial = self._on_trial(scheme, manner)
            if any(name.partition(".")[0] in job.site.hidden_modules for _, name in body.imports):
                continue
            if not self._passes(trial, [check for check in job.checks if check not in raising]):
                continue
            outcomes = {row: self._probed(trial, row, row in answers) for row in self._probes}
            if not all(_agree(outcomes[row], answer) for row, answer in answers.items()):
                continue
            if unmet := [one for one in job.raising if not self._passes(trial, one.checks)]:
                good = [example.inputs for example in self._examples]
                found = guards(unmet, good, job.site.parameters, self._budget)
                if isinstance(found, Raising):
                    self.unexplained = found
                    return None
                body, trial = self._on_trial(scheme, replace(manner, guards=tuple(found)))
                if not self._passes(trial, job.checks):
                    continue
            return list(outcomes.values()).count(None), body
        return None

    def _probed(self, trial: Trial, inputs: tuple[Term, ...], ends: bool) -> Term | None:
        with self._budget.at_most(STEPS if ends else _STEPS_WITHOUT_AN_ANSWER):
            return trial.outcome(self._recoding.arguments(inputs))
        return None

    def _manners(self, keeps_recursion: bool) -> Iterator[Manner]:
        """The ways to write a body: plainly, with its result converted, and its parameters too."""
        job = self._job
        codings = [shape.coding for shape in job.recoding.inputs]
        plain = Manner(keeps_recursion, has_nested_tuples=Coding.NESTED in codings)
        yield plain
        if not job.recoding.output.is_kept:
            plain = replace(plain, result=job.recoding.output)
            yield plain
        listed = {*job.iterated, *(i for i, own in enumerate(codings) if own is not Coding.KEPT)}
        if job.site.function.starred:
            listed.add(job.site.function.positional)
        if listed:
            yield replace(plain, listed=tuple(sorted(listed)))

    def _written(self, scheme: Definitions, manner: Manner) -> Body:
        if (scheme, manner) not in self._bodies:
            job = self._job
            self._bodies[scheme, manner] = write(
                scheme, job.program, self._examples, job.site, manner
            )
        return self._bodies[scheme, manner]

    def _on_trial(self, scheme: Definitions, manner: Manner) -> tuple[Body, Trial]:
        job, body = self._job, self._written(scheme, manner)
        return body, Trial(body, job.site, job.program, job.raising, self._budget)

    def _passes(self, trial: Trial, checks: Sequence[Check]) -> bool:
        ways: Sequence[tuple[int, ...]] = [(), self._job.iterated] if self._job.iterated else [()]
        for check, iterated in product(checks, ways):
            if failure := self._failure(trial, check, iterated):
                self.failed = check, shortened(failure, _LONGEST_FAILURE)
                return False
        return True

    def _failure(self, trial: Trial, check: Check, iterated: tuple[int, ...]) -> str | None:
        with self._budget.at_most(_STEPS_FOR_AN_EXAMPLE):
            return trial.failure(check, iterated)
        return f"trying it takes over {_STEPS_FOR_AN_EXAMPLE:,} steps"


def _agree(outcome: Term | None, answer: Term) -> bool:
    """Floats may differ by rounding: `sum` is more exact than a loop that adds."""
    if outcome is None or outcome is answer:
        return outcome is answer
    floats = (node.value for node in subterms(answer) if isinstance(node, Lit))
    scale = max((abs(own) for own in floats if isinstance(own, float) and isfinite(own)), default=0)
    return equal(outcome, answer, tolerance=scale * _ROUNDING)
