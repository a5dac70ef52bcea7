"""Takes a claim apart into equations, each of a term and the value that it must have.

    [f(1), f(2)] == [2, 4] and abs(f(3) - 6) < 0.01

gives f(1) = 2, f(2) = 4, and f(3) = 6 within 0.01.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto

from refold.languages.python.examples.tolerances import NEAR, Near, Tolerant
from refold.terms.term import FALSE, NONE, TRUE, App, Lit, Op, Term, app, same_symbol, subterms
from refold.terms.values import class_of, is_list, is_value, items_of, to_python
from refold.terms.walk import rewrite


class Sense(Enum):
    """The sense in which a term is claimed to have a value."""

    PRINTED = auto()
    EQUAL = auto()
    TRUTH = auto()


Equation = tuple[Term, Term, Sense]


def equations(term: Term, value: Term, sense: Sense) -> Iterator[Equation]:
    """The equations in a claim. Where only the truth of `t` is claimed, one is about `not t`."""
    pending = [(term, value, sense)]
    while pending:
        term, value, sense = pending.pop()
        if (parts := _parts(term, value, sense)) is not None:
            pending += reversed(parts)
        elif sense is Sense.TRUTH and term.head != "isinstance":
            yield app(Op.NOT, term), Lit(value is FALSE), Sense.EQUAL
        else:
            yield term, value, sense


def _parts(term: Term, value: Term, sense: Sense) -> list[Equation] | None:
    match term:
        case App("round", (rounded, Lit(int() as places))) if class_of(value) == "Float":
            return [(rounded, app(Near.ALMOST, value, Lit(places), NONE), Sense.EQUAL)]
        case App("text.format", (rounded, Lit(str(form)))) if _is_decimal(value, form):
            number, places = Lit(float(str(to_python(value)))), int(form[1:-1])
            return [(rounded, app(Near.ALMOST, number, Lit(places), NONE), Sense.EQUAL)]
        case App("dict", (whole,)) if value.head is Op.DICT:
            return [(whole, value, sense)]
        case App("list", (App("items", (whole,)),)) if _are_pairs(value):
            entries = tuple(part for pair in items_of(value) for part in pair.args)
            return [(whole, App(Op.DICT, entries), Sense.PRINTED)]
        case App(Op.EQ, (App(head, (inner, *bounds)), right)) if (
            head in NEAR and value is TRUE and is_data(right)
        ):
            return [(inner, app(head, right, *bounds), Sense.EQUAL)]
        case App(Op.EQ, (left, right)) if value is TRUE and is_data(right):
            return [(left, right, Sense.EQUAL)]
        case App(Op.EQ, (left, right)) if value is TRUE and is_data(left):
            return [(right, left, Sense.EQUAL)]
        case App(Op.LT | Op.LE, (App("abs", (App(Op.SUB, sides),)), Lit() as most)) if (
            value is TRUE
        ):
            result, wanted = sorted(sides, key=is_data)
            if is_data(wanted):
                return [(result, app(Near.APPROX, wanted, NONE, most), Sense.EQUAL)]
        case App(Op.NOT, (negated,)) if value in (TRUE, FALSE):
            return [(negated, Lit(value is FALSE), Sense.TRUTH)]
        case App(Op.AND, parts) if value is TRUE:
            return [(part, TRUE, Sense.TRUTH) for part in parts]
        case App("all", (items,)) if is_list(items) and value is TRUE:
            return [(item, TRUE, Sense.TRUTH) for item in items_of(items)]
        case App("any", (items,)) if is_list(items) and value is FALSE:
            return [(item, FALSE, Sense.TRUTH) for item in items_of(items)]
        case App(Op.CONS | Op.TUPLE) if same_symbol(term, value):
            return [(*pair, sense) for pair in zip(term.args, value.args, strict=True)]
        case App(Op.CONS | Op.TUPLE) if value.head in NEAR and same_symbol(term, value.args[0]):
            whole, *bounds = value.args
            pairs = zip(term.args, whole.args, strict=True)
            return [(part, value.with_args([own, *bounds]), Sense.EQUAL) for part, own in pairs]
    return None


def _is_decimal(shown: Term, specification: str) -> bool:
    """Whether it is a number that a specification such as `.2f` has given, as text or printed."""
    is_number = isinstance(shown, Lit) and re.fullmatch(r"-?\d+\.\d+", str(shown.value))
    return bool(is_number and re.fullmatch(r"\.\d\d?f", specification))


def _are_pairs(items: Term) -> bool:
    return is_list(items) and all(x.head is Op.TUPLE and len(x.args) == 2 for x in items_of(items))


def without_tolerance(value: Term) -> tuple[Term, float]:
    """The value that is meant, and how far each of its numbers may be off."""
    margins = [0.0]

    def plain(node: Term) -> Term:
        if node.head not in NEAR:
            return node
        expected, *bounds = node.args
        if all(bound is NONE or _number(bound) is not None for bound in bounds):
            tolerant = Tolerant(Near(str(node.head)), None, *map(to_python, bounds))
            numbers = (_number(part) for part in subterms(expected))
            margins.extend(tolerant.margin(number) for number in numbers if number is not None)
        if expected.head is Op.DICT:  # whose keys are exact
            parts = enumerate(expected.args)
            return expected.with_args(_as_float(part) if i % 2 else part for i, part in parts)
        return rewrite(expected, _as_float)

    return rewrite(value, plain), max(margins)


def _as_float(term: Term) -> Term:
    """`approx(2)` stands for a measure, and not for a count."""
    number = _number(term)
    return term if number is None else Lit(float(number))


def _number(term: Term) -> float | None:
    """One that can be computed with as a float."""
    match term:
        case Lit(int() | float() as number) if abs(number) < 1e300 and term not in (TRUE, FALSE):
            return number
    return None


def is_data(term: Term) -> bool:
    """Whether the term is a value throughout. Functions count, as in `key=len`."""
    return all(is_value(node) or (node.head is None and node.ground) for node in subterms(term))
