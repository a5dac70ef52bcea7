"""The symbols with which an initial program tests its input and names the parts of it."""

from collections.abc import Collection
from dataclasses import dataclass

from refold.terms.program import claim
from refold.terms.term import NIL, NONE, WILDCARD, Lit, Op, Term, app, is_constructor


@dataclass(frozen=True)
class Selector:
    shape: Term
    position: int
    is_subtree: bool
    """Whether the part is structured as the whole is, and not an item."""


def is_structure(value: Term) -> bool:
    return value.head in (Op.NIL, Op.CONS, Op.TUPLE) or is_constructor(value.head) or value is NONE


def shape_of(value: Term) -> Term:
    return value.with_args(WILDCARD for _ in value.args)


class Selectors:
    """Invents `empty`, `head` and `tail` for lists, and the like for each constructor."""

    def __init__(self, taken: Collection[str]) -> None:
        self.tests: dict[str, Term] = {}
        self.selectors: dict[str, Selector] = {}
        self._taken = set(taken)
        self._names: dict[tuple[Term, int | None], str] = {}

    def test(self, value: Term, whole: Term) -> Term:
        """Whether `whole` has the shape of this value."""
        name = self._name(value, None, "empty" if value is NIL else f"is_{_label(value)}")
        self.tests[name] = shape_of(value)
        return app(name, whole)

    def parts(self, whole: Term, value: Term) -> dict[Term, Term]:
        """Each part of a value, by the term that selects it from `whole`; outer parts first."""
        found = {whole: value}
        for selected, part in (queue := [(whole, value)]):  # which grows
            for position, field in enumerate(part.args if is_structure(part) else ()):
                usual = ("head", "tail")[position] if part.head is Op.CONS else None
                name = self._name(part, position, usual or f"{_label(part)}_{position + 1}")
                if name not in self.selectors or field.head == part.head:
                    is_subtree = usual == "tail" if usual else field.head == part.head
                    self.selectors[name] = Selector(shape_of(part), position, is_subtree)
                found[app(name, selected)] = field
                queue.append((app(name, selected), field))
        return found

    def select(self, shape: Term, position: int, whole: Term) -> Term:
        return app(self._names[shape, position], whole)

    def _name(self, value: Term, position: int | None, usual: str) -> str:
        key = shape_of(value), position
        if key not in self._names:
            self._names[key] = claim([usual], self._taken)
        return self._names[key]


def _label(value: Term) -> str:
    if isinstance(value, Lit):
        return str(value.value).lower()
    return (value.head.name if isinstance(value.head, Op) else str(value.head)).lower()
