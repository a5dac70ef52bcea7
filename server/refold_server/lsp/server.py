"""The protocol's messages, connected to the session."""

import asyncio
import os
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

from refold.analysis.finding import Fix
from refold.analysis.language import Language
from refold.analysis.registry import SUFFIXES, is_foreign, language_named, language_of
from refold.languages.source import TEXTS
from refold_server.files import source_path
from refold_server.folders import is_folder
from refold_server.gitignore import GITIGNORE
from refold_server.lsp.answers import LEGEND, Answers, workspace_symbols
from refold_server.lsp.client import can_create
from refold_server.lsp.lifetime import end_with_editor
from refold_server.lsp.refusal import Refusal, log_no_refusals
from refold_server.lsp.rendering import APPLY, REVEAL, SEARCH_LONGER
from refold_server.lsp.session import Server
from refold_server.settings import PROJECT_FILES

_NO_LANGUAGE = "", "plaintext", "py", "text"
"""What editors call the language of a document that they do not know. Some send its suffix."""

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
    log_no_refusals()
    server = Server()
    server.feature(types.INITIALIZE)(_initialize)
    server.feature(types.INITIALIZED)(_initialized)
    server.feature(types.SHUTDOWN)(_shut_down)
    server.feature(types.EXIT)(_exit)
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
    server.feature(types.TEXT_DOCUMENT_RENAME)(_rename)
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
        names = *(f"*{suffix}" for suffix in (*SUFFIXES, *TEXTS)), *PROJECT_FILES, GITIGNORE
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


def _shut_down(ls: Server, _: None = None) -> None:
    ls.is_shut_down = True
    for revision in ls.documents.revisions:
        ls.documents.close(revision.uri)


def _exit(ls: Server, _: None = None) -> None:
    """Ends the process at once, since the tasks left would write to a closed connection."""
    os._exit(0 if ls.is_shut_down else 1)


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
    ls.edits.release(_path(params.text_document.uri))
    _update(ls, params.text_document.uri, params.text_document.version)


def _update(ls: Server, uri: str, version: int) -> None:
    document, path = ls.workspace.get_text_document(uri), _path(uri)
    if language := _language(document.language_id or "", path, document.source):
        ls.documents.update(uri, path, version, document.source, language)
    else:
        _leave(ls, uri)


def _language(name: str, path: str, text: str) -> Language | None:
    """The language of a document, if it is Refold's. The suffix counts only if it has no name."""
    language = language_of(path) if name in _NO_LANGUAGE else language_named(name)
    # Once editors know Refold's name for a suffix, they use it for other programs' files too.
    if language and language.matches(path) and is_foreign(path, text):
        return None
    return language


def _closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.edits.release(_path(params.text_document.uri))
    _leave(ls, params.text_document.uri)


def _leave(ls: Server, uri: str) -> None:
    ls.documents.close(uri)
    ls.lenses_shown.pop(uri, None)
    ls.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))


def _changed_on_disk(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    for change in params.changes:
        path = _path(change.uri)
        file = Path(path)
        ls.edits.changed_on_disk(path)
        is_source = language_of(path) or file.suffix.lower() in TEXTS
        if file.name in PROJECT_FILES:
            ls.documents.refresh()
        elif file.name == GITIGNORE:
            ls.documents.changed(source_path(file.parent))
        elif is_source or is_folder(file) or not os.access(file, os.F_OK):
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
    view = await ls.view_for_edits(params.text_document.uri, _PATIENCE)
    if view is None:
        return []

    def is_safe(fix: Fix) -> bool:
        return not ls.edits.obstacle(view.parts_of(fix), view.report.texts, view.revision)

    actions = view.code_actions(params.range, is_safe)
    kinds = tuple(params.context.only or [""])  # a kind includes those that extend its name
    return [action for action in actions if action.kind and action.kind.startswith(kinds)]


async def _lenses(ls: Server, params: types.CodeLensParams) -> list[types.CodeLens]:
    uri = params.text_document.uri
    view = await ls.view(uri, _PATIENCE)
    ls.lenses_shown[uri] = view.lenses() if view else []
    return ls.lenses_shown[uri]


async def _rename(ls: Server, params: types.RenameParams) -> types.WorkspaceEdit | None:
    found = await ls.answer(params.text_document.uri, lambda a: (a.rename(params), a.client), inf)
    if found is None:
        return None
    fixes, client = found
    assert client.revision is not None
    if obstacle := ls.edits.obstacle(fixes, client.texts, client.revision):
        raise Refusal(obstacle)
    return client.edit(ls.edits.without_twins(fixes))


async def _apply(ls: Server, uri: str, version: int, start: int, title: str) -> None:
    """Applies the fix of a lens. A click on that of an older text, or a second, does nothing."""
    view = await ls.view_for_edits(uri, _PATIENCE)
    if not view or view.revision.version != version:
        return
    fix = view.fix_of_lens(start, title)
    if fix is None:
        return
    parts, texts = view.parts_of(fix), view.report.texts
    if obstacle := ls.edits.obstacle(parts, texts, view.revision):
        ls.window_show_message(types.ShowMessageParams(types.MessageType.Warning, obstacle))
        return
    action = view.action(fix, [])
    if not action.edit or not ls.edits.claim(parts, texts):
        return
    is_applied = False
    try:
        params = types.ApplyWorkspaceEditParams(action.edit, title)
        is_applied = (await ls.workspace_apply_edit_async(params)).applied
    finally:
        if not is_applied:
            for part in parts:
                ls.edits.release(part.path or "")
    if is_applied and action.command:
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
