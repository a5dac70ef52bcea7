"""One editor's session: its documents, and what it has been told."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path

from refold import __version__
from refold.analysis.inquiry import Report
from refold.ide.project import Project
from refold.languages.source import Sources
from refold_server.lsp.answers import Answers
from refold_server.lsp.client import Client
from refold_server.lsp.documents import Documents, Revision
from refold_server.lsp.edits import Edits
from refold_server.lsp.progress import progress
from refold_server.lsp.rendering import View
from refold_server.lsp.scheduler import Scheduler

T = TypeVar("T")


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts only: pygls would place incremental edits by its own idea of a line.
        super().__init__("refold", __version__, types.TextDocumentSyncKind.Full)
        self.scheduler = Scheduler(partial(progress, self))
        self.documents = Documents(self.scheduler, self._publish)
        self.edits = Edits(self.documents)
        self.is_shut_down = False
        self.lifetime: asyncio.Task[None] | None = None
        # One at a time, so that they share a table, and one that is cancelled in time never runs.
        self._answerer = ThreadPoolExecutor(1, "answers")
        self._complained: set[str] = set()
        self.lenses_shown: dict[str, list[types.CodeLens]] = {}
        """By URI, as the client last got them or was told to fetch them."""

    def client(self, revision: Revision | None, sources: Sources) -> Client:
        encoding = types.PositionEncodingKind(self.workspace.position_encoding or "utf-16")
        opened = {open_.path: (open_.uri, open_.version) for open_ in self.documents.revisions}
        return Client(
            self.client_capabilities,
            encoding.value,
            revision,
            sources,
            lambda path: opened.get(path) or (_uri(path), None),
        )

    async def view(self, uri: str, patience: float = 0) -> View | None:
        """The findings of a document's present text, after waiting `patience` seconds for jobs."""
        revision = await self.documents.current(uri, patience)
        return self._view(revision, revision.report) if revision and revision.report else None

    async def view_for_edits(self, uri: str, patience: float) -> View | None:
        """A view whose fixes fit the files, even one that has changed unknown to the server."""
        view = await self.view(uri, patience)
        if view and (outdated := self.edits.outdated(view.edited_paths(), view.report.texts)):
            for path in outdated:
                self.documents.changed(path)
            self.documents.refresh()
            return await self.view(uri, patience)
        return view

    async def answer(self, uri: str, ask: Callable[[Answers], T], limit: float) -> T | None:
        """An answer from the present texts, with no wait for their analysis.

        None for a document that is longer than `limit`, or whose language has no symbol table.
        """
        revision = next((open_ for open_ in self.documents.revisions if open_.uri == uri), None)
        if not revision or not revision.language.editing or len(revision.text) > limit:
            return None
        sources = self.documents.snapshot(revision)
        client, workspace = self.client(revision, sources), self.documents.workspace
        await workspace.listed.wait()
        project = Project(sources, revision.path, revision.language, workspace.paths(revision.path))
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._answerer, ask, Answers(project, client))

    def _view(self, revision: Revision, report: Report) -> View:
        return View(revision, report, self.client(revision, report.texts))

    def _publish(self, revision: Revision, report: Report) -> None:
        view = self._view(revision, report)
        for complaint in (*revision.settings.complaints, *view.accidents()):
            if complaint not in self._complained:
                self._complained.add(complaint)
                warning = types.ShowMessageParams(types.MessageType.Warning, complaint)
                self.window_show_message(warning)
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(revision.uri, view.diagnostics(), revision.version)
        )
        if view.client.can("workspace.code_lens.refresh_support"):
            self._announce(revision.uri, view.lenses())

    def _announce(self, uri: str, lenses: list[types.CodeLens]) -> None:
        """Tells the client of new lenses, even unasked: VS Code drops its request out of focus."""
        if lenses != self.lenses_shown.get(uri, []):
            self.lenses_shown[uri] = lenses
            self.workspace_code_lens_refresh(None)


def _uri(path: str) -> str:
    """The URI of a path. What an unsaved document imports is relative to the server's folder."""
    return (PureWindowsPath(path).drive and from_fs_path(path)) or Path(path).absolute().as_uri()
