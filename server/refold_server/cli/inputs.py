"""The files that a command is given, with their settings and their memory."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from refold.analysis.registry import RPS, SUFFIXES, is_foreign
from refold.analysis.setting import Setting
from refold_server.cli.output import FileProblem, tell
from refold_server.files import Snapshot, source_path
from refold_server.folders import files_around, files_in, is_folder, real
from refold_server.formatter import RUFF
from refold_server.plain import printable
from refold_server.settings import Settings, settings_in

if TYPE_CHECKING:
    from refold.synthesis.analogy.memory import Entry, Memory


def project_settings(place: Path) -> Settings:
    """The settings for a file or a folder. What is wrong with them is told once."""
    folder = place if is_folder(place) else place.parent
    settings = settings_in(Path(path_of(folder)), Snapshot(), Settings())
    told = click.get_current_context().meta.setdefault("complaints", [])
    for complaint in settings.complaints:
        if complaint not in told:
            told.append(complaint)
            click.echo(printable(f"warning: {complaint}"), err=True)
    return settings


def path_of(file: Path) -> str:
    """A file's name in a snapshot. It is absolute, so the working folder changes no result."""
    return source_path(file.absolute())


def opened(file: Path, snapshot: Snapshot, *suffixes: str) -> str:
    """The file's path in the snapshot, once it is known to be readable and of a wanted suffix."""
    path = path_of(file)
    try:
        snapshot[path]
    except KeyError as error:
        raise FileProblem(f"cannot read {file}: {error.args[1]}") from None
    wanted = suffixes or SUFFIXES
    if file.suffix.lower() not in wanted:
        raise FileProblem(f"cannot read {file}: its name does not end in {' or '.join(wanted)}")
    return path


def own_files(paths: Sequence[Path], suffixes: Iterable[str], snapshot: Snapshot) -> list[Path]:
    """The sources at these paths, but for other programs'. Naming one of those gets a message."""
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
    from refold.analysis.recall import entries_of  # slow to import

    settings = project_settings(folder)
    kept = settings.path(settings.memory)
    if kept and kept in snapshot:
        extra = [Path(kept), *extra]
    named = [file for path in extra for file in files_in(path, [RPS.suffix])]
    for file in named:
        opened(file, snapshot, RPS.suffix)
    beside = files_in(folder, [RPS.suffix], recursive=False)
    files = {real(file): file for file in (*named, *beside)}
    paths = map(path_of, files.values())
    return [entry for path in paths for entry in entries_of(path, snapshot.get(path, ""))]


def setting_for(
    folder: Path, memory: Iterable[Path], no_memory: bool, snapshot: Snapshot
) -> Setting:
    """The setting in which a command analyses the files of a folder."""

    @cache
    def load() -> Memory:
        from refold.synthesis.analogy.memory import Memory  # slow to import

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
        evaluates=settings.evaluate,
        formatter=RUFF,
    )
