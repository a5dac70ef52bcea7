"""Finds the test files that may call a file's functions, and asks for their examples."""

from __future__ import annotations

import ast
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from refold.analysis.python.document import Document
from refold.budget import Budget
from refold.jobs import Job, Result
from refold.languages.python.examples.interface_text import interface_text
from refold.languages.python.reading.importers import (
    CONFTEST,
    imported_words,
    is_for_tests,
    is_test_file,
)
from refold.terms.walk import reachable

if TYPE_CHECKING:
    from refold.languages.python.examples.tested import Tested

_MOST_SEARCHED, _MOST_CHARACTERS = 500, 400_000


@dataclass(frozen=True)
class Read(Result):
    functions: Mapping[str, Tested] = field(default_factory=dict)


@dataclass(frozen=True)
class Reading(Job[Read]):
    EMPTY = Read()
    path: str
    texts: tuple[tuple[str, str], ...]
    """By path. The file's own is only its interface, so the job stays the same as one types."""

    @property
    def title(self) -> str:
        return f"Reading the tests of {posixpath.basename(self.path)}"

    def check(self, seconds: float) -> Read:
        return self.run(Budget(seconds))

    def _run(self, budget: Budget) -> Read:
        from refold.analysis.python.running.reading import read_tests  # slow to import

        return Read(read_tests(dict(self.texts), self.path, budget))


def tests_elsewhere(context: Document) -> Mapping[str, Tested]:
    """For each function that they call. It is empty while there is no result yet."""
    if is_for_tests(context.path) or "def " not in context.text:
        return {}
    paths = context.others(".py")
    texts = dict(_naming_the_file(paths, context))
    if not texts:
        return {}
    for path in _beside(list(texts), paths, context):
        texts.setdefault(path, context.read(path) or "")
    for path in paths:  # an import of the file's name may mean one of these instead
        if _module_name(path) == _module_name(context.path):
            texts.setdefault(path, "")
    texts[context.path] = interface_text(context.statements)
    result = context.ask(Reading(context.path, tuple(texts.items())))
    return result.functions if result else {}


def _naming_the_file(paths: list[str], context: Document) -> Iterator[tuple[str, str]]:
    """The nearest test files that import the module or its package, and name a function of it."""
    tests = [path for path in paths if is_test_file(path)][:_MOST_SEARCHED]
    if not tests:
        return
    module, folder = _module_name(context.path), posixpath.dirname(context.path)
    exported = _words(context.read(posixpath.join(folder, "__init__.py")) or "")
    nodes = context.source.tree.body
    functions = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    by_import = {posixpath.basename(folder): functions if module in exported else set()}
    by_import[module] = functions
    room = _MOST_CHARACTERS
    for path in tests:
        text = context.read(path) or ""
        names = (by_import[own] for own in by_import.keys() & _imported_words(text))
        if len(text) <= room and any(not own.isdisjoint(_words(text)) for own in names):
            room -= len(text)
            yield path, text


@lru_cache(maxsize=_MOST_SEARCHED)
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text))


@lru_cache(maxsize=_MOST_SEARCHED)
def _imported_words(text: str) -> frozenset[str]:
    return frozenset(imported_words(text))


def _beside(tests: list[str], paths: list[str], context: Document) -> Iterator[str]:
    """The packages and the `conftest.py` above these and the file, and the tests' own helpers."""
    starts = [posixpath.dirname(path) for path in (*tests, context.path)]
    folders = set(reachable(starts, lambda folder: [posixpath.dirname(folder)]))
    words = frozenset().union(*(_imported_words(context.read(path) or "") for path in tests))
    for path in paths:
        folder, name = posixpath.split(path)
        is_helper = is_for_tests(path) and _module_name(path) in words
        if folder in folders and (name in ("__init__.py", CONFTEST) or is_helper):
            yield path


def _module_name(path: str) -> str:
    return posixpath.basename(path.removesuffix("/__init__.py")).removesuffix(".py")
