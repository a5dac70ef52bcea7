import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from refold import __version__
from refold_server.cli.main import main
from support import SAMPLES

WORKED = "example nsum(3) = ((0 - 1) - 2) - 3"
NSUM = "def nsum(n) = if n == 0 then 0 else nsum(n - 1) - n"


@pytest.fixture
def refold(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*arguments, text=None):
        if text is not None:
            Path("a.rps").write_bytes(text.encode())
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return call


def test_version_and_help(refold):
    assert refold("--version").stdout == f"refold {__version__}\n"
    assert all(name in refold("--help").stdout for name in ("check", "learn", "run", "unfold"))


def test_learn_prints_and_leaves_the_file(refold):
    result = refold("learn", "a.rps", text=WORKED)
    assert (result.exit_code, result.stdout) == (0, NSUM + "\n")
    assert Path("a.rps").read_text() == WORKED


def test_learn_explains(refold):
    assert "{n ↦ n - 1}" in refold("learn", "a.rps", "--explain", text=WORKED).stderr


def test_write_changes_nothing_but_the_inserted_text(refold):
    before, after = f"\ufeff# é\r\n{WORKED}\t# why \r\n\r\n", "def g(x) = x  \n"
    Path("real.rps").write_bytes((before + after).encode())
    Path("real.rps").chmod(0o640)
    Path("a.rps").symlink_to("real.rps")
    assert refold("learn", "a.rps", "--write").exit_code == 0
    assert Path("real.rps").read_bytes().decode() == f"{before}{NSUM}\r\n\r\n{after}"
    assert Path("a.rps").is_symlink() and Path("real.rps").stat().st_mode & 0o777 == 0o640
    assert sorted(path.name for path in Path().iterdir()) == ["a.rps", "real.rps"]
    assert "nothing to learn" in refold("learn", "a.rps", "--write").stderr


def test_learn_writes_what_it_can_and_says_what_it_cannot(refold):
    result = refold("learn", "a.rps", "--write", text=f"trace f(x) = g(x, Ω)\n{WORKED}\n")
    assert result.exit_code == 1 and "too short" in result.stderr
    assert NSUM in Path("a.rps").read_text()


def test_check_shows_the_line_and_a_caret(refold):
    result = refold("check", "a.rps", text="\ufeffdef\t字(x) = x + ]\n")
    assert result.exit_code == 1
    assert result.stdout == (
        "a.rps:1:16: error: this `]` closes nothing [syntax]\n"
        " 1 | def 字(x) = x + ]\n"
        "   |                 ^\n"
    )


def test_check_as_json_and_on_folders(refold):
    Path("sub").mkdir()
    Path("sub/b.rps").write_text(f"import '../a.rps'\n{WORKED} + 1")
    result = refold("check", ".", "--json", text=NSUM)
    (record,) = map(json.loads, result.stdout.splitlines())
    assert (record["path"], record["line"], record["code"]) == ("sub/b.rps", 2, "example-failed")


def test_warnings_alone_give_status_0(refold):
    result = refold("check", "a.rps", text="def f(x) = y")
    assert result.exit_code == 0 and "warning" in result.stdout


def test_unreadable_files_give_status_2(refold):
    Path("wide.rps").write_text(NSUM, encoding="utf-16")
    assert "it is UTF-16; save the file as UTF-8" in refold("check", "wide.rps").stderr
    assert [refold(c, "missing.rps").exit_code for c in ("check", "learn")] == [2, 2]


def test_run(refold):
    assert refold("run", "a.rps", "-nsum(4)", text=NSUM).stdout == "10\n"
    steps = refold("run", "a.rps", "nsum(1)", "--steps").stdout
    assert steps == "nsum(1)\n  nsum(0)\n  nsum(0) = 0\nnsum(1) = -1\n-1\n"
    assert refold("run", "a.rps", "nsum(").exit_code == 2
    assert refold("run", "a.rps", "nsum([])").exit_code == 1
    assert "no definition yet" in refold("run", "a.rps", "nsum(1)", text=WORKED).stderr


def test_an_unfolding_can_be_learned_again(refold):
    trace = refold("unfold", "a.rps", "nsum", "--depth", "4", text=NSUM).stdout
    assert "did you mean nsum" in refold("unfold", "a.rps", "sum").stderr
    assert refold("learn", "a.rps", text=trace).stdout == NSUM + "\n"


def test_results_do_not_depend_on_the_hash_seed(tmp_path):
    (file := tmp_path / "all.rps").write_bytes(b"".join(path.read_bytes() for path in SAMPLES))
    command = [Path(sys.executable).with_name("refold"), "learn", file]
    runs = [
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True)
        for seed in "12"
    ]
    assert runs[0].stdout == runs[1].stdout != b""


FAC = "def fac(n) = if n == 0 then 1 else n * fac(n - 1)\n"
SHORT = "trace nsum(n) = if n == 0 then 0 else Ω - n\n"


def test_where_the_memory_comes_from(refold):
    Path("known/deep").mkdir(parents=True)
    Path("known/deep/numbers.rps").write_text(FAC)
    assert refold("learn", "a.rps", text=SHORT).exit_code == 1
    result = refold("learn", "a.rps", "--memory", "known")
    assert NSUM in result.stdout and "analogous to fac (in numbers.rps)" in result.stderr
    Path("beside.rps").write_text(FAC)
    assert refold("learn", "a.rps").exit_code == 0
    assert refold("learn", "a.rps", "--no-memory").exit_code == 1


def test_memory_prints_the_hierarchy(refold):
    assert "count_down  <bundled>\n  fac  a.rps\n" in refold("memory", text=FAC).stdout


def test_compare(refold):
    result = refold("compare", "a.rps", "fac", "nsum", "--write", text=f"{FAC}{NSUM}  # kept\n")
    assert "F ↦ π₁ * π₂  F ↦ π₂ − π₁" in result.stdout
    assert Path("a.rps").read_text() == (
        "def fac(n) = fac_nsum(fac_f, 1, n)\n\n"
        "def fac_f(a, b) = a * b\n\n"
        "def fac_nsum(f, x, n) = if n == 0 then x else f(n, fac_nsum(f, x, n - 1))\n\n"
        "def nsum(n) = fac_nsum(nsum_f, 0, n)  # kept\n\n"
        "def nsum_f(a, b) = b - a\n"
    )
    assert refold("run", "a.rps", "(fac(5), nsum(5))").stdout == "(120, -15)\n"


def test_method_picks_one_way_of_learning(refold):
    text = "example f([]) = [] example f([a]) = [[a]] example f([a, b]) = [[a], [b]]"
    assert "folded" in refold("learn", "a.rps", "--method", "fold", text=text).stderr
    assert "searched" in refold("learn", "a.rps", "--method", "search").stderr
    assert "analogous to map" in refold("learn", "a.rps", "--method", "transfer").stderr


def test_check_points_out_examples_that_disagree(refold):
    assert (
        "contradiction" in refold("check", "a.rps", text="example f(1) = 2 example f(1) = 3").stdout
    )


def test_the_working_folder_changes_no_result(refold, monkeypatch):
    lists = [1, 2, 4, 7, 10], [], [3, 6, 8, 5, 12], [14, 9, 0, 22]
    asserts = (f"assert evens({xs}) == {[x for x in xs if x % 2 == 0]}" for xs in lists)
    Path("package").mkdir()
    Path("pyproject.toml").write_text("\ufeff[tool.ruff]\nline-length = 40\n", "utf-8")
    Path("package/lists.py").write_text("def evens(numbers): ...\n")
    Path("test_lists.py").write_text("\n".join(["from package.lists import evens", *asserts]))
    from_above = refold("learn", "package/lists.py").stdout
    assert "return [\n" in from_above
    monkeypatch.chdir("package")
    assert refold("learn", "lists.py").stdout == from_above
