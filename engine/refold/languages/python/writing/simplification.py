"""Rules that shorten conditions and arithmetic. Each keeps the value of a term that has one.

not a < b                       a >= b
if a > b then a else b          max(a, b)
[xs[0], *xs[1:]]                xs
"""

from refold.languages.python.writing.constructs import either
from refold.languages.python.writing.monoids import is_single, single
from refold.terms.spelling import Canon, drop, integer, offset, plus
from refold.terms.term import FALSE, NIL, NONE, TRUE, App, Lit, Op, Term, app

_OPPOSITES = {Op.EQ: Op.NE, Op.LT: Op.GE, Op.GT: Op.LE, Op.IN: Op.NOT_IN}
_OPPOSITES |= {b: a for a, b in _OPPOSITES.items()}


def simplified(term: Term) -> Term:
    """The term after one rule at its top, or as it is."""
    return _logic(term) or _choice(term) or _arithmetic(term) or _parts(term) or term


def _logic(term: Term) -> Term | None:
    match term:
        case App(Op.NOT, (App(Op() as op, sides),)) if op in _OPPOSITES:
            return App(_OPPOSITES[op], sides)
        case App(Op.NOT, (App(Op.NOT, (test,)),)):
            return test
        case App(Op.NOT, (App(Op.AND | Op.OR as op, parts),)):
            return app(Op.OR if op is Op.AND else Op.AND, *(app(Op.NOT, part) for part in parts))
        # i < n and i + 1 < n is i + 1 < n
        case App(Op.AND, (App(Op.LT, (near, end)), App(Op.LT, (far, same)) as test)) if (
            end is same and far is plus(near, 1)
        ):
            return test
        # n > 0 and n != 1 is n > 1
        case App(Op.AND, (App(Op.GT, (n, Lit(int(k)))), test)) if test is app(Op.NE, n, Lit(k + 1)):
            return App(Op.GT, test.args)
        case App(Op.AND, (test, Lit(True)) | (Lit(True), test)):
            return test
        case App(Op.OR, (test, Lit(False)) | (Lit(False), test)):
            return test
    return None


def _choice(term: Term) -> Term | None:
    if term.head is not Op.IF:
        return None
    test, then, otherwise = term.args
    if isinstance(test, Lit):
        return then if test.value else otherwise
    if otherwise in (TRUE, FALSE) and then is not otherwise:
        return app(Op.AND, test, then) if otherwise is FALSE else _implies(test, then)
    if then in (TRUE, FALSE) and then is not otherwise:
        negated = app(Op.NOT, test)
        return app(Op.OR, test, otherwise) if then is TRUE else app(Op.AND, negated, otherwise)
    if test.head in (Op.GT, Op.GE, Op.LT, Op.LE) and {then, otherwise} == set(test.args):
        is_larger = (test.head in (Op.GT, Op.GE)) == (then is test.args[0])
        return app("max" if is_larger else "min", *test.args)
    # After `a > b` has failed, `a >= b` is `a == b`.
    if (
        test.head is Op.GT
        and otherwise.head is Op.IF
        and otherwise.args[0] is App(Op.GE, test.args)
    ):
        return app(Op.IF, test, then, app(Op.IF, App(Op.EQ, test.args), *otherwise.args[1:]))
    if is_single(then) and is_single(otherwise):
        return single(app(Op.IF, test, then.args[0], otherwise.args[0]))
    return either(test, then, otherwise)


def _implies(test: Term, then: Term) -> Term:
    return app(Op.OR, app(Op.NOT, test), then)


def _arithmetic(term: Term) -> Term | None:
    match term:
        case App(Op.ADD, (left, right)) if integer(left) is not None and not right.ground:
            return plus(right, integer(left) or 0)
        case App(Op.ADD, (left, right)) if left is right:
            return app(Op.MUL, left, Lit(2))
        case App(Op.ADD, (App(Op.ADD, (other, left)), right)) if left is right:
            return app(Op.ADD, app(Op.MUL, left, Lit(2)), other)
        case App(Op.ADD | Op.SUB as op, (left, right)) if taken := _negated(right):
            return app(Op.SUB if op is Op.ADD else Op.ADD, left, taken)
        case App(Op.ADD, (left, right)) if (taken := _negated(left)) and not right.ground:
            return app(Op.SUB, right, taken)
        case App(Op.SUB, (Lit(int(0)), taken)):
            return app(Op.NEG, taken)
        case App(Op.DIV, (dividend, Lit(int(1)))):
            return app("float", dividend)
        case App(Op.MUL, (factor, Lit(int(1))) | (Lit(int(1)), factor)):
            return factor
        # n + 1 + 1 is n + 2
        case App(Op.ADD | Op.SUB) if (base := offset(term)[0]) is not term:
            return Canon()(term if base is not None else Lit(offset(term)[1]))
        case App(Op.NEG, (Lit(int(number)),)):
            return Lit(-number)
    return None


def _negated(term: Term) -> Term | None:
    """`3` for `-3`, and `x * 2` for `x * -2`. None for a term that shows no minus sign."""
    match term:
        case Lit(int() | float() as number) if number < 0:
            return Lit(-number)
        case App(Op.NEG, (operand,)):
            return operand
        case App(Op.MUL | Op.DIV as op, (left, right)) if positive := _negated(right):
            return app(op, left, positive)
        case App(Op.MUL | Op.DIV as op, (left, right)) if positive := _negated(left):
            return app(op, positive, right)
    return None


def _parts(term: Term) -> Term | None:
    """A shorter form of a value that was taken apart and put together again, or the reverse."""
    match term:
        case App(Op.INDEX, (App(Op.TUPLE, parts), Lit(int(position)))) if position < len(parts):
            return parts[position]
        case App(Op.CONS, (App(Op.INDEX, (whole, Lit(int(k)))), rest)) if k >= 0:
            if rest is drop(whole, k + 1):
                return drop(whole, k) if k else whole
        case App(Op.SPLICE, (front, rest)) if NIL in (front, rest):
            return rest if front is NIL else front
        # xs[1:][::2] is xs[1::2]
        case App(Op.SLICE, (App(Op.SLICE, (*bounds, Lit(None))), Lit(None), Lit(None), step)) if (
            integer(step) or 0
        ) > 0:
            return app(Op.SLICE, *bounds, step)
        # xs[len(xs) - 1] is xs[-1], and xs[0:n] is xs[:n]
        case App(Op.INDEX, (whole, App(Op.SUB, (App("len", (same,)), Lit(1))))) if same is whole:
            return app(Op.INDEX, whole, Lit(-1))
        case App(Op.SLICE, (whole, Lit(0), stop, Lit(None))) if stop is not NONE:
            return app(Op.SLICE, whole, NONE, stop, NONE)
        case App(Op.INDEX | Op.SLICE):
            return Canon()(term)
    return None
