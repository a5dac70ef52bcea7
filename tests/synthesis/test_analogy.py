import pytest
from hypothesis import given
from hypothesis import strategies as st

from refold.analysis.analyse import analyse
from refold.analysis.recall import bundled_schemes, entries_of
from refold.analysis.rps import commands
from refold.analysis.setting import Setting
from refold.budget import Budget
from refold.evaluation.evaluator import evaluate
from refold.languages.rps.printer import brief
from refold.synthesis.analogy.anti_unification import first_order, second_order
from refold.synthesis.analogy.comparison import compare
from refold.synthesis.analogy.extraction import Extraction
from refold.synthesis.analogy.memory import Memory, features_of
from refold.terms.matching import match, substitute
from refold.terms.program import Program
from refold.terms.term import App, Lit, Sym, Var, app
from support import ROOT, findings, fixed, module, run, term

KNOWN = """
def fac(n) = if n == 0 then 1 else n * fac(n - 1)
def nsum(n) = if n == 0 then 0 else nsum(n - 1) - n
def power(b, n) = if n == 0 then 1 else b * power(b, n - 1)
def times(n, k) = if n == 0 then 0 else times(n - 1, k) + k
def total([]) = 0
def total([x, *xs]) = x + total(xs)
def length([]) = 0
def length([_, *ys]) = 1 + length(ys)
def squares([]) = []
def squares([x, *xs]) = [x * x, *squares(xs)]
def shifted(xs) = if xs == [] then [] else [xs[0] + 1, *shifted(xs[1:])]
def all_true([]) = True
def all_true([x, *xs]) = x and all_true(xs)
def any_true([]) = False
def any_true([x, *xs]) = x or any_true(xs)
"""
FAC = KNOWN.splitlines()[1] + "\n"


def terms(leaves):
    def applications(parts):
        return st.builds(app, st.sampled_from("fg"), parts) | st.builds(
            app, st.sampled_from("hk"), parts, parts
        )

    return st.recursive(st.sampled_from(leaves), applications, max_leaves=6)


ground = terms([Lit(0), Lit(1), Sym("a"), App("c")])
patterns = terms([Lit(0), Var("p"), Var("q")])


def described(general):
    return brief(general.term), {
        brief(b.variable): tuple(map(brief, b.sides)) for b in general.bindings
    }


def test_the_papers_t1_and_t2():
    t1, t2 = term("10 + (15 · 10)"), term("3.5 + (20.2 · 3.5)")
    expected = "x + y * x", {"x": ("10", "3.5"), "y": ("15", "20.2")}
    assert described(first_order(t1, t2, Budget())) == expected
    assert described(second_order(t1, t2, Budget())[0]) == expected


def test_the_papers_t3_and_t4():
    t3, t4 = term("10 + (15 · 10)"), term("3.5 − (20.2 · 3.5)")
    assert described(first_order(t3, t4, Budget()))[0] == "x"
    assert described(second_order(t3, t4, Budget())[0]) == (
        "F(x, y * x)",
        {"F": ("π₁ + π₂", "π₁ - π₂"), "x": ("10", "3.5"), "y": ("15", "20.2")},
    )


def test_the_papers_figure_5():
    fac, nsum, _ = (
        function.evidence[0][0].body
        for function in module(
            (ROOT / "samples/figure5.rps").read_text("utf-8")
        ).file.functions.values()
    )
    best = second_order(fac, nsum, Budget())[0]
    assert described(best)[1] == {"x": ("1", "0"), "F": ("π₁ * π₂", "π₂ - π₁")}
    assert "if n == 3 then F(3, F(2, F(1, x)))" in brief(best.term, 200)
    assert best.cost == 6.5


@pytest.mark.parametrize(
    ("left", "right", "function"),
    [
        ("h(g(a), g(a))", "f(g(a))", ("h(π₁, π₁)", "f(π₁)")),
        ("h(k(a, b), c)", "h(g(k(a, b)), c)", ("π₁", "g(π₁)")),
        ("g(k(a, b))", "k(a, b) - 1", ("g(π₁)", "π₁ - 1")),
    ],
    ids=["duplicated", "inserted", "with a constant"],
)
def test_restricted_function_variables(left, right, function):
    assert described(second_order(term(left), term(right), Budget())[0])[1] == {"F": function}


@given(ground, ground)
def test_each_generalisation_instantiates_to_both_inputs(left, right):
    simple, ranked = first_order(left, right, Budget()), second_order(left, right, Budget())
    for general in simple, *ranked:
        assert (general.instance(0), general.instance(1)) == (left, right)
    assert [one.cost for one in ranked] == sorted(one.cost for one in ranked) != []


@given(patterns, st.lists(ground, min_size=4, max_size=4))
def test_the_first_order_generalisation_is_the_most_special(other, values):
    left, right = (
        substitute(other, {Var("p"): p, Var("q"): q}) for p, q in (values[:2], values[2:])
    )
    assert match([other], [first_order(left, right, Budget()).term]) is not None


@pytest.mark.parametrize(
    "evidence",
    [
        "trace nsum(n) = if n=0 then 0 else if n=1 then 0−1 else if n=2 then (0−1)−2"
        " else if n=3 then ((0−1)−2)−3",
        "trace nsum(n) = if n=0 then 0 else if n=1 then 0−1",
        "trace nsum(n) = if n == 0 then 0 else (if n - 1 == 0 then 0 else Ω) - n",
        "trace nsum(n) = if n == 0 then 0 else Ω - n",
        "example nsum(0) = 0 example nsum(1) = 0 - 1",
        "example nsum(0) = 0 example nsum(3) = -6 example nsum(4) = -10",
    ],
)
def test_nsum_by_analogy_to_fac(evidence):
    (finding, *_) = findings(FAC + evidence)
    assert finding.message.startswith("nsum is analogous to fac")
    assert "def nsum(n) = if n == 0 then 0 else nsum(n - 1) - n\n" in fixed(FAC + evidence)


def test_the_scheme_of_clearblock_solves_a_numerical_problem():
    learned = fixed((ROOT / "samples/clearblock.rps").read_text("utf-8"))
    text = learned + "trace halvings(n, start) = if n == 0 then start else n // 2 + ...\n"
    assert findings(text)[0].message.startswith("halvings is analogous to clear")
    assert run(fixed(text), "halvings(100, 0)") == "97"


def test_the_most_specific_source_is_chosen():
    text = KNOWN + "trace product(xs) = if xs == [] then 0 else xs[0] * xs[0] + Ω"
    assert findings(text)[0].message.startswith("product is analogous to total")


@pytest.mark.parametrize(
    ("left", "right", "calls"),
    [
        ("fac", "nsum", "(fac(5), nsum(5))"),
        ("fac", "power", "(fac(5), power(2, 7))"),
        ("power", "times", "(power(2, 7), times(3, 4))"),
        ("total", "length", "(total([4, 5]), length([4, 5]))"),
        ("squares", "shifted", "(squares([4, 5]), shifted([4, 5]))"),
    ],
)
def test_rewriting_through_the_common_scheme_keeps_behaviour(left, right, calls):
    program = module(KNOWN).program
    comparison = compare(program.functions[left], program.functions[right], program, Budget())
    extraction = Extraction(comparison, program.functions)
    new = Program(
        (extraction.scheme(), *extraction.rewritten(0, program), *extraction.rewritten(1, program))
    )
    assert not new.is_recursive(left) and not new.is_recursive(right)
    assert evaluate(term(calls), new, Budget()) is evaluate(term(calls), program, Budget())


def test_a_short_circuit_is_not_made_strict():
    program = module(KNOWN).program
    comparison = compare(
        program.functions["all_true"], program.functions["any_true"], program, Budget()
    )
    assert Extraction(comparison, ()).rewritten(0, program) is None


def test_a_guarded_constant_is_not_computed_early():
    program = module(
        f"def bad = 1 // 0 {FAC} def f(n) = if n == 0 then bad else n * f(n - 1)"
    ).program
    comparison = compare(program.functions["f"], program.functions["fac"], program, Budget())
    assert Extraction(comparison, ()).rewritten(0, program) is None


@pytest.mark.parametrize("step", ["n", "hidden(n)"], ids=["standing still", "not in reach"])
def test_a_step_that_cannot_work_is_not_borrowed(step):
    memory = Memory(entries_of("other.rps", f"def s(n) = if n == 0 then 0 else n + s({step})"))
    sources = {"main.rps": "trace g(n) = if n == 0 then 1 else n * ..."}
    assert analyse(sources, "main.rps", setting=Setting(lambda: memory)).choices == {}


def test_retrieval_ignores_names_and_the_order_of_arguments():
    wanted = module("def f(k) = if k == 0 then 7 else other(f(k - 1), k)").program.definitions[0]
    found = Memory(entries_of("known.rps", KNOWN)).retrieve(features_of(wanted), 2)
    assert {entry.definition.name for _, entry in found} == {"fac", "nsum"}


def test_the_memory_is_ordered_by_subsumption():
    memory = Memory([*bundled_schemes().entries, *entries_of("known.rps", KNOWN)])
    above = {
        e.definition.name: [a.definition.name for a in own]
        for e, own in memory.generalisations(Budget()).items()
    }
    assert (above["squares"], above["map"], above["fold_right"]) == (["map"], ["fold_right"], [])
    assert above["fac"] == above["times"] == ["count_down"]
    assert len(list(commands.hierarchy(memory, Budget()))) >= len(memory.entries)
