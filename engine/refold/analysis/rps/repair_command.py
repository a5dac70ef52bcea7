"""`refold repair FILE.rps`."""

from collections.abc import Collection

from refold.analysis.finding import Finding, Severity
from refold.analysis.no_answer import NoAnswer
from refold.analysis.repair.command import Attempt
from refold.analysis.rps import repairs
from refold.analysis.rps.context import Context
from refold.analysis.rps.repair_found import failing
from refold.analysis.setting import Setting
from refold.jobs import Runner
from refold.languages.source import Sources, line_number


def attempt(
    sources: Sources, path: str, runner: Runner, setting: Setting, done: Collection[str]
) -> Attempt | None:
    context = Context(sources, path, runner, setting)
    file, program = context.module.file, context.module.program
    functions = [one for one in file.functions.values() if one.equations and one.evidence]
    for function in sorted(functions, key=lambda one: len(program.reach([one.name]))):
        tested = None if function.name in done else context.test(function)
        if tested is None or tested.holds:
            continue
        if found := failing(function, context):
            return Attempt.of(found, repairs.findings(found, function, context))
        message = f"{function.name} is not repaired, since it fails for a reason that `check` shows"
        note = Finding(function.equations[0][1].head, "no-repair", Severity.SILENT, message)
        return Attempt(function.name, [note], (), False)
    if error := next((fault for fault in context.faults if fault.is_error), None):
        raise NoAnswer(f"line {line_number(file.text, error.span.start)}: {error.message}")
    return None
