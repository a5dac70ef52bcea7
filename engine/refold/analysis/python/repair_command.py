"""`refold repair FILE.py`."""

from collections.abc import Collection

from refold.analysis.no_answer import NoAnswer
from refold.analysis.python.context import Context
from refold.analysis.python.repair.findings import findings
from refold.analysis.python.repair.tasks import attempted, functions_in
from refold.analysis.python.repair_found import suspects
from refold.analysis.repair.command import Attempt
from refold.analysis.setting import Setting
from refold.jobs import Runner
from refold.languages.source import Sources


def attempt(
    sources: Sources, path: str, runner: Runner, setting: Setting, done: Collection[str]
) -> Attempt | None:
    context = Context(sources, path, runner, setting)
    if error := context.source.error:
        raise NoAnswer(f"line {error.lineno or 1}: {error.msg}")
    waiting = (run for run in suspects(context) if run.function.node.name not in done)
    for run in sorted(waiting, key=lambda run: len(functions_in(run.function.excerpt))):
        if failing := attempted(run, context.runs, context):
            return Attempt.of(failing, findings(failing, run.function, context))
    return None
