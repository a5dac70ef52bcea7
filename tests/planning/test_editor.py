"""A strategy is announced, explained and created through the language server."""

import shutil

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import LanguageClient, client_capabilities

from editor import CONFIG, Editor
from sessions import session
from support import ROOT


@pytest_lsp.fixture(config=CONFIG, loop_scope="module")
async def client(lsp_client: LanguageClient, tmp_path):
    shutil.copytree(ROOT / "samples/planning/clearblock", tmp_path, dirs_exist_ok=True)
    capabilities = client_capabilities("visual-studio-code")
    capabilities.workspace.did_change_watched_files = None
    capabilities.workspace.workspace_edit.resource_operations = [types.ResourceOperationKind.Create]
    capabilities.window.show_document = None  # this client would take such an action for a command
    capabilities.workspace.code_lens = None
    folders = [types.WorkspaceFolder(tmp_path.as_uri(), "root")]
    await lsp_client.initialize_session(
        types.InitializeParams(capabilities, workspace_folders=folders)
    )
    yield
    await lsp_client.shutdown_session()


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("name", ["domain.pddl", "clearblock-3.pddl"])
async def test_creating_a_strategy(client, tmp_path, name):
    editor, uri = Editor(client, "utf-16"), (tmp_path / name).as_uri()
    editor.type(uri, (tmp_path / name).read_text())
    (found,) = await editor.diagnostics(uri, ["strategy-found"], ["solved 1 of 1 further problem"])

    hover = await editor.hover(uri, editor.offsets(uri, found.range)[0])
    for step in "Universal plan", "Data types", "Linear macros", "Folded scheme":
        assert step in hover

    (action,) = await editor.actions(uri, found.range)
    create, change = action.edit.document_changes
    assert create.uri == change.text_document.uri == (tmp_path / "strategy.rps").as_uri()
    editor.type(create.uri, change.edits[0].new_text)
    await editor.diagnostics(create.uri, [], hints=False)
    await editor.diagnostics(uri, ["strategy-found"], ["it is in strategy.rps"])
    assert await editor.actions(uri, found.range) == []


async def test_a_strategy_follows_its_domain(tmp_path):
    shutil.copytree(ROOT / "tests/planning/released/post", tmp_path, dirs_exist_ok=True)
    domain, strategy = tmp_path / "domain.pddl", tmp_path / "strategy.rps"
    text = domain.read_text()
    async with session(tmp_path) as editor:
        editor.type(domain.as_uri(), text)
        edit = await editor.ask("rename", domain.as_uri(), text.index("weigh"), new_name="Scale")
        changes = {change.text_document.uri: change.edits for change in edit.document_changes}
        (in_closed_file,) = changes[strategy.as_uri()]
        assert (str(in_closed_file.range), in_closed_file.new_text) == ("16:55-16:60", "scale")

        editor.type(strategy.as_uri(), strategy.read_text())
        editor.type(domain.as_uri(), text.replace("weigh", "scale"))
        await editor.diagnostics(strategy.as_uri(), ["unknown-name"], ["`weigh`"], hints=False)
        editor.type(domain.as_uri(), text)
        await editor.diagnostics(strategy.as_uri(), [], hints=False)
