"""`refold learn`, `solve` and `validate` on PDDL."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from refold_server.cli.main import main
from support import ROOT

LEARN = "learn", "domain.pddl", "rocket-1.pddl", "rocket-2.pddl", "rocket-3.pddl", "rocket-12.pddl"
SMALL, LARGE = ("domain.pddl", "rocket-2.pddl"), ("domain.pddl", "rocket-12.pddl")


@pytest.fixture(autouse=True)
def rocket(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "samples/planning/rocket", tmp_path / "rocket"))


def refold(*arguments, **files):
    for name, text in files.items():
        Path(name.replace("_", ".")).write_text(text)
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def edit(name, old, new):
    text = Path(name).read_text()
    assert old in text
    Path(name).write_text(text.replace(old, new))


def test_learn_solve_and_validate():
    learned = refold(*LEARN)
    assert "solved 1 of 1 further problem, up to 14 objects" in learned.stderr
    assert refold("check", "s.rps", s_rps=learned.stdout).output.count("s.rps:") == 0
    plan = refold("solve", *LARGE, "--strategy", "s.rps").stdout
    assert refold("validate", *LARGE, "plan", plan=plan).stdout == "the plan is valid: 25 actions\n"


def test_the_domain_may_come_anywhere_but_only_one():
    assert refold("learn", *reversed(LEARN[1:])).stdout == refold(*LEARN).stdout != ""
    result = refold(*LEARN, "b.pddl", b_pddl="(define (domain b))")
    assert result.exit_code == 2 and "domain.pddl and b.pddl are both domains" in result.stderr


def test_write_never_replaces_a_file():
    refold(*LEARN, "--write", strategy_rps="# mine\ndef solve(s) = s\n")
    refold(*LEARN, "--write")
    assert Path("strategy.rps").read_text().startswith("# mine")
    assert sorted(p.name for p in Path().glob("*.rps")) == ["strategy.rps", "strategy2.rps"]


def test_without_a_strategy_the_plan_is_a_shortest_one():
    assert len(refold("solve", *SMALL).stdout.splitlines()) == 5


def test_a_batch_goes_on_after_a_problem_with_no_plan():
    edit("rocket-1.pddl", "(fuelled)", "")
    result = refold("solve", "domain.pddl", "rocket-1.pddl", "rocket-2.pddl", "--json")
    first, second = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, first["solved"], first["message"]) == (1, False, "it has no plan")
    assert second["solved"] and len(second["plan"]) == 5


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("s", "it ends there"),
        ('unload("c1", "moon", s)', "needs (inside c1)"),
        ("if solved(s) then s else solve(s)", "circles"),
        ('[load("c1", "earth", s), load("c2", "earth", s)]', "not given the latest situation"),
        ('load(choose("?c", [inside("?c")], s), "earth", s)', "no suitable object"),
        pytest.param(f"holds([{'fuelled(), ' * 2000}], s)", "over 200 conditions", id="long"),
        ("if holds(1, s) then s else s", "matches no predicate"),
    ],
)
def test_a_stuck_strategy_names_the_goal_and_prints_no_plan(body, reason):
    result = refold("solve", *SMALL, "--strategy", "s.rps", s_rps=f"def solve(s) = {body}")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "stuck on the goal (at c" in result.stderr and reason in result.stderr


def test_a_loop_with_a_counter_is_not_taken_for_going_in_circles():
    strategy = (
        "def idle(n, s) = if n == 0 then s else if solved(s) then s else idle(n - 1, s)\n"
        "def solve(s) = idle(50, s)"
    )
    result = refold("solve", *SMALL, "--strategy", "s.rps", s_rps=strategy)
    assert "it ends there" in result.stderr


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ("(load c1 earth)\n(unload c1 moon)", "plan:2:1"),
        (
            "(load c1 earth)\n(unload c1 moon)",
            "step 2, (unload c1 moon), fails: it needs (rocket-at",
        ),
        ("(fly earth c1)", "it needs c1 - place"),
        ("(fly earth)", "`fly` takes 2 arguments"),
        ("(swim)", "there is no action `swim`"),
        ("", "ends without the goal (at c"),
    ],
)
def test_validate_names_the_first_step_that_fails(plan, message):
    result = refold("validate", *SMALL, "plan", plan=plan)
    assert result.exit_code == 1 and message in result.stderr


def test_learning_names_the_construct_that_stops_it():
    edit("domain.pddl", "(rocket-at ?from) (fuelled)", "(or (rocket-at ?from) (fuelled))")
    result = refold(*LEARN)
    assert result.exit_code == 1 and "`or` is beyond" in result.stderr


def test_conditions_may_be_computed_or_take_a_variable_as_an_argument():
    strategy = """
        def first(v, c, s) = choose(v, c, s)
        def lying(v, s) = choose(v, [at(v, "earth")], s)
        def solve(s) = ship(lying("?c", s), first("?p", [wanted(at("?c", "?p"))], s), s)
        def ship(c, p, s) = unload(c, p, fly("earth", p, load(c, "earth", s)))"""
    result = refold("solve", "domain.pddl", "rocket-1.pddl", "--strategy", "s.rps", s_rps=strategy)
    assert result.stdout == "(load c1 earth)\n(fly earth moon)\n(unload c1 moon)\n"


def test_an_action_past_the_limit_stops_planning_but_is_no_error():
    edit("domain.pddl", "(?from ?to -", f"(?from ?to {' '.join(f'?x{n}' for n in range(2000))} -")
    assert refold("check", "domain.pddl").exit_code == 0
    for result in refold(*LEARN), refold("solve", *SMALL):
        assert result.exit_code == 1 and "an action with over 200 conditions" in result.stderr


def test_action_costs_are_ignored_aloud():
    edit("domain.pddl", "(:predicates", "(:functions (total-cost)) (:predicates")
    edit("domain.pddl", "(not (fuelled))", "(not (fuelled)) (increase (total-cost) 9)")
    for result in refold(*LEARN), refold("solve", *SMALL):
        assert result.exit_code == 0 and "action costs are ignored" in result.stderr


def test_a_missing_file_is_a_wrong_call():
    assert refold("solve", "domain.pddl", "nothing.pddl").exit_code == 2
