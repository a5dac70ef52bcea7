"""Says why a trace does not fold.

    if p(x) then a else if p(g(x)) then a else Ω

is `TooShort` by one segment, since `x ↦ g(x)` is seen only once. Segments that test `x`, `g(x)`,
`h(x)` and `g(g(g(x)))` are a `BrokenPattern`, with `h(x)` as the suspect.

The best explanation of the trace either has no exception, and the trace is only too short, or shows
where it goes astray. Explanations that are about as good may each blame another place.
"""

from collections.abc import Collection
from dataclasses import dataclass

from refold.budget import Budget
from refold.evaluation.approximation import Mismatch
from refold.synthesis.folding.differences import is_one_slip
from refold.synthesis.folding.explanations import Explanation, explanations
from refold.synthesis.folding.fold import SIGHTINGS, Definitions
from refold.synthesis.folding.repairs import levels_below
from refold.terms.program import Program, Trace
from refold.terms.term import OMEGA, Op, Path, Term, same_symbol
from refold.terms.walk import at

_MARGIN = 2
"""An explanation that costs no more than this beyond the best is about as good."""

_MARGIN_IF_REGULAR = 12
"""The margin for a regular scheme. It is enough for a helper with a hidden parameter."""


@dataclass(frozen=True)
class Complete:
    """There is no Ω, so nothing is left to extrapolate."""


@dataclass(frozen=True)
class TooShort:
    """The trace may be regular, but shows its substitution too seldom."""

    missing: int
    """How many more segments are needed."""
    guess: Definitions = ()


@dataclass(frozen=True)
class Suspect:
    """A place that may be the slip, and the scheme that the rest follows if it is."""

    mismatch: Mismatch
    guess: Definitions
    may_be_initial: bool = False
    """Whether it lies in the first segment, which a longer trace could have as an initial part."""


@dataclass(frozen=True)
class BrokenPattern:
    """The trace follows a scheme, but for a slip."""

    suspects: tuple[Suspect, ...]
    """In the order of the text. Mending any one of them would do."""


@dataclass(frozen=True)
class NothingRecurs:
    """The trace is long enough, but its segments follow no scheme."""

    path: Path
    """Where the second segment would start."""


Diagnosis = Complete | TooShort | BrokenPattern | NothingRecurs


def diagnose(
    trace: Trace, background: Program, taken: Collection[str], budget: Budget
) -> Diagnosis:
    """The reason why a trace did not fold."""
    if not trace.body.partial:
        return Complete()
    second = _second_segment(trace.body)
    if second is None:
        segments = 0 if trace.body is OMEGA else 1
        return TooShort(SIGHTINGS + 1 - segments)
    found = explanations(trace, background, taken, budget)
    if not found:
        return _unexplained(trace.body, second, budget)
    best = found[0]
    if not best.exceptions:
        return TooShort(max(1, SIGHTINGS - best.guess.sightings), best.guess.definitions)
    return BrokenPattern(_suspects(found))


def _unexplained(term: Term, second: Path, budget: Budget) -> Diagnosis:
    """The diagnosis when there is not even a guess.

    Two tests may belong to one segment, so it takes a third to see that nothing recurs.
    """
    if levels_below(term, (), SIGHTINGS, budget):
        return NothingRecurs(second)
    is_repeated = same_symbol(term.args[0], at(term, second).args[0])
    return TooShort(1 if is_repeated else SIGHTINGS)


def _suspects(found: list[Explanation]) -> tuple[Suspect, ...]:
    """The place that the best explanation blames, and those of its rivals."""
    best, *others = found
    rivals = [other for other in others if _is_rival(other, best)]
    fits_as_it_is = any(not other.exceptions for other in others)
    suspects: dict[Path, Suspect] = {}
    for explanation in best, *rivals:
        slip = explanation.exceptions[0]
        may_be_initial = slip.is_in_first_segment and fits_as_it_is
        suspect = Suspect(slip.mismatch, explanation.guess.definitions, may_be_initial)
        suspects.setdefault(slip.mismatch.path, suspect)
    return tuple(suspects[path] for path in sorted(suspects))


def _is_rival(other: Explanation, best: Explanation) -> bool:
    """Whether an explanation blames one slip, and is about as good as the best."""
    margin = _MARGIN_IF_REGULAR if other.guess.is_regular else _MARGIN
    return is_one_slip(other.exceptions) and other.cost <= best.cost + margin


def _second_segment(term: Term) -> Path | None:
    """The highest subterm on the way to Ω that could start a segment, as the root does."""
    queue: list[tuple[Path, Term]] = [((), term)]
    seen: set[Term] = set()
    conditionals = 0
    for path, node in queue:  # which grows
        if node.head is Op.IF:
            conditionals += 1
        if path and (conditionals > 1 or (not conditionals and same_symbol(node, term))):
            return path
        parts = [(i, arg) for i, arg in enumerate(node.args) if arg.partial and arg not in seen]
        seen.update(node.args)
        queue += [((*path, i), arg) for i, arg in parts if len(path) < 1_000]
    return None
