"""The docs' examples. A block marked `learned` is what the fixes make of the one before it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from refold.analysis.setting import Setting
from refold.api import analyse, apply_edits
from refold_server.formatter import RUFF
from support import ROOT, fixed, problems

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def in_docs(pattern):
    texts = (page.read_text(encoding="utf-8") for page in PAGES)
    return [found for text in texts for found in re.findall(pattern, text, re.DOTALL)]


EXAMPLES = in_docs(r"```rps\n(.*?)```(?:\s*```rps learned\n(.*?)```)?")
STUBS = in_docs(r"```python\n([^`]*)```[^`]*```python learned\n(.*?)```")
PROGRAMS = in_docs(r"```python\n([^`]*)```\s*```output\n(.*?)```")


@pytest.mark.parametrize(("text", "learned"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_example(text, learned):
    assert problems(text) == []
    assert fixed(text) == (f"{text}\n{learned}" if learned else text)


@pytest.mark.parametrize(("text", "body"), STUBS, ids=range(len(STUBS)))
def test_stub(text, body):
    (finding,) = analyse({"main.py": text}, "main.py", setting=Setting(formatter=RUFF)).findings
    assert finding.fixes[0].preferred
    assert apply_edits(text, finding.fixes[0].edits).endswith(body)


@pytest.mark.parametrize(("code", "output"), PROGRAMS, ids=range(len(PROGRAMS)))
def test_program(code, output, capsys):
    exec(code, {})
    assert capsys.readouterr().out.strip() == output.strip()


def test_the_tutorial(tmp_path):
    """Its files are saved and its commands run. In what they print, … stands for any lines."""
    page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    for name, text in re.findall(r"```\w+ (\S+)\n(.*?)```", page, re.DOTALL):
        (tmp_path / name).write_text(text, encoding="utf-8")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    steps = re.findall(r"^\$ (.*)\n((?:[^$`].*\n)*)", page, re.MULTILINE)
    assert steps
    for command, output in steps:
        printed = subprocess.check_output(
            command,
            shell=True,
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert re.fullmatch(".*".join(map(re.escape, output.split("…\n"))), printed, re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths(page):
    text = page.read_text(encoding="utf-8")
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        content = (page.parent / (target or page.name)).read_bytes().decode(errors="ignore")
        headings = re.findall(r"^#+ (.*)", content.lower(), re.MULTILINE)
        assert anchor in ["", *(re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings)]
    for path in re.findall(r"`((?:benchmarks|engine|samples|server|tests)/[\w./-]*)`", text):
        assert (ROOT / path).exists()
