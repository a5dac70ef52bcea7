"""Restates the claim of a test as one assert that the sandbox can run.

    @parametrize("n, root", [(2, 1.414)])
    def test_root(n, root):                          ->    assert abs(sqrt(2) - 1.414) <= 0.001
        assert sqrt(n) == approx(root, abs=0.001)

Only literals, comparisons and a few built-ins are written. They mean just the same in Python.
"""

import ast
import re

from refold.languages.python.examples.claims import Check, Holds, Raises
from refold.languages.python.examples.expectations import with_call
from refold.languages.python.examples.interface_text import DEFAULT
from refold.languages.python.examples.tolerances import NEAR, Near, Tolerant
from refold.languages.python.interface import Declared
from refold.languages.python.source import tree_of
from refold.languages.python.trees.decoding import Decoder, NotPython
from refold.sandbox.example import Example
from refold.terms.term import COMPARISONS, App, Lit, Op, Term, Var, app, subterms
from refold.terms.values import is_list, items_of, make_list, parts_of

_DATA = Op.TUPLE, Op.SET, Op.DICT, Op.NIL
_OF_ANY_CLASS = Op.CONS, Op.NIL, Op.SET, Op.DICT
_OPERATORS = {*COMPARISONS, Op.IN, Op.NOT_IN, Op.NOT, Op.AND, Op.OR, Op.INDEX, Op.SLICE, Op.NEG}
_ARITHMETIC = {Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.POW}
_BUILT_INS = {"abs", "len", "list", "range", "round", "set", "sorted", "sum", "tuple"}
_METHODS = {"endswith", "lower", "startswith", "upper"}
_WRITTEN = {*_DATA, *_OPERATORS, *_ARITHMETIC, *_BUILT_INS}
_CLASSES = {"Bool": "bool", "Dict": "dict", "List": "list", "Str": "str", "Tuple": "tuple"}
_MOST_NODES = 5_000


def restated(check: Check, function: Declared, computed: set[Term]) -> Example | None:
    """None if it cannot be written, or has a `computed` collection, whose class is not known."""
    collections = (own for own in subterms(check.term) if own.head in _OF_ANY_CLASS)
    if check.term.size > _MOST_NODES or not computed.isdisjoint(collections):
        return None
    try:
        example = _example(check, function)
    except (NotPython, RecursionError):
        return None
    return with_call(example, tree_of(example.code).body, function.name)


def containers_passed(check: Check, function: Declared) -> set[Term]:
    """The calls of the function, and the lists, sets and dictionaries that they are given."""
    calls = [node for node in subterms(check.term) if node.head == function.symbol]
    given = (arg for call in calls for arg in call.args)
    return {*calls, *(arg for arg in given if is_list(arg) or arg.head in _DATA)}


def _example(check: Check, function: Declared) -> Example:
    match check:
        case Holds(term):
            return Example(f"assert {_code(term, function)}")
        case Raises(App(Op.TUPLE, (term,)), (error,), pattern=pattern, traceback=None):
            text = re.sub(r"\\(\W)", r"\1", pattern)
            if pattern == re.escape(text) or not re.search(r"[][\\.^$*+?{}()|]", pattern):
                return Example(_code(term, function), raises=f"{error.name}: {text}")
    raise NotPython


def _code(term: Term, function: Declared) -> str:
    return ast.unparse(Decoder().node(_plain(term, function)))


def _plain(term: Term, function: Declared) -> Term:
    """As a term of Python's own syntax."""
    match term:
        case Lit():
            return term
        case App(Op.INDEX, (App(Op.TUPLE, cells), Lit(int(column)))) if 0 <= column < len(cells):
            return _plain(cells[column], function)
        case App(Op.EQ, (actual, App(head) as near)) if head in NEAR:
            return _within(_plain(actual, function), near)
        case App("isinstance", (value, App(str(name), ()))) if name in _CLASSES:
            return app("isinstance", _plain(value, function), Var(_CLASSES[name]))
        case App(Op.CONS) if is_list(term):
            return make_list([_plain(item, function) for item in items_of(term)])
        case App(head, args) if head == function.symbol:
            return App(function.name, _arguments([_plain(own, function) for own in args], function))
        case App(str(name), args) if name in _METHODS:
            return App(f".{name}", tuple(_plain(own, function) for own in args))
        case App(head, args) if head in _WRITTEN:
            return App(head, tuple(_plain(own, function) for own in args))
    raise NotPython


def _arguments(values: list[Term], function: Declared) -> tuple[Term, ...]:
    """Those after a default that is left out are passed by name."""
    arguments: list[Term] = []
    for position, (name, value) in enumerate(zip(function.parameters, values, strict=True)):
        if function.starred and position == function.positional:
            if value.head is not Op.TUPLE and not is_list(value):
                raise NotPython
            arguments += parts_of(value)
        elif value is not Lit(DEFAULT):
            by_position = position == len(arguments) and position < function.positional
            arguments.append(value if by_position else app(f"{name}=", value))
    return tuple(arguments)


def _within(actual: Term, near: App) -> Term:
    """Only for a plain number."""
    match near.args:
        case Lit(int(number) | float(number)) as expected, Lit() as first, Lit() as second:
            tolerant = Tolerant(Near(str(near.head)), number, first.value, second.value)
            return app(
                Op.LE, app("abs", app(Op.SUB, actual, expected)), Lit(tolerant.margin(number))
            )
    raise NotPython
