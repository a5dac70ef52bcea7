"""The symbols with which an initial program tests its input and names the parts of it.

If `xs` is `[a, b]`, then `head(xs)` is `a`, `tail(xs)` is `[b]`, and `empty(tail(tail(xs)))` holds.
A constructor `Node` gets the test `is_node` and the selectors `node_1`, `node_2` and so on.
"""

from collections.abc import Collection
from dataclasses import dataclass

from refold.terms.program import claim
from refold.terms.term import NIL, NONE, WILDCARD, Lit, Op, Term, app, is_constructor


@dataclass(frozen=True)
class Selector:
    """What a selector means: the field at this position, in a value of this shape."""

    shape: Term
    position: int
    is_subtree: bool
    """Whether the part is structured as the whole is, and not an item."""


def is_structure(value: Term) -> bool:
    """Whether a value is a list, tuple, constructor term or None, and not an item in one."""
    return value.head in (Op.NIL, Op.CONS, Op.TUPLE) or is_constructor(value.head) or value is NONE


def shape_of(value: Term) -> Term:
    """The constructor of a value, with `_` for each field."""
    return value.with_args(WILDCARD for _ in value.args)


class Selectors:
    """Invents `empty`, `head` and `tail` for lists, and the like for each constructor."""

    def __init__(self, taken: Collection[str]) -> None:
        self.tests: dict[str, Term] = {}
        self.selectors: dict[str, Selector] = {}
        self._taken = set(taken)
        self._names: dict[tuple[Term, int | None], str] = {}

    def test(self, value: Term, whole: Term) -> Term:
        """The test of whether `whole` has the shape of this value."""
        name = self._name(value, None, "empty" if value is NIL else f"is_{_label(value)}")
        self.tests[name] = shape_of(value)
        return app(name, whole)

    def parts(self, whole: Term, value: Term) -> dict[Term, Term]:
        """Each part of a value, by the term that selects it from `whole`; outer parts first."""
        found = {whole: value}
        queue = [(whole, value)]
        for selected, part in queue:  # which grows
            if not is_structure(part):
                continue
            for position, field in enumerate(part.args):
                selection = app(self._selector(part, position), selected)
                found[selection] = field
                queue.append((selection, field))
        return found

    def _selector(self, value: Term, position: int) -> str:
        """The name of the selector for a field of this value, whose meaning is recorded."""
        is_alike = value.args[position].head == value.head
        if value.head is Op.CONS:
            usual, is_subtree = ("head", "tail")[position], position == 1
        else:
            usual, is_subtree = f"{_label(value)}_{position + 1}", is_alike
        name = self._name(value, position, usual)
        if name not in self.selectors or is_alike:  # one value that shows a subtree settles it
            self.selectors[name] = Selector(shape_of(value), position, is_subtree)
        return name

    def select(self, shape: Term, position: int, whole: Term) -> Term:
        """The term that selects a field from `whole`, which has this shape."""
        return app(self._names[shape, position], whole)

    def _name(self, value: Term, position: int | None, usual: str) -> str:
        """The name of a shape's selector or, without a position, of its test."""
        key = shape_of(value), position
        if key not in self._names:
            self._names[key] = claim([usual], self._taken)
        return self._names[key]


def _label(value: Term) -> str:
    if isinstance(value, Lit):
        return str(value.value).lower()
    return (value.head.name if isinstance(value.head, Op) else str(value.head)).lower()
