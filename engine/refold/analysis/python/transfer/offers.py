"""The bodies that transfer has for a stub, in the form that its file needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from refold.analysis.python.describing import description_of
from refold.analysis.python.document import Document
from refold.analysis.python.gathering import Gatherer
from refold.analysis.python.transfer.effort import Effort
from refold.analysis.python.transfer.importing import Importer
from refold.analysis.python.transfer.jobs import Adapting, Calling, Transferred
from refold.analysis.python.transfer.placing import Placed, Placer
from refold.analysis.python.transfer.problem import Candidate, Problem
from refold.analysis.python.transfer.retrieval import sources_for
from refold.analysis.python.transfer.verdict import Inputs, Solution, differ
from refold.languages.python.examples.evidence import Evidence
from refold.languages.python.interface import Role
from refold.languages.python.nodes import bound_names
from refold.languages.python.reading.stubs import Stub
from refold.languages.python.writing.site import Site
from refold.synthesis.questions import about, between
from refold.synthesis.task import Question
from refold.terms.program import Program
from refold.terms.term import Lit, Term, subterms
from refold.terms.values import CONTAINERS
from refold.terms.walk import names

_OFFERED = 2
_LARGEST_EXAMPLE = 2_000
_PLAIN = type(None), bool, int, float, str

Answer = Callable[[Inputs], Term | None]


@dataclass(frozen=True)
class Borrowed:
    """A body that is owed to a function of the workspace."""

    placed: Placed
    solution: Solution
    problem: Problem
    probes: tuple[Inputs, ...]

    @property
    def candidate(self) -> Candidate:
        return self.solution.candidate

    def answer(self, inputs: Inputs) -> Term | None:
        return self.solution.answers[self.probes.index(inputs)]

    def differs_from(self, other: Answer) -> bool:
        return differ(self.solution.answers, list(map(other, self.probes)))

    def question(self, rival: Answer | None) -> Question | None:
        """An input on which a rival differs, or else one that tests this body."""
        given = [example.inputs for example in self.problem.examples]
        parting = between([self.answer, rival], self.probes, given) if rival else None
        return parting or about(self.answer, self.probes, given)


class Transfer:
    """Transfer for the stubs of one file."""

    def __init__(self, gatherer: Gatherer, context: Document) -> None:
        self._gatherer, self._context = gatherer, context
        self._importer = Importer(context, gatherer.modules)
        self._imports: dict[str, str] = {}
        """What the bodies on offer would import, so that no name gets two meanings."""

    def bodies(
        self, problem: Problem, stub: Stub, site: Site, effort: Effort
    ) -> list[Borrowed] | None:
        """The best first, or None while a job is running.

        The nearest sources are adapted only if no call is confident.
        """
        context = self._context
        sources = sources_for(problem, context, effort)
        if not sources:
            return []
        called = context.ask(Calling(problem, sources))
        if called is None:
            return None
        placer = Placer(problem, site, self._late_names(stub), self._importer, context)
        calls = self._placed(called, problem, placer)
        is_settled = any(one.solution.confident for one in calls)
        if is_settled or not effort.steps_for_edits or not called.nearest:
            return calls
        adapted = context.ask(Adapting(problem, called, effort.steps_for_edits))
        if adapted is None:
            return None
        return self._placed(adapted, problem, placer) or calls

    def _late_names(self, stub: Stub) -> set[str]:
        """The file's names that are bound too late for the stub, or hidden from it."""
        later = self._context.source.tree.body[self._gatherer.first_use(stub) :]
        return {*bound_names(later), *stub.enclosing_names}

    def _placed(self, found: Transferred, problem: Problem, placer: Placer) -> list[Borrowed]:
        """One for each behaviour, among those that can be written in the file."""
        offers: list[Borrowed] = []
        for solution in found.solutions:
            is_new = all(differ(solution.answers, one.solution.answers) for one in offers)
            placed = placer.placed(solution.candidate) if is_new else None
            if placed and all(self._imports.setdefault(n, t) == t for n, t in placed.imports):
                offers.append(Borrowed(placed, solution, problem, found.probes))
        return offers[:_OFFERED]


def problem_of(stub: Stub, site: Site, evidence: Evidence, program: Program) -> Problem | None:
    """None unless it is a plain function, and its examples have only plain data."""
    function, examples = site.function, tuple(evidence.examples)
    if function.role is not Role.FUNCTION or function.is_async or function.starred:
        return None
    if evidence.iterated or not function.parameters:
        return None
    inputs = [value for example in examples for value in example.inputs]
    if function.is_cached and not all(isinstance(value, Lit) for value in inputs):
        return None
    if not _are_plain([*inputs, *(example.output for example in examples)]):
        return None
    checks = tuple(evidence.checks)
    needed = program.within(program.reach(names(*(check.term for check in checks))))
    declared = tuple(one for one in site.declared if one.symbol in needed.functions)
    description = description_of(stub, site)
    return Problem(
        function, examples, evidence.order, site.yields, description, checks, declared, needed
    )


def _are_plain(values: Sequence[Term]) -> bool:
    nodes = (node for value in values for node in subterms(value))
    return all(value.size <= _LARGEST_EXAMPLE for value in values) and all(
        type(node.value) in _PLAIN if isinstance(node, Lit) else node.head in CONTAINERS
        for node in nodes
    )
