"""What commands put out besides their results: errors, messages and changed files."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from refold.analysis.finding import Block, Edit, Finding, apply_edits
from refold.analysis.no_answer import NoAnswer
from refold_server.cli.reporting import Reporter
from refold_server.plain import plain, printable
from refold_server.saving import CannotSave, NewText, save


class NoResult(click.ClickException):
    """Ends a command that has no result, with a message and status 1."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class FileProblem(NoResult):
    """Ends a command that cannot read or write a file, with a message and status 2."""

    exit_code = 2


def write_back(file: Path, text: str, edits: Iterable[Edit]) -> None:
    """Applies edits to a file, provided that it still has this text."""
    write_files(NewText(file, text, apply_edits(text, edits)))


def write_files(*changes: NewText) -> None:
    """Writes all of the files, or none."""
    try:
        save(changes)
    except CannotSave as problem:
        raise FileProblem(str(problem)) from None


def tell(file: Path, message: str) -> None:
    """Prints a message about a file on standard error."""
    click.echo(printable(f"{file}: {message}"), err=True)


def explained(blocks: Iterable[Block]) -> None:
    """Prints an explanation on standard error."""
    click.echo(f"\n{plain(blocks)}\n", err=True)


def report(findings: Iterable[Finding], file: Path | str, text: str) -> None:
    """Prints findings on standard error, each with its line of source."""
    reporter = Reporter(str(file), text)
    for finding in findings:
        click.echo(reporter.as_text(finding), err=True)


@contextmanager
def answering() -> Iterator[None]:
    """Ends the command if the engine has no answer within the block."""
    try:
        yield
    except NoAnswer as reason:
        raise NoResult(str(reason)) from None
