"""Warm worker processes. One that dies or hangs costs its job, and is replaced."""

import asyncio
import logging
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from refold.analysis.runner import Job, Result
from refold.budget import StopReason
from refold_server import worker

_GRACE_SECONDS = 1.0
"""How long a worker has to notice that its job is over, before it is killed."""

_log = logging.getLogger(__name__)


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
        """Setting `stop` cancels the job, whether it is waiting or running."""
        async with self._places:
            if stop.is_set():
                return job.stopped(StopReason.CANCELLED)
            process = await self._take()
            try:
                result = await _exchange(process, (job, seconds, steps), seconds, stop)
            except (TimeoutError, EOFError, ConnectionError) as error:
                _log.error("%s: the worker was lost (%r)", job.title, error)
                with suppress(ProcessLookupError):
                    process.kill()
                self.warm_up()
                hung = StopReason.CANCELLED if stop.is_set() else StopReason.TIME
                return job.stopped(hung if isinstance(error, TimeoutError) else StopReason.CRASHED)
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


async def _exchange(
    process: Process, request: worker.Request, seconds: float, stop: asyncio.Event
) -> Result:
    requests, results = process.stdin, process.stdout
    assert requests is not None and results is not None
    async with asyncio.timeout(seconds + 2 * _GRACE_SECONDS) as deadline:

        async def pass_on_stop() -> None:
            await stop.wait()
            requests.write(worker.framed(None))
            deadline.reschedule(asyncio.get_running_loop().time() + _GRACE_SECONDS)

        requests.write(worker.framed(request))
        watcher = asyncio.create_task(pass_on_stop())
        try:
            (length,) = worker.HEADER.unpack(await results.readexactly(worker.HEADER.size))
            result: Result = pickle.loads(await results.readexactly(length))
        finally:
            watcher.cancel()
    return result
