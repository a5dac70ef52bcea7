"""`refold learn` takes folders, and several files."""

from pathlib import Path

from projects import save

ROWS = [(1, 3), (4, 12), (7, 21), (20, 60)]
STUB = "def triple(n):\n    ...\n" + "".join(f"assert triple({n}) == {m}\n" for n, m in ROWS)
EXAMPLES = "".join(f"example triple({n}) = {m}\n" for n, m in ROWS)
QUIET = {
    "src/done.py": "def one():\n    return 1\n",
    "src/hook.py": "def on_exit():\n    pass\n",
    "src/old.py": "print 'python 2'\n",
    "src/done.rps": "def one(x) = 1\nexample one(0) = 1\n",
    "src/domain.pddl": "(define (domain d) (:predicates (p)))",
    "src/ignored/stub.py": STUB,
    "src/.gitignore": "ignored/\n",
}


def test_only_files_with_something_to_learn_are_mentioned(refold):
    save(QUIET | {"src/a/stub.py": STUB, "src/b.rps": EXAMPLES}, Path.cwd())
    result = refold("learn", "src")
    assert result.exit_code == 0
    headings = [line for line in result.stdout.splitlines() if line.startswith("# src")]
    assert headings == ["# src/b.rps", "# src/a/stub.py"]
    assert [line.partition(":")[0] for line in result.stderr.splitlines()] == [
        str(Path("src/b.rps")),
        str(Path("src/a/stub.py")),
    ]


def test_one_failure_stops_no_other_file(refold):
    save(QUIET | {"src/a.py": f"{STUB}assert triple(1) == 4\n", "src/b.py": STUB}, Path.cwd())
    assert refold("learn", "src", "--write").exit_code == 1
    assert "return" in Path("src/b.py").read_text()
    assert all(Path(path).read_text() == text for path, text in QUIET.items())


def test_a_folder_with_nothing_to_learn(refold):
    save(QUIET, Path.cwd())
    result = refold("learn", "src")
    assert (result.exit_code, result.output) == (0, "nothing to learn in 4 files\n")


def test_files_that_are_named_are_each_answered(refold):
    save(QUIET | {"b.py": STUB}, Path.cwd())
    result = refold("learn", "missing.py", "src/done.py", "b.py", "--write")
    assert result.exit_code == 2 and "return" in Path("b.py").read_text()
    assert "cannot read missing.py" in result.stderr and "nothing to learn" in result.stderr


def test_pddl_files_go_with_no_others(refold):
    save(QUIET, Path.cwd())
    result = refold("learn", "src/domain.pddl", "src")
    assert result.exit_code == 2 and "and nothing else" in result.stderr
