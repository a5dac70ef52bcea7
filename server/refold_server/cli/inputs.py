"""What the commands share: their common options, and reading the files that they are given."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import click

from refold.analogy.memory import Entry, Memory
from refold.analysis.analyse import LANGUAGES
from refold.analysis.finding import Edit, Finding, apply_edits
from refold.analysis.recall import entries_of
from refold.analysis.setting import Setting
from refold.budget import DEFAULT_SECONDS
from refold_server.cli.reporting import Reporter
from refold_server.files import SCHEMES, Snapshot, files_around, files_in, replace_text, source_path


def _seconds(_context: click.Context, _option: click.Parameter, seconds: float) -> float:
    if not 0 < seconds <= 86_400:
        raise click.BadParameter("it must be more than 0, and at most a day")
    return seconds


file_argument = click.argument("file", type=click.Path(path_type=Path))
timeout_option = click.option(
    "--timeout",
    type=float,
    callback=_seconds,
    default=DEFAULT_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="The limit for one function. The step limit grows with it.",
)


def memory_options(command: Callable[..., None]) -> Callable[..., None]:
    extra = click.option(
        "--memory",
        multiple=True,
        type=click.Path(exists=True, path_type=Path),
        metavar="PATH",
        help="Also draw analogies from this file or folder. May be repeated.",
    )
    none = click.option("--no-memory", is_flag=True, help="Draw no analogies.")
    return extra(none(command))


class FileProblem(click.ClickException):
    exit_code = 2


def opened(file: Path, snapshot: Snapshot, *suffixes: str) -> str:
    """The file's path in the snapshot, once it is known to be readable and of a wanted kind."""
    path = source_path(file)
    try:
        snapshot[path]
    except KeyError as error:
        raise FileProblem(f"cannot read {file}: {error.args[1]}") from None
    if file.suffix.lower() not in (wanted := suffixes or LANGUAGES):
        raise FileProblem(f"cannot read {file}: its name does not end in {' or '.join(wanted)}")
    return path


def remembered(folder: Path, extra: Iterable[Path], snapshot: Snapshot) -> list[Entry]:
    """The definitions in the folder itself, and in and below the extra paths."""
    named = [file for path in extra for file in files_in(path, [SCHEMES])]
    for file in named:
        opened(file, snapshot, SCHEMES)
    files = {
        file.resolve(): file for file in (*named, *files_in(folder, [SCHEMES], recursive=False))
    }
    paths = map(source_path, files.values())
    return [entry for path in paths for entry in entries_of(path, snapshot.get(path, ""))]


def setting_for(
    folder: Path, memory: Iterable[Path], no_memory: bool, snapshot: Snapshot
) -> Setting:
    @cache
    def load() -> Memory:
        return Memory(remembered(folder, memory, snapshot))

    paths = cache(lambda: list(map(source_path, files_around(folder))))
    return Setting(None if no_memory else load, paths, hints=False)


def write_back(file: Path, text: str, edits: Iterable[Edit]) -> None:
    try:
        replace_text(file, text, apply_edits(text, edits))
    except OSError as error:
        raise FileProblem(f"cannot write {file}: {error.strerror}") from None


def report(findings: Iterable[Finding], file: Path | str, text: str) -> None:
    reporter = Reporter(str(file), text)
    for finding in findings:
        click.echo(reporter.as_text(finding), err=True)
