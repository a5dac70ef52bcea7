r"""Generalises texts to the patterns that match them all.

The texts are cut into columns in several ways, and each column becomes a run of a class:

    "WEB-42", "API-7"       ("WEB", "API"), ("-", "-"), ("42", "7")       [A-Z]+-\d+
    "1.5", "12"             a column, and a tail that one text lacks      \d+(?:\.\d+)?
    "a_b_c", "de_f"         items, with one separator between them        \w+(?:_\w+)*
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from refold.synthesis.search.specialists.goal import Goal
from refold.synthesis.search.specialists.patterns.columns import (
    fields_of,
    marks_in,
    shared_end,
    shared_start,
    transposed,
)
from refold.synthesis.search.specialists.patterns.layouts import Layout, cheapest_first
from refold.synthesis.search.specialists.patterns.parts import (
    ANY_NUMBER,
    EMPTY,
    OPTIONAL,
    Pattern,
    classes,
    group,
    literal,
    none_of,
)
from refold.synthesis.search.specialists.patterns.runs import class_of, hidden_separators, runs
from refold.synthesis.search.specialists.patterns.sources import mentioned_counts

_LEVELS = (
    r"(\d+)|([A-Z]+)|([a-z]+)|(.)",
    r"(\d+)|([^\W\d_]+)|(.)",
    r"([^\W_]+)|(.)",
    r"(\w+)|(.)",
)
"""Ways to cut a text into tokens, from fine to coarse. A token's kind is its group."""

_KINDS = "[A-Za-z]+", r"\d+", r"\W+"
_OR = Pattern(4, "|")
_MOST_COLUMNS = 11
_MOST_SAMPLES = 24
_OPTIONS_IN_A_GROUP = 4
_LEAST_AFFIX = 2
_INITIAL, _SPANS_WORDS, _NEVER_VARIED = 1.0, 5.0, 3.0
_CAPITAL, _UP_TO_A_CAPITAL = Pattern(2, "[A-Z]"), Pattern(5, "[^A-Z]*")
_UP_TO_THE_MARK, _AS_FEW_AS_POSSIBLE = 2.0, 3.0
_STEPS_FOR_A_SAMPLE, _STEPS_FOR_A_PLACE = 15, 25


def shapes(goal: Goal, texts: Sequence[str]) -> list[Layout]:
    """Layouts whose patterns match the whole of these texts."""
    samples = [text for text in texts if text][:_MOST_SAMPLES]
    if not samples:
        return []
    numbers = mentioned_counts(goal)
    surcharge = [EMPTY.plus(_SPANS_WORDS if any(" " in text for text in samples) else 0)]
    layouts = [*_enclosed(samples)]
    for is_counted in (False, True):
        layouts += [(surcharge, *own) for own in _Generaliser(numbers, is_counted).layouts(samples)]
    places = sum(map(len, layouts))
    goal.budget.spend(_STEPS_FOR_A_SAMPLE * len(samples) + _STEPS_FOR_A_PLACE * places)
    return list(dict.fromkeys(tuple(map(tuple, layout)) for layout in layouts))


def anything_before(mark: str) -> list[Pattern]:
    return [Pattern(_UP_TO_THE_MARK, f"{none_of(mark)}*"), Pattern(_AS_FEW_AS_POSSIBLE, ".*?")]


def _enclosed(samples: Sequence[str]) -> Iterator[Layout]:
    """For texts that are all in the same brackets or quotes."""
    first, last = samples[0][0], samples[0][-1]
    if first.isalnum() or last.isalnum():
        return
    if all(len(text) > 1 and text[0] == first and text[-1] == last for text in samples):
        yield [literal(first)], anything_before(last), [literal(last)]


def _apart_from(neighbours: Sequence[str], options: Sequence[Pattern]) -> list[Pattern]:
    """The runs that stop at the letters and digits beside them."""
    edge = next(filter(str.isalnum, neighbours), "")
    return [run for run in options if not (edge and re.match(class_of(run), edge))]


@dataclass(frozen=True)
class _Generaliser:
    numbers: Collection[int]
    is_counted: bool

    def layouts(self, samples: Sequence[str]) -> Iterator[Layout]:
        yield [self._runs(samples)]
        yield from self._by_initial(samples)
        yield from self._by_affixes(samples)
        yield from self._by_separators(samples)
        yield from self._by_repetition(samples)
        yield from self._by_tokens(samples)
        yield from self._by_kinds(samples)

    def _runs(self, column: Sequence[str]) -> list[Pattern]:
        return runs(column, self.numbers, self.is_counted)

    def _columns(self, columns: Sequence[Sequence[str]]) -> list[list[Pattern]]:
        layout = []
        for place, column in enumerate(columns):
            before = [text[-1:] for own in columns[:place][-1:] for text in own]
            after = [text[:1] for own in columns[place + 1 :][:1] for text in own]
            layout.append(_apart_from([*before, *after], self._runs(column)))
        return layout

    def _by_initial(self, samples: Sequence[str]) -> Iterator[Layout]:
        """A first character, and a rest of another class."""
        initials, rests = [text[0] for text in samples], [text[1:] for text in samples]
        if not any(rests):
            return
        others = "".join(rests)
        cost = _INITIAL + max(0, hidden_separators(samples) - hidden_separators(rests))
        first = [own.plus(cost) for own in classes(initials) if re.sub(own.text, "", others)]
        if self.is_counted or not any(map(str.isalnum, initials)):
            yield first, self._runs(rests)
            return
        capitals = [text for text in initials if text.isupper()]
        rest = [class_ + Pattern(hidden_separators(rests), "*") for class_ in classes(rests)]
        if capitals == initials and not any(map(str.isupper, others)):
            rest = [*_apart_from(capitals, rest), _UP_TO_A_CAPITAL]
        yield first, sorted(rest)
        if 0 < len(capitals) < len(samples):
            small = [text[1:] if text[0].isupper() else text for text in samples]
            yield [_CAPITAL + OPTIONAL], _apart_from(capitals, self._runs(small))

    def _by_affixes(self, samples: Sequence[str]) -> Iterator[Layout]:
        """What different texts all start or end with."""
        if len(set(samples)) < 2:
            return
        prefix = shared_start(samples)
        suffix = shared_end(samples)
        if len(prefix) >= _LEAST_AFFIX:
            yield [literal(prefix)], self._runs([text.removeprefix(prefix) for text in samples])
        if suffix and not suffix[-1].isdigit():
            yield self._runs([text.removesuffix(suffix) for text in samples]), [literal(suffix)]

    def _by_separators(self, samples: Sequence[str]) -> Iterator[Layout]:
        """Fields between the first marks, or between all that each text has as often."""
        parted = [re.split(r"(\W+)", text, maxsplit=1) for text in samples]
        if len({tuple(row[1:2]) for row in parted}) == 1:
            yield self._columns(transposed(parted))
        fields = fields_of(samples)
        finer = [own for field in fields for own in fields_of(field)]
        for columns in (fields, finer):
            if len(columns) <= _MOST_COLUMNS:
                yield self._columns(columns)

    def _by_repetition(self, samples: Sequence[str]) -> Iterator[Layout]:
        """Any number of items, with one mark between them."""
        marks = marks_in(samples)
        if len(marks) != 1:
            return
        rows = [text.split(marks[0]) for text in samples]
        items = [item for row in rows for item in row]
        is_regular = len(set(map(len, rows))) == 1
        if all(items) and not (is_regular and self.is_counted):
            count = ANY_NUMBER.plus(_NEVER_VARIED if is_regular else 0)
            for item in self._runs(items)[:_OPTIONS_IN_A_GROUP]:
                yield [item], [group(literal(marks[0]) + Pattern(0, item.text), count)]

    def _by_kinds(self, samples: Sequence[str]) -> Iterator[Layout]:
        """Alternatives, where each text is all letters, all digits or all marks."""
        kinds = ([text for text in samples if re.fullmatch(kind, text)] for kind in _KINDS)
        present = [texts for texts in kinds if texts]
        if len(present) > 1 and sum(map(len, present)) == len(samples) and not self.is_counted:
            first, *others = map(self._runs, present)
            yield first, *(place for own in others for place in ([_OR], own))

    def _by_tokens(self, samples: Sequence[str]) -> Iterator[Layout]:
        """Tokens of the same kinds in each text. Some may lack a first mark, or a tail."""
        signs = ["" if text[0].isalnum() else text[0] for text in samples]
        if all(signs):
            signs = [""] * len(samples)
        start = [self._runs(signs)] if any(signs) else []
        unsigned = [text.removeprefix(sign) for text, sign in zip(samples, signs, strict=True)]
        for level in _LEVELS:
            rows = [list(re.finditer(level, text, re.DOTALL)) for text in unsigned]
            kinds = [[token.lastindex for token in row] for row in rows]
            shortest, longest = min(kinds, key=len), max(kinds, key=len)
            if not shortest or len(longest) > _MOST_COLUMNS:
                continue
            if shortest != longest[: len(shortest)] or any(
                own not in (shortest, longest) for own in kinds
            ):
                continue
            tokens = [[token[0] for token in row] for row in rows]
            layout = start + self._columns(transposed([row[: len(shortest)] for row in tokens]))
            if tails := [row[len(shortest) :] for row in tokens if len(row) > len(shortest)]:
                options = islice(
                    cheapest_first(self._columns(transposed(tails))), _OPTIONS_IN_A_GROUP
                )
                layout.append([group(tail, OPTIONAL) for tail in options])
            yield layout
