"""The open documents, each with the findings for its present text and for no other."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from refold.analysis.analyse import analyse
from refold.analysis.finding import Finding, Severity
from refold.analysis.inquiry import Report
from refold.analysis.language import Language
from refold.analysis.setting import Setting, Suggestion
from refold.jobs import AnyJob, Result
from refold.languages.source import Span
from refold.synthesis.task import Choice
from refold_server.files import Snapshot
from refold_server.lsp.scheduler import Scheduler
from refold_server.lsp.timed import Timed
from refold_server.lsp.workspace import Workspace
from refold_server.settings import MAX_SECONDS, Settings, settings_in

_LONGER = 6
"""The factor by which a request to search longer raises the time allowed."""

_LARGE, _PAUSE = 40_000, 0.4
"""In a text of more characters, analogies are sought only once typing pauses for these seconds."""

_FAILURE = Finding(
    Span(0, 0), "failure", Severity.WARNING, "Refold failed on this text; its log has the details"
)
"""It takes the place of the findings, which would otherwise be those of an older text."""

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Revision:
    """One state of a document and of what it imports. An edit makes a new revision."""

    uri: str
    path: str
    version: int
    text: str
    language: Language
    settings: Settings = field(default_factory=Settings)
    report: Report | None = None
    analysed: asyncio.Event = field(default_factory=asyncio.Event)
    settled: asyncio.Event = field(default_factory=asyncio.Event)
    """Set once no job is outstanding."""

    def again(self) -> "Revision":
        return Revision(self.uri, self.path, self.version, self.text, self.language)


class Documents:
    """Analyses each open document, and again when it, its sources or its jobs change."""

    def __init__(self, scheduler: Scheduler, publish: Callable[[Revision, Report], None]) -> None:
        self.workspace = Workspace(self._buffers, self.refresh)
        self._configured = Settings()
        self._extended: dict[str, dict[AnyJob, float]] = {}
        self._scheduler, self._publish = scheduler, publish
        self._open: dict[str, tuple[Revision, asyncio.Task[None]]] = {}
        self._offered: dict[str, dict[str, Choice]] = {}
        self._analyser = ThreadPoolExecutor(1, "analysis")  # a large file must not hold up requests

    def update(self, uri: str, path: str, version: int, text: str, language: Language) -> None:
        is_new = uri not in self._open
        is_slow = language.has_slow_analogies and len(text) > _LARGE
        pause = _PAUSE if is_slow and not is_new else 0
        self._start(Revision(uri, path, version, text, language), pause)
        self._restart_users_of(path)
        # A document reads its own definitions from its text, so only others need it remembered.
        self.workspace.changed(path, at_once=is_new or len(self._open) > 1)

    def close(self, uri: str) -> None:
        if uri in self._open:
            revision, task = self._open.pop(uri)
            task.cancel()
            self._offered.pop(uri, None)
            self._extended.pop(uri, None)
            self._scheduler.want(uri, ())
            self.changed(revision.path)

    def changed(self, path: str) -> None:
        """Notes that a file has changed, on disk or because its buffer has closed."""
        self._restart_users_of(path)
        self.workspace.changed(path)

    def configure(self, given: object) -> None:
        """Replaces the editor's own settings."""
        self._configured = Settings().updated(given, "Refold's settings")
        self.refresh()

    def refresh(self) -> None:
        for old in self.revisions:
            self._start(old.again())

    def search_longer(self, uri: str) -> None:
        """Gives more time to each of the document's jobs that was cut short."""
        revision = self._latest(uri)
        if revision is None or revision.report is None:
            return
        extended = self._extended.setdefault(uri, {})
        for job, result in revision.report.jobs.items():
            if result and result.stop:
                seconds = self._timed(job, revision).seconds
                extended[job] = min(_LONGER * seconds, MAX_SECONDS)
        self._start(revision.again())

    @property
    def revisions(self) -> list[Revision]:
        return [revision for revision, _ in self._open.values()]

    def is_unedited(self, revision: Revision) -> bool:
        return revision.uri in self._open and self._open[revision.uri][0].text == revision.text

    def snapshot(self, revision: Revision | None = None) -> Snapshot:
        """The present texts. If two documents have one path, that has this revision's text."""
        return Snapshot(self._buffers() | ({revision.path: revision.text} if revision else {}))

    async def current(self, uri: str, patience: float = 0) -> Revision | None:
        """The latest revision of the text that a request was made for. None if that is edited.

        Waits `patience` seconds more for outstanding jobs.
        """
        asked = revision = self._latest(uri)
        while asked and revision and revision.version == asked.version:
            await revision.analysed.wait()
            if patience:
                with suppress(TimeoutError):
                    await asyncio.wait_for(revision.settled.wait(), patience)
            if self._latest(uri) is revision:
                return revision
            revision = self._latest(uri)
        return None

    def _latest(self, uri: str) -> Revision | None:
        return self._open[uri][0] if uri in self._open else None

    def _buffers(self) -> dict[str, str]:
        return {revision.path: revision.text for revision in self.revisions}

    def _restart_users_of(self, path: str) -> None:
        for old in self.revisions:
            uses = old.report is None or any(
                source == path or source.startswith(f"{path}/") for source in old.report.sources
            )
            if old.path != path and uses:
                self._start(old.again())

    def _timed(self, job: AnyJob, revision: Revision) -> Timed:
        extended = self._extended.get(revision.uri, {})
        return Timed(job, extended.get(job, revision.settings.timeout))

    def _start(self, revision: Revision, pause: float = 0) -> None:
        if revision.uri in self._open:
            self._open[revision.uri][1].cancel()

        def finish(task: asyncio.Task[None]) -> None:
            revision.analysed.set()
            revision.settled.set()
            if not task.cancelled() and (error := task.exception()):
                _log.error("could not analyse %s", revision.uri, exc_info=error)
                if self._open.get(revision.uri) == (revision, task):
                    revision.report = Report(revision.text, [_FAILURE], {}, frozenset(), {}, {})
                    self._publish(revision, revision.report)

        task = asyncio.create_task(self._follow(revision, pause))
        task.add_done_callback(finish)
        self._open[revision.uri] = revision, task

    async def _follow(self, revision: Revision, pause: float) -> None:
        """Analyses, at first without analogies if there is a pause. An edit cancels this."""
        snapshot = self.snapshot(revision)
        earlier = self._offered.get(revision.uri, {})
        settings = replace(self._configured, root=self.workspace.root_of(revision.path))
        file = Path(revision.path)
        if file.is_absolute():
            settings = settings_in(file.parent, snapshot, settings)
        revision.settings = settings
        setting = replace(self.workspace.setting(revision.path, settings), earlier=earlier)
        if pause:
            quick = replace(setting, muted=setting.muted | {Suggestion.ANALOGIES})
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self._settle(revision, snapshot, quick)
                    revision.settled.set()  # no request waits for the pause
                    await asyncio.sleep(pause)
            revision.settled.clear()
        await self._settle(revision, snapshot, setting)

    async def _settle(self, revision: Revision, snapshot: Snapshot, setting: Setting) -> None:
        """Analyses, and again whenever jobs finish, until none is outstanding."""
        loop = asyncio.get_running_loop()

        def known(job: AnyJob) -> Result | None:
            return results.get(self._timed(job, revision))

        while True:
            results, start = self._scheduler.results.copy(), loop.time()
            revision.report = report = await loop.run_in_executor(
                self._analyser, analyse, snapshot, revision.path, known, setting, revision.language
            )
            self._offered[revision.uri] = report.choices
            revision.analysed.set()
            jobs = {self._timed(job, revision): result for job, result in report.jobs.items()}
            self._scheduler.want(revision.uri, jobs)
            self._publish(revision, report)
            outstanding = [job for job, result in jobs.items() if result is None]
            if not outstanding:
                return
            # An analysis for each of several quick jobs would take longer than the jobs do.
            await self._scheduler.any_finished(outstanding, grace=loop.time() - start)
