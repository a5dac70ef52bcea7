"""What a project's settings say about which tests run, and how doctests are compared."""

import ast
import doctest
import posixpath
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cached_property

from refold.languages.python.nodes import last_name
from refold.languages.python.source import Source
from refold.terms.walk import reachable

_FILES = "pytest.toml", "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"
_VALUE = r"\s*=(\s*\[[^\]]*\]|.*(?:\n[ \t]+\S.*)*)"
"""A list in TOML, or a value in an INI file with its further lines."""


@dataclass(frozen=True)
class RunnerSettings:
    """The settings of pytest, for one file."""

    path: str
    read: Callable[[str], str | None]

    def doctest_flags(self, source: Source) -> int:
        """The option flags. Those that the file gives to `doctest.testmod` count first."""
        if runs := own_runs(source):
            return _flags(last_name(node) for run in runs for node in ast.walk(run))
        return _flags(self._words("doctest_optionflags"))

    def names_a_test(self, name: str) -> bool:
        """Whether the settings make this the name of a test, beside the usual names."""
        return any(fnmatch(name, f"{pattern}*") for pattern in self._test_patterns)

    def is_doctest_file(self, path: str) -> bool:
        """Whether a file of text in the same project is run as doctests."""
        return any(fnmatch(posixpath.basename(path), pattern) for pattern in self._doctest_patterns)

    @cached_property
    def _doctest_patterns(self) -> list[str]:
        options = " ".join(self._words("addopts"))
        return re.findall(r"--doctest-glob[= ]+(\S+)", options) or ["test*.txt"]

    @cached_property
    def _test_patterns(self) -> list[str]:
        return self._words("python_functions")

    def _words(self, option: str) -> list[str]:
        """The words of an option, from the nearest file that sets it."""
        start = posixpath.dirname(self.path)
        for folder in reachable([start], lambda own: [posixpath.dirname(own)]):
            for name in _FILES:
                text = self.read(posixpath.join(folder, name)) or ""
                if found := re.search(f"(?m)^{option}{_VALUE}", text):
                    return re.findall(r"""[^\s"',\[\]\\]+""", found[1])
        return []


def own_runs(source: Source) -> list[ast.Call]:
    """The calls with which a file runs its own doctests."""
    if "testmod" not in source.text:
        return []
    statements = (own for own in source.tree.body if "testmod" in source.written(own))
    calls = (node for own in statements for node in ast.walk(own) if isinstance(node, ast.Call))
    return [call for call in calls if last_name(call.func) == "testmod"]


def _flags(names: Iterable[str]) -> int:
    return sum({doctest.OPTIONFLAGS_BY_NAME.get(name, 0) for name in names})
