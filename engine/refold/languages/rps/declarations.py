"""Builds declarations from parsed expressions: checks their forms, and binds their variables."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from lark import Token

from refold.languages.rps.expressions import (
    Children,
    Expressions,
    Node,
    nodes,
    read_literal,
    span_of,
)
from refold.languages.rps.syntax import Data, Declaration, Import
from refold.languages.source import Span
from refold.languages.written import Unreadable, Written, read_name
from refold.terms.matching import bind
from refold.terms.program import Constructor, Equation, Example, Trace
from refold.terms.term import (
    NIL,
    WILDCARD,
    App,
    Lit,
    Op,
    Sym,
    Term,
    Var,
    is_constructor,
    subterms,
)
from refold.terms.values import is_list
from refold.terms.walk import rewrite


class Head(NamedTuple):
    """A name with its arguments, on the left of a declaration's `=`."""

    name: str
    arguments: list[Node]
    span: Span


Parts = tuple[Token, Head, Token, Node]


class Declarations(Expressions):
    """A method for each rule of the grammar that is about declarations."""

    def head(self, children: Children) -> Head:
        span = Span(span_of(children[0]).start, span_of(children[-1]).end)
        return Head(read_name(str(children[0])), nodes(children), span)

    def alternative(self, children: Children) -> Node:
        return self.call(children)

    def import_(self, children: Sequence[Token]) -> Declaration:
        path, span = str(read_literal(children[1]).value), span_of(children[1])
        return Declaration("import", path, Import(path), span, span.end)

    def data(self, children: Children) -> Declaration:
        name, span = read_name(str(children[1])), span_of(children[1])
        if not is_constructor(name):
            raise Unreadable(span, "the name of a type is capitalised")
        alternatives = [_written(node) for node in nodes(children) if node.term.head != "None"]
        constructors = tuple(_constructor(written, App(name)) for written in alternatives)
        end = span_of(children[-1]).end
        return Declaration("data", name, Data(constructors), span, end, tuple(alternatives))

    def example(self, children: Parts) -> Declaration:
        head, left, right = _sides(children, ())
        content = Example(head.name, tuple(w.term for w in left), right.term)
        return Declaration("example", head.name, content, head.span, right.place.end, left, right)

    def trace(self, children: Parts) -> Declaration:
        for parameter in children[1].arguments:
            if not isinstance(parameter.term, Sym) or parameter.term.name == WILDCARD.name:
                message = "a trace takes lower-case parameters; for given inputs, write an example"
                raise Unreadable(span_of(parameter), message)
        head, left, right = _sides(children, _bound_by(children[1].arguments))
        content = Trace(head.name, tuple(w.term for w in left), right.term)
        return Declaration("trace", head.name, content, head.span, right.place.end, left, right)

    def equation(self, children: Parts) -> Declaration:
        head, left, right = _sides(children, _bound_by(children[1].arguments))
        if WILDCARD in subterms(right.term):
            raise Unreadable(right.place.span, "`_` matches anything, and has no value to use")
        content = Equation(tuple(w.term for w in left), right.term)
        return Declaration("def", head.name, content, head.span, right.place.end, left, right)


def _sides(children: Parts, bound: Collection[str]) -> tuple[Head, tuple[Written, ...], Written]:
    """The head, its arguments and the body, with the `bound` names made variables."""
    _, head, _, body = children
    return head, tuple(_written(node, bound) for node in head.arguments), _written(body, bound)


def _written(node: Node, bound: Collection[str] = ()) -> Written:
    if node.lone_equals:
        message = "`=` compares only in a condition: write `==`, or start a new declaration"
        raise Unreadable(node.lone_equals, message)
    return Written(bind(node.term, bound), node.place)


def _bound_by(patterns: Iterable[Node]) -> set[str]:
    """The names that patterns bind. It raises `Unreadable` for anything that is no pattern."""
    bound: set[str] = set()
    for part in (part for pattern in patterns for part in _written(pattern).walk()):
        match part.term:
            case Sym(name) if name in bound and name != WILDCARD.name:
                message = f"`{name}` is bound twice; give it another name, and compare with `==`"
                raise Unreadable(part.place.span, message, "bad-pattern")
            case Sym(name):
                bound.add(name)
            case App(Op.CONS, (_, rest)) if not (is_list(rest) or isinstance(rest, Sym)):
                raise Unreadable(part.part(1).place.span, "a name must follow `*`", "bad-pattern")
            case App(Op.SPLICE):
                message = "in a pattern, `*` goes on the last of several items, as in `[x, *xs]`"
                raise Unreadable(part.place.span, message, "bad-pattern")
            case App(head) if part.term is not NIL and head not in (Op.CONS, Op.TUPLE):
                if not is_constructor(head):
                    message = "a pattern is made of names, literals, lists, tuples and constructors"
                    raise Unreadable(part.place.span, message, "bad-pattern")
    return bound


def _constructor(alternative: Written, type_: Term) -> Constructor:
    if not is_constructor(alternative.term.head):
        raise Unreadable(alternative.root, "the name of a constructor is capitalised")
    return Constructor(str(alternative.term.head), tuple(map(_type, alternative.parts)), type_)


def _type(written: Written) -> Term:
    """The term for a type: `List(Int)` for `List[Int]`. A lower-case name is any type."""

    def convert(term: Term) -> Term:
        match term:
            case Sym(name):
                return Var(name)
            case Lit(None):
                return App("None")
            case App(Op.INDEX, (App(str(name), ()) | Var(name), inner)):
                arguments = inner.args if inner.head is Op.TUPLE else (inner,)
                return App(name[0].upper() + name[1:], arguments)
            case App(Op.UNION | Op.TUPLE) | App(str(), ()):
                return term
        message = "expected a type, such as `Int`, `List[Int]` or `Tree | None`"
        raise Unreadable(written.place.span, message)

    def name_tuples(term: Term) -> Term:
        return App("Tuple", term.args) if term.head is Op.TUPLE else term

    return rewrite(rewrite(written.term, convert), name_tuples)
