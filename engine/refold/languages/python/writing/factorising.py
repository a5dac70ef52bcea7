"""Writes the prime factors of a number, by trial division.

return int.prime_factors(n)         factors = []
                                    rest, divisor = n, 2
                                    while divisor * divisor <= rest:
                                        ...
"""

from refold.languages.python.writing.constructs import Locals, Py, block, each, when
from refold.languages.python.writing.monoids import LISTS
from refold.terms.spelling import plus
from refold.terms.term import NIL, Lit, Op, Term, app


def factorising_loop(number: Term, new: Locals) -> tuple[Term, Term]:
    """The statements that find the factors, and the variable for their list."""
    factors, rest, divisor = map(new.new, ("factors", "rest", "divisor"))
    divide = app(Py.UPDATE, rest, app(Op.FLOOR_DIV, rest, divisor))
    step = when(
        _divides(divisor, rest),
        block(app(Py.APPEND, factors, divisor), divide),
        app(Py.UPDATE, divisor, plus(divisor, 1)),
    )
    statements = block(
        app(Py.ASSIGN, factors, NIL),
        app(Py.ASSIGN, app(Op.TUPLE, rest, divisor), app(Op.TUPLE, number, Lit(2))),
        app(Py.WHILE, app(Op.LE, app(Op.MUL, divisor, divisor), rest), step),
        when(app(Op.GT, rest, Lit(1)), app(Py.APPEND, factors, rest)),
    )
    return statements, factors


def factorising_expression(number: Term, new: Locals) -> Term:
    """A slower comprehension, for where no statement can stand."""
    prime, power = new.new("p"), new.new("k")
    powers = app("range", Lit(1), app("int.bit_length", number))
    repeats = each(prime, power, powers, _divides(app(Op.POW, prime, power), number))
    is_factor = app(Op.AND, _divides(prime, number), app("int.is_prime", prime))
    return LISTS.reduced(each(repeats, prime, app("range", Lit(2), plus(number, 1)), is_factor))


def _divides(divisor: Term, number: Term) -> Term:
    return app(Op.EQ, app(Op.MOD, number, divisor), Lit(0))
