"""The memory of the workspace. It follows buffers and files, and is rebuilt in the background."""

import asyncio
import logging
import posixpath
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from refold.analogy.memory import Entry, Memory
from refold.analysis.analyse import language_of
from refold.analysis.recall import entries_of
from refold.analysis.setting import Setting
from refold_server.files import MEMORY_FILE, Snapshot, files_in, source_path

_PAUSE_SECONDS = 0.1
"""Keeps a burst of edits from rebuilding the index for each."""

_log = logging.getLogger(__name__)


class Workspace:
    def __init__(
        self, buffers: Callable[[], Mapping[str, str]], rebuilt: Callable[[], None]
    ) -> None:
        self._buffers, self._rebuilt = buffers, rebuilt
        self._roots: Sequence[str] = ()
        self._can_create = False
        self._entries: dict[str, list[Entry]] = {}
        self._memory = Memory()
        self._outdated: set[str] = set()
        self._task: asyncio.Task[None] | None = None

    def open(self, roots: Sequence[str], can_create: bool) -> None:
        """`can_create` tells whether the client's edits can make a new file."""
        self._roots, self._can_create = roots, can_create
        for root in roots:
            self.changed(root)

    def changed(self, path: str, at_once: bool = True) -> None:
        self._outdated.add(path)
        if at_once and self._task is None:
            self._task = asyncio.create_task(self._rebuild())

    def setting(self, path: str) -> Setting:
        memory, root = self._memory, self._root_of(path)
        kept = None if root is None else posixpath.join(root, MEMORY_FILE)
        can_keep = self._can_create or kept in self._entries
        return Setting(
            lambda: memory, partial(list, self._entries), keep_in=kept if can_keep else None
        )

    def _root_of(self, path: str) -> str | None:
        return max((r for r in self._roots if Path(path).is_relative_to(r)), key=len, default=None)

    async def _rebuild(self) -> None:
        try:
            while self._outdated:
                paths, self._outdated = self._outdated, set()
                entries = await asyncio.to_thread(self._read, paths, self._buffers())
                if entries != self._entries:
                    everything = [entry for path in sorted(entries) for entry in entries[path]]
                    self._memory = await asyncio.to_thread(Memory, everything)
                    self._entries = entries
                    self._rebuilt()
                await asyncio.sleep(_PAUSE_SECONDS)
        except Exception:
            _log.exception("could not read the workspace")
        finally:
            self._task = None

    def _read(self, paths: set[str], buffers: Mapping[str, str]) -> dict[str, list[Entry]]:
        """A path may be a folder, and may be gone. Outside the roots, only open buffers count."""
        snapshot = Snapshot(buffers)
        entries = dict(self._entries)
        for path in paths:
            for old in [old for old in entries if old == path or old.startswith(f"{path}/")]:
                del entries[old]
            on_disk = map(source_path, files_in(Path(path))) if self._root_of(path) else ()
            for file in {*on_disk, *({path} & buffers.keys())}:
                if language_of(file) != "rps":
                    if file in buffers or Path(file).is_file():
                        entries[file] = []
                elif (text := snapshot.get(file)) is not None:
                    entries[file] = entries_of(file, text)
        return entries
