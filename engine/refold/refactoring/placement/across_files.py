"""An extraction across two files. One is the common function's home, and the guest imports it.

No import is ever removed, since any module or test may rely on it.
"""

import ast
import builtins
import re
import sys
from dataclasses import dataclass

from refold.languages.python.editing import import_statements, with_imports
from refold.languages.python.formatting import formatted_module
from refold.languages.python.nodes import leading_imports, modules
from refold.languages.python.source import tree_of
from refold.languages.python.style import Style
from refold.languages.source import LINE_BREAK, Change, Span
from refold.refactoring.comparison.parts import Part, read
from refold.refactoring.placement.importing import Folders
from refold.refactoring.placement.in_file import imports_for, replacement
from refold.refactoring.text import lines_of
from refold.refactoring.unsafe import Unsafe
from refold.refactoring.workspace.outline import Outlined
from refold.refactoring.workspace.surroundings import Surroundings
from refold.refactoring.writing.extraction import Extraction
from refold.refactoring.writing.home import Home

_TIED_TO_THE_MODULE = re.compile(r"__\w+__|eval|exec|globals")
_OTHER_CODING = re.compile(r"(?:.*\n)?[ \t]*#.*coding[:=][ \t]*(?!utf-?8)\w", re.IGNORECASE)


@dataclass(frozen=True)
class Crossing:
    """Two files, of which the guest can import from the home."""

    home: Surroundings
    guest: Surroundings
    module: str
    """The guest's name for the home."""
    folders: Folders

    def changes(
        self, found: Extraction, home: Home, outlined: Outlined, style: Style
    ) -> list[Change]:
        """The changes in the guest, whose function and style these are."""
        self._check(found, outlined)
        call = found.calls[1]
        rows = [f"from {self.module} import {home.name}"]
        rows[:0] = map(ast.unparse, import_statements(imports_for(call, home, self.guest)))
        return [self._imports(rows, style), replacement(call, outlined, self.guest.source, style)]

    def _check(self, found: Extraction, outlined: Outlined) -> None:
        """Raises `Unsafe` unless the guest's code means at home what it meant where it was."""
        body = read(self.guest.function(outlined.name))
        if any(map(_is_tied, body.parts)):
            raise Unsafe(f"{outlined.node.name} depends on the module that it is in")
        if not outlined.text.isascii() and _OTHER_CODING.match(self.home.source.text):
            raise Unsafe(f"the encoding of {self.home.module} may not hold the code")
        words = {node.id for node in ast.walk(tree_of(found.code)) if isinstance(node, ast.Name)}
        for name in sorted(words & body.global_names - {*found.global_names}):
            if not self._is_builtin(name):
                raise Unsafe(f"{name} may not mean the same in both files")

    def _is_builtin(self, name: str) -> bool:
        """Whether a name means the same built-in in both files."""
        for file in self.home, self.guest:
            if name in file.bound or name in file.changed or "*" in file.bound:
                return False
        return hasattr(builtins, name) and not _TIED_TO_THE_MODULE.fullmatch(name)

    def _imports(self, rows: list[str], style: Style) -> Change:
        """The change that adds some rows to the guest's first imports."""
        source, block = self.guest.source, leading_imports(self.guest.source.tree)
        if not block:
            ((span, new),) = with_imports([("_", "_")], source, style)
            imports = self._sorted("\n".join(rows), style).replace("\n", style.newline)
            return span, new.replace("import _", imports)
        span = Span(lines_of(source, block[0]).start, lines_of(source, block[-1]).end)
        old = LINE_BREAK.sub("\n", source.text[span.start : span.end])
        new = "\n".join([old, *rows])
        if self._sorted(old, style) == old:  # and otherwise their order may matter
            new = formatted_module(self._sorted(new, style), style)
        return span, new.replace("\n", style.newline)

    def _sorted(self, imports: str, style: Style) -> str:
        """The imports in isort's order, if there is a formatter to sort them."""
        if style.formatter is None:
            return imports
        names = (name for one in leading_imports(self.guest.source.tree) for name in modules(one))
        roots = {name.partition(".")[0] for name in (self.module, *names)} - sys.stdlib_module_names
        own = [root for root in roots if root and self.folders.holds(root, self.guest.path)]
        return style.formatter.sort_imports(imports + "\n", frozenset(own)).rstrip()


def _is_tied(part: Part) -> bool:
    """Whether a part depends on its module: it is a `global` statement or a relative import."""
    return isinstance(part.node, ast.Global) or bool(getattr(part.node, "level", 0))
