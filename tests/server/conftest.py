"""An editor for the tests: pytest-lsp's client, with the text of its buffers."""

import asyncio
import re
import sys
from itertools import count
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

CONFIG = ClientServerConfig([str(Path(sys.executable).with_name("refold")), "serve", "--stdio"])
CLIENTS = {"utf-16": "visual-studio-code", "utf-8": "neovim"}


class Editor:
    """It counts positions by itself, so that it checks the server's mapper."""

    def __init__(self, client, encoding):
        self.client, self.texts, self.versions = client, {}, count(1)
        self.codec, self.unit = ("utf-8", 1) if encoding == "utf-8" else ("utf-16-le", 2)

    def type(self, uri, text):
        """Returns the new version."""
        version = next(self.versions)
        if uri in self.texts:
            document = types.VersionedTextDocumentIdentifier(version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = types.TextDocumentItem(uri, "rps", version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[uri] = text
        self.client.diagnostics.pop(uri, None)
        return version

    def close(self, uri):
        del self.texts[uri]
        document = types.TextDocumentIdentifier(uri)
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))

    async def until(self, condition):
        async with asyncio.timeout(20):
            while not condition():
                await asyncio.sleep(0.002)

    async def diagnostics(self, uri, codes):
        """Once their codes are these."""

        def current():
            found = self.client.diagnostics.get(uri)
            return None if found is None else sorted(diagnostic.code for diagnostic in found)

        try:
            await self.until(lambda: current() == sorted(codes))
        except TimeoutError:
            assert current() == sorted(codes), self.client.diagnostics.get(uri)
        return self.client.diagnostics[uri]

    async def hover(self, uri, offset):
        params = types.HoverParams(types.TextDocumentIdentifier(uri), self.position(uri, offset))
        hover = await self.client.text_document_hover_async(params)
        return hover and hover.contents.value

    async def actions(self, uri, range_):
        document, context = types.TextDocumentIdentifier(uri), types.CodeActionContext([])
        params = types.CodeActionParams(document, range_, context)
        return list(await self.client.text_document_code_action_async(params))

    def edits(self, uri, action):
        edit = action.edit
        edits = edit.changes[uri] if edit.changes else edit.document_changes[0].edits
        return [(*self.offsets(uri, e.range), e.new_text) for e in edits]

    def position(self, uri, offset):
        lines = re.split(r"\r\n|\r|\n", self.texts[uri][:offset])
        return types.Position(len(lines) - 1, len(lines[-1].encode(self.codec)) // self.unit)

    def offsets(self, uri, range_):
        text = self.texts[uri]
        starts = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text))]
        return [
            starts[p.line]
            + len(
                text[starts[p.line] :]
                .encode(self.codec)[: p.character * self.unit]
                .decode(self.codec)
            )
            for p in (range_.start, range_.end)
        ]


@pytest_lsp.fixture(config=CONFIG, params=list(CLIENTS), scope="module", loop_scope="module")
async def client(request, lsp_client: LanguageClient):
    capabilities = client_capabilities(CLIENTS[request.param])
    capabilities.general = types.GeneralClientCapabilities(position_encodings=[request.param])
    capabilities.workspace.did_change_watched_files = None
    result = await lsp_client.initialize_session(types.InitializeParams(capabilities))
    assert result.capabilities.position_encoding == request.param
    lsp_client.editor = Editor(lsp_client, request.param)
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(client):
    yield client.editor
    for uri in list(client.editor.texts):
        client.editor.close(uri)
