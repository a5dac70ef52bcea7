from hypothesis import HealthCheck, settings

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
