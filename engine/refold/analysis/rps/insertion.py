"""Edits that put a scheme into a file, and touch nothing else."""

import re

from refold.analysis.finding import Edit
from refold.analysis.rps.lines import end_of_line
from refold.analysis.scheme_text import source_of
from refold.languages.rps.module import Function
from refold.languages.source import LINE_BREAK, Span, line_ending
from refold.synthesis.folding.fold import Definitions

_BLANK_LINE_OR_END = re.compile(r"(\r\n|\r(?!\n)|\n)[^\S\r\n]*([\r\n]|\Z)|\Z")


def insert(scheme: Definitions, function: Function, text: str, remark: str) -> tuple[Edit, ...]:
    """The edit that puts a scheme below the function's last example or trace."""
    return _below(f"{remark}{source_of(scheme)}", function.evidence[-1][1].span, text)


def insert_beside(scheme: Definitions, function: Function, text: str) -> tuple[Edit, ...]:
    """The edit that puts a scheme below the function's first equation.

    That is where `replace` puts the function's new definition.
    """
    return _below(source_of(scheme), function.equations[0][1].span, text)


def _below(new: str, declaration: Span, text: str) -> tuple[Edit, ...]:
    """The edit that puts text below a declaration, set off by blank lines."""
    end = end_of_line(text, declaration.end)
    after = "\n" if end == len(text) or not _BLANK_LINE_OR_END.match(text, end) else ""
    return (edit_in(text, Span(end, end), f"\n\n{new}{after}"),)


def add_example(example: str, function: Function, text: str) -> tuple[Edit, ...]:
    """The edit that puts an example on the line below the function's last."""
    end = end_of_line(text, function.evidence[-1][1].span.end)
    return (edit_in(text, Span(end, end), f"\n{example}"),)


def edit_in(text: str, span: Span, new: str) -> Edit:
    """An edit whose lines end as those of the file do at this place."""
    return Edit(span, LINE_BREAK.sub(line_ending(text, span.start), new))
