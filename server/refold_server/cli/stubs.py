"""`refold learn FILE.py`: print or insert a body for each stub."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import dedent

import click

from refold.analysis.finding import Severity
from refold.analysis.python import body_found, no_body, open_choice, unusable_example
from refold.analysis.python.context import Context
from refold.languages.python.editing import import_lines
from refold.languages.python.insertion import Insertion
from refold.languages.source import LINE_BREAK
from refold_server.cli.inputs import (
    NoResult,
    explained,
    report,
    tell,
    write_back,
)


def learn_bodies(file: Path, context: Context, write: bool, explain: bool, tentative: bool) -> None:
    if error := context.source.error:
        place = f"{file}:{error.lineno or 1}:{error.offset or 1}"
        raise NoResult(f"{place}: {error.msg}")
    kinds = body_found.find, open_choice.find, no_body.find, unusable_example.find
    asked = [attempt for attempt in context.attempts if attempt.has_examples]
    # With nothing else to say, it says why each stub is left alone.
    places = [context.source.span(attempt.stub.node) for attempt in asked or context.attempts]
    for finding in context.report(kinds).findings:
        if finding.code == body_found.CODE:
            tell(file, finding.message)
            if explain:
                explained(finding.explain())
        elif finding.severity < Severity.SILENT or any(map(finding.covers, places)):
            report([finding], file, context.text)

    found = [attempt.offers[0] for attempt in asked if attempt.offers]
    chosen = [offer for offer in found if offer.confident or tentative]
    if not write:
        _print([offer.insertion for offer in found], context)
    elif chosen:
        write_back(file, context.text, body_found.edits(chosen, context))
    if write and len(chosen) < len(found):
        tell(file, "tentative bodies are written only with --tentative")
    if not context.attempts:
        tell(file, "nothing to learn: no body is just ..., pass or raise NotImplementedError")
    raise SystemExit(int(len(chosen) < len(asked)))


def _print(insertions: Sequence[Insertion], context: Context) -> None:
    """The new imports, and each function with its body."""
    source = context.source
    imports = "\n".join(import_lines({one for own in insertions for one in own.imports}).values())
    parts = [imports] if imports else []
    for own in insertions:
        span, text = own.change
        whole = source.text[source.offset(own.function.lineno) : span.start] + text
        parts.append(dedent(LINE_BREAK.sub("\n", whole)))
    if parts:
        click.echo("\n\n\n".join(parts))
