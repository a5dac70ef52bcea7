"""`refold learn FILE.py`: the best body of each `body-found`, and why other stubs have none."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import dedent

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
from refold.analysis.no_answer import NoAnswer
from refold.analysis.python import body_found
from refold.analysis.python.context import Context
from refold.analysis.python.kinds import ANALYSIS
from refold.budget import Budget
from refold.languages.python.editing import import_statements
from refold.languages.python.insertion import Insertion
from refold.languages.python.source import Source
from refold.languages.source import LINE_BREAK


def learn(request: Request) -> Iterator[Output]:
    (file,) = request.files
    setting = replace(request.setting, hints=False)
    context = Context(
        request.sources, file.path, lambda job: job.run(Budget(request.seconds)), setting
    )
    if request.is_in_a_folder and not any(attempt.has_examples for attempt in context.attempts):
        return
    if error := context.source.error:
        raise NoAnswer(f"{file.name}:{error.lineno or 1}:{error.offset or 1}: {error.msg}")

    asked = [attempt for attempt in context.attempts if attempt.has_examples]
    # With nothing else to say, it says why each stub is left alone.
    stubs = [context.source.span(attempt.stub.node) for attempt in asked or context.attempts]
    for finding in context.report(ANALYSIS.kinds).findings:
        if finding.code == body_found.CODE:
            yield Found(file, finding)
        elif finding.severity < Severity.SILENT or any(map(finding.covers, stubs)):
            yield Diagnostics(file, [finding])

    found = [attempt.offers[0] for attempt in asked if attempt.offers]
    chosen = [offer for offer in found if offer.confident or request.tentative]
    if request.write:
        if chosen:  # one fix for all, so that two bodies do not add the same import
            yield Change(file, Fix("Insert the bodies", body_found.edits(chosen, context)))
        if len(chosen) < len(found):
            yield Remark(file, "tentative bodies are written only with --tentative")
    elif found:
        yield NewCode(_code([offer.insertion for offer in found], context.source))

    if not context.attempts:
        yield Remark(
            file, "nothing to learn: no body is just ..., pass or raise NotImplementedError"
        )
    if len(chosen) < len(asked):
        yield Failure()


def _code(insertions: Sequence[Insertion], source: Source) -> str:
    """The new imports, and each function with its body."""
    statements = import_statements({one for own in insertions for one in own.imports})
    imports = "\n".join(map(ast.unparse, statements))
    parts = [imports] if imports else []
    for own in insertions:
        span, text = own.change
        whole = source.text[source.offset(own.function.lineno) : span.start] + text
        parts.append(dedent(LINE_BREAK.sub("\n", whole)))
    return "\n\n\n".join(parts)
