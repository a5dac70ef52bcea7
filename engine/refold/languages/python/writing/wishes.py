"""The names that values and the items of loops would like to have.

    for line in lines               for user in self.users          for char in text
    for word, count in Counter(words).most_common()                 prices = [x["price"] for …]

A *wish* is a name that is taken if it is free. `naming.py` decides that.
"""

import builtins
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from refold.languages.python.writing.constructs import Py
from refold.languages.python.writing.inference import Types
from refold.primitives.registry import BUILTINS
from refold.terms.term import NIL, App, Lit, Op, Term, Var
from refold.terms.types import NUMBERS

POSITIONS = ["i", "j", "k"]
MOMENTS = "Date", "Datetime"

_ITEMS = {
    "combinations": ["combination"],
    "permutations": ["permutation"],
    "itertools.accumulate": ["total"],
    "lists.columns": ["column"],
    "range": POSITIONS,
    "re.findall": ["match"],
    "re.split": ["part"],
    "str.splitlines": ["line"],
    "textwrap.wrap": ["line"],
    **{name: ["pair"] for name in ("cross", "enumerate", "pairs", "pairwise", "zip")},
}
_ITEMS_OF_FIRST = {
    *(Py.COUNTER, "dict", "dicts.most_common", "itertools.compress", "list", "lists.descending"),
    *("lists.descending_by", "set", "sorted", "sorted_by", "tuple", "unique"),
    *(Op.ADD, Op.INTERSECTION, Op.SLICE, Op.SUB, Op.UNION, Py.DRAINED),
}
_ITEMS_OF_SECOND = {"dropwhile", "heapq.nlargest", "heapq.nsmallest", "takewhile"}
_VALUES = {
    Py.COUNTER: "counts",
    "abs": "size",
    "count": "count",
    "date.end_of_month": "end",
    "datetime.ceil": "end",
    "datetime.floor": "start",
    "datetime.parse": "moment",
    "decimal.of": "number",
    "dict": "table",
    "float": "number",
    "int": "number",
    "str.find": "position",
    "index": "position",
    "len": "length",
    "lists.descending": "ordered",
    "lower": "lowered",
    "max": "largest",
    "max_by": "best",
    "min": "smallest",
    "min_by": "best",
    "prod": "product",
    "re.findall": "matches",
    "set": "members",
    "sorted": "ordered",
    "sorted_by": "ordered",
    "str.splitlines": "lines",
    "strip": "stripped",
    "text.ordinal_suffix": "suffix",
    "unique": "distinct",
    Op.MOD: "remainder",
    Op.SUB: "difference",
}
_BY_CLASS = {"Dict": "table", "List": "values", "Set": "members", "Str": "text"}
_BY_CLASS |= {"Date": "day", "Datetime": "moment"}
_OTHER_WISHES = {
    "i": POSITIONS,
    "result": ["result", "out"],
    "acc": ["result", "acc"],
    "part": list("abcd"),
}
_SINGULARS = {
    "children": "child",
    "grid": "row",
    "indices": "index",
    "leaves": "leaf",
    "matrix": "row",
    "people": "person",
    "dicts": "mapping",
    "strings": "text",
    "statuses": "status",
    "vertices": "vertex",
}
_ENDINGS = {"sses": "ss", "xes": "x", "ches": "ch", "shes": "sh", "ovies": "ovie", "okies": "okie"}
_ENDINGS |= {"ies": "y", "s": ""}
"""Of a plural, with that of its singular. The first that fits counts."""
_NO_PLURAL = "ss", "us", "is", "series"
_SHORT_NAME = 3
"""After a parameter as short as `xs` or `arr`, an item is `x`."""


def own_wishes(variable: Term) -> list[str]:
    """The names that a variable asks for. One from the memory may have any text as its own."""
    wish = variable.name.partition("#")[0] if isinstance(variable, Var) else ""
    if not wish.isidentifier():
        return []
    return _OTHER_WISHES.get(wish, [wish])


@dataclass(frozen=True)
class Wishes:
    types: Types
    attributes: Mapping[str, str]
    """The names of fields and properties, by their symbols."""

    def for_target(
        self, target: Term, source: Term, usual: str = "xyzw"
    ) -> Iterator[tuple[Term, list[str]]]:
        """Each variable of a loop's target, with its wishes."""
        if isinstance(target, Var):
            yield target, [*own_wishes(target), *self._for_item(source), *usual]
            return
        match source:
            case App("items" | "dicts.most_common" as name, (whole, *_)):
                values = ["count"] if name != "items" else self._for_entry(whole)
                keys = self._for_key(whole) if name == "items" else self._for_item(whole)
                for part, wishes in zip(target.args, (keys, values), strict=True):
                    yield from self._for_part(part, wishes)
            case App("enumerate", (items, *_)):
                yield target.args[0], POSITIONS
                yield from self.for_target(target.args[1], items)
            case App("zip" | "cross" | "itertools.zip_longest", sources):
                for part, own in zip(target.args, sources, strict=False):
                    yield from self.for_target(part, own, "abcd")
            case _ if inner := _with_same_items(source):
                yield from self.for_target(target, inner)
            case _:
                for part in target.args:
                    yield from self._for_part(part, [])

    def _for_part(self, part: Term, wishes: list[str]) -> Iterator[tuple[Term, list[str]]]:
        if isinstance(part, Var):
            usual = ["items"] if self.types.class_of(part) == "List" else []
            yield part, [*wishes, *own_wishes(part), *usual, *"abcd"]
        else:
            yield from self.for_target(part, NIL)

    def _for_item(self, source: Term) -> list[str]:
        class_ = self.types.class_of(source)
        if class_ == "Str":
            return ["char"]
        match source:
            case App("split", (_, *separator)):
                return [_for_piece(*separator)]
            case App("keys", (table,)):
                return self._for_key(table)
            case App("values", (table,)):
                return self._for_entry(table)
            case App("items" | "dicts.most_common"):
                return ["item"]
            case App(Py.EACH, (element, *_)) if name := self._name(element):
                return [name]
            case App(str(name)) if name in _ITEMS:
                return _ITEMS[name]
            case _ if inner := _with_same_items(source):
                return self._for_item(inner)
        if class_ == "Dict":
            return self._for_key(source)
        name = self._name(source) or ""
        wishes = [own] if (own := _singular(name)) else []
        if self.types.of(source).args[:1] and self.types.of(source).args[0].head == "List":
            wishes.append("row")
        return [*wishes, "item"] if len(name.rpartition("_")[2]) > _SHORT_NAME else wishes

    def _for_key(self, table: Term) -> list[str]:
        if table.head == Py.COUNTER:
            return [*self._for_item(table.args[0]), "key"]
        _, by, key = (self._name(table) or "").rpartition("_by_")
        return [key, "key", "k"] if by else ["key", "k"]

    def _for_entry(self, table: Term) -> list[str]:
        """The wishes for a value of a dictionary: `price` in `prices`."""
        name = (self._name(table) or "").partition("_by_")[0]
        own = "count" if table.head == Py.COUNTER else _singular(name)
        is_scalar = self.types.of(table).args[1:2] and not self.types.of(table).args[1].args
        return [own, "value", "v"] if own and (is_scalar or own == "group") else ["value", "v"]

    def _name(self, term: Term) -> str | None:
        """What the user calls it: the name of a variable, a field or a constant key."""
        match term:
            case Var():
                return next(iter(own_wishes(term)), None)
            case App(Op.INDEX | "get", (_, Lit(str(key)), *_)) if _is_a_name(key):
                return key
            case App(str(symbol)):
                return self.attributes.get(symbol, "").lstrip("_") or None
        return None

    def for_value(self, value: Term) -> str | None:
        """The name for a variable that holds it, if one says more than its class does."""
        match value:
            case App("split", (_, *separator)):
                return _plural(_for_piece(*separator))
            case App(Op.ADD | Op.SUB as op) if self.types.class_of(value) in MOMENTS:
                return "later" if op is Op.ADD else "earlier"
            case App(Op.MUL | Op.DIV, (App(Op.FLOOR_DIV | "math.floor" | "math.ceil"), Lit())):
                return "rounded"
            case App("sum", (_,)):
                return "total"
            case App(Op.FLOOR_DIV, (App("len"), Lit(2))):
                return "middle"
            case App(Op.DIV, (App("sum"), App("len"))):
                return "mean"
            case App(Py.EACH, (element, target, *_)):
                name = self._name(element) if element.args else None
                return "kept" if element is target else name and _plural(name)
            case App(Op.SLICE | "list", (whole, *_)) if whole.head:
                return self.for_value(whole)
        if value.head in _VALUES and value.head is not None:
            return _VALUES[value.head]
        return self._name(value)

    def for_any_value(self, value: Term) -> str:
        """Failing a better name, a number is called after its function, as `gcd` or `median`."""
        if name := self.for_value(value):
            return name
        if value.head in BUILTINS and self.types.of(value) in NUMBERS:
            name = BUILTINS[str(value.head)].short_name
            return "value" if hasattr(builtins, name) else name
        return _BY_CLASS.get(self.types.class_of(value) or "", "value")


def _with_same_items(source: Term) -> Term | None:
    """The argument from which all its items come."""
    if source.head in _ITEMS_OF_FIRST and source.args:
        return source.args[0]
    if source.head in _ITEMS_OF_SECOND:
        return source.args[1]
    if source.head is Py.EACH and source.args[0] is source.args[1]:  # a filter
        return source.args[2]
    return None


def _for_piece(separator: Term | None = None, _limit: Term | None = None) -> str:
    if separator is None or separator is Lit(" "):
        return "word"
    return "line" if separator is Lit("\n") else "part"


def _is_a_name(key: str) -> bool:
    return key.isidentifier() and key.isascii() and key.islower()


def _singular(name: str) -> str | None:
    front, mark, last = name.rpartition("_")
    if last in _SINGULARS:
        return _SINGULARS[last]
    ending = next((own for own in _ENDINGS if last.endswith(own)), None)
    if ending is None or last.endswith(_NO_PLURAL) or last in ("s", "ls"):
        return None
    return front + mark + last.removesuffix(ending) + _ENDINGS[ending]


def _plural(name: str) -> str:
    if name.endswith("y") and name[-2:-1] not in "aeiou":
        return f"{name[:-1]}ies"
    return f"{name}es" if name.endswith(("s", "x", "ch", "sh")) else f"{name}s"
