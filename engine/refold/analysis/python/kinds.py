"""The kinds of finding that a Python file can have."""

from collections.abc import Callable, Iterable

from refold.analysis.finding import Finding
from refold.analysis.python import body_found, common_scheme, no_body, open_choice, unusable_example
from refold.analysis.python.context import Context

CONTEXT = Context
KINDS: list[Callable[[Context], Iterable[Finding]]] = [
    body_found.find,
    open_choice.find,
    no_body.find,
    unusable_example.find,
    common_scheme.find,
]
