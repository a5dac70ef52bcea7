"""What users can set, in their editor or in a project file. A bad value leaves the default."""

import os
import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

from refold.analysis.registry import RPS, RULES
from refold.analysis.setting import Suggestion
from refold.budget import DEFAULT_SECONDS
from refold.languages.source import Sources
from refold_server.files import source_path

PROJECT_FILES = {"refold.toml": (), "pyproject.toml": ("tool", "refold")}
"""The names of project files, each with the table that holds the settings."""

MAX_SECONDS = 86_400

_SWITCHES = {f"suggest.{suggestion.value}": suggestion for suggestion in Suggestion}


@dataclass(frozen=True)
class Settings:
    """What a user has set, with a complaint for each bad value."""

    root: str | None = None
    """The folder that `memory` and `chunks` are relative to."""
    timeout: float = DEFAULT_SECONDS
    memory: str = "memory.rps"
    chunks: str = ""
    recursive: bool = False
    evaluate: bool = True
    muted: frozenset[Suggestion] = frozenset()
    complaints: tuple[str, ...] = ()

    def path(self, name: str) -> str | None:
        return posixpath.normpath(posixpath.join(self.root, name)) if self.root and name else None

    def updated(self, given: object, origin: str) -> "Settings":
        settings = self
        for name, value in _flattened(given if isinstance(given, Mapping) else {}):
            try:
                settings = settings._with(name, value)
            except ValueError as error:
                settings = settings._complaining(f"{origin}: {name} {error}")
        return settings

    def _with(self, name: str, value: object) -> "Settings":
        match name, value:
            case "timeout", int() | float() as n if 0 < n <= MAX_SECONDS and n is not True:
                return replace(self, timeout=n)
            case "timeout", _:
                raise ValueError("must be a number of seconds, above 0 and at most a day")
            case "memory", _:
                return replace(self, memory=_file(value, RPS.suffix))
            case "chunks", _:
                return replace(self, chunks=_file(value, RULES.suffix))
            case "recursive", _:
                return replace(self, recursive=_switch(value))
            case "evaluate", _:  # an untrusted project must not switch it on again
                return replace(self, evaluate=_switch(value) and self.evaluate)
        if name not in _SWITCHES:
            raise ValueError("is not a setting")
        if _switch(value):
            return replace(self, muted=self.muted - {_SWITCHES[name]})
        return replace(self, muted=self.muted | {_SWITCHES[name]})

    def _complaining(self, complaint: str) -> "Settings":
        return replace(self, complaints=(*self.complaints, complaint))


def settings_in(folder: Path, sources: Sources, base: Settings) -> Settings:
    """The base settings, overridden by the nearest project file in or above the folder."""
    for above in folder, *folder.parents:
        for name, tables in PROJECT_FILES.items():
            path = source_path(above / name)
            try:
                text = sources[path]
            except KeyError as error:
                if not tables and os.access(path, os.F_OK):
                    return base._complaining(f"{path}: {error.args[-1]}")
                continue
            if not all(table in text for table in tables):
                continue
            import tomllib  # most runs have no use for it

            try:
                given: object = tomllib.loads(text.removeprefix("\ufeff"))
            except (ValueError, RecursionError) as error:
                return base._complaining(f"{path}: {error}")
            for table in tables:
                given = given.get(table) if isinstance(given, dict) else None
            if given is not None:
                return replace(base, root=source_path(above)).updated(given, path)
    return base


def _flattened(table: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        if isinstance(value, Mapping):
            yield from ((f"{name}.{key}", inner) for key, inner in value.items())
        elif value is not None:
            yield name, value


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("must be true or false")
    return value


def _file(value: object, suffix: str) -> str:
    """A setting's path. A project file may come from anyone, so it must stay in the project."""
    if not isinstance(value, str) or (value and not value.lower().endswith(suffix)):
        raise ValueError(f"must be the path of a {suffix} file")
    path = PureWindowsPath(value)  # which knows both separators, and drives
    if path.anchor or ".." in path.parts:
        raise ValueError("must be a relative path that stays inside the project")
    return path.as_posix() if value else ""
