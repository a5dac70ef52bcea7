"""A saved chunk is checked against the theory, and its hover shows where it applies.

chunk wrong
  if eqs(A, B, A, C)
  then eqs(A, B, B, C)
       ^^^^^^^^^^^^^^^ the rules do not give this from the chunk's IF part
"""

import posixpath
from collections.abc import Iterator
from functools import partial

from refold.analysis.finding import Block, Finding, Link, Severity, Text
from refold.analysis.rules.context import Context
from refold.analysis.rules.jobs import Matched, Matching, Verifying
from refold.analysis.rules.wording import counts
from refold.analysis.setting import Suggestion
from refold.languages.rules.module import Module
from refold.languages.rules.printer import show
from refold.languages.rules.syntax import Located
from refold.languages.source import counted
from refold.proving.theory import Chunk

_MOST_LINKS = 12

Place = tuple[str, Located, Matched | None]
"""A problem in a file, with the chunks that match there."""


def find(context: Context) -> Iterator[Finding]:
    module = context.module
    own = [(chunk, at) for chunk, at in module.chunks if at.declaration.keyword == "chunk"]
    rules = tuple(chunk.rule for chunk, _ in own)
    is_wanted = own and context.setting.hints and context.setting.suggests(Suggestion.CHUNKS)
    places: list[Place] = []
    if is_wanted:
        for path, user in _users(context):
            for problem, at in user.problems:
                places.append((path, at, context.ask(Matching(user.theory, problem, rules))))
    for chunk, located in own:
        verified = context.ask(Verifying(module.theory, chunk.rule))
        if verified and verified.stop:
            message = f"this chunk could not be checked: that ended at {verified.stop.value}"
            yield Finding(located.head, "unchecked", Severity.WARNING, message, stop=verified.stop)
        elif verified and verified.unfounded:
            message = "the rules do not give this from the chunk's IF part"
            for span in map(located.spans("then").__getitem__, verified.unfounded):
                yield Finding(span, "unfounded-chunk", Severity.ERROR, message)
        elif verified and is_wanted:
            explain = partial(_where, chunk, places)
            message = "this chunk follows from the rules"
            yield Finding(located.head, "chunk", Severity.SILENT, message, explain)


def _users(context: Context) -> Iterator[tuple[str, Module]]:
    """The file itself or, if it has no problems, the nearest files that have, with its theory."""
    if context.module.problems:
        yield context.path, context.module
        return
    nearest = None
    for path in context.others(".rules"):
        if nearest and context.distance(path) > nearest:
            return
        other = context.read(path) and context.load(path)
        if other and other.problems and other.theory.extends(context.module.theory):
            nearest = context.distance(path)
            yield path, other


def _where(chunk: Chunk, places: list[Place]) -> list[Block]:
    """A chunk's counts, and links to the problems in which it applies."""
    links = []
    for path, located, matched in places:
        if matched and (bindings := matched.bindings.get(chunk.rule)):
            node = show(chunk.rule.instance(bindings[0]).premises[0])
            more = f" and {counted(len(bindings) - 1, 'other place')}" if bindings[1:] else ""
            name = f"{located.declaration.name} in {posixpath.basename(path)}"
            links.append(Link(f"{name}, at {node}{more}", path, located.head))
    searched = [matched for *_, matched in places if matched and not matched.stop]
    summary = Text(f"It applies in {len(links)} of {counted(len(searched), 'problem')}.")
    return [Text(counts(chunk, bool(chunk.spent))), summary, *links[:_MOST_LINKS]]
