"""What a user waits for: the server over its real protocol, and the command as a whole process."""

import asyncio
import re
import subprocess
import sys
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from lsprotocol import types
from pygls.lsp.client import LanguageClient

REFOLD = str(Path(sys.executable).with_name("refold"))
SAMPLES = sorted((Path(__file__).parent.parent / "samples").glob("*.rps"))
URI = "untitled:benchmark"
DOCUMENT = types.TextDocumentIdentifier(URI)
RUNS = 9


class Editor:
    def __init__(self):
        self.client = LanguageClient("benchmark", "1")
        self.published = asyncio.Queue()
        self.versions = count(1)

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def _(params):
            self.published.put_nowait(params)

    async def start(self):
        await self.client.start_io(REFOLD, "serve")
        await self.client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
        self.client.initialized(types.InitializedParams())
        item = types.TextDocumentItem(URI, "rps", 0, "")
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        await asyncio.sleep(1)

    async def stop(self):
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()

    async def edit(self, text, code, wanted):
        """Waits until there are so many diagnostics with this code, and returns the last."""
        version = next(self.versions)
        document = types.VersionedTextDocumentIdentifier(version, URI)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        while True:
            params = await self.published.get()
            found = [diagnostic for diagnostic in params.diagnostics if diagnostic.code == code]
            if params.version == version and len(found) >= wanted:
                return found[-1]


async def timed(work):
    start = perf_counter()
    await work
    return 1000 * (perf_counter() - start)


async def quick_fix(editor, text, run):
    """Every function gets a new name, so that no result is remembered."""
    shown = set(re.findall(r"^(?:example|trace) (\w+)", text, re.MULTILINE))
    names = shown - set(re.findall(r"^def (\w+)", text, re.MULTILINE))
    text = re.sub(rf"\b({'|'.join(names)})\(", rf"\g<1>{run}(", text)
    diagnostic = await editor.edit(text, "scheme-found", len(names))
    params = types.CodeActionParams(DOCUMENT, diagnostic.range, types.CodeActionContext([]))
    assert await editor.client.text_document_code_action_async(params)


async def main():
    editor = Editor()
    await editor.start()
    print("| What | Median | Worst |\n|---|---:|---:|")
    for sample in SAMPLES:
        text = sample.read_text(encoding="utf-8")
        times = [await timed(quick_fix(editor, text, run)) for run in range(RUNS)]
        print(
            f"| Edit to quick-fix, `{sample.name}` | {median(times):.0f} ms | {max(times):.0f} ms |"
        )

    long = "".join(
        f"def f{n}([]) = {n}\ndef f{n}([x, *xs]) = x * {n} + f{n}(xs)\nexample f{n}([0]) = {n}\n\n"
        for n in range(500)
    )
    await editor.edit(long + "def g(", "syntax", 1)
    await asyncio.sleep(2)
    times = [await timed(editor.edit(f"{long}def g{n}(", "syntax", 1)) for n in range(RUNS)]
    print(f"| Edit to error, 2,000 lines | {median(times):.0f} ms | {max(times):.0f} ms |")

    busy = "example nsum(3) = ((0 - 1) - 2) - 3\ndef spin(n) = spin(n + 1)\nexample spin(0) = 0"
    await editor.edit(busy, "scheme-found", 1)
    hover = types.HoverParams(DOCUMENT, types.Position(0, 9))
    times = [await timed(editor.client.text_document_hover_async(hover)) for _ in range(300)]
    p95 = quantiles(times, n=20)[-1]
    print(f"| Hover beside a busy worker | {median(times):.1f} ms | {p95:.1f} ms (p95) |")
    await editor.stop()

    for command in "check", "learn":
        call = [REFOLD, command, SAMPLES[0].with_name("clearblock.rps")]
        work = (
            asyncio.to_thread(subprocess.run, call, capture_output=True, check=True)
            for _ in range(RUNS)
        )
        times = [await timed(one) for one in work]
        print(
            f"| `refold {command}`, whole process | {median(times):.0f} ms | {max(times):.0f} ms |"
        )


if __name__ == "__main__":
    asyncio.run(main())
