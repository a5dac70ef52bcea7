"""New Python code follows the settings of the project, as the real ruff reads them."""

import subprocess
import sys

import psutil
import pytest

from refold.analysis.analyse import analyse
from refold.analysis.finding import apply_edits
from refold.analysis.setting import Setting
from refold.languages.python.formatting import formatted, style_of
from refold.languages.python.source import parse
from refold.languages.python.style import Style
from refold_server import ruff_client
from refold_server.formatter import RUFF
from support import ROOT

BLACK = "[tool.black]\nline-length = 60\n"
CODE = """if name == 'a':
    return {'first': "it's", 'second': f'{name} 😀', 'third': [name, name,], 'more': 'x' * 40}"""


def style(files, text=""):
    return style_of(parse(text), "/p/src/m.py", files.get, None)


@pytest.mark.parametrize(
    ("pyproject", "expected"),
    [
        (BLACK + "[tool.ruff.lint]\nselect = ['E']", Style(60)),
        (BLACK + "[tool.ruff]\nline-length = 120", Style(60)),
        (BLACK + "[tool.ruff]\nline-length = 120\n[tool.ruff.format]", Style(120)),
        ("[tool.black]\nline_length = 70", Style(70)),
        ("[tool.black]\nskip-string-normalization = true", Style(quotes="preserve")),
        ("[tool.black]\nskip-magic-trailing-comma = true", Style(magic_trailing_comma=False)),
        ("[tool.ruff.format]\nindent-style = 'tab'", Style(indent="\t")),
        ("[tool.ruff]\nextend = 'base.toml'", Style(50, quotes="single")),
        ("[tool.ruff]\nextend = 'base.toml'\nline-length = 99", Style(99, quotes="single")),
        ("[tool.ruff]\nextend = 'pyproject.toml'\nline-length = 99", Style(99)),
        ("[tool.ruff]\nline-length = true\nformat = 3\nindent-width = 0\nextend = 1", Style()),
        ("[tool.other]", Style(30)),
        ("tool = 1", Style(30)),
        ("[tool.ruff", Style(30)),
    ],
)
def test_the_nearest_settings_give_the_style(pyproject, expected):
    base = "line-length = 50\nformat.quote-style = 'single'"
    files = {"/p/pyproject.toml": pyproject, "/p/base.toml": base, "/ruff.toml": "line-length = 30"}
    assert style(files) == expected


def test_black_keeps_its_width_beside_a_file_of_lint_rules():
    assert style({"/p/ruff.toml": "lint.select = ['E']", "/p/pyproject.toml": BLACK}).width == 60


def test_the_indentation_of_the_file_comes_before_that_of_the_settings():
    files = {"/p/ruff.toml": "indent-width = 2"}
    assert style(files, "def f(): ...").indent == "  "
    assert style(files, "def f():\n   ...").indent == "   "


@pytest.mark.parametrize(
    "settings",
    [
        "",
        "line-length = 40\nformat.quote-style = 'single'",
        "line-length = 50\nindent-width = 2\nformat.skip-magic-trailing-comma = true",
        "line-length = 50\nindent-width = 8\nformat.indent-style = 'tab'",
        "format.quote-style = 'preserve'",
    ],
)
def test_the_layout_is_what_ruff_format_gives_with_those_settings(settings, tmp_path):
    (tmp_path / "ruff.toml").write_text(settings)
    module = "def f(name):\n    " + CODE.replace("\n", "\n    ")
    command = [sys.executable, "-m", "ruff", "format", "--no-cache", "-"]
    done = subprocess.run(
        command, input=module.encode(), cwd=tmp_path, capture_output=True, check=True
    )
    own = style({"/p/ruff.toml": settings})._replace(formatter=RUFF)
    assert f"def f(name):\n{formatted(CODE, own, 1)}\n" == done.stdout.decode()


def test_settings_in_the_working_folder_are_not_read(tmp_path, monkeypatch):
    (tmp_path / "ruff.toml").write_text("format.quote-style = 'single'\nexclude = ['*']")
    monkeypatch.chdir(tmp_path)
    assert formatted("x='a'", Style(77, formatter=RUFF)) == 'x = "a"'


def test_code_that_ruff_cannot_read_stays_as_it_is():
    for code in "x  = (", "x  = '\ud800'":
        assert formatted(code, Style(formatter=RUFF)) == code
    assert formatted("after  = 1", Style(formatter=RUFF)) == "after = 1"


def servers():
    return {child for child in psutil.Process().children() if child.name().startswith("ruff")}


def test_few_servers_are_kept_and_one_that_ends_is_replaced():
    for width in range(200, 210):
        assert formatted("x=1", Style(width, formatter=RUFF)) == "x = 1"
    assert len(servers()) == 4
    for server in servers():
        server.kill()
    assert formatted("y=2", Style(209, formatter=RUFF)) == "y = 2"


def test_without_ruff_the_code_is_unformatted_and_the_user_is_told(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(ruff_client, "_ruff", lambda: str(tmp_path / "ruff"))
    assert formatted("x=1", Style(211, formatter=RUFF)) == "x=1"
    assert RUFF.sort_imports("import b, a\n", frozenset()) == "import b, a\n"
    assert capsys.readouterr().err.count("ruff failed") == 1


def test_the_engine_alone_starts_no_process_and_its_fixes_mean_the_same(monkeypatch):
    def fixed(text, setting):
        findings = analyse({"m.py": text}, "m.py", setting=setting).findings
        return [apply_edits(text, fix.edits) for finding in findings for fix in finding.fixes]

    for sample in sorted((ROOT / "samples/python").glob("*.py")):
        text = sample.read_text(encoding="utf-8")
        with monkeypatch.context() as patch:
            patch.delattr(subprocess, "Popen")
            plain = fixed(text, Setting())
        tidy = fixed(text, Setting(formatter=RUFF))
        assert plain and [RUFF.format(one, Style()) for one in plain] == tidy
