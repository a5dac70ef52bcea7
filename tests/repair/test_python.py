"""Repairing Python functions. In their code, «a¦b» is the slip `a` and its repair `b`."""

import doctest
import re
from textwrap import dedent, indent

import pytest

from refold.analysis.setting import Setting
from refold.api import Budget, analyse, apply_edits
from support import SAVED

CHANGE = re.compile(r"«(.*?)¦(.*?)»", re.DOTALL)


def versions(code, *calls):
    """The file with the slip, and the right one. The asserts have what the right one gives."""
    wrong, right = (CHANGE.sub(side, dedent(code).lstrip("\n")) for side in (r"\1", r"\2"))
    scope = {}
    exec(right, scope)
    asserts = "".join(f"assert {call} == {eval(call, scope)!r}\n" for call in calls)
    return f"{wrong}\n\n{asserts}", f"{right}\n\n{asserts}"


def found(text, steps=4_000_000, **options):
    setting = Setting(hints=False, **options)
    report = analyse({"m.py": text}, "m.py", lambda job: job.run(Budget(steps=steps)), setting)
    return {finding.code: finding for finding in report.findings}


def repaired(text):
    return apply_edits(text, found(text)["repair-found"].fixes[0].edits)


def function(body, parameters="xs"):
    return f"def f({parameters}):\n{indent(dedent(body).strip(), '    ')}\n"


LISTS = "f([4, 1, 9, 30])", "f([7, 7, 2])", "f([12, 5, 8, 5, 3])"
WORDS = "f(['pear', 'fig', 'banana'])", "f(['kiwi', 'melon', 'x'])"


@pytest.mark.parametrize(
    ("body", "calls"),
    [
        ("return [x «*¦+» 10 for x in xs]", LISTS),
        ("return [x+«2¦1» for x in xs]  # one more", LISTS),
        ("return «min¦max»(xs) * 10", LISTS),
        ("return [«x - 6¦abs(x - 6)» for x in xs]", LISTS),
        ("return «sorted(xs)¦xs»[1:]", LISTS),
        ("return «xs[0] + xs[1]¦(xs[0] + xs[1])» * 100", LISTS),
        ("return sorted(xs«¦, key=len»)", WORDS),
        ("return [x for x in xs«¦ if x % 2 == 0»]", LISTS),
        ("return [w.«lower¦upper»() for w in xs]", WORDS),
        ("return '«;¦,»'.join(xs)", WORDS),
        ('return f"{xs[0]}«¦:» {xs[1]}"', WORDS),
        ("total = 0\nfor x in xs: total «=¦+=» x\nreturn total", LISTS),
        ("xs = sorted(xs)\n«xs.pop()\n¦»return xs", LISTS),
        ("total = 0\nfor x in xs:\n    total += x\n«    ¦»return total", LISTS),
        ("«¦if not xs:\n    return None\n»return sum(xs) / len(xs)", (*LISTS, "f([])")),
        ("«¦return »sum(xs)", LISTS),
    ],
)
def test_a_slip_is_mended_and_nothing_else_changes(body, calls):
    wrong, right = versions(function(body), *calls)
    assert repaired(wrong) == right


UNIQUE = """
    def f(names):
        "Sans répétition."
        seen = []  # é
        for name in names:
            # the first one counts
    «        seen.append(name)¦        if name not in seen:
                seen.append(name)»  # at the end

        return seen
"""


@pytest.mark.parametrize("saved", [str, *SAVED.values()], ids=["plain", *SAVED])
def test_a_new_guard_fits_the_file(saved):
    calls = "f(['a', 'b', 'a'])", "f(['é', 'x', 'x', 'y', 'é'])"
    wrong, right = versions(UNIQUE, *calls)
    assert repaired(saved(wrong)) == saved(right)


def test_an_expression_keeps_its_lines_and_comments():
    code = """
        def cost(base, tax):
            return (
                base * 100  # in cents
                «-¦+» tax  # on top
            )
    """
    wrong, right = versions(code, "cost(3, 17)", "cost(12, 5)")
    assert repaired(wrong) == right


def test_two_slips_are_mended_together():
    body = "return [«min¦max»(xs), len(xs) «-¦+» 1]"
    wrong, right = versions(function(body), *LISTS)
    assert repaired(wrong) == right


def test_the_search_finds_a_new_expression():
    wrong, right = versions(function("return «xs¦[len(x) for x in xs]»"), *WORDS, "f(['', 'abc'])")
    scope = {}
    exec(repaired(wrong), scope)
    assert scope["f"](["seventeen", "it"]) == [9, 2] and right != wrong


def test_an_endless_loop_is_mended():
    body = "steps = 0\nwhile n > 0:\n    n «*¦//»= 2\n    steps += 1\nreturn steps"
    wrong, right = versions(function(body, "n"), "f(0)", "f(9)", "f(100)", "f(5000)")
    assert repaired(wrong) == right


def test_a_slow_function_is_not_called_wrong():
    text = function("return sum(i % 7 for i in range(n))", "n") + "assert f(10**7) == 29999994\n"
    assert found(text).keys() <= {"examples"}


def test_a_helper_is_mended_and_its_other_callers_still_work():
    code = """
        def twice(n):
            return n * «3¦2»

        def f(xs):
            return [twice(x) for x in xs]
    """
    wrong, right = versions(code, *LISTS)
    assert repaired(wrong) == right
    caller = "def g(n):\n    return twice(n)\nassert g(5) == 15\n"
    fixes = getattr(found(wrong + caller, 300_000).get("repair-found"), "fixes", ())
    assert all("n * 3" in apply_edits(wrong + caller, fix.edits) for fix in fixes)


def test_a_built_in_that_the_file_hides_is_not_called():
    wrong, _ = versions(function("return [«x - 6¦abs(x - 6)» for x in xs]"), *LISTS)
    fixes = getattr(found("abs = 3\n" + wrong, 300_000).get("repair-found"), "fixes", ())
    assert not any("abs(" in edit.text for fix in fixes for edit in fix.edits)
    assert "abs(" in repaired(wrong)


def failures(text):
    scope = {}
    exec(text, scope)
    (test,) = doctest.DocTestFinder().find(scope["f"], "f", module=False, globs=scope)
    return doctest.DocTestRunner().run(test, out=lambda _: None).failed


def test_a_doctest_that_expects_an_exception_gets_a_guard():
    lines = (
        ">>> f(4)\n8\n>>> f(0)\n0\n>>> f(-1)\nTraceback (most recent call last):\nValueError: no"
    )
    text = function(f'"""\n{lines}\n"""\nreturn n * 2', "n")
    assert repaired(text).endswith(
        '    if n < 0:\n        raise ValueError("no")\n    return n * 2\n'
    )
    assert failures(repaired(text)) == 0


def test_a_repair_that_leaves_a_helper_uncalled_is_tentative():
    body = "def is_odd(k):\n    return k % 2 == 1\nreturn [x for x in xs if x > 0]"
    text = function(body, "xs")
    for xs in [1, 3, -2, 5], [9, 1, 2, 7], [-4, 11, 1, 13], [15, 1, 0]:
        text += f"assert f({xs}) == {[x for x in xs if x > 1]}\n"
    assert "(tentative)" in found(text)["repair-found"].message
    without_helper = text.replace("    def is_odd(k):\n        return k % 2 == 1\n", "")
    assert "(tentative)" not in found(without_helper)["repair-found"].message


def test_a_space_after_an_output_is_named_as_the_cause():
    text = function('"""\n>>> f(2)\n4 \n"""\nreturn n + 1', "n")
    assert "ends in a space" in found(text)["no-repair"].message


def test_an_open_choice_is_tentative_and_each_answer_settles_it():
    text = function('"""\n>>> f(2)\n4\n"""\nreturn n + 1', "n")
    findings = found(text)
    assert "(tentative)" in findings["repair-found"].message
    assert not any(fix.preferred for fix in findings["repair-found"].fixes)
    assert len(findings["open-choice"].fixes) > 1
    for answer in findings["open-choice"].fixes:
        assert failures(repaired(apply_edits(text, answer.edits))) == 0


def test_an_example_that_cannot_be_run_leaves_the_repair_tentative():
    wrong, _ = versions(function("return «min¦max»(xs) * 10"), *LISTS)
    assert found(wrong)["repair-found"].fixes[0].preferred
    assert not found(wrong + "assert f([id(f)]) > 0\n")["repair-found"].fixes[0].preferred


@pytest.mark.parametrize("form", ["assert f({}) == {}\n", "'''\n>>> f({})\n{}\n'''\n"])
def test_one_odd_example_is_blamed_and_can_be_corrected(form):
    examples = "".join(form.format(*pair) for pair in [(2, 4), (3, 9), (7, 48), (9, 81)])
    code = function("return n * n", "n")
    text = code + examples if "assert" in form else examples.replace("'''\n'''\n", "") + code
    findings = found(text)
    assert "repair-found" not in findings
    assert apply_edits(text, findings["example-slip"].fixes[0].edits) == text.replace("48", "49")


def test_the_hover_has_the_anti_instance():
    wrong, _ = versions(function("return [«x - 6¦abs(x - 6)» for x in xs]"), *LISTS)
    _, _, code, table = found(wrong)["repair-found"].explain()
    assert code.text == "return [F(x - 6) for x in xs]"
    assert table.rows == (("F ↦ π₁", "F ↦ abs(π₁)"),)


def test_nothing_is_repaired_where_nothing_may_be_evaluated():
    wrong, _ = versions(function("return «min¦max»(xs) * 10"), *LISTS)
    assert found(wrong, evaluates=False) == {}
