import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refold.analysis.no_answer import NoAnswer
from refold.analysis.rps import commands
from refold.budget import Budget
from strategies import python_values
from support import module, problems, run, term

LISTS = """
def upto(n) = if n == 0 then [] else [n, *upto(n - 1)]
def count([]) = 0
def count([x, *xs]) = 1 + count(xs)
def total(xs) = if len(xs) == 0 then 0 else xs[0] + total(xs[1:])
def map(f, []) = []
def map(f, [x, *xs]) = [f(x), *map(f, xs)]
def inc(n) = n + 1
def answer = 42
def loop(n) = 1 + loop(n + 1)
def square(n) = square(n * n)
def twice(x, n) = if n == 0 then x else twice([x, x], n - 1)
"""


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("map(inc, upto(3))", "[4, 3, 2]"),
        ("map(abs, [-1])", "[1]"),
        ("map(Some, [1])", "[Some(1)]"),
        ("answer + answer()", "84"),
        ("topof(inc(1)) + 2", "topof(2) + 2"),
        ("[a, b] == [a, c]", "False"),
        ("True == 1", "False"),
        ("2 == 2.0 and {1: 2, 3: 4} == {3: 4, 1: 2}", "True"),
        ("list({'b', 'c', 'a'})", '["a", "b", "c"]'),
        ("[] or 0 or 'x'", '"x"'),
        ("False and Ω", "False"),
        ("1 < 2 < 2", "False"),
        ("[*(1, 2), 3, *'a']", '[1, 2, 3, "a"]'),
        ("join('-', reversed(split('a b')))", '"b-a"'),
        ("isinstance([], List) and not isinstance(Leaf, Node)", "True"),
        ("Pair(1, 2)[1]", "2"),
    ],
)
def test_values(expression, value):
    assert run(LISTS, expression) == value


@pytest.mark.parametrize(("call", "value"), [("count", "100000"), ("total", "5000050000")])
def test_recursion_100_000_deep(call, value):
    assert run(LISTS, f"{call}(upto(100000))") == value


def test_long_numbers_are_read_and_printed():
    assert run("", f"1{'0' * 5000} + 1") == f"1{'0' * 4999}1"


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ("if True then Ω else 1", "it reaches Ω"),
        ("count(3)", r"no equation matches count\(3\)"),
        ("if stop(1) + 1 == 2 then 1 else 2", "needs a value for stop"),
        ("count(topof(1))", "needs a value for topof"),
        ("1 // 0", "divides by zero"),
        ("[1][1]", "out of range"),
        ("{1: 2}[2]", "no such key"),
        ("len(1)", "does not apply to Int"),
        ("square(2)", "more than 100,000 digits"),
        ("2 ** 10 ** 12", "more than 100,000 digits"),
        ("'a' * 10 ** 12", "more than 1,000,000 items"),
        ("range(10 ** 30)", "more than 1,000,000 items"),
        ("twice(1, 100)", "too many to print"),
        ("sorted(twice(1, 100))", "step limit"),
    ],
)
def test_why_there_is_no_value(expression, reason):
    with pytest.raises(NoAnswer, match=reason):
        run(LISTS, expression)


def test_the_budget_ends_an_endless_recursion():
    with pytest.raises(NoAnswer, match="step limit"):
        commands.run(module(LISTS), term("loop(0)"), Budget(steps=10_000))


def test_own_definitions_shadow_built_in_ones():
    assert run("def len(xs) = 7", "len([])") == "7"


OPERATORS = ["{} + {}", "{} - {}", "{} * {}", "{} // {}", "{} < {}", "{} == {}", "{} in {}"]
OPERATORS += ["{}[{}]", "{}[{}:]", "{} and {}", "{} or not {}", "max({}, {})", "len({}) + len({})"]


@given(st.sampled_from(OPERATORS), python_values, python_values)
def test_operators_agree_with_python_and_typing_never_faults_one_that_works(form, a, b):
    expression = form.format(f"({a!r})", f"({b!r})")
    try:
        expected = eval(form.format("a", "b"), {"a": a, "b": b})
    except (TypeError, IndexError, ZeroDivisionError):
        with pytest.raises(NoAnswer):
            run("", expression)
    else:
        assert ast.literal_eval(run("", expression)) == expected
        assert problems(f"def f() = {expression}") == []
