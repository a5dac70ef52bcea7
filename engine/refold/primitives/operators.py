"""The operators: logic, comparison, arithmetic, and indexing. Each is Python's own."""

import operator
from collections.abc import Iterator
from typing import Any

from refold.primitives.alphabets import EXCLUSIONS, MEMBERSHIPS
from refold.primitives.primitive import Function, Inverse, Overload, Primitive, X, Y, Z
from refold.terms.term import NIL, NONE, Lit, Op, Term, app

_LARGEST_EXPONENT = 50
_SEQUENCES = str, list, tuple


def _arithmetic(commutes: bool = False, undo: Function | None = None) -> list[Overload]:
    """On integers, and on floats with integers or floats."""
    signatures = ["Int, Int -> Int", "Float, Float -> Float", "Float, Int -> Float"]
    if not commutes:
        signatures.append("Int, Float -> Float")
    inverse = Inverse(undo) if undo else None
    return [Overload(own, commutes=commutes, inverse=inverse) for own in signatures]


def _ordering(*others: Overload) -> list[Overload]:
    numbers = "Num, Num -> Bool", "Float, Int -> Bool", "Int, Float -> Bool"
    return [*(Overload(signature) for signature in numbers), *others]


def _sign(op: Op, test: Function, summary: str) -> Overload:
    form = app(op, X, Lit(0))
    return Overload("Num -> Bool", form=form, function=lambda a: test(a, 0), summary=summary)


def _equality(op: Op, test: Function) -> Iterator[Overload]:
    """Of overloads for the same types, the first counts."""
    yield Overload("Bool, Bool -> Bool", rarity=5, commutes=True)
    for container in "List[a]", "Set[a]", "Dict[k, v]", "Tuple[a, b]":
        yield Overload(f"{container}, {container} -> Bool", commutes=True)
    yield Overload("a, a -> Bool", commutes=True)
    yield Overload("Float, Int -> Bool")
    is_empty = operator.not_ if op is Op.EQ else bool
    yield Overload(
        "List[a] -> Bool", form=app(op, X, NIL), function=is_empty, summary="Whether it is empty"
    )
    parity, remainder = app(Op.MOD, X, Lit(2)), app(Op.MOD, X, Y)
    yield Overload(
        "Int -> Bool",
        form=app(op, parity, Lit(0)),
        function=lambda a: test(a % 2, 0),
        summary="Whether it is even" if op is Op.EQ else "Whether it is odd",
    )
    yield Overload(
        "Int, Int -> Bool",
        form=app(op, remainder, Lit(0)),
        function=lambda a, b: test(a % b, 0),
        summary="Whether it is divisible by a factor or divisor: a multiple of it",
    )


def sliced(start: Term = NONE, stop: Term = NONE, step: Term = NONE) -> Term:
    """The form of a slice of the first argument."""
    return app(Op.SLICE, X, start, stop, step)


def _reversed(items: Any) -> Any:
    return items[::-1]


def _remainder(a: Any, b: Any) -> Any:
    if isinstance(a, str):  # there is no string formatting
        raise TypeError
    return a % b


def _quotient(product: Any, factor: Any) -> Any:
    """Among integers, only an exact one."""
    if isinstance(product, float):
        return product / factor
    if product % factor:
        raise ValueError
    return product // factor


def _dividend(quotient: float, divisor: float) -> float:
    if not divisor:
        raise ZeroDivisionError
    return quotient * divisor


def _length_of_sum(a: Any, b: Any) -> int:
    return len(a) + len(b) if isinstance(a, _SEQUENCES) else 0


def _length_of_product(a: Any, b: Any) -> int:
    sequence, times = (b, a) if isinstance(a, int) else (a, b)
    return (
        len(sequence) * times if isinstance(sequence, _SEQUENCES) and isinstance(times, int) else 0
    )


def _bits_of_product(a: Any, b: Any) -> int:
    return a.bit_length() + b.bit_length() - 1 if type(a) is int and type(b) is int else 0


def _bits_of_power(a: Any, b: Any) -> int:
    return (a.bit_length() - 1) * b if isinstance(a, int) and isinstance(b, int) else 0


def _whole_power(base: Any, exponent: int) -> Any:
    """A negative exponent would turn an integer into a float."""
    if exponent < 0:
        raise ValueError
    return base**exponent


def _power_of_two(exponent: int) -> int:
    if exponent > _LARGEST_EXPONENT:
        raise OverflowError
    return 1 << exponent


_ON_SETS = "Set[a], Set[a] -> Set[a]"
_ON_BITS = Overload("Int, Int -> Int", commutes=True, rarity=2)
_END = sliced(app(Op.SUB, app("len", X), app("len", Y)))

PRIMITIVES = [
    Primitive(
        Op.NOT,
        "Negation",
        operator.not_,
        Overload("Bool -> Bool", inverse=Inverse(operator.not_)),
    ),
    Primitive(Op.AND, "Both", operator.and_, Overload("Bool, Bool -> Bool", commutes=True)),
    Primitive(Op.OR, "Either", operator.or_, Overload("Bool, Bool -> Bool", commutes=True)),
    Primitive(
        Op.ADD,
        "The sum by adding, or two sequences concatenated or appended",
        operator.add,
        *_arithmetic(commutes=True, undo=operator.sub),
        Overload("Seq, Seq -> Seq", rarity=1),
        items=_length_of_sum,
    ),
    Primitive(
        Op.SUB,
        "The difference, by subtracting",
        operator.sub,
        *_arithmetic(undo=operator.add),
        Overload(_ON_SETS),
    ),
    Primitive(
        Op.DIV,
        "The ratio, by dividing, as a float",
        operator.truediv,
        *(
            Overload(signature, inverse=Inverse(_dividend))
            for signature in ("Num, Num -> Float", "Float, Int -> Float", "Int, Float -> Float")
        ),
    ),
    Primitive(
        Op.MUL,
        "The product by multiplying, or a sequence repeated so many times",
        operator.mul,
        *_arithmetic(commutes=True, undo=_quotient),
        Overload("Seq, Int -> Seq", rarity=2),
        items=_length_of_product,
        bits=_bits_of_product,
    ),
    Primitive(Op.MOD, "The remainder, or modulo", _remainder, *_arithmetic()),
    Primitive(Op.FLOOR_DIV, "The quotient, rounded down", operator.floordiv, *_arithmetic()),
    Primitive(
        Op.POW,
        "The power, with an exponent",
        operator.pow,
        Overload("Num, Int -> Num", function=_whole_power),
        Overload(
            "Int -> Int",
            form=app(Op.POW, Lit(2), X),
            function=_power_of_two,
        ),
        bits=_bits_of_power,
    ),
    Primitive(Op.NEG, "The negative, or opposite", operator.neg, Overload("Num -> Num")),
    Primitive(
        Op.GT,
        "Greater, larger or above",
        operator.gt,
        *_ordering(Overload("Str, Str -> Bool", rarity=3)),
        _sign(Op.GT, operator.gt, "Whether it is positive"),
    ),
    Primitive(Op.GE, "Greater or equal: at least", operator.ge, *_ordering()),
    Primitive(
        Op.LT,
        "Less, smaller or below",
        operator.lt,
        Overload("Num, Num -> Bool", enumerated=False),
        _sign(Op.LT, operator.lt, "Whether it is negative"),
    ),
    Primitive(
        Op.LE, "Less or equal: at most", operator.le, Overload("Num, Num -> Bool", enumerated=False)
    ),
    Primitive(
        Op.INDEX,
        "The nth element: the item at an index, or the value of a key",
        operator.getitem,
        Overload("Seq, Int -> Item"),
        Overload("Dict[k, v], k -> v"),
        Overload(
            "List[a] -> a",
            form=app(Op.INDEX, X, Lit(0)),
            function=operator.itemgetter(0),
            summary="The first item, or head",
        ),
    ),
    Primitive(
        Op.SLICE,
        "The slice or substring from a start up to a stop, in steps",
        lambda items, *bounds: items[slice(*bounds)],
        Overload(
            "Seq, Int -> Seq",
            form=sliced(start=Y),
            function=lambda xs, n: xs[n:],
            summary="The tail: with the first so many dropped or skipped, or else the last so many",
        ),
        Overload(
            "Seq, Int -> Seq",
            form=sliced(stop=Y),
            function=lambda xs, n: xs[:n],
            summary="The first so many, taken or truncated, or else all but the last so many",
        ),
        Overload("Seq, Int, Int -> Seq", form=sliced(Y, Z), function=lambda xs, a, b: xs[a:b]),
        Overload(
            "Seq -> Seq",
            form=sliced(step=Lit(-1)),
            function=_reversed,
            inverse=Inverse(_reversed),
            summary="Reversed, backwards, as for a palindrome",
        ),
        Overload(
            "Seq, Int -> Seq",
            form=sliced(step=Y),
            function=lambda xs, n: xs[::n],
            summary="Every nth, or each alternate one",
        ),
    ),
    Primitive(
        Op.IN,
        "Whether an item, a key or a substring exists or is contained in it",
        lambda item, items: item in items,
        Overload("Item, Seq -> Bool"),
        Overload("k, Dict[k, v] -> Bool"),
        Overload("a, Set[a] -> Bool"),
        *MEMBERSHIPS,
    ),
    Primitive(
        Op.NOT_IN,
        "Whether it is missing, absent or excluded",
        lambda item, items: item not in items,
        Overload("Item, Seq -> Bool"),
        Overload("k, Dict[k, v] -> Bool"),
        Overload("a, Set[a] -> Bool"),
        *EXCLUSIONS,
    ),
    Primitive(
        Op.UNION,
        "The union of sets or of bits, or two dictionaries merged",
        operator.or_,
        Overload(_ON_SETS, commutes=True),
        Overload("Dict[k, v], Dict[k, v] -> Dict[k, v]"),
        _ON_BITS,
    ),
    Primitive(
        Op.INTERSECTION,
        "What both sets have, or the bitwise and with a mask",
        operator.and_,
        Overload(_ON_SETS, commutes=True),
        _ON_BITS,
    ),
    Primitive(
        Op.XOR,
        "What just one set has, or the bitwise xor, which toggles bits",
        operator.xor,
        Overload(_ON_SETS, commutes=True),
        _ON_BITS,
    ),
    Primitive(
        Op.EQ,
        "Equal, or the same",
        operator.eq,
        *_equality(Op.EQ, operator.eq),
        Overload(
            "List[a], List[a] -> Bool",
            form=app(Op.EQ, sliced(stop=app("len", Y)), Y),
            function=lambda items, start: items[: len(start)] == start,
            summary="Whether it starts with a prefix",
        ),
        Overload(
            "List[a], List[a] -> Bool",
            form=app(Op.EQ, _END, Y),
            function=lambda items, end: items[len(items) - len(end) :] == end,
            summary="Whether it ends with a suffix",
        ),
    ),
    Primitive(Op.NE, "Not equal, or different", operator.ne, *_equality(Op.NE, operator.ne)),
    Primitive(Op.CONS, "An item before a list", lambda item, rest: [item, *rest]),
    Primitive(Op.SPLICE, "One list before another", lambda front, rest: [*front, *rest]),
    Primitive(Op.NUMBERED, "Each item, after its position", enumerate),
    Primitive(Op.SET, "The set of its arguments", lambda *items: frozenset(items)),
    Primitive(
        Op.DICT,
        "The dictionary of keys and values, which alternate",
        lambda *items: dict(zip(items[::2], items[1::2], strict=True)),
        Overload("k, v -> Dict[k, v]"),
    ),
]
