import ast

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from support import ROOT, fixed, run

FUNCTIONS = {
    "last": (range(1, 4), lambda xs: xs[-1]),
    "init": (range(1, 4), lambda xs: xs[:-1]),
    "reverse": (range(4), lambda xs: xs[::-1]),
    "unpack": (range(3), lambda xs: [[x] for x in xs]),
    "even positions": (range(5), lambda xs: xs[::2]),
    "odd positions": (range(5), lambda xs: xs[1::2]),
    "swap": (range(5), lambda xs: [xs[min(i ^ 1, len(xs) - 1)] for i in range(len(xs))]),
    "shift left": (range(4), lambda xs: xs[1:] + xs[:1]),
    "shift right": (range(4), lambda xs: xs[-1:] + xs[:-1]),
    "stutter": (range(3), lambda xs: [x for x in xs for _ in "ab"]),
    "many examples": (range(15), lambda xs: xs[::-1]),
    "with a gap": ([0, 1, 2, 3, 7], lambda xs: xs[::-1]),
}


def learned(function, inputs):
    return fixed("\n".join(f"example f({x!r}) = {function(x)!r}" for x in inputs))


@pytest.mark.parametrize("name", FUNCTIONS)
@settings(max_examples=5)
@given(st.permutations(range(10, 30)))
def test_the_first_few_examples_are_enough(name, items):
    sizes, function = FUNCTIONS[name]
    assume(items[2] > items[3] and items[3] < items[4] < items[5])  # the last is no extreme
    text = learned(function, [items[size : 2 * size] for size in sizes])
    for size in 8, 9:
        assert ast.literal_eval(run(text, f"f({items[:size]})")) == function(items[:size])


def test_lasts_gets_a_sub_scheme():
    inputs = [[], [[1]], [[1, 2]], [[1, 2, 3]], [[1], [2]], [[1], [2, 3]], [[1, 2], [3], [4, 5]]]
    text = learned(lambda rows: [row[-1] for row in rows], inputs)
    assert run(text, "f([[a, b], [c]])") == "[b, c]"
    assert run(text, "f([[1, 2, 3, 4, 5], [6], [7, 8], [9], [0, 1]])") == "[5, 6, 8, 9, 1]"


def test_trees_with_none_for_a_leaf():
    text = fixed("""
    example f(None) = None
    example f(T(None, 1, None)) = T(None, 1, None)
    example f(T(T(None, 1, None), 2, T(None, 3, None))) = T(T(None, 3, None), 2, T(None, 1, None))
    """)
    deep = "T(T(T(None, 1, None), 2, None), 3, None)"
    assert run(text, f"f({deep})") == "T(None, 3, T(None, 2, T(None, 1, None)))"


@pytest.mark.parametrize("count", [4, 5, 6])
def test_mirror_goes_down_both_sides(count):
    data, *examples = (ROOT / "samples/trees.rps").read_text("utf-8").split("example")
    text = fixed("example".join([data, *examples[:count]]))
    assert "def mirror(Node(left, x, right)) = Node(mirror(right), x, mirror(left))" in text


def test_a_second_argument_is_carried_along():
    text = fixed("""
    example f([], [7]) = [7]
    example f([1], [8]) = [1, 8]
    example f([1, 2], [9, 0]) = [1, 2, 9, 0]
    """)
    assert run(text, "f([5, 6, 7, 8], [1, 2, 3])") == "[5, 6, 7, 8, 1, 2, 3]"
