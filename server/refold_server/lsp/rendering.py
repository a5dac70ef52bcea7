"""Findings as diagnostics, hovers and code actions, in the forms that a client can take."""

from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import quote

from lsprotocol import types
from pygls.capabilities import get_capability

from refold.analysis.finding import Block, Finding, Fix, Link, Severity, Text
from refold.analysis.inquiry import Report
from refold.languages.source import Span
from refold_server.lsp.documents import Revision
from refold_server.lsp.markdown import markdown
from refold_server.plain import plain
from refold_server.positions import Lines

_MAX_HOVERED = 3


@dataclass
class View:
    revision: Revision
    report: Report
    client: types.ClientCapabilities
    encoding: str
    locate: Callable[[str], tuple[str, int | None]]
    """The URI of a path, and its version if it is open."""
    draws: bool
    _lines: dict[str | None, Lines] = field(default_factory=dict)

    def diagnostics(self) -> list[types.Diagnostic]:
        return [self._diagnostic(f) for f in self.report.findings if f.severity < Severity.SILENT]

    def hover(self, position: types.Position) -> types.Hover | None:
        place = self._span(types.Range(position, position))
        findings = sorted(self._at(place), key=lambda finding: finding.severity)[:_MAX_HOVERED]
        blocks: list[Block] = []
        for finding in findings:
            blocks += [Text(finding.message)] if finding.message else []
            blocks += finding.explain()
        if not blocks:
            return None
        formats = get_capability(self.client, "text_document.hover.content_format") or ()
        if types.MarkupKind.Markdown in formats:
            content = types.MarkupContent(
                types.MarkupKind.Markdown, markdown(blocks, self._address, self.draws)
            )
        else:
            content = types.MarkupContent(types.MarkupKind.PlainText, plain(blocks))
        spans = (span for span in (findings[0].span, *findings[0].also) if span.touches(place))
        return types.Hover(content, self._range(next(spans)))

    def code_actions(self, selection: types.Range) -> list[types.CodeAction]:
        solved: dict[Fix, list[Finding]] = {}
        for finding in self._at(self._span(selection, whole_lines=True)):
            for fix in finding.fixes:
                solved.setdefault(fix, []).append(finding)
        return [
            types.CodeAction(
                fix.title,
                types.CodeActionKind.RefactorExtract
                if fix.refactors
                else types.CodeActionKind.QuickFix,
                diagnostics=[self._diagnostic(f) for f in findings if f.severity < Severity.SILENT],
                is_preferred=fix.preferred,
                edit=self._edit(fix),
            )
            for fix, findings in solved.items()
        ]

    def _at(self, span: Span) -> list[Finding]:
        return [finding for finding in self.report.findings if finding.covers(span)]

    def _diagnostic(self, finding: Finding) -> types.Diagnostic:
        return types.Diagnostic(
            self._range(finding.span),
            finding.message,
            types.DiagnosticSeverity(finding.severity.value),
            finding.code,
            source="refold",
            related_information=[
                types.DiagnosticRelatedInformation(self._location(link), link.text)
                for link in finding.related
            ]
            or None,
        )

    def _edit(self, fix: Fix) -> types.WorkspaceEdit:
        """With the document's version where possible, so that the client refuses a late one."""
        uri, version = (
            self.locate(fix.path) if fix.path else (self.revision.uri, self.revision.version)
        )
        edits = [types.TextEdit(self._range(edit.span, fix.path), edit.text) for edit in fix.edits]
        if not get_capability(self.client, "workspace.workspace_edit.document_changes"):
            return types.WorkspaceEdit(changes={uri: edits})
        change = types.TextDocumentEdit(
            types.OptionalVersionedTextDocumentIdentifier(uri, version), edits
        )
        create = types.CreateFile(uri, options=types.CreateFileOptions(ignore_if_exists=True))
        return types.WorkspaceEdit(document_changes=[create, change] if fix.creates else [change])

    def _location(self, link: Link) -> types.Location:
        return types.Location(self.locate(link.path)[0], self._range(link.span, link.path))

    def _address(self, link: Link) -> str:
        location = self._location(link)
        return f"{quote(location.uri, safe=':/%')}#L{location.range.start.line + 1}"

    def _lines_of(self, path: str | None = None) -> Lines:
        if path not in self._lines:
            text = self.report.text if path is None else self.report.texts.get(path, "")
            self._lines[path] = Lines(text, self.encoding)
        return self._lines[path]

    def _range(self, span: Span, path: str | None = None) -> types.Range:
        lines = self._lines_of(path)
        return types.Range(*(types.Position(*lines.position(o)) for o in (span.start, span.end)))

    def _span(self, range_: types.Range, whole_lines: bool = False) -> Span:
        start, end = range_.start, range_.end
        if whole_lines:  # a fix should not depend on the column that the cursor happens to be in
            start, end = types.Position(start.line, 0), types.Position(end.line, 2**31 - 1)
        return Span(*(self._lines_of().offset(p.line, p.character) for p in (start, end)))
