"""The plain tests that tell some texts from others, for cases and for filters.

Among ("a (b)", "c", "d e"), the test `"(" in s` holds only of the first, and `len(s.split()) > 1`
of the first and the last. Of the tests that hold in the same rows, the cheapest few are kept.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from refold.synthesis.search.specialists.goal import Piece
from refold.synthesis.search.specialists.text import cuts
from refold.synthesis.search.specialists.text.pieces import cheapest
from refold.synthesis.search.specialists.text.places import common_end, common_start
from refold.synthesis.search.specialists.text.rows import Rows
from refold.terms.term import App, Lit, Op, Term, app

Truths = tuple[bool, ...]
Conditions = dict[Truths, list[Piece]]
"""The tests that hold in just these rows. The cheapest come first, of both keys and tests."""

_OPPOSITES: dict[object, Op] = {Op.IN: Op.NOT_IN, Op.EQ: Op.NE, Op.GT: Op.LE, Op.LT: Op.GE}
_OPPOSITES |= {opposite: Op(own) for own, opposite in _OPPOSITES.items()}

_KINDS = "isdigit", "isupper", "islower", "isalpha"
_CLASSES = r"\d", "[A-Z]", "[a-z]"
_MOST_MARKS = 10
_MOST_WORDS = 12
_MOST_COUNTS = 5
_MOST_SUPPLIED = 4
_SIMPLE = 11

_CONTAINS, _AT_AN_END, _COMPARED = 3, 5, 4
_OF_A_KIND, _STARTS_WITH_A_KIND, _HAS_A_KIND = 6, 8, 9
_CLUE, _EXCEEDS, _SEEN_LIMIT = 3, 2, 6
_OF_A_LIST, _OF_WORDS, _OF_MARKS, _OF_CHARACTERS = 2, 3, 5, 8
"""The costs of counts. The length of a text is as little to be trusted as a width."""


def conditions(rows: Rows) -> Conditions:
    """On any of the operands."""
    found = [*rows.tests, *(test for text in rows.texts for test in tests_on(text, _clues(rows)))]
    for number in rows.numbers:
        found += _comparisons(number, (1, 0))
    found += (_exceeds(text, limit) for limit in _limits(rows) for text in rows.texts)
    for items in rows.lists:
        found += _comparisons(_length(items, _OF_A_LIST), (0, 1, 2))
    rows.budget.spend(len(found) * (4 + len(rows.outputs) // 6))
    return by_truths(filter(_is_credible, found))


def _is_credible(test: Piece) -> bool:
    """Whether it is simple, or else has several rows on each side. Any row can be singled out."""
    return test.cost <= _SIMPLE or 1 < sum(test.values) < len(test.values) - 1


def by_truths(tests: Iterable[Piece]) -> Conditions:
    """The tests and their negations, unless they are the same in every row."""
    found: Conditions = {}
    for test in sorted(tests, key=lambda test: test.cost):
        if any(test.values) and not all(test.values):
            for one in test, _negated(test):
                found.setdefault(one.values, []).append(one)
    return {truths: cheapest(own) for truths, own in found.items()}


def _negated(test: Piece) -> Piece:
    term, values = test.term, tuple(not value for value in test.values)
    if term.head in _OPPOSITES:
        return Piece(App(_OPPOSITES[term.head], term.args), test.cost + 1, values)
    opposite = term.args[0] if term.head is Op.NOT else app(Op.NOT, term)
    return Piece(opposite, test.cost + 1, values)


def _clues(rows: Rows) -> list[str]:
    """Texts that may be tested for though one row alone has them: the words' and the outputs'."""
    supplied = [value for value in rows.goal.prices.suggested if isinstance(value, str)]
    ends = common_start(rows.outputs), common_end(rows.outputs)
    return [text for text in (*ends, *supplied[:_MOST_SUPPLIED]) if len(text) > 1]


def tests_on(text: Piece, clues: Sequence[str] = ()) -> Iterator[Piece]:
    term, values = text.term, text.values

    def test(own: Term, cost: int, truths: Iterable[object]) -> Piece:
        return Piece(own, text.cost + cost, tuple(map(bool, truths)))

    yield test(app(Op.EQ, term, Lit("")), _CONTAINS, (not value for value in values))
    marks = list(dict.fromkeys(re.findall(r"[\W_]", "".join(values))))[:_MOST_MARKS]
    costs = {piece: cuts.delimiter_cost(piece) for piece in (*marks, *_recurring_words(values))}
    for piece, cost in (costs | dict.fromkeys(clues, _CLUE)).items():
        literal = Lit(piece)
        yield test(app(Op.IN, literal, term), _CONTAINS + cost, (piece in v for v in values))
        for method in "startswith", "endswith":
            truths = [getattr(value, method)(piece) for value in values]
            if any(truths):
                yield test(app(method, term, literal), _AT_AN_END + cost, truths)
    for kind in _KINDS:
        yield test(app(kind, term), _OF_A_KIND, map(getattr(str, kind), values))
        if all(values):
            truths = [getattr(value[0], kind)() for value in values]
            yield test(app(kind, cuts.item(term, 0)), _STARTS_WITH_A_KIND, truths)
    for pattern in _CLASSES:
        truths = [re.search(pattern, value) for value in values]
        yield test(app("re.search", Lit(pattern), term), _HAS_A_KIND, truths)
    for count in _counts(text, marks):
        yield from _comparisons(count, sorted(set(count.values))[:_MOST_COUNTS])


def _recurring_words(values: Iterable[str]) -> list[str]:
    words = (dict.fromkeys(re.findall(r"[^\W\d_]{2,}(?:://|[.:])?", value)) for value in values)
    counts = Counter(word for own in words for word in own)
    return [word for word, count in counts.most_common(_MOST_WORDS) if count > 1]


def _counts(text: Piece, marks: Iterable[str]) -> Iterator[Piece]:
    """Of its words, of each mark that it repeats, and of its characters."""
    words = Piece(cuts.split(None, text.term), text.cost, tuple(map(str.split, text.values)))
    yield _length(words, _OF_WORDS)
    for mark in marks:
        counts = tuple(value.count(mark) for value in text.values)
        if mark != " " and max(counts) > 1:
            yield Piece(app("count", text.term, Lit(mark)), text.cost + _OF_MARKS, counts)
    yield _length(text, _OF_CHARACTERS)


def _length(items: Piece, cost: int) -> Piece:
    return Piece(app("len", items.term), items.cost + cost, tuple(map(len, items.values)))


def _comparisons(number: Piece, bounds: Iterable[int]) -> Iterator[Piece]:
    for bound in bounds:
        cost = number.cost + _COMPARED + max(bound - 1, 0).bit_length()
        greater = tuple(value > bound for value in number.values)
        equal = tuple(value == bound for value in number.values)
        yield Piece(app(Op.EQ, number.term, Lit(bound)), cost, equal)
        if bound == 1:  # one is more often a case of its own than a bound
            cost += 1
        yield Piece(app(Op.GT, number.term, Lit(bound)), cost, greater)


def _limits(rows: Rows) -> Iterator[Piece]:
    """Lengths that a text may have been shortened to, with or without a mark such as "..."."""
    yield from rows.numbers
    longest = max(map(len, rows.outputs))
    shortened = [output for output in rows.outputs if len(output) == longest]
    if len(shortened) > 1:
        for length in dict.fromkeys([longest - len(common_end(shortened)), longest]):
            yield Piece(Lit(length), _SEEN_LIMIT, (length,) * len(rows.outputs))


def _exceeds(text: Piece, limit: Piece) -> Piece:
    rows = zip(text.values, limit.values, strict=True)
    term = app(Op.GT, app("len", text.term), limit.term)
    return Piece(term, text.cost + limit.cost + _EXCEEDS, tuple(len(s) > n for s, n in rows))
