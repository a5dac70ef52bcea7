"""The editor at the other end: what it can do, and how it names places in the texts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote

from lsprotocol import types
from pygls.capabilities import get_capability

from refold.analysis.finding import Block, Edit, Fix, Link
from refold.languages.source import Sources, Span
from refold_server.lsp.documents import Revision
from refold_server.lsp.markdown import markdown
from refold_server.plain import plain
from refold_server.positions import Lines


def can_create(capabilities: types.ClientCapabilities) -> bool:
    """Whether the client's edits can make a new file."""
    edits = get_capability(capabilities, "workspace.workspace_edit")
    operations = (edits.resource_operations or ()) if edits and edits.document_changes else ()
    return types.ResourceOperationKind.Create in operations


@dataclass
class Client:
    """Puts places and edits in the client's terms. A path of None is the request's document."""

    capabilities: types.ClientCapabilities
    encoding: str
    revision: Revision | None
    texts: Sources
    """The snapshot that places refer to."""
    opened: Callable[[str], tuple[str, int | None]]
    """The URI of a path, and its version if it is open."""
    _lines: dict[str | None, Lines] = field(default_factory=dict)

    def can(self, capability: str) -> bool:
        return bool(get_capability(self.capabilities, capability))

    @property
    def draws(self) -> bool:
        """Whether it shows SVG in hovers, and has the side panel."""
        extras = self.capabilities.experimental
        return isinstance(extras, dict) and extras.get("refoldPictures") is True

    def offset(self, position: types.Position) -> int:
        return self._lines_of(None).offset(position.line, position.character)

    def span(self, range_: types.Range) -> Span:
        return Span(self.offset(range_.start), self.offset(range_.end))

    def position(self, offset: int, path: str | None = None) -> types.Position:
        return types.Position(*self._lines_of(path).position(offset))

    def range(self, span: Span, path: str | None = None) -> types.Range:
        return types.Range(self.position(span.start, path), self.position(span.end, path))

    def location(self, path: str | None, span: Span) -> types.Location:
        return types.Location(self.locate(path)[0], self.range(span, path))

    def locate(self, path: str | None) -> tuple[str, int | None]:
        if self.revision and path in (None, self.revision.path):
            return self.revision.uri, self.revision.version
        return self.opened(path or "")

    def text_edits(self, edits: Iterable[Edit], path: str | None = None) -> list[types.TextEdit]:
        return [types.TextEdit(self.range(edit.span, path), edit.text) for edit in edits]

    def edit(self, fixes: Iterable[Fix]) -> types.WorkspaceEdit:
        """Fixes as one edit, with versions if possible, so that the client refuses a late one."""
        edited = [(f, *self.locate(f.path), self.text_edits(f.edits, f.path)) for f in fixes]
        if not self.can("workspace.workspace_edit.document_changes"):
            return types.WorkspaceEdit(changes={uri: edits for _, uri, _, edits in edited})
        changes: list[types.CreateFile | types.TextDocumentEdit] = []
        for fix, uri, version, edits in edited:
            if fix.creates:
                options = types.CreateFileOptions(ignore_if_exists=True)
                changes.append(types.CreateFile(uri, options=options))
            document = types.OptionalVersionedTextDocumentIdentifier(uri, version)
            changes.append(types.TextDocumentEdit(document, edits))
        return types.WorkspaceEdit(document_changes=changes)

    def markup(self, blocks: Sequence[Block], panel: str | None = None) -> types.MarkupContent:
        """A hover's content. `panel` is the address that opens the side panel."""
        formats = get_capability(self.capabilities, "text_document.hover.content_format") or ()
        if types.MarkupKind.Markdown not in formats:
            return types.MarkupContent(types.MarkupKind.PlainText, plain(blocks))
        text = markdown(blocks, self._address, panel if self.draws else None)
        return types.MarkupContent(types.MarkupKind.Markdown, text)

    def _address(self, link: Link) -> str:
        location = self.location(link.path, link.span)
        return f"{quote(location.uri, safe=':/%')}#L{location.range.start.line + 1}"

    def _lines_of(self, path: str | None) -> Lines:
        if path not in self._lines:
            if self.revision and path is None:
                text = self.revision.text
            else:
                text = self.texts.get(path or "", "")
            self._lines[path] = Lines(text, self.encoding)
        return self._lines[path]
