"""The helpers that were inserted with a definition, and that go when it is learned again.

Nothing in a file says who wrote a function, so a helper counts as Refold's only while it has the
names, the spelling and the place that Refold gave it. Any doubt leaves it in the file.
"""

import re
from collections.abc import Iterator

from refold.analysis.rps.context import Context
from refold.analysis.rps.lines import commented, follows_blank_line
from refold.languages.rps.module import File, Function
from refold.languages.rps.printer import show_definitions
from refold.languages.rps.symbols import stretches
from refold.languages.symbols.tokens import Mark
from refold.languages.written import read_name
from refold.terms.walk import variables

_ROLES = re.compile(r"(_(loop|map|filter|step|plain|from_\w+|to_\w+)\d*)+")
"""What the learners add to a function's name, to name its helpers."""

_VARIABLE = re.compile(r"([a-z]s?|acc|rest|other|row|items|_)\d*")
"""What the learners call a variable, unless it is a parameter of the function."""


def disposable_helpers(function: Function, context: Context) -> list[Function]:
    """The helpers that Refold wrote for this function, and that nothing else needs."""
    program = context.module.program
    used = program.reach([function.name])
    helpers = [h for h in _inserted_below(function, context.module.file) if h.name in used]
    if not helpers:
        return []
    among_helpers = program.within(helper.name for helper in helpers)
    needed = among_helpers.reach(_named_elsewhere(function, helpers, context))
    return [helper for helper in helpers if helper.name not in needed]


def _inserted_below(function: Function, file: File) -> Iterator[Function]:
    """The helpers in the run of definitions that follows the function, if they are untouched."""
    if not function.equations:
        return
    start = function.equations[0][1].start
    for located in file.declarations:
        declaration = located.declaration
        if located.start < start or declaration.keyword != "def":
            continue
        if declaration.name == function.name:
            continue
        role = declaration.name.removeprefix(function.name)
        if role == declaration.name or not _ROLES.fullmatch(role):
            return
        helper = file.functions.get(declaration.name)
        if not helper or not helper.equations or helper.equations[0][1] is not located:
            continue
        if _is_untouched(helper, function, file.text):
            yield helper


def _is_untouched(helper: Function, function: Function, text: str) -> bool:
    """Whether it reads as Refold writes it, with no evidence, comment or name of the user's."""
    first, last = helper.equations[0][1].span, helper.equations[-1][1].span
    if helper.evidence or not follows_blank_line(text, first.start):
        return False
    written = text[first.start : commented(text, last).span.end]
    if written.split() != show_definitions([helper.definition]).split():
        return False
    inherited = variables(*function.equations[0][0].patterns)
    patterns = [pattern for equation, _ in helper.equations for pattern in equation.patterns]
    return all(v in inherited or _VARIABLE.fullmatch(v.name) for v in variables(*patterns))


def _named_elsewhere(function: Function, helpers: list[Function], context: Context) -> set[str]:
    """The names that are used outside these definitions, here or in another file."""
    own = context.module.file
    replaced = {located.start for one in (function, *helpers) for _, located in one.equations}
    found = _names(own.text, skipped=replaced)
    for path in {*context.others(".rps"), *context.module.sources} - {own.path}:
        text = context.read(path) or ""
        if not any(helper.name in text for helper in helpers):
            continue
        if other := context.file(path):
            defined = {definition.name for definition in other.definitions}
            found |= _names(text, skipped=set()) - defined
    return found


def _names(text: str, skipped: set[int]) -> set[str]:
    """The names in all declarations but those at these offsets. Broken ones have names too."""
    return {
        read_name(token.text)
        for span, tokens in stretches(text)
        if span.start not in skipped
        for token in tokens
        if token.mark is Mark.NAME
    }
