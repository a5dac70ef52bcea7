"""The heads of the terms for Python's syntax.

An expression that `.rps` has too gets the term that it has there. Any other node gets the name of
its class in angle brackets, and its fields as arguments.

    xs[0] + len(xs)        App(ADD, (App(INDEX, (xs, 0)), App("len", (xs,))))
    s.split(maxsplit=1)    App(".split", (s, App("maxsplit=", (1,))))
    while xs: break        App("<While>", (xs, App(BLOCK, (App("<Break>"),)), App(BLOCK)))

A block may stand in the place of one statement. So an edit can put in several statements, or none.
"""

import ast

from refold.terms.term import App, Op, Term

BLOCK, SEQUENCE = "<block>", "<sequence>"
ABSENT, DOCSTRING = App("<absent>"), App("<docstring>")
NOTHING = App(BLOCK)

ASSIGN, AUGMENTED, EXPRESSION, RETURN = "<Assign>", "<AugAssign>", "<Expr>", "<Return>"
IF, FOR, WHILE, FUNCTION = "<If>", "<For>", "<While>", "<FunctionDef>"
BREAK, CONTINUE = App("<Break>"), App("<Continue>")
RAISE = "<Raise>"
FORMATTED = "<JoinedStr>"

OPERATORS: dict[type[ast.AST], Op] = {
    ast.Add: Op.ADD,
    ast.Sub: Op.SUB,
    ast.Mult: Op.MUL,
    ast.Div: Op.DIV,
    ast.FloorDiv: Op.FLOOR_DIV,
    ast.Mod: Op.MOD,
    ast.Pow: Op.POW,
    ast.BitAnd: Op.INTERSECTION,
    ast.BitOr: Op.UNION,
    ast.BitXor: Op.XOR,
    ast.Eq: Op.EQ,
    ast.NotEq: Op.NE,
    ast.Lt: Op.LT,
    ast.LtE: Op.LE,
    ast.Gt: Op.GT,
    ast.GtE: Op.GE,
    ast.In: Op.IN,
    ast.NotIn: Op.NOT_IN,
    ast.And: Op.AND,
    ast.Or: Op.OR,
    ast.Not: Op.NOT,
    ast.USub: Op.NEG,
}
CLASSES = {operator: class_ for class_, operator in OPERATORS.items()}
BLOCKS = "body", "orelse", "finalbody"
"""The fields that may hold statements."""
TARGETS = "target", "targets", "optional_vars"


def head_of(class_: type[ast.AST]) -> str:
    return f"<{class_.__name__}>"


def fields_of(class_: type[ast.AST]) -> tuple[str, ...]:
    return tuple(name for name in class_._fields if name not in ("ctx", "type_comment", "kind"))


def block(*statements: Term) -> Term:
    return App(BLOCK, statements)


def sequence(*items: Term) -> Term:
    return App(SEQUENCE, items)


def is_keyword(term: Term) -> bool:
    return isinstance(term.head, str) and term.head.endswith("=")
