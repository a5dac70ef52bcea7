"""Ranks the edited functions that pass, and says how far to trust the best.

Each is run on variations of the examples. One costs more if it has no value where another has, if
it changes more of what the function did, or if it leaves code unused. Those that behave alike
count as one repair, whose likelihoods add up. The best is confident if it is far likelier than all
the others together, and if the examples that it mends tell enough to pay for it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log2

from refold.synthesis.questions import about, between, essence
from refold.synthesis.repair.evidence import told_about_an_edit
from refold.synthesis.repair.place import Place
from refold.synthesis.repair.result import Repair, Repaired, Slip
from refold.synthesis.repair.singles import Singles
from refold.synthesis.repair.subject import Inputs
from refold.synthesis.repair.trials import Trials
from refold.synthesis.search.inputs import further_inputs
from refold.synthesis.task import Question
from refold.terms.term import App, Op, Term

_PROBES, _STEPS_FOR_PROBES, _MOST_STEPS_FOR_A_PROBE = 30, 60_000, 6_000
_LARGEST_INPUTS = 400
_FEWEST_ANSWERS = 8
"""Where probes fail, fewer values than this do not show that two repairs behave alike."""
_MOST_RANKED, _OFFERED = 10, 3

_FOR_NO_VALUES, _FOR_CHANGING_ALL, _FOR_UNREACHED_CODE = 6.0, 1.0, 1.5
_FOR_A_NODE, _MOST_FOR_SIZE = 0.3, 1.5
"""Among repairs that behave alike, a shorter one is preferred."""
_MOST_FROM_LIKE_ONES = 1.0
_SURE_LEAD, _SURE_SPARE, _DEAREST_SURE = 2.5, 2.0, 9.5
_SURE_SPARE_FROM_ONE = 3.0
_CLEAR_FLAW = 1.0
"""Where one remains, such as a helper that nothing calls, the real slip is probably there."""
_LEAST_SPARE, _ALWAYS_OFFERED, _NEVER_OFFERED = -6.0, 10.5, 14.0
_LIKE_A_SLIP = 9.0
"""What it costs that one example is mistyped."""


@dataclass(frozen=True)
class _Ranked:
    tree: Term
    bits: float
    answers: tuple[Term | None, ...]


def dearest_offer(trials: Trials) -> float:
    """The most that a repair may cost. A dearer one is likely to fit by chance."""
    affordable = told_about_an_edit(trials) - _LEAST_SPARE
    return min(max(affordable, _ALWAYS_OFFERED), _NEVER_OFFERED)


def verdict(
    found: Mapping[Term, float], slip: Slip | None, singles: Singles, trials: Trials
) -> Repaired:
    if not found:
        return Repaired(slip=slip)
    given = [case.inputs for case in trials.subject.cases if case.inputs is not None]
    probes = _probes(given, trials)
    ranked = _merged(_ranked(found, probes, singles, trials))
    told = told_about_an_edit(trials)
    best, *others = ranked
    if best.bits <= _LIKE_A_SLIP:
        slip = None
    offered = [one for one in ranked if one.bits <= dearest_offer(trials)][:_OFFERED]
    if not offered:
        return Repaired(slip=slip)
    lead = _together([other.bits for other in others]) - best.bits if others else _SURE_LEAD
    needed = _SURE_SPARE if trials.subject.cases[1:] else _SURE_SPARE_FROM_ONE
    is_paid = told - best.bits >= needed and best.bits <= _DEAREST_SURE
    is_alone = lead >= _SURE_LEAD and (bool(probes) or len(found) == 1)
    is_sure = is_alone and is_paid and not slip and trials.subject.flaws(best.tree) < _CLEAR_FLAW
    repairs = (Repair(one.tree, is_sure and one is best) for one in offered)
    return Repaired(tuple(repairs), None if is_sure else _question(offered, probes, given), slip)


def _probes(given: Sequence[Inputs], trials: Trials) -> list[Inputs]:
    arity = len(given[0]) if given else 0
    rows = [row for row in given if len(row) == arity and App(Op.TUPLE, row).size < _LARGEST_INPUTS]
    return further_inputs(rows, trials.subject.background, _PROBES) if rows and arity else []


def _ranked(
    found: Mapping[Term, float], probes: Sequence[Inputs], singles: Singles, trials: Trials
) -> list[_Ranked]:
    subject = trials.subject
    trees = sorted(found, key=found.__getitem__)[:_MOST_RANKED]
    answers = {tree: _answers(tree, probes, trials) for tree in (subject.tree, *trees)}
    answerable = [any(column) for column in zip(*answers.values(), strict=True)]
    surveys = {tree: subject.places(tree, trials.most_steps, trials.budget) for tree in trees}
    unreached = {tree: _unreached(places) for tree, places in surveys.items()}
    bars = _unreached(singles.places), min(unreached.values())
    ranked = []
    for tree in trees:
        rows = list(zip(answers[tree], answers[subject.tree], answerable, strict=True))
        lacking = sum(new is None and has_one for new, _, has_one in rows)
        changed = sum(old is not None and not _agree(new, old) for new, old, _ in rows)
        bits = (_FOR_NO_VALUES * lacking + _FOR_CHANGING_ALL * changed) / max(1, len(rows))
        bits += _FOR_UNREACHED_CODE * sum(unreached[tree] > bar for bar in bars)
        ranked.append(_Ranked(tree, found[tree] + bits, answers[tree]))
    return sorted(ranked, key=lambda one: one.bits)


def _answers(tree: Term, probes: Sequence[Inputs], trials: Trials) -> tuple[Term | None, ...]:
    answers: list[Term | None] = [None] * len(probes)
    steps = min(_MOST_STEPS_FOR_A_PROBE, 2 * trials.most_steps)
    with trials.budget.at_most(_STEPS_FOR_PROBES):
        for position, inputs in enumerate(probes):
            answers[position] = trials.answer(tree, inputs, steps)
    return tuple(answers)


def _agree(a: Term | None, b: Term | None) -> bool:
    return a is b or (a is not None and b is not None and essence(a) is essence(b))


def _unreached(places: Sequence[Place]) -> int:
    """How many places no example passes through."""
    return sum(not place.examples for place in places)


def _merged(ranked: Sequence[_Ranked]) -> list[_Ranked]:
    """One for each behaviour."""
    groups: list[list[_Ranked]] = []
    for one in ranked:
        values = sum(answer is not None for answer in one.answers)
        is_known = values > 0 and values >= min(_FEWEST_ANSWERS, len(one.answers))
        for group in groups:
            if is_known and all(map(_agree, one.answers, group[0].answers)):
                group.append(one)
                break
        else:
            groups.append([one])
    merged = []
    for group in groups:
        plainest = min(group, key=lambda one: one.bits + _for_size(one.tree, group[0].tree))
        bits = max(_together([one.bits for one in group]), group[0].bits - _MOST_FROM_LIKE_ONES)
        merged.append(_Ranked(plainest.tree, bits, plainest.answers))
    return sorted(merged, key=lambda one: one.bits)


def _for_size(tree: Term, other: Term) -> float:
    return max(-_MOST_FOR_SIZE, min(_MOST_FOR_SIZE, _FOR_A_NODE * (tree.size - other.size)))


def _together(costs: Sequence[float]) -> float:
    """The cost of there being any one of these."""
    return -log2(sum(2**-bits for bits in costs))


def _question(
    offered: Sequence[_Ranked], probes: Sequence[Inputs], given: Sequence[Inputs]
) -> Question | None:
    """An input on which the best two differ, or else one that tests the best."""
    if not probes:
        return None
    programs = [dict(zip(probes, one.answers, strict=True)).get for one in offered]
    parting = between(programs, probes, given) if programs[1:] else None
    return parting or about(programs[0], probes, given)
