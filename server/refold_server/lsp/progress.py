"""The editor's progress bar, with its cancel button."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from uuid import uuid4

from lsprotocol import types
from pygls.capabilities import get_capability
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer


@asynccontextmanager
async def progress(
    server: LanguageServer, title: str, cancel: Callable[[], None]
) -> AsyncIterator[None]:
    """Shows a bar during the block, without waiting for the client, which may never answer."""
    if not get_capability(server.client_capabilities, "window.work_done_progress"):
        yield
        return
    bars, token = server.work_done_progress, str(uuid4())

    async def show() -> None:
        with suppress(JsonRpcException):
            await asyncio.shield(bars.create_async(token))
            bars.begin(token, types.WorkDoneProgressBegin(title, cancellable=True))
            bars.tokens[token].add_done_callback(lambda _: cancel())
            try:
                await asyncio.Future()
            finally:
                bars.end(token, types.WorkDoneProgressEnd())

    shown = asyncio.create_task(show())
    try:
        yield
    finally:
        shown.cancel()
