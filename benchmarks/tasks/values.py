"""Random inputs for the tasks. A generator takes a `Random` and a size from 0 to about 8.

A task is `(reference, generator, ...)`, with one generator for each parameter. It may end with a
string of `.rps` that the learner gets too: data types, or definitions to build on.
"""

from typing import NamedTuple

TREE = "data Tree = None | Node(Tree, Int, Tree)\n"


class Node(NamedTuple):
    left: "Node | None"
    value: int
    right: "Node | None"

    def __repr__(self):
        return f"Node({self.left}, {self.value}, {self.right})"


def between(low, high):
    return lambda random, size: random.randint(low, high)


def list_of(item, least=0):
    return lambda random, size: [
        item(random, random.randint(0, 3)) for _ in range(max(least, size))
    ]


def text(letters):
    return lambda random, size: "".join(random.choice(letters) for _ in range(size))


def natural(random, size):
    return size + random.randint(0, 1)


def number(random, size):
    return random.randint(0, 4**size)


def word(random, size):
    return text("abcdefghiklmnoprstu")(random, 1 + random.randint(0, 1 + size))


def sentence(random, size):
    return " ".join(word(random, 3) for _ in range(1 + size // 2))


def ascending(random, size):
    return sorted(ints(random, size))


def tree(random, size):
    if size == 0:
        return None
    left = random.randrange(size)
    return Node(tree(random, left), random.randint(1, 20), tree(random, size - 1 - left))


def table(random, size):
    return {word(random, 1): random.randint(0, 20) for _ in range(size)}


def pair(random, size):
    return word(random, 1), random.randint(0, 20)


ints = list_of(between(0, 20))
some_ints = list_of(between(0, 20), least=1)
signed = list_of(between(-9, 9))
repeats = list_of(between(1, 4))
rows = list_of(ints)
words = list_of(word)
