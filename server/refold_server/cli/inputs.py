"""What the commands share: their common options, and reading the files that they are given."""

import posixpath
from collections.abc import Iterable
from pathlib import Path

import click

from refold.analysis.finding import Finding
from refold.budget import DEFAULT_SECONDS
from refold_server.cli.reporting import Reporter
from refold_server.files import Snapshot

SUFFIX = ".rps"

file_argument = click.argument("file", type=click.Path(path_type=Path))
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True, max=86_400),
    default=DEFAULT_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="The limit for one function. The step limit grows with it.",
)


class FileProblem(click.ClickException):
    exit_code = 2


def opened(file: Path, snapshot: Snapshot) -> str:
    """The file's path in the snapshot, once it is known to be readable."""
    path = posixpath.normpath(file.as_posix())
    try:
        snapshot[path]
    except KeyError as error:
        raise FileProblem(f"cannot read {file}: {error.args[1]}") from None
    if file.suffix.lower() != SUFFIX:
        raise FileProblem(f"cannot read {file}: its name does not end in {SUFFIX}")
    return path


def report(findings: Iterable[Finding], file: Path | str, text: str) -> None:
    reporter = Reporter(str(file), text)
    for finding in findings:
        click.echo(reporter.as_text(finding), err=True)
