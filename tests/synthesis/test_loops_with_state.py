"""Loops whose state is more than one accumulator that is the result."""

import ast

from learning import learned
from support import fixed, problems, run

TOOLS = "from itertools import accumulate, groupby\nimport re\n"


def test_the_greatest_value_of_a_tally():
    reference = (
        "max((len(list(run)) for is_in, run in groupby(x < 0 for x in xs) if is_in), default=0)"
    )
    shown = ["[-3, -1, 2, -5, -4, -7, 0, -2]", "[1, 0]", "[-2, 4, -6, -8, 1, -9]"]
    unseen = ["[]", "[-1, -1, -1, -1]", "[-5, 0, -5]"]
    text = learned("f(xs)", "The longest streak of frost.", reference, shown, unseen, TOOLS)
    assert "best = max(best, current)" in text


def test_a_sum_that_starts_again():
    reference = "min(accumulate(xs, lambda total, x: min(0, total + x), initial=0))"
    shown = ["[-2, 5, -14, 1, -6, 29, -3]", "[3, 1]", "[-17, 2, -8, 40, -5]"]
    words = "The worst contiguous stretch."
    learned("f(xs)", words, reference, shown, ["[]", "[-1, -2, 1, -5]"], TOOLS)


def test_brackets_of_several_kinds():
    pair = r"r'\(\)|\[\]|\{\}'"
    reference = f"f(re.sub({pair}, '', text)) if re.search({pair}, text) else not text"
    shown = ['"{[]}()"', '"([)]"', '"(("', '"()[]"', '"{}]"', '"[{}]"']
    words = "Whether the brackets are balanced."
    assert ".pop()" in learned(
        "f(text)", words, reference, shown, ['""', '"]["', '"(({}))"'], TOOLS
    )


def test_a_scan_lists_each_state():
    reference = "list(accumulate(xs, lambda last, x: last if x is None else x))"
    shown = ["[3, None, None, 15, None]", "[None, 2, None, 7]"]
    learned("f(xs)", "", reference, shown, ["[]", "[1, 0, None]"], TOOLS)


def test_an_item_joins_the_last_group():
    starts = "accumulate(b - a > gap for a, b in zip([xs[0], *xs], xs))"
    reference = f"[[x for _, x in own] for _, own in groupby(zip({starts}, xs), lambda p: p[0])]"
    shown = ["[1, 3, 4, 8, 9, 20], 2", "[5, 13, 19, 24, 26], 5"]
    text = learned("f(xs, gap)", "", reference, shown, ["[1, 2, 4, 7, 11], 3"], TOOLS)
    assert "result[-1].append(" in text


def test_a_total_crosses_a_bound():
    reference = "[x for x, total in zip(xs, accumulate(xs)) if total <= room]"
    shown = ["[13, 4, 5, 1, 2], 22", "[9, 1], 5", "[2, 12, 2, 7, 1], 17"]
    learned(
        "f(xs, room)", "Until the total exceeds it.", reference, shown, ["[4, 4, 4, 4], 12"], TOOLS
    )


def test_neighbours_cancel_out():
    reference = r"f(re.sub(r'(.)\1', '', text)) if re.search(r'(.)\1', text) else text"
    shown = ['"abbaca"', '"xyzzywq"', '"noon"', '"look"']
    learned("f(text)", "", reference, shown, ['"abc"', '"aaab"'], TOOLS)


def test_a_loop_that_shows_its_numbers():
    reference = "[n] if n < limit else [n, *f(n // 3, limit)]"
    shown = ["500, 10", "7, 8", "81, 3", "1000, 300"]
    assert "while " in learned("f(n, limit)", "", reference, shown, ["900, 50", "9, 9"])


def test_the_steps_until_a_loop_ends():
    reference = "0 if n == 1 else 1 + f(3 * n + 1 if n % 2 else n // 2)"
    words = "How often it is halved, or made 3 * n + 1, until it is 1."
    assert "while " in learned("f(n)", words, reference, ["3", "1", "19", "97"], ["6", "51"])


def test_a_chain_of_keys():
    shown = ['{"cat": "pet", "pet": "being", "oak": "tree"}, "cat"', '{"bee": "bug"}, "bug"']
    reference = "f(above, above[key]) + [key] if key in above else [key]"
    learned("f(above, key)", "", reference, shown, ['{"d": "c", "c": "b", "b": "a"}, "d"'])


def test_an_accumulator_over_a_text():
    reference = "f(text[:-1]) * 2 + ord(text[-1]) if text else 0"
    shown = ['"ab"', '"zAk"', '"qe0"', '"xZ"', '"mops"']
    learned("f(text)", "", reference, shown, ['"d(ew"', '""'])


def test_a_tuple_of_state_in_rps():
    text = fixed("""
    example longest_streak([True, True, False, True, True, True, False]) = 3
    example longest_streak([False, False, False]) = 0
    example longest_streak([True, False, True, True]) = 2
    example longest_streak([True, True, True, True, False, True]) = 4
    """)
    assert not problems(text)
    assert ast.literal_eval(run(text, "longest_streak([True, False, True, False, True])")) == 1
