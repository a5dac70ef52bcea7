"""The protocol's messages, connected to the open documents."""

import sys
from functools import partial
from pathlib import Path

from lsprotocol import types
from pygls.capabilities import get_capability
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from refold import __version__
from refold.analysis.analyse import LANGUAGES, language_of
from refold.analysis.inquiry import Report
from refold_server.files import source_path
from refold_server.lsp.documents import Documents, Revision
from refold_server.lsp.progress import progress
from refold_server.lsp.rendering import View
from refold_server.lsp.scheduler import Scheduler
from refold_server.settings import PROJECT_FILES

_PATIENCE = 0.25
"""Seconds for which a request for fixes waits, in case a job is about to finish."""


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts only: pygls would place incremental edits by its own idea of a line.
        super().__init__("refold", __version__, types.TextDocumentSyncKind.Full)
        self.scheduler = Scheduler(partial(progress, self))
        self.documents = Documents(self.scheduler, self._publish)
        self._complained: set[str] = set()

    async def view(self, uri: str, patience: float = 0) -> View | None:
        revision = await self.documents.current(uri, patience)
        return self._view(revision, revision.report) if revision and revision.report else None

    def _view(self, revision: Revision, report: Report) -> View:
        encoding = types.PositionEncodingKind(self.workspace.position_encoding or "utf-16")
        client = self.client_capabilities
        pictures = isinstance(client.experimental, dict) and "refoldPictures" in client.experimental
        return View(revision, report, client, encoding.value, self._locate, pictures)

    def _locate(self, path: str) -> tuple[str, int | None]:
        revision = self.documents.revision_of(path)
        return (revision.uri, revision.version) if revision else (Path(path).as_uri(), None)

    def _publish(self, revision: Revision, report: Report) -> None:
        for complaint in revision.settings.complaints:
            if complaint not in self._complained:
                self._complained.add(complaint)
                warning = types.ShowMessageParams(types.MessageType.Warning, complaint)
                self.window_show_message(warning)
        diagnostics = self._view(revision, report).diagnostics()
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(revision.uri, diagnostics, revision.version)
        )


def create_server() -> Server:
    sys.setswitchinterval(0.001)  # so that requests get their turn beside the analysis thread
    server = Server()
    server.feature(types.INITIALIZE)(_initialize)
    server.feature(types.INITIALIZED)(_initialized)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_opened)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_edited)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_changed_on_disk)
    server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)(_configured)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    options = types.CodeActionOptions(
        [types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorExtract]
    )
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)(_code_actions)
    return server


def _initialize(ls: Server, params: types.InitializeParams) -> None:
    ls.documents.configure(params.initialization_options)


def _configured(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    if isinstance(params.settings, dict) and "refold" in params.settings:
        ls.documents.configure(params.settings["refold"])


def _initialized(ls: Server, _: types.InitializedParams) -> None:
    ls.scheduler.warm_up()
    uris = [folder.uri for folder in ls.workspace.folders.values()] or [ls.workspace.root_uri]
    operations = get_capability(
        ls.client_capabilities, "workspace.workspace_edit.resource_operations"
    )
    can_create = types.ResourceOperationKind.Create in (operations or ()) and bool(
        get_capability(ls.client_capabilities, "workspace.workspace_edit.document_changes")
    )
    ls.documents.workspace.open([_path(uri) for uri in uris if uri], can_create)
    can_watch = "workspace.did_change_watched_files.dynamic_registration"
    if get_capability(ls.client_capabilities, can_watch):
        names = *(f"*{suffix}" for suffix in LANGUAGES), *PROJECT_FILES
        watchers = [types.FileSystemWatcher(f"**/{name}") for name in names]
        watch = types.Registration(
            "sources",
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
            types.DidChangeWatchedFilesRegistrationOptions(watchers),
        )
        ls.client_register_capability(types.RegistrationParams([watch]))


def _opened(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    _update(ls, params.text_document.uri, params.text_document.version)


def _edited(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    _update(ls, params.text_document.uri, params.text_document.version)


def _update(ls: Server, uri: str, version: int) -> None:
    """A name with no suffix, as of an unsaved document, leaves the language to the editor."""
    document, path = ls.workspace.get_text_document(uri), _path(uri)
    language = language_of(path) if Path(path).suffix else document.language_id
    if language and language in LANGUAGES.values():
        ls.documents.update(uri, path, version, document.source, language)


def _closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    ls.documents.close(uri)
    ls.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))


def _changed_on_disk(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    for change in params.changes:
        if Path(path := _path(change.uri)).name in PROJECT_FILES:
            ls.documents.refresh()
        else:
            ls.documents.changed(path)


async def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    view = await ls.view(params.text_document.uri)
    return view.hover(params.position) if view else None


async def _code_actions(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    view = await ls.view(params.text_document.uri, _PATIENCE)
    actions = view.code_actions(params.range) if view else []
    kinds = tuple(params.context.only or [""])  # a kind includes those that extend its name
    return [action for action in actions if action.kind and action.kind.startswith(kinds)]


def _path(uri: str) -> str:
    """The engine's name for a document. One that is not a file goes by its URI."""
    path = to_fs_path(uri)
    return uri if path is None else source_path(Path(path))
