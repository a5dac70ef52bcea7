"""Gives the stub's file symbols for the classes that it, or its tests, have from other files."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from refold.languages.python.nodes import Import
from refold.languages.python.reading.classes import Declarer
from refold.languages.python.reading.modules import Module, Modules
from refold.languages.python.reading.namespace import Namespace
from refold.languages.python.reading.records import tuple_record
from refold.languages.python.source import tree_of

_CAPITALISED = re.compile(r"(?<![\w.])(?:\w+\.)*?_?[A-Z]\w*")
_SHOWN = re.compile(r">>>.*\n\W*([A-Z]\w*)[(.]")
"""The class of what a doctest shows, which is without its module."""
_IMPORT = re.compile(r"^[ \t]*(?:>>> )?((?:from [\w.]+ )?import [\w., ]+)", re.MULTILINE)


def adopt_classes(home: Module, modules: Modules) -> None:
    """Only a file that a capitalised name leads to is read for this."""
    wanted = [found for path in modules.users for found in _named_in(modules[path])]
    done = set()
    for names, name in wanted:  # which grows
        if names.path == home.path or (names.path, name) in done:
            continue
        done.add((names.path, name))
        declarer = Declarer(names, home.names)
        if node := names.classes.get(name):
            declarer.declare_class(node)
            wanted += map(names.origin, _CAPITALISED.findall(ast.unparse(node)))
        elif name in names.tuples and (record := tuple_record(names.tuples[name], names)):
            declarer.declare_record(name, record)


def _named_in(module: Module) -> Iterator[tuple[Namespace, str]]:
    """The file and the name there of each capitalised name that it uses, wherever it imports it."""
    names, text = module.names, module.source.text
    for line in _IMPORT.findall(text):
        with suppress(SyntaxError):
            for statement in tree_of(line).body:
                if isinstance(statement, Import):
                    names = names.with_imports(statement)
    for word, count in Counter(_CAPITALISED.findall(text)).items():
        if count > 1 or "." in word:  # once is where it is defined or imported
            yield names.origin(word)
    for word in dict.fromkeys(_SHOWN.findall(text)):
        if word not in names.bound and word not in names.imports:
            yield from (names.origin(f"{module}.{word}") for module in names.imports)
