"""The memory follows the workspace, and remembered schemes go to a file there."""

import pytest

from sessions import session

pytestmark = pytest.mark.asyncio(loop_scope="module")
FAC = "def fac(n) = if n == 0 then 1 else n * fac(n - 1)\n"
NSUM = "def nsum(n) = if n == 0 then 0 else nsum(n - 1) - n\n"
SHORT = "trace nsum(n) = if n == 0 then 0 else Ω - n\n"


@pytest.fixture
async def rooted(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/known.rps").write_text(FAC)
    async with session(tmp_path) as editor:
        yield editor


async def test_the_memory_follows_edits_and_files(rooted, tmp_path):
    editor, known = rooted, tmp_path / "sub/known.rps"
    uri = (tmp_path / "main.rps").as_uri()
    editor.type(uri, SHORT)
    (found,) = await editor.diagnostics(uri, ["scheme-found"], ["analogous to fac"])
    assert found.related_information[0].location.uri == known.as_uri()
    editor.type(known.as_uri(), FAC.replace("fac", "renamed"))
    await editor.diagnostics(uri, ["scheme-found"], ["analogous to renamed"])
    editor.close(known.as_uri())
    await editor.diagnostics(uri, ["scheme-found"], ["analogous to fac"])
    known.unlink()
    editor.changed_on_disk(known)
    await editor.diagnostics(uri, ["trace-too-short"])


async def test_remembering_and_rewriting(rooted, tmp_path):
    editor, uri = rooted, (tmp_path / "sub/known.rps").as_uri()
    editor.type(uri, FAC + NSUM)
    hint, _ = await editor.diagnostics(uri, ["common-scheme"] * 2)
    assert hint.related_information[0].location.range.start.line == 1
    remember, rewrite = await editor.actions(uri, hint.range)
    create, change = remember.edit.document_changes
    assert create.uri == change.text_document.uri == (tmp_path / "memory.rps").as_uri()
    assert change.edits[0].new_text.startswith("def fac_nsum(f, x, n) = if n == 0 then x else")
    assert len(editor.edits(uri, rewrite)) == 4


async def test_a_body_follows_the_python_function_that_it_calls(tmp_path):
    source = (
        "def mark(author):\n"
        '    letters = [letter for letter in author.upper() if letter not in "AEIOU"]\n'
        '    return "".join(letters[:3]) + str(len(author))\n'
    )
    stub = (
        "def shelf_mark(name): ...\n"
        'assert shelf_mark("Austen") == "STN6"\n'
        'assert shelf_mark("Dostoevsky") == "DST10"\n'
    )
    (tmp_path / "library.py").write_text(source)
    library, uri = (tmp_path / "library.py").as_uri(), (tmp_path / "shelves.py").as_uri()
    async with session(tmp_path) as editor:
        editor.type(uri, stub)
        (found,) = await editor.diagnostics(uri, ["body-found"], ["calls mark, in library.py"])
        assert found.related_information[0].location.uri == library
        editor.type(library, source.replace("def mark", "def book_mark"))
        (found,) = await editor.diagnostics(uri, ["body-found"], ["calls book_mark"])
        insert, *_ = await editor.actions(uri, found.range)
        assert "from library import book_mark" in editor.edits(uri, insert)[0][2]
