"""A plan for one problem: by a strategy, or by search. Either way, it is replayed first."""

from refold.analysis.no_answer import NoAnswer
from refold.analysis.pddl.strategy_names import name_faults
from refold.analysis.pddl.wording import why_invalid, why_stuck
from refold.budget import Budget, Exhausted
from refold.languages.rps import checks, formatting
from refold.languages.rps.module import load
from refold.languages.source import Fault, Sources, Span
from refold.planning.execution import MAX_REPEATS, run
from refold.planning.grounding import TooLarge
from refold.planning.replay import replay
from refold.planning.strips import MAIN, Action, Domain, Problem
from refold.planning.universal import shortest_plan
from refold.terms.program import Program


def read_strategy(sources: Sources, path: str, domain: Domain) -> tuple[Program, list[Fault]]:
    """The program in a strategy's file, and its faults. It can be run unless one is an error."""
    module = load(sources, path)
    faults = formatting.faults(module.file.text) + module.faults
    if not faults and MAIN not in module.program.functions:
        faults = [Fault(Span(0, 0), "unknown-name", f"a strategy has to define `{MAIN}(s)`")]
    if not faults:
        faults = [fault for fault in checks.faults(module) if fault.code == "unknown-name"]
        faults += name_faults(module, domain)
    return module.program, faults


def plan_for(
    domain: Domain, problem: Problem, strategy: Program | None, budget: Budget
) -> list[Action]:
    """A valid plan: the strategy's, or with none, a shortest one. Raises `NoAnswer` if it fails."""
    if strategy:
        plan = _by_strategy(domain, problem, strategy, budget)
    else:
        plan = _by_search(domain, problem, budget)
    if flaw := replay(domain, problem, plan):
        raise NoAnswer(why_invalid(flaw, plan, domain))
    return plan


def _by_strategy(
    domain: Domain, problem: Problem, strategy: Program, budget: Budget
) -> list[Action]:
    try:
        result = run(strategy, domain, problem, budget, max_repeats=MAX_REPEATS)
    except Exhausted as stop:
        raise NoAnswer(f"the strategy stopped at {stop.reason.value}; raise --timeout") from None
    if not result.solved:
        raise NoAnswer(why_stuck(result))
    return list(result.plan)


def _by_search(domain: Domain, problem: Problem, budget: Budget) -> list[Action]:
    try:
        plan = shortest_plan(domain, problem, budget)
    except (Exhausted, TooLarge):
        raise NoAnswer(
            "it is too large to search; learn a strategy from smaller problems"
        ) from None
    if plan is None:
        raise NoAnswer("it has no plan")
    return plan
