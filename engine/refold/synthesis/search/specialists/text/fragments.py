"""Proposes where the next fragment of the outputs may end.

The outputs ("Lee, A", "Ng, B") start with ("Lee", "Ng"), as far as the inputs ("Ann Lee", "Bo Ng")
have them. So that is a fragment that a cut may name. What is left starts with the constant ", ".
"""

import re
from collections.abc import Iterator

from refold.synthesis.search.specialists.text.places import Texts, common_end, common_start, folded

_RUNS = tuple(map(re.compile, (r"[^\W_]*", r"\d*", r"[^\W\d_]*")))
_CASES = tuple(map(re.compile, (r"[^a-z]*", r"[^A-Z]*", r"[A-Z]?[^A-Z]*")))
_MARK = re.compile(r"[\W_]")
_TRAILING_MARKS = re.compile(r"[\W_]+$")
_LAST_LETTERS = re.compile(r"[\W_]+[^\W_]*$")
_WIDEST = 4


def constants(rests: Texts) -> Iterator[str]:
    """What all the rests start with, and its beginnings that do not end within a word."""
    common = common_start(rests)
    for end in range(1, len(common)):
        if not common[end - 1 : end + 1].isalnum() or end == len(common) - 1:
            yield common[:end]
    if common:
        yield common


def fragments(rests: Texts, sources: Texts) -> list[Texts]:
    """Beginnings of the rests that occur in the sources, in some case."""
    longest = tuple(map(_longest_start, rests, sources))
    if not any(longest):
        return []
    found = dict.fromkeys(_beginnings(rests, longest, sources))
    return [one for one in found if any(one) and all(map(str.startswith, longest, one))]


def padding(fragment: Texts) -> str:
    """The marks that it starts or ends with in every row. They are plainer as constants."""
    ends = common_start(fragment)[:1], common_end(fragment)[-1:]
    return "".join(end for end in ends if not end.isalnum())


def repetition(rests: Texts) -> Texts | None:
    """The run of one mark that the rests start with, if its length varies."""
    mark = max(rests, key=len)[0]
    runs = tuple(rest[: len(rest) - len(rest.lstrip(mark))] for rest in rests)
    is_filler = not mark.isalnum() or mark in "0xX"
    return runs if is_filler and len(set(runs)) > 1 and max(map(len, runs)) > 1 else None


def alternatives(rests: Texts) -> Iterator[Texts]:
    """Beginnings that are one of two short texts in each row, such as the "s" of a plural."""
    ending = common_end(rests)
    words = tuple(_matched(_RUNS[0], rest) for rest in rests)
    signs = tuple(rest[:1] if rest[:1] in "+-" else "" for rest in rests)
    varying = tuple(rest.removesuffix(ending) for rest in rests)
    for fragment in dict.fromkeys([varying, words, signs]):
        texts = sorted(set(fragment), key=len)
        is_suffix = not texts[0] and len(texts[-1]) <= 2
        if len(texts) == 2 and (len(rests) > 2 or is_suffix):
            yield fragment


def _longest_start(rest: str, source: str) -> str:
    needle, haystack = folded(rest), folded(source)
    if needle in haystack:
        return rest
    length = 0
    while needle[: length + 1] in haystack:
        length += 1
    return rest[:length]


def _beginnings(rests: Texts, longest: Texts, sources: Texts) -> Iterator[Texts]:
    yield rests
    if ending := common_end(rests):
        yield tuple(rest.removesuffix(ending) for rest in rests)
    for mark in dict.fromkeys(_MARK.findall("".join(rests))):
        yield tuple(rest.partition(mark)[0] for rest in rests)
        yield tuple(rest.rsplit(mark, 1)[0] for rest in rests)
    if not all(start or not rest for start, rest in zip(longest, rests, strict=True)):
        return
    yield longest
    yield tuple(_TRAILING_MARKS.sub("", start) for start in longest)
    yield tuple(map(_whole_words, longest, sources))
    if not all(map(str.__contains__, sources, longest)):  # the case of some letters has changed
        yield tuple(start[:1] for start in longest)
        yield tuple(start[:-1] for start in longest)
    for run in (*_RUNS, *_CASES):
        starts = tuple(_matched(run, start) for start in longest)
        if all(starts):
            yield starts
    shortest = min(len(_matched(_RUNS[0], start)) for start in longest)
    for width in dict.fromkeys((1, shortest - 1, shortest)):
        if 0 < width <= _WIDEST and (width > 1 or shortest <= 2):
            yield tuple(rest[:width] for rest in rests)


def _matched(run: re.Pattern[str], text: str) -> str:
    found = run.match(text)
    return found[0] if found else ""


def _whole_words(start: str, source: str) -> str:
    """Without letters at its end that only by chance go on as the source does."""
    end = folded(source).find(folded(start)) + len(start)
    if source[end - 1 : end + 1].isalnum() and end < len(source):
        return _LAST_LETTERS.sub("", start)
    return _TRAILING_MARKS.sub("", start)
