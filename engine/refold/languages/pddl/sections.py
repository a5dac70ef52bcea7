"""The outline of a file: `(define (domain NAME) SECTION…)`, or the same for a problem."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from refold.languages.pddl.forms import Form, Node, Word, place, read_forms
from refold.languages.source import Fault, Span, too_large

MAX_CHARACTERS = 8_000_000

_SHARED = ":requirements", ":constraints"
_REPEATABLE = ":action", ":derived", ":durative-action"
SECTIONS = {
    "domain": (*_SHARED, ":types", ":constants", ":predicates", ":functions", *_REPEATABLE),
    "problem": (*_SHARED, ":domain", ":objects", ":init", ":goal", ":metric", ":length"),
}
_GAP = r"(?:[\s\ufeff]|;[^\r\n]*+)*+"
_HEADER = re.compile(rf"{_GAP}(?:\(in-package[^()]*\){_GAP})?\({_GAP}define{_GAP}\({_GAP}", re.I)
_NAMING = re.compile(rf";[^\r\n]*|\({_GAP}:domain{_GAP}(?=([^\s();]+))", re.I)
_KIND = re.compile(rf"(domain|problem){_GAP}([^\s();]+)", re.I)


class Header(NamedTuple):
    kind: str
    domain: str


def header_of(text: str) -> Header | None:
    """Whether a text is a domain or a problem, and of which domain, without reading all of it."""
    opening = _HEADER.match(text)
    if not (found := opening and _KIND.match(text, opening.end())):
        return None
    kind = found[1].lower()
    names = (naming[1] for naming in _NAMING.finditer(text) if naming[1])
    written, _ = read_forms(found[2] if kind == "domain" else next(names, ""))
    return Header(kind, written[0].text) if written and isinstance(written[0], Word) else None


@dataclass
class Outline:
    kind: str = ""
    """`domain` or `problem`, or empty if the file does not say."""
    name: Word = field(default_factory=lambda: Word("", Span(0, 0)))
    title: Span = field(default_factory=lambda: Span(0, 0))
    """Of `(domain NAME)`."""
    sections: dict[str, list[Form]] = field(default_factory=lambda: defaultdict(list))
    faults: list[Fault] = field(default_factory=list)

    @property
    def domain(self) -> Word | None:
        match self.contents(":domain"):
            case [Word() as name]:
                return name
        return None

    def contents(self, keyword: str) -> list[Node]:
        return [item for section in self.sections[keyword] for item in section.items[1:]]

    def complain(self, span: Span, message: str) -> None:
        self.faults.append(Fault(span, "syntax", message))


def outline(text: str) -> Outline:
    if fault := too_large(text, MAX_CHARACTERS):
        return Outline(faults=[fault])
    nodes, faults = read_forms(text)
    found = Outline(faults=faults)
    nodes = [n for n in nodes if not (isinstance(n, Form) and n.head == "in-package")]
    if not nodes:
        return found
    define, *after = nodes
    match define.items if isinstance(define, Form) else []:
        case [Word("define"), Form(items=[Word("domain" | "problem" as kind), Word() as name]), *_]:
            assert isinstance(define, Form)
            found.kind, found.name, found.title = kind, name, define.items[1].span
            if after:
                message = "this bracket ends the definition, but more follows"
                found.complain(Span(define.end - 1, define.end), message)
            _add_sections(define.items[2:] + after, found)
            if kind == "problem" and not found.domain:
                found.complain(found.title, "expected `(:domain NAME)` in this problem")
        case _:
            found.complain(place(define), "expected `(define (domain NAME) …)`, or a problem")
    return found


def _add_sections(nodes: list[Node], found: Outline) -> None:
    astray = False
    for node in nodes:
        keyword = node.head if isinstance(node, Form) else ""
        if isinstance(node, Form) and keyword in SECTIONS[found.kind]:
            if found.sections[keyword] and keyword not in _REPEATABLE:
                found.faults.append(Fault(node.opening, "duplicate", f"a second `{keyword}`"))
            found.sections[keyword].append(node)
        elif isinstance(node, Form) and keyword.startswith(":"):
            found.complain(node.opening, f"a {found.kind} has no section `{keyword}`")
        elif not astray:
            found.complain(place(node), "expected a section; is there a `)` too many before this?")
        astray = not keyword.startswith(":")
