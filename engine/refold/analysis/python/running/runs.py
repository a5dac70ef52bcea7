"""Asks for the run of each function that has a body and examples."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass

from refold.analysis.python.document import Document
from refold.analysis.python.running.job import Ran, Running
from refold.languages.python.examples.runnable import Exemplified, exemplified
from refold.languages.python.examples.runner_settings import RunnerSettings
from refold.languages.python.examples.tested import Tested
from refold.sandbox.library.known import MODULES

_ALWAYS_BUILT_IN = "builtins", "itertools", "sys"


@dataclass(frozen=True)
class Run:
    function: Exemplified
    result: Ran | None
    """None while there is none yet."""


def runs(context: Document, tested: Mapping[str, Tested]) -> list[Run]:
    source = context.source
    settings = RunnerSettings(context.path, context.read)
    flags = settings.doctest_flags(source) if ">>>" in source.text else 0
    hidden = _hidden_modules(context)
    functions = exemplified(context.statements, flags, hidden, context.path, tested)
    return [
        Run(function, context.ask(Running(function.excerpt, function.examples)))
        for function in functions
    ]


def _hidden_modules(context: Document) -> tuple[str, ...]:
    """The standard modules for which a file beside a script would be imported."""
    folder = posixpath.dirname(context.path)
    names = (name for name in MODULES if name not in _ALWAYS_BUILT_IN)
    imported = (n for n in names if f"import {n}" in context.text or f"from {n}" in context.text)
    beside = [name for name in imported if context.read(posixpath.join(folder, f"{name}.py"))]
    is_package = beside and context.read(posixpath.join(folder, "__init__.py")) is not None
    return () if is_package else tuple(beside)
