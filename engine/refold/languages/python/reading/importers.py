"""Which files hold tests, or what tests are made of."""

import posixpath
import re
from collections.abc import Callable, Sequence

CONFTEST = "conftest.py"

_TEST_FOLDERS = {"test", "testing", "tests"}
_IMPORTS = re.compile(r"^\ufeff?[ \t]*(?:from|import)[ \t](?:.*\([^()]*\)|.*)", re.MULTILINE)


def is_test_file(path: str) -> bool:
    """Whether the file has a name that pytest or unittest looks for."""
    name = posixpath.basename(path).removesuffix(".py")
    return name.startswith("test") or name.endswith(("_test", "_tests"))


def is_for_tests(path: str) -> bool:
    folder, name = posixpath.split(path)
    return is_test_file(path) or name == CONFTEST or posixpath.basename(folder) in _TEST_FOLDERS


def imported_words(text: str) -> list[str]:
    """The words in a file's imports."""
    return re.findall(r"\w+", " ".join(_IMPORTS.findall(text)))


def test_code(paths: Sequence[str], home: str, read: Callable[[str], str | None]) -> list[str]:
    """The test files, those that may hold their fixtures and helpers, and the modules beside
    `home` that they import, since those may call its functions."""
    imported: dict[str, set[str]] = {}
    for path in filter(is_test_file, paths):
        words = imported_words(read(path) or "")
        imported.setdefault(posixpath.dirname(path), set()).update(words)
    anywhere = set().union(*imported.values())

    def is_imported(path: str) -> bool:
        folder, name = posixpath.split(path)
        words = anywhere if folder == posixpath.dirname(home) else imported.get(folder, ())
        return name.removesuffix(".py") in words

    return [path for path in paths if is_for_tests(path) or is_imported(path)]
