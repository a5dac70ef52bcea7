"""What the commands share: their common options, and reading the files that they are given."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import click

from refold.analysis.finding import Block, Edit, Finding, apply_edits
from refold.analysis.inquiry import NoAnswer
from refold.analysis.recall import entries_of
from refold.analysis.registry import RPS, SUFFIXES, is_foreign
from refold.analysis.setting import Setting
from refold.budget import DEFAULT_SECONDS
from refold.synthesis.analogy.memory import Entry, Memory
from refold_server.cli.reporting import Reporter
from refold_server.files import Snapshot, source_path
from refold_server.folders import files_around, files_in, is_folder, real
from refold_server.formatter import RUFF
from refold_server.plain import plain, printable
from refold_server.saving import CannotSave, NewText, save
from refold_server.settings import MAX_SECONDS, Settings, settings_in


def project_settings(place: Path) -> Settings:
    """Those for a file or a folder."""
    folder = place if is_folder(place) else place.parent
    settings = settings_in(Path(path_of(folder)), Snapshot(), Settings())
    told = click.get_current_context().meta.setdefault("complaints", [])
    for complaint in settings.complaints:
        if complaint not in told:
            told.append(complaint)
            click.echo(printable(f"warning: {complaint}"), err=True)
    return settings


def _seconds(context: click.Context, _option: click.Parameter, seconds: float | None) -> float:
    """An option that is left out is dealt with last, so the command's paths are known by then."""
    if seconds is None:
        arguments = (p.name for p in context.command.params if isinstance(p, click.Argument))
        values = (context.params.get(name or "") for name in arguments)
        given = (v for value in values for v in (value if isinstance(value, tuple) else [value]))
        return project_settings(next((v for v in given if isinstance(v, Path)), Path())).timeout
    if not 0 < seconds <= MAX_SECONDS:
        raise click.BadParameter("it must be more than 0, and at most a day")
    return seconds


PATH = click.Path(path_type=Path)
file_argument = click.argument("file", type=PATH)
paths_argument = click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH…")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
timeout_option = click.option(
    "--timeout",
    type=float,
    callback=_seconds,
    show_default=f"the project's setting, or {DEFAULT_SECONDS:g}",
    metavar="SECONDS",
    help="The limit for one job, such as a search, a plan or a proof.",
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


class NoResult(click.ClickException):
    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class FileProblem(NoResult):
    exit_code = 2


def path_of(file: Path) -> str:
    """Its name in a snapshot. That is absolute, so the working folder changes no result."""
    return source_path(file.absolute())


def opened(file: Path, snapshot: Snapshot, *suffixes: str) -> str:
    """The file's path in the snapshot, once it is known to be readable and of a wanted kind."""
    path = path_of(file)
    try:
        snapshot[path]
    except KeyError as error:
        raise FileProblem(f"cannot read {file}: {error.args[1]}") from None
    if file.suffix.lower() not in (wanted := suffixes or SUFFIXES):
        raise FileProblem(f"cannot read {file}: its name does not end in {' or '.join(wanted)}")
    return path


def own_files(paths: Sequence[Path], suffixes: Iterable[str], snapshot: Snapshot) -> list[Path]:
    """The sources at these paths, but for those of other programs. One that is named is told of."""
    own = []
    for file in dict.fromkeys(file for path in paths for file in files_in(path, suffixes)):
        path = path_of(file)
        if not is_foreign(path, snapshot.get(path, "")):
            own.append(file)
        elif file in paths:
            tell(file, "it is not in Refold's language, and is left alone")
    return own


def remembered(folder: Path, extra: Iterable[Path], snapshot: Snapshot) -> list[Entry]:
    """The definitions in the folder, in the project's memory, and in and below the extra paths."""
    settings = project_settings(folder)
    if (kept := settings.path(settings.memory)) and kept in snapshot:
        extra = [Path(kept), *extra]
    named = [file for path in extra for file in files_in(path, [RPS.suffix])]
    for file in named:
        opened(file, snapshot, RPS.suffix)
    files = {
        real(file): file for file in (*named, *files_in(folder, [RPS.suffix], recursive=False))
    }
    paths = map(path_of, files.values())
    return [entry for path in paths for entry in entries_of(path, snapshot.get(path, ""))]


def setting_for(
    folder: Path, memory: Iterable[Path], no_memory: bool, snapshot: Snapshot
) -> Setting:
    @cache
    def load() -> Memory:
        return Memory(remembered(folder, memory, snapshot))

    paths = cache(lambda: list(map(path_of, files_around(folder))))
    settings = project_settings(folder)
    return Setting(
        None if no_memory else load,
        paths,
        hints=False,
        keep_in=settings.path(settings.memory),
        chunks_in=settings.path(settings.chunks),
        recursive_form=settings.recursive,
        formatter=RUFF,
    )


def write_back(file: Path, text: str, edits: Iterable[Edit]) -> None:
    write_files(NewText(file, text, apply_edits(text, edits)))


def write_files(*changes: NewText) -> None:
    """All of them, or none."""
    try:
        save(changes)
    except CannotSave as problem:
        raise FileProblem(str(problem)) from None


def tell(file: Path, message: str) -> None:
    click.echo(printable(f"{file}: {message}"), err=True)


def explained(blocks: Iterable[Block]) -> None:
    click.echo(f"\n{plain(blocks)}\n", err=True)


def report(findings: Iterable[Finding], file: Path | str, text: str) -> None:
    reporter = Reporter(str(file), text)
    for finding in findings:
        click.echo(reporter.as_text(finding), err=True)


@contextmanager
def answering() -> Iterator[None]:
    try:
        yield
    except NoAnswer as reason:
        raise NoResult(str(reason)) from None
