"""Values are terms too. This module compares them, and carries them to Python and back.

A list is a chain of cells, so `[x, *xs]` takes constant time to build and to match.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from math import isnan

from refold.terms.library_values import LIBRARY_CLASSES, LibraryValue
from refold.terms.term import NIL, App, Lit, Op, Sym, Term, is_constructor, same_symbol
from refold.terms.walk import bottom_up

MAX_DIGITS = 100_000
MAX_BITS = MAX_DIGITS * 10 // 3
MAX_ITEMS = 1_000_000
MAX_DECIMAL_DIGITS = 1_000
MAX_NESTING = 100
"""For built-in functions, which recurse. Patterns and `==` work at any depth."""

_CONS = Op.CONS
CONTAINERS = frozenset({Op.NIL, Op.CONS, Op.TUPLE, Op.SET, Op.DICT})

_LITERAL_TYPES = {type(None): "None", **LIBRARY_CLASSES}
_CONTAINER_TYPES = {
    Op.NIL: "List",
    Op.CONS: "List",
    Op.TUPLE: "Tuple",
    Op.SET: "Set",
    Op.DICT: "Dict",
}


class Refused(Exception):
    """An operation has no result for these values. The message says why."""


class Symbolic(Exception):
    """An operation needs the value of an uninterpreted term."""


def is_value(term: Term) -> bool:
    """Whether the root is data, as opposed to a symbol or an operation that waits for one."""
    return isinstance(term, Lit) or term.head in CONTAINERS or is_constructor(term.head)


def class_of(value: Term) -> str | None:
    """The built-in type of a value, or its constructor. None for what is no value."""
    if isinstance(value, Lit):
        kind = type(value.value)
        return _LITERAL_TYPES.get(kind) or kind.__name__.capitalize()
    if isinstance(value.head, Op):
        return _CONTAINER_TYPES.get(value.head)
    return value.head if is_constructor(value.head) else None


def parts_of(value: Term) -> Iterable[Term]:
    return items_of(value) if is_list(value) else value.args


def is_list(term: Term) -> bool:
    return term.head is _CONS or term is NIL


def make_list(items: Sequence[Term], rest: Term = NIL) -> Term:
    for item in reversed(items):
        rest = App(Op.CONS, (item, rest))
    return rest


def items_of(term: Term) -> Iterator[Term]:
    while term.head is _CONS:
        item, term = term.args
        yield item
    if term is not NIL:
        raise Symbolic


def truth(term: Term) -> bool:
    if isinstance(term, Lit):
        return bool(term.value)
    if not is_value(term):
        raise Symbolic
    return bool(term.args) or term.head not in CONTAINERS


def equal(a: Term, b: Term, *, tolerance: float = 0) -> bool:
    """Python's `==`, except that a Bool is no number. Distinct bare names are distinct atoms.

    A float equals any number that is within the tolerance of it.
    """
    if a is b or (a.plain and b.plain):
        return a is b
    undecided = False
    pairs = [(a, b)]
    seen = set()
    while pairs:
        pair = a, b = pairs.pop()
        if a is b or pair in seen:
            continue
        seen.add(pair)
        if (a.plain and b.plain) or (isinstance(a, Sym) and isinstance(b, Sym)):
            return False
        if not (is_value(a) and is_value(b)):
            undecided = True
        elif isinstance(a, Lit) and isinstance(b, Lit):
            if isinstance(a.value, bool) != isinstance(b.value, bool):
                return False
            if a.value != b.value and not (tolerance and _are_near(a.value, b.value, tolerance)):
                return False
        elif not same_symbol(a, b):
            return False
        elif a.head is Op.DICT:
            pairs += zip(_sorted_entries(a), _sorted_entries(b), strict=True)
        else:
            pairs += zip(a.args, b.args, strict=True)
    if undecided:
        raise Symbolic
    return True


def _are_near(a: object, b: object, tolerance: float) -> bool:
    if not (isinstance(a, int | float) and isinstance(b, int | float)):
        return False
    with suppress(OverflowError):
        return abs(a - b) <= tolerance
    return False


def to_python(term: Term, depth: int = 0) -> object:
    """The value as a Python object. Constructor values and bare names stay terms."""
    if isinstance(term, Lit):
        return term.value
    if isinstance(term, Sym) or is_constructor(term.head):
        return term
    if term.head not in CONTAINERS:
        raise Symbolic
    if depth > MAX_NESTING:
        raise Refused(f"the value is nested more than {MAX_NESTING} deep")
    parts = items_of(term) if is_list(term) else term.args
    items = [to_python(part, depth + 1) for part in parts]
    match term.head:
        case Op.TUPLE:
            return tuple(items)
        case Op.SET:
            return frozenset(items)
        case Op.DICT:
            return dict(zip(items[::2], items[1::2], strict=True))
    return items


def from_python(value: object, spend: Callable[[int], None] = lambda _: None) -> Term:
    """The term for a Python object. `spend` is told of each step, so a budget can end it."""

    def parts(items: Iterable[object]) -> Iterator[Term]:
        for item in items:
            spend(2 + weight(item))
            yield from_python(item, spend)

    match value:
        case int() if value.bit_length() > MAX_BITS:
            raise Refused(f"the result has more than {MAX_DIGITS:,} digits")
        case str() if len(value) > MAX_ITEMS:
            raise Refused(f"the result has more than {MAX_ITEMS:,} characters")
        case float() if isnan(value):
            raise Refused("the result is not a number")
        case int() | float() | str() | None:
            return Lit(value)
        case Term():
            return value
        case tuple():
            return App(Op.TUPLE, tuple(parts(value)))
        case set() | frozenset():
            return App(Op.SET, tuple(sorted(parts(value), key=_order)))
        case dict():
            return App(Op.DICT, tuple(parts(x for entry in value.items() for x in entry)))
        case Iterable():
            return make_list(list(parts(value)))
        case Decimal() if not value.is_finite() or abs(value.adjusted()) > MAX_DECIMAL_DIGITS:
            raise Refused(f"the result is no decimal of up to {MAX_DECIMAL_DIGITS:,} digits")
    if isinstance(value, LibraryValue):
        return Lit(value)
    raise Refused("the result is not a real number")


def weight(value: object) -> int:
    """The steps that it costs to read or make a long number or string."""
    if type(value) is int:
        return value.bit_length() >> 10
    return len(value) >> 8 if type(value) is str else 0


def _sorted_entries(dictionary: Term) -> list[Term]:
    entries = zip(dictionary.args[::2], dictionary.args[1::2], strict=True)
    return [part for entry in sorted(entries, key=lambda e: _order(e[0])) for part in entry]


_Key = list[tuple[str, float | str]]


def _order(term: Term) -> _Key:
    """A fixed order on all values, which agrees with `<` on numbers and on strings."""

    def key(node: Term, args: Sequence[_Key]) -> _Key:
        match node:
            case Lit(int() | float() as number):
                return [("number", number)]
            case Lit(str() as text):
                return [("string", text)]
            case Lit(Decimal() as decimal):
                return [("number", float(decimal))]
        label = f"{node.head}/{len(args)}" if node.head else repr(node)
        return [("term", label), *(part for arg in args for part in arg)]

    return bottom_up(term, key)
