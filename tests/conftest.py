import pytest
from hypothesis import HealthCheck, settings

from refold.budget import Budget

settings.register_profile(
    "refold",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("refold")


def pytest_addoption(parser):
    parser.addoption(
        "--update", action="store_true", help="rewrite the .fixed files and docs/built-ins.md"
    )
    parser.addoption(
        "--edits", type=int, default=300, help="how long the tests with random edits go on"
    )


@pytest.fixture(autouse=True, scope="session")
def steps_decide():
    """The library's jobs keep their usual steps, but a busy machine's clock does not end them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("refold.jobs.Budget", lambda: Budget(seconds=600, steps=Budget().steps))
        yield
