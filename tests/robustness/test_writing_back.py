"""No command that writes loses anything, whatever the state of the file."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from refold_server.page import OPENING
from refold_server.saving import CannotSave, NewText, save
from support import ROOT

FAC = "def fac(n) = if n == 0 then 1 else n * fac(n - 1)\n"
NSUM = "def nsum(n) = if n == 0 then 0 else nsum(n - 1) - n\n"
STUB = "def last(xs): ...\n" + "".join(
    f"assert last({xs}) == {xs[-1]}\n" for xs in ([4, 9, 7], [15, 2], [8, 31, 5, 12], [6, 1, 23])
)
ALIKE = (ROOT / "samples/python/alike.py").read_text()
CHUNKS = "import geometry\n" + "".join(
    f"problem p{n} given collinear(a, m, b), collinear(c, m, d), eqs(a, m, m, b), eqs(c, m, m, d),"
    " exist(a, c), exist(b, d), triangle(a, m, c) prove eqs(a, c, b, d)\n"
    for n in range(3)
)
COMMANDS = {
    "learn": ("a.rps", "example nsum(3) = ((0 - 1) - 2) - 3\n", "learn a.rps --write"),
    "stubs": ("a.py", STUB, "learn a.py --write --tentative"),
    "chunks": ("a.rules", CHUNKS, "learn a.rules --write"),
    "compare": ("a.rps", FAC + NSUM, "compare a.rps fac nsum --write"),
    "functions": ("a.py", ALIKE, "compare a.py cheapest dearest --write"),
    "format": ("a.rps", "def f( x )=x\n", "format a.rps"),
    "explain": ("a.html", OPENING, "explain empty.rps -o a.html"),
}


@pytest.fixture(params=COMMANDS)
def case(request, refold):
    """A file, its text, and a call that rewrites it. The call leaves no other file behind."""
    name, text, command = COMMANDS[request.param]
    Path("empty.rps").touch()
    Path(name).write_bytes(text.encode())

    def write():
        before = set(Path().rglob("*"))
        result = refold(*command.split())
        assert set(Path().rglob("*")) == before
        return result

    return Path(name), text, write


def test_links_stay_links(case):
    file, text, write = case
    Path("elsewhere").mkdir()
    real = file.rename(f"elsewhere/{file}")
    real.chmod(0o750)
    file.symlink_to(real)
    (twin := Path("twin")).hardlink_to(real)
    assert write().exit_code == 0
    assert file.is_symlink() and twin.samefile(real) and twin.read_bytes() != text.encode()
    assert real.stat().st_mode & 0o777 == 0o750


def test_a_read_only_file_is_left_alone(case):
    file, text, write = case
    file.chmod(0o444)
    result = write()
    assert (result.exit_code, file.read_bytes()) == (2, text.encode())
    assert f"cannot write {file}: it is read-only" in result.stderr


def test_a_change_made_meanwhile_is_kept(case, monkeypatch):
    file, _, write = case
    monkeypatch.setattr(os, "fsync", lambda _: file.write_text("theirs"))
    result = write()
    assert (result.exit_code, file.read_text()) == (2, "theirs")
    assert "it has changed since it was read" in result.stderr


@pytest.mark.parametrize("failing", [1, 2], ids=["the draft", "the file itself"])
def test_a_full_disk_leaves_the_old_text(tmp_path, monkeypatch, failing):
    (file := tmp_path / "a.rps").write_text("old")
    (tmp_path / "twin").hardlink_to(file)
    calls = []

    def fsync(descriptor):
        calls.append(descriptor)
        if len(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(CannotSave, match="No space"):
        save([NewText(file, "old", "new, and longer")])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old", "old"]


def test_a_file_deleted_meanwhile_stays_deleted(tmp_path):
    with pytest.raises(CannotSave, match="No such file"):
        save([NewText(tmp_path / "a.rps", "old", "new")])
    assert not any(tmp_path.iterdir())


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="only root gives files away")
def test_the_owner_stays(tmp_path):
    (file := tmp_path / "a.rps").write_text("old")
    shutil.chown(file, 1234, 1234)
    save([NewText(file, "old", "new")])
    assert (file.read_text(), file.stat().st_uid, file.stat().st_gid) == ("new", 1234, 1234)


def test_the_longest_name_can_be_written_and_the_file_counts_as_new(tmp_path):
    (file := tmp_path / f"{'a' * 251}.rps").write_text("old")
    os.utime(file, (0, 0))
    save([NewText(file, "old", "new")])
    assert file.read_text() == "new" and file.stat().st_mtime > 0


@pytest.mark.parametrize("locked", ["a.py", "b.py"])
def test_a_change_to_two_files_is_made_to_both_or_neither(refold, locked):
    _, cheapest, dearest, *_ = ALIKE.split("\n\n\n")
    texts = {"a.py": f"{cheapest}\n", "b.py": f"{dearest}\n"}
    for name, text in texts.items():
        Path(name).write_text(text)
    Path(locked).chmod(0o444)
    result = refold("compare", "a.py", "cheapest", "b.py:dearest", "--write")
    assert result.exit_code == 2 and f"{locked}: it is read-only" in result.stderr
    assert {name: Path(name).read_text() for name in texts} == texts


def test_a_strategy_overwrites_nothing(refold):
    shutil.copytree(ROOT / "samples/planning/clearblock", ".", dirs_exist_ok=True)
    Path("strategy.rps").write_text("# mine")
    result = refold("learn", "domain.pddl", "clearblock-3.pddl", "clearblock-5.pddl", "--write")
    assert result.exit_code == 0 and len(list(Path().glob("*.rps"))) == 2
    assert Path("strategy.rps").read_text() == "# mine"
