"""Names what is outside a body, the built-ins and the standard library, as its file can.

math.prod       `prod` if the file imports that, and otherwise `math.prod` with `import math`
len             `builtins.len` if the file has a `len` of its own
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from refold.languages.python.writing.naming import Names
from refold.languages.python.writing.spellings import MODULES, SUBMODULES, module_and_member

_IMPORTED_FROM = {"collections", "datetime", "decimal", "pathlib", "typing"}
"""The modules whose members people import, as in `from datetime import date`."""


@dataclass
class Imports:
    names: Names
    imported: Mapping[str, str]
    """From a dotted name to the name that the file has for it."""
    needed: dict[str, str] = field(default_factory=dict)
    """The further modules and members that are needed, by the name that each gets."""

    def name_for(self, name: str) -> str:
        """The file's way to name a built-in, as `len`, or a standard function, as `math.prod`."""
        first = name.partition(".")[0]
        if first not in MODULES:
            return self._module("builtins") + f".{name}" if self.names.is_bound(first) else name
        module, rest = module_and_member(name)
        member, dot, attribute = rest.partition(".")
        return self._member(module, member) + dot + attribute

    def _member(self, module: str, name: str) -> str:
        full_name = f"{module}.{name}"
        if full_name in self.imported:
            return self.imported[full_name]
        if module in SUBMODULES:
            own = f"{name}_function" if self.names.is_bound(name) else name
            self.needed[own] = full_name
            return own
        if module not in _IMPORTED_FROM or module in self.imported or self.names.is_bound(name):
            return f"{self._module(module)}.{name}"
        self.needed[name] = full_name
        return name

    def _module(self, name: str) -> str:
        if name in self.imported:
            return self.imported[name]
        own = f"{name}_module" if self.names.is_bound(name) else name
        self.needed[own] = name
        return own
