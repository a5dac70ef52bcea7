"""What is known of the workspace. It follows buffers and files, in the background.

Python files are read only once a Python document needs them, and are parsed in another process.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from refold.analysis.registry import PYTHON, language_of
from refold.analysis.setting import Setting
from refold.jobs import AnyJob
from refold.refactoring.workspace.catalogue import Catalogue, Catalogued, Cataloguing
from refold.synthesis.analogy.memory import Entry, Memory
from refold_server.files import Snapshot, source_path
from refold_server.folders import files_at, files_beside, leads_out
from refold_server.formatter import RUFF
from refold_server.lsp.pool import Pool
from refold_server.settings import Settings

_PAUSE_SECONDS = 0.1
"""Keeps a burst of edits from rebuilding the index for each."""

_FILES_FOR_A_JOB = 50
_SECONDS_FOR_A_JOB = 120

_log = logging.getLogger(__name__)


class Workspace:
    """The list of files, the memory of `.rps` definitions, and the catalogue of Python ones."""

    def __init__(
        self, buffers: Callable[[], Mapping[str, str]], rebuilt: Callable[[], None]
    ) -> None:
        self._buffers, self._rebuilt = buffers, rebuilt
        self.listed = asyncio.Event()
        """Set once the files are known, after the first changes."""
        self._roots: Sequence[str] = ()
        self._can_create = False
        self._entries: dict[str, list[Entry]] = {}
        self._memory = Memory()
        self._named: set[str] = set()
        """The files that settings name. They count even if git excludes them."""
        self._unlisted: set[str] = set()
        """The files that only count because they are open."""
        self._outdated: set[str] = set()
        self._task: asyncio.Task[None] | None = None
        self._catalogue, self._cataloguer = Catalogue(), Pool(1)
        self._uncatalogued: set[str] = set()

    def open(self, roots: Sequence[str], can_create: bool) -> None:
        """Sets the root folders. `can_create` is whether the client's edits can make a file."""
        changed = {*self._roots} ^ {*roots}
        self._roots, self._can_create = roots, can_create
        for root in changed:
            self.changed(root)
        if not roots:
            self.listed.set()

    def changed(self, path: str, at_once: bool = True) -> None:
        self._outdated.add(path)
        if at_once and self._task is None:
            self._task = asyncio.create_task(self._rebuild())

    def setting(self, document: str, settings: Settings) -> Setting:
        def usable(name: str) -> str | None:
            path = settings.path(name)
            return path if self._can_create or path in self._entries else None

        kept = settings.path(settings.memory)
        if kept and kept not in self._named:
            self._named.add(kept)
            self.changed(kept)
        memory = self._memory
        return Setting(
            lambda: memory,
            partial(self.paths, document),
            lambda: self._catalogue,
            keep_in=usable(settings.memory),
            chunks_in=usable(settings.chunks),
            recursive_form=settings.recursive,
            evaluates=settings.evaluate,
            muted=settings.muted,
            formatter=RUFF,
        )

    def paths(self, document: str = "") -> list[str]:
        """The workspace's files. A document that is not one of them also has those beside it."""
        is_apart = document in self._unlisted or not self.root_of(document)
        beside: Iterable[Path] = ()
        if is_apart and Path(document).is_absolute():
            beside = files_beside(Path(document).parent)
        return list(dict.fromkeys([*self._entries, *map(source_path, beside)]))

    def root_of(self, path: str) -> str | None:
        return max((r for r in self._roots if Path(path).is_relative_to(r)), key=len, default=None)

    async def _rebuild(self) -> None:
        try:
            while self._outdated:
                paths, self._outdated = self._outdated, set()
                buffers = self._buffers()
                entries = await asyncio.to_thread(self._read, paths, buffers)
                if entries != self._entries:
                    everything = [entry for path in sorted(entries) for entry in entries[path]]
                    self._memory = await asyncio.to_thread(Memory, everything)
                    self._entries = entries
                    self._rebuilt()
                self.listed.set()
                if any(map(PYTHON.matches, buffers)):
                    await self._update_catalogue(buffers)
                await asyncio.sleep(_PAUSE_SECONDS)
        except Exception:
            _log.exception("could not read the workspace")
        finally:
            self.listed.set()
            self._task = None

    async def _update_catalogue(self, buffers: Mapping[str, str]) -> None:
        """Catalogues the changed Python files. Any other change interrupts it for a while."""

        def texts(paths: Sequence[str]) -> tuple[tuple[str, str], ...]:
            snapshot = Snapshot(buffers)
            return tuple((p, snapshot.get(p, "") if p in self._entries else "") for p in paths)

        is_changed = False
        while paths := sorted(self._uncatalogued)[:_FILES_FOR_A_JOB]:
            self._uncatalogued.difference_update(paths)
            job: AnyJob = Cataloguing(await asyncio.to_thread(texts, paths))
            result = await self._cataloguer.run(job, _SECONDS_FOR_A_JOB, None, asyncio.Event())
            for path, cards in cast(Catalogued, result).cards:
                is_changed |= self._catalogue.put(path, cards)
            if self._outdated:
                break
        if is_changed:
            self._rebuilt()

    def _read(self, paths: set[str], buffers: Mapping[str, str]) -> dict[str, list[Entry]]:
        """The memory's entries for each file of the workspace, after reading these paths again.

        A path may be a folder, and may be gone. Outside the roots, only open buffers count.
        """
        snapshot = Snapshot(buffers)
        folders = tuple(f"{path}/" for path in paths if path not in self._entries)

        def is_outdated(file: str) -> bool:
            return file in paths or file.startswith(folders)

        olds = set(filter(is_outdated, self._entries))
        entries = {file: own for file, own in self._entries.items() if file not in olds}
        listed: set[str] = set()
        for root in self._roots:
            listed.update(map(source_path, files_at(map(Path, paths), Path(root))))
        opened = set(filter(is_outdated, buffers))
        self._unlisted = (self._unlisted - olds) | (opened - listed)
        files = listed | opened
        for file in filter(is_outdated, self._named.copy()):
            folder = Path(self.root_of(file) or Path(file).parent)
            if file in snapshot and not leads_out(Path(file), folder):
                files.add(file)
        self._uncatalogued.update(filter(PYTHON.matches, olds | files))
        for file in sorted(files):
            language = language_of(file)
            if language and language.is_foreign and language.is_foreign(snapshot.get(file, "")):
                continue
            if language and language.memory_entries:
                entries[file] = language.memory_entries(file, snapshot.get(file, ""))
            else:
                entries[file] = []
        return entries
