"""The commands that plan and learn take only sound STRIPS. This says why a file is not that."""

from typing import NamedTuple

from refold.analysis.finding import Finding, as_finding
from refold.analysis.pddl.wording import beyond_strips
from refold.languages.pddl.reader import AnyFile


class Verdict(NamedTuple):
    findings: list[Finding]
    """The errors and warnings to show."""
    obstacle: str | None
    """Why the file cannot be used, if it cannot."""


def judge(file: AnyFile, noun: str) -> Verdict:
    """Whether a file can be planned with. `noun` is "domain" or "problem"."""
    findings = list(map(as_finding, file.faults))
    if not file.is_sound:
        return Verdict(findings, f"the {noun} has errors")
    findings += map(as_finding, beyond_strips(file))
    if not file.is_strips:
        return Verdict(findings, f"the {noun} is beyond STRIPS")
    return Verdict(findings, None)
