"""`refold learn FILE.rps`: the first fix of each `scheme-found`, and what else is wrong."""

from collections.abc import Iterator

from refold.analysis.finding import Fix, Severity
from refold.analysis.learn_command import (
    Change,
    Diagnostics,
    Failure,
    Found,
    NewCode,
    Output,
    Remark,
    Request,
)
from refold.analysis.rps import scheme_found
from refold.analysis.rps.kinds import ANALYSIS
from refold.budget import Budget
from refold.jobs import Job, Result
from refold.languages.source import LINE_BREAK
from refold.synthesis.jobs import Folding, Testing


def learn(request: Request) -> Iterator[Output]:
    def run(job: Job[Result]) -> Result | None:
        """Leaves the testing of existing definitions to `refold check`."""
        return None if isinstance(job, Testing) else job.run(Budget(request.seconds))

    (file,) = request.files
    report = ANALYSIS.report(request.sources, file.path, run, request.setting)
    attempted = [job for job in report.jobs if isinstance(job, Folding)]  # one for each function
    if request.is_in_a_folder and not attempted:
        return
    found = [finding for finding in report.findings if finding.code == scheme_found.CODE]
    others = [f for f in report.findings if f not in found and f.severity < Severity.HINT]

    edits = tuple(edit for finding in found for edit in finding.fixes[0].edits)
    if edits and request.write:
        yield Change(file, Fix("Insert the definitions", edits))
    elif edits:
        yield NewCode("\n\n".join(LINE_BREAK.sub("\n", edit.text).strip() for edit in edits))
    for finding in found:
        yield Found(file, finding)
    yield Diagnostics(file, others)
    if not found and not others:
        yield Remark(file, "nothing to learn")

    if len(attempted) != len(found) or any(f.severity is Severity.ERROR for f in others):
        yield Failure()
