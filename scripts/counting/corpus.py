"""Picks the small functions that return a value and do no I/O, and keeps them in a cache."""

import ast
import json
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path, PurePath
from re import Match

from counting.sources import Source
from refold.synthesis.words.description import MOST_CHARACTERS

_MOST_LINES, _MOST_NODES = 40, 260
_MOST_FOREIGN = 3
_MOST_FUNCTIONS = 1200
"""Of a package with more, the plainest are kept."""
_EFFECTS = {"print", "input", "open", "write", "read", "execute", "send", "subprocess", "socket"}
_TYPES = str, list, dict, set, int, float, datetime, timedelta, Decimal, PurePath, Counter, Match
PLAIN_ATTRIBUTES = {name for type_ in _TYPES for name in dir(type_)}


@dataclass(frozen=True)
class Function:
    name: str
    parameters: list[str]
    hints: list[str]
    docstring: str
    body: str
    imports: dict[str, str]
    """The full name of each imported name that the body uses."""
    foreign: int
    """How many attributes it uses that belong neither to a module nor to a standard type."""


def functions_of(source: Source, cache: Path) -> list[Function]:
    path = cache / "functions" / f"{source.name}-{source.version}.json"
    if not path.exists():
        found = [function for file in source.files(cache) for function in functions_in(file)]
        found.sort(key=lambda function: function.foreign)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps([astuple(one) for one in found[:_MOST_FUNCTIONS]]), "ascii")
    return [Function(*fields) for fields in json.loads(path.read_text("ascii"))]


def functions_in(file: bytes) -> Iterator[Function]:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(file)
    except (SyntaxError, ValueError, RecursionError):
        return
    imports = dict(_imports(module))
    for statement in module.body:
        for node in statement.body if isinstance(statement, ast.ClassDef) else [statement]:
            if isinstance(node, ast.FunctionDef) and (found := _function(node, imports)):
                yield found


def _imports(module: ast.Module) -> Iterator[tuple[str, str]]:
    functions = (node for node in module.body if isinstance(node, ast.FunctionDef))
    for node in (*module.body, *(inner for one in functions for inner in one.body)):
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                yield alias.asname or top, alias.name if alias.asname else top
        elif isinstance(node, ast.ImportFrom) and not node.level:
            for alias in node.names:
                yield alias.asname or alias.name, f"{node.module}.{alias.name}"


def _function(node: ast.FunctionDef, imports: dict[str, str]) -> Function | None:
    docstring = ast.get_docstring(node)
    body = node.body if docstring is None else node.body[1:]
    if not body or node.name.startswith("__"):
        return None
    if body[-1].lineno - body[0].lineno > _MOST_LINES:
        return None
    nodes = [inner for statement in body for inner in ast.walk(statement)]
    names = {inner.id for inner in nodes if isinstance(inner, ast.Name)}
    attributes = [inner for inner in nodes if isinstance(inner, ast.Attribute)]
    has_effects = _EFFECTS & {*names, *(attribute.attr for attribute in attributes)}
    if len(nodes) > _MOST_NODES or has_effects or not any(map(_gives_a_value, nodes)):
        return None
    foreign = {one.attr for one in attributes if _is_foreign(one, imports)}
    if len(foreign) > _MOST_FOREIGN:
        return None
    parameters = [*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs]
    hints = [*(parameter.annotation for parameter in parameters), node.returns]
    return Function(
        node.name,
        [parameter.arg for parameter in parameters],
        [ast.unparse(hint) for hint in hints if hint],
        (docstring or "")[:MOST_CHARACTERS],
        "\n".join(map(ast.unparse, body)),
        {name: imports[name] for name in sorted(names & imports.keys())},
        len(foreign),
    )


def _gives_a_value(node: ast.AST) -> bool:
    return isinstance(node, ast.Return | ast.Yield) and node.value is not None


def _is_foreign(attribute: ast.Attribute, imports: dict[str, str]) -> bool:
    if isinstance(attribute.value, ast.Name) and attribute.value.id in imports:
        return imports[attribute.value.id].partition(".")[0] not in sys.stdlib_module_names
    return attribute.attr not in PLAIN_ATTRIBUTES
