"""Why a trace does not fold.

Guesses are folded on less evidence than usual, from the whole trace and from its first levels.
The best guess then either fits, and the trace is only too short, or shows where it goes astray.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import islice

from refold.budget import Budget
from refold.folding.fold import SIGHTINGS, Definitions, Folded, Standard, candidates, rerooted, size
from refold.folding.readings import readings
from refold.folding.rows import alignments
from refold.folding.tables import table_of
from refold.terms.approximation import Mismatch, mismatches
from refold.terms.matching import rename
from refold.terms.program import Program, Trace
from refold.terms.term import OMEGA, Op, Path, Term, same_symbol, subterms
from refold.terms.walk import Recursion, each, name_of, run

_LEVELS = (2, 3, 4, 6, 9)
_GUESSES = 3
_JUDGED = 8
_MAX_NAMES = 60
_STEPS_FOR_A_NODE = 50
_STEPS_FOR_A_CUT = 150_000
_MAX_MISMATCHES = 12
_MISMATCH_COST = 6


@dataclass(frozen=True)
class Complete:
    """There is no Ω, so nothing is left to extrapolate."""


@dataclass(frozen=True)
class TooShort:
    missing: int
    """How many more segments are needed."""
    guess: Definitions = ()


@dataclass(frozen=True)
class BrokenPattern:
    mismatch: Mismatch
    guess: Definitions


@dataclass(frozen=True)
class NothingRecurs:
    path: Path
    """Where the second segment would start."""


Diagnosis = Complete | TooShort | BrokenPattern | NothingRecurs


def diagnose(
    trace: Trace, background: Program, taken: Collection[str], budget: Budget
) -> Diagnosis:
    if not trace.body.partial:
        return Complete()
    second = _second_segment(trace.body)
    if second is None:
        return TooShort(SIGHTINGS + (trace.body is OMEGA))
    guesses: dict[Definitions, Folded] = {}
    respelled = _respelled(trace.body)
    for cut in dict.fromkeys(
        [*(_first_levels(trace.body, n) for n in _LEVELS), trace.body, respelled]
    ):
        with budget.at_most(_STEPS_FOR_A_CUT):
            for guess in _guesses(replace(trace, body=cut), taken, budget):
                # A guess that is longer than the trace explains nothing.
                if sum(e.body.size for d in guess.definitions for e in d.equations) <= cut.size:
                    guesses.setdefault(guess.definitions, guess)
    verdicts: list[tuple[int, Diagnosis]] = []
    for guess in sorted(guesses.values(), key=lambda guess: size(guess.definitions))[:_JUDGED]:
        with budget.at_most(_STEPS_FOR_A_NODE * trace.body.size):
            verdicts += _judge(guess, trace, background, budget)
    return min(verdicts, key=lambda verdict: verdict[0])[1] if verdicts else NothingRecurs(second)


def _guesses(trace: Trace, taken: Collection[str], budget: Budget) -> Iterator[Folded]:
    if table := table_of(trace):
        yield from (Folded(found, 1) for found in alignments(table, 1, taken, budget))
    for reading in readings(trace):
        found = filter(None, candidates(reading, Standard(sightings=1), taken, budget))
        for guess in islice(found, _GUESSES):
            earlier = list(rerooted(guess.definitions))
            yield from (Folded(scheme, 1) for scheme, _ in earlier)
            if not any(skipped for _, skipped in earlier):
                yield guess


def _judge(
    guess: Folded, trace: Trace, background: Program, budget: Budget
) -> Iterator[tuple[int, Diagnosis]]:
    """What the guess says of the trace, and the cost of describing it so, exceptions included."""
    program = background.extended(guess.definitions)
    wrong = list(islice(mismatches(trace, program, budget), _MAX_MISMATCHES))
    cost = size(guess.definitions) + sum(_MISMATCH_COST + 8 * m.written.partial for m in wrong)
    if not wrong:
        yield cost, TooShort(max(1, SIGHTINGS - guess.sightings), guess.definitions)
    elif wrong[0].path:
        yield cost, BrokenPattern(wrong[0], guess.definitions)


def _respelled(term: Term) -> Term:
    """With each name that looks like a slip of the finger for a commoner one put right."""
    counts = Counter(filter(None, map(name_of, subterms(term))))
    if len(counts) > _MAX_NAMES:
        return term
    corrections = {}
    for name, count in counts.items():
        commoner = [other for other in counts if counts[other] > count]
        for close in get_close_matches(name, commoner, n=1, cutoff=0.75):
            corrections[name] = close
    return rename(term, corrections)


def _second_segment(term: Term) -> Path | None:
    """The highest subterm on the way to Ω that could start a segment, as the root does."""
    queue: list[tuple[Path, Term]] = [((), term)]
    seen: set[Term] = set()
    conditionals = 0
    for path, node in queue:  # which grows
        conditionals += node.head is Op.IF
        if path and (conditionals > 1 or (not conditionals and same_symbol(node, term))):
            return path
        parts = [(i, arg) for i, arg in enumerate(node.args) if arg.partial and arg not in seen]
        seen.update(node.args)
        queue += [((*path, i), arg) for i, arg in parts if len(path) < 1_000]
    return None


def _first_levels(term: Term, levels: int) -> Term:
    """Keep this many conditionals on each way down."""
    done: dict[tuple[Term, int], Term] = {}

    def cut(node: Term, left: int) -> Recursion[Term]:
        counts = node.head is Op.IF
        if not node.partial or (counts and not left):
            return OMEGA if node.partial else node
        if (node, left) not in done:
            done[node, left] = node.with_args(
                (yield each(cut(a, left - counts) for a in node.args))
            )
        return done[node, left]

    return run(cut(term, levels))
