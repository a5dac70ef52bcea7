"""What each chunk saves in matching, against what it costs. The paper leaves this open (§5)."""

from collections.abc import Mapping, Sequence

from refold.budget import Budget
from refold.proving.prove import prove
from refold.terms.rules import Chunk, Problem, Rule, Theory


def selected(
    theory: Theory,
    sources: Mapping[Rule, Sequence[Problem]],
    problems: Sequence[Problem],
    budget: Budget,
) -> list[Chunk]:
    """The chunks that pay, each measured beside those that were taken before it."""
    kept: list[Chunk] = []

    def matching(rules: list[Rule]) -> tuple[int, int]:
        efforts = [prove(theory, problem, rules, budget).effort for problem in problems]
        return sum(e.matching for e in efforts), sum(
            e.on_chunks[r] for e in efforts for r in rules[-1:]
        )

    before, _ = matching([])
    for rule in sorted(sources, key=lambda rule: -len(sources[rule])):
        if len(sources[rule]) > 1:
            after, spent = matching([*(chunk.rule for chunk in kept), rule])
            if after < before:
                kept.append(Chunk(rule, len(sources[rule]), before - after + spent, spent))
                before = after
    return kept
