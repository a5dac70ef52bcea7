"""Bounds the work of matching a regular expression, before Python starts on it.

Python's matcher backtracks, and nothing can interrupt it. At worst it follows every path through
the pattern that the text allows. Those paths can be counted without following them, by keeping the
number that have reached each position. On "aaa", from its start:

    a+        1 path ends at position 1, 1 at position 2, and 1 at position 3
    (a+)+     1 path ends at position 1, 2 at position 2, and 4 at position 3

The count is an upper bound: a match may succeed early, and a lookaround is taken to hold.
"""

import re
import warnings
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from importlib import import_module
from typing import Any

from refold.terms.values import Refused

MAX_STEPS = 500_000
"""For one call: about a second."""

_PATHS_FOR_A_STEP = 100
_PATHS_FOR_A_POSITION = 40
"""Counting the paths at one position takes as long as Python takes to follow so many."""

# Only Python's own parser reads a pattern exactly as the matcher does.
_PARSER, _COMPILER = import_module("re._parser"), import_module("re._compiler")

_Paths = dict[int, int]
"""How many have reached each position of the text."""


@dataclass(frozen=True)
class _Choice:
    options: tuple["_Sequence", ...]


@dataclass(frozen=True)
class _Repeat:
    body: "_Sequence"
    least: int
    most: int | None


@dataclass(frozen=True)
class _Lookaround:
    body: "_Sequence"
    behind: int


_Node = re.Pattern[str] | _Choice | _Repeat | _Lookaround
"""A compiled pattern here is one character or one anchor."""
_Sequence = tuple[_Node, ...]


@lru_cache(maxsize=32)
def steps_to_match(pattern: str, text: str, is_anchored: bool = False) -> int:
    """The most steps that a valid pattern can take. Raises `Refused` if that is too many."""
    starts = [0] if is_anchored else range(len(text) + 1)
    count = _PathCount(text)
    try:
        count.through(_parsed(pattern), dict.fromkeys(starts, 1))
    except RecursionError:
        raise Refused("the pattern is nested too deeply") from None
    return count.work // _PATHS_FOR_A_STEP


class _PathCount:
    def __init__(self, text: str) -> None:
        self._text = text
        self.work = 0

    def through(self, nodes: _Sequence, paths: _Paths) -> _Paths:
        """Where the paths are after these nodes."""
        self._charge(paths)
        for node in nodes:
            if not paths:
                break
            paths = self._after(node, paths)
            self._charge(paths)
        return paths

    def _charge(self, paths: _Paths) -> None:
        self.work += sum(paths.values()) + _PATHS_FOR_A_POSITION * (len(paths) + 1)
        if self.work > MAX_STEPS * _PATHS_FOR_A_STEP:
            length = len(self._text)
            raise Refused(f"the pattern may take too long on a text of {length:,} characters")

    def _after(self, node: _Node, paths: _Paths) -> _Paths:
        match node:
            case _Choice(options):
                ends: Counter[int] = Counter()
                for option in options:
                    ends.update(self.through(option, paths))
                return ends
            case _Repeat():
                return self._after_repeat(node, paths)
            case _Lookaround(body, behind):
                self.through(body, {at - behind: n for at, n in paths.items() if at >= behind})
                return paths
        matches = ((node.match(self._text, at), count) for at, count in paths.items())
        return {match.end(): count for match, count in matches if match}

    def _after_repeat(self, repeat: _Repeat, paths: _Paths) -> _Paths:
        for _ in range(repeat.least):
            paths = self.through(repeat.body, paths)
            if not paths:
                return paths
        if repeat.most is None:
            return self._after_any_number(repeat.body, paths)
        ends = Counter(paths)
        for _ in range(repeat.most - repeat.least):
            paths = self.through(repeat.body, paths)
            if not paths:
                break
            ends.update(paths)
        return ends

    def _after_any_number(self, body: _Sequence, paths: _Paths) -> _Paths:
        """From left to right, so that all the paths to a position go on from it together.

        As in Python, a round that matches nothing is the last.
        """
        ends, waiting = dict(paths), sorted(paths)
        while waiting:
            start = heappop(waiting)
            for end, count in self.through(body, {start: ends[start]}).items():
                if end not in ends:
                    heappush(waiting, end)
                ends[end] = ends.get(end, 0) + count
        return ends


@lru_cache(maxsize=256)
def _parsed(pattern: str) -> _Sequence:
    with warnings.catch_warnings(action="ignore"):
        tree = _PARSER.parse(pattern)
    return _sequence(tree, tree.state.flags)


def _sequence(tree: Any, flags: int) -> _Sequence:
    return tuple(_node(item, tree.state, flags) for item in tree or ())


def _node(item: Any, state: Any, flags: int) -> _Node:
    """One item of Python's parse tree, with only what bears on the number of paths."""
    match str(item[0]), item[1]:
        case "LITERAL" | "NOT_LITERAL" | "ANY" | "IN" | "CATEGORY" | "AT" | "FAILURE", _:
            alone = _PARSER.SubPattern(_PARSER.State(), [item])
            leaf: re.Pattern[str] = _COMPILER.compile(alone, flags)
            return leaf
        case "BRANCH", (_, options):
            return _Choice(tuple(_sequence(option, flags) for option in options))
        case "GROUPREF_EXISTS", (_, yes, no):
            return _Choice((_sequence(yes, flags), _sequence(no, flags) if no else ()))
        case "SUBPATTERN", (_, added, removed, body):
            if added & (re.ASCII | re.UNICODE):
                removed |= (re.ASCII | re.UNICODE) & ~added
            return _Choice((_sequence(body, (flags | added) & ~removed),))
        case "ATOMIC_GROUP", body:
            return _Choice((_sequence(body, flags),))
        case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT", (least, most, body):
            return _repeat(_sequence(body, flags), least, most)
        case "ASSERT" | "ASSERT_NOT", (direction, body):
            return _Lookaround(_sequence(body, flags), body.getwidth()[0] if direction < 0 else 0)
        case "GROUPREF", group:  # as any text of a length that the group may have
            return _repeat((re.compile(".", re.DOTALL),), *state.groupwidths[group])
    raise Refused("the pattern has a construct whose cost is not known")


def _repeat(body: _Sequence, least: int, most: int) -> _Repeat:
    return _Repeat(body, least, None if most >= _PARSER.MAXREPEAT - 1 else most)
