"""The option flags that a project runs its doctests with."""

import ast
import doctest
import posixpath
import re
from collections.abc import Callable, Iterable

from refold.languages.python.nodes import last_name
from refold.languages.python.source import Source
from refold.terms.walk import reachable

_SETTINGS = "pytest.toml", "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"
_OPTION = re.compile(r"^doctest_optionflags\s*=(\s*\[[^\]]*\]|.*(?:\n[ \t]+\S.*)*)", re.MULTILINE)


def own_runs(source: Source) -> list[ast.Call]:
    """The calls with which a file runs its own doctests."""
    if "testmod" not in source.text:
        return []
    calls = (node for node in ast.walk(source.tree) if isinstance(node, ast.Call))
    return [call for call in calls if last_name(call.func) == "testmod"]


def doctest_flags(source: Source, path: str, read: Callable[[str], str | None]) -> int:
    """Those that the file gives to `doctest.testmod`, or else those of pytest's settings."""
    if runs := own_runs(source):
        return _flags(last_name(node) for run in runs for node in ast.walk(run))
    for folder in reachable([posixpath.dirname(path)], lambda own: [posixpath.dirname(own)]):
        for name in _SETTINGS:
            if option := _OPTION.search(read(posixpath.join(folder, name)) or ""):
                return _flags(re.findall(r"\w+", option[1]))
    return 0


def _flags(names: Iterable[str]) -> int:
    return sum({doctest.OPTIONFLAGS_BY_NAME.get(name, 0) for name in names})
