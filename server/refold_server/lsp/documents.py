"""The open documents, each with the findings for its present text and for no other."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace

from refold.analysis.analyse import analyse
from refold.analysis.inquiry import Report
from refold.learning.task import Choice
from refold_server.files import Snapshot
from refold_server.lsp.options import Options
from refold_server.lsp.scheduler import Scheduler
from refold_server.lsp.workspace import Workspace

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Revision:
    """One state of a document and of what it imports. An edit makes a new revision."""

    uri: str
    path: str
    version: int
    text: str
    language: str
    report: Report | None = None
    analysed: asyncio.Event = field(default_factory=asyncio.Event)
    settled: asyncio.Event = field(default_factory=asyncio.Event)
    """Set once no job is outstanding."""

    def again(self) -> "Revision":
        return Revision(self.uri, self.path, self.version, self.text, self.language)


class Documents:
    def __init__(self, scheduler: Scheduler, publish: Callable[[Revision, Report], None]) -> None:
        self.workspace = Workspace(self._buffers, self._remembered)
        self.options = Options()
        self._scheduler, self._publish = scheduler, publish
        self._open: dict[str, tuple[Revision, asyncio.Task[None]]] = {}
        self._offered: dict[str, dict[str, Choice]] = {}
        self._analyser = ThreadPoolExecutor(1, "analysis")  # a large file must not hold up requests

    def update(self, uri: str, path: str, version: int, text: str, language: str) -> None:
        is_new = uri not in self._open
        self._start(Revision(uri, path, version, text, language))
        self._importers(path)
        # A document reads its own definitions from its text, so only others need it remembered.
        self.workspace.changed(path, at_once=is_new or len(self._open) > 1)

    def close(self, uri: str) -> None:
        if uri in self._open:
            revision, task = self._open.pop(uri)
            task.cancel()
            self._offered.pop(uri, None)
            self._scheduler.want(uri, ())
            self.changed(revision.path)

    def changed(self, path: str) -> None:
        """A file is not what it was, on disk or because its buffer has closed."""
        self._importers(path)
        self.workspace.changed(path)

    def revision_of(self, path: str) -> Revision | None:
        return next(
            (revision for revision, _ in self._open.values() if revision.path == path), None
        )

    async def current(self, uri: str, patience: float = 0) -> Revision | None:
        """The latest revision of the text that a request was made for. None if that is edited.

        Waits `patience` seconds more for outstanding jobs.
        """
        version = self._open[uri][0].version if uri in self._open else None
        while uri in self._open and (revision := self._open[uri][0]).version == version:
            await revision.analysed.wait()
            if patience:
                with suppress(TimeoutError):
                    await asyncio.wait_for(revision.settled.wait(), patience)
            if uri in self._open and self._open[uri][0] is revision:
                return revision
        return None

    def _buffers(self) -> dict[str, str]:
        return {revision.path: revision.text for revision, _ in self._open.values()}

    def _importers(self, path: str) -> None:
        for old, _ in list(self._open.values()):
            uses = old.report is None or path in old.report.sources
            if old.path != path and uses:
                self._start(old.again())

    def _remembered(self) -> None:
        for old, _ in list(self._open.values()):
            self._start(old.again())

    def _start(self, revision: Revision) -> None:
        if revision.uri in self._open:
            self._open[revision.uri][1].cancel()

        def finish(task: asyncio.Task[None]) -> None:
            revision.analysed.set()
            revision.settled.set()
            if not task.cancelled() and (error := task.exception()):
                _log.error("could not analyse %s", revision.uri, exc_info=error)

        task = asyncio.create_task(self._follow(revision))
        task.add_done_callback(finish)
        self._open[revision.uri] = revision, task

    async def _follow(self, revision: Revision) -> None:
        """Analyse, and again whenever a job finishes. An edit cancels this."""
        snapshot = Snapshot(self._buffers() | {revision.path: revision.text})
        earlier = self._offered.get(revision.uri, {})
        setting = replace(
            self.workspace.setting(revision.path),
            earlier=earlier,
            recursive_form=self.options.recursive_form,
        )
        loop = asyncio.get_running_loop()
        while True:
            results = self._scheduler.results.copy()
            revision.report = report = await loop.run_in_executor(
                self._analyser,
                analyse,
                snapshot,
                revision.path,
                results.get,
                setting,
                revision.language,
            )
            self._offered[revision.uri] = report.choices
            revision.analysed.set()
            self._scheduler.want(revision.uri, report.jobs)
            self._publish(revision, report)
            outstanding = [job for job, result in report.jobs.items() if result is None]
            if not outstanding:
                return
            await self._scheduler.any_finished(outstanding)
