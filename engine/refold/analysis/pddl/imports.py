"""A problem takes names from its domain, as a file of another language does from its imports."""

import posixpath
from collections.abc import Sequence

from refold.analysis.pddl.context import Context
from refold.analysis.setting import Setting
from refold.jobs import run_now
from refold.languages.pddl.sections import Header
from refold.languages.source import Sources


class DomainFinder:
    """Finds the domains of a workspace's problems, once for each folder and name of a domain."""

    def __init__(self, sources: Sources, paths: Sequence[str]) -> None:
        self._sources = sources
        self._setting = Setting(paths=lambda: paths)
        self._found: dict[tuple[str, Header], list[str]] = {}

    def imports(self, path: str) -> list[str]:
        """The path of a problem's domain, if there is exactly one. A domain imports nothing."""
        context = Context(self._sources, path, run_now, self._setting)
        if not context.header or context.header.kind == "domain":
            return []
        key = posixpath.dirname(path), context.header
        if key not in self._found:
            self._found[key] = context.domain_paths if len(context.domain_paths) == 1 else []
        return self._found[key]
