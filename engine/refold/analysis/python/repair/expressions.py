"""Edits of the expressions that only Python has: keywords, methods that change, and filters.

sorted(xs)  ->  sorted(xs, key=len)          xs.append(ys)  ->  xs.extend(ys)
"""

from collections.abc import Iterator

from refold.analysis.python.repair.additions import COMPREHENSIONS
from refold.languages.python.trees.heads import is_keyword, sequence
from refold.synthesis.repair.materials import Materials
from refold.synthesis.repair.place import Option, Place
from refold.synthesis.repair.shown_types import item_of
from refold.terms.term import NIL, NONE, TRUE, App, Lit, Op, Sym, Term, Var, app
from refold.terms.types import ANY, NUMBERS, STR
from refold.terms.walk import put, variables

_ORDERING = "sorted", ".sort", "min", "max"
_PASSED = [
    ["int", "float", "str", "bool", "list", "tuple", "dict", "set"],
    ["len", "abs", "sum", "min", "max"],
]
_CONFUSED = [
    [".append", ".extend", ".remove", ".add", ".update", ".appendleft"],
    [".sort", ".reverse"],
    [".pop", ".popleft"],
    [".union", ".intersection", ".difference"],
]


def other_calls(place: Place, materials: Materials) -> Iterator[Option]:
    term, args = place.term, place.term.args
    for group in (group for group in _CONFUSED if term.head in group):
        yield from ((App(other, args), 0.5) for other in group)
    match term:
        case App(".pop", (items,)):
            yield app(".pop", items, Lit(0)), 0
        case App(".pop", (items, _)):
            yield app(".pop", items), 0
        case App(".append", (items, item)):
            yield app(".insert", items, Lit(0), item), 1.5
        case App(".insert", (items, _, item)):
            yield app(".append", items, item), 1
    for position, arg in enumerate(args):
        if is_keyword(arg):
            yield term.with_args(args[:position] + args[position + 1 :]), -0.5
    if term.head in _ORDERING:
        yield from ((term.with_args((*args, new)), bits) for new, bits in _orders(place, materials))
    if term.head == ".sort":  # which gives None
        yield App("sorted", args), 1
    elif term.head in COMPREHENSIONS:
        for number, loop in enumerate(term.args[-1].args):
            tests, path = loop.args[2], (len(args) - 1, number, 2)
            for i in range(len(tests.args)):
                yield put(term, path, tests.with_args(tests.args[:i] + tests.args[i + 1 :])), 0.5


def defaults(place: Place, materials: Materials) -> Iterator[Option]:
    """What fails on a missing key, or on no items, gets a value for that case."""
    term = place.term
    values = [(NONE, 1.0), *((part.term, part.bits) for part in materials.constants(place.type))]
    match term:
        case App(Op.INDEX, (table, key)) if materials.type_of(table).head == "Dict":
            yield app(".get", table, key), 0.5
            for value, bits in (*values[1:], (key, 1.0)):
                yield app(".get", table, key, value), bits
        case App("min" | "max", (items, *keywords)) if all(map(is_keyword, keywords)):
            for value, bits in values:
                yield term.with_args((items, *keywords, app("default=", value))), bits


def separate_rows(place: Place, materials: Materials) -> Iterator[Option]:
    """`[row] * n` has the same row n times, where `[row for _ in range(n)]` has n rows."""
    match place.term:
        case App(Op.MUL, (App(Op.CONS, (row, rest)), times)) if rest is NIL and row.args:
            loop = app("<comprehension>", Var("_"), app("range", times), sequence(), Sym("0"))
            if Var("_") not in variables(row):
                yield app("<ListComp>", row, sequence(loop)), 0


def other_names(place: Place, materials: Materials) -> Iterator[Option]:
    """Those of classes and functions that are passed, as in `isinstance(x, int)`."""
    match place.term:
        case Var(name) if place.term not in place.scope:
            for group in (group for group in _PASSED if name in group):
                yield from ((Var(other), 0.5) for other in group)
                if place.parent.head == "isinstance":
                    yield from ((app(Op.TUPLE, place.term, Var(other)), 2) for other in group)
        case App("isinstance", (value, Var() as class_)):
            yield app("<Compare>", app("type", value), sequence(App("<Is>")), sequence(class_)), 2


def sortings(place: Place, materials: Materials) -> Iterator[Option]:
    """A collection is sorted in another order than the usual, or loses its repeats."""
    term = place.term
    if place.type.head in ("List", "Set") and term.head not in _ORDERING:
        for keyword, bits in _orders(place, materials):
            yield app("sorted", term, keyword), bits
        yield app("tuple", term), 0
        yield app("sorted", app("set", term)), 1
        yield app("list", app("set", term)), 1.5


def _orders(place: Place, materials: Materials) -> Iterator[Option]:
    """The keyword arguments that may say how to order what a place has."""
    term = place.term
    is_call = term.head in _ORDERING
    given = {arg.head for arg in term.args} if is_call else set()
    item = item_of(materials.type_of(term.args[0]) if is_call and term.args else place.type)
    if "reverse=" not in given and term.head not in ("min", "max"):
        yield app("reverse=", TRUE), 0.5
    if "key=" in given:
        return
    keys: list[tuple[Term, float]] = [(Var("abs" if item in NUMBERS else "len"), 1)]
    if item is STR or item is ANY:
        keys += (_attribute(Var("str"), "lower"), 2), (Var("int"), 3)
    for part in materials.variables(place):
        if part.type.head in ("Dict", "List") and part.term is not term:
            method = "get" if part.type.head == "Dict" else "index"
            keys.append((_attribute(part.term, method), 2 + part.bits))
    for operation in materials.operations:
        if operation.counted_as is None and operation.arity == 1:
            keys.append((Var(operation.head), 1.5))
    yield from ((app("key=", key), bits) for key, bits in keys)


def _attribute(owner: Term, name: str) -> Term:
    return app("<Attribute>", owner, Sym(repr(name)))
