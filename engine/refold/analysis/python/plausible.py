"""Keeps out of a Python file what fits its examples, but is hardly what was meant."""

from refold.synthesis.task import Choice, Learned, NoPattern, Objection


def plausible(learned: Learned) -> Learned:
    """Without the schemes to which the ranking has an objection."""
    if not isinstance(learned, Choice):
        return learned
    schemes = tuple(scheme for scheme in learned.schemes if scheme.objection is None)
    if schemes:
        return Choice(schemes, learned.question)
    ignoring = (one for one in learned.schemes if one.objection is Objection.UNUSED_PARAMETER)
    return NoPattern(searched=True, rejected=next(ignoring, learned.schemes[0]))
