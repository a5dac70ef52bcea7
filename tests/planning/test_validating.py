"""`refold validate`: the times of steps, and what it cannot judge."""

from itertools import permutations
from pathlib import Path

import pytest
from click.testing import CliRunner

from refold_server.cli.main import main

DOMAIN = """(define (domain lamps) (:requirements :negative-preconditions)
  (:predicates (power) (lit ?l))
  (:action plug :effect (power))
  (:action unplug :effect (not (power)))
  (:action light :parameters (?l) :precondition (and (power) (not (lit ?l))) :effect (lit ?l)))"""
PROBLEM = """(define (problem p) (:domain lamps)
  (:objects a b) (:init) (:goal (and (lit a) (lit b))))"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def validate(plan, problem=PROBLEM, domain=DOMAIN):
    for name, text in {"d.pddl": domain, "p.pddl": problem, "plan": plan}.items():
        Path(name).write_text(text, encoding="latin-1")
    return CliRunner().invoke(main, "validate d.pddl p.pddl plan", catch_exceptions=False)


@pytest.mark.parametrize(
    "plan",
    [
        "(plug) (light a) (light b)",
        "step 0: (PLUG)\n     1: (LIGHT A)\n     2: (LIGHT B)",
        "1 (plug)\n2 (light a)\n3 (light b)",
        "10: (light a)\n9: (plug)\n10.0: (light b)",
        "1e1 : (light a) [ 1 ]\r\n.5:(plug)[0.5]\r\n2: (light b) ; für b",
        "(plug) 9\n(light a) 5\n(light b) 1",
        "0: (plug)\n0: (plug)\n1: (light a)\n1: (light b)",
        "1: (plug)\n(light a)\n2: (light b)",
    ],
)
def test_valid_plans(plan):
    assert validate(plan).stdout == f"the plan is valid: {plan.count('(')} actions\n"


@pytest.mark.parametrize(
    ("plan", "place", "reason"),
    [
        ("2: (plug)\n1: (light a)\n3: (light b)", "2:4", "step 1, (light a), fails: it needs"),
        ("1: (plug)\n1: (light a)\n3: (light b)", "2:4", "interferes with (plug)"),
        ("2: (plug)\n(light a)\n1: (light b)", "2:1", "this step needs a time"),
        ("1: (plug)\n-2: (light a)", "2:1", "expected `(action arguments)`"),
        ("1.2.3: (plug)", "1:1", "expected `(action arguments)`"),
        ("(plug)\nlight a\n(light b)", "2:1", "expected `(action arguments)`"),
        ("(plug\n(light a)\n(light b)", "1:1", "not closed"),
        ("(plug)\n(light ä)", "2:8", "not UTF-8"),
    ],
)
def test_invalid_plans(plan, place, reason):
    result = validate(plan)
    assert (result.exit_code, result.stderr.count("error:")) == (1, 1)
    assert result.stderr.startswith(f"plan:{place}:") and reason in result.stderr


@pytest.mark.parametrize(
    "together", [("(light b)", "(unplug)"), ("(light b)", "(plug)"), ("(plug)", "(unplug)")]
)
def test_steps_of_one_time_must_not_interfere_in_either_order(together):
    for first, second in permutations(together):
        result = validate(f"0: (plug)\n1: (light a)\n2: {first}\n2: {second}")
        assert f"{second}, fails: it interferes with {first}" in result.stderr


def test_a_step_whose_cost_has_no_value_fails():
    domain = DOMAIN.replace("(:action plug", "(:functions (total-cost) (watts ?l)) (:action plug")
    domain = domain.replace(
        ":effect (lit ?l)", ":effect (and (lit ?l) (increase (total-cost) (watts ?l)))"
    )
    plan, known = "(plug) (light a) (light b)", "(:init (= (watts a) 40)"
    result = validate(plan, PROBLEM.replace("(:init", known), domain)
    assert "step 3, (light b), fails: its cost, (watts b), has no value" in result.stderr
    result = validate(plan, PROBLEM.replace("(:init", f"{known} (= (WATTS b) 0)"), domain)
    assert result.exit_code == 0


def test_there_is_no_verdict_beyond_strips():
    timed = PROBLEM.replace("(:init)", "(:init (at 1.5 (not (power))))")
    result = validate("1: (plug)\n2: (light a)\n3: (light b)", timed)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "warning: a timed initial literal is beyond" in result.stderr
    assert "the plan was not checked" in result.stderr and "error:" not in result.stderr
