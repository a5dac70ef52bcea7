"""`refold repair`."""

from pathlib import Path
from textwrap import indent

import pytest
from click.testing import CliRunner

from refold_server.cli.main import main

SLIP = """\
def total(n):
    return sum(range(n))


assert total(4) == 10
assert total(10) == 55
assert total(100) == 5050
"""
MENDED = SLIP.replace("range(n)", "range(n + 1)")
OPEN = "example f(2) = 4\ndef f(n) = n + 1\n"


@pytest.fixture
def repair(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(files, *arguments):
        for name, text in files.items():
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return CliRunner().invoke(main, ["repair", *(arguments or files)], catch_exceptions=False)

    return call


def test_it_prints_a_diff_and_leaves_the_file(repair):
    result = repair({"m.py": SLIP})
    assert result.exit_code == 0 and Path("m.py").read_text() == SLIP
    assert result.stdout.startswith("--- m.py\n+++ m.py\n@@ -1,5 +1,5 @@\n")
    assert "-    return sum(range(n))\n+    return sum(range(n + 1))\n" in result.stdout
    assert result.stderr == "m.py: found a repair for total; it fits 3 examples\n"


@pytest.mark.parametrize(
    ("start", "encoding"), [("\ufeff# é\n", "utf-8"), ("# coding: latin-1\n# é\n", "latin-1")]
)
def test_write_keeps_the_bytes_of_the_rest(repair, start, encoding):
    old, new = ((start + text).replace("\n", "\r\n").encode(encoding) for text in (SLIP, MENDED))
    assert "é\r\n".encode(encoding) in repair({"m.py": old}).stdout_bytes
    assert repair({}, "m.py", "--write").exit_code == 0
    assert Path("m.py").read_bytes() == new


def test_a_tentative_repair_is_taken_only_on_request(repair):
    held = repair({"a.rps": OPEN}, "a.rps", "--write")
    assert held.exit_code == 1 and "tentative" in held.stderr
    assert Path("a.rps").read_text() == OPEN
    taken = repair({}, "a.rps", "--write", "--tentative")
    assert taken.exit_code == 0 and "tentative" in taken.stderr
    assert repair({}, "a.rps").stderr == "no example fails in 1 file\n"


def test_a_caller_that_fails_only_through_its_helper_is_left_alone(repair):
    caller = "def twice(n):\n    return 2 * total(n)\n\n\n"
    claim = "assert twice(4) == 20\n"
    assert repair({"m.py": caller + SLIP + claim}, "m.py", "--write").exit_code == 0
    assert Path("m.py").read_text() == caller + MENDED + claim


def test_a_folder_has_the_worst_status_and_its_other_files_are_repaired(repair):
    files = {"m.py": SLIP, "a.rps": "example f(1) = 2\nexample f(1) = 3\ndef f(n) = n + 1\n"}
    result = repair(files, ".", "--write")
    assert result.exit_code == 1 and "the example looks like the slip" in result.stderr
    assert Path("m.py").read_text() == MENDED


def test_a_stub_is_left_to_learn_and_a_body_to_repair(repair):
    stub = "def f(n):\n    ...\n\n\nassert f(2) == 4\n"
    assert repair({"s.py": stub}, "s.py", "--write").exit_code == 0
    assert Path("s.py").read_text() == stub
    Path("m.py").write_text(SLIP)
    CliRunner().invoke(main, ["learn", "m.py", "--write", "--tentative"])
    assert Path("m.py").read_text() == SLIP


def test_files_that_cannot_be_repaired_say_why(repair):
    assert repair({}, "missing.py").exit_code == 2
    assert repair({"d.pddl": "(define)"}).exit_code == 2
    broken = repair({"m.py": "def f(:\n"})
    assert broken.exit_code == 1 and "m.py: line 1: " in broken.stderr


def test_a_test_file_leads_on_to_the_file_that_it_tests(repair):
    code, asserts = SLIP.split("\n\n\n")
    tests = "from sums import total\ndef test():\n" + indent(asserts, "    ")
    result = repair({"sums.py": code + "\n", "test_sums.py": tests}, "test_sums.py")
    assert "name their files" in result.stderr
    assert "+    return sum(range(n + 1))" in repair({}, "sums.py").stdout
