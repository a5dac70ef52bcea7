"""All that differs between operating systems: watching processes, and tying one to another."""

import signal
import sys
from collections.abc import Callable

import psutil

_PR_SET_PDEATHSIG = 1


def resident_bytes(pid: int) -> int:
    """The memory that a process has in use. One that has ended has none."""
    try:
        return psutil.Process(pid).memory_info().rss
    except psutil.Error:
        return 0


def life_sign(pid: int) -> Callable[[], bool]:
    """Tells whether a process still runs. One that is out of sight always seems to.

    That is so for an editor whose server is in a container.
    """
    try:
        process = psutil.Process(pid)
    except (psutil.Error, ValueError):
        return lambda: True

    def is_alive() -> bool:
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.Error as error:
            return isinstance(error, psutil.AccessDenied)

    return is_alive


def end_with_parent() -> None:
    """Has the kernel end this process with its parent, even if it hangs. Only Linux can."""
    if sys.platform == "linux":
        from ctypes import CDLL, c_ulong

        CDLL(None).prctl(_PR_SET_PDEATHSIG, c_ulong(signal.SIGKILL))
