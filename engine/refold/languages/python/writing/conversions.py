"""Gives a body's result the classes that its examples have, where it was learned as a list.

    return [row[1:] for row in rows]   ->   return tuple(tuple(row[1:]) for row in rows)

That is for a tuple of tuples. A result that was learned as a set is sorted.
"""

from refold.languages.python.shapes import Coding, Shape
from refold.languages.python.writing.constructs import Locals, Py, each
from refold.terms.term import NIL, App, Lit, Op, Term, app
from refold.terms.walk import rewrite


def with_result(body: Term, shape: Shape, new: Locals) -> Term:
    """The body, with each value that it returns converted."""

    def rule(node: Term) -> Term:
        if node.head is Py.RETURN:
            return app(Py.RETURN, _converted(node.args[0], shape, new))
        return node

    return body if shape.is_kept else rewrite(body, rule)


def on_nested_tuples(body: Term) -> Term:
    """The body, with a test for a tuple in place of each test for a list."""

    def rule(node: Term) -> Term:
        match node:
            case App("isinstance", (value, App("List"))):
                return app("isinstance", value, App("Tuple"))
        return node

    return rewrite(body, rule)


def _converted(value: Term, shape: Shape, new: Locals) -> Term:
    if shape.is_kept or isinstance(value, Lit):
        return value
    if value.head is Op.IF:
        test, *branches = value.args
        return app(Op.IF, test, *(_converted(branch, shape, new) for branch in branches))
    if not all(part.is_kept for part in shape.parts):
        value = _with_parts(value, shape.parts, new)
    match shape.coding:
        case Coding.TUPLE | Coding.NESTED:
            return App(Op.TUPLE) if value is NIL else app("tuple", value)
        case Coding.UNORDERED:
            return app("sorted", value)
    return value


def _with_parts(value: Term, shapes: tuple[Shape, ...], new: Locals) -> Term:
    """A tuple's fields are converted only where it is written out, and likewise a dictionary's."""
    match value, shapes:
        case App(Op.TUPLE, fields), _ if len(fields) == len(shapes):
            pairs = zip(fields, shapes, strict=True)
            return value.with_args(_converted(field, shape, new) for field, shape in pairs)
        case App(Py.EACH, (element, *loop)), [shape]:
            return value.with_args([_converted(element, shape, new), *loop])
        case App("dict", (App(Py.EACH) as entries,)), [shape]:
            return app("dict", _with_parts(entries, (Shape(parts=(Shape(), shape)),), new))
        case _, [shape] if value is not NIL:
            item = new.new("row")
            return each(_converted(item, shape, new), item, value)
    return value
