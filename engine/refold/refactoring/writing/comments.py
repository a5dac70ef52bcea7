"""No comment is lost when two bodies become one."""

import ast
import re
from collections.abc import Iterator, Sequence

from refold.languages.source import Change, Span
from refold.refactoring.choice.holes import Passing
from refold.refactoring.choice.plan import Plan
from refold.refactoring.comparison.draft import Draft
from refold.refactoring.comparison.sites import Site
from refold.refactoring.text import comments, indentation_at, line_start, lines_of
from refold.refactoring.unsafe import Unsafe

_DIRECTIVE = re.compile(r"#\s*(?:noqa|nosec|(?:type|pragma|pylint|pyright|fmt):)", re.IGNORECASE)
"""A comment that speaks to a tool about its own line, so that it cannot go on another."""


def check_comments(plan: Plan, old: str, new: str) -> None:
    """Raises `Unsafe` if the new code lacks a comment, or parts a hole from its `noqa`."""
    kept = _comment_texts(new)
    for _, comment in comments(old):
        if _words(comment) not in kept:
            raise Unsafe(f"the comment `{comment}` would lose its place")
    for side, body in enumerate(plan.pairing.bodies):
        text = body.source.text
        lines = {
            text.count("\n", 0, at) + 1 for at, said in comments(text) if "noqa" in said.lower()
        }
        moved = (
            hole.site.parts[side].node for hole in plan.holes if hole.passing is not Passing.FLAG
        )
        if any(node and not lines.isdisjoint((node.lineno, node.end_lineno)) for node in moved):
            raise Unsafe("what they differ in would be parted from its `# noqa`")


def missing_comments(plan: Plan, written: str) -> Iterator[Change]:
    """Changes that put the right body's own comments above the statements that they are about."""
    ours, theirs = (body.source for body in plan.pairing.bodies)
    span = Draft(plan.pairing.bodies[1]).lines(plan.regions[1].statements, with_comments=True)
    kept = _comment_texts(written)
    places = list(_statements(plan.sites, plan.flagged))
    for offset, comment in comments(theirs.text):
        is_missing = span.start <= offset < span.end and _words(comment) not in kept
        if is_missing and not _DIRECTIVE.search(comment):
            is_alone = not theirs.text[line_start(theirs.text, offset) : offset].strip()
            earlier = sum(lines_of(theirs, s.parts[1].node).start <= offset for s in places)
            index = earlier if is_alone else earlier - 1  # the next statement, or its own
            site = places[max(0, min(index, len(places) - 1))]
            start = lines_of(ours, site.parts[0].node).start
            yield Span(start, start), f"{indentation_at(ours.text, start)}{comment}\n"


def _statements(sites: Sequence[Site], flagged: set[Site]) -> Iterator[Site]:
    for site in sites:
        if site not in flagged:
            if isinstance(site.parts[0].node, ast.stmt):
                yield site
            yield from _statements(site.below, flagged)


def _comment_texts(code: str) -> set[str]:
    """The words of each comment in some code."""
    return {_words(comment) for _, comment in comments(code)}


def _words(comment: str) -> str:
    """A comment without its `#`, after which a formatter may put a space."""
    return comment[1:].strip()
