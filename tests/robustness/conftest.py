import pytest
from click.testing import CliRunner

from refold_server.cli.main import main


@pytest.fixture
def refold(tmp_path, monkeypatch):
    """Runs a command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, arguments, catch_exceptions=False)
