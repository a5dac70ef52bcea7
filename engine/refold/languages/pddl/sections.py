"""The outline of a file: `(define (domain NAME) SECTION…)`, or the same for a problem."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from refold.languages.pddl.forms import (
    COMMENT,
    GAP,
    WORD,
    Form,
    Node,
    Unclosed,
    Word,
    canonical,
    place,
    read_forms,
    stray_byte,
    words_in,
)
from refold.languages.source import Fault, Span, too_large

MAX_CHARACTERS = 8_000_000

ACTIONS = ":action", ":durative-action", ":process", ":event"
_SHARED = ":requirements", ":constraints"
_REPEATABLE = *ACTIONS, ":derived"
SECTIONS = {
    "domain": (*_SHARED, ":types", ":constants", ":predicates", ":functions", *_REPEATABLE),
    "problem": (*_SHARED, ":domain", ":objects", ":init", ":goal", ":metric", ":length"),
}
_HEADER = re.compile(rf"{GAP}(?:\(in-package[^()]*\){GAP})?\({GAP}define{GAP}\({GAP}", re.I)
_NAMING = re.compile(rf"{COMMENT}|\({GAP}:domain{GAP}(?=({WORD.pattern}))", re.I)
_KIND = re.compile(rf"(domain|problem)(?![^\s,;]){GAP}({WORD.pattern})", re.I)


class Header(NamedTuple):
    """Whether a file is a `domain` or a `problem`, and the name of its domain."""

    kind: str
    domain: str


def header_of(text: str) -> Header | None:
    """Whether a text is a domain or a problem, and of which domain, without reading all of it."""
    opening = _HEADER.match(text)
    found = opening and _KIND.match(text, opening.end())
    if not found:
        return None
    kind = found[1].lower()
    names = (naming[1] for naming in _NAMING.finditer(text) if naming[1])
    name = found[2] if kind == "domain" else next(names, "")
    return Header(kind, canonical(name)) if name else None


def is_broken_domain(text: str, name: str) -> bool:
    """Whether a text has no header, but may be meant as the domain of this name."""
    if header_of(text):
        return False
    words = words_in(text, Span(0, len(text)))
    is_named = name in words[:3] or ("domain", name) in pairwise(words)
    return ":domain" not in words and (is_named or words[:2] == ["define", "domain"])


@dataclass(eq=False)
class Stretch:
    """A section and what follows it up to the next, which is as far as one slip can reach.

    The first stretch of a file has the title for its section.
    """

    span: Span
    nodes: list[Node]
    """The section, and then whatever is no section."""
    unclosed: list[Unclosed] = field(default_factory=list)
    spare: list[Span] = field(default_factory=list)


@dataclass
class Outline:
    """A file's title and sections, whose contents have not been checked."""

    text: str
    kind: str = ""
    """`domain` or `problem`, or empty if the file cannot be read as either."""
    name: Word = field(default_factory=lambda: Word("", Span(0, 0)))
    title: Span = field(default_factory=lambda: Span(0, 0))
    """The place of `(domain NAME)`."""
    sections: dict[str, list[Form]] = field(default_factory=lambda: defaultdict(list))
    stretches: list[Stretch] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    """The faults, but for those of brackets, which the stretches hold."""

    @property
    def domain(self) -> Word | None:
        """The name in a problem's `(:domain NAME)`."""
        match self.contents(":domain"):
            case [Word() as name]:
                return name
        return None

    @property
    def has_strays(self) -> bool:
        """Whether something is no section, and so may be one that seems to be missing."""
        return any(len(stretch.nodes) > 1 for stretch in self.stretches)

    def contents(self, keyword: str) -> list[Node]:
        """The items of all the sections with this keyword."""
        return [item for section in self.sections[keyword] for item in section.items[1:]]

    def stretch_at(self, offset: int) -> Stretch:
        after = bisect_right(self.stretches, offset, key=lambda stretch: stretch.span.start)
        return self.stretches[max(0, after - 1)]

    def complain(self, span: Span, message: str) -> None:
        self.faults.append(Fault(span, "syntax", message))


def outline(text: str) -> Outline:
    """The outline of any text. It never fails."""
    if fault := too_large(text, MAX_CHARACTERS) or stray_byte(text):
        return Outline(text, faults=[fault])
    forms = read_forms(text)
    if forms.too_deep:
        return Outline(text, faults=[forms.too_deep])
    found = Outline(text)
    expected = "expected `(define (domain NAME) …)`, or a problem"
    match [n for n in forms.nodes if not (isinstance(n, Form) and n.head == "in-package")]:
        case [Form(items=[Word("define"), title, *sections]), *after]:
            _add_title(title, found)
        case [first, *_]:
            found.complain(place(first), expected)
        case _ if marks := [*forms.spare, *(comma.span for comma in forms.commas)]:
            found.complain(min(marks), expected)
    if not found.kind:
        return found
    _add_sections(sections, found)
    if after:
        found.complain(place(after[0]), "a file holds only one definition")
    if found.kind == "problem" and not found.domain and not found.has_strays:
        naming = found.sections[":domain"]
        span = place(naming[0]) if naming else found.title
        found.complain(span, "expected `(:domain NAME)` in this problem")
    found.faults += forms.commas
    for unclosed in forms.unclosed:
        found.stretch_at(unclosed.form.end - 1).unclosed.append(unclosed)
    for span in forms.spare:
        found.stretch_at(span.start).spare.append(span)
    return found


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about a word that is not known. It may be empty."""
    close = get_close_matches(word, list(known), 1, 0.65)
    return f"; did you mean `{close[0]}`?" if close else ""


def _add_title(title: Node, found: Outline) -> None:
    match title:
        case Form(items=[Word("domain" | "problem" as kind), Word() as name]):
            found.kind, found.name, found.title = kind, name, title.span
            found.stretches.append(Stretch(Span(0, len(found.text)), [title]))
        case _:
            found.complain(place(title), "expected `(domain NAME)` or `(problem NAME)`")


def _add_sections(nodes: list[Node], found: Outline) -> None:
    for node in nodes:
        last = found.stretches[-1]
        if isinstance(node, Form) and node.head in SECTIONS[found.kind]:
            if found.sections[node.head] and node.head not in _REPEATABLE:
                found.faults.append(Fault(node.opening, "duplicate", f"a second `{node.head}`"))
            found.sections[node.head].append(node)
            found.stretches.append(Stretch(Span(node.start, last.span.end), [node]))
            last.span = Span(last.span.start, node.start)
        else:
            if len(last.nodes) == 1:
                _complain_of_stray(node, found)
            last.nodes.append(node)


def _complain_of_stray(node: Node, found: Outline) -> None:
    known = SECTIONS[found.kind]
    if isinstance(node, Word) and node.text in known:
        found.complain(node.span, f"expected `(` before `{node.text}`")
    elif isinstance(node, Form) and node.head:
        hint = suggestion(node.head, known)
        found.complain(node.opening, f"a {found.kind} has no section `{node.head}`{hint}")
    else:
        found.complain(place(node), "expected a section")
