"""A language is one record, and `refold learn` writes what the editor's fixes would."""

import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from refold.analysis import registry
from refold.analysis.analyse import analyse
from refold.analysis.finding import Edit, Finding, Fix, Severity, apply_edits
from refold.analysis.inquiry import Analysis, Inquiry
from refold.analysis.language import Language
from refold.analysis.learn_command import Change, Found
from refold.analysis.registry import LANGUAGES, language_named, language_of
from refold.ide.formatting import formatting
from refold.ide.project import Project
from refold.languages.source import Span
from refold_server.cli import learn
from support import ROOT


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_each_part_of_a_record_loads(language):
    path = f"empty{language.suffix.upper()}"
    assert language_of(path) is language_named(language.name) is language
    assert all(f.severity is Severity.ERROR for f in analyse({path: ""}, path).findings)
    assert callable(language.learn_command())
    if language.editing:
        assert Project({path: ""}, path, language).visible(path) == [path]
        assert formatting("", language) == []


def test_the_registry_imports_no_language():
    code = "import sys, refold.analysis.registry; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "refold.analysis.registry" in loaded.split()
    assert not [name for name in loaded.split() if name.startswith("refold.languages")]


def test_a_new_record_is_analysed_and_learned_from(tmp_path, monkeypatch):
    def lower_case(context):
        whole = Span(0, len(context.text))
        fix = Fix("Shout", (Edit(whole, context.text.upper()),))
        yield Finding(whole, "quiet", Severity.HINT, "this is quiet", fixes=(fix,))

    def learn_command(request):
        (file,) = request.files
        (finding,) = analyse(request.sources, file.path).findings
        yield Change(file, finding.fixes[0])
        yield Found(file, finding)

    loud = Language("loud", ".loud", lambda: Analysis(Inquiry, [lower_case]), lambda: learn_command)
    monkeypatch.setitem(registry._BY_SUFFIX, loud.suffix, loud)
    monkeypatch.setattr(learn, "SUFFIXES", [loud.suffix])
    file = tmp_path / "a.loud"
    file.write_text("hello")
    result = CliRunner().invoke(learn.learn, [str(file), "--write"])
    assert (result.exit_code, result.stderr) == (0, f"{file}: this is quiet\n")
    assert file.read_text() == "HELLO"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.rps", "example nsum(3) = ((0 - 1) - 2) - 3\n"),
        ("a.py", "def f(xs):\n    ...\n\nassert f([4, 1, 7]) == 12\nassert f([5, 9]) == 14\n"),
    ],
)
def test_learn_writes_the_first_fix_of_the_editor(tmp_path, name, text):
    finding = analyse({name: text}, name).findings[0]
    file = tmp_path / name
    file.write_text(text)
    result = CliRunner().invoke(learn.learn, [str(file), "--write", "--tentative"])
    assert f"{file}: {finding.message}\n" in result.stderr
    assert file.read_text("utf-8") == apply_edits(text, finding.fixes[0].edits) != text


def test_learn_creates_the_strategy_of_the_editor(tmp_path):
    folder = shutil.copytree(ROOT / "samples/planning/clearblock", tmp_path / "clearblock")
    sources = {file.as_posix(): file.read_text("utf-8") for file in folder.glob("*.pddl")}
    (finding,) = analyse(sources, (folder / "domain.pddl").as_posix()).findings
    result = CliRunner().invoke(learn.learn, [*sources, "--write"])
    (fix,) = finding.fixes
    assert f"{finding.message}; it is in {fix.path}\n" in result.stderr
    assert (folder / "strategy.rps").read_text("utf-8") == apply_edits("", fix.edits)
