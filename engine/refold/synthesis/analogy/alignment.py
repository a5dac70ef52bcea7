"""Brings sequences into line, since anti-unification compares arguments by position.

    [a, b, c]  and  [a, c, d]   become   [a, b, c, GAP]  and  [a, GAP, c, d]

The two sides may also call their variables differently. `counterparts` tells which are the same.
"""

from collections import Counter
from collections.abc import Hashable, Sequence

from refold.budget import Budget
from refold.terms.matching import Substitution
from refold.terms.term import App, Head, Sym, Term, Var, same_symbol
from refold.terms.walk import Recursion, each, outside_in, run

GAP = Sym("\ngap")

Pair = tuple[Term, Term]


def aligned(left: Term, right: Term, sequence: Head, budget: Budget) -> Pair:
    """Both terms, with gaps among the arguments of each `sequence` so that like faces like."""

    def visit(a: Term, b: Term) -> Recursion[Pair]:
        if a.head == b.head == sequence:
            pairs = _paired(a.args, b.args, budget)
        elif a.args and same_symbol(a, b) and a is not b:
            pairs = list(zip(a.args, b.args, strict=True))
        else:
            return a, b
        done = yield each(visit(*pair) for pair in pairs)
        return a.with_args(x for x, _ in done), b.with_args(y for _, y in done)

    return run(visit(left, right))


def counterparts(left: Term, right: Term, budget: Budget) -> tuple[list[Pair], int]:
    """Pairs of variables that stand opposite each other, the most frequent first.

    Also the number of symbols that the terms have in common, whatever their variables are.
    """
    votes: Counter[Pair] = Counter()
    pairs, shared = [(left, right)], 0
    for a, b in pairs:  # which grows
        if isinstance(a, Var) and isinstance(b, Var):
            votes[a, b] += 1
        elif same_symbol(a, b):
            pairs += zip(a.args, b.args, strict=True)
        else:
            continue
        shared += 1
    budget.spend(len(pairs))
    return [pair for pair, _ in votes.most_common()], shared


def one_to_one(pairs: Sequence[Pair]) -> Substitution:
    """A renaming of each right variable to its left one. Of pairs that compete, the first wins."""
    found: Substitution = {}
    for left, right in pairs:
        if right not in found and left not in found.values():
            found[right] = left
    return found


def _paired(lefts: Sequence[Term], rights: Sequence[Term], budget: Budget) -> list[Pair]:
    """The items of two sequences in pairs, with gaps. Equal ends need no search."""
    if len(lefts) == len(rights) <= 1:
        return list(zip(lefts, rights, strict=True))
    start = _common_prefix(lefts, rights)
    end = _common_prefix(lefts[start:][::-1], rights[start:][::-1])
    middle = _best_pairing(
        lefts[start : len(lefts) - end], rights[start : len(rights) - end], budget
    )
    return [*((t, t) for t in lefts[:start]), *middle, *((t, t) for t in lefts[len(lefts) - end :])]


def _common_prefix(lefts: Sequence[Term], rights: Sequence[Term]) -> int:
    """The number of items with which both sequences start."""
    for position, (left, right) in enumerate(zip(lefts, rights, strict=False)):
        if left is not right:
            return position
    return min(len(lefts), len(rights))


def _best_pairing(lefts: Sequence[Term], rights: Sequence[Term], budget: Budget) -> list[Pair]:
    """The pairing, in order, that shares the most (Needleman and Wunsch)."""
    budget.spend(3 * len(lefts) * len(rights))
    ours, theirs = ([_features(term) for term in side] for side in (lefts, rights))
    # best[i][j] is the most that lefts[i:] and rights[j:] can share.
    best = [[0] * (len(rights) + 1) for _ in range(len(lefts) + 1)]
    for i in reversed(range(len(lefts))):
        for j in reversed(range(len(rights))):
            gain = len(ours[i] & theirs[j])
            if same_symbol(lefts[i], rights[j]):
                gain *= 2
            best[i][j] = max(gain + best[i + 1][j + 1], best[i + 1][j], best[i][j + 1])
    pairs: list[Pair] = []
    i = j = 0
    while i < len(lefts) or j < len(rights):
        if i < len(lefts) and best[i][j] == best[i + 1][j]:
            pairs.append((lefts[i], GAP))
            i += 1
        elif i == len(lefts) or best[i][j] == best[i][j + 1]:
            pairs.append((GAP, rights[j]))
            j += 1
        else:
            pairs.append((lefts[i], rights[j]))
            i += 1
            j += 1
    return pairs


def _features(term: Term) -> frozenset[Hashable]:
    """A term's symbols, alone and with those below them, as a multiset. Variables are all alike."""

    def label(node: Term) -> Hashable:
        return node.head or (None if isinstance(node, Var) else node)

    nodes = list(outside_in(term))
    found = Counter(map(label, nodes))
    found.update((node.head, *map(label, node.args)) for node in nodes if isinstance(node, App))
    return frozenset((feature, n) for feature, count in found.items() for n in range(count))
