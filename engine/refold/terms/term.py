"""Terms: programs, traces, values and types are all made of these four classes of node.

Terms are immutable and interned, so equal terms are the same object. Comparing and hashing take
constant time at any depth, and a trace's repeated subterms are stored once. The hash is an
address: to keep results repeatable, iterate over dictionaries of terms and never over sets.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from enum import Enum
from threading import RLock
from typing import ClassVar, Self, TypeVar, cast
from weakref import ref

from refold.terms.library_values import LibraryValue


class Op(Enum):
    """The built-in symbols. They are not strings, so no name of a user's can clash with one."""

    OMEGA = "Ω"
    IF = "if"
    CALL = "call"  # of a function value, which is the first argument
    OR = "or"
    AND = "and"
    NOT = "not"
    EQ = "=="
    NE = "!="
    LT = "<"
    LE = "<="
    GT = ">"
    GE = ">="
    IN = "in"
    NOT_IN = "not in"
    UNION = "|"
    XOR = "^"
    INTERSECTION = "&"
    ADD = "+"
    SUB = "-"
    MUL = "*"
    DIV = "/"
    FLOOR_DIV = "//"
    MOD = "%"
    NEG = "unary -"
    POW = "**"
    INDEX = "indexing"
    SLICE = "slicing"  # sequence, start, stop, step
    NIL = "[]"
    CONS = "[x, *xs]"
    SPLICE = "[*xs, *ys]"
    TUPLE = "tuple"
    SET = "set"
    DICT = "dictionary"  # keys and values, alternating
    LAMBDA = "lambda"  # a pattern and a body. `loops.py` describes it, and the four after it.
    MAP = "map"
    FILTER = "filter"
    TAKE_WHILE = "take while"
    FOLD = "fold"
    NUMBERED = "numbering"  # `enumerate`, under a name that no file can give another meaning

    __hash__ = object.__hash__  # Enum's own is a Python call, paid for every new term


COMPARISONS = Op.EQ, Op.NE, Op.LT, Op.LE, Op.GT, Op.GE

Head = str | Op
Scalar = bool | int | float | str | LibraryValue | None
Path = tuple[int, ...]
"""The way from a term down to a subterm, as argument positions."""

_PARTIAL, _HAS_VARIABLE, _NOT_PLAIN = 1, 2, 4
_MAX_SIZE = 1 << 60
_PLAIN_CLASSES = frozenset({bool, int, str, type(None)})
"""Other values may be equal and yet print differently, as `Decimal("1.0")` and `1` do."""


class Term:
    __slots__ = ("__weakref__", "_flags", "args", "head", "size", "spine")
    head: Head | None
    args: tuple[Term, ...]
    size: int
    """The number of nodes, counting shared subterms each time that they occur."""
    spine: int
    """The number of steps down the last arguments: for a list, its length."""
    _flags: int

    @property
    def partial(self) -> bool:
        """Whether Ω occurs."""
        return self._flags & _PARTIAL != 0

    @property
    def ground(self) -> bool:
        """Whether no variable occurs."""
        return not self._flags & _HAS_VARIABLE

    @property
    def plain(self) -> bool:
        """Whether this is data that equals only itself, unlike a float, a set or a symbol."""
        return not self._flags & _NOT_PLAIN

    def with_args(self, args: Iterable[Term]) -> Term:
        if self.head is None:
            return self
        new = tuple(args)
        if self.head is Op.CALL and isinstance(new[0], Sym):
            return App(new[0].name, new[1:])
        return self if new == self.args else App(self.head, new)

    def __reduce__(self) -> tuple[Callable[[Sequence[_Row]], Term], tuple[Sequence[_Row]]]:
        """Pickle as a flat table, since pickle recurses and terms can be very deep."""
        numbers = {term: number for number, term in enumerate(subterms(self))}
        rows = [(type(term), term._label(), [numbers[a] for a in term.args]) for term in numbers]
        return _from_rows, (rows,)

    def __repr__(self) -> str:
        label = self._label()
        name = label.name if isinstance(label, Op) else repr(label)
        args = repr(self.args) if self.size < 100 else f"<{self.size} nodes>"
        return f"App({name}, {args})" if self.head else f"{type(self).__name__}({name})"

    def _label(self) -> Head | Scalar:
        raise NotImplementedError


class _Named(Term):
    __slots__ = ("name",)
    __match_args__ = ("name",)
    name: str

    _FLAGS: ClassVar[int]

    def __new__(cls, name: str) -> Self:
        term = _leaf(cls, cls._FLAGS)
        term.name = name
        return _intern((cls, name), term)

    def _label(self) -> str:
        return self.name


class Var(_Named):
    """A parameter or a pattern variable."""

    __slots__ = ()
    _FLAGS = _HAS_VARIABLE | _NOT_PLAIN


class Sym(_Named):
    """A bare name that is no variable: a function as a value, or an uninterpreted constant."""

    __slots__ = ()
    _FLAGS = _NOT_PLAIN


class Lit(Term):
    __slots__ = ("value",)
    __match_args__ = ("value",)
    value: Scalar

    def __new__(cls, value: Scalar) -> Lit:
        kind = type(value)
        key = value if kind is int else (kind, value if kind in _PLAIN_CLASSES else repr(value))
        if (entry := _TERMS.get(key)) and (known := entry()):
            return known  # type: ignore[return-value]
        term = _leaf(cls, 0 if kind in _PLAIN_CLASSES else _NOT_PLAIN)
        term.value = value
        return _intern(key, term)

    def _label(self) -> Scalar:
        return self.value


class App(Term):
    """An operator, constructor or function, applied to arguments."""

    __slots__ = ()
    __match_args__ = ("head", "args")
    head: Head

    def __new__(cls, head: Head, args: tuple[Term, ...] = ()) -> App:
        key = (head, args)
        if (entry := _TERMS.get(key)) and (known := entry()):
            return known  # type: ignore[return-value]
        size, flags = 1, 0
        for arg in args:
            size += arg.size
            flags |= arg._flags
        if head is _CONS:
            flags |= 0 if args[1].head in _LIST_HEADS else _NOT_PLAIN
        elif head not in _PLAIN_HEADS and not is_constructor(head):
            flags |= _NOT_PLAIN | (_PARTIAL if head is _OMEGA else 0)
        term = object.__new__(cls)
        term.head, term.args, term._flags = head, args, flags
        term.size = size if size < _MAX_SIZE else _MAX_SIZE
        term.spine = args[-1].spine + 1 if args else 0
        return _intern(key, term)

    def _label(self) -> Head:
        return self.head


_T = TypeVar("_T", bound=Term)
_Row = tuple[type[Term], Head | Scalar, list[int]]
_CONS, _OMEGA = Op.CONS, Op.OMEGA
_LIST_HEADS = frozenset({Op.CONS, Op.NIL})
_PLAIN_HEADS = frozenset({Op.NIL, Op.TUPLE})


class _Entry(ref[Term]):
    """Making terms is the engine's hottest path, and a WeakValueDictionary doubles its cost."""

    __slots__ = ("key",)
    key: object


_TERMS: dict[object, _Entry] = {}
_LOCK = RLock()


def _intern(key: object, term: _T) -> _T:
    with _LOCK:
        if (entry := _TERMS.get(key)) and (known := entry()):
            return known  # type: ignore[return-value]
        _TERMS[key] = entry = _Entry(term, _forget)
        entry.key = key
    return term


def _forget(entry: _Entry, terms: dict[object, _Entry] = _TERMS, lock: RLock = _LOCK) -> None:
    with lock:  # the defaults outlive the module's globals when Python shuts down
        if terms.get(entry.key) is entry:
            del terms[entry.key]


def _leaf(kind: type[_T], flags: int) -> _T:
    term = object.__new__(kind)
    term.head, term.args, term.size, term.spine, term._flags = None, (), 1, 0, flags
    return term


def _from_rows(rows: Sequence[_Row]) -> Term:
    terms: list[Term] = []
    for kind, label, args in rows:
        make = cast("Callable[..., Term]", kind)
        terms.append(make(label, tuple(terms[i] for i in args)) if args else make(label))
    return terms[-1]


def is_constructor(head: Head | None) -> bool:
    return isinstance(head, str) and head[:1].isupper()


def same_symbol(a: Term, b: Term) -> bool:
    """Whether two terms agree at the root."""
    return a is b or (a.head is not None and a.head == b.head and len(a.args) == len(b.args))


def subterms(term: Term, skip: Container[Term] = ()) -> Iterator[Term]:
    """Each distinct subterm, after its arguments. Those in `skip` are not entered."""
    seen: set[Term] = set()
    stack = [(term, False)]
    while stack:
        node, expanded = stack.pop()
        if expanded:
            yield node
        elif node not in seen and node not in skip:
            seen.add(node)
            stack.append((node, True))
            stack += [(arg, False) for arg in reversed(node.args)]


def app(head: Head, *args: Term) -> App:
    return App(head, args)


OMEGA = App(Op.OMEGA)
NIL = App(Op.NIL)
TRUE, FALSE, NONE = Lit(True), Lit(False), Lit(None)
WILDCARD = Var("_")
