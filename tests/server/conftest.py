import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import LanguageClient, client_capabilities

from editor import CONFIG, Editor

CLIENTS = {"utf-16": "visual-studio-code", "utf-8": "neovim"}


@pytest_lsp.fixture(config=CONFIG, params=list(CLIENTS), scope="module", loop_scope="module")
async def client(request, lsp_client: LanguageClient):
    capabilities = client_capabilities(CLIENTS[request.param])
    capabilities.general = types.GeneralClientCapabilities(position_encodings=[request.param])
    capabilities.workspace.did_change_watched_files = None
    refreshes = lsp_client.lens_refreshes = []
    lsp_client.feature(types.WORKSPACE_CODE_LENS_REFRESH)(lambda params: refreshes.append(params))
    result = await lsp_client.initialize_session(types.InitializeParams(capabilities))
    assert result.capabilities.position_encoding == request.param
    lsp_client.editor = Editor(lsp_client, request.param)
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(client):
    yield client.editor
    for uri in list(client.editor.texts):
        client.editor.close(uri)
