"""Finds the smallest edits with which a function passes all its examples.

    def total(xs):                              total([3, 4]) == 7
        result = 1                              total([]) == 0
        for x in xs: result += x

1. `trials.py` runs the examples, and `singles.py` finds the places that the failing ones share.
2. `agenda.py` tries the `edits/` there, the likeliest first: here, 0 for 1.
3. If the likely ones fail, `pairs.py` adds two edits at once, and `angelic.py` new expressions.
4. `verdict.py` ranks those that pass, and judges the best. `slips.py` may blame an example instead.

The function is a `Subject`, which its language supplies.
"""

from collections.abc import Iterator
from functools import partial

from refold.budget import Budget
from refold.synthesis.repair.agenda import Agenda, Item
from refold.synthesis.repair.edits.kinds import KINDS
from refold.synthesis.repair.pairs import pairs
from refold.synthesis.repair.result import Repaired
from refold.synthesis.repair.singles import Singles
from refold.synthesis.repair.slips import contradiction, suspected_slip
from refold.synthesis.repair.subject import MAX_NODES, Subject
from refold.synthesis.repair.trials import Trials
from refold.synthesis.repair.verdict import dearest_offer, verdict
from refold.synthesis.words.prior import Prior

_STEPS_TO_SEARCH = 2_600_000
"""Less than the default budget, so that what has been found can still be ranked and offered."""

_TURN_OF_PAIRS, _TURN_OF_THE_SEARCH = 9.5, 10.5
_LAST_TURN_FOR_A_SLIP = 12.0


def repair(subject: Subject, budget: Budget) -> Repaired:
    if subject.tree.size > MAX_NODES:
        return Repaired(is_too_large=True)
    trials = Trials(subject, budget)
    if not trials.original.failing:
        return Repaired()
    if slip := contradiction(trials):
        return Repaired(slip=slip)
    kinds = sorted((*KINDS, *subject.kinds), key=lambda kind: kind.bits)
    singles = Singles(subject.tree, trials.original, kinds, trials, Prior(subject.description))
    agenda, slip = Agenda(trials), suspected_slip(singles)
    with budget.at_most(_STEPS_TO_SEARCH):
        agenda.add(singles.items())
        agenda.add([(_TURN_OF_PAIRS, partial(pairs, singles, agenda, trials))])
        agenda.add([(_TURN_OF_THE_SEARCH, partial(_searched, singles, trials))])
        last_turn = dearest_offer(trials)
        agenda.work(min(last_turn, _LAST_TURN_FOR_A_SLIP) if slip else last_turn)
    return verdict(agenda.found, slip, singles, trials)


def _searched(singles: Singles, trials: Trials) -> Iterator[Item]:
    from refold.synthesis.repair.angelic import searched  # slow to import, and seldom needed

    return searched(singles, trials, _TURN_OF_THE_SEARCH)
