"""Two edits at once. There are far too many pairs to try, so only two sorts are.

An edit that brings the results nearer to the examples is taken as made, and the search for single
edits starts again from it. And the very likeliest edits are paired blindly, since two slips may
hide each other.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import partial

from refold.synthesis.repair.agenda import Agenda, Edit, Item
from refold.synthesis.repair.singles import Singles
from refold.synthesis.repair.trials import Run, Standing, Trials
from refold.terms.term import Lit, Path, Term
from refold.terms.values import class_of

FOR_A_PAIR = 1.5
_DEAREST_KIND, _DEAREST_FIRST = 5.0, 7.0
_MOST_COMPARED, _MOST_HELPFUL, _MOST_STARTS, _MOST_BLIND = 250, 60, 12, 70
_HEAD_START, _LATER_FOR_A_RANK = 2.5, 0.25
_WORTH_OF_NEARNESS = 12.0
"""In bits, for going from no value on any example to the right one on all."""
_STEPS_TO_COMPARE, _STEPS_FOR_A_COMPARISON = 500_000, 40
_LARGEST_COMPARED = 200


def pairs(singles: Singles, agenda: Agenda, trials: Trials) -> Iterator[Item]:
    likeliest = _likeliest(singles)
    helpful = sorted(agenda.helpful, key=lambda edit: edit.bits)[:_MOST_HELPFUL]
    ranked: list[tuple[float, Edit, Standing]] = []
    with trials.budget.at_most(_STEPS_TO_COMPARE):
        before = _nearness(singles.standing, trials)
        for edit in {one.tree: one for one in (*helpful, *likeliest[:_MOST_COMPARED])}.values():
            standing = trials.standing(edit.tree)
            gain = _nearness(standing, trials) - before
            if gain > 0 and standing.failing:
                ranked.append((edit.bits - _WORTH_OF_NEARNESS * gain, edit, standing))
    ranked.sort(key=lambda one: one[0])
    for rank, (_, edit, standing) in enumerate(ranked[:_MOST_STARTS]):
        head_start = _HEAD_START - rank * _LATER_FOR_A_RANK
        turn = edit.bits + FOR_A_PAIR + singles.kinds[0].bits - head_start
        yield turn, partial(_after, edit, standing, head_start, singles, trials)
    blind = likeliest[:_MOST_BLIND]
    for position, first in enumerate(blind):
        yield 2 * first.bits + FOR_A_PAIR, partial(_beside, first, blind[position + 1 :])


def _likeliest(singles: Singles) -> list[Edit]:
    """Also in places that only some of the failing examples pass through."""
    failing = set(singles.standing.failing)
    found = [
        edit
        for place in singles.places
        for kind in singles.kinds
        if kind.bits <= _DEAREST_KIND and place.role in kind.roles and place.examples & failing
        for edit in singles.edits(kind, [place])
        if edit.bits <= _DEAREST_FIRST
    ]
    return sorted(found, key=lambda edit: edit.bits)


def _after(
    first: Edit, standing: Standing, head_start: float, singles: Singles, trials: Trials
) -> Iterator[Item]:
    prior, paid = singles.materials.prior, first.bits + FOR_A_PAIR
    return Singles(first.tree, standing, singles.kinds, trials, prior, paid).items(head_start)


def _beside(first: Edit, others: list[Edit]) -> Iterator[Item]:
    tree = first.tree
    for second in others:
        if _are_apart(first.paths[0], second.paths[0]):
            bits = first.bits + second.bits + FOR_A_PAIR
            yield bits, Edit(tree, second.paths, second.new, bits, second.order)


def _are_apart(a: Path, b: Path) -> bool:
    return any(left != right for left, right in zip(a, b, strict=False))


def _nearness(standing: Standing, trials: Trials) -> float:
    """From 0, where no example has a value, to 1, where all hold."""
    cases = trials.subject.cases
    trials.budget.spend(_STEPS_FOR_A_COMPARISON * len(standing.failing))
    pairs = zip(standing.runs, cases, strict=True)
    return sum(_near(run, case.output) for run, case in pairs) / len(cases)


def _near(run: Run | None, expected: Term | None) -> float:
    if run and run.holds:
        return 1
    if run is None or run.value is None or expected is None:
        return 0
    if class_of(run.value) != class_of(expected):
        return 0.1
    match run.value, expected:
        case Lit(bool()), _:
            return 0.2
        case Lit(int(a) | float(a)), Lit(int(b) | float(b)) if 0 < abs(a) + abs(b) < 1e300:
            return 0.4 - 0.2 * abs(a - b) / (abs(a) + abs(b))
    return 0.2 + 0.5 * SequenceMatcher(None, _items(run.value), _items(expected)).ratio()


def _items(value: Term) -> list[object]:
    """The numbers within a value, and the characters of its texts."""
    items: list[object] = []
    pending = [value]
    while pending and len(items) < _LARGEST_COMPARED:
        match pending.pop():
            case Lit(str(text)):
                items += text[:_LARGEST_COMPARED]
            case node:
                items.append(node.head or node)
                pending += reversed(node.args)
    return items
