"""When a body is in doubt, what Refold then asks, and what it says when it offers nothing."""

import ast
import re

import pytest

import projects
from refold.analysis.analyse import analyse
from refold.analysis.finding import apply_edits

LAST = "def pick(values): ...\n"
ROWS = [([1, 2], 2), ([4, 1, 3], 3), ([9, 8, 2, 4], 4)]
"""They fit the length and the last item."""


def stub(header, *rows):
    name = header.partition("(")[0]
    asserts = (f"assert {name}({', '.join(map(repr, row[:-1]))}) == {row[-1]!r}\n" for row in rows)
    return f"def {header}: ...\n\n\n" + "".join(asserts)


def findings(text, **others):
    sources = {"shop.py": text} | {f"{name}.py": own for name, own in others.items()}
    return {finding.code: finding for finding in analyse(sources, "shop.py").findings}


def answered(test):
    """The test file after each fix of the question."""
    fixes = findings(LAST, test_shop=test)["open-choice"].fixes
    assert len(fixes) > 1 and {fix.path for fix in fixes} == {"test_shop.py"}
    return [apply_edits(test, fix.edits) for fix in fixes]


def test_an_answer_becomes_an_assert_that_names_the_module():
    test = "import shop\n\n\ndef test_pick():\n"
    test += "".join(f"    assert shop.pick({xs}) == {n}\n" for xs, n in ROWS)
    for text in answered(test):
        assert re.fullmatch(r"    assert shop\.pick\(\[.*\]\) == \d+\n", text.removeprefix(test))


def test_an_answer_becomes_an_assert_equal():
    test = "import unittest\nfrom shop import pick\n\n\nclass T(unittest.TestCase):\n"
    test += "    def test_pick(self):\n"
    test += "".join(f"        self.assertEqual(pick({xs}), {n})\n" for xs, n in ROWS)
    for text in answered(test):
        assert re.fullmatch(r" {8}self\.assertEqual\(pick\(.*\), \d+\)\n", text.removeprefix(test))


@pytest.mark.parametrize(
    ("between", "end"), [(", ", ""), (",\n        ", ",\n"), (",\n        ", "  # the last\n")]
)
def test_an_answer_becomes_a_row_of_a_table(between, end):
    table = between.join(f"({n}, {xs})" for xs, n in ROWS)
    test = (
        "import pytest\nfrom shop import pick\n\n\n"
        f'@pytest.mark.parametrize("wanted, given", [{table}{end}])\n'
        "def test_pick(given, wanted):\n    assert pick(given) == wanted\n"
    )
    for text in answered(test):
        (mark,) = ast.parse(text).body[-1].decorator_list
        *old, (wanted, given) = ast.literal_eval(mark.args[1])
        assert old == [(n, xs) for xs, n in ROWS] and wanted in (len(given), given[-1], max(given))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (stub("f(xs, step)", ([5, 8], 1, 13), ([30, 9, 4], 7, 43), ([70], 3, 70)), "ignores step"),
        (stub("f(n)", (3, True), (8, False)), "a truth value tells little"),
        (stub("f(n)", (3, True), (8, True)), "all the examples have the same result"),
    ],
)
def test_it_says_what_stood_in_the_way(text, reason):
    assert reason in findings(text)["no-body"].message


def test_it_names_a_word_of_a_result_that_no_input_has():
    text = stub("f(n)", (3, "lime"), (8, "oak"), (5, "teak"))
    (finding,) = projects.findings({"shop.py": text}, "shop.py")
    assert "'lime' is in one result and in no input" in finding.message


def is_confident(text):
    return "tentative" not in findings(text)["body-found"].message


def test_two_examples_suffice_for_a_body_that_agrees_with_its_name():
    rows = ([31, 8, 50], [8, 31, 50]), ([9, 70, 2, 4], [2, 4, 9, 70])
    assert is_confident(stub("sort_scores(scores)", *rows))
    assert not is_confident(stub("f(xs)", *rows))


def test_a_threshold_is_asked_about_where_it_lies():
    rows = ([3, 40, 9, 12], [40, 12]), ([25, 1, 8, 77], [25, 77]), ([14, 2, 90, 31], [14, 90, 31])
    message = findings(stub("f(xs)", *rows))["open-choice"].message
    assert "threshold" in message and re.search(r"\b(9|10|11)\b", message)


def test_a_long_docstring_that_a_body_does_not_explain_keeps_it_back():
    text = stub("f(xs)", ([4, 9], 2), ([7, 1, 1], 3), ([5], 1))
    prose = (
        "Guests arrive at a ferry in parties, and each party wants a cabin whose deck is below that"
        " of the party before it, unless the captain has told the steward otherwise. Say how many"
        " voyages the ferry has to make before everybody is across the water."
    )
    described = text.replace(": ...", f':\n    """{prose}"""')
    assert "body-found" in findings(text)
    assert "does not do what" in findings(described)["no-body"].message


def test_a_remainder_is_not_sure_to_be_a_nameless_property_of_numbers():
    numbers = 18, 35, 20, 24, 49, 15, 30, 77
    asserts = "".join(f"assert target({n}) is {n % 2 == 0}\n" for n in numbers)
    text = f"def target(n):\n    ...\n\n\n{asserts}"
    fixes = [fix for own in analyse({"m.py": text}, "m.py").findings for fix in own.fixes]
    assert fixes
    assert not any(fix.preferred for fix in fixes)
