"""Rules that depend on types: they drop the conversions that Python does not need.

    tuple(list(pair)[::-1])         pair[::-1]
    "".join(list(text)[1:])         text[1:]
    list(members)                   sorted(members)

The search works on lists, so it converts a tuple or a text first, and converts the result back.
"""

from dataclasses import dataclass

from refold.languages.python.writing.constructs import Locals, Py, each, occurrences, occurs
from refold.languages.python.writing.idioms.reductions import ORDERLESS
from refold.languages.python.writing.inference import Types
from refold.languages.python.writing.monoids import LISTS, PRODUCTS, is_single
from refold.languages.python.writing.spellings import is_lazy
from refold.languages.python.writing.value_types import MUTABLE, TUPLES, item_of
from refold.primitives.registry import BUILTINS
from refold.terms.matching import substitute
from refold.terms.term import NONE, TRUE, App, Lit, Op, Term, Var, app, subterms
from refold.terms.types import ANY, INT, NUMBERS
from refold.terms.walk import variables

_TAKING_DISTINCT = *ORDERLESS, "lists.descending"
"""Other rules put `set` for `unique` in these."""
_SEQUENCES = {"Str": "Str", "Tuple": TUPLES, TUPLES: TUPLES}
"""The classes other than lists that can be indexed and sliced. Tuples of all sizes are one."""


@dataclass(frozen=True)
class TypedIdioms:
    types: Types
    new: Locals

    def __call__(self, term: Term) -> Term:
        """The term after one rule at its top, or as it is."""
        return (
            self._converted(term)
            or self._distinct(term)
            or self._product(term)
            or self._read(term)
            or self._copies(term)
            or self._loop(term)
        )

    def _class_below(self, term: Term) -> str | None:
        """For `list(text)` and `list(a_tuple)`, the class of what is converted."""
        if term.head != "list" or not term.args:
            return None
        return _SEQUENCES.get(self.types.class_of(term.args[0]) or "")

    def _converted(self, term: Term) -> Term | None:
        class_of = self.types.class_of
        match term:
            # The order of a set is fixed in a term, and not in Python.
            case App("list", (members,)) if class_of(members) == "Set":
                return None if item_of(self.types.of(members)) is ANY else app("sorted", members)
            case App("list", (App(str(name), args) as items,)) if class_of(items) == "List":
                is_new = name in BUILTINS and name not in ("get", "max", "min")
                return items if is_new or is_lazy(name, len(args)) else None
            case App("tuple", (items,)) if self._class_below(items) == TUPLES:
                return items.args[0]
            case App("tuple", (App(Op.CONS | Op.NIL) as items,)):
                parts = LISTS.operands(items)
                if all(map(is_single, parts)):
                    return App(Op.TUPLE, tuple(part.args[0] for part in parts))
            case App("join", (Lit(""), items)) if self._class_below(items) == "Str":
                return items.args[0]
            case App(Op.MUL, (factor, Lit(int(-1))) | (Lit(int(-1)), factor)) if (
                self.types.of(factor) in NUMBERS
            ):
                return app(Op.NEG, factor)
            case App("str", (text,)) if class_of(text) == "Str" and text.head in BUILTINS:
                return text
        return None

    def _distinct(self, term: Term) -> Term | None:
        """A comprehension for the distinct items, where lists or dictionaries make them no keys."""
        match term:
            case App("unique", (items,)):
                return self._firsts(items)
            case App(name, (App("set", (items,)),)) if name in _TAKING_DISTINCT:
                firsts = self._firsts(items)
                return firsts and term.with_args([firsts])
        return None

    def _firsts(self, items: Term) -> Term | None:
        if not any(part.head in MUTABLE for part in subterms(item_of(self.types.of(items)))):
            return None
        i, item = self.new.new("i"), self.new.new()
        is_first = app(Op.NOT_IN, item, app(Op.SLICE, items, NONE, i, NONE))
        return each(item, app(Op.TUPLE, i, item), app("enumerate", items), is_first)

    def _product(self, term: Term) -> Term | None:
        """`6 * n * n` for `n * 6 * n`. The order of floats would change their rounding."""
        match term:
            case App(Op.MUL, (App(Op.MUL, (first, Lit() as constant)), last)):
                if self.types.of(term) is INT and not (first.ground or last.ground):
                    return PRODUCTS.joined([constant, first, last])
        return None

    def _read(self, term: Term) -> Term | None:
        """An operation on a converted value, done on the value itself."""
        below = self._class_below
        match term:
            case App(Op.INDEX, (items, position)) if below(items):
                return app(Op.INDEX, items.args[0], position)
            case App(Op.SLICE, (items, *bounds)) if below(items):
                return app("list", app(Op.SLICE, items.args[0], *bounds))
            case App(Op.ADD | Op.SPLICE, (a, b)) if below(a) and below(a) == below(b):
                return app("list", app(Op.ADD, a.args[0], b.args[0]))
            case App(Op.MUL, (items, times)) if below(items):
                return app("list", app(Op.MUL, items.args[0], times))
            case App(Op.EQ | Op.NE, (a, b)) if below(a) and below(a) == below(b):
                return term.with_args((a.args[0], b.args[0]))
            case App("count" | "index", (items, item)) if self._finds_alike(items, item):
                return term.with_args((items.args[0], item))
            case App(Op.IN | Op.NOT_IN, (item, items)) if self._finds_alike(items, item):
                return term.with_args((item, items.args[0]))
        return None

    def _finds_alike(self, items: Term, item: Term) -> bool:
        """Whether the item is found in the list as in what was converted. A text finds pieces."""
        if self._class_below(items) == "Str":
            return self.types.is_character(item)
        return self._class_below(items) == TUPLES

    def _copies(self, term: Term) -> Term | None:
        """A comprehension, where repeating a value would share one list among all its places."""
        match term:
            case App(Op.MUL, (App(Op.CONS, (item, App(Op.NIL))), times)) if self._is_mutable(item):
                return each(item, self.new.new(), app("range", times))
            case App("dict.fromkeys", (keys, value)) if self._is_mutable(value):
                key = self.new.new()
                return app("dict", each(app(Op.TUPLE, key, value), key, keys))
            case App("dict", (App(Py.EACH, (App(Op.TUPLE, (key, value)), target, keys, test)),)):
                is_constant = isinstance(value, Lit | Var) and not occurs(value, target)
                if key is target and test is TRUE and is_constant and not self._is_mutable(value):
                    return app("dict.fromkeys", keys, value)
        return None

    def _is_mutable(self, value: Term) -> bool:
        return self.types.class_of(value) in MUTABLE

    def _loop(self, loop: Term) -> Term:
        """The loop with its items unpacked if it uses all their parts, or indexed if few."""
        if loop.head not in (Py.EACH, Py.FOR):
            return loop
        body, target, source, test = loop.args
        if source.head == "zip":
            return loop
        item = item_of(self.types.of(source))
        if isinstance(target, Var) and item.head == "Tuple" and len(item.args) > 1:
            parts = [app(Op.INDEX, target, Lit(i)) for i in range(len(item.args))]
            uses = [occurrences(part, body, test) for part in parts]
            if all(uses) and sum(uses) == occurrences(target, body, test):
                names: dict[Term, Term] = {part: self.new.new() for part in parts}
                return substitute(loop, {**names, target: App(Op.TUPLE, tuple(names.values()))})
        used = [part for part in target.args if occurs(part, body, test)]
        if len(target.args) > 2 and len(used) == 1 and list(target.args) == variables(target):
            whole = self.new.new()
            part = app(Op.INDEX, whole, Lit(target.args.index(used[0])))
            return substitute(loop, {target: whole, used[0]: part})
        return loop
