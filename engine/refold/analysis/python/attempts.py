"""The whole way for one stub: gather its examples, learn a scheme, and write that as Python."""

import ast
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import zip_longest

from refold.analysis.python.describing import description_of
from refold.analysis.python.document import Document
from refold.analysis.python.gathering import Gatherer
from refold.analysis.python.plausible import plausible
from refold.analysis.python.readings import Reading, readings
from refold.analysis.python.recoding import Recoding
from refold.analysis.python.site import site_of
from refold.analysis.python.tasks import for_learners, with_types
from refold.analysis.python.transfer.effort import Effort
from refold.analysis.python.transfer.offers import Borrowed, Transfer, problem_of
from refold.analysis.python.transfer.placing import Placed
from refold.analysis.python.transfer.weighing import settles, weighed
from refold.analysis.python.writing import Writing, Written
from refold.analysis.recall import DocumentResources
from refold.languages.python.editing import TENTATIVE
from refold.languages.python.examples.claims import Bearing, Place
from refold.languages.python.examples.evidence import Evidence
from refold.languages.python.examples.subject import is_defined
from refold.languages.python.insertion import Insertion, insertion, sound
from refold.languages.python.reading.stubs import Stub
from refold.languages.python.source import tree_of
from refold.languages.python.writing.site import Site
from refold.languages.source import counted
from refold.synthesis.pipeline import learn
from refold.synthesis.task import Choice, Learned, NoPattern, Outlier, Question, Scheme, Task
from refold.terms.program import Program
from refold.terms.walk import names


@dataclass(frozen=True)
class Offer:
    origin: Scheme | Borrowed
    code: str
    insertion: Insertion
    confident: bool


@dataclass(frozen=True)
class Attempt:
    stub: Stub
    has_examples: bool
    site: Site | None = None
    """None for a kind of function that Refold does not learn."""
    evidence: Evidence = field(default_factory=Evidence)
    places: tuple[Place, ...] = ()
    """Of the examples that the learners were given."""
    learned: Learned = None
    written: Written | None = None
    offers: tuple[Offer, ...] = ()
    """The best first."""
    question: Question | None = None
    """One that transfer has raised."""


def attempts(stubs: Sequence[Stub], context: Document) -> list[Attempt]:
    gatherer = Gatherer(stubs, context)
    transfer = Transfer(gatherer, context)
    guessed: set[str] = set()
    found = []
    for stub in stubs:
        found.append(attempt := _attempt(stub, gatherer, transfer, guessed, context))
        for best in attempt.offers[:1]:
            if isinstance(best.origin, Scheme):
                gatherer.define(best.origin.definitions)
                if not best.confident:
                    guessed.add(best.origin.definitions[0].name)
    return _placed(found, context)


def _attempt(
    stub: Stub, gatherer: Gatherer, transfer: Transfer, guessed: set[str], context: Document
) -> Attempt:
    """`guessed` has the symbols of the stubs above it whose bodies are tentative."""
    made = Attempt(stub, gatherer.has_examples(stub))
    function = gatherer.declared(stub)
    if function is None:
        return made
    if not made.has_examples:
        return replace(made, site=Site(function, (), (), ()))
    evidence, program = gatherer.gather(stub, function)
    site = site_of(stub, function, evidence, gatherer)
    own = [one for one in evidence.unusable if one.bearing is not Bearing.INDIRECT]
    has_examples = stub.has_doctest or bool(evidence.checks or own)
    made = Attempt(stub, has_examples, site, evidence)
    if evidence.left_out(Bearing.DIRECT) or not evidence.examples:
        return made

    is_in_doubt = bool(evidence.left_out(Bearing.INDIRECT) or guessed & program.functions.keys())
    problem = problem_of(stub, site, evidence, program) if _allows_transfer(context) else None
    if problem is None:
        return _searched(made, program, is_in_doubt, context)
    bodies = partial(transfer.bodies, problem, stub, site)
    borrowed = bodies(Effort.BEFORE_THE_SEARCH) or []
    if not (borrowed and settles(borrowed[0])):
        made = _searched(made, program, is_in_doubt, context)
        effort = _further_effort(made)
        if effort and not any(one.solution.confident for one in borrowed):
            further = bodies(effort)
            if further is None:  # meanwhile, what the editor has shown stays
                further = bodies(Effort.WHILE_THE_SEARCH_RUNS)
            borrowed = further or borrowed
    return _with_borrowed(made, borrowed, program, is_in_doubt, context) if borrowed else made


def _allows_transfer(context: Document) -> bool:
    setting = context.setting
    return setting.memory is not None and setting.evaluates and "transfer" in setting.methods


def _further_effort(searched: Attempt) -> Effort | None:
    """What transfer may still spend. None if the search has a confident body."""
    learned = searched.learned
    if learned is None or (isinstance(learned, Choice) and searched.written is None):
        return Effort.WHILE_THE_SEARCH_RUNS
    if not searched.offers:
        return Effort.AFTER_NO_BODY
    if any(isinstance(one.origin, Scheme) and one.origin.confident for one in searched.offers):
        return None
    return Effort.AFTER_A_TENTATIVE_BODY


def _with_borrowed(
    made: Attempt,
    borrowed: Sequence[Borrowed],
    program: Program,
    is_in_doubt: bool,
    context: Document,
) -> Attempt:
    """With the bodies that transfer has, before or after those of the search."""
    schemes = (offer.origin for offer in made.offers if isinstance(offer.origin, Scheme))
    best = borrowed[0]
    verdict = weighed(best, next(schemes, None), program)
    if not verdict.prefers_transfer:
        borrowed = [one for one in borrowed if one.candidate.source.is_related]
    if not borrowed:
        return made
    theirs = [(one.origin, Placed(one.code, one.insertion.imports)) for one in made.offers]
    ours = [(one, one.placed) for one in borrowed]
    ordered = [*ours, *theirs] if verdict.prefers_transfer else [*theirs[:1], *ours, *theirs[1:]]
    offers: dict[str, Offer] = {}
    for origin, body in ordered:
        is_sure = verdict.confident and not offers
        offer = _offer(made, origin, body, is_sure, is_in_doubt, context)
        offers.setdefault(ast.dump(tree_of(body.code)), offer)
    rival = verdict.rival or next((other.answer for other in borrowed[1:]), None)
    is_asked = verdict.prefers_transfer and not verdict.confident
    question = best.question(rival) if is_asked else None
    return replace(made, offers=tuple(offers.values()), question=question)


def _searched(made: Attempt, program: Program, is_in_doubt: bool, context: Document) -> Attempt:
    tried: list[Attempt] = []
    for reading in readings(made.stub.node, made.evidence):
        tried.append(_with_offers(made, reading, program, is_in_doubt, context))
        if not _is_fruitless(tried[-1]):
            return tried[-1]
    return tried[0]


def _is_fruitless(attempt: Attempt) -> bool:
    """Whether it has ended without a body, and without using up its budget."""
    if attempt.offers:
        return False
    return isinstance(attempt.learned, NoPattern | Outlier) or attempt.written is not None


def _with_offers(
    made: Attempt, reading: Reading, program: Program, is_in_doubt: bool, context: Document
) -> Attempt:
    stub, site, evidence, examples = made.stub, made.site, made.evidence, list(reading.examples)
    assert site is not None
    program = with_types(program, site.declared, examples)
    learned = _decoded(_learn(stub, reading, program, site, context), reading.recoding)
    made = replace(made, places=tuple(reading.examples.values()), learned=learned)
    if not isinstance(learned, Choice):
        return made
    written = context.ask(_writing(learned, site, evidence, reading, program, context))
    offers = (
        _offer(
            made, scheme, Placed(body.code, body.imports), scheme.confident, is_in_doubt, context
        )
        for scheme, body in zip(learned.schemes, written.bodies if written else (), strict=False)
        if body
    )
    return replace(made, written=written, offers=tuple(offers))


def _learn(
    stub: Stub, reading: Reading, program: Program, site: Site, context: Document
) -> Learned:
    def is_sound(mentioned: Iterable[str]) -> bool:
        return all(is_defined(name, program) for name in mentioned)

    symbol, usable = site.function.symbol, {declared.symbol for declared in site.declared}
    definitions = (
        d if d.name in usable else replace(d, is_hidden=True) for d in program.definitions
    )
    program = for_learners(replace(program, definitions=tuple(definitions)), site.declared)
    examples, words = tuple(reading.examples), description_of(stub, site)
    needed = program.within(program.reach(name for e in examples for name in e.mentions))
    reserved = frozenset(name for name in program.functions if name.startswith(f"{symbol}_"))
    task = Task(symbol, examples, needed, reserved, words, reading.is_fallback)
    context.learned[symbol] = learned = plausible(
        learn(task, program, is_sound, DocumentResources(context))
    )
    return learned


def _decoded(learned: Learned, recoding: Recoding) -> Learned:
    """With its question in the user's own tuples."""
    if not isinstance(learned, Choice) or learned.question is None:
        return learned
    inputs = recoding.arguments(learned.question.inputs)
    answers = tuple(map(recoding.output.decoded, learned.question.answers))
    return replace(learned, question=replace(learned.question, inputs=inputs, answers=answers))


def _offer(
    made: Attempt,
    origin: Scheme | Borrowed,
    body: Placed,
    is_sure: bool,
    is_in_doubt: bool,
    context: Document,
) -> Offer:
    code, fits = body.code, counted(made.evidence.count, "example")
    if not is_sure:
        code = f"{TENTATIVE} {fits}, which may be by chance.\n{code}"
    elif is_in_doubt:
        code = f"{TENTATIVE} {fits}, but may fail a test that could not be tried.\n{code}"
    placed = insertion(made.stub.node, code, body.imports, context.source, context.style)
    return Offer(origin, body.code, placed, is_sure and not is_in_doubt)


def _placed(found: list[Attempt], context: Document) -> list[Attempt]:
    """Without the offers that would not be right in the file. Each rank is tried as a whole."""
    kept: set[Insertion] = set()
    for offers in zip_longest(*(attempt.offers for attempt in found)):
        insertions = [offer.insertion for offer in offers if offer]
        kept.update(sound(insertions, context.source, context.style))
    return [replace(a, offers=tuple(o for o in a.offers if o.insertion in kept)) for a in found]


def _writing(
    choice: Choice,
    site: Site,
    evidence: Evidence,
    reading: Reading,
    program: Program,
    context: Document,
) -> Writing:
    forms = [
        form for scheme in choice.schemes for form in (scheme.definitions, *scheme.equivalents)
    ]
    mentioned = [name for form in forms for definition in form for name in definition.mentions]
    mentioned += [name for example in evidence.examples for name in example.mentions]
    mentioned += [own.symbol for own in site.declared if own.name.startswith("__")]  # as __repr__
    mentioned += names(*(check.term for check in evidence.checks))
    return Writing(
        site,
        choice.schemes,
        program.within(program.reach(mentioned)),
        tuple(reading.examples),
        reading.recoding,
        tuple(evidence.checks),
        tuple(evidence.raising),
        tuple(sorted(evidence.iterated)),
        context.setting.recursive_form,
    )
