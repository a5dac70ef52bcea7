"""Stubs with examples. Try `refold learn samples/python/stubs.py`, or open it in your editor."""

from dataclasses import dataclass


def gaps(times):
    """The time from each event to the next.

    >>> gaps([0, 4, 11, 12])
    [4, 7, 1]
    >>> gaps([30, 45, 90])
    [15, 45]
    >>> gaps([7, 9, 20, 26, 40])
    [2, 11, 6, 14]
    """
    ...


def mean(numbers):
    """
    >>> mean([3, 6, 9])
    6.0
    >>> mean([1, 2])
    1.5
    >>> mean([10, 20, 25, 30])
    21.25
    >>> mean([])
    Traceback (most recent call last):
        ...
    ValueError: there are no numbers
    """
    raise NotImplementedError


@dataclass(frozen=True)
class Tree:
    left: "Tree | None"
    value: int
    right: "Tree | None"


def values(tree):
    """From left to right.

    >>> small = Tree(Tree(None, 1, None), 4, Tree(None, 6, None))
    >>> values(small)
    [1, 4, 6]
    >>> values(Tree(small, 8, Tree(None, 13, None)))
    [1, 4, 6, 8, 13]
    >>> values(Tree(None, 0, Tree(small, 9, None)))
    [0, 1, 4, 6, 9]
    """
    ...
