"""Findings for the terminal, with the source line and a caret, and as JSON."""

import json
from unicodedata import combining, east_asian_width

import click

from refold.analysis.finding import Finding, Severity
from refold.languages.source import Span, shortened
from refold_server.plain import printable
from refold_server.positions import Lines

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow"}
_CONTEXT = 50


class Reporter:
    """Renders one file's findings. Lines and columns count from 1, in characters."""

    def __init__(self, path: str, text: str) -> None:
        self._path = path
        self._lines = Lines(text)

    def as_json(self, finding: Finding) -> str:
        record = {
            "path": self._path,
            **self._place(finding.span),
            "severity": finding.severity.name.lower(),
            "code": finding.code,
            "message": finding.message,
            "fixes": [
                {
                    "title": fix.title,
                    "edits": [{**self._place(edit.span), "text": edit.text} for edit in fix.edits],
                }
                for fix in finding.fixes
                if not fix.beside  # whose places are in several files
            ],
        }
        return json.dumps(record)

    def as_text(self, finding: Finding) -> str:
        place = self._place(finding.span)
        line, column = place["line"], place["column"]
        colour = _COLOURS.get(finding.severity, "blue")
        label = min(finding.severity, Severity.HINT).name.lower()
        source = self._lines.line(line - 1)
        end = place["end_column"] - 1 if place["end_line"] == line else len(source)
        before, marked, after = source[: column - 1], source[column - 1 : end], source[end:]
        if len(before) > _CONTEXT + 10:
            before = "…" + before[-_CONTEXT:]
        if len(marked) > 2 * _CONTEXT:
            marked, after = marked[: 2 * _CONTEXT], "…"
        before, marked, after = map(printable, (before, marked, shortened(after, _CONTEXT)))
        carets = " " * _width(before) + "^" * max(1, _width(marked))
        return (
            f"{click.style(printable(f'{self._path}:{line}:{column}:'), bold=True)}"
            f" {click.style(f'{label}:', fg=colour, bold=True)}"
            f" {printable(finding.message)} [{finding.code}]\n"
            f" {line} | {before}{marked}{after}\n"
            f" {' ' * len(str(line))} | {click.style(carets, fg=colour)}"
        )

    def _place(self, span: Span) -> dict[str, int]:
        start, end = self._lines.position(span.start), self._lines.position(span.end)
        keys = "line", "column", "end_line", "end_column"
        return {key: number + 1 for key, number in zip(keys, (*start, *end), strict=True)}


def _width(text: str) -> int:
    """The number of columns that a text takes in a terminal."""
    width = 0
    for character in text:
        if not combining(character):
            width += 2 if east_asian_width(character) in "WF" else 1
    return width
