"""The tasks that the search is developed on. They are model-written."""

import math
from collections import Counter
from itertools import accumulate, groupby, pairwise, takewhile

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


def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def values(t):
    return [] if t is None else [*values(t.left), t.value, *values(t.right)]


def depth(t):
    return 0 if t is None else 1 + max(depth(t.left), depth(t.right))


def doubled(t):
    return t and Node(doubled(t.left), 2 * t.value, doubled(t.right))


def inserted(t, x):
    if t is None:
        return Node(None, x, None)
    if x < t.value:
        return Node(inserted(t.left, x), t.value, t.right)
    return Node(t.left, t.value, inserted(t.right, x))


def multiple(random, size):
    return random.choice([2, 3, 4, 6]) * random.randint(1, 9)


TASKS = {
    "factorial": (math.factorial, natural),
    "sum of squares up to": (lambda n: sum(i * i for i in range(n + 1)), natural),
    "fibonacci": (fibonacci, natural),
    "sum of digits": (lambda n: sum(map(int, str(n))), number),
    "ones in binary": (lambda n: n.bit_count(), number),
    "gcd": (math.gcd, multiple, multiple),
    "distance": (lambda a, b: abs(a - b), between(0, 30), between(0, 30)),
    "linear": (lambda n: 7 * n + 12, between(0, 30)),
    "count down": (lambda n: list(range(n, 0, -1)), natural),
    "replicate": (lambda n, x: [x] * n, natural, between(0, 20)),
    "running total": (lambda xs: list(accumulate(xs)), ints),
    "sum of the positive": (lambda xs: sum(x for x in xs if x > 0), signed),
    "squares of the even": (lambda xs: [x * x for x in xs if x % 2 == 0], ints),
    "negatives to zero": (lambda xs: [max(x, 0) for x in xs], signed),
    "without neighbours": (lambda xs: [x for x, _ in groupby(xs)], repeats),
    "spread": (lambda xs: max(xs) - min(xs), some_ints),
    "gaps": (lambda xs: [b - a for a, b in pairwise(xs)], ints),
    "times index": (lambda xs: [i * x for i, x in enumerate(xs)], ints),
    "leading positive": (lambda xs: list(takewhile(lambda x: x > 0, xs)), list_of(between(-2, 7))),
    "from digits": (lambda xs: int("".join(map(str, [0, *xs]))), list_of(between(0, 9))),
    "alternating sum": (lambda xs: sum(xs[::2]) - sum(xs[1::2]), ints),
    "insert in order": (lambda xs, x: sorted([*xs, x]), ascending, between(0, 20)),
    "remove all": (lambda xs, x: [y for y in xs if y != x], repeats, between(1, 4)),
    "insert at": (lambda xs, i, x: [*xs[:i], x, *xs[i:]], ints, between(0, 4), between(30, 50)),
    "swap the ends": (lambda xs: [xs[-1], *xs[1:-1], xs[0]], list_of(between(0, 20), 2)),
    "swap second and third": (
        lambda xs: [xs[0], xs[2], xs[1], *xs[3:]],
        list_of(between(0, 20), 3),
    ),
    "take as many as the head": (lambda xs: xs[1:][: xs[0]], list_of(between(0, 5), 1)),
    "suffixes": (lambda xs: [xs[i:] for i in range(len(xs))], ints),
    "dot product": (lambda xs, ys: sum(map(int.__mul__, xs, ys)), ints, ints),
    "interleave": (lambda xs, ys: [z for p in zip(xs, ys, strict=False) for z in p], ints, ints),
    "common items": (lambda xs, ys: [x for x in xs if x in ys], repeats, list_of(between(1, 9))),
    "flatten": (lambda xss: [x for xs in xss for x in xs], rows),
    "row sums": (lambda xss: [sum(xs) for xs in xss], rows),
    "add one everywhere": (lambda xss: [[x + 1 for x in xs] for xs in xss], rows),
    "initials": (lambda s: "".join(w[0].upper() for w in s.split()), sentence),
    "words backwards": (lambda s: " ".join(s.split()[::-1]), sentence),
    "greeting": (lambda s: f"Hello, {s}!", word),
    "capitals": (lambda s: sum(map(str.isupper, s)), text("abcXYZ")),
    "stammer": (lambda s: "".join(c + c for c in s), text("abcdxyz")),
    "long words": (lambda ws: [w for w in ws if len(w) > 2], words),
    "seconds": (lambda ps: [b for _, b in ps], list_of(pair)),
    "least and most": (lambda xs: (min(xs), max(xs)), some_ints),
    "histogram": (lambda xs: dict(Counter(xs)), repeats),
    "total of a table": (lambda d: sum(d.values()), table),
    "lengths": (lambda ws: {w: len(w) for w in ws}, words),
    "tree to list": (values, tree, TREE),
    "tree sum": (lambda t: sum(values(t)), tree, TREE),
    "depth": (depth, tree, TREE),
    "double a tree": (doubled, tree, TREE),
    "tree insert": (inserted, tree, between(0, 20), TREE),
    "with a helper": (lambda xs: [x * x + 7 for x in xs], ints, "def lift(x) = x * x + 7\n"),
}
