"""What is said about strategies and plans, in the editor and on the command line alike."""

from collections.abc import Iterator, Sequence

from refold.evaluation.evaluator import Cause, Stuck
from refold.languages.pddl.formulas import COST
from refold.languages.pddl.plans import show_action, show_literal
from refold.languages.pddl.reader import AnyFile
from refold.languages.rps.printer import brief
from refold.languages.source import Fault, counted
from refold.planning.execution import Run
from refold.planning.replay import Flaw
from refold.planning.strategy import Strategy
from refold.planning.strips import Action, Domain


def record(strategy: Strategy) -> str:
    """What a strategy was seen to do: "solved 3 of 3 further problems, up to 40 objects"."""
    solved = len([trial for trial in strategy.training if trial.solved])
    total = counted(len(strategy.training), "problem")
    training = f"{solved} of the {total} that it was learned from"
    if not strategy.further:
        return f"solved {training}; there was no further problem to try"
    sizes = [trial.objects for trial in strategy.further if trial.solved]
    further = f"{len(sizes)} of {counted(len(strategy.further), 'further problem')}"
    rest = f", but only {training}" if solved < len(strategy.training) else ""
    return f"solved {further}, up to {counted(max(sizes), 'object')}{rest}"


def announcement(strategy: Strategy, domain: AnyFile) -> str:
    costs = "; action costs are ignored" if has_costs(domain) else ""
    return f"found a strategy: it {record(strategy)}{costs}"


def has_costs(file: AnyFile) -> bool:
    return COST in file.scope.functions


def beyond_strips(file: AnyFile) -> Iterator[Fault]:
    """A warning for each construct that the planner lacks, in the order of the text."""
    for construct, span in sorted(file.scope.beyond.items(), key=lambda pair: pair[1]):
        message = f"{construct} is beyond the STRIPS that Refold plans and learns with"
        yield Fault(span, "not-strips", message, is_error=False)


def why_stuck(run: Run) -> str:
    """The message for a run that did not solve its problem."""
    where = f"on the goal {show_literal(run.unmet[0])}" if run.unmet else "with no goal left"
    match run.obstacle:
        case (action, false):
            reason = f"{show_action(action)} needs {show_literal(false)}"
        case Stuck(cause=Cause.UNDEFINED):
            reason = "it has no experience of this case"
        case Stuck() as stuck:
            reason = f"{brief(stuck.term)} {stuck.cause.value}"
        case _:
            reason = str(run.obstacle or "it ends there")
    return f"the strategy is stuck {where}, after {counted(len(run.plan), 'action')}: {reason}"


def why_invalid(flaw: Flaw, plan: Sequence[Action], domain: Domain) -> str:
    """The message for a plan's flaw."""
    if flaw.literal and flaw.step == len(plan):
        return f"the plan ends without the goal {show_literal(flaw.literal)}"
    action = plan[flaw.step]
    if flaw.literal and flaw.interferes_with is not None:
        other, atom = show_action(plan[flaw.interferes_with]), show_literal(flaw.literal)
        reason = f"it interferes with {other}, which has the same time, over {atom}"
    elif flaw.literal:
        reason = f"it needs {show_literal(flaw.literal)}"
    elif operator := domain.operator.get(action.name):
        reason = f"`{action.name}` takes {counted(len(operator.parameters), 'argument')}"
    else:
        reason = f"there is no action `{action.name}`"
    return failing(flaw.step + 1, action, reason)


def failing(number: int, action: Action, reason: str) -> str:
    return f"step {number}, {show_action(action)}, fails: {reason}"
