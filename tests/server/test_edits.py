"""An edit lands where it was meant, once, and in no file that it could harm."""

import asyncio
import shutil

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from sessions import session
from support import ROOT

WORKED = "example nsum(3) = ((0 - 1) - 2) - 3\n"
ALIKE = (
    "def fac(n) = if n == 0 then 1 else n * fac(n - 1)\n"
    "def nsum(n) = if n == 0 then 0 else nsum(n - 1) - n\n"
)
LIBRARY = "def half(n) = n // 2\n"
USER = 'import "lib.rps"\nexample half(4) = 2\n'


@pytest.fixture
def root(tmp_path):
    (tmp_path / "root").mkdir()
    return tmp_path / "root"


async def lens(editor, uri, title):
    while True:
        for found in await editor.ask("codeLens", uri):
            if found.command.title == title:
                return found.command


async def renamed(editor, root):
    """The ranges that a rename of `half` edits, by the name of each file."""
    editor.type(uri := (root / "main.rps").as_uri(), USER)
    edit = await editor.ask("rename", uri, USER.index("half"), new_name="halved")
    return {
        change.text_document.uri.rpartition("/")[2]: [str(one.range) for one in change.edits]
        for change in edit.document_changes
    }


async def remembering(editor, root):
    editor.type(uri := (root / "main.rps").as_uri(), ALIKE)
    hint, _ = await editor.diagnostics(uri, ["common-scheme"] * 2)

    async def offer():
        actions = await editor.actions(uri, hint.range)
        return next((a.edit for a in actions if a.title.startswith("Remember")), None)

    return offer


async def test_line_one_of_a_closed_file_with_a_byte_order_mark(root):
    (root / "lib.rps").write_text(LIBRARY, encoding="utf-8-sig")
    async with session(root) as editor:
        assert await renamed(editor, root) == {"main.rps": ["1:8-1:12"], "lib.rps": ["0:4-0:8"]}
        (symbol,) = await editor.client.workspace_symbol_async(types.WorkspaceSymbolParams("half"))
        assert str(symbol.location.range) == "0:4-0:8"


async def test_a_double_click_applies_one_edit():
    async with session() as editor:
        editor.type(uri := "untitled:a", WORKED)
        insert = await lens(editor, uri, "Insert scheme")
        await asyncio.gather(editor.run(insert), editor.run(insert))
        await editor.run(insert)  # the editor has yet to tell of the change
        assert len(editor.client.applied) == 1

        editor.type(uri, WORKED + "def nsum(n) = n\n")
        editor.type(uri, WORKED)  # undone
        await editor.run(await lens(editor, uri, "Insert scheme"))
        assert len(editor.client.applied) == 2


async def test_a_lens_whose_edit_failed_can_be_clicked_again():
    async with session() as editor:
        editor.client.applies = False
        editor.type(uri := "untitled:a", WORKED)
        for _ in range(2):
            await editor.run(await lens(editor, uri, "Insert scheme"))
        assert len(editor.client.applied) == 2


async def test_a_double_click_creates_one_strategy(root):
    shutil.copytree(ROOT / "samples/planning/clearblock", root, dirs_exist_ok=True)
    async with session(root) as editor:
        editor.type(uri := (root / "domain.pddl").as_uri(), (root / "domain.pddl").read_text())
        create = await lens(editor, uri, "Create strategy")
        await asyncio.gather(editor.run(create), editor.run(create))
        assert len(editor.client.applied) == 1


async def test_an_edit_is_for_the_present_text_of_a_file_that_changed_unnoticed(root):
    async with session(root) as editor:
        offer = await remembering(editor, root)
        assert isinstance((await offer()).document_changes[0], types.CreateFile)
        (root / "memory.rps").write_text("# one\n# two\n")
        (change,) = (await offer()).document_changes
        assert str(change.edits[0].range) == "2:0-2:0"


@pytest.mark.parametrize("exists", [True, False])
async def test_no_fix_edits_through_a_link_that_leads_out(root, exists):
    if exists:
        (root.parent / "theirs.rps").write_text(LIBRARY)
    (root / "memory.rps").symlink_to(root.parent / "theirs.rps")
    async with session(root) as editor:
        assert await (await remembering(editor, root))() is None


async def test_a_rename_edits_each_file_once_and_follows_no_link_out(root):
    (root / "lib.rps").write_text(LIBRARY)
    (root / "user.rps").write_text(USER)
    (root / "alias.rps").symlink_to("user.rps")
    (root.parent / "theirs.rps").write_text(USER)
    (root / "out.rps").symlink_to(root.parent / "theirs.rps")
    async with session(root) as editor:
        assert set(await renamed(editor, root)) == {"main.rps", "lib.rps", "user.rps"}


async def test_a_rename_that_needs_a_file_behind_such_a_link_is_refused(root):
    (root.parent / "theirs.rps").write_text(LIBRARY)
    (root / "lib.rps").symlink_to(root.parent / "theirs.rps")
    async with session(root) as editor:
        with pytest.raises(JsonRpcException, match="a link that leads out"):
            await renamed(editor, root)


async def test_a_file_with_stray_bytes_is_edited_only_once_the_editor_has_decoded_it(root):
    text = f"# André\n{LIBRARY}"
    (root / "lib.rps").write_text(text, encoding="latin-1")
    async with session(root) as editor:
        with pytest.raises(JsonRpcException, match=r"lib\.rps cannot be edited: it is not UTF-8"):
            await renamed(editor, root)
        assert "Andr\ufffd" in await editor.hover((root / "main.rps").as_uri(), USER.index("half"))
        editor.type((root / "lib.rps").as_uri(), text)
        assert (await renamed(editor, root))["lib.rps"] == ["1:4-1:8"]


async def test_the_memory_and_an_open_problems_domain_count_although_git_excludes_them(root):
    (root / ".gitignore").write_text("*\n")
    (root / "memory.rps").write_text(ALIKE.splitlines()[0])
    (root / "d.pddl").write_text("(define (domain d) (:predicates (p)))")
    async with session(root) as editor:
        uri = (root / "main.rps").as_uri()
        editor.type(uri, "trace nsum(n) = if n == 0 then 0 else Ω - n\n")
        await editor.diagnostics(uri, ["scheme-found"], ["analogous to fac"])
        uri = (root / "p.pddl").as_uri()
        editor.type(uri, "(define (problem p) (:domain d) (:init (p)) (:goal (p)))")
        await editor.until(lambda: uri in editor.client.diagnostics)
        await editor.until(
            lambda: all(d.code != "no-domain" for d in editor.client.diagnostics[uri])
        )
