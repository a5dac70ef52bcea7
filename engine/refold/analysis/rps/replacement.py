"""Edits that put a new definition in the place of an old one, and keep the user's comments.

    def total([]) = 1  # nothing left
    def total([x, *xs]) = total(xs)  # add the first
->
    def total([]) = 0  # nothing left
    def total([x, *xs]) = x + total(xs)  # add the first
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from refold.analysis.finding import Edit
from refold.analysis.rps.insertion import edit_in
from refold.analysis.rps.lines import Commented, commented, ends_line, starts_line
from refold.analysis.rps.wording import REMARK
from refold.analysis.scheme_text import source_of
from refold.languages.rps.module import File, Function
from refold.languages.source import Span
from refold.synthesis.folding.fold import Definitions
from refold.terms.matching import match
from refold.terms.program import Definition, Equation
from refold.terms.term import Term

_REMARK_LINE = re.compile(rf"(?<![^\r\n\ufeff])[ \t]*{REMARK.pattern}(\r\n|\r|\n)")


@dataclass(frozen=True)
class _Old:
    """An equation that is to be replaced."""

    equation: Equation
    text: str
    comments: Commented


def replace(definition: Definition, function: Function, text: str) -> tuple[Edit, ...]:
    """The edits that put the definition in the place of the function's equations."""
    olds = _olds(function, text)
    return _put("\n".join(_lines(definition, olds)), olds, text)


def replace_learned(
    scheme: Definitions, remark: str, function: Function, helpers: Sequence[Function], file: File
) -> tuple[Edit, ...]:
    """The edits of `replace`, and those that exchange the helpers and the remark too."""
    text, olds = file.text, _olds(function, file.text)
    lines = filter(None, map(_without_remark, _lines(scheme[0], olds)))
    new = remark + "\n".join(lines)
    if scheme[1:]:
        new += f"\n\n{source_of(scheme[1:])}"
    edits = [*_stray_remarks(function, olds[0].comments.span.start, file), *_put(new, olds, text)]
    for helper in helpers:
        edits += (_removal(old.comments.span, text) for old in _olds(helper, text))
    return tuple(edits)


def _olds(function: Function, text: str) -> list[_Old]:
    return [
        _Old(equation, text[located.start : located.span.end], commented(text, located.span))
        for equation, located in function.equations
    ]


def _lines(definition: Definition, olds: Sequence[_Old]) -> Iterator[str]:
    """The new equations, each with the comments of the old ones whose case it takes over."""
    # Comments above the first equation alone are about the whole function.
    has_heading = not any(old.comments.above for old in olds[1:])
    if has_heading:
        yield from olds[0].comments.above
    successors = [_successor(old.equation, definition.equations) for old in olds]
    for position, equation in enumerate(definition.equations):
        source = source_of((Definition(definition.name, (equation,)),))
        after = ""
        taken_over = [old for old, new in zip(olds, successors, strict=True) if new == position]
        unchanged = next((old for old in taken_over if _is_same(old.equation, equation)), None)
        for old in taken_over:
            if not has_heading:
                yield from old.comments.above
            if old is unchanged:
                source = old.text
            else:
                yield from old.comments.inside
            if not after:
                after = old.comments.after
            elif old.comments.after:
                yield old.comments.after.lstrip()
        yield source + after


def _successor(old: Equation, equations: Sequence[Equation]) -> int:
    """The position of the new equation for the same case, or else for a wider or narrower one."""

    def closeness(position: int) -> tuple[bool, bool]:
        patterns = equations[position].patterns
        return _covers(patterns, old.patterns), _covers(old.patterns, patterns)

    return max(range(len(equations)), key=closeness)


def _covers(general: Sequence[Term], special: Sequence[Term]) -> bool:
    return len(general) == len(special) and match(general, special) is not None


def _is_same(one: Equation, other: Equation) -> bool:
    """Whether they differ at most in the names of their variables."""
    left, right = (*one.patterns, one.body), (*other.patterns, other.body)
    return _covers(left, right) and _covers(right, left)


def _without_remark(line: str) -> str:
    """A line without any remark of Refold's. What the user has added to one stays a comment."""
    remark = REMARK.match(line)
    if remark is None:
        return line
    added = line[remark.end() :].lstrip("# ")
    return f"# {added}" if added else ""


def _stray_remarks(function: Function, end: int, file: File) -> Iterator[Edit]:
    """Removes remarks that blank lines or new examples have parted from the definition."""
    start = 0
    for located in file.declarations:
        if located.start < end and located.declaration.name != function.name:
            start = located.span.end
    for remark in _REMARK_LINE.finditer(file.text, start, end):
        yield Edit(Span(*remark.span()), "")


def _put(new: str, olds: Sequence[_Old], text: str) -> tuple[Edit, ...]:
    """The edits that put the new text where the first equation is, and remove the others."""
    first, *others = (old.comments.span for old in olds)
    # Declarations may share a line, and a comment must not swallow the next one.
    if not starts_line(text, first.start) and new.startswith("#"):
        new = f"\n{new}"
    if not ends_line(text, first.end):
        new = f"{new}\n"
    return edit_in(text, first, new), *(_removal(span, text) for span in others)


def _removal(span: Span, text: str) -> Edit:
    """Removes a declaration. If it ends its line, the space before it goes too."""
    start = span.start
    if ends_line(text, span.end):
        while start > 0 and text[start - 1].isspace():
            start -= 1
    return Edit(Span(start, span.end), "")
