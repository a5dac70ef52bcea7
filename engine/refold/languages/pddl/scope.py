"""What the names in a file mean, and what has come up while reading it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import NamedTuple

from refold.languages.pddl.forms import Form, Node, Word, place
from refold.languages.source import Fault, Span, counted
from refold.planning.strips import Literal, Row, is_variable

OBJECT = "object"

Type = Row
"""The alternatives of an `either`, which are nearly always just one."""

_ADL = (":typing", ":equality", ":disjunctive-preconditions", ":quantified-preconditions")
_IMPLIED = {
    ":adl": (*_ADL, ":conditional-effects"),
    ":disjunctive-preconditions": (":negative-preconditions",),
    ":quantified-preconditions": (":existential-preconditions", ":universal-preconditions"),
    ":fluents": (":numeric-fluents", ":object-fluents"),
    ":numeric-fluents": (":action-costs",),
    ":duration-inequalities": (":durative-actions",),
    ":timed-initial-literals": (":durative-actions",),
}
REQUIREMENTS = {
    *_IMPLIED,
    *(name for names in _IMPLIED.values() for name in names),
    *(":strips", ":derived-predicates", ":domain-axioms", ":constraints", ":preferences"),
    *(":continuous-effects", ":time"),
}


@dataclass(frozen=True, eq=False)
class Group:
    """Names that are declared together, as in `a b - t`."""

    what: str
    """`type`, `object`, `variable`, `predicate` or `function`."""
    names: list[Word]
    types: list[Word]


class Unknown(NamedTuple):
    """A use of a name that is not declared."""

    word: Word
    what: str
    known: Collection[str]

    @property
    def span(self) -> Span:
        return self.word.span


class WrongArity(NamedTuple):
    """A use with another number of arguments than was declared."""

    atom: Form
    wanted: int

    @property
    def span(self) -> Span:
        return place(self.atom)


class WrongType(NamedTuple):
    """An argument whose type does not fit its place."""

    atom: Form
    position: int
    word: Word
    given: Type
    wanted: Type

    @property
    def span(self) -> Span:
        return self.word.span


Mismatch = Unknown | WrongArity | WrongType
"""A use that does not fit the declarations. Either may have the slip."""


class Match(NamedTuple):
    """A use that fits the declarations. It speaks for them, where other uses do not fit."""

    atom: Form
    wanted: tuple[Type, ...]


@dataclass
class Scope:
    """The declarations that hold in a file, and the record of its faults and uses."""

    parents: dict[str, Row] = field(default_factory=lambda: {OBJECT: ()})
    objects: dict[str, Type] = field(default_factory=dict)
    predicates: dict[str, tuple[Type, ...]] = field(default_factory=dict)
    functions: dict[str, tuple[Type, ...]] = field(default_factory=dict)
    object_fluents: dict[str, Type] = field(default_factory=dict)
    """The functions whose values are objects, each with the type of those."""
    derived: set[str] = field(default_factory=set)
    unions: set[Type] = field(default_factory=set)
    """Each `either` that a parameter of an action has."""
    costs: dict[str, list[Literal]] = field(default_factory=dict)
    """For each action, the uses of functions that its cost is made of."""
    valued: set[Literal] = field(default_factory=set)
    """The uses of functions that a problem gives a value."""
    requirements: set[str] = field(default_factory=set)
    doubtful: set[str] = field(default_factory=set)
    """The names whose declarations may have a slip, so that their uses cannot be checked."""
    doubtful_groups: set[Group] = field(default_factory=set)
    """The same for names that are sound, but may have been given the wrong type."""
    has_garbled_declarations: bool = False
    faults: list[Fault] = field(default_factory=list)
    uncertain: set[Fault] = field(default_factory=set)
    """Those of the faults that other declarations would have prevented."""
    groups: list[Group] = field(default_factory=list)
    mismatches: list[Mismatch] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    missing: dict[str, Span] = field(default_factory=dict)
    """The requirements that are not declared, each with its first use."""
    beyond: dict[str, Span] = field(default_factory=dict)
    """The constructs that STRIPS does not have, each with its first use."""
    _ancestors: dict[str, Row] = field(default_factory=dict)

    def inner(self) -> "Scope":
        """The scope for a problem of this domain: its declarations, with an empty record."""
        return replace(
            self,
            objects=dict(self.objects),
            requirements={*self.requirements, *self.missing},
            doubtful=set(self.doubtful),
            doubtful_groups=set(),
            valued=set(),
            faults=[],
            uncertain=set(),
            groups=[],
            mismatches=[],
            matches=[],
            missing={},
            beyond={},
        )

    def fault(self, node: Node, code: str, message: str, is_error: bool = True) -> None:
        self.faults.append(Fault(place(node), code, message, is_error))

    def misplaced(self, node: Node, message: str) -> None:
        """Note a fault of syntax that is one only if the declarations are right."""
        self.fault(node, "syntax", message)
        self.uncertain.add(self.faults[-1])

    def doubt(self, names: Iterable[str]) -> None:
        """Leave these names unchecked, but for variables, which each action declares anew."""
        self.doubtful.update(name for name in names if not is_variable(name))

    def need(self, requirement: str | None, node: Node, construct: str | None = None) -> None:
        """Note a use of something that must be declared, and perhaps is beyond STRIPS."""
        if requirement and requirement not in self.requirements:
            self.missing.setdefault(requirement, place(node))
        if construct:
            self.beyond.setdefault(construct, place(node))

    def require(self, nodes: Iterable[Node]) -> None:
        """Enter the contents of `:requirements`."""
        for node in nodes:
            if isinstance(node, Form):
                self.fault(node, "syntax", "expected a requirement, such as `:typing`")
            elif node.text in REQUIREMENTS:
                self.allow(node.text)
            else:
                message = "this is no known requirement"
                for meant in get_close_matches(node.text, sorted(REQUIREMENTS), 1, 0.7):
                    message += f"; did you mean `{meant}`?"
                    self.allow(meant)
                self.fault(node, "unknown-name", message, is_error=False)

    def allow(self, requirement: str) -> None:
        """Count a requirement as declared, with all that it implies."""
        self.requirements.add(requirement)
        self.missing.pop(requirement, None)
        for implied in _IMPLIED.get(requirement, ()):
            self.allow(implied)

    def ancestors(self, type_: str) -> Row:
        """The type itself, and all above it."""
        if type_ not in self._ancestors:
            found = [type_]
            for name in found:  # which grows
                found += [p for p in (*self.parents.get(name, ()), OBJECT) if p not in found]
            self._ancestors[type_] = tuple(dict.fromkeys(found))
        return self._ancestors[type_]

    def is_a(self, given: Type, wanted: Type) -> bool:
        """Whether an object of the given type has the wanted one."""
        return any(name in self.ancestors(one) for one in given for name in wanted)

    def overlap(self, a: Type, b: Type) -> bool:
        """Whether an object can have both types."""
        both = (self.is_a((name,), a) and self.is_a((name,), b) for name in self.parents)
        return self.is_a(a, b) or any(both)

    def typed(self, nodes: Sequence[Node], what: str) -> Iterator[tuple[Word, Type]]:
        """The objects or variables in `a b - t c`, each with its type."""
        for group in self.declare(nodes, what):
            type_ = self.type_of(group.types)
            for word in group.names:
                yield word, type_

    def type_of(self, written: Sequence[Word]) -> Type:
        """The type that these alternatives make. With none, it is `object`."""
        for word in written:
            if word.text not in self.parents:
                self.mismatches.append(Unknown(word, "type", self.parents))
        return tuple(word.text for word in written) or (OBJECT,)

    def declare(self, nodes: Sequence[Node], what: str) -> list[Group]:
        """The groups in `a b - t c`."""
        groups = [Group(what, [], [])]
        rest = iter(nodes)
        for node in rest:
            names = groups[-1].names
            if isinstance(node, Form):
                self.fault(node, "syntax", "expected a name")
            elif node.text.startswith("-"):
                self.need(":typing", node)
                if what == "variable" and not names:
                    self.fault(node, "syntax", "expected a variable before `-`")
                groups[-1].types.extend(self.type_after(node, rest))
                groups.append(Group(what, [], []))
            else:
                self._check_name(node, names[-1] if names else None, what)
                names.append(node)
        self.groups += groups
        return groups

    def _check_name(self, word: Word, previous: Word | None, what: str) -> None:
        text = word.text
        if previous and previous.text[-1] == "-" and text in self.parents:
            self.fault(previous, "syntax", "expected a space before the `-`")
        elif what != "variable":
            if text[0] in "?:":
                self.fault(word, "syntax", f"expected a name, which cannot start with `{text[0]}`")
        elif previous and text in self.parents:
            self.fault(word, "syntax", f"expected `-` before the type `{text}`")
        elif not is_variable(text) or text == "?":
            self.fault(word, "syntax", "expected a variable, such as `?x`")

    def type_after(self, dash: Word, rest: Iterator[Node]) -> list[Word]:
        """The alternatives of the type that is joined to a `-`, or else is the next node."""
        joined = Word(dash.text[1:], Span(dash.span.start + 1, dash.span.end))
        node = joined if joined.text else next(rest, dash)
        alternatives, is_either = [node], False
        if isinstance(node, Form) and node.head == "either" and len(node.items) > 1:
            alternatives, is_either = node.items[1:], True
        words = []
        for name in alternatives:
            if isinstance(name, Word) and name.text[0] not in "-?:":
                words.append(name)
            else:
                self.fault(name if is_either else dash, "syntax", "expected a type after `-`")
        return words

    def variables(self, nodes: Sequence[Node]) -> dict[str, Type]:
        """The variables in `?a ?b - t`, with their types."""
        found: dict[str, Type] = {}
        for word, type_ in self.typed(nodes, "variable"):
            if word.text in found:
                self.fault(word, "duplicate", f"`{word.text}` is declared twice")
            found[word.text] = type_
        return found

    def add_objects(self, nodes: Sequence[Node]) -> None:
        """Declare the objects in `a b - t`. One that is declared twice has both types."""
        for word, type_ in self.typed(nodes, "object"):
            if earlier := self.objects.get(word.text):
                self.fault(word, "duplicate", f"`{word.text}` is declared twice", is_error=False)
                type_ = tuple(dict.fromkeys((*earlier, *type_)))
            self.objects[word.text] = type_


def show_type(type_: Type) -> str:
    return type_[0] if len(type_) == 1 else f"(either {' '.join(type_)})"


def and_others(uses: Sequence[Mismatch]) -> str:
    """The end of a message that is given only at the first of several uses."""
    if len(uses) <= 1:
        return ""
    return f" (here and in {counted(len(uses) - 1, 'other place')})"
