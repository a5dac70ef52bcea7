"""`refold check`: errors and warnings, with examples and traces as tests."""

from functools import cache
from pathlib import Path

import click

from refold.analysis.analyse import analyse
from refold.analysis.finding import Severity
from refold.languages.source import counted
from refold_server.cli.inputs import (
    FileProblem,
    memory_options,
    opened,
    setting_for,
    timeout_option,
)
from refold_server.cli.reporting import Reporter
from refold_server.files import Snapshot, files_in


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="PATH…")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@memory_options
@timeout_option
def check(
    paths: tuple[Path, ...],
    as_json: bool,
    memory: tuple[Path, ...],
    no_memory: bool,
    timeout: float,
) -> None:
    """Report the errors and warnings in files and folders."""
    snapshot = Snapshot()
    files = dict.fromkeys(file for path in paths for file in files_in(path))
    setting = cache(lambda folder: setting_for(folder, memory, no_memory, snapshot))
    severities = []
    unreadable = 0
    for file in files:
        try:
            report = analyse(
                snapshot,
                opened(file, snapshot),
                lambda job: job.check(timeout),
                setting(file.parent),
            )
        except FileProblem as problem:
            problem.show()
            unreadable += 1
            continue
        reporter = Reporter(str(file), report.text)
        for finding in report.findings:
            if finding.severity <= Severity.WARNING:
                severities.append(finding.severity)
                click.echo(reporter.as_json(finding) if as_json else reporter.as_text(finding))
    errors = severities.count(Severity.ERROR)
    if not as_json:
        counts = counted(errors, "error"), counted(len(severities) - errors, "warning")
        click.echo(
            f"{' and '.join(counts)} in {counted(len(files) - unreadable, 'file')}", err=True
        )
    raise SystemExit(2 if unreadable else 1 if errors else 0)
