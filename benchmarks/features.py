"""What a user waits for, in the library, in the editor and at the command line.

Usage: features.py [WORD…], to run only the workloads with one of the words in their title
"""

import asyncio
import subprocess
import sys
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from lsprotocol import types
from pygls.lsp.client import LanguageClient
from workloads import WORKLOADS

import refold_server  # noqa: F401  (it sets the garbage collector as the front ends have it)
from refold.api import analyse

REFOLD = str(Path(sys.executable).with_name("refold"))
RUNS = 5
PATIENCE = 120


class Editor:
    """A warm server, over its real protocol."""

    def __init__(self, folder):
        self.folder, self.opened = folder, set()
        self.client = LanguageClient("benchmark", "1")
        self.published = asyncio.Queue()
        self.versions = count(1)

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def _(params):
            self.published.put_nowait(params)

    async def __aenter__(self):
        await self.client.start_io(REFOLD, "serve")
        params = types.InitializeParams(types.ClientCapabilities(), root_uri=self.folder.as_uri())
        await self.client.initialize_async(params)
        self.client.initialized(types.InitializedParams())
        return self

    async def __aexit__(self, *_):
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()

    async def edit(self, name, text, code, wanted):
        """Waits until there are so many diagnostics with this code."""
        uri, version = (self.folder / name).as_uri(), next(self.versions)
        if name in self.opened:
            document = types.VersionedTextDocumentIdentifier(version, uri)
            changes = [types.TextDocumentContentChangeWholeDocument(text)]
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(document, changes)
            )
        else:
            item = types.TextDocumentItem(uri, name.partition(".")[2], version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
            self.opened.add(name)
        async with asyncio.timeout(PATIENCE):
            while True:
                params = await self.published.get()
                found = sum(diagnostic.code == code for diagnostic in params.diagnostics)
                if (params.uri, params.version) == (uri, version) and found >= wanted:
                    return


async def timed(work):
    start = perf_counter()
    await work
    return 1000 * (perf_counter() - start)


async def in_library(workload, files, wanted, _):
    findings = analyse(files, next(iter(files))).findings
    assert sum(finding.code == workload.code for finding in findings) >= wanted


async def in_editor(workload, files, wanted, editor):
    await editor.edit(*next(iter(files.items())), workload.code, wanted)


async def as_command(workload, files, _, editor):
    words = workload.command.replace("*.pddl", " ".join(files)).split()
    done = subprocess.run([REFOLD, *words], cwd=editor.folder, capture_output=True)
    assert done.stdout and done.returncode < 2, done.stderr


async def measure(workload, scale, way):
    """Each run has new names, so that no result is remembered. The first one only warms up."""
    texts, times = workload.files(scale), []
    with TemporaryDirectory() as folder:

        def saved(run):
            files = {name: text.replace("§", f"_{scale}_{run}") for name, text in texts.items()}
            for name, text in files.items():
                Path(folder, name).write_text(text, encoding="utf-8")
            return files

        saved(0)
        async with Editor(Path(folder)) as editor:
            for run in range(1 + RUNS):
                await asyncio.sleep(1 if run < 2 else 0.2)
                wanted = scale if workload.is_repeated else 1
                times.append(await timed(way(workload, saved(run), wanted, editor)))
    return f"{median(times[1:]):,.0f}"


async def hover_beside_a_search():
    text = "".join(f"example f({n}) = {n**7 % 1009}\n" for n in range(2, 12)) + "def g("
    with TemporaryDirectory() as folder:
        async with Editor(Path(folder)) as editor:
            await editor.edit("main.rps", text, "syntax", 1)
            await asyncio.sleep(1)
            document = types.TextDocumentIdentifier(Path(folder, "main.rps").as_uri())
            hover = types.HoverParams(document, types.Position(0, 8))
            ask = editor.client.text_document_hover_async
            return quantiles([await timed(ask(hover)) for _ in range(200)], n=20)[-1]


async def main(words):
    print(
        "| Milliseconds | Library | Editor | Command | Library × 10 | Editor × 10 | Command × 10 |"
    )
    print("|---|" + "---:|" * 6)
    for workload in WORKLOADS:
        if not words or any(word in workload.title for word in words):
            ways = in_library, in_editor, as_command
            cells = [await measure(workload, scale, way) for scale in (1, 10) for way in ways]
            print(f"| {workload.title} | {' | '.join(cells)} |", flush=True)
    print(f"\nHover beside a running search: {await hover_beside_a_search():.1f} ms (p95)")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
