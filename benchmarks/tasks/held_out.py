"""Tasks that are only ever measured, and never tuned on. They are model-written."""

import math
from itertools import accumulate, pairwise

from tasks.values import (
    TREE,
    Node,
    ascending,
    between,
    ints,
    list_of,
    natural,
    number,
    pair,
    repeats,
    rows,
    sentence,
    signed,
    some_ints,
    table,
    text,
    tree,
    word,
    words,
)


def mirrored(t):
    return t and Node(mirrored(t.right), t.value, mirrored(t.left))


def leaves(t):
    if t is None:
        return []
    return leaves(t.left) + leaves(t.right) if t.left or t.right else [t.value]


def largest(t):
    return 0 if t is None else max(largest(t.left), t.value, largest(t.right))


def above(t, x):
    return 0 if t is None else above(t.left, x) + (t.value > x) + above(t.right, x)


def factor(random, size):
    return random.choice([1, 2, 3, 5]) * random.randint(1, 6)


def often_ascending(random, size):
    return random.choice([ascending, ints])(random, size)


def often_palindrome(random, size):
    s = text("abcde")(random, size)
    return random.choice([s, s[: (size + 1) // 2] + s[: size // 2][::-1]])


def address(random, size):
    return f"{word(random, size)}@{word(random, 2)}.{random.choice(['com', 'org', 'net'])}"


def stock(random, size):
    return {key: random.randint(1, 20) for key in random.sample("abcdefghij", size)}


TASKS = {
    # Integers
    "power": (lambda a, n: a**n, between(2, 5), natural),
    "number of digits": (lambda n: len(str(n)), number),
    "binary digits": (lambda n: [int(c) for c in f"{n:b}"] if n else [], number),
    "least common multiple": (math.lcm, factor, factor),
    "pages needed": (lambda n, k: (n + k - 1) // k, between(0, 50), between(2, 9)),
    "first odd numbers": (lambda n: [2 * i + 1 for i in range(n)], natural),
    # One list
    "product": (math.prod, list_of(between(1, 6))),
    "count the odd": (lambda xs: sum(x % 2 for x in xs), ints),
    "magnitudes": (lambda xs: [abs(x) for x in xs], signed),
    "above a threshold": (lambda xs, k: [x for x in xs if x > k], ints, between(4, 15)),
    "running maximum": (lambda xs: list(accumulate(xs, max)), ints),
    "rises": (lambda xs: sum(a < b for a, b in pairwise(xs)), ints),
    "places of zeros": (
        lambda xs: [i for i, x in enumerate(xs) if x == 0],
        list_of(between(0, 2)),
    ),
    "first occurrences": (lambda xs: list(dict.fromkeys(xs)), list_of(between(1, 6))),
    # Positional edits
    "rotate left": (lambda xs: xs[1:] + xs[:1], ints),
    "without the third": (lambda xs: xs[:2] + xs[3:], list_of(between(0, 20), 3)),
    "second to fourth": (lambda xs: xs[1:4], ints),
    "replace at": (
        lambda xs, i, x: [*xs[:i], x, *xs[i + 1 :]],
        list_of(between(0, 20), 4),
        between(0, 3),
        between(30, 50),
    ),
    "last few": (lambda xs, n: xs[-n:], ints, between(1, 4)),
    # Two lists
    "larger of each pair": (lambda xs, ys: list(map(max, xs, ys)), ints, ints),
    "merge": (lambda xs, ys: sorted(xs + ys), ascending, ascending),
    "select by flags": (
        lambda xs, flags: [x for x, flag in zip(xs, flags, strict=False) if flag],
        ints,
        list_of(lambda random, size: random.random() < 0.5),
    ),
    # Nested lists
    "first column": (lambda xss: [xs[0] for xs in xss], list_of(some_ints)),
    "reverse each row": (lambda xss: [xs[::-1] for xs in xss], rows),
    "widest row length": (lambda xss: max(map(len, xss), default=0), rows),
    "chunks of two": (lambda xs: [xs[i : i + 2] for i in range(0, len(xs), 2)], ints),
    # Strings
    "snake case": (lambda s: s.replace(" ", "_"), sentence),
    "user name": (lambda s: s.split("@")[0], address),
    "surname first": (lambda first, last: f"{last}, {first}", word, word),
    "without vowels": (lambda s: "".join(c for c in s if c not in "aeiou"), word),
    "mask all but two": (lambda s: "*" * (len(s) - 2) + s[-2:], text("0123456789")),
    # Tuples
    "minutes and seconds": (lambda n: divmod(n, 60), between(0, 600)),
    "flip the pairs": (lambda ps: [(b, a) for a, b in ps], list_of(pair)),
    "split by sign": (lambda xs: ([x for x in xs if x < 0], [x for x in xs if x >= 0]), signed),
    # Dictionaries
    "look up or zero": (lambda d, key: d.get(key, 0), stock, lambda r, size: r.choice("abcde")),
    "double the values": (lambda d: {key: 2 * n for key, n in d.items()}, table),
    "keys of large values": (lambda d: [key for key, n in d.items() if n >= 10], table),
    # Trees
    "mirror": (mirrored, tree, TREE),
    "leaves": (leaves, tree, TREE),
    "tree maximum": (largest, tree, TREE),
    "nodes above": (above, tree, between(4, 15), TREE),
    # Compositions
    "top three": (lambda xs: sorted(xs, reverse=True)[:3], ints),
    "shift to zero": (lambda xs: [x - min(xs) for x in xs], some_ints),
    "longest word length": (lambda s: max(map(len, s.split())), sentence),
    "sorted and joined": (lambda ws: ",".join(sorted(ws)), words),
    # Predicates
    "is sorted": (lambda xs: xs == sorted(xs), often_ascending),
    "is a palindrome": (lambda s: s == s[::-1], often_palindrome),
    "contains": (lambda xs, x: x in xs, repeats, between(1, 6)),
    # With a helper
    "total cost": (
        lambda xs: sum(3 * x + 5 if x < 10 else 2 * x for x in xs),
        ints,
        "def cost(x) = if x < 10 then 3 * x + 5 else 2 * x\n",
    ),
    "keep the valid": (
        lambda xs: [x for x in xs if x * x % 7 < 2],
        ints,
        "def valid(x) = x * x % 7 < 2\n",
    ),
}
