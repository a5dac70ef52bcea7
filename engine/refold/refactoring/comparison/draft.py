"""A copy of a body's text, in which parts are replaced from the inside out.

In `f(a + 1)`, put `x` in place of `1`. Taking `a + 1` then gives `a + x`.
"""

import ast
from collections.abc import Container, Iterator, Sequence
from itertools import groupby

from refold.languages.python.source import tree_of
from refold.languages.source import Change, Span, spliced
from refold.refactoring.comparison.parts import BLOCK, Body, Part
from refold.refactoring.comparison.sites import Pairing, Site, is_absent
from refold.refactoring.text import (
    end_of_comments,
    has_own_lines,
    indentation_at,
    is_blank_or_comment,
    lines_of,
    reindented,
)

_NEED_BRACKETS = ast.Tuple, ast.NamedExpr, ast.Yield, ast.YieldFrom


class Draft:
    """A body's text, and the changes that have been made to it so far."""

    def __init__(self, body: Body) -> None:
        self.source = body.source
        self.changes: list[Change] = []

    def span(self, part: Part) -> Span:
        assert part.node is not None
        return self.source.span(part.node)

    def put(self, part: Part, new: str) -> None:
        """Puts a name or a call in place of an expression, and of the brackets that it needed."""
        text, span = self.source.text, self.span(part)
        self._taken(span)
        call = part.above and part.above.node
        before, after = text[: span.start].rstrip(), text[span.end :].lstrip()
        if isinstance(call, ast.Call) and call.args == [part.node] and not call.keywords:
            if (
                span.end == self.source.span(call).end
            ):  # a generator that shares the call's brackets
                new = f"({new})"
        elif before.endswith("(") and after.startswith(")"):
            span = Span(len(before) - 1, len(text) - len(after) + 1)
        if not new.startswith("("):  # then it must not run into a word, as in `return(x)`
            if text[span.start - 1 : span.start].isalnum():
                new = f" {new}"
            if text[span.end : span.end + 1].isalnum():
                new = f"{new} "
        self.changes.append((span, new))

    def take(self, part: Part) -> str:
        """An expression as it now is, fit to be an argument. The changes inside it are used up."""
        text = self._taken(self.span(part)).strip()
        return f"({text})" if _is_bare(text, part.node) else text

    def put_lines(self, block: Sequence[Site], run: Sequence[Site], new: str) -> None:
        """Puts statements, given at the left margin, in place of the left side of a run."""
        spans = {s: lines_of(self.source, s.parts[0].node) for s in block if s.parts[0].node}
        own = [spans[site] for site in run if site in spans]
        earlier = [spans[site] for site in block[: block.index(run[0])] if site in spans]
        first = next(iter(spans.values()))
        new = reindented(new, "", indentation_at(self.source.text, first.start))
        if own:
            self.changes.append((Span(own[0].start, own[-1].end), new))
        elif earlier:
            self.changes.append((Span(earlier[-1].end, earlier[-1].end), f"\n{new}"))
        else:
            self.changes.append((Span(first.start, first.start), f"{new}\n"))

    def take_lines(self, statements: Sequence[Part], with_comments: bool = False) -> str:
        """Statements as they now are, at the left margin, and perhaps with their comments."""
        span = self.lines(statements, with_comments)
        indent = indentation_at(self.source.text, self.span(statements[0]).start)
        inside = [c for c in self.changes if span.start <= c[0].start and c[0].end <= span.end]
        return reindented(spliced(self.source.text, inside, span), indent, "")

    def lines(self, statements: Sequence[Part], with_comments: bool = False) -> Span:
        """The whole lines of some statements, and perhaps the comments above and within them."""
        first, last = (lines_of(self.source, statements[end].node) for end in (0, -1))
        if not with_comments:
            return Span(first.start, last.end)
        above = self.source.text[: first.start].split("\n")[:-1]
        start = reached = first.start
        while above and _is_gap_or_comment(above[-1]):
            line = above.pop()
            reached -= len(line) + 1
            if line.strip():
                start = reached
        return Span(start, end_of_comments(self.source.text, last))

    def _taken(self, span: Span) -> str:
        """The text of a span with the changes that touch it, which are then dropped."""
        inside = [c for c in self.changes if c[0].start < span.end and span.start < c[0].end]
        self.changes = [change for change in self.changes if change not in inside]
        starts, ends = zip(*((s.start, s.end) for s in (span, *dict(inside))), strict=True)
        return spliced(self.source.text, inside, Span(min(starts), max(ends)))


def can_insert(pairing: Pairing, site: Site, left: Part) -> bool:
    """Whether lines can take the place of a statement, or of a gap, in a block of the left body."""
    ours, theirs = (body.source for body in pairing.bodies)
    is_movable = is_absent(site.parts[1]) or has_own_lines(theirs, site.parts[1].node)
    return is_movable and bool(left.below) and all(has_own_lines(ours, s.node) for s in left.below)


def runs(
    block: Sequence[Site], chosen: Container[Site]
) -> Iterator[tuple[Sequence[Site], list[Site]]]:
    """Each run of consecutive chosen statements, with its block. Inner blocks come first."""
    for site in block:
        if site in chosen:
            continue
        for inner in site.below:
            if inner.parts[0].term.head == BLOCK:
                yield from runs(inner.below, chosen)
    for is_chosen, run in groupby(block, chosen.__contains__):
        if is_chosen:
            yield block, list(run)


def present(run: Sequence[Site], side: int) -> list[Part]:
    """The statements that one side has in a run."""
    return [site.parts[side] for site in run if not is_absent(site.parts[side])]


def _is_gap_or_comment(line: str) -> bool:
    """Whether a line is blank or a comment. One that ends a docstring may only look so."""
    return is_blank_or_comment(line) and not line.rstrip().endswith(('"""', "'''"))


def _is_bare(text: str, node: ast.AST | None) -> bool:
    """Whether an expression needs brackets to be an argument, and has none."""
    if not isinstance(node, _NEED_BRACKETS):
        return False
    if not isinstance(node, ast.Tuple):
        return True
    match tree_of(f"[{text}]").body:
        case [ast.Expr(ast.List([_]))]:
            return text.endswith(",")
    return True
