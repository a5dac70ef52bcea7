"""Regular expressions: their values, their Python, and the bound on their work."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refold.budget import Budget, Exhausted
from refold.languages.python.interface import Declared, Role
from refold.languages.python.writing.bodies import Manner, write
from refold.languages.python.writing.site import Site
from refold.languages.python.writing.trial import Trial
from refold.primitives.application import apply_primitive
from refold.terms.loops import loop_over
from refold.terms.program import Definition, Example, Program
from refold.terms.term import NONE, Lit, Op, Var, app
from refold.terms.values import Refused, from_python, to_python

TEXT, PATTERN = Var("text"), Var("pattern")


def call(name, *args, budget=None):
    return to_python(apply_primitive(name, tuple(map(from_python, args)), budget or Budget()))


def written(term, *parameters):
    """The code for a function with this body, and its trial."""
    names = tuple(parameter.name for parameter in parameters)
    function = Declared("f", "f", Role.FUNCTION, names, len(names))
    site = Site(function, (function,), (), ())
    example = Example("f", (Lit("a"),) * len(names), Lit("a"))
    body = write([Definition.of("f", parameters, term)], Program(), [example], site, Manner())
    return body.code, Trial(body, site, Program(), (), Budget())


@pytest.mark.parametrize(
    ("name", "args", "value"),
    [
        ("re.findall", (r"#(\w+)", "#a b #c"), ["a", "c"]),
        ("re.sub", (r"(\d)", r"<\1>", "a1"), "a<1>"),
        ("re.split", (r"[,;]\s*", "a, b;c"), ["a", "b", "c"]),
        ("re.fullmatch", (r"\d", "1a"), False),
        ("re.match", (r"\d", "1a"), True),
        ("re.search", (r"\d", "a1"), True),
        ("re.first", (r"=(\d+)", "a=12 b=3"), "12"),
        ("re.extract", (r"=(\d+)", "a=12", 0, ""), "=12"),
        ("re.extract", (r"=(\d+)", "a", 1, None), None),
    ],
)
def test_the_evaluator_and_python_give_the_value(name, args, value):
    assert call(name, *args) == value
    _, trial = written(app(name, *map(from_python, args)), TEXT)
    assert trial.outcome([Lit("")]) is from_python(value)


@pytest.mark.parametrize(
    ("pattern", "literal"),
    [(r"\d+", r'r"\d+"'), (r'"(\w*)"', r"""r'"(\w*)"'"""), ("['\"]", "'[\\'\"]'"), ("\n", r'"\n"')],
)
def test_a_pattern_is_a_raw_string_where_it_can_be(pattern, literal):
    code, _ = written(app("re.findall", Lit(pattern), TEXT), TEXT)
    assert code == f"return re.findall({literal}, text)"


def test_a_comprehension_can_run_over_an_extracted_text():
    item, digits = Var("item"), app("re.extract", Lit(r"\d+"), TEXT, Lit(0), Lit(""))
    _, trial = written(loop_over(Op.MAP, item, app("int", item), app("list", digits)), TEXT)
    assert trial.outcome([Lit("a12 3")]) is from_python([1, 2])


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("(a+)+b", "a" * 60),
        ("(a|aa)*b", "a" * 80),
        ("(?i)(A|[a-c]a?)*!", "a" * 80),
        ("(a*)*b", "a" * 60),
        ("(?=(a+)+b)", "a" * 60),
        ("(?:a?){40}a{40}", "a" * 40),
        (r"(a+)(\1+)+b", "a" * 90),
        (".*.*.*.*.*.*!", "a" * 300),
    ],
)
def test_a_pattern_that_may_take_too_long_is_refused(pattern, text):
    with pytest.raises(Refused, match=f"may take too long on a text of {len(text)} characters"):
        call("re.findall", pattern, text)


@pytest.mark.parametrize(
    "term",
    [
        app("re.fullmatch", PATTERN, TEXT),
        app("re.match", PATTERN, TEXT),
        app("re.search", PATTERN, TEXT),
        app("re.split", PATTERN, TEXT),
        app("re.first", PATTERN, TEXT),
        app("re.sub", PATTERN, Lit(""), TEXT),
        app("re.extract", PATTERN, TEXT, Lit(0), NONE),
    ],
)
def test_a_trial_refuses_it_too(term):
    _, trial = written(term, PATTERN, TEXT)
    assert trial.outcome([Lit("(a+)+b"), Lit("aab")]) is not None
    assert trial.outcome([Lit("(a+)+b"), Lit("a" * 60)]) is None


@pytest.mark.parametrize(
    "pattern",
    [r"[a-z]+(_[a-z]+)*", r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+", r"(\w)\1+", r'"(?:[^"\\]|\\.)*"'],
)
def test_everyday_patterns_work_on_long_texts(pattern):
    text = 'see snake_case_name, "a \\" b" or kim@mail.example.org ' * 30
    assert call("re.findall", pattern, text) == re.findall(pattern, text)


def test_backtracking_is_paid_for():
    with pytest.raises(Exhausted):
        call("re.search", "(a+)+b", "a" * 20, budget=Budget(steps=10_000))


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (("(", "", "a"), "the pattern is not valid"),
        (("a", r"\2", "a"), "the replacement is not valid"),
        (("a", r"\g<x>", "a"), "the replacement is not valid"),
        (("a" * 1001, "", "a"), "more than 1,000 characters"),
        (("", "x" * 2000, "a" * 2000), "more than 1,000,000 characters"),
        (("a", 1, "a"), "does not apply"),
    ],
)
def test_bad_arguments_are_refused_with_a_reason(args, reason):
    with pytest.raises(Refused, match=reason):
        call("re.sub", *args)


PARTS = "a b . ( ) (?: (?= (?<!a) (?> | * + ? {2,3} ^ $ [ab] \\b \\1 (?i:A) (?(1)a|b) (?!)"


@settings(max_examples=200, derandomize=True)
@given(
    st.lists(st.sampled_from(PARTS.split()), max_size=5).map("".join), st.text("ab ", max_size=6)
)
def test_on_short_texts_only_invalid_patterns_are_refused(pattern, text):
    try:
        expected = re.findall(pattern, text)
    except re.error:
        with pytest.raises(Refused, match="not valid"):
            call("re.findall", pattern, text)
    else:
        assert call("re.findall", pattern, text) == expected
