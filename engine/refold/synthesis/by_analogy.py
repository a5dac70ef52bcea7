"""Learns a function by transfer from an analogous one, on too little evidence to fold (Schmid §5).

    source   def fac(n) = if n == 0 then 1 else n * fac(n - 1)
    target   trace nsum(n) = if n == 0 then 0 else Ω - n

1. `sketches` says what the evidence shows of the target: here, all but the argument of its call.
2. `cues` gives the features by which the caller retrieves sources from the memory.
3. `transfer` maps each source to the target by way of their anti-instance, carries over what is
   missing, and verifies the result:

    def nsum(n) = if n == 0 then 0 else nsum(n - 1) - n
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from refold.budget import Budget
from refold.evaluation.evaluator import Stuck, evaluate
from refold.primitives.registry import builtin
from refold.synthesis.analogy.comparison import Comparison, compare, instance
from refold.synthesis.analogy.extraction import Extraction
from refold.synthesis.analogy.instances import fillings, generic
from refold.synthesis.analogy.memory import Entry, Features, features_of, features_of_inputs
from refold.synthesis.analogy.sketches import completions, first_segment, is_open, trace_sketches
from refold.synthesis.analogy.variations import argument_orders, variations
from refold.synthesis.folding.rows import alignments
from refold.synthesis.folding.tables import table_of
from refold.synthesis.tables import tables
from refold.synthesis.task import Analogy, Method, Outcome, Scheme, Task
from refold.terms.program import Definition, Program
from refold.terms.term import App, Term, subterms
from refold.terms.termination import descends
from refold.terms.values import class_of

_SKETCHES = 4
_RUNNERS_UP = 3
_STEPS_FOR_SKETCHES = 30_000
_STEPS_FOR_VARIATIONS = 40_000
_STEPS_FOR_FILLINGS = 120_000
_STEPS_FOR_REPAIRS = 150_000
_STEPS_FOR_A_TRIAL = 2_000
_STEPS_TO_BUILD = 40
_MAX_CHANGES = 2
_LARGEST_TRACE = 400
_LARGEST_VARIED = 16
"""A larger definition may have more variations than can be tried."""


def sketches(task: Task, outcome: Outcome, budget: Budget) -> tuple[Definition, ...]:
    """What to look for in the memory: the folded scheme, or else guesses that fit the evidence."""
    if isinstance(outcome, Scheme):
        if len(outcome.definitions) > 1:
            return ()  # only single definitions are compared
        return outcome.definitions
    trace = max(task.traces, key=lambda trace: trace.body.size, default=None)
    if trace and trace.body.size > _LARGEST_TRACE:
        return ()
    found: dict[Definition, None] = {}
    with budget.at_most(_STEPS_FOR_SKETCHES):
        if trace:
            table = table_of(trace)
            guesses = list(trace_sketches(trace, task.taken, budget))
        else:
            table = tables(task, budget).worked
            guesses = []
        if table and table.rows:
            guesses += [s[0] for s in alignments(table, 1, task.taken, budget) if len(s) == 1]
        fitting = (guess for guess in dict.fromkeys(guesses) if task.holds((guess,), budget))
        found = dict.fromkeys(islice(fitting, _SKETCHES))
    if trace and not found:
        whole = first_segment(trace)
        if whole:
            return (whole,)
    return tuple(found)


def cues(task: Task, sketches: Sequence[Definition]) -> list[Features]:
    """The features by which to retrieve sources."""
    if sketches or task.traces:
        return list(map(features_of, sketches))
    largest = max(task.examples, key=lambda example: example.call.size)
    return [features_of_inputs(largest.inputs)]


def transfer(
    task: Task, sketches: Sequence[Definition], sources: Sequence[Entry], budget: Budget
) -> Scheme | None:
    """The solution with the most specific anti-instance, and the other sources that give it."""
    found: list[tuple[Definition, Analogy]] = []
    for source, target in _targets(task, sketches, sources, budget):
        if source.is_bundled and not instance(source.definition, target, task.background, budget):
            continue  # a bundled scheme counts only for its exact instances
        comparison = compare(_plain(source, target), target, task.background, budget)
        if comparison and comparison.keeps_structure:
            found.append((target, Analogy(source, comparison)))
    # The user's own functions are better witnesses than a scheme that fits almost anything.
    found.sort(key=lambda pair: (pair[1].source.is_bundled, _distance(pair[1].comparison)))
    if not found:
        return None
    target, best = _most_specific(found[: 1 + _RUNNERS_UP], task, budget)
    others = [analogy for other, analogy in found if other == target and analogy is not best]
    is_guess = any(map(is_open, sketches)) and not task.examples  # nothing shows the step
    analogies = best, *others[:_RUNNERS_UP]
    return Scheme((target,), Method.TRANSFER, analogies=analogies, confident=not is_guess)


def _plain(source: Entry, target: Definition) -> Definition:
    """A user's abstract scheme is mapped as a function with the target's number of parameters."""
    if source.is_bundled:
        return source.definition
    return generic(source.definition, target.arity) or source.definition


def _distance(comparison: Comparison) -> float:
    """The cost of the anti-instance, plus 1 wherever a constant stands opposite a variable."""
    sides = (binding.sides for binding in comparison.best.bindings if not binding.arity)
    changes_of_role = [(a, b) for a, b in sides if a.ground != b.ground]
    return comparison.best.cost + len(changes_of_role)


def _most_specific(
    found: list[tuple[Definition, Analogy]], task: Task, budget: Budget
) -> tuple[Definition, Analogy]:
    """The first of the user's sources whose anti-instance is no more general than another's.

    Subsumption is a partial order, so the order of `found` breaks its ties.
    """
    own = [pair for pair in found if not pair[1].source.is_bundled]
    schemes = [Extraction(analogy.comparison, ()).scheme() for _, analogy in own]

    def subsumes(general: Definition, special: Definition) -> bool:
        return (
            general is not special
            and instance(general, special, task.background, budget) is not None
        )

    for pair, scheme in zip(own, schemes, strict=True):
        if not any(subsumes(scheme, other) and not subsumes(other, scheme) for other in schemes):
            return pair
    return found[0]


def _targets(
    task: Task, sketches: Sequence[Definition], sources: Sequence[Entry], budget: Budget
) -> Iterator[tuple[Entry, Definition]]:
    """Verified solutions, each with a source that it may be analogous to."""
    own = [source for source in sources if not source.is_bundled]
    for sketch in sketches:
        if not is_open(sketch):
            yield from ((source, sketch) for source in sources)
            continue
        for source in own:
            for target in completions(sketch, _plain(source, sketch), task.background, budget):
                if _is_usable(target, task) and task.holds((target,), budget):
                    yield source, target
    if not sketches and not task.traces and len(task.examples) > 1:
        yield from _from_examples(task, own, budget)


def _from_examples(
    task: Task, sources: Sequence[Entry], budget: Budget
) -> list[tuple[Entry, Definition]]:
    """The first near copy that fits: of a source as it is, repaired, or with holes filled."""
    arity = len(task.examples[0].inputs)
    written = ((source, source.definition) for source in sources)
    filled = ((source, one) for source in sources for one in fillings(source.definition, arity))
    found: list[tuple[Entry, Definition]] = []
    with budget.at_most(_STEPS_FOR_VARIATIONS):
        found += islice(_near_copies(task, written, _MAX_CHANGES, budget), 1)
    if not found:
        with budget.at_most(_STEPS_FOR_REPAIRS):
            found += islice(_repaired_copies(task, sources, budget), 1)
    if not found:
        with budget.at_most(_STEPS_FOR_FILLINGS):
            found += islice(_near_copies(task, filled, _MAX_CHANGES - 1, budget), 1)
    return found


def _is_usable(target: Definition, task: Task) -> bool:
    """Whether a completed sketch uses only names known here, and changes its arguments."""
    (equation,) = target.equations
    is_known = all(name in task.taken or builtin(name) for name in target.mentions)
    return is_known and App(target.name, equation.patterns) not in subterms(equation.body)


def _near_copies(
    task: Task, sources: Iterable[tuple[Entry, Definition]], most_changes: int, budget: Budget
) -> Iterator[tuple[Entry, Definition]]:
    """Variations of the sources that fit the examples, those with the fewest changes first.

    A source is varied only if it is sure to terminate.
    """
    starts = _copies(task, (pair for pair in sources if descends(pair[1])), budget)
    tried = set()
    for changes in range(most_changes + 1):
        for source, copy in starts:
            for target in variations(copy, changes):
                budget.spend(_STEPS_TO_BUILD)
                if target in tried:
                    continue
                tried.add(target)
                if task.holds((target,), budget):
                    yield source, target


def _repaired_copies(
    task: Task, sources: Sequence[Entry], budget: Budget
) -> Iterator[tuple[Entry, Definition]]:
    """Copies of the sources that variations may have missed, each with one edit that makes it fit.

    The edit must leave the tests and the recursive calls alone, so a copy ends if its source does.
    """
    written = ((source, source.definition) for source in sources)
    missed = (pair for pair in written if pair[1].size > _LARGEST_VARIED or not descends(pair[1]))
    starts = _copies(task, missed, budget)
    if not starts:
        return
    from refold.synthesis.repair.adaptation import adaptations  # slow to import

    for position, target in adaptations([copy for _, copy in starts], task, budget):
        source, copy = starts[position]
        comparison = compare(copy, target, task.background, budget)
        if comparison and comparison.keeps_structure:
            yield source, target


def _copies(
    task: Task, sources: Iterable[tuple[Entry, Definition]], budget: Budget
) -> list[tuple[Entry, Definition]]:
    """With their parameters in each order that gives the right type for the largest example."""
    *_, largest = sorted(task.examples, key=lambda one: one.call.size + one.output.size)
    copies = []
    for source, definition in sources:
        if definition.arity != len(largest.inputs):
            continue
        for copy in argument_orders(definition, task.name):
            program = task.background.extended([copy])
            with budget.at_most(_STEPS_FOR_A_TRIAL), suppress(Stuck):
                values = (evaluate(t, program, budget) for t in (largest.call, largest.output))
                if len({_type_of(value, program) for value in values}) == 1:
                    copies.append((source, copy))
    return copies


def _type_of(value: Term, program: Program) -> object:
    """A value's data type, or else its built-in class."""
    constructor = program.data.get(str(value.head))
    return constructor.type if constructor else class_of(value)
