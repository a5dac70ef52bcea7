"""Builds terms while Lark parses, so that no parse tree is made and nothing recurses."""

import ast
import warnings
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from lark import Token

from refold.languages.parsing import place_of
from refold.languages.precedence import INFIX, PREFIX, Precedence
from refold.languages.rps.notation import SPELLINGS
from refold.languages.source import Span, did_you_mean
from refold.languages.written import Place, Unreadable, read_name
from refold.primitives.registry import BUILTINS
from refold.terms.term import NIL, NONE, OMEGA, App, Head, Lit, Op, Sym, Term, is_constructor
from refold.terms.values import MAX_DIGITS

_PRECEDENCE = INFIX | PREFIX


class Node(NamedTuple):
    """An expression that has been parsed."""

    term: Term
    place: Place
    lone_equals: Span | None = None
    """An `=` that compares. That is the paper's notation, and allowed only in a condition."""
    bare: bool = True
    """Whether it stands without parentheses."""


Children = Sequence[Node | Token]


def span_of(child: Node | Token) -> Span:
    return _place(child).span


def _place(child: Node | Token) -> Place:
    return child.place if isinstance(child, Node) else place_of(child)


def nodes(children: Children) -> list[Node]:
    """The expressions among the children, without the punctuation."""
    return [child for child in children if type(child) is Node]


def _spanning(children: Children, *parts: Place) -> Place:
    """The place from the first child to the last, with these parts."""
    return Place(_place(children[0]).start, _place(children[-1]).end, parts)


def _make(head: Head, args: Sequence[Node], extent: Children, *name: Place) -> Node:
    """An application that stands where `extent` does. A call also has the place of its name."""
    lone_equals = next((arg.lone_equals for arg in args if arg.lone_equals), None)
    place = _spanning(extent, *name, *[arg.place for arg in args])
    return Node(App(head, tuple([arg.term for arg in args])), place, lone_equals)


def _implied(term: Term, at: Node | Token) -> Node:
    """A term that was not written, such as the `[]` that ends a list, placed at its neighbour."""
    return Node(term, _spanning([at]))


def _stray_dot(token: Token) -> Unreadable:
    owner, span = token.partition(".")[0], span_of(token)
    members = [name for name in BUILTINS if name.startswith(f"{owner}.")]
    if members:
        return Unreadable(span, f"`{token}` is not built in{did_you_mean(token, members)}")
    dot = span.start + len(owner)
    return Unreadable(Span(dot, dot + 1), "unexpected character `.`")


class Expressions:
    """A method for each rule of the grammar. Every bare name is a symbol until it is bound."""

    def NAME(self, token: Token) -> Token:
        """Lark calls this for each name. There are no attributes, so `xs.append` is an error."""
        if "." in token and not token.startswith("`") and token not in BUILTINS:
            raise _stray_dot(token)
        return token

    def name(self, children: Sequence[Token]) -> Node:
        name = read_name(children[0])
        return Node(App(name) if is_constructor(name) else Sym(name), _place(children[0]))

    def call(self, children: Children) -> Node:
        return _make(read_name(str(children[0])), nodes(children), children, _place(children[0]))

    def omega(self, children: Children) -> Node:
        return Node(OMEGA, _place(children[0]))

    def literal(self, children: Sequence[Token]) -> Node:
        return Node(read_literal(children[0]), _place(children[0]))

    def parentheses(self, children: Children) -> Node:
        match children:
            case [_, Node() as inner, _]:
                return inner._replace(place=_spanning(children, *inner.place.parts), bare=False)
        return _make(Op.TUPLE, nodes(children), children)

    def list(self, children: Children) -> Node:
        rest = _implied(NIL, children[-1])
        items = [(i, child) for i, child in enumerate(children) if isinstance(child, Node)]
        for i, item in reversed(items):
            starred = children[i - 1] == "*"
            if starred and len(items) > 1 and item is items[-1][1]:
                rest = item
            else:
                rest = _make(Op.SPLICE if starred else Op.CONS, (item, rest), (item, children[-1]))
        return rest._replace(place=_spanning(children, *rest.place.parts))

    def set(self, children: Children) -> Node:
        return _make(Op.SET, nodes(children), children)

    def dictionary(self, children: Children) -> Node:
        return _make(Op.DICT, nodes(children), children)

    def index(self, children: Children) -> Node:
        whole, *keys = nodes(children)
        key = keys[0] if len(children) == 4 else _make(Op.TUPLE, keys, children[2:-1])
        return _make(Op.INDEX, (whole, key), children)

    def slice(self, children: Children) -> Node:
        bounds = [_implied(NONE, children[-1])] * 3
        for i, child in enumerate(children):
            if i and isinstance(child, Node):
                bounds[children[:i].count(":")] = child
        return _make(Op.SLICE, (nodes(children)[0], *bounds), children)

    def conditional(self, children: Children) -> Node:
        condition, then, *otherwise = nodes(children)
        last = otherwise[0] if otherwise else _implied(OMEGA, then)
        return _make(Op.IF, (condition._replace(lone_equals=None), then, last), children)

    def expression(self, children: Children) -> Node:
        """Operands and operators in a row, grouped by the shunting-yard algorithm."""
        operands: list[Node] = []
        waiting: list[tuple[Op, Token]] = []
        after_operand = False
        for child in children:
            if isinstance(child, Node):
                operands.append(child)
                after_operand = True
                continue
            if after_operand:
                op = Op.NOT_IN if child == "not" else SPELLINGS[child]
                # `**` groups to the right, so it does not end a `**` that is waiting.
                floor = INFIX[op] + 1 if op is Op.POW else INFIX[op]
                while waiting and _PRECEDENCE[waiting[-1][0]] >= floor:
                    _reduce(*waiting.pop(), operands)
                waiting.append((op, child))
            elif child == "not" and waiting and waiting[-1][1] == "is":
                waiting[-1] = Op.NE, child
            elif child != "in":  # which would be the second word of `not in`
                waiting.append((Op.NOT if child == "not" else Op.NEG, child))
            after_operand = False
        while waiting:
            _reduce(*waiting.pop(), operands)
        return operands[0]


def _reduce(op: Op, token: Token, operands: list[Node]) -> None:
    """Replace the last operand, or the last two, by the operator applied to them."""
    right = operands.pop()
    if op in PREFIX:
        operands.append(_prefixed(op, token, right))
        return
    left = operands.pop()
    middle = _last_compared(left) if INFIX[op] is Precedence.COMPARISON else None
    result = _make(op, (middle or left, right), (middle or left, right))
    if token == "=":
        result = result._replace(lone_equals=span_of(token))
    if middle:
        result = _make(Op.AND, (left, result), (left, right))
    operands.append(result)


def _prefixed(op: Op, token: Token, operand: Node) -> Node:
    """`not` or `-` applied to an operand. `-3` is a number, and `-(3)` a computation."""
    if op is Op.NEG and operand.bare and isinstance(operand.term, Lit):
        value = operand.term.value
        if isinstance(value, int | float) and not isinstance(value, bool):
            return Node(Lit(-value), _spanning((token, operand)), bare=False)
    return _make(op, (operand,), (token, operand))


def _last_compared(left: Node) -> Node | None:
    """For `a < b < c`, which means `a < b and b < c`: the `b` of the part read so far."""
    term, place = left.term, left.place
    if not left.bare or not isinstance(term.head, Op):
        return None
    if term.head is Op.AND:  # it binds less tightly, so it can only be an earlier link
        term, place = term.args[1], place.parts[1]
    elif INFIX.get(term.head) is not Precedence.COMPARISON:
        return None
    return Node(term.args[1], place.parts[1])


def read_literal(token: Token) -> Lit:
    if token.type == "NUMBER":
        if len(token) > MAX_DIGITS:
            raise Unreadable(
                span_of(token), f"a number may have {MAX_DIGITS:,} digits", "too-large"
            )
        # By way of Decimal, because int() refuses long numerals.
        return Lit(int(Decimal(token)) if token.replace("_", "").isdigit() else float(token))
    try:
        with warnings.catch_warnings(action="ignore"):  # an unknown escape stays as it is
            return Lit(ast.literal_eval(token))
    except UnicodeEncodeError:
        raise Unreadable(span_of(token), "this string is not UTF-8; save it as UTF-8") from None
    except (SyntaxError, ValueError):
        raise Unreadable(span_of(token), "this string has a broken escape") from None
