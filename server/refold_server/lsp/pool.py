"""Warm worker processes. One that dies, hangs or grows too large costs its job, and is replaced."""

import asyncio
import logging
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from refold.budget import StopReason
from refold.jobs import Job, Result
from refold_server import worker
from refold_server.system import resident_bytes

MAX_BYTES = 2 << 30
"""The memory that a worker may use."""

_MAX_IDLE_BYTES = 300 << 20
"""Python seldom gives memory back, so a worker that a job has left larger than this is replaced."""

_GRACE_SECONDS = 1.0
"""How long a worker has to notice that its job is over, before it is killed."""

_SECONDS_BETWEEN_LOOKS = 0.1

_log = logging.getLogger(__name__)


class _Lost(Exception):
    def __init__(self, reason: StopReason) -> None:
        self.reason = reason


class Pool:
    def __init__(self, size: int) -> None:
        self._places = asyncio.Semaphore(size)
        self._idle: list[asyncio.Future[Process]] = []

    def warm_up(self) -> None:
        # -P keeps the working folder off the import path, so that none of the user's code runs.
        command = sys.executable, "-P", "-m", worker.__name__
        starting = asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
        self._idle.append(asyncio.ensure_future(starting))

    async def run(
        self, job: Job[Result], seconds: float, steps: int | None, stop: asyncio.Event
    ) -> Result:
        """Runs a job in a worker. Setting `stop` cancels it, whether it is waiting or running."""
        async with self._places:
            if stop.is_set():
                return job.stopped(StopReason.CANCELLED)
            request = worker.framed((job, seconds, steps))
            process = await self._take()
            try:
                result = await _supervised(process, request, seconds, stop)
            except _Lost as lost:
                self._replace(process)
                if stop.is_set():
                    return job.stopped(StopReason.CANCELLED)
                _log.error("%s ended at %s", job.title, lost.reason.value)
                return job.stopped(lost.reason)
            if resident_bytes(process.pid) > _MAX_IDLE_BYTES:
                self._replace(process)
            else:
                ready: asyncio.Future[Process] = asyncio.Future()
                self._idle.append(ready)
                ready.set_result(process)
            return result

    async def _take(self) -> Process:
        while True:
            if not self._idle:
                self.warm_up()
            is_new = not self._idle[-1].done()
            process = await self._idle.pop()
            if is_new or process.returncode is None:
                return process

    def _replace(self, process: Process) -> None:
        with suppress(ProcessLookupError):
            process.kill()
        self.warm_up()


async def _supervised(
    process: Process, request: bytes, seconds: float, stop: asyncio.Event
) -> Result:
    """A worker's result. Raises `_Lost` if the worker dies, hangs or grows too large."""
    requests, results = process.stdin, process.stdout
    assert requests is not None and results is not None
    now = asyncio.get_running_loop().time
    deadline = now() + seconds + 2 * _GRACE_SECONDS

    async def pass_on_stop() -> None:
        nonlocal deadline
        await stop.wait()
        requests.write(worker.framed(None))
        deadline = now() + _GRACE_SECONDS

    requests.write(request)
    watcher, answer = asyncio.create_task(pass_on_stop()), asyncio.create_task(_answer(results))
    try:
        while not (await asyncio.wait([answer], timeout=_SECONDS_BETWEEN_LOOKS))[0]:
            if resident_bytes(process.pid) > MAX_BYTES:
                raise _Lost(StopReason.MEMORY)
            if now() > deadline:
                raise _Lost(StopReason.HUNG)
        return answer.result()
    finally:
        watcher.cancel()
        answer.cancel()


async def _answer(results: asyncio.StreamReader) -> Result:
    try:
        (length,) = worker.HEADER.unpack(await results.readexactly(worker.HEADER.size))
        result: Result = pickle.loads(await results.readexactly(length))
    except (EOFError, ConnectionError):
        raise _Lost(StopReason.CRASHED) from None
    return result
