"""The whole way for one stub: gather its examples, learn a scheme, and write that as Python."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from refold.analysis.inquiry import Learned
from refold.analysis.learn import learn
from refold.analysis.python.context import Context
from refold.analysis.python.gathering import Gatherer
from refold.analysis.python.tasks import Recoding, of_one_type, with_types
from refold.analysis.python.writing import Writing, Written
from refold.languages.python.interface import Declared
from refold.languages.python.reading.claims import Place, Unusable
from refold.languages.python.reading.evidence import Evidence, is_defined
from refold.languages.python.reading.stubs import Stub
from refold.languages.python.writing.bodies import Body, Site
from refold.learning.priors import unused_parameters
from refold.learning.task import Choice, NoPattern, Scheme, Task
from refold.terms.program import Program
from refold.terms.walk import names

_LEAST_SUPPORT = -6
_SEQUENCES = ("list", "List", "tuple", "Tuple", "Sequence")


@dataclass(frozen=True)
class Attempt:
    stub: Stub
    site: Site | None = None
    """None for a kind of function that Refold does not learn."""
    evidence: Evidence = field(default_factory=Evidence)
    places: tuple[Place, ...] = ()
    """Of the examples that the learners were given."""
    learned: Learned = None
    written: Written | None = None

    @property
    def hindrances(self) -> list[Unusable]:
        """Doctests that cannot be run in thought. A body might fail them, so none is offered."""
        return [one for one in self.evidence.unusable if one.place.is_doctest]

    @property
    def offers(self) -> list[tuple[Scheme, Body]]:
        schemes = self.learned.schemes if isinstance(self.learned, Choice) else ()
        pairs = zip(schemes, self.written.bodies if self.written else (), strict=False)
        return [(scheme, body) for scheme, body in pairs if body]


def attempts(stubs: Iterable[Stub], context: Context) -> list[Attempt]:
    gatherer = Gatherer(context)
    return [_attempt(stub, gatherer, context) for stub in stubs]


def _attempt(stub: Stub, gatherer: Gatherer, context: Context) -> Attempt:
    found = context.namespace.declarations.get(stub.name)
    if found is None or found.node is not stub.node or stub.node.args.kwarg:
        return Attempt(stub)
    function = found.declared
    evidence, program = gatherer.gather(function)
    site = _site(stub, function, evidence, context)
    made = Attempt(stub, site, evidence)
    if made.hindrances or not evidence.examples:
        return made

    def is_sound(mentioned: Iterable[str]) -> bool:
        return all(is_defined(name, program) for name in mentioned)

    recoding = Recoding.of(list(evidence.examples))
    places = {recoding.example(example): place for example, place in evidence.examples.items()}
    examples = of_one_type(list(places))
    made = replace(made, places=tuple(places[example] for example in examples))
    program = with_types(program, site.declared, examples)
    needed = program.within(program.reach(name for e in examples for name in e.mentions))
    reserved = frozenset(n for n in program.functions if n.startswith(f"{function.symbol}_"))
    task = Task(function.symbol, tuple(examples), needed, reserved)
    context.learned[task.name] = learned = _plausible(learn(task, program, is_sound, context))
    if not isinstance(learned, Choice):
        return replace(made, learned=learned)
    written = context.ask(_writing(learned, site, evidence, program, context))
    return replace(made, learned=learned, written=written)


def _plausible(learned: Learned) -> Learned:
    """A Python file is no place for what fits only as chance would, or ignores a parameter."""
    if not isinstance(learned, Choice):
        return learned
    schemes = tuple(
        scheme
        for scheme in learned.schemes
        if scheme.support >= _LEAST_SUPPORT and not unused_parameters(scheme.definitions[0])
    )
    if schemes == learned.schemes:
        return learned
    if not schemes:
        return NoPattern(searched=True)
    return Choice(schemes, learned.question if schemes[:2] == learned.schemes[:2] else None)


def _site(stub: Stub, function: Declared, evidence: Evidence, context: Context) -> Site:
    own = context.namespace
    promised = context.source.written(stub.node.returns) if stub.node.returns else ""
    is_collected = evidence.collected == {True} and not evidence.checks
    return Site(
        function,
        tuple(found.declared for found in own.declarations.values()),
        tuple(sorted(own.bound)),
        tuple((name, local) for local, name in own.imports.items() if own.bound[local] == 1),
        is_collected and not promised.removeprefix("typing.").startswith(_SEQUENCES),
    )


def _writing(
    choice: Choice, site: Site, evidence: Evidence, program: Program, context: Context
) -> Writing:
    forms = [
        form for scheme in choice.schemes for form in (scheme.definitions, *scheme.equivalents)
    ]
    mentioned = [name for form in forms for definition in form for name in definition.mentions]
    mentioned += [name for example in evidence.examples for name in example.mentions]
    mentioned += names(*(check.term for check in evidence.checks))
    mentioned += names(*(value for one in evidence.raising for value in one.inputs))
    return Writing(
        site,
        choice.schemes,
        program.within(program.reach(mentioned)),
        tuple((example, example in evidence.shown) for example in evidence.examples),
        tuple((check.term, check.value, check.is_shown) for check in evidence.checks),
        tuple(evidence.raising),
        tuple(sorted(evidence.iterated)),
        context.setting.recursive_form,
    )
