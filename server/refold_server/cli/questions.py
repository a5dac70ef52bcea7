"""What the commands that put a question to a file share."""

from pathlib import Path

from refold.analysis.finding import as_finding
from refold.analysis.registry import RPS
from refold.analysis.rps.context import Context
from refold_server.cli.inputs import opened
from refold_server.cli.output import NoResult, report
from refold_server.files import Snapshot


def sound_context(file: Path, needed: list[str]) -> Context:
    """The context of a `.rps` file in which the needed functions have sound definitions.

    Errors are always shown. They stop the command only if they touch what it needs.
    """
    snapshot = Snapshot()
    context = Context(snapshot, opened(file, snapshot, RPS.suffix), lambda _: None)
    module = context.module
    report((as_finding(f) for f in context.faults if f.is_error), file, module.file.text)
    reached = module.program.reach(needed)
    if not context.is_sound(reached):
        raise SystemExit(1)
    for name, function in module.file.functions.items():
        if name in reached and context.is_missing(function):
            hint = f"`refold learn {file} --write` can learn it"
            raise NoResult(f"{name} has no definition yet; {hint}")
    return context
