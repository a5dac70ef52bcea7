"""Puts bodies into a file, and parses the result to see that it says what was meant."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from refold.languages.python.editing import with_body, with_imports
from refold.languages.python.nodes import Def, Import, code_of, functions_in, imported
from refold.languages.python.reading.stubs import preamble
from refold.languages.python.source import Source, parse, tree_of
from refold.languages.python.style import Style
from refold.languages.source import Change, spliced


@dataclass(frozen=True)
class Insertion:
    """A body for a function, with the imports that it needs."""

    function: Def
    code: str
    imports: tuple[tuple[str, str], ...]
    change: Change
    """The change to the function alone."""


def insertion(
    function: Def, code: str, imports: tuple[tuple[str, str], ...], source: Source, style: Style
) -> Insertion:
    return Insertion(function, code, imports, with_body(function, code, source, style))


def changes(insertions: Sequence[Insertion], source: Source, style: Style) -> list[Change]:
    """The changes that make some insertions, with each import once."""
    imports = {one for own in insertions for one in own.imports}
    return [*with_imports(imports, source, style), *(own.change for own in insertions)]


def sound(insertions: Sequence[Insertion], source: Source, style: Style) -> list[Insertion]:
    """The insertions that are right in the new file. As a rule all are, and one parse shows it."""
    if not insertions or _are_right(insertions, source, style):
        return list(insertions)
    return [own for own in insertions if _are_right([own], source, style)]


def _are_right(insertions: Sequence[Insertion], source: Source, style: Style) -> bool:
    """Whether the new file has the old statements, the new imports, and each new body."""
    new = parse(spliced(source.text, changes(insertions, source, style)))
    if new.error and not source.error:
        return False
    wanted = {one for own in insertions for one in own.imports}
    first = takewhile(
        lambda statement: not isinstance(statement, Def | ast.ClassDef), new.tree.body
    )
    if not wanted <= _imports(first):
        return False
    if _imports(new.tree.body) != _imports(source.tree.body) | wanted:
        return False
    if _count_of_others(new.tree.body) != _count_of_others(source.tree.body):
        return False
    functions = dict(_paired(source.tree.body, new.tree.body))
    for own in insertions:
        if own.function not in functions:
            return False
        written = code_of(functions[own.function])[len(preamble(own.function)) :]
        if list(map(ast.dump, written)) != list(map(ast.dump, tree_of(own.code).body)):
            return False
    return True


def _paired(old: list[ast.stmt], new: list[ast.stmt]) -> Iterator[tuple[Def, Def]]:
    """Each function, at any depth, with what it has become."""
    for before, after in zip(functions_in(old), functions_in(new), strict=False):
        yield before, after
        yield from _paired(before.body, after.body)


def _imports(statements: Iterable[ast.stmt]) -> set[tuple[str, str]]:
    return {pair for own in statements if isinstance(own, Import) for pair in imported(own)}


def _count_of_others(statements: Iterable[ast.stmt]) -> int:
    return len([own for own in statements if not isinstance(own, Import)])
