"""Tuples, mixed sequences and results in any order reach the learners as lists or sets."""

import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from projects import with_fixes
from refold.analysis.python.recoding import Recoding
from refold.terms.program import Example
from refold.terms.values import from_python, to_python

NUMBERS = st.integers(0, 3)
VALUES = st.recursive(
    NUMBERS,
    lambda parts: st.one_of(
        st.lists(parts, max_size=5).map(tuple), st.dictionaries(NUMBERS, parts, max_size=2)
    ),
    max_leaves=12,
)


def recoded(header, *rows):
    """The rows, each with its result last, as the learners get them."""
    examples = [Example("f", tuple(map(from_python, r[:-1])), from_python(r[-1])) for r in rows]
    recoding = Recoding.of(examples, ast.parse(f"def f{header}: ...").body[0])
    return [tuple(map(to_python, (*e.inputs, e.output))) for e in map(recoding.example, examples)]


@pytest.mark.parametrize(
    ("header", "row", "seen"),
    [
        ("(a, b)", ((1, 2, 3, 4), (5, 6), (7, 8, 9)), ([1, 2, 3, 4], (5, 6), [7, 8, 9])),
        ("(a)", ((1, 2, 3), (4, 5)), ((1, 2, 3), (4, 5))),
        ("(a)", (("x", 1, "y", 2), 0), (("x", 1, "y", 2), 0)),
        ("(a: tuple[int, ...])", ((1, 2), 0), ([1, 2], 0)),
        ("(a: tuple[int, int, int, int])", ((1, 2, 3, 4), 0), ((1, 2, 3, 4), 0)),
        ("(a)", ([(1,), (2, 3)], [(2, 3)]), ([[1], [2, 3]], [[2, 3]])),
        ("(a)", ([(1,), (2, 3)], {(1,): 1}), ([(1,), (2, 3)], {(1,): 1})),
        ("(a)", ({"name": "x", "tags": ["y"]}, 0), ({"name": "x", "tags": ["y"]}, 0)),
    ],
)
def test_which_tuples_are_sequences(header, row, seen):
    assert recoded(header, row) == [seen]


@settings(max_examples=100)
@given(st.lists(VALUES, min_size=1, max_size=3))
def test_decoding_gives_the_tuples_back(values):
    examples = [Example("f", (from_python(value),), from_python(0)) for value in values]
    recoding = Recoding.of(examples, ast.parse("def f(a): ...").body[0])
    for example in examples:
        assert recoding.arguments(recoding.example(example).inputs) == example.inputs


@pytest.mark.parametrize(
    ("parameters", "claims", "unseen"),
    [
        (
            "t",
            "f((1, 2, 3, 4)) == (2, 4)"
            " and f((6, 7, 8, 10)) == (6, 8, 10) and f((11, 12, 13, 15)) == (12,)",
            "f((2,)) == (2,) and f(()) == ()",
        ),
        (
            "rows",
            "f([[1, 2, 3], [4, 5]]) == [(2, 3), (5,)]"
            " and f([[7, 1, 8, 2], [9]]) == [(1, 8, 2), ()]",
            "f([[0, 6]]) == [(6,)]",
        ),
        (
            "xs",
            "f('abc') == 'cba' and f([1, 2, 5]) == [5, 2, 1] and f((4, 2, 9, 1)) == (1, 9, 2, 4)",
            "f('on') == 'no'",
        ),
        (
            "a, b",
            "set(f([3, 4, 5], [5, 7, 4])) == {4, 5} and set(f([1, 2, 9], [9, 8, 1, 0])) == {9, 1}",
            "sorted(f([6, 2, 3], [3, 6])) == [3, 6]",
        ),
        (
            "text",
            "sorted(f('we are here')) == ['are', 'here', 'we']"
            " and sorted(f('to be')) == ['be', 'to']",
            "f('b a') == ['b', 'a']",
        ),
    ],
    ids=["tuple", "nested", "mixed", "set", "sorted"],
)
def test_the_body_has_the_classes_of_the_examples(parameters, claims, unseen):
    text = f"def f({parameters}): ...\nassert {claims}\n"
    scope = {}
    exec(with_fixes({"m.py": text}, "m.py")["m.py"], scope)
    assert eval(unseen, scope)


def test_an_example_of_another_type_is_evidence_too():
    """By the numbers alone, it could be the greatest."""
    text = "def f(xs): ...\nassert f([1, 4, 9]) == 9\nassert f([2, 7]) == 7\n"
    text += "assert f(['c', 'b', 'd', 'a']) == 'a'\n"
    scope = {}
    exec(with_fixes({"m.py": text}, "m.py")["m.py"], scope)
    assert scope["f"]([8, 5, 3]) == 3
