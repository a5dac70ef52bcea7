"""What is said of a trace that has one slip, or that is only too short."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from refold.budget import Budget
from refold.synthesis.by_folding import fold_evidence
from refold.synthesis.folding.diagnosis import BrokenPattern, TooShort
from refold.synthesis.task import Scheme, Task
from slips import SCHEMES, cut_short, paths_in, segment_of, slips, unfolded
from support import findings

SMALL = [kind for kind in SCHEMES if kind not in ("tree", "branches", "nested", "mutual")]
"""The traces of the other kinds grow quickly, and get fewer segments."""


def outcome(trace):
    return fold_evidence(Task("main", (trace,)), Budget())


def marked(text):
    found = findings(text)
    assert {finding.code for finding in found} == {"trace-irregular"}
    return [text[finding.span.start : finding.span.end] for finding in found]


@pytest.mark.parametrize("kind", SCHEMES)
@settings(max_examples=5)
@given(data=st.data())
def test_a_slip_after_the_first_segment_is_among_the_marks(kind, data):
    trace, starts = unfolded(SCHEMES[kind], data.draw(st.integers(3, 5 if kind in SMALL else 3)))
    if data.draw(st.booleans()):
        trace = cut_short(trace, starts)
    assume(isinstance(outcome(trace), Scheme))
    first = 3 if kind == "mutual" else 2  # functions that take turns fold as one
    level = data.draw(st.integers(first, max(starts.values())))
    places = [p for p in paths_in(trace.body) if starts[segment_of(p, starts)] == level]
    choices = [(path, slipped) for path in places for slipped in slips(trace, path).values()]
    path, slipped = choices[data.draw(st.integers(0, len(choices) - 1))]
    result = outcome(slipped)
    assume(not isinstance(result, Scheme))  # a slip may give the trace of another scheme
    assert isinstance(result.diagnosis, BrokenPattern)
    marks = [suspect.mismatch.path for suspect in result.diagnosis.suspects]
    assert any(path[: len(mark)] == mark or mark[:-1] == path for mark in marks)
    assert len(marks) <= 3


@pytest.mark.parametrize("kind", SCHEMES)
def test_a_right_trace_folds_or_is_too_short(kind):
    for depth in 1, 2, 3:
        result = outcome(unfolded(SCHEMES[kind], depth)[0])
        assert isinstance(result, Scheme) or isinstance(result.diagnosis, TooShort)


@pytest.mark.parametrize(
    ("conditions", "marks"),
    [
        ("p(x) p(h(x)) p(g(g(x)))", ["p(h(x))", "p(g(g(x)))"]),
        ("p(x) p(h(x)) p(g(g(x))) p(g(g(g(x))))", ["p(h(x))"]),
        ("p(x) p(x) p(g(g(x))) p(g(g(g(x)))) p(g(g(g(g(x)))))", ["p(x)"]),
        ("p(x) q(g(x)) p(g(g(x)))", ["q(g(x))"]),
        ("q(x) p(g(x)) p(g(g(x)))", ["q(x)"]),
    ],
)
def test_each_segment_that_may_be_the_slip_is_marked(conditions, marks):
    segments = conditions.split()
    body = "".join(f"if {condition} then a else f(" for condition in segments)
    assert marked(f"trace main(x) = {body}...{')' * len(segments)}") == marks


@pytest.mark.parametrize(
    ("body", "slip"),
    [
        # A wrong value all through the segment, and a segment that was copied and not changed.
        ("if p(n) then n else if p(h(n)) then h(n) else if p(g(g(n))) then g(g(n))", "p(h(n))"),
        ("if p(n) then f(n) else if p( n) then f(n) else if p(g(g(n))) then f(g(g(n)))", "p( n)"),
        ("if p(n) then a else f(if p(g(n)) then f(if p(g(g(n))) then a) else a)", "p(g(n))"),
        ("if n=0 then 1 else n * (if n=1 then 7 else (n-1) * (if n=2 then 1))", "7"),
        ("if n=0 then 1 else n * (if n=1 then 1 else (n+1) * (if n=2 then 1))", "(n+1)"),
        ("if n=0 then 1 else if n=1 then 1+1 else if n=2 then 2*(1*1)", "1+1"),
        ("if p(n) then 1 else if p(g(n)) then 5 else if p(g(g(n))) then 3", "5"),
        ("if n=0 then 1 else if m=1 then 1*1 else if n=2 then 2*(1*1)", "m=1"),
        (
            "if n=[] then 0 else n[0] + (if n[1:]=[] then 0 else n[5] + (if n[2:]=[] then 0))",
            "n[5]",
        ),
    ],
)
def test_a_slip_in_the_second_of_three_segments(body, slip):
    assert slip in marked(f"trace main(n) = {body}")


def test_a_long_trace_does_not_take_in_its_second_segment_as_an_initial_part():
    text = """trace main(x, a) = if p(x) then a
      else if p(g(x)) then h(x, a)
      else if p(g(g(x))) then h(h(a, x), g(x))
      else if p(g(g(g(x)))) then h(h(h(a, x), g(x)), g(g(x)))
      else if p(g(g(g(g(x))))) then h(h(h(h(a, x), g(x)), g(g(x))), g(g(g(x))))"""
    assert marked(text) == ["h(x, a)"]
