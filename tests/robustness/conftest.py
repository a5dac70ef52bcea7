import pytest
from click.testing import CliRunner

from refold_server.cli.main import main


@pytest.fixture
def refold(tmp_path, monkeypatch):
    """Runs a command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *words, **more: CliRunner().invoke(main, words, catch_exceptions=False, **more)
