"""An extraction across two files. One is the common function's home, and the guest imports it."""

import ast
import builtins
import posixpath
import re
import sys
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace

from ruff_api import SortOptions, isort_string

from refold.languages.python.editing import import_lines, with_imports
from refold.languages.python.formatting import Style, formatted
from refold.languages.python.functions.extraction import Extraction, Home
from refold.languages.python.functions.outline import Listed
from refold.languages.python.functions.parts import Part, read, spelled
from refold.languages.python.functions.placement import replacement
from refold.languages.python.functions.reach import Layout, is_name_of
from refold.languages.python.functions.stretch import Unsafe
from refold.languages.python.functions.surroundings import Surroundings
from refold.languages.python.functions.text import comments, lines_of
from refold.languages.python.nodes import imported, leading_imports, modules
from refold.languages.python.source import parse, tree_of
from refold.languages.source import LINE_BREAK, Change, Span, spliced

_GONE = "\0"
_TIED_TO_THE_MODULE = re.compile(r"__\w+__|eval|exec|globals")


@dataclass(frozen=True)
class Crossing:
    home: Surroundings
    guest: Surroundings
    module: str
    """The guest's name for the home."""
    layout: Layout

    def changes(self, found: Extraction, home: Home, listed: Listed, style: Style) -> list[Change]:
        """In the guest, whose function and style these are."""
        self._check(found.code, listed)
        source, call = self.guest.source, found.calls[1]
        change = replacement(call, listed, source, style)
        rest = spliced(source.text, [change])
        unused = (_used(source.tree) - _used(parse(rest).tree)) & self.guest.imports.keys()
        rows = [f"from {self.module} import {home.name}"]
        if call.uses_operator and self.guest.imports.get(home.operator) != "operator":
            rows[:0] = import_lines([(home.operator, "operator")]).values()
        return [self._imports(rows, unused, style), change]

    def _check(self, code: str, listed: Listed) -> None:
        """Whether the common function's globals mean at home what they meant in the guest."""
        words = {node.id for node in ast.walk(tree_of(code)) if isinstance(node, ast.Name)}
        body = read(self.guest.function(listed.name))
        if any(map(_is_tied, body.parts)):
            raise Unsafe(f"{listed.node.name} depends on the module that it is in")
        for name in sorted(words & body.names - {*map(spelled, body.variables)}):
            if not self._is_shared(name):
                raise Unsafe(f"{name} may not mean the same in both files")

    def _is_shared(self, name: str) -> bool:
        files = self.home, self.guest
        if not any(name in file.bound for file in files):
            is_hidden = any("*" in file.bound or name in file.changed for file in files)
            return (
                hasattr(builtins, name)
                and not is_hidden
                and not _TIED_TO_THE_MODULE.fullmatch(name)
            )
        origin = self.guest.imports.get(name)
        if origin is None or any(f.bound[name] != 1 or name in f.changed for f in files):
            return False
        module, _, member = origin.rpartition(".")
        if member == name and is_name_of(module, self.home.path, self.guest.path, self.layout):
            return True
        is_beside = len({posixpath.dirname(file.path) for file in files}) == 1
        return origin == self.home.imports.get(name) and (is_beside or origin[0] != ".")

    def _imports(self, rows: list[str], unused: set[str], style: Style) -> Change:
        """The guest's first imports, with some more, and without those that it has no use for."""
        source, block = self.guest.source, leading_imports(self.guest.source.tree)
        if unused - {name for statement in block for name, _ in imported(statement)}:
            raise Unsafe(f"{self.guest.module} would be left with an import that it does not use")
        if not block:
            ((span, new),) = with_imports([("_", "_")], source, style)
            return span, new.replace(
                "import _", self._sorted("\n".join(rows)).replace("\n", style.newline)
            )
        span = Span(lines_of(source, block[0]).start, lines_of(source, block[-1]).end)
        old = LINE_BREAK.sub("\n", source.text[span.start : span.end])
        new = spliced(source.text, self._pruned(unused, style), span)
        new = re.sub("\n\n\n+", "\n\n", LINE_BREAK.sub("\n", new).replace(f"{_GONE}\n", ""))
        new = "\n".join([new.removesuffix(_GONE).strip(), *rows]).strip()
        if self._sorted(old) == old:  # and otherwise their order may matter
            new = formatted(self._sorted(new), replace(style, newline="\n"))
        return span, new.replace("\n", style.newline)

    def _pruned(self, unused: set[str], style: Style) -> Iterator[Change]:
        source = self.guest.source
        for statement in leading_imports(self.guest.source.tree):
            names = [name for name, _ in imported(statement)]
            if unused.isdisjoint(names):
                continue
            lines = lines_of(source, statement)
            if source.text[lines.start : lines.end].strip() != source.written(statement) or any(
                comments(source.written(statement))
            ):
                raise Unsafe("an import that would have to go has a comment, or shares its line")
            kept = copy(statement)
            kept.names = [
                a for a, name in zip(kept.names, names, strict=True) if name not in unused
            ]
            yield lines, formatted(ast.unparse(kept), style) if kept.names else _GONE

    def _sorted(self, imports: str) -> str:
        """As ruff would have them. It is given no folder to look into."""
        names = (name for one in leading_imports(self.guest.source.tree) for name in modules(one))
        roots = {name.partition(".")[0] for name in (self.module, *names)} - sys.stdlib_module_names
        own = [root for root in roots if root and self.layout.holds(root, self.guest.path)]
        options = SortOptions(own, detect_same_package=False)
        return isort_string("new.py", imports + "\n", options, posixpath.devnull).rstrip()


def _is_tied(part: Part) -> bool:
    return isinstance(part.node, ast.Global) or bool(getattr(part.node, "level", 0))


def _used(tree: ast.Module) -> set[str]:
    """Its names, with those that are quoted, as in `__all__` and in annotations."""
    nodes = list(ast.walk(tree))
    quoted = (node.value for node in nodes if isinstance(node, ast.Constant))
    found = {node.id for node in nodes if isinstance(node, ast.Name)}
    return found | {text for text in quoted if isinstance(text, str)}
