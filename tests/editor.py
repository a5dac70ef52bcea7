"""An editor for the tests: pytest-lsp's client, with the text of its buffers."""

import asyncio
import re
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

from lsprotocol import types
from pytest_lsp import ClientServerConfig

CONFIG = ClientServerConfig([str(Path(sys.executable).with_name("refold")), "serve", "--stdio"])
LANGUAGES = {".py": "python", ".pddl": "pddl", ".rules": "rules"}


class Editor:
    """It counts positions by itself, so that it checks the server's mapper."""

    def __init__(self, client, encoding):
        self.client, self.texts, self.versions = client, {}, count(1)
        self.codec, self.unit = ("utf-8", 1) if encoding == "utf-8" else ("utf-16-le", 2)

    def type(self, uri, text, language=None):
        """Returns the new version. Unless it is given, the language goes by the suffix."""
        version = next(self.versions)
        if uri in self.texts:
            document = types.VersionedTextDocumentIdentifier(version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(document, [change])
            )
        else:
            language = language or LANGUAGES.get(Path(uri).suffix.lower(), "rps")
            item = types.TextDocumentItem(uri, language, version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[uri] = text
        self.client.diagnostics.pop(uri, None)
        return version

    def close(self, uri):
        del self.texts[uri]
        document = types.TextDocumentIdentifier(uri)
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))

    async def until(self, condition):
        async with asyncio.timeout(15):
            while not condition():
                await asyncio.sleep(0.002)

    async def diagnostics(self, uri, codes, fragments=(), hints=True):
        """Once their codes are these, and their messages have these fragments."""

        def current():
            found = self.client.diagnostics.get(uri)
            return found and [
                d for d in found if hints or d.severity != types.DiagnosticSeverity.Hint
            ]

        def is_ready():
            if (found := current()) is None or sorted(d.code for d in found) != sorted(codes):
                return False
            return all(any(fragment in d.message for d in found) for fragment in fragments)

        with suppress(TimeoutError):
            await self.until(is_ready)
        assert is_ready(), current()
        return current()

    async def hover(self, uri, offset):
        params = types.HoverParams(types.TextDocumentIdentifier(uri), self.position(uri, offset))
        hover = await self.client.text_document_hover_async(params)
        return hover and hover.contents.value

    async def ask(self, request, uri, offset=None, **more):
        """Any request about a document, or about a place in it."""
        method = f"textDocument/{request}"
        more |= {} if offset is None else {"position": self.position(uri, offset)}
        document = types.TextDocumentIdentifier(uri)
        params = types.METHOD_TO_TYPES[method][2](text_document=document, **more)
        return await self.client.protocol.send_request_async(method, params)

    async def run(self, command):
        params = types.ExecuteCommandParams(command.command, command.arguments)
        await self.client.workspace_execute_command_async(params)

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
