"""The engine's entry point: a snapshot of sources in, findings out."""

from refold.analysis.inquiry import Report
from refold.analysis.language import Language
from refold.analysis.registry import RPS, language_of
from refold.analysis.setting import Setting
from refold.jobs import Runner, run_now
from refold.languages.source import Sources


def analyse(
    sources: Sources,
    path: str,
    runner: Runner = run_now,
    setting: Setting | None = None,
    language: Language | None = None,
) -> Report:
    """The findings of one document.

    Its language is the one that is given, or else that of its suffix, or else `.rps`.
    """
    language = language or language_of(path) or RPS
    return language.analysis().report(sources, path, runner, setting or Setting())
