"""The open documents, each with the findings for its present text and for no other."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

from refold.analysis.analyse import Report, analyse
from refold_server.files import Snapshot
from refold_server.lsp.scheduler import Scheduler

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Revision:
    """One state of a document and of what it imports. An edit makes a new revision."""

    uri: str
    path: str
    version: int
    text: str
    report: Report | None = None
    analysed: asyncio.Event = field(default_factory=asyncio.Event)
    settled: asyncio.Event = field(default_factory=asyncio.Event)
    """Set once no job is outstanding."""


class Documents:
    def __init__(self, scheduler: Scheduler, publish: Callable[[Revision, Report], None]) -> None:
        self._scheduler, self._publish = scheduler, publish
        self._open: dict[str, tuple[Revision, asyncio.Task[None]]] = {}
        self._analyser = ThreadPoolExecutor(1, "analysis")  # a large file must not hold up requests

    def update(self, uri: str, path: str, version: int, text: str) -> None:
        self._start(Revision(uri, path, version, text))
        self.changed(path)

    def close(self, uri: str) -> None:
        if uri in self._open:
            revision, task = self._open.pop(uri)
            task.cancel()
            self._scheduler.want(uri, ())
            self.changed(revision.path)

    def changed(self, path: str) -> None:
        """Look again at the documents that depend on a file."""
        for old, _ in list(self._open.values()):
            if old.path != path and (old.report is None or path in old.report.sources):
                self._start(Revision(old.uri, old.path, old.version, old.text))

    async def current(self, uri: str, patience: float = 0) -> Revision | None:
        """The revision that a request was made for, or None if it is outdated before it is ready.

        Waits `patience` seconds more for outstanding jobs.
        """
        if uri not in self._open:
            return None
        revision = self._open[uri][0]
        await revision.analysed.wait()
        if patience:
            with suppress(TimeoutError):
                await asyncio.wait_for(revision.settled.wait(), patience)
        return revision if uri in self._open and self._open[uri][0] is revision else None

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
        buffers = {other.path: other.text for other, _ in self._open.values()}
        snapshot = Snapshot(buffers | {revision.path: revision.text})
        loop = asyncio.get_running_loop()
        while True:
            results = self._scheduler.results.copy()
            revision.report = report = await loop.run_in_executor(
                self._analyser, analyse, snapshot, revision.path, results.get
            )
            revision.analysed.set()
            self._scheduler.want(revision.uri, report.jobs)
            self._publish(revision, report)
            outstanding = [job for job, result in report.jobs.items() if result is None]
            if not outstanding:
                return
            await self._scheduler.any_finished(outstanding)
