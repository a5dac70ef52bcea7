"""One slip in PDDL gives one error, at the slip, and valid PDDL gives none."""

import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pddl_slips import KINDS, is_at, slip
from refold.analysis.analyse import analyse
from refold.analysis.finding import Severity
from refold.analysis.registry import PDDL
from refold.analysis.setting import Setting
from refold.ide.formatting import formatting
from refold.languages.pddl.reader import domain_file, problem_file
from support import ROOT

DOMAIN = """(define (domain port)
  (:requirements :adl :action-costs)
  (:types barge ferry - vessel
          vessel crate - thing
          quay)
  (:constants home - quay)
  (:predicates (at ?t - thing ?q - quay)
               (aboard ?c - crate ?v - vessel)
               (open ?q - quay))
  (:functions (total-cost) - number
              (toll ?q - quay) - number)
  (:action sail
    :parameters (?vessel - barge ?from ?to - quay)
    :precondition (and (at ?vessel ?from)
                       (or (open ?to)
                           (= ?to home))
                       (not (at ?vessel ?to)))
    :effect (and (not (at ?vessel ?from))
                 (increase (total-cost) (toll ?to))
                 (at ?vessel ?to)))
  (:action load
    :parameters (?c - crate ?v - ferry ?q - quay)
    :precondition (and (at ?c ?q) (at ?v ?q))
    :effect (and (aboard ?c ?v)
                 (forall (?d - crate)
                   (when (aboard ?d ?v)
                         (not (at ?d ?q)))))))"""
PROBLEM = """(define (problem tide) (:domain port)
  (:objects tea salt - crate
            anna - barge
            north - quay)
  (:init (at tea north)
         (at salt north)
         (= (toll north) 2)
         (at anna home))
  (:goal (and (aboard tea anna)
              (aboard salt anna)))
  (:metric minimize (total-cost)))"""
TEMPORAL = """(define (domain tank)
  (:requirements :adl :fluents :durative-actions :duration-inequalities :continuous-effects
                 :timed-initial-literals :preferences :constraints :time)
  (:types tank site)
  (:predicates (at ?t - tank ?s - site) (open ?t - tank) (day))
  (:functions (level ?t - tank) (spent) - number (home ?t - tank) - site)
  (:constraints (and (forall (?t - tank) (always (>= (level ?t) 0))) (at end (day))))
  (:durative-action fill
    :parameters (?t - tank ?s - site)
    :duration (and (>= ?duration 1) (at end (<= ?duration (- 9 (level ?t)))))
    :condition (and (at start (at ?t ?s)) (over all (day)) (preference shut (at end (open ?t))))
    :effect (and (increase (level ?t) (* #t 2))
                 (at end (assign (home ?t) ?s))
                 (forall (?u - tank) (when (at start (open ?u)) (at end (not (open ?u)))))
                 (at end (increase spent ?duration))))
  (:action return
    :parameters (?t - tank)
    :precondition (and (not (at ?t (home ?t))) (= spent 0) (preference (day)))
    :effect (and (at ?t (home ?t)) (assign (home ?t) undefined)))
  (:process leak
    :parameters (?t - tank)
    :precondition (open ?t)
    :effect (decrease (level ?t) #t))
  (:event dry
    :parameters (?t - tank)
    :precondition (and (open ?t) (< (level ?t) 1e-3))
    :effect (not (open ?t))))"""
TIMED = """(define (problem night) (:domain tank)
  (:objects a b - tank yard - site)
  (:init (at a yard) (= (home a) yard) (= (level a) 0.5) (= spent 0)
         (at 6 (day)) (at 18.5 (not (day))) (at 20 (= (level b) 3)))
  (:goal (and (= (home a) (home b)) (forall (?t - tank) (preference full (> (level ?t) 8)))))
  (:constraints (and (preference soon (within 5 (open a))) (sometime (day))
                     (at-most-once (open b)) (sometime-after (open a) (open b))
                     (sometime-before (open a) (day)) (always-within 2 (day) (open a))
                     (hold-during 1 2 (open a)) (hold-after 3 (day))))
  (:metric minimize (+ total-time (total-time) (* 2 (is-violated full)))))"""
PAIRS = [(DOMAIN, PROBLEM), (TEMPORAL, TIMED)] + [
    ((problem.parent / "domain.pddl").read_text(), problem.read_text())
    for problem in sorted(ROOT.glob("samples/planning/*/*-3.pddl"))
]


def findings(domain, problem):
    sources = {"d.pddl": domain, "p.pddl": problem}
    reports = (analyse(sources, path, setting=Setting(hints=False)) for path in sources)
    return [(report.text, finding) for report in reports for finding in report.findings]


def errors(domain, problem):
    return [pair for pair in findings(domain, problem) if pair[1].severity is Severity.ERROR]


@pytest.mark.parametrize("saved", [str, str.upper, lambda text: f"; J\udcf6rg\r\n{text}"])
@pytest.mark.parametrize(("domain", "problem"), PAIRS, ids=range(len(PAIRS)))
def test_valid_pddl_has_no_findings(domain, problem, saved):
    assert findings(saved(domain), saved(problem)) == []
    assert isinstance(formatting(saved(domain), PDDL), list)


def test_each_construct_beyond_strips_is_named():
    domain = domain_file(TEMPORAL)
    wanted = {"a durative action", "a process", "an event", "a preference", "an object fluent"}
    assert wanted <= set(domain.scope.beyond)
    wanted = {"a timed initial literal", "a preference", "`:constraints`"}
    assert wanted <= set(problem_file(TIMED, domain).scope.beyond)


ONE_ERROR = [kind for kind in KINDS if kind != "missing word"]  # a word may do two jobs
ALWAYS_WRONG = [kind for kind in KINDS if kind.endswith(("(", ")", ":", "?", "comma", "keyword"))]


@settings(max_examples=400)
@given(st.sampled_from(PAIRS), st.booleans(), st.sampled_from(ONE_ERROR), st.randoms())
def test_any_slip_gives_at_most_one_error(pair, is_in_domain, kind, random):
    domain, problem = pair
    made = slip(domain if is_in_domain else problem, kind, random)
    # With this bracket the requirement is a section, and a sound one may follow.
    assume(made and "(:constraints :" not in made.text)
    found = errors(made.text, problem) if is_in_domain else errors(domain, made.text)
    assert len(found) <= 1
    if kind in ALWAYS_WRONG and made.text not in pair:
        ((text, error),) = found
        assert text == made.text and is_at(made, error.span)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("tea salt", "tea«,» salt,"),
        ("tea salt", "«tea.» salt"),
        ("tea salt", "«taa» salt"),
        ("tea salt", "t«\udce9»a salt"),
        ("salt - crate", "«salt-» crate"),
        ("salt - crate", "«salt-crate»"),
        ("salt - crate", "salt «crate»"),
        ("salt - crate", "salt - «quay»"),
        ("(:objects", "«(:object»"),
        ("(:objects", "«(objects»"),
        ("(:init", "«:init»"),
        ("(:domain", "«(:domian»"),
        ("(at salt north)", "«(at» salt north"),
        ("(at salt north)", "(at salt north)«)»"),
        ("(at anna home))", "(at anna home«)»"),
        ("(toll north) 2)", "(toll north «2»)"),
        ("(define (domain", "«(defin» (domain"),
        ("(define (domain", "«#» The port of Kiel\n(define (domain"),
        ("(domain port)", "«(domains» port)"),
        (":action-costs)", ":action-costs«,»)"),
        ("(:requirements", "«(:requirments»"),
        ("ferry - vessel", "ferry - «vesel»"),
        ("vessel crate - thing", "«vessel» crate thing"),
        ("quay)\n  (:constants", "«quai»)\n  (:constants"),
        ("(:predicates (at", "(:predicates («att»"),
        ("(at ?t - thing ?q - quay)", "«(at» ?t - thing ?q - quay"),
        ("(at ?t - thing ?q - quay)", "(«at» ?t - thing)"),
        ("(at ?t - thing ?q - quay)", "(«at» ?t - thing ?q - crate)"),
        ("?c - crate ?v - vessel", "«?c-» crate ?v - vessel"),
        ("?c - crate ?v - vessel", "?c «crate» ?v - vessel"),
        ("(?vessel -", "(«?vesel» -"),
        ("?from ?to - quay", "«from» ?to - quay"),
        ("?from ?to - quay", "?from «?to-quay»"),
        ("?from ?to - quay", "?from ?to - «crate»"),
        ("(or (open", "(«ro» (open"),
        ("(= ?to home))", "(= ?to home«)»"),
        ("(or (open ?to)", "(or (open ?to)«)»"),
        ("(not (at ?vessel ?from))", "«(not» (at ?vessel ?from)"),
        ("(increase", "(«increse»"),
        ("(forall (?d - crate)", "(forall «(»?d - crate"),
        ("(aboard ?c ?v)\n", "(aboard ?c ?v) «//» on board\n"),
        ("(aboard ?c ?v)\n", "(aboard «?v» ?c)\n"),
    ],
)
def test_a_slip_is_marked_once(old, new):
    before, marked, _ = re.split("[«»]", new)
    whole = DOMAIN if old in DOMAIN else PROBLEM
    wrong = whole.replace(old, re.sub("[«»]", "", new), 1)
    ((text, error),) = errors(*((wrong, PROBLEM) if whole is DOMAIN else (DOMAIN, wrong)))
    start = whole.index(old) + len(before)
    assert (text, error.span.start) == (wrong, start)
    assert text[start : error.span.end].startswith(marked)


@pytest.mark.parametrize(
    ("old", "new", "marked"),
    [
        ("(over all (day))", "(over al (day))", "al"),
        ("(over all (day))", "(over all (dya))", "dya"),
        ("(assign (home ?t) ?s)", "(assign (home ?s) ?s)", "?s"),
        ("(= spent 0)", "(= spent #t)", "#t"),
        ("(preference (day))", "(always (day))", "always"),
    ],
)
def test_what_is_beyond_strips_is_checked_too(old, new, marked):
    ((text, error),) = errors(TEMPORAL.replace(old, new), TIMED)
    assert text[error.span.start : error.span.end] == marked


def test_formatting_drops_no_comma():
    fault = formatting(PROBLEM.replace("(:init", "(:objects a, b) (:init"), PDDL)
    assert "not commas" in fault.message


def test_separate_slips_each_get_their_error():
    domain = DOMAIN.replace("(open ?to)", "(open ?vessel)").replace("(at ?v ?q)", "(at ?v)")
    problem = PROBLEM.replace("tea salt", "tea, salt").replace("anna home", "anna south")
    marked = [text[error.span.start : error.span.end] for text, error in errors(domain, problem)]
    assert marked == ["?vessel", "(at ?v)", ",", "south"]
