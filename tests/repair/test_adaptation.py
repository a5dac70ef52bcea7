"""Transfer from plain examples, by repairing a copy of a known definition."""

import pytest

from refold.analysis.setting import Setting
from refold.api import analyse, apply_edits
from support import run

SOURCES = [
    "def f(n, a, b) = if n == 0 then a * 7 + b else f(n - 1, b, a + b) + n * 3 - a % 5",
    "def f(0, a, b) = a * 7 + b\ndef f(n, a, b) = (f(n - 1, a, b) * 3 + n * a) % 1000 - b // 2",
]
INPUTS = [(3, 2, 5), (0, 4, 1), (2, 3, 9), (5, 6, 2)]


def transferred(text):
    setting = Setting(methods=frozenset(["transfer"]))
    found = analyse({"a.rps": text}, "a.rps", setting=setting).findings
    return [finding for finding in found if finding.code == "scheme-found"]


@pytest.mark.parametrize("step", [1, -1], ids=["in order", "reversed"])
@pytest.mark.parametrize("source", SOURCES, ids=["accumulating", "descending"])
def test_a_large_definition_that_differs_in_one_operator(source, step):
    meant = source.replace("7 + b", "7 - b")
    examples = (f"\nexample g{row[::step]} = {run(meant, f'f{row}')}" for row in INPUTS)
    text = source + "".join(examples)
    (finding,) = transferred(text)
    assert finding.message.startswith("g is analogous to f")
    learned = apply_edits(text, finding.fixes[0].edits)
    assert run(learned, f"g{(7, 30, 11)[::step]}") == run(meant, "f(7, 30, 11)")


def test_examples_that_tell_too_little_adapt_nothing():
    assert transferred(f"{SOURCES[0]}\nexample g(0, 1, 6) = 1\nexample g(0, 0, 0) = 0") == []
