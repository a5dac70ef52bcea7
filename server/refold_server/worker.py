"""A worker process: it runs the jobs that arrive on standard input, one at a time.

A second thread keeps reading, so a job can be cancelled without losing the warm process, and the
process ends as soon as the server's end of the pipe closes.
"""

import gc
import os
import pickle
import signal
import struct
import sys
from importlib import import_module
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

from refold.budget import QUICK_STEPS, Budget
from refold.jobs import AnyJob
from refold_server.system import end_with_parent

HEADER = struct.Struct("!Q")

Request = tuple[AnyJob, float, int | None] | None
"""A job with its seconds and steps, or None to cancel the current one."""


def framed(message: object) -> bytes:
    payload = pickle.dumps(message)
    return HEADER.pack(len(payload)) + payload


def _listen(requests: BinaryIO, jobs: SimpleQueue[tuple[AnyJob, Budget]]) -> None:
    budget = Budget()
    try:
        while header := requests.read(HEADER.size):
            request: Request = pickle.loads(requests.read(*HEADER.unpack(header)))
            if request is None:
                budget.cancel()
            else:
                budget = Budget(*request[1:])
                jobs.put((request[0], budget))
    finally:
        os._exit(0)


def main() -> None:
    end_with_parent()
    import_module("refold.synthesis.by_search")  # now, while nobody is waiting
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server decides when to stop
    results, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs: SimpleQueue[tuple[AnyJob, Budget]] = SimpleQueue()
    requests = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    while True:
        job, budget = jobs.get()
        steps = budget.steps
        try:
            results.write(framed(job.run(budget)))
            results.flush()
        except BrokenPipeError:  # the server has gone, and there is nobody to tell
            os._exit(0)
        if budget.steps < steps - QUICK_STEPS:  # a long search leaves its banks behind, in cycles
            gc.collect()


if __name__ == "__main__":
    main()
