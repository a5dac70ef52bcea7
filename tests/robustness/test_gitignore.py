"""Folders are searched as git would list them."""

import os
import subprocess
import tempfile
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st

from refold_server.folders import files_at, files_in

FOLDERS = ["", "a", "b", "a/a", "a/b", "a/b/c d", "b/x.rps"]
FILES = [Path(folder, name) for folder in FOLDERS for name in ("y.rps", "z.py", "#é.rps")]
SEGMENTS = ["a", "b", "c d", "*", "**", "?", "[ab]", "[!a]", "*.rps", "y.*", "z.py", "\\#é.rps"]
PATTERNS = st.builds(
    lambda sign, start, segments, end: sign + start + "/".join(segments) + end,
    st.sampled_from(["", "", "!", "!", "#"]),
    st.sampled_from(["", "", "/"]),
    st.lists(st.sampled_from(SEGMENTS), min_size=1, max_size=3),
    st.sampled_from(["", "", "/", " ", "/ ", "\r"]),
)
GITIGNORES = st.dictionaries(
    st.sampled_from(["", "a", "a/b"]), st.lists(PATTERNS, min_size=1, max_size=5), min_size=1
)


def git(folder, *words):
    alone = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    return subprocess.check_output(["git", *words], cwd=folder, env=alone).decode()


def repository(root, gitignores):
    root.mkdir(exist_ok=True)
    git(root, "init", "--quiet", "--template=")
    for file in FILES:
        (root / file).parent.mkdir(parents=True, exist_ok=True)
        (root / file).touch()
    for folder, lines in gitignores.items():
        (root / folder / ".gitignore").write_bytes("".join(f"{x}\n" for x in lines).encode())


@settings(max_examples=100)
@given(GITIGNORES)
@example({"": ["*", "!*/", "!*.rps"]})
@example({"": ["/*", "!/a", "/a/*", "!/a/b"]})
@example({"": ["/**/a"]})
@example({"": ["*.rps"], "a": ["!b/"]})
@example({"": ["a/**", "!a/y.rps", "b", "!b/y.rps"]})
def test_the_same_files_as_git(gitignores):
    with tempfile.TemporaryDirectory() as name:
        repository(root := Path(name), gitignores)
        listed = git(root, "ls-files", "-z", "--others", "--exclude-standard").split("\0")
        kept = {root / file for file in FILES if file.as_posix() in listed}
        assert set(files_in(root)) == kept
        assert set(files_at([root / file for file in FILES], root)) == kept
        for folder in {file.parent for file in kept}:
            below = {file for file in kept if file.is_relative_to(folder)}
            assert set(files_in(folder)) == set(files_at([folder], root)) == below


def test_an_excluded_folder_that_is_named_is_searched(tmp_path):
    repository(tmp_path, {"": ["*"], "a/b": ["*.rps"]})
    assert list(files_in(tmp_path / "a/b")) == [tmp_path / "a/b/z.py", tmp_path / "a/b/c d/z.py"]


def test_lines_count_only_within_their_repository(tmp_path):
    repository(tmp_path, {"": ["*.rps"]})
    repository(inner := tmp_path / "inner", {})
    everything = {inner / file for file in FILES}
    assert set(files_in(inner)) == everything <= set(files_in(tmp_path))


def test_a_named_problem_finds_the_excluded_domain_beside_it(refold):
    repository(Path.cwd(), {"": ["*.pddl"]})
    Path("d.pddl").write_text("(define (domain d) (:predicates (p)))")
    Path("p.pddl").write_text("(define (problem p) (:domain d) (:init (q)) (:goal (p)))")
    assert refold("check", "p.pddl").stderr == "1 error and 0 warnings in 1 file\n"
