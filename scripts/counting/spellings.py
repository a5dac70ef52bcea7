"""Finds the primitives in a term that was read from Python, by the ways that Python spells them.

`s.upper()` is a call of the primitive `upper`, and `numpy.median(xs)` of `statistics.median`.
`max(xs, key=f)` fits the template of `max_by`. `x ** 0.5` is restated as `sqrt(x)`.
"""

import ast
import re
import sys
from collections.abc import Iterator

from counting.expressions import FORMAT, UNKNOWN, Expressions
from refold.primitives.primitive import Primitive
from refold.primitives.registry import BUILTINS
from refold.synthesis.words.operations import fits
from refold.terms.term import NIL, NONE, TRUE, App, Head, Lit, Op, Term, app, subterms

_MODULES = {name: name for name in sys.stdlib_module_names}
_PLACE = re.compile(r"\{(\d)[^}]*\}")
_SYNONYMS: dict[Head, Head] = {
    "pow": Op.POW,
    "math.pow": Op.POW,
    "power": Op.POW,
    "math.fsum": "sum",
    "math.fabs": "abs",
    "map": Op.MAP,
    "filter": Op.FILTER,
    "itertools.filterfalse": Op.FILTER,
    "itertools.takewhile": Op.TAKE_WHILE,
    "functools.reduce": Op.FOLD,
    "frozenset": "set",
    ".union": Op.UNION,
    ".intersection": Op.INTERSECTION,
    ".difference": Op.SUB,
    ".symmetric_difference": Op.XOR,
    ".sort": "sorted",
    ".format": FORMAT,
}
_ONE, _TWO, _ZERO = Lit(1), Lit(2), Lit(0)


class Spellings:
    def __init__(self) -> None:
        self._called: dict[Head, list[str]] = {}
        for name, primitive in BUILTINS.items():
            for spelling in _calls(primitive):
                self._called.setdefault(spelling, []).append(name)
        self._templates: dict[Head | None, list[tuple[Term, str]]] = {}
        for name, primitive in BUILTINS.items():
            for template in self._patterns(primitive):
                self._templates.setdefault(template.head, []).append((template, name))
        self._namesakes = {names[0]: names[1:] for names in self._called.values() if names[1:]}

    def usual(self, node: App) -> Term:
        """A node whose arguments are in their usual spelling, in its own."""
        head = _SYNONYMS.get(node.head, node.head)
        if head in self._called:
            head = self._called[head][0]
        return _restated(App(head, node.args))

    def also_in(self, term: Term) -> Iterator[str]:
        """The primitives that a term has other than as heads."""
        for node in subterms(term):
            yield from self._namesakes.get(str(node.head), ())
            yield from (
                name for form, name in self._templates.get(node.head, ()) if fits(form, node)
            )

    def defined_by(self, function: str) -> list[str]:
        """The primitives that a function of this name is another version of."""
        return [name for name in self._called.get(function, ()) if not _has_owner(BUILTINS[name])]

    def _patterns(self, primitive: Primitive) -> Iterator[Term]:
        for template in primitive.python.templates if primitive.python else ():
            code = (
                _PLACE.sub(r"_\1", template)
                .replace("@", "")
                .replace("$", "")
                .replace(", strict=False", "")
            )
            try:
                tree = ast.parse(code, mode="eval")
            except SyntaxError:
                continue
            pattern = Expressions(_MODULES, self.usual).term(tree.body)
            if (
                pattern.head in ("list", "tuple")
                and pattern.args
                and primitive.name != pattern.head
            ):
                pattern = pattern.args[0]
            if pattern.head not in (None, primitive.name):
                yield pattern


def _calls(primitive: Primitive) -> list[str]:
    """The names by which it is called. Other libraries' functions go by their short names."""
    name = str(primitive.name)
    short = primitive.short_name
    owner = primitive.python.owner if primitive.python else None
    if owner == "method":
        return [f".{short}"]
    spellings = [name if owner in (None, "builtins") else f"{owner}.{short}"]
    if short not in spellings and (short == name or short not in BUILTINS):
        spellings.append(short)
    return spellings


def _has_owner(primitive: Primitive) -> bool:
    return primitive.python is not None and primitive.python.owner in ("builtins", "method")


def _restated(node: App) -> Term:
    """Of the ways to say one thing, the one that the primitives' forms have."""
    match node:
        case App(Op.MOD, (Lit(str()), _)):
            return App(FORMAT, node.args)
        case App(Op.POW, (base, Lit(0.5))):
            return app("sqrt", base)
        case App("<<", (Lit(1), exponent)):
            return app(Op.POW, _TWO, exponent)
        case App(Op.EQ | Op.NE as test, (App(Op.INTERSECTION, (number, Lit(1))), other)):
            return _restated(app(test, app(Op.MOD, number, _TWO), other))
        case App(Op.EQ, (App(Op.MOD, (_, Lit(2))) as parity, Lit(1))):
            return app(Op.NE, parity, _ZERO)
        case App(Op.NOT, (App(Op.NE, sides),)):
            return App(Op.EQ, sides)
        case App(Op.EQ | Op.NE as test, (App("len", (items,)), Lit(0))):
            return app(test, items, NIL)
        case App(Op.ADD, (Lit(int() | float()) as number, other)):
            return app(Op.ADD, other, number)
        case App(Op.SLICE, (items, Lit(0), stop, step)):
            return app(Op.SLICE, items, NONE, stop, step)
        case App(".reverse", (items,)):
            return app(Op.SLICE, items, NONE, NONE, Lit(-1))
        case App("sorted", (*args, App("reverse=", (flag,)))) if flag is TRUE:
            return app(Op.SLICE, App("sorted", tuple(args)), NONE, NONE, Lit(-1))
        case App("itertools.chain.from_iterable", (rows,)):
            return app("sum", rows, NIL)
        case App("itertools.pairwise", (items,)):
            return app("zip", items, app(Op.SLICE, items, _ONE, NONE, NONE))
        case App(Op.IN | Op.NOT_IN as test, (item, App(Op.CONS | Op.SET | Op.TUPLE) as listed)):
            return app(test, item, _as_text(listed))
    return node


def _as_text(collection: Term) -> Term:
    """`"ab"` for `["a", "b"]`. Other items of a test for membership are left out."""
    items = [node.value for node in subterms(collection) if isinstance(node, Lit)]
    characters = [item for item in items if isinstance(item, str) and len(item) == 1]
    return Lit("".join(characters)) if items and characters == items else UNKNOWN
