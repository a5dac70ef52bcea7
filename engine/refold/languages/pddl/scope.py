"""What the names in a file mean, and what has come up while reading it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from refold.languages.pddl.forms import Form, Node, Word, place
from refold.languages.source import Fault, Span
from refold.terms.strips import Row, is_variable

OBJECT = "object"

Type = Row
"""The alternatives of an `either`, which are nearly always just one."""

_SUGGESTIONS = 20
_ADL = (":typing", ":equality", ":disjunctive-preconditions", ":quantified-preconditions")
_IMPLIED = {
    ":adl": (*_ADL, ":conditional-effects"),
    ":disjunctive-preconditions": (":negative-preconditions",),
    ":quantified-preconditions": (":existential-preconditions", ":universal-preconditions"),
    ":fluents": (":numeric-fluents", ":object-fluents"),
    ":numeric-fluents": (":action-costs",),
}
REQUIREMENTS = {
    *_IMPLIED,
    *(name for names in _IMPLIED.values() for name in names),
    *(":strips", ":derived-predicates", ":domain-axioms", ":constraints", ":preferences"),
    *(":durative-actions", ":duration-inequalities", ":continuous-effects"),
    ":timed-initial-literals",
}


@dataclass
class Scope:
    parents: dict[str, Row] = field(default_factory=lambda: {OBJECT: ()})
    objects: dict[str, Type] = field(default_factory=dict)
    predicates: dict[str, tuple[Type, ...]] = field(default_factory=dict)
    functions: dict[str, tuple[Type, ...]] = field(default_factory=dict)
    derived: set[str] = field(default_factory=set)
    unions: set[Type] = field(default_factory=set)
    """Each `either` that a parameter of an action has."""
    requirements: set[str] = field(default_factory=set)
    faults: list[Fault] = field(default_factory=list)
    missing: dict[str, Span] = field(default_factory=dict)
    """The requirements that are not declared, each with its first use."""
    beyond: dict[str, Span] = field(default_factory=dict)
    """The constructs that STRIPS does not have, each with its first use."""
    _ancestors: dict[str, Row] = field(default_factory=dict)

    def inner(self) -> "Scope":
        """For a problem of this domain."""
        known = {*self.requirements, *self.missing}
        objects = dict(self.objects)
        return replace(self, objects=objects, requirements=known, faults=[], missing={}, beyond={})

    def fault(self, node: Node, code: str, message: str, is_error: bool = True) -> None:
        self.faults.append(Fault(place(node), code, message, is_error))

    def unknown(self, word: Word, what: str, known: Iterable[str]) -> None:
        is_early = len(self.faults) < _SUGGESTIONS
        close = get_close_matches(word.text, list(known), 1, 0.75) if is_early else []
        hint = f"; did you mean `{close[0]}`?" if close else ""
        code = "unknown-type" if what == "type" else "unknown-name"
        self.fault(word, code, f"there is no {what} `{word.text}`{hint}")

    def need(self, requirement: str | None, node: Node, construct: str | None = None) -> None:
        """Note a use of something that must be declared, and perhaps is beyond STRIPS."""
        if requirement and requirement not in self.requirements:
            self.missing.setdefault(requirement, place(node))
        if construct:
            self.beyond.setdefault(construct, place(node))

    def require(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            if isinstance(node, Word) and node.text in REQUIREMENTS:
                for name in (names := [node.text]):  # which grows
                    names += _IMPLIED.get(name, ())
                self.requirements.update(names)
            else:
                self.fault(node, "unknown-name", "this is no known requirement", is_error=False)

    def ancestors(self, type_: str) -> Row:
        """The type itself, and all above it."""
        if type_ not in self._ancestors:
            for name in (found := [type_]):  # which grows
                found += [p for p in (*self.parents.get(name, ()), OBJECT) if p not in found]
            self._ancestors[type_] = tuple(dict.fromkeys(found))
        return self._ancestors[type_]

    def is_a(self, given: Type, wanted: Type) -> bool:
        return any(name in self.ancestors(one) for one in given for name in wanted)

    def overlap(self, a: Type, b: Type) -> bool:
        """Whether an object can have both types."""
        both = (self.is_a((name,), a) and self.is_a((name,), b) for name in self.parents)
        return self.is_a(a, b) or any(both)

    def typed(self, nodes: Sequence[Node], variables: bool) -> Iterator[tuple[Word, Type]]:
        """The names in `a b - t c`, each with its type."""
        for word, written in self.typed_words(nodes):
            for name in written:
                if name.text not in self.parents:
                    self.unknown(name, "type", self.parents)
            if is_variable(word.text) != variables or word.text == "?":
                wanted = "a variable, such as `?x`" if variables else "a name, not a variable"
                self.fault(word, "syntax", f"expected {wanted}")
            yield word, tuple(name.text for name in written) or (OBJECT,)

    def typed_words(self, nodes: Sequence[Node]) -> Iterator[tuple[Word, list[Word]]]:
        waiting: list[Word] = []
        rest = iter(nodes)
        for node in rest:
            if isinstance(node, Form):
                self.fault(node, "syntax", "expected a name")
            elif not node.text.startswith("-"):
                waiting.append(node)
            else:
                self.need(":typing", node)
                joined = Word(node.text[1:], Span(node.span.start + 1, node.span.end))
                written = self._type(joined if joined.text else next(rest, node))
                yield from ((word, written) for word in waiting)
                waiting = []
        yield from ((word, []) for word in waiting)

    def _type(self, node: Node) -> list[Word]:
        is_either = isinstance(node, Form) and node.head == "either" and len(node.items) > 1
        names = node.items[1:] if isinstance(node, Form) and is_either else [node]
        words = [name for name in names if isinstance(name, Word) and name.text[0] not in "-?"]
        if len(words) < len(names):
            self.fault(node, "syntax", "expected a type after `-`")
        return words

    def variables(self, nodes: Sequence[Node]) -> dict[str, Type]:
        found: dict[str, Type] = {}
        for word, type_ in self.typed(nodes, variables=True):
            if word.text in found:
                self.fault(word, "duplicate", f"`{word.text}` is declared twice")
            found[word.text] = type_
        return found

    def add_objects(self, nodes: Sequence[Node]) -> None:
        for word, type_ in self.typed(nodes, variables=False):
            if earlier := self.objects.get(word.text, ()):
                self.fault(word, "duplicate", f"`{word.text}` is declared twice", is_error=False)
            self.objects[word.text] = tuple(dict.fromkeys((*earlier, *type_)))


def show_type(type_: Type) -> str:
    return type_[0] if len(type_) == 1 else f"(either {' '.join(type_)})"
