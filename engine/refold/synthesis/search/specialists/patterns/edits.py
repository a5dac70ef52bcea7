r"""Proposes patterns for the places at which texts were changed.

"a1b22"         "ab"            the characters that went are digits         \d
"oneTwo"        "one Two"       what came is before a capital               (?<!^)(?=[A-Z])
"a <b>c</b>"    "a c"           the stretches that went are in brackets     <[^>]*>
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise

from refold.synthesis.search.specialists.goal import Goal
from refold.synthesis.search.specialists.patterns.columns import shared_end, shared_start
from refold.synthesis.search.specialists.patterns.layouts import Layout
from refold.synthesis.search.specialists.patterns.parts import (
    EMPTY,
    END,
    NAMED_CLASSES,
    ONE_OR_MORE,
    SPACES,
    START,
    WORD_BOUNDARY,
    Pattern,
    classes,
    negated,
    wide_classes,
)
from refold.synthesis.search.specialists.patterns.shapes import shapes

REPEATED_CHARACTER = Pattern(7, r"(.)\1+")

_LEADING_ZEROS = Pattern(8, r"\b0+(?=\d)")
_NOT_AT_THE_START, _NOT_AT_THE_END = Pattern(2, "(?<!^)"), Pattern(3, "(?!$)")
_BEFORE_NO_SPACE = Pattern(4, r"(?=\S)")
_AT_A_DIGIT = Pattern(10, r"(?<=[A-Za-z])(?=\d)|(?<=\d)(?=[A-Za-z])")
_COUNTS = ONE_OR_MORE, EMPTY.plus(1), Pattern(3, "{2,}")
_COUNTS_IF_NO_RUN_IS_SEEN = EMPTY, ONE_OR_MORE.plus(1)
_LOOKAROUND, _ALL_BUT_THE_LAST = 3.0, 7.0
_MOST_NEIGHBOURS = 3
_STEPS_FOR_A_TOKEN, _STEPS_FOR_CLASSES = 8, 100


@dataclass(frozen=True)
class Change:
    text: str
    output: str
    compared: str
    """The text as it is compared with the output: in lower case, if that is applied at the end."""

    @property
    def start(self) -> int:
        """Of the first difference."""
        return len(shared_start([self.compared, self.output]))

    @property
    def kept_at_end(self) -> int:
        rests = self.compared[self.start :], self.output[self.start :]
        return len(shared_end(rests))


def places(goal: Goal, changes: Sequence[Change]) -> list[Layout]:
    """Layouts for what may have been replaced, in the rows that changed."""
    goal.budget.spend(_STEPS_FOR_CLASSES)
    gone = {own for one in changes for own in Counter(one.compared) - Counter(one.output)}
    if not gone:
        return list(_boundaries(changes))
    layouts = list(_characters(changes, gone))
    if not all(change.output in change.compared for change in changes):  # else a cut is plainer
        layouts += _stretches(goal, changes)
    return layouts


def _characters(changes: Sequence[Change], gone: set[str]) -> Iterator[Layout]:
    """Runs of a class: anywhere, or only beside something."""
    kept = {own for change in changes for own in change.compared} - gone
    others = map(negated, wide_classes("".join(sorted(kept)))) if kept else ()
    options = sorted([*classes(sorted(gone)), *others])
    options = [own for own in options if not re.sub(own.text, "", "".join(sorted(gone)))]
    pairs = (pair for change in changes for pair in pairwise(change.compared))
    yield options, _COUNTS if any(map(gone.issuperset, pairs)) else _COUNTS_IF_NO_RUN_IS_SEEN
    yield [[REPEATED_CHARACTER]]
    if gone == {"0"}:
        yield [[_LEADING_ZEROS]]

    befores = [change.text[change.start - 1 : change.start] for change in changes]
    afters = [change.text[len(change.text) - change.kept_at_end :][:1] for change in changes]
    behind, ahead = _looking("(?<=", befores), _looking("(?=", afters)
    if not any(befores):
        behind.insert(0, START)
    if not any(afters):
        ahead.insert(0, END)
    runs = [own + ONE_OR_MORE for own in classes(sorted(gone))[:_MOST_NEIGHBOURS]]
    yield behind, runs
    yield runs, ahead
    yield [WORD_BOUNDARY], runs, [Pattern(1, WORD_BOUNDARY.text), EMPTY.plus(_LOOKAROUND)]
    if count := min(change.kept_at_end for change in changes):
        yield options, [Pattern(_ALL_BUT_THE_LAST, f"(?=.{{{count}}})")]


def _boundaries(changes: Sequence[Change]) -> Iterator[Layout]:
    """Where something was only inserted: between two classes, or around each run of one."""
    behind = _looking("(?<=", [own.text[own.start - 1 : own.start] for own in changes])
    ahead = _looking("(?=", [own.text[own.start : own.start + 1] for own in changes])
    yield [_NOT_AT_THE_START], ahead
    yield behind, [_NOT_AT_THE_END, _BEFORE_NO_SPACE]
    yield [own.plus(-_LOOKAROUND) for own in behind], ahead
    yield [[_AT_A_DIGIT]]
    yield NAMED_CLASSES, _COUNTS[:2]


def _looking(opening: str, neighbours: Sequence[str]) -> list[Pattern]:
    """Lookarounds that hold for these characters."""
    if not any(neighbours):
        return []
    found = classes(neighbours)[:_MOST_NEIGHBOURS]
    return [Pattern(own.cost + _LOOKAROUND, f"{opening}{own.text})") for own in found]


def _stretches(goal: Goal, changes: Sequence[Change]) -> Iterator[Layout]:
    """The shapes of the words and marks that differ, perhaps with the spaces on one side."""
    stretches = []
    for change in changes:
        old, new = (re.findall(r"\w+|\W", text) for text in (change.compared, change.output))
        goal.budget.spend(_STEPS_FOR_A_TOKEN * (len(old) + len(new)))
        for tag, start, end, _, _ in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            if tag != "equal":
                stretches.append("".join(old[start:end]).strip())
    if any(character.isalnum() for stretch in stretches for character in stretch):
        for shape in shapes(goal, stretches):
            yield shape
            yield [SPACES], *shape
            yield *shape, [SPACES]
