"""Links, signals, a full disk, a closed output and a missing folder: no traceback, and no loss."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from editor import CONFIG
from refold_server.saving import CannotSave, NewText, save
from sessions import session
from support import ROOT

REFOLD = CONFIG.server_command[0]
WORKED = "example nsum(3) = ((0 - 1) - 2) - 3\n"
PLANNING = ROOT / "samples/planning/clearblock"
SIGNALLED = """
import os, signal, sys
from pathlib import Path
from refold_server.saving import NewText, save

name, number = sys.argv[1], int(sys.argv[2])
signal.signal(number, signal.default_int_handler if number == signal.SIGINT else signal.SIG_DFL)
call = getattr(os, name)
setattr(os, name, lambda *args: (call(*args), signal.raise_signal(number)))
save([NewText(Path("a"), "old", "new"), NewText(Path("b"), None, "new")])
"""


def texts(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


def shell(script, folder):
    """`refold` is the script's `$0`."""
    return subprocess.run(["sh", "-c", script, REFOLD], cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("during", ["fsync", "replace"])
def test_a_signal_ends_the_process_once_all_files_are_written(tmp_path, number, during):
    (tmp_path / "a").write_text("old")
    command = sys.executable, "-c", SIGNALLED, during, str(int(number))
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == -number
    assert texts(tmp_path) == {"a": "new", "b": "new"}


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("failing", [1, 2, 3])
def test_a_failure_at_any_step_changes_no_file(tmp_path, monkeypatch, step, failing):
    for name in "a", "c":
        (tmp_path / name).write_text("old")
    calls, call = [], getattr(os, step)

    def fail_once(*args):
        calls.append(args)
        if len(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        call(*args)

    monkeypatch.setattr(os, step, fail_once)
    olds = {"a": "old", "b": None, "c": "old"}
    with pytest.raises(CannotSave, match="No space left"):
        save([NewText(tmp_path / name, old, "new") for name, old in olds.items()])
    assert texts(tmp_path) == {"a": "old", "c": "old"}


@pytest.mark.parametrize("words", ["explain domain.pddl", "learn domain.pddl *-3.pddl --write"])
def test_a_new_file_that_does_not_fit_is_not_left_half_made(tmp_path, words):
    shell(f"cp '{PLANNING}'/*.pddl .", tmp_path)
    before = texts(tmp_path)
    result = shell(f'ulimit -f 0; "$0" {words}', tmp_path)
    assert result.returncode == 2 and "cannot write" in result.stderr
    assert texts(tmp_path) == before


def test_a_new_file_has_the_usual_permissions(tmp_path):
    (tmp_path / "usual").touch()
    save([NewText(tmp_path / "new", None, "text")])
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_a_link_is_followed_out_of_a_folder_only_if_it_is_named(refold):
    Path("here").mkdir()
    Path("theirs").write_text("def  f(x)=x\n")
    Path("here/a.rps").symlink_to("../theirs")
    Path("here/a.rps.html").symlink_to("../page")
    assert refold("format", "here").stderr == "0 of 0 files changed\n"
    assert refold("explain", "here/a.rps").exit_code == 2 and not Path("page").exists()
    assert refold("format", "here/a.rps").exit_code == 0
    assert refold("explain", "here/a.rps", "-o", "here/a.rps.html").exit_code == 0
    assert Path("theirs").read_text() == "def f(x) = x\n" and Path("page").exists()


def test_a_problem_is_checked_against_a_linked_domain_that_is_named(refold):
    Path("here").mkdir()
    Path("theirs").write_text("(define (domain d) (:predicates (p)))")
    Path("here/d.pddl").symlink_to("../theirs")
    Path("here/p.pddl").write_text("(define (problem p) (:domain d) (:init (q)) (:goal (p)))")
    assert refold("check", "here/d.pddl", "here/p.pddl").stderr.startswith("1 error and 0 warn")


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("check .", 0),
        ("format .", 0),
        ("compare .", 0),
        ("memory", 0),
        ("learn a.rps", 0),
        ("check loop.rps", 2),
        ("learn loop.rps/a.rps", 2),
        ("learn loop.pddl loop.pddl a.pddl", 2),
        ("compare loop.py f g", 2),
        ("explain a.rps -o loop.rps", 2),
        ("prove loop.rules", 2),
    ],
)
def test_looping_links(refold, words, status):
    Path("a.rps").write_text(WORKED)
    for name in "loop.rps", "loop.py", "loop.pddl", "loop.rules", ".gitignore", "refold.toml":
        Path(name).symlink_to(name)
    assert refold(*words.split()).exit_code == status


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it takes a device that is always full")
@pytest.mark.parametrize("words", ["learn a.rps", "explain a.rps -o -", "--help"])
def test_a_full_standard_output(tmp_path, words):
    (tmp_path / "a.rps").write_text(WORKED)
    result = shell(f'"$0" {words} >/dev/full', tmp_path)
    assert result.stderr == "Error: cannot write the output: No space left on device\n"
    assert result.returncode == shell(f'"$0" {words} >/dev/full 2>&1', tmp_path).returncode == 2


@pytest.mark.parametrize(("words", "status"), [("learn a.rps", 0), ("serve", 2)])
def test_a_closed_standard_output(tmp_path, words, status):
    (tmp_path / "a.rps").write_text(WORKED)
    result = shell(f'"$0" {words} >&-', tmp_path)
    assert result.returncode == status and "Traceback" not in result.stderr


def test_a_deleted_working_folder_matters_only_for_relative_paths(tmp_path):
    (tmp_path / "a.rps").write_text(WORKED)
    start = 'mkdir gone; cd gone; rmdir ../gone; "$0"'
    result = shell(f"{start} check .", tmp_path)
    assert result.stderr == "Error: the working folder no longer exists\n"
    assert "def nsum(n)" in shell(f"{start} learn '{tmp_path}/a.rps'", tmp_path).stdout


@pytest.mark.parametrize("shuts_down", [True, False])
async def test_the_server_exits_quietly_during_a_search(shuts_down):
    async with session() as editor:  # which counts the tracebacks in the log
        editor.type("untitled:a", "def spin(n) = spin(n + 1)\nexample spin(0) = 0\n")
        await editor.until(lambda: any(editor.client.progress_reports.values()))
        if shuts_down:
            await editor.client.shutdown_async(None)
        editor.client.exit(None)
        assert await editor.process.wait() == (0 if shuts_down else 1)
