"""A cache for what is made from a file. An edit replaces its entry, so typing fills no memory."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from threading import Lock
from typing import TypeVar

from cachetools import LRUCache

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

_FOR_AN_ENTRY = 200
"""What an entry counts for beside its text, so that empty files are limited too."""


def latest(characters: int) -> Callable[[Callable[[K, str], T]], Callable[[K, str], T]]:
    """A decorator that caches a function of a file and its text, with one entry for each file.

    The files that are kept have at most this many characters together.
    """

    def remembering(make: Callable[[K, str], T]) -> Callable[[K, str], T]:
        kept: LRUCache[K, tuple[str, T]]
        kept = LRUCache(characters, lambda entry: _FOR_AN_ENTRY + len(entry[0]))
        lock = Lock()

        def recall(file: K, text: str) -> T:
            with lock:
                entry = kept.get(file)
            if entry is None or entry[0] != text:
                entry = text, make(file, text)
                with lock, suppress(ValueError):  # one that is too large is not kept
                    kept[file] = entry
            return entry[1]

        return recall

    return remembering
