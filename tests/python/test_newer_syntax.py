"""Syntax of Python 3.12 and later is refused with a reason, whichever Python Refold runs on."""

import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from refold_server.cli.main import main

RUNNING = "Python {}.{}".format(*sys.version_info)
LOOP = """\
def {name}(rows):
    kept = []
    for row in rows:
        {line}
        if len(row) > {limit}:
            kept.append(row)
    return kept


"""
EXCEPT = "try:\n            row.pop()\n        except KeyError, IndexError:\n            pass"
# A line, the version that brought it, and why it cannot be moved, if it cannot.
NEWER = [
    ("type Row = list[int]", (3, 12), "a `type` statement"),
    ("def first[T](xs: list[T]): ...", (3, 12), "a type parameter"),
    ('print(f"{row["name"]}")', (3, 12), None),
    ('print(f"{"#".join(row)}")', (3, 12), "an f-string with nested quotes"),
    ("""print(f"{'\\n'.join(row)}")""", (3, 12), None),
    (
        'print(f"{\n            row\n        }")',
        (3, 12),
        "an f-string with nested quotes or a field",
    ),
    ("def first[T: list[int] = list[int]](xs: T): ...", (3, 13), "a type parameter"),
    ('print("it\'s", t"{row!r:>{len(row)}} of {kept}")', (3, 14), "a t-string"),
    (EXCEPT, (3, 14), None),
    ("print([*cell for cell in row])", (3, 15), "unpacking in a comprehension"),
    ("print({**cell for cell in row})", (3, 15), "unpacking in a comprehension"),
]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(text, *arguments):
        Path("m.py").write_text(text)
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return call


def pair(line, other=None):
    ours = LOOP.format(name="f", line=line, limit=1)
    return ours + LOOP.format(name="g", line=other or line, limit=2)


@pytest.mark.parametrize(("line", "since", "obstacle"), NEWER)
def test_an_extraction_moves_it_whole_or_says_why_not(run, line, since, obstacle):
    result = run(pair(line), "compare", "m.py", "f", "g", "--write")
    new = Path("m.py").read_text()
    if sys.version_info < since:
        needed = "Python {}.{}".format(*since)
        assert f"needs {needed} or later, and Refold runs on {RUNNING}" in result.stderr
        assert new == pair(line)
    elif obstacle:
        assert f"f has {obstacle}" in result.stderr
        assert new == pair(line)
    else:
        assert result.exit_code == 0
        assert new.count(line) == 1


@pytest.mark.skipif(sys.version_info < (3, 14), reason="needs t-strings")
def test_t_strings_that_differ_are_shown_whole(run):
    result = run(pair('print(t"a {row}")', 'print(t"b {row[0]}")'), "compare", "m.py", "f", "g")
    assert 't"a {row}"' in result.stdout
    assert 't"b {row[0]}"' in result.stdout


@pytest.mark.parametrize("arguments", [("learn", "m.py"), ("compare", ".")])
def test_other_commands_name_the_versions_too(run, arguments):
    said = run("lazy import json\n", *arguments).stderr
    expected = f"a lazy import needs Python 3.15 or later, and Refold runs on {RUNNING}"
    assert (expected in said) == (sys.version_info < (3, 15))


@pytest.mark.parametrize(
    "line", ['print("don\'t", "a t" 1)', 'print(f"{x", f"{y}")', "type = [1 2]", "x = 1 1  # t'"]
)
def test_a_plain_slip_is_not_blamed_on_the_version(run, line):
    said = run(line, "learn", "m.py").stderr
    assert said.endswith(f"(as read by {RUNNING}, which Refold runs on)\n")


@pytest.mark.skipif(sys.version_info < (3, 15), reason="needs lazy imports")
def test_an_import_is_added_below_a_lazy_one(run):
    Path("n.py").write_text("lazy import json\n\n\n" + LOOP.format(name="g", line="pass", limit=2))
    run(LOOP.format(name="f", line="pass", limit=1), "compare", "m.py", "f", "n.py:g", "--write")
    assert Path("n.py").read_text().startswith("lazy import json\n\nfrom m import _f_or_g\n")
