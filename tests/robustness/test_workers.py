"""A lost worker costs one job and gives one message, and none outlives the editor or the server."""

import asyncio
import sys
from contextlib import suppress
from subprocess import PIPE

import psutil
import pytest

from sessions import session

URI = "untitled:Untitled-1"
WORKED = "example nsum(3) = ((0 - 1) - 2) - 3\n"
ENDLESS = "def spin(n) = spin(n + 1)\nexample spin(0) = 0\n"
HOARDING = "def hoard(n) = ['x' * 3000 + str(n), *hoard(n + 1)]\nexample hoard(0) = []\n"
PATTERNLESS = "def f(n): ...\n" + "".join(
    f"assert f({n}) == {value}\n" for n, value in enumerate([907, 13, 5521, 86, 3, 7919, 441])
)
NO_REPAIRS = {"suggest": {"repairs": False}}
WITH_LITTLE_MEMORY = (
    "from refold_server.lsp import pool, server;"
    "pool.MAX_BYTES = 80 << 20; server.create_server().start_io()"
)
WITH_A_BUG = (
    "from refold_server.lsp import documents, server; analyse = documents.analyse;"
    "documents.analyse = lambda s, p, *more: 1 / 0 if s[p] == 'bug' else analyse(s, p, *more);"
    "server.create_server().start_io()"
)


async def busy_worker(editor, text=ENDLESS, uri=URI):
    """The one that a long job for this text runs in."""
    editor.type(uri, text)
    await editor.until(lambda: any(editor.client.progress_reports.values()))
    workers = editor.server.children()
    while True:
        before = [worker.cpu_times().user for worker in workers]
        await asyncio.sleep(0.2)
        busy = [w for w, time in zip(workers, before, strict=True) if w.cpu_times().user > time]
        if len(busy) == 1:
            return busy[0]


async def assert_still_learns(editor):
    editor.type(URI, WORKED.replace("nsum", "afterwards"))
    await editor.diagnostics(URI, ["scheme-found"])


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


async def assert_gone_in_two_seconds(editor, processes):
    try:
        await asyncio.wait_for(editor.until(lambda: all(map(is_gone, processes))), 2)
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()


async def test_a_killed_worker():
    async with session(initialization_options=NO_REPAIRS) as editor:
        (await busy_worker(editor, WORKED + ENDLESS)).kill()
        message = "spin(0) did not finish: it ended at a failure of its worker process"
        await editor.diagnostics(URI, ["scheme-found", "example-failed"], [message])
        await assert_still_learns(editor)
        assert editor.client.messages == []


async def test_a_loss_that_no_diagnostic_shows_is_told_once():
    async with session() as editor:
        (await busy_worker(editor, PATTERNLESS, "untitled:stub.py")).kill()
        await editor.until(lambda: editor.client.messages)
        editor.type("untitled:stub.py", PATTERNLESS + "\n")
        await assert_still_learns(editor)
        (shown,) = editor.client.messages
        assert shown.message.startswith("Searching for f ended at a failure of its worker process")


async def test_a_worker_that_hangs():
    async with session(initialization_options=NO_REPAIRS | {"timeout": 3}) as editor:
        (worker := await busy_worker(editor)).suspend()
        await editor.diagnostics(URI, ["example-failed"], ["worker process that stopped answering"])
        await assert_gone_in_two_seconds(editor, [worker])
        await assert_still_learns(editor)


async def test_a_worker_over_its_memory_limit():
    command = [sys.executable, "-c", WITH_LITTLE_MEMORY]
    async with session(command=command, initialization_options=NO_REPAIRS) as editor:
        editor.type(URI, WORKED + HOARDING)
        await editor.diagnostics(URI, ["scheme-found", "example-failed"], ["the memory limit"])
        await assert_still_learns(editor)
        assert editor.client.messages == []


async def test_a_failed_analysis_leaves_no_old_findings():
    async with session(command=[sys.executable, "-c", WITH_A_BUG], failures=1) as editor:
        await assert_still_learns(editor)
        editor.type(URI, "bug")
        await editor.diagnostics(URI, ["failure"])
        await assert_still_learns(editor)


async def test_idle_workers_that_died_cost_nothing():
    async with session() as editor:
        await editor.until(lambda: len(editor.server.children()) == 3)
        for worker in editor.server.children():
            worker.kill()
        await editor.until(lambda: not editor.server.children())
        await asyncio.sleep(0.1)
        await assert_still_learns(editor)


@pytest.mark.parametrize("hangs", [False, True])
async def test_workers_end_with_the_server(hangs):
    if hangs and sys.platform != "linux":
        pytest.skip("elsewhere, a worker has to notice by itself")
    async with session() as editor:
        worker = await busy_worker(editor)
        if hangs:
            worker.suspend()
        workers = editor.server.children()
        editor.server.kill()
        await assert_gone_in_two_seconds(editor, workers)


async def test_all_ends_with_the_connection_even_during_a_long_analysis():
    async with session() as editor:
        await busy_worker(editor)
        editor.type("untitled:long", "".join(f"def f{n}(x) = x + {n}\n" for n in range(70_000)))
        await editor.connection.drain()
        await asyncio.sleep(0.3)
        everyone = [editor.server, *editor.server.children()]
        editor.connection.close()
        await assert_gone_in_two_seconds(editor, everyone)


async def test_all_ends_with_an_editor_that_leaves_the_connection_open():
    with psutil.Popen([sys.executable, "-c", "input()"], stdin=PIPE) as owner:
        async with session(process_id=owner.pid) as editor:
            await busy_worker(editor)
            everyone = [editor.server, *editor.server.children()]
            owner.kill()
            await assert_gone_in_two_seconds(editor, everyone)


async def test_an_editor_that_is_out_of_sight_is_not_taken_for_dead():
    async with session(process_id=2**31 - 1) as editor:
        await assert_still_learns(editor)
