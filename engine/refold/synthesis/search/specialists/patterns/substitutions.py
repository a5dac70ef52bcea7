r"""Finds texts that are the input with each match of a pattern removed or replaced.

    "a1b22"             "a#b#"              re.sub(r"\d+", "#", s)
    "firstName"         "first_name"        re.sub(r"(?<!^)(?=[A-Z])", "_", s).lower()
    " Hi, you! "        "hi-you"            "-".join(re.findall(r"\w+", s.lower()))

`edits.py` proposes the patterns. The replacement is then read off an output, since the number of
matches tells its length.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.patterns.edits import REPEATED_CHARACTER, Change, places
from refold.synthesis.search.specialists.patterns.layouts import fitting
from refold.synthesis.search.specialists.patterns.matches import all_matches, positions
from refold.synthesis.search.specialists.patterns.parts import plain_text
from refold.synthesis.search.specialists.patterns.sources import called, texts_of
from refold.terms.term import Lit

_SHARE_FOR_REPLACING, _SHARE_FOR_JOINING = 0.4, 0.2
_ONE_RUN = re.compile(r"(?:.|\\.|\[[^]]*\])\+")
_THE_MATCH = 5
"""The cost of `\\g<0>` in a replacement."""


def substitutions(goal: Goal) -> Iterator[Piece]:
    if None in goal.outputs:
        return
    for text in texts_of(goal):
        goal.budget.spend(len(goal.outputs))
        if not _is_edited(text.values, goal.outputs):
            continue
        if not goal.is_task and not _keeps_or_drops_each_letter(text.values, goal.outputs):
            continue
        for source, finish in _cases(goal, text):
            yield from _by_replacing(goal, source, finish)
            if _is_done_by("strip", source.values, goal.outputs):
                yield from _by_replacing(goal, called(goal, "strip", source), finish)
            yield from _by_joining(goal, source, finish)


def _is_edited(texts: Sequence[str], outputs: Sequence[str]) -> bool:
    """Whether the outputs keep the order of the texts, but for what may be a replacement."""
    pairs = zip(map(str.lower, texts), map(str.lower, outputs), strict=True)
    changed = [(text, output) for text, output in pairs if text != output]
    if not changed:
        return False
    shared = set(changed[0][1]).intersection(*(output for _, output in changed))
    for text, output in changed:
        rest = iter(text)
        if not all(own in rest for own in output if own.isalnum() and own not in shared):
            return False
    return True


def _keeps_or_drops_each_letter(texts: Sequence[str], outputs: Sequence[str]) -> bool:
    """The search asks for many parts of the outputs. Only such edits are worth trying on them."""
    before, after = Counter("".join(texts).lower()), Counter("".join(outputs).lower())
    return not any(own.isalnum() and own in after for own in before - after)


def _cases(goal: Goal, text: Piece) -> Iterator[tuple[Piece, str | None]]:
    """The text as a pattern may be given it, each with the method to call on the result."""
    methods = (own for own in ("lower", "upper") if _is_done_by(own, text.values, goal.outputs))
    if method := next(methods, None):
        yield called(goal, method, text), None
        yield text, method
    if not (method and _has_changed_case(text.values, goal.outputs)):
        yield text, None


def _is_done_by(method: str, texts: Sequence[str], outputs: Sequence[str]) -> bool:
    """Whether a method would change a text, and no output."""
    function = getattr(str, method)
    return all(function(own) == own for own in outputs) and any(function(t) != t for t in texts)


def _has_changed_case(texts: Sequence[str], outputs: Sequence[str]) -> bool:
    pairs = zip(texts, outputs, strict=True)
    return any(own not in text and own.swapcase() in text for text, out in pairs for own in out)


def _finished(text: str, finish: str | None) -> str:
    return getattr(text, finish)() if finish else text


def _by_replacing(goal: Goal, source: Piece, finish: str | None) -> Iterator[Piece]:
    rows = list(zip(source.values, goal.outputs, strict=True))
    changes = [Change(text, output, _finished(text, finish)) for text, output in rows]
    changes = [change for change in changes if change.compared != change.output]
    if not changes:
        return

    def piece_for(regex: re.Pattern[str], pattern: Piece) -> Piece | None:
        if finish and not re.search("A-Z|a-z", regex.pattern.replace("A-Za-z", "")):
            return None  # blind to case, so the same as with the method called first
        for template, cost in _replacements(goal, regex, changes[0]):
            if not template and _ONE_RUN.fullmatch(regex.pattern):
                continue  # to remove each character is the same
            if all(_finished(regex.sub(template, text), finish) == out for text, out in rows):
                replacement = Piece(Lit(template), cost)
                if (old := plain_text(regex.pattern)) and "\\" not in template:
                    piece = goal.apply("replace", source, goal.literal(old), replacement)
                else:
                    piece = goal.apply("re.sub", pattern, replacement, source)
                return goal.apply(finish, piece) if finish else piece
        return None

    yield from fitting(goal, places(goal, changes), source.values, piece_for, _SHARE_FOR_REPLACING)


def _replacements(goal: Goal, regex: re.Pattern[str], change: Change) -> Iterator[tuple[str, int]]:
    """The templates that give the output its length, with their costs."""
    if regex.pattern == REPEATED_CHARACTER.text:
        yield r"\1", 0
        return
    matches = list(regex.finditer(change.text))
    if not matches:
        return
    start, first = matches[0].start(), matches[0][0]
    growth = len(change.output) - len(change.text)
    length, remainder = divmod(growth + sum(len(match[0]) for match in matches), len(matches))
    if length >= 0 and not remainder:
        constant = change.output[start : start + length]
        yield _escaped(constant), goal.prices.literal(constant)
    if first and growth > 0:
        replaced = change.output[start : start + len(first) + growth // len(matches)]
        before, found, after = replaced.partition(first)
        if found:
            template = rf"{_escaped(before)}\g<0>{_escaped(after)}"
            yield template, _THE_MATCH + goal.prices.literal(before + after)


def _escaped(text: str) -> str:
    return text.replace("\\", r"\\")


def _by_joining(goal: Goal, source: Piece, finish: str | None) -> Iterator[Piece]:
    """Where each output is words of the text, with one mark between them."""
    marks = {own for output in goal.outputs for own in output if not own.isalnum()}
    if len(marks) != 1:
        return
    (mark,) = marks
    rows = []
    for text, output in zip(source.values, goal.outputs, strict=True):
        items = output.split(mark) if output else []
        starts = positions(_finished(text, finish), items)
        if starts is None or not all(items):
            return
        rows.append([text[at : at + len(item)] for at, item in zip(starts, items, strict=True)])
    if finish and not any(map(_has_adjacent_items, source.values, rows)):
        return  # case parts no words, so the method can be called first
    if tuple(_finished(mark.join(row), finish) for row in rows) != goal.outputs:
        return
    for matches in all_matches(goal, source, rows, _SHARE_FOR_JOINING):
        piece = goal.apply("join", goal.literal(mark), matches)
        yield goal.apply(finish, piece) if finish else piece


def _has_adjacent_items(text: str, items: Sequence[str]) -> bool:
    return any(first + second in text for first, second in pairwise(items))
