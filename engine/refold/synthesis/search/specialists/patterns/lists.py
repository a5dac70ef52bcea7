r"""Finds lists that a pattern takes out of a text, and how many items they have.

"Fix WEB-42 and API-7"      ["WEB-42", "API-7"]     re.findall(r"[A-Z]+-\d+", s)
"3 boxes, 12 bags"          [3, 12]                 [int(x) for x in re.findall(r"\d+", s)]
"a, b c;d"                  ["a", "b c", "d"]       re.split(r"[,;]\s*", s)
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from refold.primitives.application import apply_primitive
from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.patterns.layouts import Layout, fitting, piece_of
from refold.synthesis.search.specialists.patterns.matches import (
    Rows,
    all_matches,
    in_context,
    positions,
)
from refold.synthesis.search.specialists.patterns.parts import (
    EMPTY,
    NAMED_CLASSES,
    ONE_OR_MORE,
    SPACES,
    Pattern,
    classes,
)
from refold.synthesis.search.specialists.patterns.runs import class_of, runs
from refold.synthesis.search.specialists.patterns.sources import called, texts_of
from refold.terms.frozen import Value, frozen
from refold.terms.loops import loop_over
from refold.terms.term import Lit, Op, app
from refold.terms.types import FLOAT
from refold.terms.values import Refused

_INTEGERS = Pattern(2.5, r"\d+"), Pattern(5, r"-?\d+")
_DECIMALS = Pattern(5, r"\d+(?:\.\d+)?"), Pattern(6, r"-?\d+(?:\.\d+)?"), Pattern(7, r"\d+\.\d+")
"""Numerals are so usual that they cost less than their parts. Each match of these converts."""
_SHARE_FOR_SPLITTING = _SHARE_FOR_A_FIRST_MATCH = 0.25
_LEAST_COUNTS = 2


def lists_of_texts(goal: Goal) -> Iterator[Piece]:
    if None in goal.outputs:
        return
    longest = max((len(item) for items in goal.outputs for item in items), default=0)
    if longest == 0 or (longest == 1 and not goal.is_task):  # a loop over characters does that
        return
    for text in texts_of(goal):
        if goal.outputs == tuple(tuple(own.split()) for own in text.values):
            continue
        yield from _by_given_patterns(goal, text)
        for source in (text, called(goal, "lower", text), called(goal, "upper", text)):
            if all(map(_has_in_order, source.values, goal.outputs)):
                yield from all_matches(goal, source, goal.outputs)
                yield from _by_splitting(goal, source)
                break


def _has_in_order(text: str, items: Sequence[str]) -> bool:
    return positions(text, items) is not None


def _by_given_patterns(goal: Goal, source: Piece) -> Iterator[Piece]:
    """Where another variable is the pattern."""
    for pattern in texts_of(goal):
        if pattern.term is source.term or all(map(str.isalnum, pattern.values)):
            continue
        rows = list(zip(pattern.values, source.values, goal.outputs, strict=True))
        for name in ("re.findall", "re.split"):
            if all(_items(goal, name, own, text) == output for own, text, output in rows):
                yield goal.apply(name, pattern, source)


def _items(goal: Goal, name: str, pattern: str, text: str) -> Value:
    """The pattern is the user's, so the primitive runs it, with its guards. None if it refuses."""
    try:
        return frozen(apply_primitive(name, (Lit(pattern), Lit(text)), goal.budget))
    except Refused:
        return None


def _by_splitting(goal: Goal, source: Piece) -> Iterator[Piece]:
    gaps = _gaps(source.values, goal.outputs)
    if len(set(gaps)) < 2:  # `str.split` does that
        return
    marks = classes([gap.strip() or gap for gap in gaps])
    layouts: list[Layout] = [
        [classes(gaps), [EMPTY.plus(ONE_OR_MORE.cost), ONE_OR_MORE]],
        [marks, [SPACES]],
        [[SPACES], marks, [Pattern(0, SPACES.text)]],
    ]

    def piece_for(regex: re.Pattern[str], pattern: Piece) -> Piece | None:
        if tuple(tuple(regex.split(text)) for text in source.values) == goal.outputs:
            return goal.apply("re.split", pattern, source)
        return None

    yield from fitting(goal, layouts, source.values, piece_for, _SHARE_FOR_SPLITTING)


def _gaps(texts: Sequence[str], rows: Rows) -> list[str]:
    """The texts between the items."""
    gaps = []
    for text, items in zip(texts, rows, strict=True):
        placed = zip(positions(text, items) or (), items, strict=False)
        gaps += [text[start + len(item) : end] for (start, item), (end, _) in pairwise(placed)]
    return [gap for gap in gaps if gap]


def lists_of_numbers(goal: Goal) -> Iterator[Piece]:
    conversion, usual = ("float", _DECIMALS) if goal.type_.args[0] is FLOAT else ("int", _INTEGERS)
    if None in goal.outputs or not any(goal.outputs):
        return
    for source in texts_of(goal):
        rows = [
            _numerals(text, numbers, usual[0].text)
            for text, numbers in zip(source.values, goal.outputs, strict=True)
        ]
        if list(map(len, rows)) != list(map(len, goal.outputs)):
            continue
        item = goal.new_variable("x")
        cost = goal.prices.operation(Op.MAP) + goal.prices.operation(conversion)
        numerals = [numeral for row in rows for numeral in row]
        counted = [own for own in runs(numerals, (), is_counted=True) if class_of(own) == r"\d"]
        for matches in all_matches(goal, source, rows, bodies=[[usual], [counted]]):
            term = loop_over(Op.MAP, item, app(conversion, item), matches.term)
            yield Piece(term, cost + matches.cost)


def _numerals(text: str, numbers: Sequence[float], unsigned: str) -> list[str]:
    """How the text spells these numbers, as far as it has them in this order."""
    spelled = iter(re.findall(f"-?{unsigned}", text))
    found = []
    for number in numbers:
        for numeral in spelled:
            own = numeral if number < 0 else numeral.removeprefix("-")
            if float(own) == number:
                found.append(own)
                break
    return found


def first_matches(goal: Goal) -> Iterator[Piece]:
    """For outputs that are a part of the text, or else one default."""
    if not goal.is_task:
        return
    for source in texts_of(goal):
        pairs = list(zip(source.values, goal.outputs, strict=True))
        rows = [[output] if output and output in text else [] for text, output in pairs]
        defaults = list({output for (_, output), row in zip(pairs, rows, strict=True) if not row})
        if len(defaults) <= 1 and len(set(goal.outputs) - set(defaults)) > 1:
            yield from _first_match(goal, source, rows, defaults)


def _first_match(goal: Goal, source: Piece, rows: Rows, defaults: list[str]) -> Iterator[Piece]:
    def piece_for(regex: re.Pattern[str], pattern: Piece) -> Piece | None:
        pairs = zip(source.values, rows, strict=True)
        if any(regex.findall(text)[:1] != row for text, row in pairs):
            return None
        if not defaults:
            return goal.apply("re.first", pattern, source)
        group = Piece(goal.literal(regex.groups).term, 0)
        return goal.apply("re.extract", pattern, source, group, goal.literal(defaults[0]))

    layouts = in_context(goal, source.values, rows)
    return fitting(goal, layouts, source.values, piece_for, _SHARE_FOR_A_FIRST_MATCH)


def counts(goal: Goal) -> Iterator[Piece]:
    """For outputs that are the number of runs of a class."""
    if len(set(goal.outputs)) >= _LEAST_COUNTS:
        for source in texts_of(goal):
            for class_ in NAMED_CLASSES:
                run = class_ + ONE_OR_MORE
                goal.budget.spend(len(goal.outputs))
                pairs = zip(source.values, goal.outputs, strict=True)
                if all(len(re.findall(run.text, text)) == count for text, count in pairs):
                    yield goal.apply("len", goal.apply("re.findall", piece_of(run), source))
