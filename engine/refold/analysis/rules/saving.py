"""Chunks as text that can be added to a file."""

import posixpath
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import count

from refold.analysis.finding import Edit
from refold.languages.rules.module import THEORY_KEYWORDS, Module
from refold.languages.rules.printer import show, show_chunk
from refold.languages.rules.reader import read
from refold.languages.source import LINE_BREAK, appended
from refold.proving.theory import Chunk, Rule
from refold.terms.term import Lit


def source_of(chunks: Iterable[Chunk], beside: Iterable[Rule]) -> list[str]:
    """The text of each chunk, under a name that no other has, nor any rule `beside` them."""
    taken, texts = {rule.name for rule in beside}, []
    for chunk in chunks:
        rule = chunk.rule
        numbered = (f"{rule.name}_{number}" for number in count(1))
        name = next(name for name in numbered if name not in taken)
        taken.add(name)
        texts.append(_checked(replace(chunk, rule=replace(rule, name=name))))
    return texts


@lru_cache(maxsize=4096)
def _checked(chunk: Chunk) -> str:
    """The text of a chunk, which is checked to read back as the chunk that was learned."""
    text, rule = show_chunk(chunk), chunk.rule
    parts = [read(text)[0].declaration.terms(word) for word in ("if", "where", "then")]
    if parts != [rule.premises, rule.conditions, rule.conclusions]:
        raise AssertionError(f"this does not read back as it was learned:\n{text}")
    return text


def imports_for(module: Module, path: str, folder: str) -> str | None:
    """The imports that give a new file in the folder a module's theory. None if none can."""
    own = [located.declaration for located in module.declarations]
    heads = [declaration.head.term for declaration in own if declaration.keyword == "import"]
    if any(d.keyword in THEORY_KEYWORDS for d in own) or any(isinstance(h, Lit) for h in heads):
        way = posixpath.relpath(posixpath.join("/", path), posixpath.join("/", folder))
        return None if '"' in way or LINE_BREAK.search(way) else f'import "{way}"'
    return "\n".join(f"import {show(head)}" for head in heads)


def append(pieces: Iterable[str], text: str) -> Edit:
    return Edit(*appended("\n\n".join(pieces), text))
