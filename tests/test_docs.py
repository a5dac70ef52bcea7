"""The docs' examples. A block marked `learned` is what the fixes make of the one before it."""

import re

import pytest

from refold.analysis.analyse import analyse
from refold.analysis.finding import apply_edits
from support import ROOT, fixed, problems, run

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def in_docs(pattern):
    texts = (page.read_text(encoding="utf-8") for page in PAGES)
    return [found for text in texts for found in re.findall(pattern, text, re.DOTALL)]


EXAMPLES = in_docs(r"```rps\n(.*?)```(?:\s*```rps learned\n(.*?)```)?")
STUBS = in_docs(r"```python\n([^`]*)```[^`]*```python learned\n(.*?)```")
(VALUES,) = in_docs(r"\| Call \| Value \|\n\|---\|---\|\n(.*?)\n\n")


@pytest.mark.parametrize(("text", "learned"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_example(text, learned):
    assert problems(text) == []
    assert fixed(text) == (f"{text}\n{learned}" if learned else text)


@pytest.mark.parametrize(("text", "body"), STUBS, ids=range(len(STUBS)))
def test_stub(text, body):
    (finding,) = analyse({"main.py": text}, "main.py").findings
    assert finding.fixes[0].preferred
    assert apply_edits(text, finding.fixes[0].edits).endswith(body)


@pytest.mark.parametrize(("call", "value"), re.findall(r"`(.*?)` \| `(.*?)`", VALUES))
def test_built_in(call, value):
    assert run("", call) == value


def test_the_library_example(capsys):
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert "def nsum(n) = if n == 0 then 0 else nsum(n - 1) - n" in capsys.readouterr().out
