"""No comment is lost when two bodies become one."""

import ast
import re
from collections.abc import Iterator, Sequence

from refold.languages.source import Change, Span
from refold.refactoring.draft import Draft
from refold.refactoring.holes import Kind
from refold.refactoring.plan import Plan
from refold.refactoring.sites import Site
from refold.refactoring.stretch import Unsafe
from refold.refactoring.text import comments, indentation_at, line_start, lines_of

_DIRECTIVE = re.compile(r"#\s*(?:noqa|nosec|(?:type|pragma|pylint|pyright|fmt):)", re.IGNORECASE)
"""It speaks to a tool about its own line, so it cannot go on another."""


def check_remarks(plan: Plan, old: str, new: str) -> None:
    kept = _said(new)
    for _, comment in comments(old):
        if _words(comment) not in kept:
            raise Unsafe(f"the comment `{comment}` would lose its place")
    for side, body in enumerate(plan.pairing.bodies):
        text = body.source.text
        lines = {
            text.count("\n", 0, at) + 1 for at, said in comments(text) if "noqa" in said.lower()
        }
        moved = (hole.site.parts[side].node for hole in plan.holes if hole.kind is not Kind.FLAG)
        if any(node and not lines.isdisjoint((node.lineno, node.end_lineno)) for node in moved):
            raise Unsafe("what they differ in would be parted from its `# noqa`")


def missing_remarks(plan: Plan, written: str) -> Iterator[Change]:
    """The right body's own comments go above the statements that they are about."""
    ours, theirs = (body.source for body in plan.pairing.bodies)
    span = Draft(plan.pairing.bodies[1]).lines(plan.stretches[1].statements, with_remarks=True)
    kept = _said(written)
    places = list(_statements(plan.sites, plan.flagged))
    for offset, comment in comments(theirs.text):
        is_missing = span.start <= offset < span.end and _words(comment) not in kept
        if is_missing and not _DIRECTIVE.search(comment):
            is_alone = not theirs.text[line_start(theirs.text, offset) : offset].strip()
            earlier = sum(lines_of(theirs, s.parts[1].node).start <= offset for s in places)
            site = places[max(0, min(earlier - (not is_alone), len(places) - 1))]
            start = lines_of(ours, site.parts[0].node).start
            yield Span(start, start), f"{indentation_at(ours.text, start)}{comment}\n"


def _statements(sites: Sequence[Site], flagged: set[Site]) -> Iterator[Site]:
    for site in sites:
        if site not in flagged:
            yield from [site] if isinstance(site.parts[0].node, ast.stmt) else ()
            yield from _statements(site.below, flagged)


def _said(code: str) -> set[str]:
    return {_words(comment) for _, comment in comments(code)}


def _words(comment: str) -> str:
    """A formatter puts a space after the `#`."""
    return comment[1:].strip()
