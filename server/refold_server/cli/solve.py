"""`refold solve` and `refold validate`: plans for PDDL problems."""

import json
import sys
from pathlib import Path
from time import perf_counter

import click

from refold.analysis.finding import as_finding
from refold.analysis.no_answer import NoAnswer
from refold.analysis.pddl.solving import plan_for, read_strategy
from refold.analysis.pddl.strips_only import judge
from refold.analysis.pddl.validating import first_failure
from refold.analysis.pddl.wording import has_costs
from refold.analysis.registry import RPS
from refold.budget import Budget
from refold.languages.pddl.plans import read_plan, show_action, show_plan
from refold.languages.pddl.reader import AnyFile, File, domain_file, problem_file
from refold.languages.source import counted
from refold.planning.strips import Domain, Problem
from refold.terms.program import Program
from refold_server.cli.inputs import opened
from refold_server.cli.options import PATH, json_option, timeout_option
from refold_server.cli.output import FileProblem, NoResult, answering, report, tell
from refold_server.files import Snapshot
from refold_server.plain import printable


def _text_of(file: Path) -> str:
    """The text of a file, whatever its name ends in."""
    snapshot = Snapshot()
    return snapshot[opened(file, snapshot, file.suffix.lower())]


def _require_strips(read: AnyFile, noun: str, file: Path, text: str) -> None:
    """Reports what is wrong with a file. Raises `NoAnswer` unless it is sound STRIPS."""
    verdict = judge(read, noun)
    report(verdict.findings, file, text)
    if verdict.obstacle:
        raise NoAnswer(verdict.obstacle)


def _open_domain(file: Path) -> File[Domain]:
    text = _text_of(file)
    domain = domain_file(text)
    _require_strips(domain, "domain", file, text)
    return domain


def _open_problem(file: Path, domain: File[Domain]) -> File[Problem]:
    text = _text_of(file)
    problem = problem_file(text, domain)
    _require_strips(problem, "problem", file, text)
    return problem


def _open_strategy(file: Path, domain: Domain) -> Program:
    snapshot = Snapshot()
    path = opened(file, snapshot, RPS.suffix)
    program, faults = read_strategy(snapshot, path, domain)
    report(map(as_finding, faults), file, snapshot[path])
    if any(fault.is_error for fault in faults):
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
    with answering():
        known = _open_domain(domain)
    program = _open_strategy(strategy, known.model) if strategy else None
    if has_costs(known):
        tell(domain, "action costs are ignored")
    status = 0
    for file in problems:
        start, plan, message = perf_counter(), None, None
        try:
            problem = _open_problem(file, known).model
            plan = plan_for(known.model, problem, program, Budget(timeout, steps=sys.maxsize))
        except (NoAnswer, FileProblem) as error:
            message = str(error)
            status = max(status, 1 if isinstance(error, NoAnswer) else 2)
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
    text = _text_of(plan)
    try:
        known = _open_domain(domain)
        task = _open_problem(problem, known)
    except NoAnswer as reason:
        raise NoResult(f"the plan was not checked: {reason}") from None
    happenings, faults = read_plan(text)
    if not faults:
        failure = first_failure(known, task, happenings)
        faults = [failure] if failure else []
    report(map(as_finding, faults), plan, text)
    if faults:
        raise SystemExit(1)
    click.echo(f"the plan is valid: {counted(sum(map(len, happenings)), 'action')}")
