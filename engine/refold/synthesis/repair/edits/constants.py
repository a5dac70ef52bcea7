"""Edits of a constant: a near one, a usual one, or one that the failing examples point to.

If "Jupyter" stands in the function and "Jupiter" in an example, that is tried. So is 0.2 for 0.25,
if the function gives 25 where 20 is expected.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from math import isfinite

from refold.synthesis.repair.materials import Materials
from refold.synthesis.repair.misses import LONGEST_TEXT, Miss, literals_in
from refold.synthesis.repair.oddities import IDLE
from refold.synthesis.repair.place import Option, Place
from refold.terms.term import FALSE, NIL, NONE, TRUE, Lit, Op, Term
from refold.terms.types import BOOL, FLOAT, STR

_LONGEST_WORD = 30
_SMALL_COLLECTION = 3
_MOST_FROM_EXAMPLES = 20
_LARGEST_NUMBER = 1e15
_DIGITS = 6


def near_constants(place: Place, materials: Materials) -> Iterator[Option]:
    """The likely ones, of the same type. A wrong member of a collection is rather removed."""
    parent = place.parent
    is_member = parent.head in (Op.TUPLE, Op.SET, Op.CONS) and parent.size > _SMALL_COLLECTION
    return ((term, bits + is_member) for term, bits in _near(place, materials))


def _near(place: Place, materials: Materials) -> Iterator[Option]:
    match place.term:
        case Lit(bool(truth)):
            yield Lit(not truth), 0
        case Lit(int(number) | float(number)) if abs(number) < _LARGEST_NUMBER:
            yield from _useful(_near_numbers(number), place)
        case Lit(str(text)) if len(text) <= LONGEST_TEXT:
            yield from ((Lit(new), bits) for new, bits in _near_texts(text, materials))
    if isinstance(place.term, Lit) and place.term is not NONE:
        usual = materials.constants(materials.type_of(place.term))
        yield from _useful(((part.term, 0.5 + part.bits) for part in usual), place)


def far_constants(place: Place, materials: Materials) -> Iterator[Option]:
    """Those from the examples, and those of other types."""
    term, misses = place.term, materials.misses
    if not isinstance(term, Lit) and term is not NIL:
        return
    expected = [miss.expected for miss in misses if miss.expected is not None]
    yield from ((value, 0) for value in expected if not value.args)
    yield from ((value, 1) for value in (NONE, TRUE, FALSE, NIL, Lit(0), Lit(""), Lit(-1)))
    type_ = materials.type_of(term)
    shown = literals_in(*expected, *materials.given)
    alike = [value for value in shown if materials.type_of(value) is type_]
    yield from ((value, 2.5) for value in alike[:_MOST_FROM_EXAMPLES] if type_ is not BOOL)
    match term:
        case Lit(int(number) | float(number)) if type_ is not BOOL:
            for miss in misses[:2] if abs(number) < _LARGEST_NUMBER else ():
                yield from ((value, 1.5) for value in _solved(number, miss))
            yield from _useful(((Lit(other), 2.5) for other in range(-2, 13)), place)
            yield from ((part.term, 2 + part.bits) for part in materials.constants(FLOAT))
        case Lit(str(text)) if len(text) <= _LONGEST_WORD:
            yield from ((Lit(new), bits) for new, bits in _extended(text, shown, materials))


def _useful(options: Iterator[Option], place: Place) -> Iterator[Option]:
    parent = place.parent
    is_second = len(parent.args) == 2 and parent.args[1] is place.term
    idle = IDLE.get(parent.head, ()) if isinstance(parent.head, Op) and is_second else ()
    return (option for option in options if option[0] not in idle)


def _near_numbers(number: float) -> Iterator[Option]:
    changes = [(number + 1, 0), (number - 1, 0), (-number, 1), (number + 2, 2), (number - 2, 2)]
    changes.append((number * 10, 3))
    if isinstance(number, float):
        changes += (number / 10, 3), (number + 0.1, 2), (number - 0.1, 2), (number * 2, 3)
    elif number % 10 == 0:
        changes.append((number // 10, 3))
    return ((Lit(round(value, 2 * _DIGITS)), bits) for value, bits in changes)


def _solved(number: float, miss: Miss) -> Iterator[Term]:
    """The values that would give what is expected, as an addend, a factor or a divisor."""
    match miss.expected, miss.actual:
        case Lit(int(wanted) | float(wanted)), Lit(int(got) | float(got)):
            if not max(abs(wanted), abs(got)) < _LARGEST_NUMBER:
                return
            values = [number + wanted - got, number - wanted + got]
            if wanted and got:
                values += number * wanted / got, number * got / wanted
            for value in filter(isfinite, values):
                rounded = float(f"{value:.{_DIGITS}g}")
                if isinstance(number, float):
                    yield Lit(rounded)
                elif rounded.is_integer():
                    yield Lit(round(value))


def _near_texts(text: str, materials: Materials) -> Iterator[tuple[str, float]]:
    for miss in materials.misses[:3]:
        for old, new in _corrections(miss):
            if old in text and (old or not text):
                yield text.replace(old, new), 1.5
            elif not old:
                yield from ((text + new, 2), (new + text, 2))
        shown = _texts(literals_in(miss.expected, *(miss.inputs or ())))
        yield from ((near, 1.5) for near in get_close_matches(text, shown, 2))
    if len(text) <= _LONGEST_WORD:
        yield from ((text[:i] + text[i + 1 :], 2.5) for i in range(len(text)))
        yield from ((new, 2.5) for new in (text.lower(), text.upper(), text[::-1]))
        yield text + text.swapcase(), 3


def _corrections(miss: Miss) -> Iterator[tuple[str, str]]:
    """The pieces of text in which the actual value differs from the expected one."""
    got, wanted = _texts(literals_in(miss.actual)), _texts(literals_in(miss.expected))
    wrong, missing = [a for a in got if a not in wanted], [b for b in wanted if b not in got]
    for a, b in list(zip(wrong, missing, strict=False))[:2]:
        yield a, b
        for tag, i, j, k, m in SequenceMatcher(None, a, b, autojunk=False).get_opcodes()[:8]:
            if tag != "equal":
                yield a[i:j], b[k:m]
                before, after = a[max(0, i - 2) : i], a[j : j + 2]
                yield before + a[i:j] + after, before + b[k:m] + after


def _extended(text: str, shown: list[Lit], materials: Materials) -> Iterator[tuple[str, float]]:
    """A set of characters may lack one, and a separator may be the wrong one."""
    marks = [mark for mark in dict.fromkeys("".join(_texts(shown))) if mark not in text]
    for mark in marks[: 2 * _MOST_FROM_EXAMPLES]:
        if len(text) <= 1:
            yield mark, 2.5 if mark.isalnum() else 1
        if text:
            yield text + mark, 3
    for other in _texts([part.term for part in materials.constants(STR)]):
        yield text + other, 2.5


def _texts(values: list[Lit] | list[Term]) -> list[str]:
    found = (value.value for value in values if isinstance(value, Lit))
    return [text for text in found if isinstance(text, str) and len(text) <= LONGEST_TEXT]
