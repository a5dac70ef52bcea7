"""The general operations on each sort. A cost is a prior: how seldom people's programs use it."""

import operator as op
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from math import gcd, lcm, prod, sqrt

from refold.primitives import sequences
from refold.synthesis.analogy.second_order import projections
from refold.synthesis.search.expressions import Component
from refold.synthesis.search.sorts import Sort, Sorts, Value, list_of, pair_of
from refold.terms.spelling import plus
from refold.terms.term import NIL, NONE, App, Head, Lit, Op, Term, app
from refold.types.inference import ANY, BOOL, INT, STR

A, B, C = projections(3)
_LARGEST = 10**15
_LONGEST = 200

Components = Iterator[Component]


def components(sorts: Sorts, present: Sequence[Sort], has_floats: bool) -> Components:
    yield from _logic()
    for sort in present:
        for name, fields in sorts.constructors.get(sort, {}).items():
            if fields:
                template = App(name, tuple(projections(len(fields))))
                yield Component(template, _constructor(name), fields, sort, constructs=name)
        if sort is INT:
            yield from _numbers(has_floats)
        elif sort is STR:
            yield from (*_sequences(STR, STR), *_strings())
        elif sort.head == "List":
            yield from (*_sequences(sort, sort.args[0]), *_lists(sort, sort.args[0]))
        elif sort.head == "Tuple" and sort.args:
            yield _of(Op.TUPLE, lambda *parts: parts, sort.args, sort)
            for i, part in enumerate(sort.args):
                yield Component(app(Op.INDEX, A, Lit(i)), op.itemgetter(i), (sort,), part)
        elif sort.head == "Dict":
            yield from _dictionaries(sort, *sort.args)
        elif sort.head == "Set":
            yield from _sets(sort, *sort.args)
        elif sort is ANY:
            is_list = app("isinstance", A, App("List"))
            yield Component(is_list, lambda x: type(x) is tuple, (ANY,), BOOL)
        if sort is not BOOL and sort.head != "Callable":
            cost = 1 if sort.head not in ("List", "Dict", "Set", "Tuple") else 2
            yield _of(Op.EQ, op.eq, [sort, sort], BOOL, cost, commutes=True)
            yield _of(Op.NE, op.ne, [sort, sort], BOOL, cost, commutes=True)


def _of(
    head: Head,
    function: Callable[..., Value],
    takes: Sequence[Sort],
    gives: Sort,
    cost: int = 1,
    commutes: bool = False,
) -> Component:
    return Component(
        App(head, tuple(projections(len(takes)))), function, tuple(takes), gives, cost, commutes
    )


def _constructor(name: str) -> Callable[..., Value]:
    return lambda *fields: (name, *fields)


def _logic() -> Components:
    yield _of(Op.NOT, op.not_, [BOOL], BOOL)
    yield _of(Op.AND, op.and_, [BOOL, BOOL], BOOL, commutes=True)
    yield _of(Op.OR, op.or_, [BOOL, BOOL], BOOL, commutes=True)
    yield _of(Op.EQ, op.eq, [BOOL, BOOL], BOOL, 3, commutes=True)
    yield _of(Op.NE, op.ne, [BOOL, BOOL], BOOL, 3, commutes=True)


def _numbers(has_floats: bool) -> Components:
    two = [INT, INT]
    yield _of(Op.ADD, op.add, two, INT, commutes=True)
    yield _of(Op.SUB, op.sub, two, INT)
    yield _of(Op.MUL, lambda a, b: _small(a * b), two, INT, commutes=True)
    yield _of(Op.MOD, op.mod, two, INT, 2)
    yield _of(Op.FLOOR_DIV, op.floordiv, two, INT, 2)
    yield _of(Op.POW, _power, two, INT, 3)
    yield Component(app(Op.POW, Lit(2), A), partial(_power, 2), (INT,), INT, 3)
    yield _of(Op.NEG, op.neg, [INT], INT, 2)
    yield _of("abs", abs, [INT], INT, 2)
    yield _of("max", max, two, INT, 2, commutes=True)
    yield _of("min", min, two, INT, 2, commutes=True)
    if has_floats:
        yield _of(Op.DIV, op.truediv, two, INT)
        yield _of("sqrt", sqrt, [INT], INT, 2)
        yield Component(app("round", A, Lit(2)), lambda a: round(a, 2), (INT,), INT, 3)
    yield _of("gcd", gcd, two, INT, 4, commutes=True)
    yield _of("lcm", lambda a, b: _small(lcm(a, b)), two, INT, 4, commutes=True)
    yield _of(Op.GT, op.gt, two, BOOL)
    yield _of(Op.GE, op.ge, two, BOOL)
    yield _of("max", max, [INT] * 3, INT, 3, commutes=True)
    yield _of("min", min, [INT] * 3, INT, 3, commutes=True)
    parity = app(Op.MOD, A, Lit(2))
    yield Component(app(Op.EQ, parity, Lit(0)), lambda a: a % 2 == 0, (INT,), BOOL, 2)
    yield Component(app(Op.NE, parity, Lit(0)), lambda a: a % 2 != 0, (INT,), BOOL, 2)
    remainder = app(Op.MOD, A, B)
    yield Component(app(Op.EQ, remainder, Lit(0)), lambda a, b: a % b == 0, (INT, INT), BOOL, 2)
    yield Component(app(Op.NE, remainder, Lit(0)), lambda a, b: a % b != 0, (INT, INT), BOOL, 2)


def _sequences(sort: Sort, item: Sort) -> Components:
    def sliced(*bounds: Term) -> Term:
        return app(Op.SLICE, A, *bounds)

    yield _of("len", len, [sort], INT, 2)
    middle = app(Op.FLOOR_DIV, app("len", A), Lit(2))
    yield Component(middle, lambda xs: len(xs) // 2, (sort,), INT, 4)
    yield _of(Op.ADD, _concatenate, [sort, sort], sort)
    yield _of(Op.INDEX, op.getitem, [sort, INT], item)
    yield Component(sliced(B, NONE, NONE), lambda xs, n: xs[n:], (sort, INT), sort)
    yield Component(sliced(NONE, B, NONE), lambda xs, n: xs[:n], (sort, INT), sort)
    yield Component(sliced(B, C, NONE), lambda xs, a, b: xs[a:b], (sort, INT, INT), sort, 4)
    yield Component(sliced(NONE, NONE, Lit(-1)), lambda xs: xs[::-1], (sort,), sort, 2)
    yield Component(sliced(NONE, NONE, B), lambda xs, n: xs[::n], (sort, INT), sort, 3)
    yield _of(Op.MUL, lambda xs, n: xs * _short(n, len(xs)), [sort, INT], sort, 2)
    yield _of(Op.IN, lambda x, xs: x in xs, [item, sort], BOOL)
    yield _of(Op.NOT_IN, lambda x, xs: x not in xs, [item, sort], BOOL)
    yield _of("count", lambda xs, x: xs.count(x), [sort, item], INT, 2)
    yield _of("index", lambda xs, x: xs.index(x), [sort, item], INT, 3)


def _lists(sort: Sort, item: Sort) -> Components:
    for part in [item, sort] if item is ANY else [item]:
        yield Component(
            app(Op.CONS, A, B), lambda x, xs: (x, *xs), (part, sort), sort, constructs="["
        )
        yield Component(app(Op.CONS, A, NIL), lambda x: (x,), (part,), sort, constructs="[")
    yield Component(app(Op.EQ, A, NIL), op.not_, (sort,), BOOL)
    yield Component(app(Op.NE, A, NIL), bool, (sort,), BOOL)
    end = app(Op.SLICE, A, app(Op.SUB, app("len", A), app("len", B)), NONE, NONE)
    start = app(Op.SLICE, A, NONE, app("len", B), NONE)
    yield Component(app(Op.EQ, start, B), lambda a, b: a[: len(b)] == b, (sort, sort), BOOL, 3)
    yield Component(
        app(Op.EQ, end, B), lambda a, b: a[len(a) - len(b) :] == b, (sort, sort), BOOL, 3
    )
    if item.head == "List":
        yield Component(app("sum", A, NIL), lambda rows: tuple(chain(*rows)), (sort,), item, 2)
    yield _of("unique", lambda xs: tuple(dict.fromkeys(xs)), [sort], sort, 3)
    if item in (INT, STR):
        yield _of("sorted", lambda xs: tuple(sorted(xs)), [sort], sort, 2)
        yield _of("max", max, [sort], item, 2 + (item is STR))
        yield _of("min", min, [sort], item, 2 + (item is STR))
    if item is INT:
        yield _of("sum", sum, [sort], INT)
        yield _of("prod", lambda xs: _small(prod(xs)), [sort], INT, 2)
        yield _of("range", partial(_range, 0), [INT], sort, 2)
        yield Component(
            app("range", Lit(1), plus(A, 1)), lambda n: _range(1, n + 1), (INT,), sort, 2
        )
        yield _of("range", _range, [INT, INT], sort, 3)
        yield Component(
            app("range", A, plus(B, 1)), lambda a, b: _range(a, b + 1), (INT, INT), sort, 3
        )
        yield _of("digits", lambda n: tuple(sequences.digits(n)), [INT], sort, 2)
        yield _of("number", lambda xs: _small(sequences.number(xs[:_LONGEST])), [sort], INT, 4)


def _strings() -> Components:
    words = list_of(STR)
    for name in "upper", "lower", "strip", "capitalize":
        yield _of(name, getattr(str, name), [STR], STR, 2)
    for name in "swapcase", "title":
        yield _of(name, getattr(str, name), [STR], STR, 3)
    for name in "startswith", "endswith":
        yield _of(name, getattr(str, name), [STR, STR], BOOL, 3)
    for vowels, cost in ("aeiou", 2), ("aeiouAEIOU", 3):
        yield Component(app(Op.IN, A, Lit(vowels)), vowels.__contains__, (STR,), BOOL, cost)
    yield _of("binary", lambda n: format(n, "b"), [INT], STR, 3)
    yield _of("ord", ord, [STR], INT, 3)
    yield _of("chr", chr, [INT], STR, 3)
    for name in "isupper", "islower", "isdigit", "isalpha", "isalnum":
        yield _of(name, getattr(str, name), [STR], BOOL, 2)
    yield _of("split", lambda s: tuple(s.split()), [STR], words)
    yield _of("split", lambda s, by: tuple(s.split(by)), [STR, STR], words)
    yield _of("list", tuple, [STR], words)
    yield _of(
        "join", lambda by, parts: by.join(parts[: _short(len(parts), len(by))]), [STR, words], STR
    )
    yield _of(
        "replace", lambda s, a, b: s.replace(a, b[: _short(len(b), len(s))]), [STR] * 3, STR, 3
    )
    yield _of("str", str, [INT], STR, 2)
    yield _of("int", lambda s: _small(int(s)), [STR], INT, 2)
    yield _of(Op.GT, op.gt, [STR, STR], BOOL, 2)


def _dictionaries(sort: Sort, key: Sort, value: Sort) -> Components:
    pairs = list_of(pair_of(key, value))
    yield _of("len", len, [sort], INT, 2)
    yield _of("items", tuple, [sort], pairs)
    yield _of("keys", lambda d: tuple(k for k, _ in d), [sort], list_of(key))
    yield _of("values", lambda d: tuple(v for _, v in d), [sort], list_of(value))
    yield _of("dict", lambda xs: tuple(dict(xs).items()), [pairs], sort)
    yield _of(Op.INDEX, lambda d, k: dict(d)[k], [sort, key], value)
    yield _of("get", lambda d, k, v: dict(d).get(k, v), [sort, key, value], value, 2)
    yield _of(Op.IN, lambda k, d: k in dict(d), [key, sort], BOOL)
    yield _of(Op.DICT, lambda k, v: ((k, v),), [key, value], sort)
    yield _of(Op.UNION, lambda a, b: tuple(dict(a + b).items()), [sort, sort], sort)


def _sets(sort: Sort, item: Sort) -> Components:
    def on_sets(function: Callable[..., Value]) -> Callable[..., Value]:
        return lambda *args: tuple(sorted(function(*map(set, args))))

    yield _of("set", on_sets(set), [list_of(item)], sort)
    yield _of("list", tuple, [sort], list_of(item))
    yield _of("len", len, [sort], INT, 2)
    yield _of(Op.IN, lambda x, xs: x in xs, [item, sort], BOOL)
    for head, function in (Op.UNION, op.or_), (Op.INTERSECTION, op.and_), (Op.XOR, op.xor):
        yield _of(head, on_sets(function), [sort, sort], sort, commutes=True)
    yield _of(Op.SUB, on_sets(op.sub), [sort, sort], sort)


def _small(number: float) -> float:
    if not -_LARGEST < number < _LARGEST:
        raise OverflowError
    return number


def _short(times: int, length: int = 1) -> int:
    if times * length > _LONGEST:
        raise OverflowError
    return times


def _range(start: int, stop: int) -> Value:
    return tuple(range(start, start + _short(stop - start)))


def _concatenate(a: Value, b: Value) -> Value:
    if len(a) + len(b) > 2 * _LONGEST:
        raise OverflowError
    return a + b


def _power(base: int, exponent: int) -> float:
    if not 0 <= exponent <= 50 or type(exponent) is not int:
        raise OverflowError
    return _small(base**exponent)
