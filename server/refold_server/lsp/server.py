"""The protocol's messages, connected to the session."""

import asyncio
import posixpath
import sys
from collections.abc import Callable
from math import inf
from pathlib import Path
from typing import Protocol, TypeVar
from urllib.parse import unquote

from lsprotocol import types
from pygls.capabilities import get_capability
from pygls.uris import to_fs_path

from refold.analysis.analyse import LANGUAGES, language_of
from refold_server.files import source_path
from refold_server.gitignore import GITIGNORE
from refold_server.lsp.client import can_create
from refold_server.lsp.language import LEGEND, Answers, workspace_symbols
from refold_server.lsp.lifetime import end_with_editor
from refold_server.lsp.rendering import APPLY, REVEAL, SEARCH_LONGER
from refold_server.lsp.session import Server
from refold_server.settings import PROJECT_FILES

_PATIENCE = 0.25
"""Seconds for which a request for fixes waits, in case a job is about to finish."""

_MAX_UNASKED = 500_000
"""A longer document gets none of the features that editors ask for by themselves."""


class _AboutDocument(Protocol):
    @property
    def text_document(self) -> types.TextDocumentIdentifier: ...


P = TypeVar("P", bound=_AboutDocument)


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
    server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)(_open_folders)
    server.feature(types.WORKSPACE_SYMBOL)(_workspace_symbols)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    kinds = [types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorExtract]
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(kinds))(_code_actions)
    server.feature(types.TEXT_DOCUMENT_CODE_LENS)(_lenses)
    server.command(APPLY)(_apply)
    server.command(REVEAL)(_reveal)
    server.command(SEARCH_LONGER)(_search_longer)
    server.command("refold.page")(_page)
    _offer_language_features(server)
    return server


def _offer_language_features(server: Server) -> None:
    def offer(
        method: str,
        answer: Callable[[Answers, P], object],
        options: object = None,
        limit: float = _MAX_UNASKED,
    ) -> None:
        @server.feature(method, options)
        async def handle(params: P) -> object:
            return await server.answer(params.text_document.uri, lambda a: answer(a, params), limit)

    offer(types.TEXT_DOCUMENT_COMPLETION, Answers.completion, types.CompletionOptions([*"(?:"]))
    signs = types.SignatureHelpOptions([*"(, "])
    offer(types.TEXT_DOCUMENT_SIGNATURE_HELP, Answers.signature_help, signs)
    offer(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, Answers.highlights)
    offer(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, Answers.symbols)
    offer(types.TEXT_DOCUMENT_FOLDING_RANGE, Answers.folds)
    offer(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, Answers.tokens, LEGEND)
    offer(types.TEXT_DOCUMENT_INLAY_HINT, Answers.hints)
    offer(types.TEXT_DOCUMENT_DEFINITION, Answers.definition, limit=inf)
    offer(types.TEXT_DOCUMENT_REFERENCES, Answers.references, limit=inf)
    offer(types.TEXT_DOCUMENT_PREPARE_RENAME, Answers.prepare_rename, limit=inf)
    offer(types.TEXT_DOCUMENT_RENAME, Answers.rename, limit=inf)
    offer(types.TEXT_DOCUMENT_FORMATTING, Answers.format, limit=inf)
    offer(types.TEXT_DOCUMENT_RANGE_FORMATTING, Answers.format_range, limit=inf)


def _initialize(ls: Server, params: types.InitializeParams) -> None:
    ls.lifetime = asyncio.create_task(end_with_editor(params.process_id))
    ls.documents.configure(params.initialization_options)


def _initialized(ls: Server, _: types.InitializedParams) -> None:
    ls.scheduler.warm_up()
    _open_folders(ls)
    can_watch = "workspace.did_change_watched_files.dynamic_registration"
    if get_capability(ls.client_capabilities, can_watch):
        names = *(f"*{suffix}" for suffix in LANGUAGES), *PROJECT_FILES, GITIGNORE
        watchers = [types.FileSystemWatcher(f"**/{name}") for name in names]
        # A folder that is renamed or deleted is reported by its own name alone.
        watchers.append(
            types.FileSystemWatcher("**/*", types.WatchKind.Create | types.WatchKind.Delete)
        )
        watch = types.Registration(
            "sources",
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
            types.DidChangeWatchedFilesRegistrationOptions(watchers),
        )
        ls.client_register_capability(types.RegistrationParams([watch]))


def _open_folders(ls: Server, _: types.DidChangeWorkspaceFoldersParams | None = None) -> None:
    uris = [folder.uri for folder in ls.workspace.folders.values()] or [ls.workspace.root_uri]
    ls.documents.workspace.open(
        [_path(uri) for uri in uris if uri], can_create(ls.client_capabilities)
    )


def _configured(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    if isinstance(params.settings, dict) and "refold" in params.settings:
        ls.documents.configure(params.settings["refold"])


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
    ls.lenses_shown.pop(uri, None)
    ls.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))


def _changed_on_disk(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    for change in params.changes:
        file = Path(path := _path(change.uri))
        if file.name in PROJECT_FILES:
            ls.documents.refresh()
        elif file.name == GITIGNORE:
            ls.documents.changed(source_path(file.parent))
        elif language_of(path) or not file.is_file():
            ls.documents.changed(path)


async def _workspace_symbols(
    ls: Server, params: types.WorkspaceSymbolParams
) -> list[types.SymbolInformation]:
    await ls.documents.workspace.listed.wait()
    sources, paths = ls.documents.snapshot(), ls.documents.workspace.paths()
    client = ls.client(None, sources)
    return await asyncio.to_thread(workspace_symbols, sources, paths, params.query, client)


async def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    uri = params.text_document.uri
    view = await ls.view(uri)
    found = await asyncio.to_thread(view.hover, params.position) if view else None
    return found or await ls.answer(uri, lambda answers: answers.hover(params), _MAX_UNASKED)


async def _code_actions(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    view = await ls.view(params.text_document.uri, _PATIENCE)
    actions = view.code_actions(params.range) if view else []
    kinds = tuple(params.context.only or [""])  # a kind includes those that extend its name
    return [action for action in actions if action.kind and action.kind.startswith(kinds)]


async def _lenses(ls: Server, params: types.CodeLensParams) -> list[types.CodeLens]:
    view = await ls.view(uri := params.text_document.uri, _PATIENCE)
    ls.lenses_shown[uri] = view.lenses() if view else []
    return ls.lenses_shown[uri]


async def _apply(ls: Server, uri: str, version: int, start: int, title: str) -> None:
    view = await ls.view(uri, _PATIENCE)
    is_current = view and view.revision.version == version
    action = view.action_of_lens(start, title) if view and is_current else None
    if action and action.edit:
        params = types.ApplyWorkspaceEditParams(action.edit, title)
        result = await ls.workspace_apply_edit_async(params)
        if result.applied and action.command:
            await _reveal(ls, *map(str, action.command.arguments or ()))


async def _reveal(ls: Server, uri: str) -> None:
    await ls.window_show_document_async(types.ShowDocumentParams(uri, take_focus=True))


def _search_longer(ls: Server, uri: str) -> None:
    ls.documents.search_longer(uri)


async def _page(ls: Server, uri: str, *place: int) -> str | None:
    """HTML for a whole document, or for a line and a column in it."""
    view = await ls.view(uri, _PATIENCE)
    position = types.Position(*place) if place else None
    return await asyncio.to_thread(view.page, position) if view else None


def _path(uri: str) -> str:
    """The engine's name for a document. One that is not a file goes by its URI."""
    path = to_fs_path(uri)
    return posixpath.normpath(unquote(uri)) if path is None else source_path(Path(path))
