"""Functions of decimal numbers, and the operators on them. They have Python's default context."""

import decimal
import operator
from decimal import Decimal

from refold.primitives.primitive import Function, Inverse, Overload, Primitive, Python, X
from refold.terms.term import Head, Lit, Op, app
from refold.terms.values import MAX_DECIMAL_DIGITS

_USUAL_UNITS = Decimal("0.01"), Decimal(1)


def _bounded(number: Decimal) -> Decimal:
    if not number.is_finite() or abs(number.adjusted()) > MAX_DECIMAL_DIGITS:
        raise OverflowError
    return number


def _quantizing(name: str, summary: str, rounding: str | None = None) -> Primitive:
    def quantize(number: Decimal, unit: Decimal) -> Decimal:
        return number.quantize(unit, rounding)

    def to(unit: Decimal) -> Function:
        return lambda number: quantize(number, unit)

    keyword = f", rounding=@decimal.{rounding}" if rounding else ""
    return Primitive(
        f"{name}(number, unit)",
        summary,
        quantize,
        Overload("Decimal, Decimal -> Decimal", enumerated=False),
        *(
            Overload("Decimal -> Decimal", form=app(name, X, Lit(unit)), function=to(unit))
            for unit in _USUAL_UNITS
        ),
        python=Python(templates=(f"{{0.}}.quantize({{1}}{keyword})",)),
    )


def _arithmetic(undo: Function, commutes: bool = False) -> list[Overload]:
    signatures = ["Decimal, Int -> Decimal"]
    if not commutes:
        signatures.append("Int, Decimal -> Decimal")
    both = Overload("Decimal, Decimal -> Decimal", commutes=commutes, inverse=Inverse(undo))
    return [both, *map(Overload, signatures)]


def _exact_quotient(product: Decimal, factor: Decimal) -> Decimal:
    quotient = product / factor
    if quotient * factor != product:
        raise ValueError
    return quotient


PRIMITIVES = [
    Primitive(
        "decimal.of(value)",
        "The exact decimal number that a text spells, such as an amount of money",
        lambda value: _bounded(Decimal(value)),
        Overload("Str -> Decimal", inverse=Inverse(str)),
        Overload("Int -> Decimal"),
        python=Python(templates=("@decimal.Decimal({0})",)),
    ),
    Primitive(
        "decimal.of_float(number)",
        "The decimal number with the digits that a float shows",
        lambda number: _bounded(Decimal(str(number))),
        Overload("Float -> Decimal"),
        python=Python(templates=("@decimal.Decimal(@str({0}))",)),
    ),
    _quantizing("decimal.quantize", "Rounded to the places of a unit such as a cent, half to even"),
    _quantizing("decimal.quantize_half_up", "Rounded so, half up", decimal.ROUND_HALF_UP),
    _quantizing("decimal.quantize_down", "Rounded down so, or truncated", decimal.ROUND_DOWN),
    _quantizing("decimal.quantize_up", "Rounded up so", decimal.ROUND_UP),
    Primitive(
        "decimal.normalize(number)",
        "Without trailing zeros",
        Decimal.normalize,
        Overload("Decimal -> Decimal"),
        python=Python(templates=("{0.}.normalize()",)),
    ),
    Primitive(
        "decimal.sum(numbers)",
        "The total amount",
        lambda numbers: sum(numbers, Decimal(0)),
        Overload("List[Decimal] -> Decimal"),
        python=Python(templates=("@sum({0*}, @decimal.Decimal(0))",)),
    ),
]

_COMPARED = [Overload("Decimal, Decimal -> Bool"), Overload("Decimal, Int -> Bool")]
_EXTREMES = [
    Overload("Decimal, Decimal -> Decimal", commutes=True),
    Overload("List[Decimal] -> Decimal"),
]

OVERLOADS: dict[Head, list[Overload]] = {
    Op.ADD: _arithmetic(operator.sub, commutes=True),
    Op.SUB: _arithmetic(operator.add),
    Op.MUL: _arithmetic(_exact_quotient, commutes=True),
    Op.DIV: [Overload(f"{a} -> Decimal") for a in ("Decimal, Decimal", "Decimal, Int")],
    Op.POW: [Overload("Decimal, Int -> Decimal", function=lambda a, b: _bounded(a**b))],
    Op.NEG: [Overload("Decimal -> Decimal")],
    Op.GT: [*_COMPARED, Overload("Int, Decimal -> Bool")],
    Op.GE: [*_COMPARED, Overload("Int, Decimal -> Bool")],
    "abs": [Overload("Decimal -> Decimal")],
    "float": [Overload("Decimal -> Float")],
    "int": [Overload("Decimal -> Int")],
    "max": _EXTREMES,
    "min": _EXTREMES,
    "sorted": [Overload("List[Decimal] -> List[Decimal]")],
    "str": [Overload("Decimal -> Str")],
}
"""What other primitives do with these values."""
