"""The answers that come from the symbol tables, in the protocol's terms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lsprotocol import types
from lsprotocol.types import CompletionItemKind, SymbolKind

from refold.analysis.finding import Fix
from refold.ide import navigation, renaming, signatures, structure
from refold.ide.colouring import colours
from refold.ide.completion import completions
from refold.ide.formatting import formatting
from refold.ide.project import Project
from refold.ide.refusal import Refused
from refold.languages.source import Fault, Sources, Span
from refold.languages.symbols.table import Category, Role, Symbol
from refold.languages.symbols.tokens import Mark
from refold_server.lsp.client import Client
from refold_server.lsp.refusal import Refusal
from refold_server.positions import Lines


class _Shown(NamedTuple):
    """The protocol's three names for a category."""

    symbol: SymbolKind
    completion: CompletionItemKind
    token: str


_SHOWN_AS = {
    Category.FUNCTION: _Shown(SymbolKind.Function, CompletionItemKind.Function, "function"),
    Category.CONSTRUCTOR: _Shown(
        SymbolKind.Constructor, CompletionItemKind.Constructor, "enumMember"
    ),
    Category.VARIABLE: _Shown(SymbolKind.Variable, CompletionItemKind.Variable, "parameter"),
    Category.CONSTANT: _Shown(SymbolKind.Constant, CompletionItemKind.Constant, "enumMember"),
    Category.TYPE: _Shown(SymbolKind.Class, CompletionItemKind.Class, "type"),
    Category.PREDICATE: _Shown(SymbolKind.Function, CompletionItemKind.Function, "function"),
    Category.ACTION: _Shown(SymbolKind.Method, CompletionItemKind.Method, "method"),
    Category.RULE: _Shown(SymbolKind.Method, CompletionItemKind.Method, "class"),
    Category.PROBLEM: _Shown(SymbolKind.Module, CompletionItemKind.Module, "namespace"),
    Category.DOMAIN: _Shown(SymbolKind.Module, CompletionItemKind.Module, "namespace"),
}
_TOKEN_TYPES: dict[Category | Mark, str] = {
    **{category: shown.token for category, shown in _SHOWN_AS.items()},
    **{mark: mark.value for mark in (Mark.KEYWORD, Mark.NUMBER, Mark.STRING, Mark.COMMENT)},
}
LEGEND = types.SemanticTokensLegend(
    sorted(set(_TOKEN_TYPES.values())), ["declaration", "defaultLibrary"]
)
_DECLARATION, _DEFAULT_LIBRARY = 1, 2
"""The bits of the legend's modifiers."""

_MAX_FOUND = 1_000


@dataclass
class Answers:
    """Answers one request about one document. There is a method for each request."""

    project: Project
    client: Client

    def completion(self, params: types.CompletionParams) -> list[types.CompletionItem]:
        is_triggered = params.context and params.context.trigger_character
        if is_triggered and not self.project.dialect.completes_after_signs:
            return []
        span, found = completions(self.project, self.client.offset(params.position))
        replaced = self.client.range(span)
        return [
            types.CompletionItem(
                text,
                kind=_SHOWN_AS[category].completion if category else CompletionItemKind.Keyword,
                detail=detail or None,
                sort_text=f"{number:06}",
                filter_text=text.strip("`"),
                text_edit=types.TextEdit(replaced, text),
            )
            for number, (text, category, detail) in enumerate(found)
        ]

    def signature_help(self, params: types.SignatureHelpParams) -> types.SignatureHelp | None:
        found = signatures.signature(self.project, self.client.offset(params.position))
        if not found:
            return None
        label, information = found.label, "text_document.signature_help.signature_information"
        by_offsets = self.client.can(f"{information}.parameter_information.label_offset_support")
        column = Lines(label, self.client.encoding).position
        parameters = [
            types.ParameterInformation(
                (column(s.start)[1], column(s.end)[1]) if by_offsets else label[s.start : s.end]
            )
            for s in found.parameters
        ]
        shown = types.SignatureInformation(label, found.remark or None, parameters)
        return types.SignatureHelp([shown], 0, found.active)

    def hover(self, params: types.HoverParams) -> types.Hover | None:
        found = signatures.description(self.project, self.client.offset(params.position))
        return found and types.Hover(self.client.markup(found[1]), self.client.range(found[0]))

    def definition(self, params: types.DefinitionParams) -> types.Location | None:
        place = navigation.definition(self.project, self.client.offset(params.position))
        return self.client.location(*place) if place else None

    def references(self, params: types.ReferenceParams) -> list[types.Location]:
        name = self.project.own.name_at(self.client.offset(params.position))
        places = navigation.references(self.project, name.key) if name else {}
        return [
            self.client.location(path, other.span)
            for path, names in places.items()
            for other in names
            if params.context.include_declaration or other.role is not Role.DEFINES
        ]

    def highlights(self, params: types.DocumentHighlightParams) -> list[types.DocumentHighlight]:
        name = self.project.own.name_at(self.client.offset(params.position))
        names = self.project.own.occurrences[name.key] if name else []
        return [types.DocumentHighlight(self.client.range(other.span)) for other in names]

    def prepare_rename(self, params: types.PrepareRenameParams) -> types.Range:
        try:
            name = renaming.renamable(self.project, self.client.offset(params.position))
        except Refused as refusal:
            raise Refusal(str(refusal)) from None
        return self.client.range(name.span)

    def rename(self, params: types.RenameParams) -> list[Fix]:
        offset = self.client.offset(params.position)
        try:
            edits = renaming.rename(self.project, offset, params.new_name)
        except Refused as refusal:
            raise Refusal(str(refusal)) from None
        return [Fix("", tuple(own), path=path) for path, own in edits.items()]

    def symbols(
        self, _: types.DocumentSymbolParams
    ) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
        def nested(entry: structure.Entry) -> types.DocumentSymbol:
            symbol, name = entry.symbol, entry.symbol.name
            return types.DocumentSymbol(
                name.key.text,
                _SHOWN_AS[name.key.category].symbol,
                self.client.range(symbol.extent),
                self.client.range(name.span),
                symbol.keyword,
                children=list(map(nested, entry.children)),
            )

        def flat(entries: list[structure.Entry]) -> Iterator[types.SymbolInformation]:
            for symbol, children in entries:
                yield _information(self.project.path, symbol, self.client)
                yield from flat(children)

        entries = structure.outline(self.project.own)
        nests = self.client.can(
            "text_document.document_symbol.hierarchical_document_symbol_support"
        )
        return list(map(nested, entries)) if nests else list(flat(entries))

    def folds(self, _: types.FoldingRangeParams) -> list[types.FoldingRange]:
        found: dict[int, types.FoldingRange] = {}
        kinds = None, types.FoldingRangeKind.Comment
        for kind, spans in zip(kinds, structure.folds(self.project.own), strict=True):
            for range_ in map(self.client.range, sorted(spans)):
                first, last = range_.start.line, range_.end.line
                if first < last:
                    found.setdefault(first, types.FoldingRange(first, last, kind=kind))
        return list(found.values())

    def tokens(self, _: types.SemanticTokensParams) -> types.SemanticTokens:
        numbers = {what: LEGEND.token_types.index(name) for what, name in _TOKEN_TYPES.items()}
        position = Lines(self.project.own.text, self.client.encoding).position
        data: list[int] = []
        last_line = last_column = 0
        for span, what, is_definition, is_built_in in colours(self.project):
            (line, column), (_line, end) = position(span.start), position(span.end)
            start = column - last_column if line == last_line else column
            modifiers = 0
            if is_definition:
                modifiers |= _DECLARATION
            if is_built_in:
                modifiers |= _DEFAULT_LIBRARY
            data += line - last_line, start, end - column, numbers[what], modifiers
            last_line, last_column = line, column
        return types.SemanticTokens(data)

    def hints(self, params: types.InlayHintParams) -> list[types.InlayHint]:
        project, type_hints = self.project, self.project.editing.type_hints
        if type_hints is None:
            return []
        found = type_hints(project.sources, project.path, self.client.span(params.range))
        return [
            types.InlayHint(self.client.position(offset), text, types.InlayHintKind.Type)
            for offset, text in found
        ]

    def format(self, _: types.DocumentFormattingParams) -> list[types.TextEdit]:
        return self._formatted(Span(0, len(self.project.text(self.project.path))))

    def format_range(self, params: types.DocumentRangeFormattingParams) -> list[types.TextEdit]:
        return self._formatted(self.client.span(params.range))

    def _formatted(self, span: Span) -> list[types.TextEdit]:
        """The edits that format a span. None for a fault, which has its diagnostic already."""
        edits = formatting(self.project.text(self.project.path), self.project.language)
        found = [] if isinstance(edits, Fault) else edits
        return self.client.text_edits(edit for edit in found if edit.span.touches(span))


def workspace_symbols(
    sources: Sources, paths: Sequence[str], query: str, client: Client
) -> list[types.SymbolInformation]:
    found = structure.search(sources, paths, query)
    best = sorted(found, key=lambda pair: len(pair[1].name.key.text))[:_MAX_FOUND]
    return [_information(path, symbol, client) for path, symbol in best]


def _information(path: str, symbol: Symbol, client: Client) -> types.SymbolInformation:
    key = symbol.name.key
    return types.SymbolInformation(
        client.location(path, symbol.name.span), key.text, _SHOWN_AS[key.category].symbol
    )
