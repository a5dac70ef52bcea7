"""An editor with a server of its own, for tests that harm it or give it a workspace."""

import asyncio
import sys
from contextlib import asynccontextmanager, suppress

import psutil
from lsprotocol import types
from pytest_lsp import client_capabilities, make_test_lsp_client

from editor import CONFIG, Editor


class Session(Editor):
    def __init__(self, client):
        super().__init__(client, "utf-16")
        self.server = psutil.Process(client._server.pid)
        self.process = client._server
        self.connection = client._server.stdin

    def changed_on_disk(self, *paths):
        kinds = types.FileChangeType
        events = [
            types.FileEvent(path.as_uri(), kinds.Changed if path.exists() else kinds.Deleted)
            for path in paths
        ]
        self.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams(events))


@asynccontextmanager
async def session(root=None, command=CONFIG.server_command, failures=0, **parameters):
    """`failures` is how many exceptions the server and its workers log."""
    client = make_test_lsp_client()
    client.applied, client.applies = [], True

    @client.feature(types.WORKSPACE_APPLY_EDIT)
    def apply(params):
        """Only notes the edit. A test that wants the text changed types it."""
        client.applied.append(params.edit)
        return types.ApplyWorkspaceEditResult(client.applies)

    await client.start_io(*command)
    client._stderr_forwarder.cancel()
    log = asyncio.create_task(client._server.stderr.read())
    capabilities = client_capabilities("visual-studio-code")
    capabilities.workspace.did_change_watched_files = None
    capabilities.window.show_document = None  # lsprotocol misreads an action that has a command
    capabilities.workspace.code_lens = None
    capabilities.experimental = {"refoldPictures": True}
    folders = [types.WorkspaceFolder(root.as_uri(), "root")] if root else None
    try:
        await client.initialize_session(
            types.InitializeParams(capabilities, workspace_folders=folders, **parameters)
        )
        yield Session(client)
    finally:
        client._stop_event.set()
        with suppress(ProcessLookupError):
            client._server.kill()
        await client.stop()
        print((await log).decode(), file=sys.stderr)
    assert log.result().count(b"Traceback") == failures
