"""Findings as diagnostics, hovers, code actions and lenses, in the forms that a client can take."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from urllib.parse import quote

from lsprotocol import types

from refold.analysis.finding import Block, Finding, Fix, Severity, Text
from refold.analysis.inquiry import Report
from refold.languages.source import Span
from refold_server.lsp.client import Client, can_create
from refold_server.lsp.documents import Revision
from refold_server.page import page

APPLY, REVEAL, SEARCH_LONGER = "refold.applyFix", "refold.reveal", "refold.searchLonger"
_EXPLAIN = "refold.explain"
"""The one command that is the client's own."""

_MAX_HOVERED = 3


@dataclass
class View:
    """The findings of one revision, as one client is to see them."""

    revision: Revision
    report: Report
    client: Client

    def diagnostics(self) -> list[types.Diagnostic]:
        return [self._diagnostic(f) for f in self.report.findings if f.severity < Severity.SILENT]

    def accidents(self) -> Iterator[str]:
        """A message for each job that was lost, unless a diagnostic tells of it."""
        for job, result in self.report.jobs.items():
            stop = result.stop if result else None
            if stop and stop.is_accident:
                shown = (f for f in self.report.findings if f.severity < Severity.SILENT)
                if not any(stop.value in finding.message for finding in shown):
                    yield f"{job.title} ended at {stop.value}. Refold goes on without it."

    def hover(self, position: types.Position) -> types.Hover | None:
        place = self.client.span(types.Range(position, position))
        findings = self._at(place)[:_MAX_HOVERED]
        blocks: list[Block] = []
        for finding in findings:
            # VS Code puts the diagnostic under the pointer into the hover by itself.
            is_shown = self.client.draws and finding.severity < Severity.SILENT
            if finding.message and not (is_shown and finding.span.touches(place)):
                blocks.append(Text(finding.message))
            blocks += finding.explain()
        if not blocks:
            return None
        arguments = json.dumps([self.revision.uri, position.line, position.character])
        content = self.client.markup(blocks, f"command:{_EXPLAIN}?{quote(quote(arguments))}")
        spans = (span for span in (findings[0].span, *findings[0].also) if span.touches(place))
        return types.Hover(content, self.client.range(next(spans)))

    def page(self, position: types.Position | None) -> str:
        """The HTML page of the findings at a place, or of all."""
        at = self._at(self.client.span(types.Range(position, position))) if position else []
        return page(self.revision.path, self.report.text, at or self.report.findings)

    def code_actions(
        self, selection: types.Range, is_safe: Callable[[Fix], bool]
    ) -> list[types.CodeAction]:
        # Whole lines, since a fix should not depend on the column that the cursor happens to be in.
        ends = (
            types.Position(selection.start.line, 0),
            types.Position(selection.end.line, 2**31 - 1),
        )
        lines = self.client.span(types.Range(*ends))
        solved: dict[Fix, list[Finding]] = {}
        for finding in (finding for finding in self.report.findings if finding.covers(lines)):
            for fix in filter(self._is_possible, finding.fixes):
                solved.setdefault(fix, []).append(finding)
        return [self.action(fix, findings) for fix, findings in solved.items() if is_safe(fix)]

    def lenses(self) -> list[types.CodeLens]:
        return [
            types.CodeLens(self.client.range(Span(f.span.start, f.span.start)), command)
            for f in self.report.findings
            for command in self._commands(f)
        ]

    def fix_of_lens(self, start: int, title: str) -> Fix | None:
        fixes = (fix for f in self.report.findings if f.span.start == start for fix in f.fixes)
        return next((fix for fix in fixes if fix.title == title), None)

    def parts_of(self, fix: Fix) -> list[Fix]:
        """A fix as one part for each file that it edits, each with its path."""
        return [replace(part, path=part.path or self.revision.path) for part in (fix, *fix.beside)]

    def edited_paths(self) -> set[str]:
        """The other files that any of the fixes edits."""
        fixes = (fix for finding in self.report.findings for fix in finding.fixes)
        paths = {part.path for fix in fixes for part in (fix, *fix.beside) if part.path}
        return paths - {self.revision.path}

    def _commands(self, finding: Finding) -> Iterator[types.Command]:
        uri, start = self.revision.uri, self.client.position(finding.span.start)
        explain = [uri, start.line, start.character]
        fix = next((f for f in finding.fixes if f.preferred and self._is_possible(f)), None)
        if finding.lens and fix and self.client.can("workspace.apply_edit"):
            arguments = [uri, self.revision.version, finding.span.start, fix.title]
            yield types.Command(finding.lens, APPLY, arguments=arguments)
            if self.client.draws:
                yield types.Command("Explain", _EXPLAIN, arguments=explain)
        elif finding.lens and not finding.fixes:
            command = _EXPLAIN if self.client.draws else ""  # with none, a lens is only a label
            yield types.Command(finding.lens, command, arguments=explain)
        if finding.stop:
            yield types.Command("Search longer", SEARCH_LONGER, arguments=[uri])

    def _at(self, span: Span) -> list[Finding]:
        found = (finding for finding in self.report.findings if finding.covers(span))
        return sorted(found, key=lambda finding: finding.severity)

    def _is_possible(self, fix: Fix) -> bool:
        return not fix.creates or can_create(self.client.capabilities)

    def action(self, fix: Fix, findings: list[Finding]) -> types.CodeAction:
        """The code action of a fix. If it edits another file, it also shows that file."""
        reveal = None
        uri, _ = self.client.locate(fix.path)
        if uri != self.revision.uri and self.client.can("window.show_document.support"):
            reveal = types.Command("Show the file", REVEAL, arguments=[uri])
        kinds = types.CodeActionKind
        return types.CodeAction(
            fix.title,
            kinds.RefactorExtract if fix.refactors else kinds.QuickFix,
            diagnostics=[self._diagnostic(f) for f in findings if f.severity < Severity.SILENT],
            is_preferred=fix.preferred,
            edit=self.client.edit([fix, *fix.beside]),
            command=reveal,
        )

    def _diagnostic(self, finding: Finding) -> types.Diagnostic:
        related = [
            types.DiagnosticRelatedInformation(
                self.client.location(link.path, link.span), link.text
            )
            for link in finding.related
        ]
        return types.Diagnostic(
            self.client.range(finding.span),
            finding.message,
            types.DiagnosticSeverity(finding.severity.value),
            finding.code,
            source="refold",
            related_information=related or None,
        )
