"""The Python that is written for a scheme computes what the scheme does."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refold.budget import Budget
from refold.evaluation.evaluator import value_within
from refold.languages.python.interface import Declared, Role
from refold.languages.python.writing.bodies import Body, Manner, write
from refold.languages.python.writing.site import Site
from refold.languages.python.writing.trial import Trial
from refold.terms.program import Example, Program
from refold.terms.term import App
from refold.terms.values import from_python, to_python
from support import module

SITE = Site(FUNCTION := Declared("f", "f", Role.FUNCTION, ("items", "k"), 2), (FUNCTION,), (), ())


def templates(*forms, **holes):
    return st.builds(lambda form, **own: form.format(**own), st.sampled_from(forms), **holes)


numbers = st.sampled_from(["x", "k", "1", "x * k", "x - 2", "abs(x)", "len(xs)", "max(x, k)"])
tests = templates("{a} > {b}", "{a} == {b}", "{a} % 2 == 0", "x in xs", a=numbers, b=numbers)
STEPS = {
    "0": ["{a} + R", "R - {a}", "{a} - R", "R * 2 + {a}", "max({a}, R)", "{a}", "R"],
    "1": ["{a} * R", "R * {a}", "R"],
    "[]": ["[{a}, *R]", "R + [{a}]", "[{a}, {b}, *R]", "[{a}] + R + [{b}]", "R", "[]", "xs"],
    "[k]": ["[{a}, *R]", "R + [{a}]", "R"],
    "True": ["{t} and R", "R and {t}", "not R", "False", "R"],
    "False": ["{t} or R", "True", "R"],
    '""': ["str({a}) + R", 'R + "-" + str({a})', "R"],
    "{}": ["R | {{x: {a}}}", "R"],
}


@st.composite
def schemes(draw):
    base = draw(st.sampled_from(list(STEPS)))
    step = templates(*STEPS[base], a=numbers, b=numbers, t=tests)
    body = draw(step | templates("if {t} then {a} else {b}", t=tests, a=step, b=step))
    return draw(
        st.sampled_from(
            [
                f"def f([], k) = {base} def f([x, *xs], k) = {body.replace('R', 'f(xs, k)')}",
                f"def f([], k) = {base} def f([x, *xs], k) = {body.replace('R', 'f(xs, k + 1)')}",
                f"def f([], k) = {base} def f([x], k) = {base}"
                f" def f([x, y, *xs], k) = {body.replace('R', 'f(xs, k)')}",
                f"def f(xs, k) = g(xs, k, {base}) def g([], k, acc) = acc"
                f" def g([x, *xs], k, acc) = g(xs, k, {body.replace('R', 'acc')})",
                f"def f(xs, x) = if x <= 0 then {base.replace('k', '3')}"
                f" else {body.replace('k', '3').replace('R', 'f(xs, x - 1)')}",
            ]
        )
    )


@settings(max_examples=300)
@given(schemes(), st.booleans(), st.lists(st.integers(-3, 6), max_size=6), st.integers(0, 4))
def test_the_python_and_the_term_agree(text, keeps_recursion, items, k):
    scheme = module(text).program.definitions
    inputs = from_python(items), from_python(k)
    output = value_within(100_000, App("f", inputs), Program(scheme), Budget())
    manner = Manner(keeps_recursion)
    body = write(scheme, Program(), [Example("f", inputs, output)], SITE, manner)
    scope = {own: __import__(name) for own, name in body.imports}
    exec("def f(items, k):\n    " + body.code.replace("\n", "\n    "), scope)
    given = list(items)
    assert scope["f"](given, k) == to_python(output) and given == items


@pytest.mark.parametrize(
    "code",
    [
        "return k ** k ** k",
        "return sum(range(k ** 9))",
        "return len([0] * k ** 9)",
        "return math.prod([k ** k] * k ** 3)",
        "return len(list(itertools.product(range(k * k), repeat=3)))",
        "return round(k, -k ** 9) or k ** k ** k",
        "text = 'ab'\nwhile True:\n    text += text",
        "text = 'ab'\nwhile True:\n    text = text.replace('a', text + 'a')",
        "xs = [1]\nwhile True:\n    xs.extend(xs)",
    ],
)
def test_no_single_operation_outlasts_the_budget_of_a_trial(code):
    body = Body(code, (("itertools", "itertools"), ("math", "math")), (False, 0, 0))
    budget, outcome = Budget(), None
    with budget.at_most(100_000):
        outcome = Trial(body, SITE, Program(), (), budget).outcome(
            [from_python([]), from_python(30)]
        )
    assert outcome is None
