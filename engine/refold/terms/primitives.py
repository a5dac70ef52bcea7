"""The built-in operators and functions. Each is Python's own, behind a check on its cost."""

import operator
from collections.abc import Callable, Iterable, Sized
from dataclasses import dataclass
from itertools import islice
from typing import Any

from refold.budget import Budget
from refold.terms.term import FALSE, NIL, NONE, TRUE, App, Lit, Op, Sym, Term, is_constructor
from refold.terms.values import (
    MAX_BITS,
    MAX_DIGITS,
    MAX_ITEMS,
    Refused,
    Symbolic,
    equal,
    from_python,
    is_list,
    is_value,
    items_of,
    make_list,
    to_python,
    truth,
)
from refold.terms.walk import name_of

Native = Callable[..., object]
_NODES_PER_STEP = 4


@dataclass(frozen=True)
class Builtin:
    function: Native
    arity: range


def _multiply(a: Any, b: Any) -> object:
    for sequence, times in (a, b), (b, a):
        if isinstance(sequence, Sized) and isinstance(times, int):
            _check_length(len(sequence) * times)
    return a * b


def _power(a: Any, b: Any) -> object:
    if isinstance(a, int) and isinstance(b, int) and (a.bit_length() - 1) * b > MAX_BITS:
        raise Refused(f"the result has more than {MAX_DIGITS:,} digits")
    return a**b


def _remainder(a: Any, b: Any) -> object:
    if isinstance(a, str):
        raise TypeError
    return a % b


def _range(*bounds: int) -> range:
    numbers = range(*bounds)
    _check_length(len(numbers[: MAX_ITEMS + 1]))
    return numbers


def _round(number: float, digits: int | None = None) -> float:
    return round(number, digits and max(digits, -MAX_DIGITS - 1))


def _product(numbers: Iterable[Any]) -> object:
    result: object = 1
    for number in numbers:
        from_python(result := _multiply(result, number))  # which refuses it once it is too large
    return result


def _replace(text: str, old: str, new: str) -> str:
    _check_length(len(text) + str.count(text, old) * len(new))
    return text.replace(old, new)


def _join(separator: str, parts: Iterable[str]) -> str:
    parts = list(parts)
    _check_length(len(separator) * len(parts))
    return str.join(separator, parts)


def _text(value: object) -> str:
    if not isinstance(value, int | float | str | None):
        raise TypeError
    return str(value)


def _check_length(length: int) -> None:
    if length > MAX_ITEMS:
        raise Refused(f"the result has more than {MAX_ITEMS:,} items")


OPERATORS: dict[Op, Native] = {
    Op.LT: operator.lt,
    Op.LE: operator.le,
    Op.GT: operator.gt,
    Op.GE: operator.ge,
    Op.IN: lambda item, items: item in items,
    Op.NOT_IN: lambda item, items: item not in items,
    Op.UNION: operator.or_,
    Op.XOR: operator.xor,
    Op.INTERSECTION: operator.and_,
    Op.ADD: operator.add,
    Op.SUB: operator.sub,
    Op.MUL: _multiply,
    Op.DIV: operator.truediv,
    Op.FLOOR_DIV: operator.floordiv,
    Op.MOD: _remainder,
    Op.NEG: operator.neg,
    Op.POW: _power,
    Op.INDEX: operator.getitem,
    Op.SLICE: lambda items, *bounds: items[slice(*bounds)],
    Op.CONS: lambda item, rest: [item, *rest],
    Op.SPLICE: lambda front, rest: [*front, *rest],
    Op.SET: lambda *items: frozenset(items),
    Op.DICT: lambda *items: dict(zip(items[::2], items[1::2], strict=True)),
}

_SMALL = 1 << 64
_ON_SMALL_INTEGERS: dict[Op | str, Callable[[int, int], int]] = {
    Op.ADD: operator.add,
    Op.SUB: operator.sub,
    Op.MUL: operator.mul,
    Op.FLOOR_DIV: operator.floordiv,
    Op.MOD: operator.mod,
    Op.LT: operator.lt,
    Op.LE: operator.le,
    Op.GT: operator.gt,
    Op.GE: operator.ge,
}
"""Most of what programs do, where nothing can fail or grow large."""

_ONE, _TWO, _MANY = range(1, 2), range(2, 3), range(1, 256)
BUILTINS: dict[str, Builtin] = {
    "abs": Builtin(abs, _ONE),
    "all": Builtin(all, _ONE),
    "any": Builtin(any, _ONE),
    "count": Builtin(lambda items, item: items.count(item), _TWO),
    "get": Builtin(dict.get, range(2, 4)),
    "index": Builtin(lambda items, item: items.index(item), _TWO),
    "prod": Builtin(_product, _ONE),
    "replace": Builtin(_replace, range(3, 4)),
    "unique": Builtin(lambda items: list(dict.fromkeys(items)), _ONE),
    **{
        name: Builtin(getattr(str, name), _ONE)
        for name in ("capitalize", "isalpha", "isdigit", "islower", "isupper")
    },
    "dict": Builtin(dict, range(2)),
    "enumerate": Builtin(enumerate, range(1, 3)),
    "float": Builtin(float, _ONE),
    "int": Builtin(int, _ONE),
    "isinstance": Builtin(isinstance, _TWO),
    "items": Builtin(dict.items, _ONE),
    "join": Builtin(_join, _TWO),
    "keys": Builtin(dict.keys, _ONE),
    "len": Builtin(len, _ONE),
    "list": Builtin(list, range(2)),
    "lower": Builtin(str.lower, _ONE),
    "max": Builtin(max, _MANY),
    "min": Builtin(min, _MANY),
    "range": Builtin(_range, range(1, 4)),
    "reversed": Builtin(reversed, _ONE),
    "round": Builtin(_round, range(1, 3)),
    "set": Builtin(frozenset, range(2)),
    "sorted": Builtin(sorted, _ONE),
    "split": Builtin(str.split, range(1, 3)),
    "str": Builtin(_text, _ONE),
    "strip": Builtin(str.strip, range(1, 3)),
    "sum": Builtin(sum, range(1, 3)),
    "tuple": Builtin(tuple, range(2)),
    "upper": Builtin(str.upper, _ONE),
    "values": Builtin(dict.values, _ONE),
    "zip": Builtin(zip, _MANY),
}

BUILTIN_PREFIX = "builtins."
"""Names a built-in function for an imported file, where the importer has shadowed it."""

_CONTAINER_TYPES = {
    Op.NIL: "List",
    Op.CONS: "List",
    Op.TUPLE: "Tuple",
    Op.SET: "Set",
    Op.DICT: "Dict",
}


def builtin(name: str) -> Builtin | None:
    return BUILTINS.get(name.removeprefix(BUILTIN_PREFIX))


def class_of(value: Term) -> str | None:
    """The built-in type of a value, or its constructor. None for what is no value."""
    if isinstance(value, Lit):
        return "None" if value.value is None else type(value.value).__name__.capitalize()
    if isinstance(value.head, Op):
        return _CONTAINER_TYPES.get(value.head)
    return value.head if is_constructor(value.head) else None


def apply(head: Op | str, args: tuple[Term, ...], budget: Budget) -> Term:
    """Apply a built-in symbol. It stays as it is if it needs an uninterpreted term's value."""
    if len(args) == 2 and (quick := _ON_SMALL_INTEGERS.get(head)):
        a, b = args
        x, y = a.value if type(a) is Lit else None, b.value if type(b) is Lit else None
        if type(x) is int and type(y) is int and abs(x) < _SMALL and 0 < abs(y) < _SMALL:
            return Lit(quick(x, y))
    try:
        if (shortcut := _SHORTCUTS.get(head)) and (result := shortcut(args, budget)):
            return result
        if isinstance(head, Op):
            return _natively(OPERATORS[head], args, budget, iterates=head in (Op.CONS, Op.SPLICE))
        name = head.removeprefix(BUILTIN_PREFIX)
        if name != head:
            return apply(name, args, budget)
        return _natively(BUILTINS[name].function, args, budget, iterates=True)
    except Symbolic:
        return App(head, args)


def _natively(function: Native, args: tuple[Term, ...], budget: Budget, iterates: bool) -> Term:
    values: list[object] = []
    for arg in args:
        if type(arg) is Lit:
            values.append(arg.value)
            continue
        budget.spend(arg.size)
        # Python's order for a set depends on the hash seed; the order of its term does not.
        values.append(to_python(make_list(arg.args) if iterates and arg.head is Op.SET else arg))
    try:
        result = from_python(function(*values))
    except (TypeError, AttributeError):
        if any(isinstance(part, Sym) for arg in args for part in (arg, *_parts(arg))):
            raise Symbolic from None
        types = " and ".join(class_of(arg) or "a symbol" for arg in args if arg is not NONE)
        raise Refused(f"it does not apply to {types or 'None'}") from None
    except KeyError:
        raise Refused("there is no such key") from None
    except IndexError:
        raise Refused("the index is out of range") from None
    except ZeroDivisionError:
        raise Refused("it divides by zero") from None
    except OverflowError:
        raise Refused("a number is too large") from None
    except ValueError as error:
        raise Refused(str(error)) from None
    budget.spend(_weight(result))
    return result


def _parts(value: Term) -> Iterable[Term]:
    return items_of(value) if is_list(value) else value.args


def _weight(value: Term) -> int:
    """What it cost to make a value, in steps: long numbers and strings are work too."""
    if type(value) is not Lit:
        return value.size
    if type(value.value) is int:
        return value.value.bit_length() >> 10
    return len(value.value) >> 8 if type(value.value) is str else 0


# Shortcuts work on terms directly, where a copy to Python would turn a linear recursion over a
# list into a quadratic one. They return None to leave a case to Python.


def _cons(args: tuple[Term, ...], _: Budget) -> Term | None:
    if is_list(args[1]):
        return App(Op.CONS, args)
    if not is_value(args[1]):  # so that every chain of cells in a value ends in []
        return App(Op.SPLICE, (App(Op.CONS, (args[0], NIL)), args[1]))
    return None


def _concatenate(args: tuple[Term, ...], budget: Budget) -> Term | None:
    front, rest = args
    if not (is_list(front) and is_list(rest)):
        return None
    budget.spend(2 * front.spine)
    return make_list(list(items_of(front)), rest)


def _index(args: tuple[Term, ...], budget: Budget) -> Term | None:
    whole, key = args
    if whole.head is Op.DICT and key in whole.args[::2]:
        budget.spend(len(whole.args) // (8 * _NODES_PER_STEP))
        return whole.args[2 * whole.args[::2].index(key) + 1]
    if not (isinstance(key, Lit) and isinstance(key.value, int)):
        return None
    if is_list(whole):
        position = key.value + whole.spine if key.value < 0 else key.value
        if 0 <= position < whole.spine:
            budget.spend(position // _NODES_PER_STEP)
            return next(islice(items_of(whole), position, None))
    elif whole.head is Op.TUPLE or is_constructor(whole.head):
        if -len(whole.args) <= key.value < len(whole.args):
            return whole.args[key.value]
    else:
        return None
    raise Refused("the index is out of range")


def _slice(args: tuple[Term, ...], budget: Budget) -> Term | None:
    match args:
        case whole, Lit(int(start)), Lit(None), Lit(None) if start >= 0 and is_list(whole):
            budget.spend(min(start, whole.spine) // _NODES_PER_STEP)
            while start and whole.head is Op.CONS:
                whole, start = whole.args[1], start - 1
            return whole if is_list(whole) else None
    return None


def _length(args: tuple[Term, ...], _: Budget) -> Term | None:
    whole = args[0]
    return Lit(whole.spine) if is_list(whole) else None


def _contains(args: tuple[Term, ...], budget: Budget) -> Term | None:
    item, whole = args
    if not is_value(whole) or (isinstance(whole, Lit) and not is_value(item)):
        raise Symbolic
    if isinstance(whole, Lit) or is_constructor(whole.head):
        return None
    for other in whole.args[::2] if whole.head is Op.DICT else _parts(whole):
        budget.spend()
        if equal(item, other):
            return TRUE
    return FALSE


def _lacks(args: tuple[Term, ...], budget: Budget) -> Term | None:
    found = _contains(args, budget)
    return found and Lit(found is FALSE)


def _is_instance(args: tuple[Term, ...], _: Budget) -> Term:
    value, wanted = args
    if not (is_value(value) or isinstance(value, Sym)):
        raise Symbolic
    name = name_of(wanted)
    if name is None:
        raise Refused("its second argument must name a built-in type or a constructor")
    return Lit(class_of(value) == name.capitalize() or class_of(value) == name)


_SHORTCUTS: dict[Op | str, Callable[[tuple[Term, ...], Budget], Term | None]] = {
    Op.NIL: lambda *_: NIL,
    Op.TUPLE: lambda args, _: App(Op.TUPLE, args),
    Op.EQ: lambda args, _: TRUE if equal(*args) else FALSE,
    Op.NE: lambda args, _: FALSE if equal(*args) else TRUE,
    Op.NOT: lambda args, _: FALSE if truth(*args) else TRUE,
    Op.CONS: _cons,
    Op.SPLICE: _concatenate,
    Op.ADD: _concatenate,
    Op.INDEX: _index,
    Op.SLICE: _slice,
    Op.IN: _contains,
    Op.NOT_IN: _lacks,
    "len": _length,
    "isinstance": _is_instance,
}
