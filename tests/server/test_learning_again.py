"""Learning a `.rps` function again: what goes with the old definition, and what stays."""

from itertools import pairwise

import pytest

from refold.analysis.finding import apply_edits
from support import findings, fixed, problems, run

REVERSING = """\
example order([]) = []
example order([1]) = [1]
example order([2, 1]) = [1, 2]
example order([3, 2, 1]) = [1, 2, 3]
"""
SORTING = "example order([1, 3, 2]) = [1, 2, 3]\n"
REMARK = "# Tentative: it fits 4 examples, which may be by chance.\n"
MAIN = "def order(xs) = order_loop(xs, [])\n"
LOOP = """\
def order_loop([], acc) = acc
def order_loop([x, *xs], acc) = order_loop(xs, [x, *acc])
"""
SORTED = "def order(xs) = sorted(xs)\n"
OUTDATED = f"{REVERSING}{SORTING}\n{REMARK}{MAIN}\n{LOOP}"
TOTALS = """\
example total([]) = 0
example total([4, 9, 6]) = 4 + (9 + (6 + 0))
"""


def again(text, **others):
    (fix,) = {f for found in findings(text, **others) for f in found.fixes if "again" in f.title}
    spans = sorted(edit.span for edit in fix.edits)
    assert all(a.end <= b.start for a, b in pairwise(spans))
    return apply_edits(text, fix.edits)


@pytest.mark.parametrize(
    "saved",
    [
        str,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
    ],
    ids=["lf", "crlf", "cr", "bom"],
)
def test_the_file_ends_as_if_the_function_were_learned_for_the_first_time(saved):
    inserted = fixed(saved(REVERSING))
    assert "order_loop" in inserted and "# Tentative" in inserted
    outdated = inserted.replace(saved(REVERSING), saved(REVERSING + SORTING))
    assert again(outdated) == fixed(saved(REVERSING + SORTING))
    definition_first = saved(f"{REMARK}{MAIN}\n{LOOP}\n{REVERSING}{SORTING}")
    assert again(definition_first) == saved(f"{SORTED}\n{REVERSING}{SORTING}")


def test_nothing_piles_up_however_often_it_is_learned_again():
    rounds = [
        REVERSING,
        "example order(3) = 1 * (2 * (3 * 1))\n",
        "example order([[1, 2], [3]]) = [2, 1]\nexample order([[], [4, 5, 6]]) = [0, 3]\n",
        "trace order(top) = if p(top) then 1"
        " else if p(g(top)) then 2 else if p(g(g(top))) then 3\n",
        REVERSING,
        REVERSING + SORTING,
    ]
    text = fixed(rounds[0])
    for old, new in pairwise(rounds):
        text = again(text.replace(old, new))
        assert text == fixed(new)


@pytest.mark.parametrize(
    "text",
    [
        f"{REVERSING}{SORTING}\n{REMARK}{REMARK}{MAIN}\n{LOOP}",
        f"{REVERSING}\n{REMARK}{SORTING}{MAIN}\n{LOOP}",
        f"{REVERSING}\n{REMARK}\n{MAIN}{SORTING}\n{LOOP}",
        f"{REVERSING}\n{MAIN}\n{LOOP}{SORTING}",
        f"{OUTDATED}\ndef least(xs) = order(xs)[0]  # not order_loop\n",
    ],
)
def test_remarks_and_helpers_go_wherever_the_new_example_is(text):
    new = again(text)
    assert "Tentative" not in new and "def order_loop" not in new
    assert new.count("example") == 5 and SORTED in new and problems(new) == []


@pytest.mark.parametrize(
    "examples",
    [
        "f([[1, 2], [3, 9, 4], [7]]) = [[2, 4], [6, 18, 8], [14]]; f([[5], []]) = [[10], []]",
        "f([3, 4, 8, 1, 7]) = 2; f([2, 6, 10, 5]) = 3; f([9]) = 0; f([12, 0, 4, 4, 3, 8]) = 5",
    ],
)
def test_the_helpers_that_a_search_wrote_go_too(examples):
    evidence = "".join(f"example {example}\n" for example in examples.split("; "))
    inserted = fixed(evidence)
    assert "def f_" in inserted
    other = "example f(3) = 3 * (2 * (1 * 1))\n"
    assert again(inserted.replace(evidence, other)) == fixed(other)


def test_the_remark_of_another_function_stays():
    other = f"{REMARK}def other(x) = x\n\n"
    assert again(other + OUTDATED) == f"{other}{REVERSING}{SORTING}\n{SORTED}"


@pytest.mark.parametrize(
    "use",
    [
        "def back(xs) = order_loop(xs, [])",
        "def back(xs) = order_loop(xs, [",
        "def back() = `order_loop`",
        "example order_loop([1], [2]) = [1, 2]",
        "example order([7]) = order_loop([7], [])",
    ],
)
def test_a_helper_that_is_used_or_tested_stays(use):
    assert LOOP in again(f"{OUTDATED}\n{use}\n")


def test_a_helper_stays_only_if_another_file_needs_it():
    assert LOOP in again(OUTDATED, user="import 'main.rps' def back(xs) = order_loop(xs, [])")
    assert LOOP in again(f"import 'lib.rps'\n{OUTDATED}", lib="def back(xs) = order_loop(xs, [])")
    assert LOOP not in again(OUTDATED, user="import 'main.rps' def least(xs) = order(xs)[0]")
    assert LOOP not in again(OUTDATED, copy=OUTDATED)


@pytest.mark.parametrize(
    ("above", "below"),
    [
        (f"{LOOP}\n", ""),
        ("", LOOP),
        ("", f"\n# Moves the items over.\n{LOOP}"),
        ("", "\n" + LOOP.replace("= acc", "= acc  # done")),
        ("", "\n" + LOOP.replace("acc", "result")),
        ("", "\n" + LOOP.replace(", ", ",")),
    ],
)
def test_a_helper_that_the_user_has_worked_on_stays(above, below):
    new = again(f"{REVERSING}{SORTING}\n{above}{MAIN}{below}")
    assert new == f"{REVERSING}{SORTING}\n{above}{SORTED}{below}"


@pytest.mark.parametrize("name", ["flip", "order_backwards"])
def test_a_helper_that_the_user_has_named_stays(name):
    assert LOOP.replace("order_loop", name) in again(OUTDATED.replace("order_loop", name))


def test_what_the_user_wrote_around_the_remark_stays():
    comments = f"# Above.\n{REMARK.strip()} Ask Zoë.\n# Below.\n"
    new = again(OUTDATED.replace(REMARK, comments).replace("[])\n", "[])  # after\n"))
    assert new.endswith(f"\n\n# Above.\n# Ask Zoë.\n# Below.\n{SORTED.strip()}  # after\n")


def test_comments_follow_their_equations():
    old = """\
# the step
def total([x, *xs]) =  # inside
  x * total(xs)  # after the step
# the end
def total([])=0  # after the end
"""
    new = """\
# the end
def total([])=0  # after the end
# the step
# inside
def total([x, *xs]) = x + total(xs)  # after the step
"""
    assert again(f"{TOTALS}\n{old}") == f"{TOTALS}\n{new}"


def test_a_comment_on_the_whole_function_stays_above_it():
    old = "# Adds up.\ndef total([x, *xs]) = x\ndef total([]) = 1\n"
    new = "# Adds up.\ndef total([]) = 0\ndef total([x, *xs]) = x + total(xs)\n"
    assert again(old + TOTALS) == new + TOTALS


def test_a_moved_comment_swallows_no_declaration_on_its_new_line():
    old = "def total([]) = 1 def one() = 1 # one\ndef total([x, *xs]) = x  # step\n"
    new = again(old + TOTALS)
    assert run(new, "total([one(), 2])") == "3"
    assert "total(xs)  # step\n" in new and "def one() = 1 # one\n" in new
