"""Applies a built-in operator or function to values, and says why if it does not apply."""

import operator
from collections.abc import Callable

from refold.budget import Budget
from refold.primitives.on_terms import ON_TERMS
from refold.primitives.primitive import Primitive
from refold.primitives.registry import BUILTIN_PREFIX, PRIMITIVES
from refold.terms.term import NONE, App, Lit, Op, Sym, Term
from refold.terms.values import (
    Refused,
    Symbolic,
    class_of,
    from_python,
    make_list,
    parts_of,
    to_python,
    weight,
)

_LONG_NUMERAL = "the number has too many digits to convert"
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


def apply_primitive(head: Op | str, args: tuple[Term, ...], budget: Budget) -> Term:
    """Apply a built-in symbol. It stays as it is if it needs an uninterpreted term's value."""
    if len(args) == 2 and (quick := _ON_SMALL_INTEGERS.get(head)):
        a, b = args
        x, y = a.value if type(a) is Lit else None, b.value if type(b) is Lit else None
        if type(x) is int and type(y) is int and abs(x) < _SMALL and 0 < abs(y) < _SMALL:
            return Lit(quick(x, y))
    try:
        if isinstance(head, str) and head.startswith(BUILTIN_PREFIX):
            return apply_primitive(head.removeprefix(BUILTIN_PREFIX), args, budget)
        if (directly := ON_TERMS.get(head)) and (result := directly(args, budget)):
            return result
        iterates = isinstance(head, str) or head in (Op.CONS, Op.SPLICE)
        return _natively(PRIMITIVES[head], args, budget, iterates)
    except Symbolic:
        return App(head, args)


def _natively(primitive: Primitive, args: tuple[Term, ...], budget: Budget, iterates: bool) -> Term:
    def native(arg: Term) -> object:
        budget.spend(arg.size)
        # Python's order for a set depends on the hash seed; the order of its term does not.
        return to_python(make_list(arg.args) if iterates and arg.head is Op.SET else arg)

    try:
        values = [arg.value if type(arg) is Lit else native(arg) for arg in args]
        if primitive.steps:
            budget.spend(primitive.steps(*values))
        result = from_python(made := primitive.guarded(*values), budget.spend)
    except (TypeError, AttributeError):
        if any(isinstance(part, Sym) for arg in args for part in (arg, *parts_of(arg))):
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
    except ArithmeticError:
        raise Refused("the result is no decimal number") from None
    except ValueError as error:
        is_long = "int_max_str_digits" in str(error)  # whose advice is for Python programs
        raise Refused(_LONG_NUMERAL if is_long else str(error)) from None
    budget.spend(weight(made) + sum(map(weight, values)))
    return result
