import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning import without_a_clock
from refold.analysis.analyse import analyse
from refold.analysis.finding import apply_edits
from refold.analysis.setting import Setting
from refold.budget import Budget
from refold.synthesis.jobs import Searching
from refold.synthesis.search.recursion.skeletons import skeletons
from refold.synthesis.task_types import TaskTypes
from refold.terms.term import App, Lit, Var
from refold.terms.types import INT
from refold.terms.walk import variables
from strategies import python_values
from support import findings, fixed, module, problems, run

LISTS = [[3, 14, 1], [8, 2, 2, 11, 5, 6], [9, 0, 7, 12], [4, 13, 10, 4, 1, 15, 8], [6, 5, 9, 9, 2]]
UNSEEN = [5, 16, 3, 3, 0, 12, 7, 18, 1]
DATA = """
data Nat = Z | S(Nat)
data Chain = Nil | Cons(Int, Chain)
data Tree = Leaf | Node(Tree, Int, Tree)
"""


def shown(function, inputs):
    return "".join(
        f"example f({repr(row)[1:-1]}) = {function(*row)!r}\n" for row in map(list, inputs)
    )


def chain(*items):
    return f"Cons({items[0]}, {chain(*items[1:])})" if items else "Nil"


@pytest.mark.parametrize(
    "function",
    [
        lambda xs: xs[2:5],
        lambda xs: xs[:1] + xs[2:],
        lambda xs: [xs[0], xs[2], xs[1], *xs[3:]],
        lambda xs: [*xs[:2], 99, *xs[2:]],
        lambda xs: [3 * x + 41 for x in xs],
        lambda xs: [x * x for x in xs if x % 2],
        lambda xs: sum(x for x in xs if x > 5),
        lambda xs: [x + i for i, x in enumerate(xs)],
        lambda xs: [xs[i + 1] - xs[i] for i in range(len(xs) - 1)],
        lambda xs: sum(x * 2**i for i, x in enumerate(xs[::-1])),
        lambda xs: (sorted(xs)[1], len(xs)),
        lambda xs: {x: xs.count(x) for x in xs},
    ],
)
def test_functions_of_a_list(function):
    text = fixed(shown(function, [[xs] for xs in LISTS]))
    assert ast.literal_eval(run(text, f"f({UNSEEN})")) == function(UNSEEN)


@pytest.mark.parametrize(
    ("examples", "call", "value"),
    [
        ("f(3) = 2, f(6) = 8, f(7) = 13, f(9) = 34, f(10) = 55", "f(20)", "6765"),
        ("f(472) = 13, f(90) = 9, f(1285) = 16, f(7) = 7", "f(99999)", "45"),
        ("f(12, 18) = 6, f(35, 14) = 7, f(9, 28) = 1, f(40, 100) = 20", "f(91, 65)", "13"),
        (
            'f("ab cd") = "cd ab", f("x yy zzz") = "zzz yy x", f("one") = "one"',
            'f("a b c d")',
            '"d c b a"',
        ),
        (
            "f([1, [2, [9]], 4]) = [1, 2, 9, 4], f([[5, 6], 7]) = [5, 6, 7],"
            " f([[[8]], 9, [0, 2]]) = [8, 9, 0, 2], f([9]) = [9]",
            "f([[[[7]]], 0])",
            "[7, 0]",
        ),
        (
            "f(Node(Leaf, 5, Node(Leaf, 8, Leaf))) = 13, f(Node(Node(Leaf, 2, Leaf), 7, Leaf)) = 9,"
            " f(Node(Node(Leaf, 1, Leaf), 4, Node(Leaf, 20, Leaf))) = 25",
            "f(Node(Node(Node(Leaf, 1, Leaf), 2, Leaf), 3, Leaf))",
            "6",
        ),
        (
            f"f({chain(3, 1, 2)}) = {chain(1, 2, 3)}, f({chain(5, 8, 0, 6)}) = {chain(0, 5, 6, 8)}",
            f"f({chain(9, 4, 7, 1, 5)})",
            chain(1, 4, 5, 7, 9),
        ),
    ],
    ids=["two back", "digits", "Euclid", "strings", "nesting", "tree", "recoded"],
)
def test_recursions(examples, call, value):
    text = DATA + "example " + examples.replace(", f(", "\nexample f(")
    assert run(fixed(text), call) == value


def test_an_operation_on_three_arguments_inside_another():
    rows = [[3, 9, 5], [12, 2, 7], [1, 4, 15], [8, 6, 11], [20, 13, 17], [2, 10, 0]]
    text = fixed(shown(lambda *three: 2 * max(three) + 41, rows))
    assert run(text, "(f(7, 1, 2), f(1, 7, 2), f(1, 2, 7))") == "(55, 55, 55)"


def test_a_helper_is_invented():
    def sums(xs):
        return sums(xs[1:]) + [xs[0] + s for s in sums(xs[1:])] if xs else [0]

    text = shown(sums, [[[]], [[3]], [[5, 3]], [[4, 5, 3]]])
    found, *_ = analyse({"main.rps": text}, "main.rps", without_a_clock).findings
    text = apply_edits(text, found.fixes[0].edits)
    assert "def f_step(" in text
    assert ast.literal_eval(run(text, "f([1, 2, 3, 4])")) == sums([1, 2, 3, 4])


def test_a_step_extends_each_result():
    def subsets(xs):
        return subsets(xs[1:]) + [[xs[0], *s] for s in subsets(xs[1:])] if xs else [[]]

    text = fixed(shown(subsets, [[[]], [[6, 1]], [[2, 9, 4]], [[8, 5, 7]]]))
    assert ast.literal_eval(run(text, "f([1, 2, 3, 4])")) == subsets([1, 2, 3, 4])


def test_own_definitions_and_functions_as_arguments():
    text = fixed("""
    def up(n) = n * n + 17
    def down(n) = n - 1
    example f(up, [1, 5]) = [18, 42]
    example f(down, [4, 9, 2]) = [3, 8, 1]
    """)
    assert run(text, "f(up, [0, 2, 3])") == "[17, 21, 26]"


def test_a_kept_scheme_guides_the_search():
    def digits(n):
        return [n % 7, *digits(n // 7)] if n else []

    scheme = """
    def by_sevens(step, base, n) =
      if n == 0 then base else step(n % 7, by_sevens(step, base, n // 7))
    """
    text = scheme + shown(digits, [[100], [2500], [19], [777]])
    assert findings(text)[0].message.startswith("f is analogous to by_sevens")
    assert run(fixed(text), "(f(123456), f(-5))") == f"({digits(123456)}, [])"
    text = scheme + shown(lambda n: [str(d) for d in digits(n)], [[100], [2500], [19], [777]])
    assert "within the scheme by_sevens" in findings(text)[0].message
    assert run(fixed(text), "(f(33), f(-5))") == '(["5", "4"], [])'


def test_an_answer_to_the_question_settles_the_choice():
    text = "example f([1]) = 1\nexample f([1, 2]) = 2\nexample f([1, 2, 3]) = 3\n"
    found, question = findings(text)
    assert len(found.fixes) == 3 and [fix.preferred for fix in found.fixes] == [True, False, False]
    assert "# Tentative: it fits 3 examples" in fixed(text)
    answered = [fixed(apply_edits(text, fix.edits)) for fix in question.fixes]
    assert len({run(one, "f([0, 9, 4, 7, 8])") for one in answered}) == len(answered) > 1


def test_one_bit_an_example_is_not_convincing():
    found, *_ = findings(shown(lambda n: n in (1, 4, 16), [[1], [4], [16], [2], [8]]))
    assert found.message.endswith("(tentative)")


@pytest.mark.parametrize(
    ("function", "inputs", "slip"),
    [
        (lambda n: n * n, [3, 5, 7, 10, 12], "49"),
        (sum, [[1, 2, 3], [4, 5], [10, 20, 7], [8], [11, 30]], "37"),
    ],
)
def test_a_typo_is_pointed_out_and_not_built_in(function, inputs, slip):
    text = shown(function, [[x] for x in inputs]).replace(f"= {slip}\n", f"= {int(slip) + 1}\n")
    (finding,) = findings(text)
    assert finding.code == "contradiction" and f"gives {slip}," in finding.message


def test_data_that_holds_a_list():
    text = "data Box = Box(List[Int]) example f(Box([1, 2, 9])) = 12 example f(Box([5, 3])) = 8"
    assert run(fixed(text), "f(Box([4, 4, 4, 4]))") == "16"


def test_no_lookup_table():
    text = "example f(1) = 17 example f(2) = 903 example f(3) = 55 example f(4) = 211"
    (finding,) = analyse({"f": text}, "f", lambda job: job.run(Budget(steps=300_000))).findings[:1]
    assert not finding.fixes and "it would help" in finding.message


def test_a_candidate_that_still_fits_stays_during_the_search():
    text = shown(sum, [[xs] for xs in LISTS])
    earlier = Setting(earlier=analyse({"f": text}, "f").choices)

    def while_searching(added):
        def runner(job):
            return None if isinstance(job, Searching) else job.run(Budget())

        return [
            finding.code for finding in analyse({"f": text + added}, "f", runner, earlier).findings
        ]

    assert while_searching("example f([1, 2]) = 3") == ["scheme-found"]
    assert while_searching("example f([1, 2]) = 4") == []


@settings(max_examples=40)
@given(st.lists(st.tuples(python_values, python_values), min_size=1, max_size=3))
def test_whatever_is_offered_fits(rows):
    text = "".join(f"example f({x!r}) = {y!r}\n" for x, y in rows)
    report = analyse({"f": text}, "f", lambda job: job.run(Budget(steps=20_000)))
    offers = [
        fix
        for finding in report.findings
        if finding.code == "scheme-found"
        for fix in finding.fixes
    ]
    assert report.findings
    assert all(problems(apply_edits(text, fix.edits)) == [] for fix in offers)


def test_sets_are_sets_whatever_their_items_look_like():
    pairs = [
        ({100, 9, 20}, {9}),
        ({7, 31, 250}, {250, 7, 1}),
        ({64, 8}, {3}),
        ({5, 40, 11}, {40, 5}),
    ]
    assert run(fixed(shown(set.difference, pairs)), "f({2, 10, 300}, {10})") == "{2, 300}"


@pytest.mark.parametrize("order", [sorted, list, lambda keys: sorted(keys, reverse=True)])
def test_the_order_of_a_dictionarys_keys_does_not_matter(order):
    def counts(xs):
        return {x: xs.count(x) for x in order(dict.fromkeys(xs))}

    text = fixed(shown(counts, [[[13, 2, 13, 7]], [[9, 40, 40, 40]], [[6, 8, 6, 8, 1]]]))
    assert ast.literal_eval(run(text, "f([5, 30, 5, 1])")) == {5: 2, 30: 1, 1: 1}


def test_a_skeleton_names_each_variable_of_a_clause_once():
    program = module(DATA).program
    types = TaskTypes(program, [App("S", (App("Z"),)), Lit(1)])
    found = skeletons([Var("t"), Var("k")], [App("Nat"), INT], types, [])
    assert any(clause.guard for skeleton in found for clause in skeleton.clauses)
    for skeleton in found:
        for first, second in (clause.patterns for clause in skeleton.clauses):
            assert set(variables(first)).isdisjoint(variables(second))


def test_examples_that_skip_a_length_give_a_scheme_for_that_length_too():
    inputs = [[], [12], [1, 1, 1], [13, 7, 9, 10], [0, 7, 0, 8, 1, 15, 10]]
    text = fixed(shown(lambda xs: [True] * len(xs), [[xs] for xs in inputs]))
    assert run(text, "f([4, 5])") == "[True, True]"
