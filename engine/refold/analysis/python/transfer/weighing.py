"""Which comes first where the search and transfer both have a body, and whether it is confident.

A function of the workspace may fit only because it does something simple on these examples. Then
the search finds that simple thing, so the body that costs fewer bits is taken to be what was meant.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from refold.analysis.python.transfer.offers import Answer, Borrowed
from refold.analysis.python.transfer.verdict import Inputs, told_bits
from refold.budget import Budget
from refold.evaluation.evaluator import value_within
from refold.synthesis.task import Scheme
from refold.synthesis.words.description import Description
from refold.terms.program import Definition, Program
from refold.terms.term import App, Term

_STEPS_FOR_AN_ANSWER = 500
_RULED_OUT_BY_TYPES = 7
"""About how many bits of a scheme's cost are for choices that it never had."""
_CLEAR_LEAD = 5
_BEYOND_DOUBT, _BEYOND_THE_SEARCH = 12.0, 300
"""The bits to spare, and the characters of a source, from which no search is made."""


class Verdict(NamedTuple):
    prefers_transfer: bool
    confident: bool
    rival: Answer | None = None
    """The search's body, if it behaves differently."""


def settles(borrowed: Borrowed) -> bool:
    """Whether it is far beyond chance, and runs more code than a search would write."""
    solution, source = borrowed.solution, borrowed.candidate.source
    is_large = len(source.function.excerpt.function) >= _BEYOND_THE_SEARCH
    is_plain = source.is_related and borrowed.candidate.bits == solution.unreached == 0
    return solution.confident and solution.spare >= _BEYOND_DOUBT and is_large and is_plain


def weighed(borrowed: Borrowed, scheme: Scheme | None, program: Program) -> Verdict:
    """`scheme` is behind the best body that the search has."""
    solution, problem = borrowed.solution, borrowed.problem
    if scheme is None:
        return Verdict(True, solution.confident)
    own_cost = told_bits(problem) - solution.spare
    lead = _cost(scheme.definitions, problem.description) - _RULED_OUT_BY_TYPES - own_cost
    if lead <= 0:
        return Verdict(False, scheme.confident)
    rival = _answers(scheme, program)
    if not borrowed.differs_from(rival):
        if scheme.confident and not solution.confident:  # the source may do more than was probed
            return Verdict(not solution.unreached, True)
        return Verdict(True, solution.confident)
    if lead >= _CLEAR_LEAD:
        return Verdict(True, solution.confident, rival)
    if scheme.confident and not solution.confident:
        return Verdict(False, True)
    return Verdict(True, False, rival)


@lru_cache(maxsize=64)
def _cost(definitions: tuple[Definition, ...], description: Description) -> float:
    from refold.synthesis.priors import price  # slow to import
    from refold.synthesis.search.prices import Prices

    return price(definitions, Prices(description))


def _answers(scheme: Scheme, program: Program) -> Answer:
    extended, name = program.extended(scheme.definitions), scheme.definitions[0].name

    @cache
    def answer(inputs: Inputs) -> Term | None:
        return value_within(_STEPS_FOR_AN_ANSWER, App(name, inputs), extended, Budget())

    return answer
