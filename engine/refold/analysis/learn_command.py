"""What `refold learn` asks of a language, and what it gets back.

Each language has a `learn_command.py` that picks from its findings and their fixes. It prints and
writes nothing: it yields `Output`s, and the command line renders them in that order.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from refold.analysis.finding import Block, Finding, Fix
from refold.analysis.setting import Setting
from refold.languages.source import Sources


class NamedFile(NamedTuple):
    """A readable file that the user has named."""

    name: str
    """As the user wrote it, but with `/` between folders. It is for messages."""
    path: str
    """In the snapshot."""
    identity: Hashable
    """Equal for two names of one file."""


class Request(NamedTuple):
    """One call of `refold learn`."""

    sources: Sources
    files: Sequence[NamedFile]
    """Just one, unless the language learns from several."""
    setting: Setting
    seconds: float
    """The limit for one job."""
    write: bool
    """Whether the result is wanted as a `Change`, and not as `NewCode`."""
    tentative: bool
    """Whether a tentative result may be written, in a language that holds those back."""
    is_in_a_folder: bool = False
    """Whether the file was only found by a search. With nothing to learn, it gives no output."""


class Found(NamedTuple):
    """A finding that has a result. Its message is shown, and its explanation on request."""

    file: NamedFile
    finding: Finding


class Diagnostics(NamedTuple):
    """Findings that are shown with their places in the file."""

    file: NamedFile
    findings: Sequence[Finding]


class Remark(NamedTuple):
    """A message about a file as a whole."""

    file: NamedFile
    text: str


class Explanation(NamedTuple):
    """What is shown on request, and belongs to no one finding."""

    explain: Callable[[], Sequence[Block]]


class NewCode(NamedTuple):
    """What was learned, to be printed. It has no final line break."""

    text: str


class Change(NamedTuple):
    """What was learned, to be written. The fix is for `file`, unless it creates another."""

    file: NamedFile
    fix: Fix


class Failure(NamedTuple):
    """Something was not learned, or a file has an error. The exit status is 1."""


Output = Found | Diagnostics | Remark | Explanation | NewCode | Change | Failure

LearnCommand = Callable[[Request], Iterator[Output]]
"""It may raise `NoAnswer`, `WrongFiles` or `UnusableFile`."""


class WrongFiles(Exception):
    """The files that were named do not go together. The message says why."""


class UnusableFile(Exception):
    """A file cannot be used as was asked. The message says why."""
