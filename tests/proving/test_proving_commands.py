"""`refold prove`, `learn`, `tables` and `check` on `.rules` files, and the examples in the docs."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from refold.analysis.finding import Severity
from refold_server.cli.main import main
from support import ROOT

PAGES = [(ROOT / f"docs/{name}.md").read_text(encoding="utf-8") for name in ("rules", "chunks")]
EXAMPLES = [text for page in PAGES for text in re.findall(r"```rules\n(.*?)```", page, re.DOTALL)]


@pytest.fixture
def refold(tmp_path, monkeypatch, rules):
    monkeypatch.chdir(tmp_path)
    for name in "bow_tie", "circuit", "training", "test":
        Path(f"{name}.rules").write_text(rules.sample(name), encoding="utf-8")
    return lambda line: CliRunner().invoke(main, line.split(), catch_exceptions=False)


def test_json_has_the_givens_and_the_goal_as_they_were_written(refold):
    result = refold("prove bow_tie.rules --json")
    first, _ = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, first["problem"], first["proved"]) == (0, "bow_tie", True)
    assert first["steps"][0] == {"fact": ["eqs", *"accf"], "rule": "given", "premises": []}
    assert first["steps"][-1]["fact"] == ["cong", *"abcfdc"]


def test_an_unproved_problem_fails_prove_and_warns_in_check(refold):
    Path("a.rules").write_text("predicate p(X) problem open given p(a) prove p(b)")
    proving, checking = refold("prove a.rules"), refold("check a.rules")
    assert (proving.exit_code, proving.stdout, checking.exit_code) == (1, "", 0)
    assert "open: not proved: the rules give 1 fact in all" in proving.stderr
    assert "[unproved]" in checking.stdout


def test_learned_chunks_can_be_printed_or_written(refold):
    Path("kept.rules").write_text(refold("learn bow_tie.rules").stdout, encoding="utf-8")
    with_file = refold("prove bow_tie.rules --chunks kept.rules").stdout
    assert "(chunk side_angle_side_1)" in with_file
    assert refold("prove circuit.rules --chunks kept.rules").exit_code == 2
    refold("learn bow_tie.rules --write")
    assert refold("prove bow_tie.rules").stdout == with_file
    assert "0 chunks worth keeping" in refold("learn bow_tie.rules --write").stderr


def test_learning_says_when_it_runs_out_of_time(refold):
    result = refold("learn training.rules --timeout 0.01")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "try a longer --timeout" in result.stderr


def test_the_docs_have_the_totals_that_tables_prints(refold):
    printed = refold("tables training.rules test.rules --timeout 60").stdout
    assert re.findall(r"Table (16\.\d)", printed) == [f"16.{n}" for n in range(2, 8)]
    nodes = re.search(r"\n  all (.*)", printed)[1].split()
    assert all(re.search(rf"\| {nodes[column]} ", PAGES[1]) for column in (0, 1, 4, 7))


@pytest.mark.parametrize("text", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_in_the_docs(rules, text):
    assert [f.message for f in rules.findings(text) if f.severity < Severity.HINT] == []
