"""The bodies that transfer has for a stub, in the form that its file needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from refold.analysis.python.describing import description_of
from refold.analysis.python.document import Document
from refold.analysis.python.gathering import Gatherer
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


class Workspace:
    """What all the stubs of a file share."""

    def __init__(self, gatherer: Gatherer, context: Document) -> None:
        self.gatherer, self.context = gatherer, context
        self.imports: dict[str, str] = {}
        """What the bodies on offer would import, so that no name gets two meanings."""
        self.importer = Importer(context, gatherer.modules)


class Transfer:
    """Transfer for one stub."""

    def __init__(
        self, stub: Stub, site: Site, evidence: Evidence, program: Program, workspace: Workspace
    ) -> None:
        self._stub, self._site, self._workspace = stub, site, workspace
        self._problem = _problem(stub, site, evidence, program)

    def at_first(self) -> list[Borrowed]:
        """The bodies that use a related function as it is, the best first."""
        return self._placed(self._called(is_thorough=False))

    def thoroughly(self) -> list[Borrowed]:
        """The same for any function. Unless one is confident, the nearest are also adapted."""
        called = self._called(is_thorough=True)
        found = self._placed(called)
        is_settled = any(one.solution.confident for one in found)
        if is_settled or self._problem is None or called is None or not called.nearest:
            return found
        return self._placed(self._workspace.context.ask(Adapting(self._problem, called))) or found

    def _called(self, is_thorough: bool) -> Transferred | None:
        if self._problem is None:
            return None
        context = self._workspace.context
        sources = sources_for(self._problem, context, is_thorough)
        return context.ask(Calling(self._problem, sources)) if sources else None

    def _placed(self, found: Transferred | None) -> list[Borrowed]:
        """One for each behaviour, among those that can be written in the file."""
        if found is None or self._problem is None or not found.solutions:
            return []
        workspace, offers = self._workspace, list[Borrowed]()
        gatherer = workspace.gatherer
        later = gatherer.home.source.tree.body[gatherer.first_use(self._stub) :]
        late = {*bound_names(later), *self._stub.enclosing_names}
        placer = Placer(
            self._problem, self._site, late, workspace.importer, gatherer.modules, workspace.context
        )
        for solution in found.solutions:
            is_new = all(differ(solution.answers, one.solution.answers) for one in offers)
            placed = placer.placed(solution.candidate) if is_new else None
            if placed and all(workspace.imports.setdefault(n, t) == t for n, t in placed.imports):
                offers.append(Borrowed(placed, solution, self._problem, found.probes))
        return offers[:_OFFERED]


def _problem(stub: Stub, site: Site, evidence: Evidence, program: Program) -> Problem | None:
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
