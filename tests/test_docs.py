"""Each `rps` block in the docs has no problem, and gives the `rps learned` block that follows."""

import re

import pytest

from support import ROOT, fixed, problems

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLE = re.compile(r"```rps\n(.*?)```(?:\s*```rps learned\n(.*?)```)?", re.DOTALL)
EXAMPLES = [pair for page in PAGES for pair in EXAMPLE.findall(page.read_text(encoding="utf-8"))]


@pytest.mark.parametrize(("text", "learned"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_example(text, learned):
    assert problems(text) == []
    assert fixed(text) == (f"{text}\n{learned}" if learned else text)


def test_the_library_example(capsys):
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert "def nsum(n) = if n == 0 then 0 else nsum(n - 1) - n" in capsys.readouterr().out
