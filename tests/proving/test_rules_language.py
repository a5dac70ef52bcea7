"""Reading `.rules`: it never raises, and says what is wrong and where."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refold.analysis.analyse import analyse
from refold.analysis.setting import Setting
from refold.languages.parsing import MAX_CHARACTERS
from refold.languages.rules.module import load
from refold.languages.rules.syntax import KEYWORDS

SOUP = """if where then with late as means symmetric at given prove plane geometry length
    ( ) , = != ` " # a b c A B C 1 -2.5 1e999 é \ufeff \0
    s(A,B) p(A) p(a) eqs(a,b,a,c) eqs(A,B,A,C) triangle(A,B,C) a(0,1) exist(a,1)"""
WORDS = [*KEYWORDS, *SOUP.split(), "\n", "\r\n"]
PLAIN = "predicate p(X) predicate q(X, Y) "


def faults(text, **others):
    sources = {"main.rules": text} | {f"{name}.rules": other for name, other in others.items()}
    found = load(sources, "main.rules").faults
    return [(f.code, text[f.span.start : f.span.end], f.message) for f in found]


def check(text):
    report = analyse({"a.rules": text}, "a.rules", lambda job: job.check(0.2), Setting(hints=False))
    assert all(0 <= f.span.start <= f.span.end <= len(text) for f in report.findings)


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join))
def test_any_text_is_read(text):
    check(text)
    check(f"import geometry {text}")


@settings(max_examples=120)
@given(st.sampled_from(["bow_tie", "circuit", "theory"]), st.randoms())
def test_a_damaged_file_is_read_and_checked(rules, name, random):
    theory = """model plane object s(A, B) as length symmetric s(B, A)
        object r(s(A, B), s(C, D)) as quotient condition t(A, B, C) as triangle
        predicate e(A, B, C, D) means s(A, B) = s(C, D) predicate k(A, B, N) means s(A, B) = N
        predicate q(A, B, C, D) means r(s(A, B), s(C, D)) = 1 symmetric q(C, D, A, B)
        rule one if e(A, B, C, D) where A != C, t(A, B, C) then q(A, B, C, D)
        chunk two if e(A, B, A, C), k(A, B, 1) then k(A, C, 1) with frequency(2)
        problem p at a(0, 0), b(1, 0), c(0, 1) given e(a, b, a, c), k(a, b, 1)
        prove q(a, c, a, b)"""
    tokens = re.findall(r"\w+|\W", theory if name == "theory" else rules.sample(name))
    names = [place for place, token in enumerate(tokens) if token.isalnum()]
    for _ in range(random.randint(1, 3)):
        tokens[random.choice(names)] = random.choice([tokens[random.choice(names)]] * 60 + WORDS)
    check("".join(tokens))


@pytest.mark.parametrize(
    ("text", "code", "marked", "fragment"),
    [
        ("import geometri", "bad-import", "geometri", "did you mean geometry?"),
        ('import "gone.rules"', "bad-import", '"gone.rules"', "no such file"),
        (PLAIN + "rule r if p(X) then q(X, Y)", "unknown-name", "Y", "does not occur"),
        (PLAIN + "rule r if p(X, X) then p(X)", "arity", "p(X, X)", "1 argument, not 2"),
        (PLAIN + "rule given if p(X) then p(X)", "duplicate", "given", "taken"),
        (PLAIN + "problem a prove p(x) problem a prove p(y)", "duplicate", "a", "another"),
        (PLAIN + "problem a given p(x)", "syntax", ")", "`prove`"),
        ("predicate p(X, Y) symmetric p(X, X)", "type", "p(X, X)", "another order"),
        ("model plane condition c(A, B, C) as midpoint", "type", "midpoint", "equality"),
        ("import olympiad problem a prove coll(a, b, b)", "type", "coll(a, b, b)", "twice"),
        ("import olympiad problem a prove s_angle(a, b, c, d)", "type", "d", "a number"),
        ("import geometry problem a at a(0, 0) prove exist(a, b)", "unknown-name", "b", "place"),
        ("predicate p(A, B, C, D, E, F, G, H, I)", "too-large", None, "8 arguments"),
        (
            "predicate p(A,B,C,D,E,F) symmetric p(B,A,C,D,E,F), p(B,C,D,E,F,A)",
            *("too-large", None, "720 orders"),
        ),
        ("predicate " + "f(" * 5000 + "X" + ")" * 5000, "too-large", "f", "two levels"),
        (PLAIN + "rule r if p(X)" + ", p(X)" * 100 + " then p(X)", "too-large", "r", "102 facts"),
        (
            PLAIN + f"rule r if {', '.join(f'p(X{n})' for n in range(17))} then p(X0)",
            *("too-large", "r", "17 variables"),
        ),
        (" " * (MAX_CHARACTERS + 1), "too-large", " ", "2,000,000"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_fault(text, code, marked, fragment):
    ((found, place, message),) = faults(text)
    assert (found, place) == (code, marked or place)
    assert fragment in message


def test_a_broken_problem_leaves_the_others():
    text = PLAIN + "problem a given p(x prove p(x) problem b given p(y) prove p(y)"
    assert [problem.name for problem, _ in load({"a": text}, "a").problems] == ["b"]


def test_imports_may_form_a_cycle_and_report_their_errors():
    assert faults('import "b.rules" predicate p(X)', b='import "main.rules"') == []
    ((code, _, message),) = faults('import "b.rules"', b="rule r if p(X) then p(X)")
    assert (code, message) == ("bad-import", "b.rules has an error: there is no predicate p")


def test_a_file_as_people_save_it(rules):
    text = rules.sample("bow_tie")
    other = "\ufeff" + text.replace("\n", "\r\n").replace("  ", "\t").replace("-1", "−1")
    assert [p for p, _ in rules.module(other).problems] == [
        p for p, _ in rules.module(text).problems
    ]


def test_a_problem_may_use_capitals_primes_and_the_words_of_the_language(rules):
    text = "import geometry problem p given eqs(A, A', at, rule) prove eqs(rule, at, A', A)"
    assert rules.attempt(text).proof


def test_a_chunk_may_have_counts_that_are_unknown(rules):
    text = PLAIN + "chunk c if p(X) then p(X) with spent(2), age(7), saved(5)"
    ((chunk, _),) = rules.module(text).chunks
    assert (chunk.frequency, chunk.utility) == (1, 3)
