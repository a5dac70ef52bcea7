"""A proof is a list of steps, each of which rests on earlier ones."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace

from refold.proving.theory import Rule
from refold.terms.term import Term

GIVEN = "given"
FIGURE = "figure"
"""For a condition that is read from the figure."""
EQUALITY = "equality"
"""For what follows from the theory's symmetries and equivalences alone."""

Application = tuple[Rule, tuple[Term, ...]]
"""A chunk, with what its individuals stood for."""


@dataclass(frozen=True)
class Step:
    """A fact, with the rule and the earlier steps that give it."""

    fact: Term
    rule: str
    """The name of a rule, or `GIVEN`, `FIGURE` or `EQUALITY`."""
    premises: tuple[int, ...] = ()
    """The numbers of earlier steps. For a rule: its premises in order, then its conditions."""
    binding: tuple[Term, ...] = ()
    """The values of the rule's individuals."""
    node: Term | None = None
    """The control decision node: the fact to which this rule applied, and some other did not."""
    chunk: Application | None = None
    """The chunk that made this step, if one did."""

    @property
    def is_inference(self) -> bool:
        return self.rule not in (GIVEN, FIGURE, EQUALITY)


Proof = tuple[Step, ...]


def ancestors(steps: Proof, ends: Iterable[int]) -> list[int]:
    """These steps and all that they rest on, in order."""
    needed = set(ends)
    for number in reversed(range(len(steps))):
        if number in needed:
            needed.update(steps[number].premises)
    return sorted(needed)


def trimmed(steps: Proof, ends: Iterable[int]) -> Proof:
    """Only these steps and all that they rest on, renumbered."""
    numbers = {old: new for new, old in enumerate(ancestors(steps, ends))}
    return tuple(
        replace(steps[old], premises=tuple(numbers[p] for p in steps[old].premises))
        for old in numbers
    )


def cut(steps: Proof, kept: Container[int], end: int) -> Proof:
    """The proof of one step, in which what was derived by other steps than these is given."""
    with_givens = (
        step if number in kept or not step.premises else Step(step.fact, GIVEN)
        for number, step in enumerate(steps)
    )
    return trimmed(tuple(with_givens), [end])
