"""The examples that fail, and the constants that they point to.

If a function gives "AdaKing" for "Ada King", and "AlLi" for "Al Li", it probably lacks a " ".
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from refold.terms.spelling import integer
from refold.terms.term import Lit, Term, subterms

LONGEST_TEXT = 200


class Miss(NamedTuple):
    """An example that fails."""

    inputs: tuple[Term, ...] | None
    expected: Term | None
    actual: Term | None


def literals_in(*values: Term | None) -> list[Lit]:
    """The numbers and strings in some values, each once."""
    nodes = (node for value in values if value is not None for node in subterms(value))
    return list(dict.fromkeys(node for node in nodes if isinstance(node, Lit)))


def always_lacking(misses: Sequence[Miss]) -> list[Lit]:
    """The numbers by which every result is off, and the pieces of text that every result lacks.

    One example shows nothing: whatever it lacks, it always does.
    """
    if len(misses) < 2:
        return []
    first, *others = (list(_lacking(miss)) for miss in misses)
    return [one for one in dict.fromkeys(first) if all(one in own for own in others)]


def _lacking(miss: Miss) -> Iterator[Lit]:
    match miss.actual, miss.expected:
        case Lit(str(got)), Lit(str(wanted)) if max(len(got), len(wanted)) <= LONGEST_TEXT:
            changes = SequenceMatcher(None, got, wanted, autojunk=False).get_opcodes()
            yield from (Lit(wanted[i:j]) for tag, _, _, i, j in changes if tag == "insert")
        case Lit() as actual, Lit() as expected:
            low, high = integer(actual), integer(expected)
            if low is not None and high is not None:
                yield Lit(abs(high - low))
