"""Repairing the definitions of `.rps`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refold.analysis.rps.repair_command import attempt
from refold.analysis.setting import Setting
from refold.api import Budget, Severity, analyse, apply_edits
from refold.synthesis.jobs import Folding
from support import problems, run

TOTALS = "example f([]) = 0\nexample f([4, 9]) = 13\nexample f([7, 2, 30]) = 39\n"
FACTORIALS = "example f(1) = 1\nexample f(3) = 6\nexample f(5) = 120\n"
SQUARES = "example f(2) = 4\nexample f(3) = 9\nexample f(9) = 81\n"


def attempted(text, steps=400_000):
    return attempt(
        {"a.rps": text}, "a.rps", lambda job: job.run(Budget(steps=steps)), Setting(), ()
    )


def repaired(text):
    return apply_edits(text, attempted(text).edits)


def without_learning(text):
    def runner(job):
        return None if isinstance(job, Folding) else job.run(Budget())

    return {finding.code: finding for finding in analyse({"a.rps": text}, "a.rps", runner).findings}


@pytest.mark.parametrize(
    ("examples", "code"),
    [
        (TOTALS, "def f([]) = «1|0»\ndef f([x, *xs]) = x + f(xs)"),
        (TOTALS, "def f([]) = 0\ndef f([x, *xs]) = (x «*|+» f(xs))"),
        (TOTALS, "«|def f([]) = 0\n»def f([x, *xs]) = x + f(xs)"),
        (TOTALS, "def f(xs) = «sum(xs[1:])|sum(xs)»"),
        (TOTALS, "def f(xs) = «max|sum»(xs)"),
        (FACTORIALS, "def f(n) = if n == 0 then 1 else «(n + 1)|n» * f(n - 1)"),
        (FACTORIALS, "def f(n) = g(n, 1)\ndef g(0, a) = a\ndef g(n, a) = g(n - 1, a «+|*» n)"),
        (
            "example f([1, 2, 3]) = [3, 2, 1]\nexample f([4, 7]) = [7, 4]\n",
            "def f([]) = []\ndef f([x, *xs]) = «[x] + f(xs)|f(xs) + [x]»",
        ),
        (
            "example f(3, 10) = 7\nexample f(20, 4) = 16\nexample f(50, 1) = 49\n",
            "def f(a, b) = «a - b|abs(a - b)»",
        ),
        (
            "example f(1, 9) = 5\nexample f(20, 4) = 12\nexample f(50, 2) = 26\n",
            "def f(a, b) = «a + b|(a + b)» // 2",
        ),
        (
            "data Light = Red | Amber | Green\nexample f(Red) = Green\nexample f(Green) = Amber\n",
            "def f(Red) = «Amber|Green»\ndef f(_) = Amber",
        ),
    ],
)
def test_a_slip_is_mended_and_nothing_else_changes(examples, code):
    before, _, rest = code.partition("«")
    both, _, after = rest.partition("»")
    wrong, right = both.split("|")
    assert repaired(examples + before + wrong + after) == examples + before + right + after


def test_two_slips_are_mended_together():
    text = f"{TOTALS}def f([]) = 1\ndef f([x, *xs]) = x * f(xs)\n"
    assert repaired(text) == f"{TOTALS}def f([]) = 0\ndef f([x, *xs]) = x + f(xs)\n"


def test_a_base_case_that_comes_too_late_moves_up():
    text = f"{FACTORIALS}def f(n) = n * f(n - 1)\ndef f(0) = 1\n"
    assert repaired(text) == f"{FACTORIALS}def f(0) = 1\ndef f(n) = n * f(n - 1)\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_comments_and_line_endings_stay(ending):
    text = f"\ufeff# é\n{TOTALS}# all\ndef f([x, *xs]) =  # why\n\tx + f(xs)  # so\n"
    new = text.replace("def f([x", "def f([]) = 0\ndef f([x")
    assert repaired(text.replace("\n", ending)) == new.replace("\n", ending)


def test_a_confident_repair_is_preferred_to_learning_again():
    text = f"{TOTALS}def f([]) = 1\ndef f([x, *xs]) = x + f(xs)\n"
    fixes = {fix for one in analyse({"a.rps": text}, "a.rps").findings for fix in one.fixes}
    assert {fix.title: fix.preferred for fix in fixes} == {
        "Repair f: def f([]) = 0": True,
        "Learn f again": False,
    }


def test_an_open_choice_is_tentative_and_each_answer_settles_it():
    text = "example f(2) = 4\ndef f(n) = n + 1\n"
    found = without_learning(text)
    assert not any(fix.preferred for fix in found["repair-found"].fixes)
    assert len(found["open-choice"].fixes) > 1
    for answer in found["open-choice"].fixes:
        answered = apply_edits(text, answer.edits)
        assert problems(repaired(answered)) == []


def test_one_odd_example_is_blamed_and_can_be_corrected():
    text = f"{SQUARES}example f(7) = 48\ndef f(n) = n * n\n"
    found = without_learning(text)
    slip = found["example-slip"]
    assert "repair-found" not in found and slip.severity is Severity.INFORMATION
    assert apply_edits(text, slip.fixes[0].edits) == text.replace("48", "49")


def test_no_edit_breaks_the_examples_of_a_caller():
    text = "example f(2) = 4\ndef f(n) = n + 1\nexample g(5) = 6\ndef g(n) = f(n)\n"
    assert run(repaired(text), "g(5)") == run(text, "g(5)")


def test_a_small_budget_says_that_it_stopped():
    (finding,) = attempted(f"{SQUARES}def f(n) = n % 2\n", steps=500).findings
    assert finding.stop and "ended at the step limit" in finding.message


def test_a_huge_definition_is_refused():
    (finding,) = attempted(f"{SQUARES}def f(n) = {' + '.join(['n'] * 2000)}\n").findings
    assert "too large" in finding.message


@settings(max_examples=12, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from("+-*"), min_size=4, max_size=4), st.integers(0, 2))
def test_a_changed_operator_is_always_mended(operators, position):
    def body(own):
        return "def f(a, b) = (a {} 7) {} (b {} a)\n".format(*own)

    *right, other = operators
    calls = ["f(3, 11)", "f(20, 6)", "f(9, 40)"]
    examples = "".join(f"example {call} = {run(body(right), call)}\n" for call in calls)
    text = examples + body([*right[:position], other, *right[position + 1 :]])
    assert problems(text if other == right[position] else repaired(text)) == []
