"""The formatter that the front ends hand to the engine."""

from dataclasses import dataclass

from refold.languages.python.style import Style


@dataclass(frozen=True)
class Ruff:
    """Ruff as a `Formatter`. It holds no state, so a job can take it to a worker."""

    def format(self, module: str, style: Style) -> str:
        from refold_server import ruff_client  # most commands format nothing, and start faster

        return ruff_client.formatted(module, style)

    def sort_imports(self, module: str, first_party: frozenset[str]) -> str:
        from refold_server import ruff_client

        return ruff_client.with_sorted_imports(module, first_party)


RUFF = Ruff()
