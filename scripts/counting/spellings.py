"""Finds the primitives in a term that was read from Python, by the ways that Python spells them.

`s.upper()` is a call of the primitive `upper`, and `numpy.median(xs)` of `statistics.median`.
`max(xs, key=f)` fits the template of `max_by`. `x ** 0.5` is restated as `sqrt(x)`.
"""

import ast
import re
import string
import sys
from collections.abc import Iterator

from counting.expressions import FORMAT, UNKNOWN, Expressions
from refold.primitives.primitive import Primitive
from refold.primitives.registry import BUILTINS
from refold.synthesis.words.operations import fits, python_name
from refold.terms.term import NIL, NONE, App, Head, Lit, Op, Term, Var, app, subterms
from refold.terms.walk import variables

_MODULES = {name: name for name in sys.stdlib_module_names}
_PLACE = re.compile(r"\{(\d)[^}]*\}")
_SPECIFICATION = re.compile(r"\{\w*:|%[-+.\d]")
_COPIED_MODULES = "math", "statistics", "itertools", "calendar"
"""Elsewhere too, a function that has the name of one of theirs does the same job."""
_SYNONYMS: dict[Head, Head] = {
    "math.pow": Op.POW,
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
}
_ALPHABETS = {
    f"string.{name}": value for name, value in vars(string).items() if isinstance(value, str)
}
_CONVERSIONS = "list", "tuple", "dict"
_ONE, _TWO, _ZERO = Lit(1), Lit(2), Lit(0)


class Spellings:
    def __init__(self) -> None:
        self._called: dict[Head, list[str]] = {}
        for name, primitive in BUILTINS.items():
            for spelling in _calls(primitive):
                self._called.setdefault(spelling, []).append(name)
        self._templates: dict[Head | None, list[tuple[Term, str]]] = {}
        templates = [(own, name) for name, one in BUILTINS.items() for own in self._patterns(one)]
        for template, name in templates:
            self._templates.setdefault(template.head, []).append((template, name))
        self._namesakes = {names[0]: names[1:] for names in self._called.values() if names[1:]}

    def usual(self, node: App) -> Term:
        """A node whose arguments are in their usual spelling, in its own."""
        if node.head == "pow" and len(node.args) == 2:
            return _restated(App(Op.POW, node.args))
        term = _restated(App(_SYNONYMS.get(node.head, node.head), node.args))
        if term.head in self._called:
            term = _restated(App(self._called[term.head][0], term.args))
        for template, name in self._templates.get(term.head, ()):
            if _has_a_keyword(template) and fits(template, term):  # so it is no plain `max`
                return App(name, term.args)
        return term

    def also_in(self, term: Term) -> Iterator[str]:
        """The primitives that a term has other than as heads."""
        for node in subterms(term):
            yield from self._namesakes.get(str(node.head), ())
            for template, name in self._templates.get(node.head, ()):
                is_method = str(node.head).startswith(".")  # which may have further arguments
                given = node.with_args(node.args[: len(template.args)]) if is_method else node
                if fits(template, given):
                    yield name

    def defined_by(self, function: str) -> list[str]:
        """The primitives that a function of this name is another version of."""
        return [name for name in self._called.get(function, ()) if not _is_built_in(BUILTINS[name])]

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
            if pattern.head in _CONVERSIONS and pattern.args and primitive.name != pattern.head:
                pattern = pattern.args[0]
            is_an_operator = isinstance(pattern.head, Op) and pattern.size == 1 + len(
                variables(pattern)
            )
            if pattern.head not in (None, primitive.name) and not is_an_operator:
                yield pattern


def _calls(primitive: Primitive) -> list[str]:
    """The names by which it is called. Other libraries' functions go by their short names."""
    name, short = str(primitive.name), primitive.short_name
    group = name.partition(".")[0]
    is_ambiguous = short in BUILTINS or (group in _MODULES and group not in _COPIED_MODULES)
    spellings = [python_name(primitive)]
    if not (_is_built_in(primitive) or is_ambiguous):
        spellings.append(short)
    return list(dict.fromkeys(spellings))


def _has_a_keyword(call: Term) -> bool:
    return any(isinstance(arg.head, str) and arg.head.endswith("=") for arg in call.args)


def _is_built_in(primitive: Primitive) -> bool:
    return primitive.python is not None and primitive.python.owner in ("builtins", "method")


def _restated(node: App) -> Term:
    """Of the ways to say one thing, the one that the primitives' forms have."""
    match node:
        case App(Op.MOD | ".format", (Lit(str() as template), *_)):
            return App(FORMAT if _SPECIFICATION.search(template) else Op.ADD, node.args)
        case App(Op.POW, (base, Lit(0.5))):
            return app("sqrt", base)
        case App("LShift", (Lit(1), exponent)):
            return app(Op.POW, _TWO, exponent)
        case App(Op.EQ | Op.NE as test, (App(Op.INTERSECTION, (number, Lit(1))), other)):
            return _restated(app(test, app(Op.MOD, number, _TWO), other))
        case App(Op.EQ, (App(Op.MOD, (_, Lit(2))) as parity, Lit(1))):
            return app(Op.NE, parity, _ZERO)
        case App(Op.NOT, (App(Op.NE, sides),)):
            return App(Op.EQ, sides)
        case App(Op.EQ | Op.NE as test, (App("len", (items,)), Lit(0))):
            return app(test, items, NIL)
        case App(Op.GT, (App("len", (items,)), Lit(0))):
            return app(Op.NE, items, NIL)
        case App(Op.INDEX, (items, App(Op.SUB, (App("len", (measured,)), Lit(1))))) if (
            items is measured
        ):
            return app(Op.INDEX, items, Lit(-1))
        case App(Op.ADD, (Lit(int() | float()) as number, other)):
            return app(Op.ADD, other, number)
        case App(Op.SLICE, (items, Lit(0), stop, step)):
            return app(Op.SLICE, items, NONE, stop, step)
        case App(".reverse", (items,)):
            return app(Op.SLICE, items, NONE, NONE, Lit(-1))
        case App("Is" | "IsNot" as test, (value, Lit(None))):
            return app(Op.EQ if test == "Is" else Op.NE, value, NONE)
        case App("isinstance", (value, Var(name))):
            return app("isinstance", value, App(name.capitalize()))
        case App(str(name), ()) if name in _ALPHABETS:
            return Lit(_ALPHABETS[name])
        case App(Op.IN | Op.NOT_IN as test, (item, App("set", (Lit() as characters,)))):
            return app(test, item, characters)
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
