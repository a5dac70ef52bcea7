"""Finds what the outputs remove from a text, or replace in it.

The output "ann_lee" has "nn_le" where its input "Ann Lee, 40" has "nn Le". So `s.replace(" ", "_")`
is one more text to cut. Where all of a text is kept, longer pieces may be replaced too: each step
mends the first difference, as `s.replace("&", "and")` does for "a & b" and "a and b".
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from heapq import nsmallest
from itertools import product

from refold.synthesis.search.specialists.goal import Piece
from refold.synthesis.search.specialists.text import cuts
from refold.synthesis.search.specialists.text.cuts import Cut
from refold.synthesis.search.specialists.text.places import Texts, common_start, folded
from refold.synthesis.search.specialists.text.rows import Rows

_BETWEEN_WORDS = re.compile(r"([^\W_]{1,2})(?=([\W_]+)([^\W_]{1,2}))")
_TOKEN = re.compile(r"\d+|[^\W\d_]+|.", re.DOTALL)
_MOST_TEXTS = 2
_MOST_REPLACEMENTS = 4
_MOST_TOKENS = 3
_BEAM = 8
_DEAREST = 56
_LEAST_KEPT = 1 / 3


def with_marks_replaced(rows: Rows) -> Iterator[Piece]:
    """The operands with one mark replaced, and with all those that the outputs seem to replace."""
    for text in rows.texts[:_MOST_TEXTS]:
        rows.budget.spend(sum(map(len, text.values)) // 2)
        everything = text
        for number, (old, new) in enumerate(_likely_changes(text.values, rows.outputs)):
            yield cuts.replaced(old, new).of(text)
            changed = cuts.replaced(old, new).of(everything)
            if changed.values != everything.values:
                everything = changed
                if number:
                    yield everything


def _likely_changes(texts: Texts, outputs: Texts) -> list[tuple[str, str]]:
    votes: Counter[tuple[str, str]] = Counter()
    for text, output in zip(map(folded, texts), map(folded, outputs), strict=True):
        news = dict.fromkeys(["", *re.findall(r"[\W_]+", output)])
        for (left, old, right), new in product(_BETWEEN_WORDS.findall(text), news):
            if left + new + right in output and left + new + right not in text:
                votes.update((mark, new) for mark in ([old] if new else old))
    return [change for change, _ in votes.most_common(_MOST_REPLACEMENTS)]


def rewritten(rows: Rows, limit: int) -> Iterator[Piece]:
    """The operands that a few replacements turn into the outputs. This is a beam search."""
    for text in rows.texts[:_MOST_TEXTS]:
        if text.values == rows.outputs or not _keeps_enough(text.values, rows.outputs):
            continue
        beam = [_Rewriting((), text.values, text.cost, _agreement(text.values, rows.outputs))]
        for _ in range(_MOST_REPLACEMENTS):
            further = [one for earlier in beam for one in _further(earlier, text, rows)]
            affordable = (one for one in further if one.cost <= min(limit, _DEAREST))
            beam = nsmallest(_BEAM, affordable, key=lambda one: (-one.agreement, one.cost))
            if beam and beam[0].values == rows.outputs:
                yield reduce(lambda piece, step: step.of(piece), beam[0].steps, text)
                break


@dataclass(frozen=True)
class _Rewriting:
    steps: tuple[Cut, ...]
    values: Texts
    cost: int
    agreement: int


def _further(earlier: _Rewriting, text: Piece, rows: Rows) -> Iterator[_Rewriting]:
    """With one more step, last or first, that brings the texts nearer to the outputs."""
    for step in _mending(text, earlier.values, rows.outputs):
        for steps in dict.fromkeys([(*earlier.steps, step), (step, *earlier.steps)]):
            rows.budget.spend(2 + len(rows.outputs))
            values = text.values
            for own in steps:
                values = tuple(map(own.function, values))
            agreement = _agreement(values, rows.outputs)
            if agreement > earlier.agreement:
                yield _Rewriting(steps, values, earlier.cost + step.cost, agreement)


def _agreement(texts: Texts, outputs: Texts) -> int:
    """How many characters are right before the first difference. The end counts as one."""
    rows = zip(texts, outputs, strict=True)
    return sum(len(common_start([f"{text}\0", f"{output}\0"])) for text, output in rows)


def _keeps_enough(texts: Texts, outputs: Texts) -> bool:
    """If the outputs have few of the texts' characters, the replacements only recite them."""
    rows = zip(texts, outputs, strict=True)
    kept = [c for text, output in rows for c in text if c.isalnum() and c in output]
    return len(kept) >= _LEAST_KEPT * sum(map(len, texts))


def _mending(original: Piece, texts: Texts, outputs: Texts) -> Iterator[Cut]:
    """Replacements at the first difference. A word must occur more than once to be replaced."""
    text, output = next(row for row in zip(texts, outputs, strict=True) if row[0] != row[1])
    at = len(common_start([text, output]))
    word_start = len(re.sub(r"[^\W_]+$", "", text[:at]))
    for start in dict.fromkeys((at, word_start, max(at - 1, 0))):
        for old, new in product(_beginnings(text[start:]), ["", *_beginnings(output[start:])]):
            recurs = sum(value.count(old) for value in original.values) > 1
            if old != new and (recurs or not any(map(str.isalnum, old))):
                yield cuts.replaced(old, new)


def _beginnings(text: str) -> list[str]:
    """Its first character, and its first few words, numbers and marks."""
    tokens = _TOKEN.findall(text)[:_MOST_TOKENS]
    starts = ("".join(tokens[: count + 1]) for count in range(len(tokens)))
    return list(dict.fromkeys([text[:1], *starts])) if text else []
