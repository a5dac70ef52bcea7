"""Turns samples into counts, and into links that several packages support.

A link is the pointwise mutual information of a word and a label: if a tenth of all functions use
`len`, and four tenths of those that say "count" do, its lift is 2 bits. The share among a word's
functions is first lowered by most of its standard error over packages, so that one package's habit
counts for little, and then smoothed towards the share among all functions.
"""

import builtins
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import log2

from counting.corpus import PLAIN_ATTRIBUTES
from counting.samples import Sample
from refold.primitives.registry import BUILTINS
from refold.synthesis.words.clues import MOST_LIFT
from refold.synthesis.words.counts import ALL_CONSTANTS, ALL_FUNCTIONS
from refold.synthesis.words.operations import (
    RECURSION,
    constant_of,
    is_constant,
)
from refold.synthesis.words.stems import stems
from refold.terms.term import Op

Packages = Sequence[Sequence[Sample]]
Table = dict[str, dict[str, float]]

_LEAST_PACKAGES = 3
_LONGEST_CONSTANT = 30
_SMALL_FUNCTION = 6
"""With more labels than this, a function's words say less about each of them."""
_STANDARD_ERRORS = 0.7
_SMOOTHING = 0.3
_LEAST_LIFT, _LEAST_SHARE = 0.7, 0.015
_MOST_LINKS = 24
_CONSTRUCTS = {RECURSION, *Op.__members__} - {Op.LAMBDA.name, Op.NIL.name}
_CALLS = {*dir(builtins), *(f".{name}" for name in PLAIN_ATTRIBUTES if name[0] != "_")}


def count_uses(packages: Packages) -> dict[str, float]:
    """The weighted number of functions for each label that is worth keeping, and the totals."""
    uses: dict[str, float] = defaultdict(float)
    support: Counter[str] = Counter()
    for samples in packages:
        for sample in samples:
            for label in sample.labels:
                uses[label] += sample.weight
        support.update({label for sample in samples for label in sample.labels})
    kept = {
        label: count
        for label, count in uses.items()
        if label in BUILTINS or (support[label] >= _LEAST_PACKAGES and _is_of_use(label))
    }
    kept[ALL_CONSTANTS] = sum(count for label, count in uses.items() if is_constant(label))
    kept[ALL_FUNCTIONS] = sum(sample.weight for samples in packages for sample in samples)
    return kept


def _is_of_use(label: str) -> bool:
    """Whether it is a short constant, an operation, or a call that may become a primitive."""
    if is_constant(label):
        return len(label) <= _LONGEST_CONSTANT and not isinstance(constant_of(label), bool | None)
    module, dot, _ = label.partition(".")
    is_standard = bool(dot) and module in sys.stdlib_module_names
    return is_standard or label in _CALLS or is_operation(label)


def is_operation(label: str) -> bool:
    return label in BUILTINS or label in _CONSTRUCTS or label.endswith(")")


def count_words(packages: Packages) -> dict[str, float]:
    """The weighted number of functions for each word that several packages have."""
    uses: dict[str, float] = defaultdict(float)
    support: Counter[str] = Counter()
    for samples in packages:
        for sample in samples:
            for word, weight in sample.words.items():
                uses[word] += sample.weight * weight
        support.update({word for sample in samples for word in sample.words})
    return {word: count for word, count in uses.items() if support[word] >= _LEAST_PACKAGES}


def count_links(packages: Packages, uses: dict[str, float]) -> Table:
    linked = {label for label in uses if is_constant(label) or is_operation(label)}
    overall: dict[str, float] = defaultdict(float)
    by_word: dict[str, dict[int, list[tuple[float, list[str]]]]] = defaultdict(dict)
    total = 0.0
    for package, samples in enumerate(packages):
        for sample in samples:
            labels = [label for label in sample.labels if label in linked]
            weight = sample.weight * min(1.0, _SMALL_FUNCTION / max(1, len(sample.labels)))
            total += weight
            for label in labels:
                overall[label] += weight
            for word, share in sample.words.items():
                by_word[word].setdefault(package, []).append((weight * share**2, labels))
    chances = {label: count / total for label, count in overall.items()}
    return {
        word: links
        for word, own in by_word.items()
        if len(own) >= _LEAST_PACKAGES and (links := _links(word, own.values(), chances))
    }


def _links(
    word: str, packages: Iterable[list[tuple[float, list[str]]]], chances: dict[str, float]
) -> dict[str, float]:
    """For one word, from the weight and the labels of each function that has it."""
    total = 0.0
    together: dict[str, list[float]] = defaultdict(list)
    for functions in packages:
        weight = sum(own for own, _ in functions)
        damping = max(1.0, weight) ** -0.5  # a package's functions are not independent
        total += weight * damping
        counts: dict[str, float] = defaultdict(float)
        for own, labels in functions:
            for label in labels:
                counts[label] += own * damping
        for label, count in counts.items():
            together[label].append(count)
    links, evidence = {}, {}
    for label, parts in together.items():
        if len(parts) >= _LEAST_PACKAGES and not _repeats(label, word):
            error = sum(part**2 for part in parts) ** 0.5
            count = sum(parts) - _STANDARD_ERRORS * error
            share = (count + _SMOOTHING * chances[label]) / (total + _SMOOTHING)
            lift = log2(share / chances[label])
            if lift >= _LEAST_LIFT and share >= _LEAST_SHARE:
                links[label], evidence[label] = min(MOST_LIFT, lift), share * lift
    best = sorted(links, key=lambda label: (-evidence[label], label))[:_MOST_LINKS]
    return {label: links[label] for label in best}


def _repeats(label: str, word: str) -> bool:
    """Whether it is a string that has the word itself, as a message or a key does."""
    return is_constant(label) and word in stems(label)
