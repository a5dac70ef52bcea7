"""Each feature through the server: for a client that can do everything, and one that cannot."""

import asyncio

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pytest_lsp import LanguageClient, client_capabilities

from editor import CONFIG, Editor
from support import ROOT

pytestmark = pytest.mark.asyncio(loop_scope="module")

LIBRARY = "# Doubles.\r\n# Really.\r\ndef twice(n) =\r\n  2*n\r\n"
MAIN = 'import "lib.rps"\nexample twice(len("😀")) = twice(1)\n'
WORKED = "example nsum(3) = ((0 - 1) - 2) - 3\n"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("root")
    (folder / "lib.rps").write_bytes(LIBRARY.encode())
    return folder


@pytest_lsp.fixture(config=CONFIG, params=["rich", "bare"], scope="module", loop_scope="module")
async def client(request, lsp_client: LanguageClient, root):
    capabilities = types.ClientCapabilities()
    if request.param == "rich":
        capabilities = client_capabilities("visual-studio-code")
        capabilities.workspace.did_change_watched_files = None
        capabilities.workspace.code_lens = None
        capabilities.experimental = {"refoldPictures": True}
    lsp_client.is_rich, lsp_client.applied = request.param == "rich", []

    @lsp_client.feature(types.WORKSPACE_APPLY_EDIT)
    def apply(params):
        lsp_client.applied.append(params.edit)
        return types.ApplyWorkspaceEditResult(True)

    await lsp_client.initialize_session(
        types.InitializeParams(capabilities, root_uri=root.as_uri())
    )
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(client):
    yield (editor := Editor(client, "utf-16"))
    for uri in list(editor.texts):
        editor.close(uri)


async def lenses(editor, uri):
    return {lens.command.title: lens.command for lens in await editor.ask("codeLens", uri)}


async def test_names_across_files(editor, root):
    uri, library = (root / "main.rps").as_uri(), (root / "lib.rps").as_uri()
    editor.type(uri, MAIN)
    call = MAIN.rindex("twice")
    target = await editor.ask("definition", uri, call)
    assert (target.uri, str(target.range)) == (library, "2:4-2:9")
    uses = await editor.ask("references", uri, call, context=types.ReferenceContext(False))
    assert [str(use.range) for use in uses] == ["1:8-1:13", "1:27-1:32"]
    assert len(await editor.ask("documentHighlight", uri, call)) == 2
    edit = await editor.ask("rename", uri, call, new_name="double")
    changes = edit.changes or {c.text_document.uri: c.edits for c in edit.document_changes}
    assert {changed: len(edits) for changed, edits in changes.items()} == {uri: 2, library: 1}
    with pytest.raises(JsonRpcException, match="len comes with Refold"):
        await editor.ask("prepareRename", uri, MAIN.index("len"))
    (found,) = await editor.client.workspace_symbol_async(types.WorkspaceSymbolParams("TWC"))
    assert found.location == target
    first = (await editor.ask("completion", uri, call + 2))[0]
    assert (first.label, first.detail, str(first.text_edit.range)) == (
        "twice",
        "twice(n)",
        "1:27-1:29",
    )
    (shown,) = (await editor.ask("signatureHelp", uri, call + len("twice("))).signatures
    assert shown.parameters[0].label == ((6, 7) if editor.client.is_rich else "n")
    assert "Doubles. Really." in await editor.hover(uri, call)


async def test_the_structure_of_one_file(editor, root):
    editor.type(uri := (root / "lib.rps").as_uri(), LIBRARY)
    (symbol,) = await editor.ask("documentSymbol", uri)
    assert (symbol.name, hasattr(symbol, "children")) == ("twice", editor.client.is_rich)
    folds = await editor.ask("foldingRange", uri)
    assert {(f.start_line, f.end_line, f.kind) for f in folds} == {(0, 1, "comment"), (2, 3, None)}
    everything = types.Range(types.Position(0, 0), types.Position(9, 0))
    hints = await editor.ask("inlayHint", uri, range=everything)
    assert [(str(h.position), h.label) for h in hints] == [("2:11", ": Int"), ("2:12", " -> Int")]
    edits = await editor.ask("formatting", uri, options=types.FormattingOptions(4, True))
    assert [(str(e.range), e.new_text) for e in edits] == [("3:3-3:3", " "), ("3:4-3:4", " ")]
    editor.type(uri, 'def f(x) =\n "😀" + x')
    data = (await editor.ask("semanticTokens/full", uri)).data
    places = [tuple(data[i : i + 3]) for i in range(0, len(data), 5)]
    assert places == [(0, 0, 3), (0, 4, 1), (0, 2, 1), (1, 1, 4), (0, 7, 1)]


async def test_python_is_left_to_its_own_server(editor, root):
    editor.type(uri := (root / "a.py").as_uri(), "def f(x):  return f(x)")
    assert await editor.ask("definition", uri, 19) is None
    assert await editor.ask("formatting", uri, options=types.FormattingOptions(4, True)) is None


async def test_a_lens_inserts_the_scheme_unless_the_text_has_changed(editor):
    editor.type(uri := "untitled:a", WORKED)
    await editor.diagnostics(uri, ["scheme-found"])
    offered = await lenses(editor, uri)
    assert list(offered) == ["Insert scheme", "Explain"] * editor.client.is_rich
    if editor.client.is_rich:
        await editor.run(offered["Insert scheme"])
        editor.type(uri, WORKED + "example nsum(1) = 1\ndef nsum(n) = n")
        await editor.run(offered["Insert scheme"])
        (edit,) = editor.client.applied
        assert "def nsum(n)" in edit.document_changes[0].edits[0].new_text
        await editor.diagnostics(uri, ["example-failed"])
        assert "1 of 2 examples hold" in await lenses(editor, uri)


async def test_pictures_go_only_to_a_client_that_draws_them(editor):
    text = (ROOT / "samples/clearblock.rps").read_text(encoding="utf-8")
    editor.type(uri := "untitled:b", text)
    await editor.diagnostics(uri, ["scheme-found"])
    hover = await editor.hover(uri, text.index("clear(x"))
    assert ("data:image/svg" in hover) == editor.client.is_rich
    assert ("puttable(topof(x), _)" in hover) != editor.client.is_rich


async def test_settings_apply_at_once_and_one_search_can_go_on_for_longer(editor, root):
    def configure(**settings):
        params = types.DidChangeConfigurationParams({"refold": settings})
        editor.client.workspace_did_change_configuration(params)

    def project_file(text):
        (file := root / "refold.toml").write_text(text)
        event = types.FileEvent(file.as_uri(), types.FileChangeType.Changed)
        editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))

    editor.type(uri := (root / "a.rps").as_uri(), WORKED)
    configure(suggest={"schemes": False})
    await editor.diagnostics(uri, [])
    project_file("suggest.schemes = true\nother = 1")
    await editor.diagnostics(uri, ["scheme-found"])
    assert [message.message.split(": ")[1] for message in editor.client.messages] == [
        "other is not a setting"
    ]
    configure(timeout=0.5)
    editor.type(uri, "def f(n) = n and f(n - 1)\nexample f(60000) = 0")
    await editor.diagnostics(uri, ["example-failed"], ["did not finish"])
    await editor.run((await lenses(editor, uri))["Search longer"])
    await editor.diagnostics(uri, [])
    project_file("")
    configure()


async def test_a_folder_that_is_added_is_searched(editor, root, tmp_path):
    (tmp_path / "more.rules").write_text("predicate added(A)")
    folders = [types.WorkspaceFolder(path.as_uri(), path.name) for path in (root, tmp_path)]
    event = types.WorkspaceFoldersChangeEvent(folders, [])
    client = editor.client
    client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))
    async with asyncio.timeout(15):
        while not await client.workspace_symbol_async(types.WorkspaceSymbolParams("added")):
            await asyncio.sleep(0.01)
