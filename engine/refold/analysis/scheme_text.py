"""Learned definitions as `.rps` source, for schemes and strategies alike."""

from functools import lru_cache

from refold.languages.rps.module import File
from refold.languages.rps.printer import show_definitions
from refold.languages.rps.reader import read
from refold.terms.program import Definition


@lru_cache(maxsize=1024)
def source_of(scheme: tuple[Definition, ...]) -> str:
    """The scheme as text, which is checked to read back as the scheme that was verified."""
    text = show_definitions(scheme)
    if tuple(File("", text, read(text)).definitions) != scheme:
        raise AssertionError(f"this does not read back as it was learned:\n{text}")
    return text
