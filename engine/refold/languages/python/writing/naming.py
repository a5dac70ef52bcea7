"""Names new variables after what they run over. No name hides one that matters.

    for word in words       for row in grid       for i in range(n)       for _ in range(n)

The last is for a variable that is not used. A *wish* is a name that is taken if it is free.
"""

import builtins
import keyword
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from refold.languages.python.writing.constructs import Py, occurs
from refold.languages.python.writing.spellings import MODULES
from refold.terms.program import fresh
from refold.terms.term import NIL, Op, Term, Var, subterms

_RESERVED = {*vars(builtins), *keyword.kwlist, *MODULES}
_POSITIONS = ["i", "j", "k"]
_ITEMS = {
    "itertools.accumulate": ["total"],
    "chunks": ["chunk"],
    "keys": ["key"],
    "range": _POSITIONS,
    "split": ["word"],
    "values": ["value"],
}
_SAME_ITEMS = Op.SLICE, "lists.descending", "enumerate", "sorted", "unique"
_OTHER_WISHES = {"i": _POSITIONS, "result": ["result", "out"], "acc": ["result", "acc"]}
_IRREGULAR = {"children": "child", "grid": "row", "indices": "index", "matrix": "row"}
_NO_PLURAL = "ss", "us", "is", "ies", "ses", "xes", "ches", "shes", "ves"


class Names:
    """The name of each variable of one body. `outside` is what the file binds."""

    def __init__(self, parameters: Mapping[Term, str], outside: Sequence[str]) -> None:
        self._names = dict(parameters)
        self._outside = {*outside, *parameters.values()}
        self._ever: set[str] = set()

    def is_bound(self, name: str) -> bool:
        return name in self._outside

    def free(self, wish: str) -> str:
        """A name that hides none that is in use here."""
        return fresh([wish], {*_RESERVED, *self._outside, *self._names.values()})

    def __getitem__(self, variable: Term) -> str:
        """The variable's name. One that no loop binds is assigned to, and keeps it to the end."""
        if variable not in self._names:
            self._claim(variable, _wishes(variable) or ["value"], self._ever)
        return self._names[variable]

    @contextmanager
    def binding(self, target: Term, source: Term, *users: Term) -> Iterator[None]:
        """Names the variables of a loop, and frees the names after it. `users` are its parts."""
        wished = dict(self._target(target, source, users))
        for variable, wishes in wished.items():
            if occurs(variable, *users):
                self._claim(variable, wishes, set())
            else:
                self._names[variable] = "_"
        yield
        for variable in wished:
            del self._names[variable]

    def _claim(self, variable: Term, wishes: Sequence[str], avoided: set[str]) -> None:
        name = fresh(wishes, {*_RESERVED, *self._outside, *self._names.values(), *avoided})
        self._names[variable] = name
        self._ever.add(name)

    def _target(
        self, target: Term, source: Term, users: Sequence[Term], usual: str = "xyzw"
    ) -> Iterator[tuple[Term, list[str]]]:
        """Each variable of a loop's target, with its wishes."""
        if isinstance(target, Var):
            wishes = [*_wishes(target), *self._items(source)]
            if any(_runs_over(node, target) for user in users for node in subterms(user)):
                wishes.append("row")
            yield target, [*wishes, *usual]
        elif source.head == "items":
            yield from zip(target.args, (["key", "k"], ["value", "v"]), strict=True)
        elif source.head == "enumerate":
            yield target.args[0], _POSITIONS
            yield from self._target(target.args[1], source, users)
        else:
            sources = source.args if source.head in ("zip", "cross") else [NIL] * len(target.args)
            for part, own in zip(target.args, sources, strict=True):
                yield from self._target(part, own, users, "abcd")

    def _items(self, source: Term) -> list[str]:
        """The wishes for an item of this source."""
        if source.head in _SAME_ITEMS:
            return self._items(source.args[0])
        if source.head is Py.EACH and source.args[0] is source.args[1]:  # a filter
            return self._items(source.args[2])
        if source.head == "list":
            return ["char"]
        if not isinstance(source, Var):
            return _ITEMS.get(str(source.head), [])
        *front, last = self[source].split("_")
        if last in _IRREGULAR:
            return [_IRREGULAR[last]]
        if last.endswith("s") and not last.endswith(_NO_PLURAL) and last[:-1] not in ("", "l"):
            return ["_".join([*front, last[:-1]])]
        if len(last) > 3:
            return ["item"]
        return []


def _wishes(variable: Term) -> list[str]:
    """The names that a variable asks for. One from the memory may have any text as its own."""
    wish = variable.name.partition("#")[0] if isinstance(variable, Var) else ""
    if not wish.isidentifier():
        return []
    return _OTHER_WISHES.get(wish, [wish])


def _runs_over(node: Term, items: Term) -> bool:
    return node.head in (Py.EACH, Py.FOR) and node.args[2] is items
