"""`refold learn DOMAIN PROBLEM…`: print a strategy, or create its file."""

from pathlib import Path

import click

from refold.analysis.pddl.four_steps import four_steps
from refold.analysis.pddl.learning import Learning, place_for, strategy_text
from refold.analysis.pddl.no_strategy import why_none
from refold.analysis.pddl.wording import announcement
from refold.budget import Budget
from refold.planning.strategy import Strategy
from refold_server.cli.inputs import explained, tell, write_files
from refold_server.cli.solve import open_domain, open_problem
from refold_server.files import Snapshot, source_path
from refold_server.folders import real
from refold_server.saving import NewText


def learn_strategy(files: tuple[Path, ...], write: bool, explain: bool, timeout: float) -> None:
    file, *others = files
    others = [other for other in others if real(other) != real(file)]  # as from *.pddl
    if not others:
        raise click.UsageError("name the domain, and then some of its problems")
    domain = open_domain(file)
    problems = [open_problem(other, domain) for other in others]
    if None in problems:
        raise SystemExit(1)
    lesson = Learning(domain.model, tuple(filter(None, problems))).run(Budget(timeout))
    if not isinstance(strategy := lesson.outcome, Strategy):
        tell(file, str(why_none(lesson)))
        raise SystemExit(1)
    text, message = strategy_text(strategy, domain.model), announcement(strategy, domain)
    if write:
        message += f"; it is in {_kept(text, file)}"
    else:
        click.echo(text, nl=False)
    tell(file, message)
    if explain:
        explained(four_steps(strategy))


def _kept(text: str, domain: Path) -> str:
    path, is_kept = place_for(text, source_path(domain), Snapshot().get)
    if not is_kept:
        write_files(NewText(Path(path), None, text))
    return path
