"""`refold learn FILE.py`: print or insert a body for each stub."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import dedent

import click

from refold.analysis.finding import Severity
from refold.analysis.python import body_found, no_body, open_choice, unusable_example
from refold.analysis.python.context import Context
from refold.languages.python.editing import import_lines, with_body
from refold.languages.python.reading.stubs import Stub
from refold.languages.python.writing.bodies import Body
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
    asked = [a for a in context.attempts if a.evidence.places or a.stub.has_doctest]
    places = [context.source.span(attempt.stub.node) for attempt in asked]
    for finding in context.report(kinds).findings:
        if finding.code == body_found.CODE:
            tell(file, finding.message)
            if explain:
                explained(finding.explain())
        elif finding.severity < Severity.SILENT or any(map(finding.covers, places)):
            report([finding], file, context.text)

    found = [(attempt.stub, *attempt.offers[0]) for attempt in asked if attempt.offers]
    chosen = [(stub, body) for stub, scheme, body in found if scheme.confident or tentative]
    if not write:
        _print([(stub, body) for stub, _, body in found], context)
    elif chosen:
        write_back(file, context.text, body_found.edits(chosen, context))
    if write and len(chosen) < len(found):
        tell(file, "tentative bodies are written only with --tentative")
    if not asked:
        tell(file, "nothing to learn")
    raise SystemExit(int(len(chosen) < len(asked)))


def _print(bodies: Sequence[tuple[Stub, Body]], context: Context) -> None:
    """The new imports, and each function with its body."""
    source = context.source
    imports = "\n".join(import_lines({one for _, body in bodies for one in body.imports}).values())
    parts = [imports] if imports else []
    for stub, body in bodies:
        span, text = with_body(stub.node, body.code, source, context.style)
        whole = source.text[source.offset(stub.node.lineno) : span.start] + text
        parts.append(dedent(LINE_BREAK.sub("\n", whole)))
    if parts:
        click.echo("\n\n\n".join(parts))
