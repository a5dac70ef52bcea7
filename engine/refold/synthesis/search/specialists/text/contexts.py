r"""Proposes regular expressions that single a piece out, by what stands around it.

"12:30" in "at 12:30 sharp" and "9:05" in "at 9:05, or so" both have the left context "at ". With
the bodies that `shapes.py` gives, the patterns include `\d+:\d+` and `at ([\d:]+)`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from refold.synthesis.search.specialists.text.cuts import delimiter_cost
from refold.synthesis.search.specialists.text.places import LABELS, Place, common_end, common_start
from refold.synthesis.search.specialists.text.shapes import (
    FEW_MARKS,
    Pattern,
    bodies,
    classes,
    escaped,
    in_class,
)

_NOTHING = Pattern("", 0)
_START, _END, _EDGE_OF_A_WORD = Pattern("^", 1), Pattern("$", 1), Pattern(r"\b", 2)
_GROUP, _OR_THE_END, _WORTH_OF_BRACKETS = 1, 3, 3
_BRACKETS = "()", "[]", "{}", "<>", "><", '""', "''"
_CONTEXT = 24


def patterns(places: Sequence[Place]) -> list[Pattern]:
    """The cheapest first. One with a context has a group around its body."""
    lefts = [_NOTHING, *_left_contexts([place.before[-_CONTEXT:] for place in places])]
    rights = [_NOTHING, *_right_contexts([place.after[:_CONTEXT] for place in places])]
    parts = map(_cheapest, (lefts, bodies(places), rights))
    found = []
    for left, body, right in product(*parts):
        if body.text.endswith("?") and right is _NOTHING:
            continue
        cost = left.cost + body.cost + right.cost
        if left.text[-1:] + right.text.lstrip("\\")[:1] in _BRACKETS:
            cost -= _WORTH_OF_BRACKETS
        if left.text in ("", "^", r"\b") and right.text in ("", "$", r"\b"):
            found.append(Pattern(left.text + body.text + right.text, cost))
        else:
            found.append(Pattern(f"{left.text}({body.text}){right.text}", cost + _GROUP))
    return sorted(found, key=lambda pattern: pattern.cost)


def _cheapest(found: Iterable[Pattern]) -> list[Pattern]:
    """Each text once, at its lowest cost."""
    by_text: dict[str, Pattern] = {}
    for pattern in sorted(found, key=lambda pattern: pattern.cost):
        by_text.setdefault(pattern.text, pattern)
    return list(by_text.values())


def _believed(word: re.Match[str] | None, contexts: Sequence[str]) -> str:
    """A word that only one row has is a context only if it looks like a label."""
    if word and (len(contexts) > 1 or LABELS.fullmatch(word[0]) or LABELS.fullmatch(f"{word[0]} ")):
        return word[0]
    return ""


def _left_contexts(befores: Sequence[str]) -> Iterator[Pattern]:
    if not any(befores):
        yield _START
        return
    if not any(before[-1:].isalnum() for before in befores):
        yield _EDGE_OF_A_WORD
    common = common_end(befores)
    marks = re.split(r"[^\W_]", common)[-1]
    word = re.search(r"[^\W\d_]+[\W_]*$", common)
    for literal in marks[-1:], marks, _believed(word, befores):
        if literal:
            yield Pattern(escaped(literal), delimiter_cost(literal) - 1)
    for kind in classes([before.removesuffix(marks)[-1:] for before in befores]):
        yield Pattern(kind.text + escaped(marks), kind.cost + min(len(marks), 1))


def _one_of(characters: Sequence[str], start: str) -> Iterator[Pattern]:
    r"""A class of several marks, perhaps with the digits, as in ` [(\d]`."""
    marks = "".join(dict.fromkeys(own for own in characters if not own.isdigit()))
    digits = r"\d" if any(map(str.isdigit, characters)) else ""
    count = len(marks) + len(digits[:1])
    if all(characters) and count > 1 and FEW_MARKS.fullmatch(marks):
        yield Pattern(f"{start}[{digits}{in_class(marks)}]", 1 + count)


def _right_contexts(afters: Sequence[str]) -> Iterator[Pattern]:
    if not any(afters):
        yield _END
        return
    if not any(after[:1].isalnum() for after in afters):
        yield _EDGE_OF_A_WORD
    present = list(filter(None, afters))
    common = common_start(present)
    marks = re.split(r"[^\W_]", common)[0]
    word = re.match(r"[\W_]*[^\W\d_]+", common)
    literals = marks[:1], marks, _believed(word, present)
    found = [Pattern(escaped(text), delimiter_cost(text) - 1) for text in literals if text]
    for kind in classes([after.removeprefix(marks)[:1] for after in present]):
        found.append(Pattern(escaped(marks) + kind.text, kind.cost + min(len(marks), 1)))
    found += _one_of([after.removeprefix(marks)[:1] for after in present], escaped(marks))
    for pattern in found:
        if len(present) == len(afters):
            yield pattern
        else:
            yield Pattern(f"(?:{pattern.text}|$)", pattern.cost + _OR_THE_END)
