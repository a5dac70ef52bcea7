r"""Runs: a class with a count, as `\d+` or `[A-Z]{2,}`.

For "12" and "345" the cheapest is `\d+`. For "1999", "2004", "1850" and "2031" it is `\d{4}`, since
so many samples of `\d+` would hardly have one length.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from math import log2

from refold.synthesis.search.specialists.patterns.parts import (
    ANY_NUMBER,
    EMPTY,
    ONE_OR_MORE,
    OPTIONAL,
    Pattern,
    classes,
    literal,
)

_HIDES_A_SEPARATOR, _HIDES_A_MARK = 7.0, 4.0
"""For a mark that each of several samples has as often, and for one in the only sample."""
_COUNTS_LETTERS = 4.0
"""Codes and numerals have lengths of their own, but words seldom do."""
_COUNT, _MENTIONED_COUNT, _BOUND = 1.0, 1.0, 3.0
_SAME_LENGTH, _MOST_FOR_SAME_LENGTH = 1.5, 5.0
"""What `+` costs for each further sample, where all have one length."""
_MOST_LEAST_LENGTH = 8


def runs(samples: Sequence[str], numbers: Collection[int], is_counted: bool) -> list[Pattern]:
    """The patterns that match each sample as one run of a class, cheapest first.

    If it `is_counted`, a run's length is bounded, by the samples or by the `numbers` of the task.
    """
    distinct = list(dict.fromkeys(samples))
    lengths = sorted({len(sample) for sample in distinct})
    if len(distinct) == 1 and not any(map(str.isalnum, distinct[0])):
        return [literal(distinct[0]), *_each(classes(distinct), [ONE_OR_MORE.plus(_BOUND)])]
    counts = _counts(distinct, lengths, numbers) if is_counted else []
    if not is_counted or len(lengths) > 1:
        counts += _repeats(distinct, lengths)
    options = [own for own in classes(distinct) if not own.text.isdigit()]
    hidden = hidden_separators(distinct)
    found = _each(options, [count.plus(hidden) for count in counts])
    if len(distinct) == 1 < len(samples) and not distinct[0].isdigit():  # numbers recur by chance
        found.append(literal(distinct[0]))
    return sorted(found)


def hidden_separators(samples: Sequence[str]) -> float:
    """What it costs to take as one run what all the samples divide alike."""
    insides = [sample[1:-1] for sample in samples]
    marks = (mark for mark in insides[0] if not mark.isalnum())
    regular = sum(len({inside.count(mark) for inside in insides}) == 1 for mark in marks)
    return regular * (_HIDES_A_SEPARATOR if len(samples) > 1 else _HIDES_A_MARK)


def _each(classes_: Iterable[Pattern], counts: Sequence[Pattern]) -> list[Pattern]:
    return [class_ + count for class_ in classes_ for count in counts]


def _repeats(samples: Sequence[str], lengths: Sequence[int]) -> list[Pattern]:
    if lengths[0] == 0:
        return [OPTIONAL] if lengths[-1] == 1 else [ANY_NUMBER]
    if len(lengths) > 1:
        return [ONE_OR_MORE]
    repeat = ONE_OR_MORE.plus(min(_MOST_FOR_SAME_LENGTH, _SAME_LENGTH * (len(samples) - 1)))
    if lengths[0] > 1:
        return [repeat]
    if all(own.isdigit() or own.islower() for own in samples):  # examples are often so short
        return [ONE_OR_MORE, EMPTY.plus(_BOUND)]
    return [EMPTY, repeat]


def _counts(
    samples: Sequence[str], lengths: Sequence[int], numbers: Collection[int]
) -> list[Pattern]:
    least, most = lengths[0], lengths[-1]
    if most == 1:
        return [EMPTY.plus(_COUNT)]

    has_words = any(re.search("[g-z]", sample) for sample in samples)

    def cost(count: int) -> float:
        if count in numbers:
            return _MENTIONED_COUNT
        return _COUNT + log2(count + 1) + (_COUNTS_LETTERS if has_words else 0)

    if not all(map(str.isalnum, samples)):  # a bound on a mixture would only hide its structure
        return [Pattern(cost(least), f"{{{least}}}")] if least == most else []
    lows = [low for low in range(2, least + 1) if low <= _MOST_LEAST_LENGTH or low in numbers]
    found = [Pattern(_BOUND + cost(low) + (least - low) / 2, f"{{{low},}}") for low in lows]
    if least == most:
        found.append(Pattern(cost(least), f"{{{least}}}"))
    for low in sorted({least, *(number for number in numbers if number < least)}):
        for high in sorted({most, *(number for number in numbers if number > most)} - {low}):
            found.append(Pattern(_BOUND + cost(low) + cost(high), f"{{{low},{high}}}"))
    return found


def class_of(run: Pattern) -> str:
    """The text of a run without its count."""
    return re.sub(r"(?<=[^\\])(?:[+*?]|\{[\d,]+\})$", "", run.text)
