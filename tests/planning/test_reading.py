"""PDDL as it is really written, and as it is miswritten."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refold.analysis.analyse import analyse
from refold.analysis.finding import Severity, apply_edits
from refold.analysis.setting import Setting
from refold.jobs import run_now
from refold.languages.pddl.forms import MAX_DEPTH
from refold.languages.pddl.plans import read_plan
from refold.languages.pddl.reader import domain_file, problem_file
from refold.languages.pddl.sections import MAX_CHARACTERS
from refold.planning.strips import Action, Literal

DOMAIN = """(define (domain post)
  (:requirements :typing :negative-preconditions)
  (:types letter town)
  (:constants home - town)
  (:predicates (at ?l - letter ?t - town) (lost ?l - letter))
  (:action send :parameters (?l - letter ?t - town)
    :precondition (and (at ?l home) (not (lost ?l)))
    :effect (and (at ?l ?t) (not (at ?l home)))))"""
PROBLEM = """(define (problem one) (:domain post)
  (:objects 1st - letter zürich - town) (:init (at 1st home)) (:goal (at 1st zürich)))"""
ADL = """(define (domain rich)
  (:action mend :parameters (?x - (either car van))
    :precondition (or (broken ?x) (exists (?y - car) (imply (broken ?y) (not (= ?x ?y)))))
    :effect (and (forall (?y - van) (when (broken ?y) (not (broken ?y))))
                 (increase (total-cost) (price ?x))))
  (:derived (fine ?x - car) (not (broken ?x)))
  (:functions (total-cost) - number (price ?x) - number)
  (:predicates (broken ?x) (fine ?x - car))
  (:types car van - vehicle)
  (:requirements :adl :derived-predicates :action-costs))"""


def found(path, **files):
    """Of files whose names have `_` for `/`."""
    sources = {f"{name.replace('_', '/')}.pddl": text for name, text in files.items()}
    return analyse(sources, f"{path}.pddl", run_now, Setting(hints=False)).findings


def marked(domain, problem=None):
    text = problem or domain
    findings = found("p" if problem else "d", d=domain, p=problem or "")
    return [(f.code, text[f.span.start : f.span.end]) for f in findings]


def models(domain, problem):
    known = domain_file(domain)
    task = problem_file(problem, known)
    assert known.faults == task.faults == ()
    return known.model, task.model


@pytest.mark.parametrize(
    "saved",
    [
        str.upper,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " ; (a comment\r"),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(" ?", "?"),
        lambda text: text.replace("(", "( ").replace(")", "\n)"),
        lambda text: text.replace("- ", "-"),
        lambda text: text.replace("ü", "u\u0308"),
        lambda text: f'(in-package "PDDL")\n{text}',
    ],
)
def test_spelling_changes_nothing(saved):
    assert models(saved(DOMAIN), saved(PROBLEM)) == models(DOMAIN, PROBLEM)
    assert marked(saved(DOMAIN), saved(PROBLEM)) == []


def test_the_model():
    domain, problem = models(DOMAIN, PROBLEM)
    assert Literal("lost", ("?l",), False) in domain.operator["send"].preconditions
    assert problem.objects == ("home", "1st", "zürich")
    assert problem.goals == (Literal("at", ("1st", "zürich")),)


def test_adl_in_any_order_is_sound_and_each_construct_is_named():
    assert marked(ADL) == []
    assert set(domain_file(ADL).scope.beyond) == {
        *("`or`", "`exists`", "`imply`", "`forall`", "`when`"),
        "a derived predicate",
    }


@pytest.mark.parametrize(
    ("old", "new", "code", "place"),
    [
        ("(not (lost ?l))", "(not (lots ?l))", "unknown-name", "lots"),
        ("(at ?l ?t) (not", "(at ?l) (not", "arity", "(at ?l)"),
        ("(at ?l ?t) (not", "(at ?t ?t) (not", "type", "?t"),
        ("(at ?l ?t) (not", "(at ?l ?u) (not", "unbound-variable", "?u"),
        ("(and (at ?l home)", "(and (at ?l hom)", "unknown-name", "hom"),
        ("home - town", "home - city", "unknown-type", "city"),
        ("(not (lost ?l)))", "(not (lost ?l))", "syntax", "(and"),
        ("letter town)", "letter town", "syntax", "(:types"),
        (":effect", ":effects", "syntax", ":effects"),
        ("(:constants", "(:constnts) (:constants", "syntax", "(:constnts"),
    ],
)
def test_one_slip_in_a_domain_gives_one_error(old, new, code, place):
    assert marked(DOMAIN.replace(old, new)) == [(code, place)]


@pytest.mark.parametrize(
    ("old", "new", "code", "place"),
    [
        ("(at 1st home)", "(at 2nd home)", "unknown-name", "2nd"),
        ("(at 1st home)", "(at 1st)", "arity", "(at 1st)"),
        ("(at 1st home)", "(at home home)", "type", "home"),
        ("(at 1st zürich)", "(at ?x zürich)", "unbound-variable", "?x"),
        ("(at 1st home))", "(at 1st home)", "syntax", "(:init"),
        ("(:domain post)", "(:domain mail)", "no-domain", "mail"),
    ],
)
def test_one_slip_in_a_problem_gives_one_error(old, new, code, place):
    assert marked(DOMAIN, PROBLEM.replace(old, new)) == [(code, place)]


@pytest.mark.parametrize("declared", ["(:requirements :strips)", "(:requirements)", ""])
def test_a_missing_requirement_is_mended(declared):
    text = re.sub(r"\(:requirements.*\)", declared, DOMAIN)
    warnings = found("d", d=text)
    assert [(f.code, f.severity) for f in warnings] == [
        ("missing-requirement", Severity.WARNING)
    ] * 2
    assert marked(apply_edits(text, warnings[0].fixes[0].edits)) == []


def test_the_nearest_domain_counts_and_a_tie_is_reported():
    other = "(define (domain post))"
    assert found("a/b/p", a_b_p=PROBLEM, a_d=DOMAIN, d=other, c_d=other) == []
    assert found("a/b/p", a_b_p=PROBLEM, a_d=DOMAIN, a_b_d=other) != []
    (tie,) = found("a/p", a_p=PROBLEM, a_d=DOMAIN, a_e=other)
    assert tie.code == "ambiguous-domain" and "d.pddl, e.pddl" in tie.message


def test_the_limits():
    def nested(depth):
        return PROBLEM.replace("(at 1st zürich)", "(and " * depth + "(lost 1st)" + ")" * depth)

    assert marked(DOMAIN, nested(MAX_DEPTH - 3)) == []
    assert [code for code, _ in marked(DOMAIN, nested(100 * MAX_DEPTH))] == ["too-large"]
    assert [code for code, _ in marked(DOMAIN, PROBLEM + " " * MAX_CHARACTERS)] == ["too-large"]


def test_a_plan_may_have_times_costs_and_comments():
    happenings, faults = read_plan("0.001: (SEND a b) [1.0]\r\n; cost = 2\n1: (wait)")
    actions = [step.action for (step,) in happenings]
    assert actions == [
        Action("send", ("a", "b")),
        Action("wait", ()),
    ]
    assert faults == [] and read_plan("send a b")[1]


def tokens(text):
    return re.findall(r"[()]|[^\s()]+", text)


PIECES = st.sampled_from(
    [*sorted({*tokens(DOMAIN + PROBLEM + ADL)}), "", "?", ";", "()", ":metric"]
)


@st.composite
def damaged(draw, text):
    words = tokens(text)
    for _ in range(draw(st.integers(0, 4))):
        start = draw(st.integers(0, len(words)))
        end = start + draw(st.integers(0, 3))
        words[start:end] = draw(st.lists(PIECES | st.text(max_size=3), max_size=3))
    return " ".join(words)


@given(damaged(DOMAIN) | damaged(ADL) | st.text(), damaged(PROBLEM) | st.text())
def test_reading_never_fails(domain, problem):
    read_plan(problem)
    for path, text in ("d", domain), ("p", problem):
        for finding in found(path, d=domain, p=problem):
            assert 0 <= finding.span.start <= finding.span.end <= len(text)
