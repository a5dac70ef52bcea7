"""Functions that take a value of any type, and tell its class or its truth."""

from refold.primitives.primitive import BUILT_IN, Overload, Primitive, Python, X
from refold.terms.frozen import FrozenDict
from refold.terms.term import NONE, App, Op, Term, app


def _is_a(name: str) -> Term:
    return app("isinstance", X, App(name))


def _test(form: Term, summary: str, *classes: type) -> Overload:
    """One that holds for frozen values of these classes."""
    return Overload(
        "Any -> Bool", form=form, function=lambda value: type(value) in classes, summary=summary
    )


PRIMITIVES = [
    Primitive(
        "isinstance(value, type)",
        "Whether a value is of a built-in type, or was made by a constructor",
        isinstance,
        Overload("Any, Any -> Bool", enumerated=False),
        _test(_is_a("List"), "Whether it is a list, as where lists are nested", tuple),
        _test(_is_a("Tuple"), "Whether it is a tuple", tuple),
        _test(_is_a("Dict"), "Whether it is a dictionary", FrozenDict),
        _test(_is_a("Str"), "Whether it is a string", str),
        _test(_is_a("Int"), "Whether it is an integer", int),
        _test(_is_a("Float"), "Whether it is a float", float),
        _test(app(Op.OR, _is_a("Int"), _is_a("Float")), "Whether it is a number", int, float),
    ),
    Primitive(
        "values.bool(value)",
        "Whether it is truthy. Zero, None and what is empty or blank are falsy.",
        bool,
        Overload("a -> Bool"),
        Overload(
            "a -> Bool",
            form=app(Op.EQ, X, NONE),
            function=lambda value: value is None,
            summary="Whether it is None, null or missing",
        ),
        Overload(
            "a -> Bool",
            form=app(Op.NE, X, NONE),
            function=lambda value: value is not None,
            summary="Whether it is not None or null",
        ),
        python=BUILT_IN,
    ),
    Primitive(
        "values.or_else(value, default)",
        "The value, or a default as a fallback if it is empty, zero or None",
        lambda value, default: value or default,
        Overload("Seq, Seq -> Seq"),
        Overload("Num, Num -> Num"),
        Overload("Any, Any -> Any"),
        python=Python(templates=("{0.} or {1.}",)),
    ),
]
