"""Finds what the outputs remove from a text, or replace in it.

The output "ann_lee" has "nn_le" where its input "Ann Lee, 40" has "nn Le". So `s.replace(" ", "_")`
is one more text to cut. Where all of a text is kept, longer pieces may be replaced too: each step
mends the first difference, as `s.replace("&", "and")` does for "a & b" and "a and b".
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from refold.synthesis.search.goal import Piece
from refold.synthesis.search.text import cuts
from refold.synthesis.search.text.cuts import Cut
from refold.synthesis.search.text.places import Texts, common_start, folded
from refold.synthesis.search.text.rows import Rows

_BETWEEN_WORDS = re.compile(r"([^\W_]{1,2})(?=([\W_]+)([^\W_]{1,2}))")
_TOKEN = re.compile(r"[^\W_]+|.", re.DOTALL)
_MOST_TEXTS = 2
_MOST_REPLACEMENTS = 4
_MOST_TOKENS = 3
_DEAREST = 56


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
    """The operands that a few replacements turn into the outputs."""
    for text in rows.texts[:_MOST_TEXTS]:
        steps: list[Cut] = []
        result = text
        while result.values != rows.outputs and result.cost < min(limit, _DEAREST):
            rows.budget.spend(60 * len(rows.outputs))
            further = [
                ordered
                for step in _mending(text, result.values, rows.outputs)
                for ordered in ([*steps, step], [step, *steps])[: len(steps) + 1]
            ]
            best = max(further, key=lambda own: _merit(own, text, rows.outputs), default=steps)
            if _merit(best, text, rows.outputs) <= _merit(steps, text, rows.outputs):
                break
            steps, result = best, text
            for step in steps:
                result = step.of(result)
        if steps and result.values == rows.outputs:
            yield result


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
    """Its first character, and its first few words and marks."""
    tokens = _TOKEN.findall(text)[:_MOST_TOKENS]
    starts = ("".join(tokens[: count + 1]) for count in range(len(tokens)))
    return list(dict.fromkeys([text[:1], *starts])) if text else []


def _merit(steps: Sequence[Cut], text: Piece, outputs: Texts) -> tuple[int, int]:
    """How far the results agree with the outputs, and then how cheap the steps are."""
    values = text.values
    for step in steps:
        values = tuple(map(step.function, values))
    rows = zip(values, outputs, strict=True)
    agreed = sum(len(common_start([f"{value}\0", f"{output}\0"])) for value, output in rows)
    return agreed, -sum(step.cost for step in steps)
