"""`refold learn`: print or insert each missing definition."""

from dataclasses import replace
from pathlib import Path

import click

from refold.analysis.analyse import analyse, language_of
from refold.analysis.finding import Severity
from refold.analysis.inquiry import Report
from refold.analysis.rps import scheme_found
from refold.analysis.setting import METHODS
from refold.budget import Budget
from refold.jobs import Job, Result
from refold.languages.source import LINE_BREAK
from refold.synthesis.jobs import Folding, Testing
from refold_server.cli.inputs import (
    PATH,
    explained,
    memory_options,
    opened,
    report,
    setting_for,
    tell,
    timeout_option,
    write_back,
)
from refold_server.files import Snapshot


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE…")
@click.option("--write", is_flag=True, help="Insert the definitions into the file.")
@click.option("--explain", is_flag=True, help="Show how each scheme was found.")
@click.option("--method", type=click.Choice(METHODS), help="Use this way of learning alone.")
@click.option("--tentative", is_flag=True, help="In Python, also write bodies that are tentative.")
@click.option("--recursive", is_flag=True, help="In Python, write the recursive scheme as it is.")
@memory_options
@timeout_option
def learn(
    files: tuple[Path, ...],
    write: bool,
    explain: bool,
    method: str | None,
    tentative: bool,
    recursive: bool,
    memory: tuple[Path, ...],
    no_memory: bool,
    timeout: float,
) -> None:
    """Learn the functions that have examples or traces, and no definition.

    From a PDDL domain and its problems, learn a strategy. From a .rules file, learn chunks.
    """
    file, language = files[0], language_of(files[0].name)
    if language == "pddl":
        from refold_server.cli.strategy import learn_strategy  # each is slow to import

        return learn_strategy(files, write, explain, timeout)
    if len(files) > 1:
        raise click.UsageError("name one file, or a PDDL domain and its problems")
    if language == "rules":
        from refold_server.cli.chunks import learn_chunks

        return learn_chunks(file, write, explain, timeout)

    def run(job: Job[Result]) -> Result | None:
        return None if isinstance(job, Testing) else job.run(Budget(timeout))

    snapshot = Snapshot()
    setting = setting_for(file.parent, memory, no_memory, snapshot)
    setting = replace(
        setting,
        methods=frozenset([method] if method else METHODS),
        recursive_form=recursive or setting.recursive_form,
    )
    if language == "python":
        from refold.analysis.python.context import Context
        from refold_server.cli.stubs import learn_bodies

        context = Context(snapshot, opened(file, snapshot), run, setting)
        return learn_bodies(file, context, write, explain, tentative)
    result = analyse(snapshot, opened(file, snapshot), run, setting)
    return _learn_schemes(file, result, write, explain)


def _learn_schemes(file: Path, result: Report, write: bool, explain: bool) -> None:
    found = [finding for finding in result.findings if finding.code == scheme_found.CODE]
    others = [f for f in result.findings if f not in found and f.severity < Severity.HINT]
    edits = [edit for finding in found for edit in finding.fixes[0].edits]
    if write and edits:
        write_back(file, result.text, edits)
    elif edits:
        click.echo("\n\n".join(LINE_BREAK.sub("\n", edit.text).strip() for edit in edits))
    for finding in found:
        tell(file, finding.message)
        if explain:
            explained(finding.explain())
    report(others, file, result.text)
    if not found and not others:
        tell(file, "nothing to learn")
    missing = sum(isinstance(job, Folding) for job in result.jobs) - len(found)
    raise SystemExit(1 if missing or any(f.severity is Severity.ERROR for f in others) else 0)
