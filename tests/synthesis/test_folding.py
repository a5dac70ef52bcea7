import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refold.budget import Budget, StopReason
from refold.evaluation.unfolding import unfold
from refold.evaluation.verification import failure
from refold.synthesis.folding.diagnosis import TooShort
from refold.synthesis.jobs import Folding
from refold.synthesis.task import Scheme, Task
from refold.terms.program import Program, Trace
from refold.terms.term import OMEGA, App, Op
from refold.terms.walk import put
from strategies import schemes
from support import fixed, module, run

CLEAR = "def main(x, s) = if cleartop(x) then s else puttable(topof(x), main(topof(x), s))"


def trace_of(scheme, depth):
    program = module(scheme).program if isinstance(scheme, str) else Program(scheme)
    return unfold("main", depth, program, Budget())


def outcome(trace):
    return Folding(Task("main", (trace,))).run(Budget()).outcome


def assert_same_function(scheme, learned, depth):
    assert isinstance(learned, Scheme), learned
    assert failure(trace_of(scheme, depth), Program(learned.definitions), Budget()) is None


@settings(max_examples=60)
@given(schemes())
def test_folding_inverts_unfolding(scheme):
    depth = 8 if "other" in scheme[1].mentions else 5
    assert_same_function(scheme, outcome(trace_of(scheme, depth)), depth + 2)


@given(st.randoms(use_true_random=False))
def test_traces_cut_at_uneven_depths(random):
    scheme = "def main(x, y) = if stop(x) then y else k(main(p(x), g(y)), x, main(q(x), y))"

    def cut(term, level):
        if term.head is Op.IF and level >= 3 and random.random() < 0.5:
            return OMEGA
        return term.with_args(cut(arg, level + (term.head is Op.IF)) for arg in term.args)

    whole = trace_of(scheme, 6)
    assert_same_function(scheme, outcome(Trace("main", whole.parameters, cut(whole.body, 0))), 8)


@pytest.mark.parametrize(
    "scheme",
    [
        CLEAR,
        "def main(n, a, b) = if n == 0 then a else main(n - 1, b, a + b)",
        "def main(n) = if n == 0 then 0 else if n == 1 then 1 else main(n - 1) + main(n - 2)",
        "def main(a, b) = if b == 0 then a else main(b, a % b)",
        "def main(f, xs) = if xs == [] then [] else [f(xs[0]), *main(f, xs[1:])]",
        "def main(x, unused) = if p(x) then Ω else if q(x) then x else main(g(x), unused)",
        "def main(x) = pair(x, main(g(x)))",
        "def main(n, a, b, c) = if n == 0 then [] else"
        " main(n - 1, a, c, b) + [(a, b)] + main(n - 1, c, b, a)",
    ],
)
def test_the_very_definition_comes_back(scheme):
    assert outcome(trace_of(scheme, 4)).definitions == module(scheme).program.definitions


def test_functions_that_call_each_other_and_themselves():
    scheme = """
    def main(x) = if p(x) then a() else f(main(l(x)), other(r(x)))
    def other(x) = if q(x) then b() else g(other(l(x)), main(r(x)), x)
    """
    learned = outcome(trace_of(scheme, 5))
    assert_same_function(scheme, learned, 7)
    assert len(learned.definitions) == 2


def test_a_long_trace():
    assert outcome(trace_of(CLEAR, 400)).definitions == module(CLEAR).program.definitions


@pytest.mark.parametrize(("depth", "missing"), [(1, 2), (2, 1)])
def test_a_short_trace_says_how_much_is_missing(depth, missing):
    diagnosis = outcome(trace_of(CLEAR, depth)).diagnosis
    assert isinstance(diagnosis, TooShort) and diagnosis.missing == missing
    assert isinstance(outcome(trace_of(CLEAR, depth + missing)), Scheme)


@given(st.integers(5, 9), st.data(), st.sampled_from([(0,), (1,), (2, 0)]))
def test_a_slip_is_located(depth, data, inside):
    path = (2, 1) * data.draw(st.integers(1, depth - 1)) + inside
    whole = trace_of(CLEAR, depth)
    broken = Trace("main", whole.parameters, put(whole.body, path, App("slip")))
    diagnosis = outcome(broken).diagnosis
    assert [suspect.mismatch.path for suspect in diagnosis.suspects] == [path]


def test_a_slip_in_a_tree_is_not_made_a_parameter():
    whole = trace_of(
        "def main(x, s) = if p(x) then s else g(main(l(x), s), x, main(r(x), h(s)))", 7
    )
    path = (2, 2, 2, 2, 1)
    diagnosis = outcome(
        Trace("main", whole.parameters, put(whole.body, path, App("slip")))
    ).diagnosis
    assert [suspect.mismatch.path for suspect in diagnosis.suspects] == [path]


def test_learning_stops_with_its_budget():
    job = Folding(Task("main", (trace_of(CLEAR, 50),)))
    assert job.run(Budget(steps=10)).stop is StopReason.STEPS
    cancelled = Budget()
    cancelled.cancel()
    assert job.run(cancelled).stop is StopReason.CANCELLED


EVIDENCE_CALL_VALUE = """
trace f(n) = if n=0 then 1 else if n=1 then 1*1 else if n=2 then 1*(2*1)
  else if n=3 then 1*(2*(3*1)) ? f(6) ? 720;
trace f(b, n) = if n=0 then 1 else if n=1 then b*1 else if n=2 then b*(b*1) ? f(3, 4) ? 81;
trace f(n) = if n=0 then 1 else n * (if n-1=0 then 1 else (n-1) * (if n-2=0 then 1)) ? f(5) ? 120;
trace f(n) = if n=0 then 1 else n * (if n=1 then 1 else (n-1) * (if n=2 then 1)) ? f(5) ? 120;
trace f(v) = if v==[] then 0 else v[0] + (if v[1:]==[] then 0 else v[1] + (if v[2:]==[] then 0))
  ? f([1, 2, 3, 9]) ? 15;
trace f(v) = if v==[] then 0 else if v[1:]==[] then v[0] else if v[2:]==[] then v[0]+v[1]
  else if v[3:]==[] then v[0]+v[1]+v[2] ? (f([]), f([1, 2, 3, 9])) ? (0, 15);
trace f(n) = if n=0 then 0 else n%10 + (if n//10=0 then 0 else n//10%10 + (if n//100=0 then 0))
  ? f(98765) ? 35;
example f(0) = 1 example f(3) = 3*2*1 ? f(5) ? 120;
example f(2, 3) = 2*2*2 ? f(3, 4) ? 81;
example f(5, 3) = 5+5+5 ? f(4, 6) ? 24;
example f(3) = 3·2·1·1 ? f(5) ? 120;
example f(3) = 5 + (3 + (1 + 0)) ? f(7) ? 49;
example f(0) = 1 example f(1) = 1 * f(0) example f(2) = 2 * f(1) ? f(5) ? 120;
example f([4, 9, 6]) = 4 + 9 + 6 ? f([1, 2, 3, 4]) ? 10;
example f(472) = 2 + (7 + (4 + 0)) ? f(1991) ? 20;
example f(4) = ((1 + 0) + 1) + (1 + 0) ? f(10) ? 55;
example f([]) = [] example f([1, 2, 3]) = [3, 2, 1] ? f([7, 9, 0, 4]) ? [4, 0, 9, 7]
"""


@pytest.mark.parametrize("case", EVIDENCE_CALL_VALUE.split(";"))
def test_flat_traces_and_worked_examples(case):
    text, call, value = case.split("?")
    assert run(fixed(text), call) == value.strip()
