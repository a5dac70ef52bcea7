"""Proofs, and the reasons for having none, in words."""

from refold.analysis.finding import Table
from refold.budget import StopReason
from refold.languages.rules.printer import show
from refold.languages.source import counted
from refold.proving.proof import Proof, Step
from refold.proving.prove import Attempt, Obstacle
from refold.proving.theory import Chunk
from refold.proving.universe import MAX_OBJECTS


def verdict(attempt: Attempt) -> str:
    """Whether a problem was proved: in how many steps, or why not."""
    if not attempt.proof:
        return f"not proved: {_reason(attempt)}"
    steps = counted(len([step for step in attempt.proof if step.is_inference]), "step")
    return f"proved in {steps}, after exploring {counted(attempt.effort.explored, 'node')}"


def _reason(attempt: Attempt) -> str:
    known = counted(attempt.effort.known, "fact")
    match attempt.obstacle:
        case StopReason(value=limit) if attempt.effort.known:
            return f"the search ended at {limit}, with {known}"
        case StopReason(value=limit):
            return f"the search ended at {limit}"
        case Obstacle.FALSE:
            return "a given or the goal is false in the figure"
        case Obstacle.NO_FIGURE:
            return "no figure was found in which all the givens hold; check them, or add `at`"
        case Obstacle.TOO_LARGE:
            return f"its names make over {MAX_OBJECTS:,} objects, which is the limit"
        case Obstacle.UNSOUND if flaw := attempt.flaw:
            return f"{flaw.rule} gives {show(flaw.fact)}, which is false in the figure"
    return f"the rules give {known} in all, and the goal is not among them"


def counts(chunk: Chunk, is_measured: bool) -> str:
    """A chunk's size, frequency and utility, in words."""
    known = f"size {chunk.size}, frequency {chunk.frequency}, utility"
    if not is_measured:
        return f"{known} not measured"
    matching = f"{chunk.saved:,} steps of matching saved, {chunk.spent:,} spent"
    return f"{known} {chunk.utility:+,} ({matching}; {counted(chunk.spared, 'node')} spared)"


def proof_table(proof: Proof) -> Table:
    rows = ((str(n), show(step.fact), _grounds(step)) for n, step in enumerate(proof, 1))
    return Table(("step", "fact", "by"), tuple(rows))


def _grounds(step: Step) -> str:
    """The rule and the earlier steps that a step follows from."""
    premises = ", ".join(str(premise + 1) for premise in step.premises)
    chunk = f" (chunk {step.chunk[0].name})" if step.chunk else ""
    return f"{step.rule} {premises}".rstrip() + chunk
