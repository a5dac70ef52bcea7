"""Runs the jobs that the open documents want, and stops those that none wants any more.

Each job first gets a small budget in workers that are kept for that. Only a job that needs more
moves on to the other workers, with a progress bar. So a long search never delays a quick result.
"""

import asyncio
import os
from collections.abc import Callable, Collection, Hashable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from refold.budget import DEFAULT_SECONDS, QUICK_STEPS, StopReason
from refold.jobs import Result
from refold_server.lsp.pool import Pool
from refold_server.lsp.timed import Timed

Progress = Callable[[str, Callable[[], None]], AbstractAsyncContextManager[None]]
"""Shows a title while its block runs, and calls the function if the user cancels."""

_QUICK_WORKERS = 2
_SPARE_RESULTS = 256
"""Kept although no document wants them, since a half-typed edit is soon completed or undone."""


@dataclass(frozen=True)
class _Running:
    task: asyncio.Task[None]
    stop: asyncio.Event


class Scheduler:
    def __init__(self, progress: Progress) -> None:
        self.results: dict[Timed, Result] = {}
        self._progress = progress
        self._wanted: dict[Hashable, Collection[Timed]] = {}
        self._running: dict[Timed, _Running] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._quick = Pool(_QUICK_WORKERS)
        self._slow = Pool(min(4, max(2, (os.cpu_count() or 1) - 1)))

    def warm_up(self) -> None:
        for _ in range(_QUICK_WORKERS):
            self._quick.warm_up()
        self._slow.warm_up()

    def want(self, owner: Hashable, jobs: Collection[Timed]) -> None:
        """Replaces the jobs that an owner needs: starts the new ones, and stops the unwanted."""
        self._wanted[owner] = jobs
        if not jobs:
            del self._wanted[owner]
        wanted = {job for jobs in self._wanted.values() for job in jobs}
        for job in self._running.keys() - wanted:
            self._running.pop(job).stop.set()
        spare = [job for job in self.results if job not in wanted]
        for position, job in enumerate(reversed(spare)):
            if position >= _SPARE_RESULTS or self.results[job].stop not in (None, StopReason.STEPS):
                del self.results[job]
        for job in jobs:
            if job not in self.results and job not in self._running:
                stop = asyncio.Event()
                task = asyncio.create_task(self._run(job, stop))
                self._running[job] = _Running(task, stop)
                self._tasks.add(task)  # the event loop holds a task only weakly
                task.add_done_callback(self._tasks.discard)

    async def any_finished(self, jobs: Collection[Timed], grace: float) -> None:
        """Once one has, the others get `grace` seconds to finish too."""
        if all(job in self._running for job in jobs):
            tasks = [self._running[job].task for job in jobs]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.wait(tasks, timeout=grace)

    async def _run(self, job: Timed, stop: asyncio.Event) -> None:
        result: Result = job.stopped(StopReason.CRASHED)
        try:
            first = await self._quick.run(job, min(job.seconds, DEFAULT_SECONDS), QUICK_STEPS, stop)
            if first.stop is StopReason.STEPS:
                async with self._progress(job.title, stop.set):
                    result = await self._slow.run(job, job.seconds, None, stop)
            else:
                result = first
        finally:
            running = self._running.get(job)
            if running and running.stop is stop:
                del self._running[job]
                self.results[job] = result
