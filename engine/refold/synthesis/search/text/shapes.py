r"""Proposes regular expressions for a piece, from its shape and from what stands around it.

For "12:30" in "at 12:30 sharp", and "9:05" in "at 9:05, or so", the body may be `\d+:\d+` or
`[\d:]+`, and the left context "at ". That gives `\d+:\d+`, `at ([\d:]+)`, and more.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from refold.synthesis.search.text.cuts import delimiter_cost
from refold.synthesis.search.text.places import LABELS, Place, common_end, common_start


class Pattern(NamedTuple):
    text: str
    cost: int


_NOTHING = Pattern("", 0)
_GROUP = 1
_BRACKETS = "()", "[]", "{}", "<>", "><", '""', "''"
_MOST_TOKENS = 7
_FEW_MARKS = re.compile(r"[\W_]{1,4}")
_CONTEXT = 24

_CLASSES = {
    r"\d": 2,
    "[A-Z]": 3,
    "[a-z]": 4,
    "[A-Za-z]": 4,
    r"\w": 3,
    r"\S": 4,
    r"\D": 4,
}
"""Of characters, with their costs."""

_TOKENIZERS = (
    {r"\d+": 2, "[A-Z][a-z]+": 4, "[A-Z]+": 3, "[a-z]+": 3},
    {r"\d+": 2, "[A-Za-z]+": 3},
    {r"\d[\d.,]*\d|\d": 3, "[A-Za-z]+": 3},
    {r"\w+": 2},
)
"""Each says what runs a text is made of, from the finest to the coarsest."""

_NUMBER = r"\d[\d.,]*\d|\d"
_SPECIAL = re.compile(r"[\\.^$*+?{}\[\]|()]")
_SPECIAL_IN_A_CLASS = re.compile(r"[\\^\[\]]")


def patterns(places: Sequence[Place]) -> list[Pattern]:
    """The cheapest first. One with a context has a group around its body."""
    lefts = [_NOTHING, *_left_contexts([place.before[-_CONTEXT:] for place in places])]
    rights = [_NOTHING, *_right_contexts([place.after[:_CONTEXT] for place in places])]
    found = []
    for left, body, right in product(
        _cheapest(lefts), _cheapest(_bodies(places)), _cheapest(rights)
    ):
        if body.text.endswith("?") and right is _NOTHING:
            continue
        cost = left.cost + body.cost + right.cost
        if left.text[-1:] + right.text.lstrip("\\")[:1] in _BRACKETS:
            cost -= 2
        if left.text in ("", "^", r"\b") and right.text in ("", "$", r"\b"):
            found.append(Pattern(left.text + body.text + right.text, cost))
        else:
            found.append(Pattern(f"{left.text}({body.text}){right.text}", cost + _GROUP))
    return sorted(found, key=lambda pattern: pattern.cost)


def escaped(text: str) -> str:
    """As a pattern. Unlike `re.escape`, this leaves alone what has no special meaning."""
    return _SPECIAL.sub(r"\\\g<0>", text).replace("\n", r"\n").replace("\t", r"\t")


def _cheapest(found: Iterator[Pattern] | list[Pattern]) -> list[Pattern]:
    """Each text once, at its lowest cost."""
    by_text: dict[str, Pattern] = {}
    for pattern in sorted(found, key=lambda pattern: pattern.cost):
        by_text.setdefault(pattern.text, pattern)
    return list(by_text.values())


def _bodies(places: Sequence[Place]) -> Iterator[Pattern]:
    pieces = [place.piece for place in places]
    yield from _shapes(pieces, may_count=not any(place.broken_words for place in places))
    runs = list(_runs(pieces))
    if not any(place.after for place in places):
        runs.append(Pattern(".*", 2))
    else:
        runs.append(Pattern(".*?", 3))
    stops = "".join(dict.fromkeys(place.after.lstrip(" ")[:1] for place in places))
    if stops and not any(stop.isalnum() or stop in "".join(pieces) for stop in stops):
        runs.append(Pattern(f"[^{_in_class(stops)}]+", 2 + len(stops)))
    yield from runs
    for first in _classes([piece[0] for piece in pieces]):
        for run in runs:
            if run.text != f"{first.text}+":
                yield Pattern(first.text + run.text.replace("]+", "]*"), first.cost + run.cost)
    for last in _classes([piece[-1] for piece in pieces]):
        yield Pattern(f".*{last.text}", 3 + last.cost)
        yield Pattern(f".*?{last.text}", 3 + last.cost)


def _shapes(pieces: Sequence[str], may_count: bool) -> Iterator[Pattern]:
    r"""Those that the pieces share, run by run, as `\d+-\d+` and `\d{3}-\d{4}`."""
    for costs in _TOKENIZERS:
        runs = list(costs)
        tokenizer = re.compile("|".join(f"({run})" for run in runs) + "|.", re.DOTALL)
        rows = [list(tokenizer.finditer(piece)) for piece in pieces]
        kinds = {tuple(token.lastindex or token[0] for token in row) for row in rows}
        if len(kinds) > 1 or len(rows[0]) > _MOST_TOKENS:
            continue
        loose, exact = [], []
        for column in zip(*rows, strict=True):
            group, texts = column[0].lastindex, [token[0] for token in column]
            if group is None:
                loose.append(Pattern(escaped(texts[0]), 1))
                exact.append(loose[-1])
            else:
                run = runs[group - 1]
                loose.append(Pattern(r"[\d.,]+" if run == _NUMBER else run, costs[run]))
                exact.append(_exactly(loose[-1], texts))
        for tokens in (loose, exact) if may_count else (loose,):
            # The runs after the first are half foreseen, once a pattern is written for a shape.
            cost = tokens[0].cost + (sum(token.cost for token in tokens[1:]) + 1) // 2
            yield Pattern("".join(token.text for token in tokens), cost + int(tokens is exact))


def _exactly(run: Pattern, texts: Sequence[str]) -> Pattern:
    """The run with its width, or as it is written, if that is always the same."""
    if len(texts) > 1 and len(set(texts)) == 1 and texts[0].isalpha():
        return Pattern(texts[0], run.cost)
    width = len(texts[0])
    if run.text not in (r"\d+", "[A-Z]+") or any(len(text) != width for text in texts):
        return run
    return Pattern(run.text[:-1] + (f"{{{width}}}" if width > 1 else ""), run.cost)


def _runs(pieces: Sequence[str]) -> Iterator[Pattern]:
    """Classes that have all the characters of the pieces, repeated."""
    together = "".join(pieces)
    for name, cost in _CLASSES.items():
        others = "".join(dict.fromkeys(re.sub(name, "", together)))
        if not others:
            yield Pattern(f"{name}+", cost)
        elif name not in (r"\S", r"\D") and _FEW_MARKS.fullmatch(others):
            members = name.strip("[]") + _in_class(others)
            yield Pattern(f"[{members}]+", cost + len(others))


def _in_class(marks: str) -> str:
    ordered = marks.replace("-", "") + ("-" if "-" in marks else "")
    return _SPECIAL_IN_A_CLASS.sub(r"\\\g<0>", ordered).replace("\n", r"\n").replace("\t", r"\t")


def _classes(characters: Sequence[str]) -> Iterator[Pattern]:
    """The narrowest that has all these characters, if there is one."""
    if len(set(characters)) == 1 and not characters[0].isalnum():
        if characters[0]:
            yield Pattern(escaped(characters[0]), 1)
        return
    for name in r"\d", "[A-Z]", "[a-z]", "[A-Za-z]":
        if all(re.fullmatch(name, character) for character in characters):
            yield Pattern(name, _CLASSES[name])
            return


def _believed(word: re.Match[str] | None, contexts: Sequence[str]) -> str:
    """A word that only one row has is a context only if it looks like a label."""
    if word and (len(contexts) > 1 or LABELS.fullmatch(word[0]) or LABELS.fullmatch(f"{word[0]} ")):
        return word[0]
    return ""


def _left_contexts(befores: Sequence[str]) -> Iterator[Pattern]:
    if not any(befores):
        yield Pattern("^", 1)
        return
    if not any(before[-1:].isalnum() for before in befores):
        yield Pattern(r"\b", 2)
    common = common_end(befores)
    marks = re.split(r"[^\W_]", common)[-1]
    word = re.search(r"[^\W\d_]+[\W_]*$", common)
    for literal in marks[-1:], marks, _believed(word, befores):
        if literal:
            yield Pattern(escaped(literal), delimiter_cost(literal) - 1)
    for kind in _classes([before.removesuffix(marks)[-1:] for before in befores]):
        yield Pattern(kind.text + escaped(marks), kind.cost + min(len(marks), 1))


def _right_contexts(afters: Sequence[str]) -> Iterator[Pattern]:
    if not any(afters):
        yield Pattern("$", 1)
        return
    if not any(after[:1].isalnum() for after in afters):
        yield Pattern(r"\b", 2)
    present = list(filter(None, afters))
    common = common_start(present)
    marks = re.split(r"[^\W_]", common)[0]
    word = re.match(r"[\W_]*[^\W\d_]+", common)
    literals = marks[:1], marks, _believed(word, present)
    found = [Pattern(escaped(text), delimiter_cost(text) - 1) for text in literals if text]
    for kind in _classes([after.removeprefix(marks)[:1] for after in present]):
        found.append(Pattern(escaped(marks) + kind.text, kind.cost + min(len(marks), 1)))
    for pattern in found:
        if len(present) == len(afters):
            yield pattern
        else:
            yield Pattern(f"(?:{pattern.text}|$)", pattern.cost + 3)
