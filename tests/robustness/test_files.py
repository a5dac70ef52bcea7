"""Findings follow files that come, go and move, whatever they are called and however many."""

import os
import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest
from lsprotocol import types

from sessions import session

FAC = "def fac(n) = if n == 0 then 1 else n * fac(n - 1)\n"
SHORT = "trace nsum(n) = if n == 0 then 0 else Ω - n\n"
STUB = "def twice(x): ...\n"
NEEDS = {
    "rps": ("import 'sub/lib.rps'\nexample f(1) = 2\n", "def f(n) = n\n", "def f(n) = n + 1\n"),
    "rules": (
        'import "sub/lib.rules"\nrule r if p(X) then q(X)\n',
        "predicate p(X)\n",
        "predicate p(X)\npredicate q(X)\n",
    ),
    "pddl": (
        "(define (problem p) (:domain d) (:init (p)) (:goal (p)))",
        "(define (domain d) (:predicates (q)))",
        "(define (domain d) (:predicates (p)))",
    ),
}
"""A document, and a wrong and a right text for the file that it needs."""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


async def until_faults(editor, uri, condition):
    """Of the codes of the errors and warnings."""

    def holds():
        found = editor.client.diagnostics.get(uri)
        return found is not None and condition({d.code for d in found if d.severity <= 2})

    await editor.until(holds)


async def symbols(editor, query):
    found = await editor.client.workspace_symbol_async(types.WorkspaceSymbolParams(query))
    return sorted(unquote(symbol.location.uri) for symbol in found)


async def test_a_needed_file_is_created_changed_opened_closed_and_moved(tmp_path):
    absent = {"bad-import", "no-domain"}
    async with session(tmp_path) as editor:
        for suffix, (text, wrong, right) in NEEDS.items():
            uri, needed = (tmp_path / f"main.{suffix}").as_uri(), tmp_path / f"sub/lib.{suffix}"
            editor.type(uri, text)
            await editor.until(lambda uri=uri: editor.client.diagnostics.get(uri))
            assert editor.client.diagnostics[uri][0].code in absent
            editor.changed_on_disk(write(needed, wrong))
            await until_faults(editor, uri, lambda codes: codes - absent)
            editor.changed_on_disk(write(needed, right))
            await until_faults(editor, uri, lambda codes: not codes)
            editor.type(needed.as_uri(), wrong)
            await until_faults(editor, uri, lambda codes: codes - absent)
            editor.close(needed.as_uri())
            await until_faults(editor, uri, lambda codes: not codes)
            moved = needed.parent.rename(tmp_path / ".away")
            editor.changed_on_disk(needed.parent, moved)
            await editor.until(
                lambda uri=uri: absent & {d.code for d in editor.client.diagnostics[uri]}
            )
            editor.changed_on_disk(moved, moved.rename(needed.parent))
            await editor.until(
                lambda uri=uri: not absent & {d.code for d in editor.client.diagnostics[uri]}
            )


async def test_asserts_in_another_file_come_and_go(tmp_path):
    async with session(tmp_path) as editor:
        uri = write(tmp_path / "m.py", STUB).as_uri()
        editor.type(uri, STUB)
        await editor.diagnostics(uri, [])
        text = "from m import twice\nassert twice(1) == 2\nassert twice(1) == 3\n"
        editor.changed_on_disk(tests := write(tmp_path / "test_m.py", text))
        await editor.diagnostics(uri, ["contradiction"], ["test_m.py"])
        editor.changed_on_disk(tests, tests := tests.rename(tmp_path / "test_moved.py"))
        await editor.diagnostics(uri, ["contradiction"], ["test_moved.py"])
        tests.unlink()
        editor.changed_on_disk(tests)
        await editor.diagnostics(uri, [])


async def test_an_open_document_outlives_its_file_and_folder(tmp_path):
    known = write(tmp_path / "sub/known.rps", FAC)
    async with session(tmp_path) as editor:
        editor.type(known.as_uri(), FAC)
        shutil.rmtree(known.parent)
        editor.changed_on_disk(known.parent, write(tmp_path / "new.rps", "def marker(x) = x"))
        while not await symbols(editor, "marker"):
            pass
        editor.type(uri := (tmp_path / "main.rps").as_uri(), SHORT)
        await editor.diagnostics(uri, ["scheme-found"], ["analogous to fac"])
        editor.close(known.as_uri())
        await editor.diagnostics(uri, ["trace-too-short"])


async def test_odd_uris():
    folders = [
        "file:///no%20such/f%C3%B6lder%20%23%25%3F/",
        "file:///nowhere/é 字/",
        "file:///c%3A/Users/Zo%C3%AB/My%20Files/",
        "file:///D:/work/",
        "file://host/share/",
        "untitled:/drafts/",
        "vscode-vfs://github/owner/project/",
    ]
    async with session() as editor:
        for folder in folders:
            main, library = f"{folder}main.rps", f"{folder}lib.rps"
            editor.type(library, "def f(n) = n\n")
            editor.type(main, text := "import 'lib.rps'\nexample f(1) = 2\n")
            await editor.diagnostics(main, ["example-failed"])
            assert (await editor.ask("definition", main, text.index("f("))).uri == library
            editor.close(library)
            await editor.diagnostics(main, ["bad-import"])
            editor.close(main)


async def test_half_a_character_in_each_language():
    """An editor that counts in UTF-16 can send one."""
    texts = {"rps": "def f(x) = '\ud83d' + ]", "rules": "predicate `\ud83d`(", "pddl": "(\ud83d"}
    async with session() as editor:
        for suffix, text in texts.items():
            editor.type(uri := f"untitled:half.{suffix}", text)
            await until_faults(editor, uri, lambda codes: codes == {"syntax"})
            await editor.ask("semanticTokens/full", uri)
        editor.type("untitled:half.py", f"{STUB}assert twice('\ud83d') == 1")
        await editor.diagnostics("untitled:half.py", [])


async def test_an_unsaved_document_imports_from_the_servers_folder(tmp_path, monkeypatch):
    library = write(tmp_path / "lib.rps", "def f(n) = n\n")
    monkeypatch.chdir(tmp_path)
    async with session() as editor:
        editor.type(uri := "untitled:Untitled-1", text := "import 'lib.rps'\nexample f(1) = 1\n")
        assert (await editor.ask("definition", uri, text.index("f("))).uri == library.as_uri()


@pytest.mark.parametrize("suffix", ["rps", "rules"])
def test_imports_of_all_that_is_no_source(refold, suffix):
    Path(f"folder.{suffix}").mkdir()
    Path(f"loop.{suffix}").symlink_to(f"loop.{suffix}")
    Path(f"binary.{suffix}").write_bytes(bytes(range(256)))
    for name in "missing", "folder", "loop", "binary", "n" * 5000:
        write(Path(f"main.{suffix}"), f'import "{name}.{suffix}"\n')
        result = refold("check", f"main.{suffix}")
        assert result.exit_code == 1 and "[bad-import]" in result.stdout


@pytest.mark.parametrize(
    ("suffix", "own"), [("rps", "def f{}(x) = x"), ("rules", "predicate p{}(X)")]
)
@pytest.mark.parametrize("length", [1, 2, 1200])
def test_import_cycles(refold, suffix, own, length):
    for n in range(length):
        write(Path(f"{n}.{suffix}"), f'import "{(n + 1) % length}.{suffix}"\n{own.format(n)}\n')
    assert refold("check", f"0.{suffix}").stderr == "0 errors and 0 warnings in 1 file\n"


IGNORED = [".git", "node_modules/x", "env/lib", "build", "src/made", "src/deep/build"]


def ignored_and_kept(root):
    write(root / ".gitignore", "\ufeffbuild/\r\n!\r\n[z-a]\r\nkept\r\nmade.rps\r\n")
    write(root / "src/.gitignore", "/made\n!kept\n")
    write(root / "env/pyvenv.cfg", "")
    write(root / "src/made.rps", "def needle(")
    (root / "src/loop").symlink_to(root)
    for folder in *IGNORED, "src/kept":
        write(root / folder / "needle.rps", "def needle(")
    return write(root / "src/kept/needle.rps", "def needle(x) = x")


def test_commands_skip_ignored_folders_unless_they_are_named(refold):
    ignored_and_kept(Path.cwd())
    assert refold("check", ".").stderr == "0 errors and 0 warnings in 1 file\n"
    assert refold("check", "build").exit_code == 1


def test_names_that_no_file_can_have_or_that_are_not_text(refold):
    assert refold("check", f"{'n' * 5000}.rps").exit_code == 2
    write(Path(os.fsdecode(b"caf\xe9.rps")), "def f(")
    assert refold("check", ".").exit_code == refold("check", ".", "--json").exit_code == 1


async def test_a_workspace_of_5000_files(tmp_path):
    kept = ignored_and_kept(tmp_path)
    texts = {
        "rps": "def f{n}(xs) = [{n}, *xs]\n",
        "py": "def f{n}(xs):\n    return [x + {n} for x in xs]\n",
        "pddl": "(define (domain d{n}) (:predicates (p)))\n",
        "rules": "predicate p{n}(X)\n",
    }
    files = [
        write(tmp_path / f"part{n % 50}/f{n}.{suffix}", text.format(n=n))
        for n in range(1250)
        for suffix, text in texts.items()
    ]
    write(tmp_path / "part49/known.rps", FAC)
    async with session(tmp_path) as editor:
        editor.type(uri := (tmp_path / "main.rps").as_uri(), SHORT)
        await editor.diagnostics(uri, ["scheme-found"], ["analogous to fac"])
        assert await symbols(editor, "needle") == [unquote(kept.as_uri())]

        write(tmp_path / "part49/known.rps", FAC.replace("fac", "renamed"))
        touched = (tmp_path / folder / "needle.rps" for folder in IGNORED)
        editor.changed_on_disk(*files, *touched, tmp_path / "src", tmp_path / "part49/known.rps")
        await editor.diagnostics(uri, ["scheme-found"], ["analogous to renamed"])
        assert await symbols(editor, "needle") == [unquote(kept.as_uri())]

        editor.changed_on_disk(write(tmp_path / ".gitignore", "part49"))
        while await symbols(editor, "renamed"):
            pass
