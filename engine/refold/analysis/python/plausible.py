"""Keeps out of a Python file what fits its examples, but is hardly what was meant."""

from refold.synthesis.task import Choice, Learned, NoPattern


def plausible(learned: Learned) -> Learned:
    """Without the schemes to which the ranking has an objection."""
    if not isinstance(learned, Choice):
        return learned
    schemes = tuple(scheme for scheme in learned.schemes if scheme.objection is None)
    if not schemes:
        return NoPattern(searched=True, rejected=learned.schemes[0])
    return Choice(schemes, learned.question if schemes[0] == learned.schemes[0] else None)
