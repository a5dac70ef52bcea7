from pathlib import Path

import pytest
from click.testing import CliRunner

from refold.analysis.analyse import analyse
from refold.analysis.setting import Setting, Suggestion
from refold_server.cli.check import check
from refold_server.files import Snapshot
from refold_server.settings import Settings, settings_in
from support import ROOT


def read(**files):
    sources = {f"/{name.replace('_', '/')}.toml": text for name, text in files.items()}
    return settings_in(Path("/a/b"), sources, Settings(timeout=5, recursive=True))


def test_the_nearest_project_file_overrides_what_it_mentions():
    found = read(
        refold="timeout = 1",
        a_pyproject='\ufeff[tool.refold]\r\nmemory = "x\\\\m.rps"\r\nsuggest.bodies = false',
        a_b_pyproject='[tool.other]\nneeds = ["refold"]',
    )
    assert (found.timeout, found.recursive, found.muted) == (5, True, {Suggestion.BODIES})
    assert (found.path(found.memory), found.complaints) == ("/a/x/m.rps", ())


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("timeout = 0", "timeout must be a number"),
        ("timeout = nan", "timeout must be a number"),
        ("timeout = true", "timeout must be a number"),
        ('memory = "../m.rps"', "inside the project"),
        ('chunks = "/c.rules"', "inside the project"),
        ('chunks = "C:c.rules"', "inside the project"),
        ('memory = "setup.py"', "the path of a .rps file"),
        ("suggest.proofs = 0", "suggest.proofs must be true or false"),
        ("suggest.later = true", "suggest.later is not a setting"),
        ("timeout =", "line 1"),
    ],
)
def test_a_bad_value_gives_a_complaint_and_changes_nothing(line, complaint):
    found = read(refold=f"{line}\n")
    (message,) = found.complaints
    assert message.startswith("/refold.toml: ") and complaint in message
    assert (found.timeout, found.memory, found.chunks, found.muted) == (5, "memory.rps", "", set())


def test_a_file_that_cannot_be_read_is_not_passed_over_in_silence(tmp_path):
    (tmp_path / "refold.toml").write_text("timeout = 1", encoding="utf-16")
    (message,) = settings_in(tmp_path, Snapshot(), Settings()).complaints
    assert "save the file as UTF-8" in message


def test_the_documented_file_has_the_defaults():
    page = (ROOT / "docs/settings.md").read_text(encoding="utf-8")
    text = page.split("```toml\n")[1].split("```")[0]
    assert settings_in(Path("/"), {"/refold.toml": text}, Settings()) == Settings("/")
    assert all(f"\n{kind.value} = true" in text for kind in Suggestion)


@pytest.mark.parametrize(
    ("kind", "path", "code"),
    [
        (Suggestion.SCHEMES, "samples/clearblock.rps", "scheme-found"),
        (Suggestion.REPAIRS, "tests/cases/repair.rps", "repair-found"),
        (Suggestion.QUESTIONS, "tests/cases/choice.rps", "open-choice"),
        (Suggestion.ANALOGIES, "tests/cases/analogy.rps", "common-scheme"),
        (Suggestion.ANALOGIES, "samples/python/alike.py", "common-scheme"),
        (Suggestion.BODIES, "vscode-extension/walkthrough/stub.py", "body-found"),
        (Suggestion.STRATEGIES, "samples/planning/clearblock/domain.pddl", "strategy-found"),
        (Suggestion.PROOFS, "samples/proofs/bow_tie.rules", "proved"),
        (Suggestion.CHUNKS, "samples/proofs/bow_tie.rules", "chunk-found"),
    ],
)
def test_each_kind_of_suggestion_can_be_switched_off(kind, path, code):
    file = ROOT / path
    files = file.parent.glob("*.pddl") if file.suffix == ".pddl" else [file]
    sources = {other.name: other.read_text(encoding="utf-8") for other in files}

    def codes(*muted):
        report = analyse(sources, file.name, setting=Setting(muted=frozenset(muted)))
        return {finding.code for finding in report.findings}

    assert code in codes() - codes(kind)


def test_commands_take_their_time_limit_from_the_file_s_project(tmp_path):
    (tmp_path / "refold.toml").write_text("timeout = 0.001\nother = 1")
    (file := tmp_path / "a.rps").write_text("def f(n) = n and f(n - 1)\nexample f(500) = 0")
    result = CliRunner().invoke(check, [str(file)])
    assert result.exit_code == 1 and "did not finish" in result.stdout
    assert result.stderr.count("other is not a setting") == 1
    assert CliRunner().invoke(check, ["--timeout", "5", str(file)]).exit_code == 0
