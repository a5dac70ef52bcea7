"""A file is written as it was read: its byte order mark, its stray bytes and its coding line."""

import json
from pathlib import Path

import pytest

from refold_server.saving import CannotSave, NewText, save

SOURCES = {
    "a.pddl": (b"(define  (domain d))\n", b"(define (domain d))\n", b"; Andr\xe9 \xff\n"),
    "a.rps": (b"def f( x )=x\n", b"def f(x) = x\n", b"# Andr\xe9 \xff\n"),
    "a.rules": (b"predicate  p( X )\n", b"predicate p(X)\n", b"# Andr\xe9 \xff\n"),
}
"""Untidy, tidy, and a comment in Latin-1."""
STUB = "def last(xs): ...\n" + "".join(
    f"assert last({xs}) == {xs[-1]}\n" for xs in ([4, 9, 7], [15, 2], [8, 31, 5, 12], [6, 1, 23])
)


@pytest.mark.parametrize("name", SOURCES)
@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_stray_bytes_are_no_error_and_survive_a_rewrite(refold, name, mark):
    untidy, tidy, comment = SOURCES[name]
    Path(name).write_bytes(mark + comment + untidy)
    assert refold("check", name).stderr == "0 errors and 0 warnings in 1 file\n"
    assert refold("format", name).exit_code == 0
    assert Path(name).read_bytes() == mark + comment + tidy


def test_stray_bytes_can_be_shown(refold):
    Path("a.rps").write_bytes(b"def f(x) = x\nexample f(1) = 'e'  # \xe9\n")
    assert "example f(1) = 'e'  # \ufffd" in refold("check", "a.rps").stdout
    assert json.loads(refold("check", "a.rps", "--json").stdout)["code"] == "example-failed"
    assert refold("explain", "a.rps").exit_code == 0
    assert "# \ufffd" in Path("a.rps.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("encoding", "head"),
    [
        ("latin-1", "# coding: latin-1\nNAME = 'André'\n"),
        ("shift_jis", "#!/usr/bin/python\n# vim: fileencoding=shift_jis\nNAME = '表'\n"),
        ("utf-8-sig", "NAME = 'André'\n"),
    ],
)
def test_python_is_read_and_written_in_its_own_encoding(refold, encoding, head):
    Path("a.py").write_bytes((head + STUB).encode(encoding))
    assert refold("learn", "a.py", "--write", "--tentative").exit_code == 0
    assert Path("a.py").read_bytes().startswith(f"{head}def last(xs):".encode(encoding))
    exec(Path("a.py").read_bytes(), {})  # which runs its asserts


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"\n\n# Andr\xe9\n", "line 3 is not UTF-8"),
        (b"# coding: ascii\n# Andr\xc3\xa9\n", "line 2 is not ASCII"),
        (b"# coding: klingon\n", "unknown encoding: klingon"),
        (b"# coding: hex\n", "its coding line names no encoding of text"),
    ],
)
def test_python_that_python_cannot_decode_is_not_read(refold, data, reason):
    Path("a.py").write_bytes(data)
    result = refold("learn", "a.py")
    assert result.exit_code == 2 and f"cannot read a.py: {reason}" in result.stderr


@pytest.mark.parametrize(
    ("new", "reason"),
    [
        ("# coding: latin-1\nSIGN = '€'\n", "its encoding, iso-8859-1, has no '€'"),
        ("import re\nimport os\n# coding: latin-1\nSIGN = '£'\n", "line 4 is not UTF-8"),
    ],
)
def test_text_that_would_not_read_back_is_not_written(tmp_path, new, reason):
    (file := tmp_path / "a.py").write_text(old := "# coding: latin-1\n")
    with pytest.raises(CannotSave, match=reason):
        save([NewText(file, old, new)])
    assert [path.read_text() for path in tmp_path.iterdir()] == [old]
