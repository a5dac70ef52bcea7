"""Whatever the file and its tests are like, what is written passes the real doctest and pytest."""

import math
import tempfile
from pathlib import Path
from textwrap import indent

from hypothesis import given, settings
from hypothesis import strategies as st

from projects import run, run_pytest, save, with_fixes
from support import SAVED

LISTS = [[3, 14, 1], [8, 2, 2, 11, 5, 6], [9, 0, 7, 12], [4, 13, 10, 4, 1, 15, 8], [6, 5, 9, 9]]
FUNCTIONS = [
    sum,
    lambda xs: math.prod(xs),
    lambda xs: sum(xs) / len(xs),
    lambda xs: list(dict.fromkeys(xs)),
    lambda xs: (min(xs), max(xs)),
    lambda xs: set(xs),
    lambda xs: "→".join(map(str, xs)),
]
ABOVE = [
    "",
    '"""A module."""\n',
    "#!/usr/bin/env python\n# -*- coding: cp1252 -*-\n",
    "from __future__ import annotations\n",
    'import abc; text = """\n"""\n',
    "import os, sys\nfrom typing import *\n",
    "from os.path import (\n    join,  # one\n)\n",
    "from shadows import *\n",
    "sum = min = dict = math = None\n",
    "try:\n    import math\nexcept ImportError:\n    pass\n",
]
BELOW = ["", "import math\n", "f([1, 2])\nimport math\n", "if __name__ == '__main__':\n    pass\n"]
EMPTY = ["...", "pass  # later", "raise NotImplementedError"]
DOCTESTS = [
    ">>> f({xs})\n{out!r}",
    ">>> xs = {xs}\n>>> print(f(xs))\n{out}",
    ">>> f({xs}) == {out!r}\nTrue",
    ">>> f({xs})  # doctest: +NORMALIZE_WHITESPACE\n{out!r}  ",
]
TESTS = [
    "def test_{n}():\n    assert f({xs}) == {out!r}",
    "@pytest.mark.parametrize('xs, out', [pytest.param({xs}, {out!r}, id='a')])\n"
    "def test_{n}(xs, out):\n    assert out == f(xs)",
    "@pytest.fixture\ndef got_{n}():\n    return f({xs})\n"
    "def test_{n}(got_{n}):\n    assert got_{n} == {out!r}",
    "def check_{n}(xs):\n    assert f(xs) == {out!r}\ndef test_{n}():\n    check_{n}({xs})",
    "class Case{n}(unittest.TestCase):\n    def setUp(self):\n        self.xs = {xs}\n"
    "    def test(self):\n        self.assertEqual(f(self.xs), {out!r})",
]
SLIPS = [lambda out: out + 1 if isinstance(out, int | float) else None, str]


@st.composite
def projects(draw, name):
    """With whether all its examples are right. A wrong one may stand in any place."""
    function, is_right = draw(st.sampled_from(FUNCTIONS)), draw(st.integers(0, 3)) > 0
    outputs = list(map(function, LISTS))
    if not is_right:
        outputs[-1] = draw(st.sampled_from(SLIPS))(outputs[-1])
    forms = [draw(st.sampled_from(DOCTESTS + TESTS)) for _ in LISTS]
    rows = enumerate(zip(forms, LISTS, outputs, strict=True))
    examples = [form.format(n=n, xs=xs, out=out) for n, (form, xs, out) in rows]
    docstring = "".join(f"{text}\n" for text in examples if text.startswith(">>>"))
    above = draw(st.sampled_from(ABOVE))
    if "cp1252" in above:
        docstring = docstring.replace("→", "\\u2192")
    body = indent(f'"""Does it.\n\n{docstring}"""\n{draw(st.sampled_from(EMPTY))}\n', "    ")
    stub = draw(st.sampled_from(["{}", "if True:\n{}"]))
    stub = stub.format(indent(f"def f(xs):\n{body}", "    " if "if" in stub else ""))
    saved = draw(st.sampled_from([str, SAVED["crlf"], SAVED["two spaces"]]))
    tests = [f"import pytest, unittest\nfrom {name} import f"]
    tests += (text for text in examples if not text.startswith(">>>"))
    files = {
        f"{name}.py": saved(above + stub + draw(st.sampled_from(BELOW))),
        f"test_{name}.py": "\n".join(tests),
        "shadows.py": "def sum(xs): return 0\nmax = set = None\n",
    }
    return files, is_right and "{" not in docstring  # a set may need its order corrected


@settings(max_examples=6)
@given(st.tuples(*(projects(f"module{number}") for number in range(10))))
def test_what_is_written_passes(drawn):
    with tempfile.TemporaryDirectory() as scratch:
        folder, written = Path(scratch), []
        for files, needs_a_body in drawn:
            path = next(iter(files))
            new = with_fixes(files, path)
            assert new or not needs_a_body
            if new:
                save(new, folder)
                written.append(path)
        if written:
            for done in run(folder, "doctest", *written), run_pytest(folder):
                assert done.returncode == 0, done.stdout + done.stderr
