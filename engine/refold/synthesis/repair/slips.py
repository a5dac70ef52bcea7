"""Tells when an example is likelier to be mistyped than the function is to be wrong."""

from refold.synthesis.repair.result import Slip
from refold.synthesis.repair.singles import Singles
from refold.synthesis.repair.trials import Trials
from refold.terms.term import FALSE, TRUE
from refold.terms.values import class_of, is_value, truth

_FEWEST_OTHERS = 3


def contradiction(trials: Trials) -> Slip | None:
    """A failing example with the inputs of one that holds. No edit can meet both."""
    cases, standing = trials.subject.cases, trials.original
    holding = {cases[case].inputs: case for case in standing.passing}
    for case in standing.failing:
        inputs, run = cases[case].inputs, standing.runs[case]
        other = None if inputs is None else holding.get(inputs)
        if run and other is not None and None not in (cases[case].output, cases[other].output):
            return Slip(case, run.value, other)
    return None


def suspected_slip(singles: Singles) -> Slip | None:
    """The only failing example, if nothing sets it apart from several that hold.

    It runs no code that they do not, has no empty or zero input, and gets a value of its type.
    A truth value is never blamed: a predicate that misses a case mostly fails just one example.
    """
    standing = singles.standing
    if len(standing.failing) != 1 or len(standing.passing) < _FEWEST_OTHERS:
        return None
    (case,), (miss,) = standing.failing, singles.materials.misses
    if miss.actual is None or miss.expected is None or miss.inputs is None:
        return None
    if class_of(miss.actual) != class_of(miss.expected) or miss.expected in (TRUE, FALSE):
        return None
    if any(is_value(value) and not truth(value) for value in miss.inputs):
        return None
    if any(place.examples == {case} for place in singles.places):
        return None
    return Slip(case, miss.actual)
