"""The inferred types of a function, to be shown in its first equation. Only `.rps` infers any."""

from collections.abc import Iterator

from refold.features.project import Project
from refold.languages.rps.module import load
from refold.languages.rps.printer import show_type
from refold.languages.source import Span
from refold.terms.inference import ANY, signature
from refold.terms.term import Var


def type_hints(project: Project, shown: Span) -> Iterator[tuple[int, str]]:
    """Offsets, with what to show there. A type that says nothing is left out."""
    if project.language != "rps":
        return
    module = load(project.sources, project.path)
    for function in module.file.functions.values():
        located = function.equations[0][1] if function.equations else None
        if located and located.head.touches(shown):
            *parameters, result = signature(function.name, module.program).args
            for pattern, type_ in zip(located.declaration.left, parameters, strict=False):
                if type_ is not ANY and not isinstance(type_, Var):
                    yield located.start + pattern.place.end, f": {show_type(type_)}"
            if result is not ANY and not isinstance(result, Var):
                yield located.head.end, f" -> {show_type(result)}"
