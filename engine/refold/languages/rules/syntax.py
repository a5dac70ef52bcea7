"""A declaration as it was written: its clauses, each a keyword with the terms that follow it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import isinf

from lark import Token, Transformer

from refold.languages.parsing import place_of
from refold.languages.source import Fault, Span
from refold.languages.written import InFile, Place, Unreadable, Written, read_name
from refold.terms.term import App, Lit, Op, Sym, Term, Var
from refold.terms.walk import rewrite

KEYWORDS = (
    *("import", "model", "object", "predicate", "condition"),
    *("rule", "recognizable", "problem", "chunk"),
)


@dataclass(frozen=True, eq=False)
class Declaration:
    """One declaration of a file. `declaration["if"]` is the terms after that keyword, if any.

    Offsets count from its own keyword, so it stays valid while the text around it changes.
    """

    keyword: str
    end: int
    clauses: Mapping[str, list[Written]] = field(default_factory=dict)
    fault: Fault | None = None
    """Why it could not be read."""

    def __getitem__(self, keyword: str) -> list[Written]:
        return self.clauses.get(keyword, [])

    def terms(self, keyword: str) -> tuple[Term, ...]:
        return tuple(written.term for written in self[keyword])

    @property
    def head(self) -> Written:
        """The term after the declaration's own keyword."""
        return self[self.keyword][0]

    @property
    def name(self) -> str:
        return name_in(self.head.term)


class Located(InFile[Declaration]):
    """A declaration at its offset in a file."""

    @property
    def head(self) -> Span:
        return self.declaration.head.place.span.shifted(self.start)

    def spans(self, keyword: str) -> list[Span]:
        return [written.place.span.shifted(self.start) for written in self.declaration[keyword]]


def name_in(term: Term) -> str:
    return term.name if isinstance(term, Sym | Var) else str(term.head or "")


class Clauses(Transformer[Token, Declaration]):
    """Builds a declaration while Lark parses, with a method for each rule of the grammar."""

    def start(self, children: list[Token | Written]) -> Declaration:
        keyword = str(children[0])
        clauses: dict[str, list[Written]] = {}
        for child in children:
            if isinstance(child, Written):
                written = child
                if keyword == "problem" and not child.term.ground:
                    written = Written(rewrite(child.term, _as_constant), child.place)
                clauses[next(reversed(clauses))].append(written)
            elif child.isalpha():
                clauses[str(child)] = []
        return Declaration(keyword, written.place.end, clauses)

    def call(self, children: list[Token | Written]) -> Written:
        name, closer = children[0], children[-1]
        assert isinstance(name, Token) and isinstance(closer, Token)
        args = [child for child in children if isinstance(child, Written)]
        if any(part.args for arg in args for part in arg.term.args):
            raise Unreadable(
                place_of(name).span, "the limit is two levels of brackets", "too-large"
            )
        term = App(read_name(name), tuple([arg.term for arg in args]))
        parts = place_of(name), *[arg.place for arg in args]
        return Written(term, Place(parts[0].start, closer.end_pos or 0, parts))

    def unequal(self, children: list[Written]) -> Written:
        left, _, right = children
        place = Place(left.place.start, right.place.end, (left.place, right.place))
        return Written(App(Op.NE, (left.term, right.term)), place)

    def name(self, children: list[Token]) -> Written:
        (token,) = children
        name = read_name(token)
        return Written(Var(name) if token[0].isupper() else Sym(name), place_of(token))

    def number(self, children: list[Token]) -> Written:
        (token,) = children
        value = float(token.replace("−", "-"))
        if isinf(value):
            raise Unreadable(place_of(token).span, "this number is too large", "too-large")
        return Written(Lit(int(value) if value.is_integer() else value), place_of(token))

    def path(self, children: list[Token]) -> Written:
        (token,) = children
        return Written(Lit(token[1:-1]), place_of(token))


def _as_constant(term: Term) -> Term:
    """The name for what was read as a variable: a problem's names may have capitals."""
    return Sym(term.name) if isinstance(term, Var) else term
