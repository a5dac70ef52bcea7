"""The engine's entry point: a snapshot of sources in, findings out."""

import posixpath
from importlib import import_module

from refold.analysis.inquiry import Report
from refold.analysis.setting import Setting
from refold.jobs import Runner, run_now
from refold.languages.source import Sources

LANGUAGES = {".rps": "rps", ".py": "python", ".pddl": "pddl", ".rules": "rules"}
"""By suffix. Each has a package here, which is imported only when a document needs it."""


def language_of(path: str) -> str | None:
    return LANGUAGES.get(posixpath.splitext(path)[1].lower())


def is_foreign(path: str, text: str) -> bool:
    """Whether a file is another program's, although its suffix is one of Refold's."""
    if language_of(path) != "rules":
        return False
    from refold.languages.rules import foreign  # slow to import

    return foreign.is_foreign(text)


def analyse(
    sources: Sources,
    path: str,
    runner: Runner = run_now,
    setting: Setting | None = None,
    language: str | None = None,
) -> Report:
    """`language` counts before the name's suffix. Failing both, it is `.rps`."""
    kinds = import_module(f"refold.analysis.{language or language_of(path) or 'rps'}.kinds")
    context = kinds.CONTEXT(sources, path, runner, setting or Setting())
    report: Report = context.report(kinds.KINDS)
    return report
