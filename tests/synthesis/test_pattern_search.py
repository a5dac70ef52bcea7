"""The specialists for regular expressions find the pattern that a person would write."""

import re
from dataclasses import dataclass, field
from itertools import islice
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refold.analysis.analyse import analyse
from refold.analysis.finding import apply_edits
from refold.analysis.setting import Setting
from refold.budget import Budget
from refold.primitives.application import apply_primitive
from refold.synthesis.search.specialists.goal import Piece
from refold.synthesis.search.specialists.patterns.enumeration import short_patterns
from refold.synthesis.search.specialists.patterns.layouts import cheapest_first
from refold.synthesis.search.specialists.patterns.lists import (
    counts,
    first_matches,
    lists_of_numbers,
    lists_of_texts,
)
from refold.synthesis.search.specialists.patterns.parts import Pattern
from refold.synthesis.search.specialists.patterns.predicates import predicates
from refold.synthesis.search.specialists.patterns.shapes import shapes
from refold.synthesis.search.specialists.patterns.substitutions import substitutions
from refold.terms.frozen import frozen
from refold.terms.term import App, Lit, Op, Var, app, subterms
from refold.terms.types import FLOAT, INT, STR, list_of

S = Var("s")
TEXTS = st.text("aBc19 -_.]^\\\n(é", max_size=8)


@dataclass
class FlatPrices:
    suggested: tuple = ()

    def operation(self, _head):
        return 6

    def literal(self, value):
        return 3 * len(str(value))


@dataclass
class PlainGoal:
    """A goal with variables that hold text, and prices that do not depend on any counts."""

    columns: dict
    outputs: tuple = ()
    prices: FlatPrices = field(default_factory=FlatPrices)
    type_: object = STR
    effort: int = 50_000
    is_task: bool = True
    budget: Budget = field(default_factory=Budget)

    def variables(self, _type):
        return [Piece(Var(name), 2, tuple(values)) for name, values in self.columns.items()]

    def literal(self, value):
        return Piece(Lit(value), self.prices.literal(value))

    def apply(self, head, *args):
        return Piece(App(head, tuple(arg.term for arg in args)), 6 + sum(arg.cost for arg in args))

    def new_variable(self, wish):
        return Var(wish)


def found(specialist, function, texts, suggested=(), type_=STR):
    """The terms of the pieces, cheapest first."""
    outputs = tuple(tuple(own) if type(own) is list else own for own in map(function, texts))
    goal = PlainGoal({"s": texts}, outputs, FlatPrices(suggested), type_)
    return [piece.term for piece in sorted(specialist(goal), key=lambda piece: piece.cost)]


def value(term, text):
    if term is S:
        return Lit(text)
    if isinstance(term, Lit):
        return term
    return apply_primitive(term.head, tuple(value(arg, text) for arg in term.args), Budget())


@pytest.mark.parametrize(
    ("pattern", "texts"),
    [
        (r"[A-Z]+-\d+", ["seat AB-4, row 2", "QRS-17 or T-230"]),
        (r"#(\w+)", ["so #tired of #rain!", "plain", "#go on"]),
        (r"\[([^\]]*)\]", ["a [b c] d [e]", "[x-1] y"]),
        (r'src="([^"]*)"', ['<img src="/x" id="k">', '<img alt="b" src="c.png">']),
        (r"\d{4}-\d{2}-\d{2}", ["2031-01-05 to 2032-02-11", "1999-12-31, room 4-2"]),
        (r"\S+@\S+", ["to ann@site.org or b.c@mail.co.uk now", "me: joe@x.com"]),
        (r"[A-Za-z]+|\d+", ["ab12cd", "7x"]),
        (r"[A-Z]{2,}", ["The NASA and EU deal", "I saw a UFO"]),
    ],
)
def test_the_cheapest_pattern_for_a_list(pattern, texts):
    best, *_ = found(lists_of_texts, lambda s: re.findall(pattern, s), texts)
    assert best is app("re.findall", Lit(pattern), S)


def test_a_mentioned_number_decides_between_bounds():
    def long_words(s):
        return re.findall(r"\w{5,}", s)

    texts = ["an orange or a banana", "the kitchen is far"]
    assert found(lists_of_texts, long_words, texts, (5,))[0].args[0] is Lit(r"\w{5,}")


def test_classes_that_the_examples_do_not_tell_apart_are_rivals():
    terms = found(lists_of_texts, lambda s: re.findall(r"\w+", s), ["one, two!", "Go; now"])
    assert {term.args[0].value for term in terms} >= {r"\w+", "[A-Za-z]+"}


def test_a_list_of_what_lies_between_separators():
    best, *_ = found(lists_of_texts, lambda s: re.split(r"[,;]\s*", s), ["a b, c;d", "x;  y z,w"])
    assert frozen(value(best, "p.q; r,s t")) == ("p.q", "r", "s t")


def test_a_variable_may_be_the_pattern_but_is_not_run_if_it_is_too_slow():
    goal = PlainGoal({"s": ["ab1", "c22"], "p": ["[a-z]", r"\d+"]}, (("a", "b"), ("22",)))
    assert app("re.findall", Var("p"), S) in [piece.term for piece in lists_of_texts(goal)]
    goal = PlainGoal({"s": ["a" * 80], "p": ["(a+)+b"]}, (("c",),))
    assert not list(lists_of_texts(goal))


@pytest.mark.parametrize(
    ("pattern", "number", "texts"),
    [
        (r"\d+", int, ["4 of 15", "b007"]),
        (r"-?\d+", int, ["from -5 to 12", "x=3"]),
        (r"(\d+)%", int, ["up 5% in 2020, 12% later", "3 of 100%"]),
        (r"\d+(?:\.\d+)?", float, ["2.5 kg and 3 l", "about 3.14."]),
    ],
)
def test_a_list_of_numbers(pattern, number, texts):
    def numbers(s):
        return [number(numeral) for numeral in re.findall(pattern, s)]

    type_ = list_of(INT if number is int else FLOAT)
    best, *_ = found(lists_of_numbers, numbers, texts, type_=type_)
    assert app("re.findall", Lit(pattern), S) in subterms(best)


@pytest.mark.parametrize(
    ("method", "pattern", "texts", "suggested"),
    [
        ("fullmatch", r"\d+:\d+:\d+", ["1:4:2", "10:0:25", "1:4", "1:x:0"], ()),
        ("fullmatch", "#[0-9a-fA-F]{6}", ["#ff00aa", "#12AB9f", "#fff", "#gg0011"], (6,)),
        ("fullmatch", r"[A-Za-z_]\w*", ["foo", "_bar1", "Baz_2", "1x", "a-b"], ()),
        ("fullmatch", r"\w+(?:-\w+)*", ["my-post", "a-to-z", "hi", "a--b", "-a"], ()),
        ("search", r"\d$", ["ab1", "2-2", "1ab", "a1b"], ()),
        ("search", "x.*y$", ["x12y", "-xy", "xy2", "2y"], ("x", "y")),
    ],
)
def test_the_cheapest_pattern_for_a_predicate(method, pattern, texts, suggested):
    best, *_ = found(predicates, lambda s: bool(getattr(re, method)(pattern, s)), texts, suggested)
    assert best is app(f"re.{method}", Lit(pattern), S)


@pytest.mark.parametrize(
    ("pattern", "replacement", "texts"),
    [
        (r"\s+", " ", ["a   b  c", " x  y "]),
        (r"[^\w\s]", "", ["Hi, there!", "it's 5 o'clock."]),
        (r"\D", "", ["(555) 123-4567", "+1 800 55"]),
        (r"\d", "*", ["pin 1234", "a1b22"]),
        (r"\d+", r"[\g<0>]", ["see 12 and 3", "p4"]),
        (r"\W+", "\\\\", ["a/b c", "d, e"]),
        ("<[^>]*>", "", ["<b>Hi</b> you", 'a <a href="x">link</a>']),
        (r"\s*\([^)]*\)", "", ["tea (hot) and cake (2 slices)", "go (now) home"]),
        ("(?<!^)(?=[A-Z])", " ", ["fontSize", "BorderTopWidth"]),
        (r"\b0+(?=\d)", "", ["007 and 010", "1.02.300"]),
        (r"(.)\1+", r"\1", ["aabbbc", "hello  you"]),
    ],
)
def test_the_cheapest_substitution(pattern, replacement, texts):
    best, *_ = found(substitutions, lambda s: re.sub(pattern, replacement, s), texts)
    assert best is app("re.sub", Lit(pattern), Lit(replacement), S)


@pytest.mark.parametrize(
    ("function", "texts"),
    [
        (
            lambda s: re.sub("(?<!^)(?=[A-Z])", "-", s).lower(),
            ["fontSize", "BorderTopWidth", "lineHeight2"],
        ),
        (
            lambda s: "+".join(re.findall(r"\w+", s.lower())),
            ["Why not?", " Tea,  for 2 ", "(A) b: C9!"],
        ),
    ],
)
def test_a_substitution_with_a_change_of_case(function, texts):
    *shown, unseen = texts
    assert value(found(substitutions, function, shown)[0], unseen) is Lit(function(unseen))


def test_a_first_match_with_a_default():
    def year(s):
        return next(iter(re.findall(r"\d{4}", s)), "?")

    best, *_ = found(first_matches, year, ["3 May 1999 or 2001", "b. 1850", "at 12"])
    assert best is app("re.extract", Lit(r"\d{4}"), S, Lit(0), Lit("?"))


def test_a_count_of_matches():
    best, *_ = found(counts, lambda s: len(re.findall(r"\d+", s)), ["1 22 333", "a1b", "none"])
    assert best is app("len", app("re.findall", Lit(r"\d+"), S))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(TEXTS, min_size=1, max_size=3))
def test_each_shape_is_a_valid_pattern(texts):
    for layout in shapes(PlainGoal({}), texts):
        for pattern in islice(cheapest_first(layout), 3):
            assert re.compile(pattern.text).groups == 0


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=3), st.sampled_from("-a\\. "))
def test_each_piece_gives_the_outputs(rows, mark):
    texts = [first + mark + second for first, second in rows]
    functions = [
        (substitutions, lambda s: s.replace(mark, "")),
        (substitutions, lambda s: re.sub(r"\W+", "_", s.lower())),
        (lists_of_texts, lambda s: tuple(s.split(mark))),
        (first_matches, lambda s: s.partition(mark)[2]),
        (predicates, lambda s: len(s) % 2 == 0),
    ]
    for specialist, function in functions:
        for term in found(specialist, function, texts):
            assert [frozen(value(term, text)) for text in texts] == list(map(function, texts))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.text("ab1 ", max_size=5), min_size=2, max_size=5, unique=True))
def test_the_enumeration_agrees_with_python(texts):
    goal = PlainGoal({}, prices=FlatPrices(("a", "b", 2)))
    for pattern in short_patterns(goal, texts[:1], texts[1:], 15):
        assert [text for text in texts if re.search(pattern.text, text)] == texts[:1]


@given(st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=3), max_size=3))
def test_a_layout_gives_each_pattern_once_in_order_of_cost(costs):
    layout = [[Pattern(cost, str(i)) for i, cost in enumerate(sorted(own))] for own in costs]
    patterns = list(cheapest_first(layout))
    assert len({pattern.text for pattern in patterns}) == len(patterns) == prod(map(len, costs))
    assert [pattern.cost for pattern in patterns] == sorted(pattern.cost for pattern in patterns)


def test_a_stub_is_filled_with_a_raw_pattern():
    stub = (
        "def codes(line):\n    ...\n\n\n"
        "assert codes('seat AB-4, row 2') == ['AB-4']\n"
        "assert codes('(QRS-17) or T-230') == ['QRS-17', 'T-230']\n"
    )

    def run(job):
        return job.run(Budget(1_000, steps=300_000))

    findings = analyse({"m.py": stub}, "m.py", run, Setting(hints=False)).findings
    (body,) = (finding for finding in findings if finding.code == "body-found")
    assert r'return re.findall(r"[A-Z]+-\d+", line)' in apply_edits(stub, body.fixes[0].edits)


def test_a_literal_needs_no_pattern():
    best, *_ = found(substitutions, lambda s: s.replace(".", "/"), ["a.b c", "d,e.f.g"])
    assert best is app("replace", S, Lit("."), Lit("/"))
    best, *_ = found(predicates, lambda s: "z" in s, ["a z.", "9z", "ab 9."], ("z",))
    assert best is app(Op.IN, Lit("z"), S)
