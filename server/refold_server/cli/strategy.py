"""`refold learn DOMAIN PROBLEM…`: print a strategy, or create its file."""

from pathlib import Path

import click

from refold.analysis.inquiry import NoAnswer
from refold.analysis.pddl.four_steps import four_steps
from refold.analysis.pddl.learning import Learning, place_for, strategy_text
from refold.analysis.pddl.no_strategy import why_none
from refold.analysis.pddl.wording import announcement
from refold.budget import Budget
from refold.languages.pddl.sections import header_of
from refold.planning.strategy import Strategy
from refold_server.cli.inputs import answering, explained, tell, write_files
from refold_server.cli.solve import open_domain, open_problem, text_of
from refold_server.files import Snapshot, source_path
from refold_server.plain import printable
from refold_server.saving import NewText


def learn_strategy(files: tuple[Path, ...], write: bool, explain: bool, timeout: float) -> None:
    file, others = _domain_and_problems(files)
    with answering():
        domain = open_domain(file)
    problems = []
    for other in others:
        try:
            problems.append(open_problem(other, domain).model)
        except NoAnswer as reason:
            tell(other, str(reason))
    if len(problems) < len(others):
        raise SystemExit(1)
    lesson = Learning(domain.model, tuple(problems)).run(Budget(timeout))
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


def _domain_and_problems(files: tuple[Path, ...]) -> tuple[Path, list[Path]]:
    """They may come in any order, as from `*.pddl`, and the domain may come twice."""
    headers = {file: header_of(text_of(file)) for file in files}
    domains = [file for file, header in headers.items() if header and header.kind == "domain"]
    unclear = [file for file, header in headers.items() if header is None]
    domain = [*domains, *unclear, *files][0]  # reading it will say what is wrong
    problems = [file for file in files if not file.samefile(domain)]
    if second := next((file for file in problems if file in domains), None):
        raise click.UsageError(printable(f"{domain} and {second} are both domains; name only one"))
    if not problems:
        raise click.UsageError("name the domain, and some of its problems")
    return domain, problems


def _kept(text: str, domain: Path) -> str:
    path, is_kept = place_for(text, source_path(domain), Snapshot().get)
    if not is_kept:
        write_files(NewText(Path(path), None, text))
    return path
