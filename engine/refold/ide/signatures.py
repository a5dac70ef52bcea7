"""What a name is declared as: on hover, and while its arguments are typed."""

from bisect import bisect_right
from typing import NamedTuple

from refold.analysis.finding import Block, Code, Text
from refold.ide.project import Declared, Project
from refold.languages.source import LINE_BREAK, Span
from refold.languages.symbols.tokens import Mark


class Signature(NamedTuple):
    label: str
    parameters: list[Span]
    """Within the label."""
    active: int
    remark: str


def signature(project: Project, offset: int) -> Signature | None:
    """The signature of the innermost call around the cursor whose function is known."""
    around = [call for call in project.own.calls if call.inside.start <= offset <= call.inside.end]
    for call in sorted(around, key=lambda call: -call.inside.start):
        found = project.declaration(call.name.key)
        if found and found.symbol.parameters and found.symbol.name != call.name:
            label, spans = found.symbol.label, []
            end = label.find(call.name.key.text) + len(call.name.key.text)
            for parameter in found.symbol.parameters:
                start = label.index(parameter, end)
                end = start + len(parameter)
                spans.append(Span(start, end))
            active = bisect_right(call.separators, offset)
            return Signature(label, spans, active, _remark(project, found))
    return None


def description(project: Project, offset: int) -> tuple[Span, list[Block]] | None:
    """The span and the hover of the name at an offset, if it is declared elsewhere."""
    name = project.own.name_at(offset)
    found = project.declaration(name.key) if name else None
    if not name or not found or found.symbol.name == name:
        return None
    label = Code(f"{found.symbol.keyword} {found.symbol.label}", project.language.name)
    return name.span, [label, Text(_remark(project, found))]


def _remark(project: Project, found: Declared) -> str:
    """The lines of comment that stand right above a declaration."""
    if found.path is None:
        return ""
    table, start = project.table(found.path), found.symbol.extent.start
    lines = []
    for mark in reversed([m for m in table.marks if m.mark is Mark.COMMENT and m.start < start]):
        gap = table.text[mark.end : start]
        margin = LINE_BREAK.split(table.text[max(0, mark.start - 100) : mark.start])[-1]
        if gap.strip() or len(LINE_BREAK.findall(gap)) > 1 or margin.strip(" \t\ufeff"):
            break
        lines.append(mark.text.lstrip(mark.text[0]).strip())
        start = mark.start
    return " ".join(reversed(lines))
