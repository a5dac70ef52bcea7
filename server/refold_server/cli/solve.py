"""`refold solve` and `refold validate`: plans for PDDL problems."""

import json
import sys
from pathlib import Path
from time import perf_counter

import click

from refold.analysis.finding import as_finding
from refold.analysis.inquiry import NoAnswer
from refold.analysis.pddl.solving import plan_for, read_strategy
from refold.analysis.pddl.wording import beyond_strips, has_costs, why_invalid
from refold.budget import Budget
from refold.languages.pddl.plans import read_plan, show_action, show_plan
from refold.languages.pddl.reader import AnyFile, File, domain_file, problem_file
from refold.languages.source import Fault, Span, counted
from refold.planning.situation import replay
from refold.terms.program import Program
from refold.terms.strips import Domain, Problem
from refold_server.cli.inputs import (
    PATH,
    FileProblem,
    json_option,
    opened,
    report,
    tell,
    timeout_option,
)
from refold_server.files import SCHEMES, Snapshot
from refold_server.plain import printable


def text_of(file: Path) -> str:
    """Whatever its name ends in."""
    snapshot = Snapshot()
    return snapshot[opened(file, snapshot, file.suffix.lower())]


def is_usable(read: AnyFile, file: Path, text: str) -> bool:
    """Whether it is sound STRIPS. What is wrong with it is reported."""
    report(map(as_finding, [*read.faults, *beyond_strips(read)]), file, text)
    return read.is_strips


def open_domain(file: Path) -> File[Domain]:
    if not is_usable(domain := domain_file(text := text_of(file)), file, text):
        raise SystemExit(1)
    return domain


def open_problem(file: Path, domain: File[Domain]) -> Problem | None:
    problem = problem_file(text := text_of(file), domain)
    return problem.model if is_usable(problem, file, text) else None


def _open_strategy(file: Path) -> Program:
    snapshot = Snapshot()
    program, faults = read_strategy(snapshot, path := opened(file, snapshot, SCHEMES))
    report(map(as_finding, faults), file, snapshot[path])
    if faults:
        raise SystemExit(1)
    return program


@click.command()
@click.argument("domain", type=PATH)
@click.argument("problems", nargs=-1, required=True, type=PATH, metavar="PROBLEM…")
@click.option("--strategy", type=PATH, metavar="FILE", help="Run this, and do not search.")
@json_option
@timeout_option
def solve(
    domain: Path, problems: tuple[Path, ...], strategy: Path | None, as_json: bool, timeout: float
) -> None:
    """Print a plan for each problem. With no strategy, it is a shortest one."""
    known = open_domain(domain)
    program = _open_strategy(strategy) if strategy else None
    if has_costs(known):
        tell(domain, "action costs are ignored")
    status = 0
    for file in problems:
        start, plan, message = perf_counter(), None, None
        try:
            if (problem := open_problem(file, known)) is None:
                raise NoAnswer("the problem cannot be used")
            plan = plan_for(known.model, problem, program, Budget(timeout, steps=sys.maxsize))
        except (NoAnswer, FileProblem) as error:
            message, status = str(error), max(status, 1 if isinstance(error, NoAnswer) else 2)
            tell(file, message)
        if as_json:
            steps = None if plan is None else list(map(show_action, plan))
            seconds = round(perf_counter() - start, 4)
            result = {"solved": plan is not None, "plan": steps, "message": message}
            click.echo(json.dumps({"problem": str(file), **result, "seconds": seconds}))
        elif plan is not None:
            heading = f"; {printable(str(file))}\n" if problems[1:] else ""
            click.echo(heading + show_plan(plan), nl=False)
    raise SystemExit(status)


@click.command()
@click.argument("domain", type=PATH)
@click.argument("problem", type=PATH)
@click.argument("plan", type=PATH)
def validate(domain: Path, problem: Path, plan: Path) -> None:
    """Check a plan, and name the first step that fails."""
    known, text = open_domain(domain), text_of(plan)
    if (task := open_problem(problem, known)) is None:
        raise SystemExit(1)
    steps, faults = read_plan(text)
    actions = [action for action, _ in steps]
    if not faults and (flaw := replay(known.model, task, actions)):
        span = steps[min(flaw.step, len(steps) - 1)][1] if steps else Span(0, 0)
        faults = [Fault(span, "invalid-plan", why_invalid(flaw, actions, known.model))]
    report(map(as_finding, faults), plan, text)
    if faults:
        raise SystemExit(1)
    click.echo(f"the plan is valid: {counted(len(actions), 'action')}")
