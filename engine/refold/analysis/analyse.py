"""The engine's entry point: a snapshot of sources in, findings out."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from refold.analysis import (
    common_scheme,
    failed_evidence,
    faults,
    no_scheme,
    open_choice,
    scheme_found,
    signature,
)
from refold.analysis.context import Context, Setting
from refold.analysis.finding import Finding
from refold.analysis.jobs import AnyJob, Result, Runner
from refold.budget import Budget
from refold.languages.rps.module import load
from refold.languages.source import Sources
from refold.learning.task import Choice

KINDS: list[Callable[[Context], Iterable[Finding]]] = [
    faults.find,
    failed_evidence.find,
    scheme_found.find,
    open_choice.find,
    no_scheme.find,
    common_scheme.find,
    signature.find,
]


@dataclass(frozen=True)
class Report:
    text: str
    findings: list[Finding]
    jobs: dict[AnyJob, Result | None]
    """Those that the findings depend on. If one has no result, analyse again when it has."""
    sources: frozenset[str]
    """The paths whose text they depend on."""
    choices: dict[str, Choice]
    """What is on offer for each function."""
    texts: Sources
    """The snapshot that places in other files refer to."""


def run_now(job: AnyJob) -> Result:
    result: Result = job.run(Budget())
    return result


def analyse(
    sources: Sources, path: str, runner: Runner = run_now, setting: Setting | None = None
) -> Report:
    context = Context(load(sources, path), sources, runner, setting or Setting())
    findings = [finding for kind in KINDS for finding in kind(context)]
    findings.sort(key=lambda finding: (finding.span.start, finding.severity))
    return Report(
        context.module.file.text,
        findings,
        context.jobs,
        context.consulted,
        context.choices,
        sources,
    )
