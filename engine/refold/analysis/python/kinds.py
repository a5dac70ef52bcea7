"""The kinds of finding that a Python file can have."""

from collections.abc import Callable, Iterable

from refold.analysis.finding import Finding
from refold.analysis.python import common_scheme, stubs
from refold.analysis.python.context import Context

CONTEXT = Context
KINDS: list[Callable[[Context], Iterable[Finding]]] = [*stubs.KINDS, common_scheme.find]
