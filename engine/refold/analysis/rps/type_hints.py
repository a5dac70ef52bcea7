"""The inferred types of a function, to be shown in its first equation."""

from collections.abc import Iterator

from refold.languages.rps.module import load
from refold.languages.rps.printer import show_type
from refold.languages.source import Sources, Span
from refold.terms.term import Var
from refold.terms.types import ANY
from refold.types.inference import signature

_MAX_REACH = 100
"""Inference goes through all the names that a function leads to, and hints must be quick."""


def type_hints(sources: Sources, path: str, shown: Span) -> Iterator[tuple[int, str]]:
    """The offsets in `shown` that get a hint, each with its text. `Any` gets none."""
    module = load(sources, path)
    for function in module.file.functions.values():
        located = function.equations[0][1] if function.equations else None
        if not located or not located.head.touches(shown):
            continue
        if len(module.program.reach([function.name])) <= _MAX_REACH:
            *parameters, result = signature(function.name, module.program).args
            for pattern, type_ in zip(located.declaration.left, parameters, strict=False):
                if type_ is not ANY and not isinstance(type_, Var):
                    yield located.start + pattern.place.end, f": {show_type(type_)}"
            if result is not ANY and not isinstance(result, Var):
                yield located.head.end, f" -> {show_type(result)}"
