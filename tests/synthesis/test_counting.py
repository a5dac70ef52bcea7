"""The script that counts operations in real code."""

import pytest

from counting.corpus import functions_in
from counting.samples import Sample, sample_of, samples_of
from counting.spellings import Spellings
from counting.tallies import count_links, count_uses

SPELLINGS = Spellings()
IMPORTS = "import numpy as np\nimport statistics as st\nfrom statistics import median as middle\n"


def labels(body: str) -> set[str]:
    lines = "".join(f"    {line}\n" for line in body.split("\n"))
    [function] = functions_in(f"{IMPORTS}def go(xs, n):\n{lines}".encode())
    return set(sample_of(function, SPELLINGS).labels)


@pytest.mark.parametrize(
    ("body", "label"),
    [
        ("return xs[::-1]", "SLICE(#1,null,null,-1)"),
        ("return not n % 2", "EQ(MOD(#1,2),0)"),
        ("return n & 1 == 1", "NE(MOD(#1,2),0)"),
        ("return st.median(xs)", "statistics.median"),
        ("return middle(xs)", "statistics.median"),
        ("return np.median(xs)", "statistics.median"),
        ("return xs.zfill(n)", "str.zfill"),
        ("return max(xs, key=len)", "max_by"),
        ("return f'{n:,}'", "text.format"),
        ("return n / 60.0", "=60"),
        ("return n and go(xs, n - 1)", "<recursion>"),
    ],
)
def test_an_operation_is_found_by_its_python_spelling(body, label):
    assert label in labels(body)


def test_a_loop_counts_as_its_comprehension():
    loop = "total = 0\nfor x in xs:\n    if x > 0:\n        total += x * x\nreturn total"
    assert labels(loop) == labels("return sum(x * x for x in xs if x > 0)")
    assert {"sum", "MAP", "FILTER"} <= labels(loop)


def test_a_check_of_the_arguments_is_not_counted():
    assert labels("if len(xs) > 9:\n    raise ValueError('long')\nreturn sum(xs)") == {"sum"}


@pytest.mark.parametrize("body", ["print(x); return x", "x.clear()", "return (", "pass"])
def test_only_functions_that_compute_a_value_are_counted(body):
    assert not list(functions_in(f"def go(x):\n    {body}\n".encode()))


def test_a_copy_of_a_function_counts_once():
    functions, seen = list(functions_in(b"def go(x): return x + 1")), set()
    assert [len(samples_of(functions, SPELLINGS, seen)) for _ in range(2)] == [1, 0]


def test_a_link_needs_the_support_of_several_packages():
    usual = [Sample(1, {"add": 1}, ["ADD"], [])] * 30 + [Sample(1, {"top": 1}, ["max"], [])]
    habit = [Sample(1, {"peak": 1}, ["max"], [])] * 20
    others = [Sample(1, {"peak": 1}, ["ADD"], [])]
    packages = [usual + habit, *[usual + others] * 4]
    links = count_links(packages, count_uses(packages))
    assert list(links["top"]) == ["max"]
    assert "peak" not in links
