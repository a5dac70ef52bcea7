"""Learned definitions as `.rps` source, for schemes and strategies alike."""

from dataclasses import replace
from functools import lru_cache

from refold.languages.rps.module import File
from refold.languages.rps.printer import show_definitions
from refold.languages.rps.reader import read
from refold.primitives.constructions import construction
from refold.terms.library_values import LibraryValue
from refold.terms.program import Definition
from refold.terms.term import Lit, Term
from refold.terms.walk import rewrite


@lru_cache(maxsize=1024)
def source_of(scheme: tuple[Definition, ...]) -> str:
    """The scheme as text, which is checked to read back as the scheme that was verified."""
    text = show_definitions(scheme)
    if tuple(File("", text, read(text)).definitions) != tuple(map(_as_written, scheme)):
        raise AssertionError(f"this does not read back as it was learned:\n{text}")
    return text


def _as_written(definition: Definition) -> Definition:
    """A date or a decimal has no literal in `.rps`, and is written as the call that makes it."""
    equations = (replace(own, body=rewrite(own.body, _as_call)) for own in definition.equations)
    return replace(definition, equations=tuple(equations))


def _as_call(node: Term) -> Term:
    if isinstance(node, Lit) and isinstance(node.value, LibraryValue):
        return rewrite(construction(node.value), _as_call)
    return node
