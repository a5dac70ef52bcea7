"""The functions of collections and text give a value or a refusal, whatever they are given."""

from contextlib import suppress
from random import Random

import pytest

from refold.budget import Budget
from refold.primitives import (
    addresses,
    classes,
    dictionaries,
    documents,
    iteration,
    keyed,
    ordering,
    parts,
    positions,
    sets,
    text,
)
from refold.primitives.application import apply_primitive
from refold.terms.term import Lit, app
from refold.terms.values import Refused, Symbolic, from_python
from support import run

FILES = addresses, classes, dictionaries, documents, iteration, keyed, ordering, parts, positions
PRIMITIVES = [primitive for file in (*FILES, sets, text) for primitive in file.PRIMITIVES]
PYTHON_VALUES = None, True, 0, -1, 2, 10**30, 1.5, "", "a b", "\ud800", "//[", [], [2, 1], ["a", 1]
VALUES = [
    *map(from_python, [*PYTHON_VALUES, [[1], []], [(1, 2)], (1, "a"), {1, 2}, {"a": [1]}, [{}]]),
    app("Node", Lit(1)),
]


@pytest.mark.parametrize("primitive", PRIMITIVES, ids=lambda own: own.name)
def test_no_arguments_crash_it(primitive):
    random = Random(0)
    for _ in range(300):
        args = tuple(random.choices(VALUES, k=random.choice(primitive.arity)))
        with suppress(Refused, Symbolic):
            assert apply_primitive(primitive.name, args, Budget()).ground


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("itertools.permutations", None),
        ("itertools.permutations", 8),
        ("itertools.combinations", 15),
        ("itertools.combinations_with_replacement", 10**9),
        ("lists.subsets", None),
    ],
)
def test_too_many_choices_are_refused(name, size):
    args = from_python(list(range(40))), *([Lit(size)] if size else [])
    with pytest.raises(Refused, match="more than"):
        apply_primitive(name, args, Budget())


@pytest.mark.parametrize(
    ("call", "value"),
    [
        ("lists.descending_by([1, 2, 3], [0, 1, 0])", "[2, 1, 3]"),
        ("lists.unique_by([1, 2, 3], [0, 1, 0])", "[1, 2]"),
        ("lists.dropwhile_by([1, 2, 3], [True, False, True])", "[2, 3]"),
        ("lists.partition_by([1, 2, 3], [True, False, True])", "([1, 3], [2])"),
        ("lists.first([])", "None"),
        ("lists.last_index([4, 5, 4, 6], 4)", "2"),
        ("lists.subsets([1, 2])", "[[], [1], [2], [1, 2]]"),
        ("sets.intersection([[1, 2], [2, 3]])", "{2}"),
        ('dicts.merged([{"a": 1}, {"a": 2, "b": 3}])', '{"a": 2, "b": 3}'),
        ('url.hostname("https://me@Example.org:80/a")', '"example.org"'),
        ('os.path.splitext("a/b.tar.gz")', '("a/b.tar", ".gz")'),
        ('str([1, (2, "a")])', "\"[1, (2, 'a')]\""),
    ],
)
def test_the_value(call, value):
    assert run("", call) == value
