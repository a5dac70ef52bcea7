"""`refold learn FILE.py`: the best body for each stub and filling for each hole, or why none."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from textwrap import dedent
from typing import TYPE_CHECKING

from refold.analysis.finding import Edit, Fix, Severity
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
from refold.analysis.python import body_found, hole_filled, no_body, open_choice, unusable_example
from refold.analysis.python.context import Context
from refold.budget import Budget
from refold.languages.python.editing import import_statements, with_imports
from refold.languages.python.nodes import Def
from refold.languages.python.source import Source
from refold.languages.source import LINE_BREAK, Span, spliced

if TYPE_CHECKING:
    from refold.analysis.python import attempts
    from refold.analysis.python.holes import attempts as hole_attempts

_KINDS = body_found.find, open_choice.find, no_body.find, unusable_example.find, hole_filled.find
"""Those about what is still to be written."""


@dataclass(frozen=True)
class _Completion:
    """A body for a stub, or the fillings for a function's holes."""

    function: Def
    changes: tuple[tuple[Span, str], ...]
    imports: set[tuple[str, str]]
    is_confident: bool


def learn(request: Request) -> Iterator[Output]:
    (file,) = request.files
    setting = replace(request.setting, hints=False)
    context = Context(
        request.sources, file.path, lambda job: job.run(Budget(request.seconds)), setting
    )
    asked = [attempt for attempt in context.attempts if attempt.has_examples]
    half_written = context.hole_attempts
    if request.is_in_a_folder and not asked and not half_written:
        return
    if error := context.source.error:
        raise NoAnswer(f"{file.name}:{error.lineno or 1}:{error.offset or 1}: {error.msg}")

    # With nothing else to say, it says why each stub is left alone.
    shown = asked if asked or half_written else context.attempts
    stubs = [context.source.span(attempt.stub.node) for attempt in shown]
    for finding in context.report(_KINDS).findings:
        is_about_a_gap = finding.code == hole_filled.NO_FILLING or any(map(finding.covers, stubs))
        if finding.code in (body_found.CODE, hole_filled.CODE):
            yield Found(file, finding)
        elif finding.severity < Severity.SILENT or is_about_a_gap:
            yield Diagnostics(file, [finding])

    found = [_of_body(attempt.offers[0]) for attempt in asked if attempt.offers]
    found += (_of_filling(attempt.offers[0]) for attempt in half_written if attempt.offers)
    found.sort(key=lambda own: own.function.lineno)
    chosen = [own for own in found if own.is_confident or request.tentative]
    if request.write:
        if chosen:
            yield Change(file, Fix("Insert the bodies", _edits(chosen, context)))
        if len(chosen) < len(found):
            yield Remark(file, "tentative bodies are written only with --tentative")
    elif found:
        yield NewCode(_code(found, context.source))

    if not context.attempts and not half_written:
        yield Remark(
            file, "nothing to learn: no body is just ..., pass or raise NotImplementedError"
        )
    if len(chosen) < len(asked) + len(half_written):
        yield Failure()


def _of_body(offer: attempts.Offer) -> _Completion:
    own = offer.insertion
    return _Completion(own.function, (own.change,), set(own.imports), offer.confident)


def _of_filling(offer: hole_attempts.Offer) -> _Completion:
    return _Completion(offer.function, offer.changes, offer.imports, offer.solution.is_confident)


def _edits(completions: Sequence[_Completion], context: Context) -> tuple[Edit, ...]:
    """As one fix, so that two functions do not add the same import."""
    imports = {one for own in completions for one in own.imports}
    changes = [*with_imports(imports, context.source, context.style)]
    changes += (change for own in completions for change in own.changes)
    return tuple(Edit(*change) for change in changes)


def _code(completions: Sequence[_Completion], source: Source) -> str:
    """The new imports, and each function with its body."""
    statements = import_statements({one for own in completions for one in own.imports})
    imports = "\n".join(map(ast.unparse, statements))
    parts = [imports] if imports else []
    for own in completions:
        start, end = source.offset(own.function.lineno), source.span(own.function).end
        end = max(end, *(span.end for span, _ in own.changes))
        whole = spliced(source.text[:end], own.changes)[start:]
        parts.append(dedent(LINE_BREAK.sub("\n", whole)))
    return "\n\n\n".join(parts)
