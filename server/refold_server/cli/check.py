"""`refold check`: errors and warnings, with examples and traces as tests."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from refold.analysis.analyse import analyse
from refold.analysis.finding import Severity
from refold.analysis.jobs import Job, Learning, Result
from refold.budget import QUICK_STEPS, Budget
from refold.languages.source import counted
from refold_server.cli.inputs import SUFFIX, FileProblem, opened, timeout_option
from refold_server.cli.reporting import Reporter
from refold_server.files import Snapshot


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="PATH…")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@timeout_option
def check(paths: tuple[Path, ...], as_json: bool, timeout: float) -> None:
    """Report the errors and warnings in files and folders."""
    snapshot = Snapshot()
    files = dict.fromkeys(file for path in paths for file in _files(path))
    severities = []
    unreadable = 0
    for file in files:
        try:
            report = analyse(snapshot, opened(file, snapshot), partial(_run, timeout))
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


def _run(timeout: float, job: Job) -> Result:
    """Learning gets just enough steps to point out an everyday trace that does not fold."""
    return job.run(Budget(timeout, QUICK_STEPS if isinstance(job, Learning) else None))


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for child in sorted(path.iterdir()):
        if child.name.startswith("."):
            continue
        if child.suffix.lower() == SUFFIX or (child.is_dir() and not child.is_symlink()):
            yield from _files(child)
