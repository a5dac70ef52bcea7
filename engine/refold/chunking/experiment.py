"""The experiment of §4: learn from some problems, and prove others in each of four modes."""

from collections.abc import Sequence
from dataclasses import dataclass

from refold.budget import Budget
from refold.chunking.learners import ebl, pclearn
from refold.chunking.merging import Catalogue
from refold.chunking.training import STEPS_FOR_A_PROOF, Lesson, merged, study
from refold.chunking.utility import worth_keeping
from refold.proving.proof import FIGURE
from refold.proving.prove import Attempt, prove
from refold.proving.theory import Chunk, Problem, Theory


@dataclass(frozen=True)
class Mode:
    """One column of the paper's tables: a set of chunks, and how the tests went with it."""

    name: str
    chunks: list[Chunk]
    attempts: list[Attempt]
    """One for each test problem."""


def experiment(
    theory: Theory, training: Sequence[Problem], tests: Sequence[Problem], budget: Budget
) -> list[Mode]:
    """The results with no macros, with EBL's, with PCLEARN's, and with those that pay."""

    def all_of(lessons: list[Lesson]) -> list[Chunk]:
        sources = merged(Catalogue(theory, budget), lessons)
        return [Chunk(rule, len(problems)) for rule, problems in sources.items()]

    def mode(name: str, chunks: list[Chunk]) -> Mode:
        attempts = []
        for problem in tests:
            with budget.at_most(STEPS_FOR_A_PROOF):
                attempts.append(prove(theory, problem, [chunk.rule for chunk in chunks], budget))
            budget.spend()  # `prove` gives an answer even if the whole budget has run out
        return Mode(name, chunks, attempts)

    by_ebl = [study(theory, problem, ebl, budget) for problem in training]
    by_pclearn = [study(theory, problem, pclearn, budget) for problem in training]
    return [
        mode("no macros", []),
        mode("EBL", all_of(by_ebl)),
        mode("PCLEARN", all_of(by_pclearn)),
        mode("selected", worth_keeping(theory, by_pclearn, budget)),
    ]


def successes(attempt: Attempt) -> int:
    """The number of applications of chunks that the proof has a step from."""
    return len({step.chunk for step in attempt.proof if step.chunk})


def share_of_proof(attempt: Attempt) -> float:
    """The share of the proof tree's nodes that a chunk concluded or started from."""
    nodes = {number for number, step in enumerate(attempt.proof) if step.rule != FIGURE}
    related = {
        other
        for number, step in enumerate(attempt.proof)
        if step.chunk
        for other in (number, *step.premises)
    }
    return len(related & nodes) / max(1, len(nodes))
