"""Whether a plan in a file solves a problem."""

from collections.abc import Sequence

from refold.analysis.pddl.wording import failing, why_invalid
from refold.languages.pddl.plans import Step, show_literal
from refold.languages.pddl.reader import File
from refold.languages.source import Fault, Span
from refold.planning.replay import replay_happenings
from refold.planning.strips import Domain, Problem


def first_failure(
    domain: File[Domain], problem: File[Problem], happenings: Sequence[Sequence[Step]]
) -> Fault | None:
    """The first step that fails, or None if the plan is valid. Both files must be sound STRIPS."""
    steps = [step for together in happenings for step in together]
    actions = [[step.action for step in together] for together in happenings]
    flaw = replay_happenings(domain.model, problem.model, actions)
    applicable = steps[: flaw.step] if flaw else steps
    for number, (action, span, _) in enumerate(applicable, 1):
        binding = domain.model.operator[action.name].binding(action.args)
        for cost in domain.scope.costs[action.name]:
            if cost.bound(binding) not in problem.scope.valued:
                reason = f"its cost, {show_literal(cost.bound(binding))}, has no value"
                return Fault(span, "invalid-plan", failing(number, action, reason))
    if flaw is None:
        return None
    span = steps[min(flaw.step, len(steps) - 1)].span if steps else Span(0, 0)
    message = why_invalid(flaw, [step.action for step in steps], domain.model)
    return Fault(span, "invalid-plan", message)
