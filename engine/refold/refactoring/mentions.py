"""What a file does with names that other files define, as far as that can break an extraction.

Patterns find it in the text. So it is quick enough for a whole workspace, and it also covers
doctests, and files that do not parse. A mention too many only makes an extraction more careful.
"""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

_ANNOTATED = re.compile(
    r"^([ \t]*(?!(?:else|except|finally|try):)[\w.]+): *[\w.]+ *=", re.MULTILINE
)
_ASSIGNMENT = re.compile(r"(\bself)?\.(\w+)[ \t]*(?:[-+*/%&|^@]|//|\*\*|<<|>>)?=(?!=)")
_SEVERAL_TARGETS = re.compile(r"^[ \t]*(?:del [\w., ]+|[\w.]+,[\w., ]*=(?!=))", re.MULTILINE)
_ATTRIBUTE = re.compile(r"(\bself)?\.(\w+)\b(?!\.)")
_BY_STRING = re.compile(
    r"""(?:(?<![\w.])setattr\([^,\n]{1,99}, *|__dict__\[|vars\(\w+\)\[)['"](\w+)"""
)
_FROM_CLASS = re.compile(r"\b(?:_*[A-Z]\w*|cls|__class__|type\(\w+\))\.(\w+)\b(?!\(self[,)])")
_PRIVATE = re.compile(r"__\w+")
_IMPORT = re.compile(r"\b(?:from +([\w.]+) +)?import +(\([^()]*\)|.*)")


class Use(Enum):
    ASSIGNS = auto()
    """`module.name = …`, which may rebind a global of another file."""
    ASSIGNS_ON_SELF = auto()
    """`self.name = …`, which may hide a method."""
    TAKES_FROM_CLASS = auto()
    """`Class.name`, after which a method may get any object as its `self`."""
    HAS_PRIVATE = auto()
    """`__name`."""
    IMPORTS = auto()
    """The first part of a module's dotted name, or any two parts that follow each other."""


class Mention(NamedTuple):
    use: Use
    name: str


IsMentioned = Callable[[Use, str], bool]
"""Whether any file of the workspace makes that use of a name."""


def mentions_in(text: str) -> frozenset[Mention]:
    return frozenset(_mentions(text))


def _mentions(text: str) -> Iterator[Mention]:
    targets = _ASSIGNMENT.findall(_ANNOTATED.sub(r"\1 =", text))  # a type is no target
    for several in _SEVERAL_TARGETS.findall(text):
        targets += _ATTRIBUTE.findall(several)
    for on_self, name in targets:
        yield Mention(Use.ASSIGNS_ON_SELF if on_self else Use.ASSIGNS, name)
    for name in _BY_STRING.findall(text):
        yield Mention(Use.ASSIGNS, name)
    for name in _FROM_CLASS.findall(text):
        yield Mention(Use.TAKES_FROM_CLASS, name)
    for name in _PRIVATE.findall(text):
        yield Mention(Use.HAS_PRIVATE, name)
    for name in _imported(text):
        parts = name.split(".")
        yield Mention(Use.IMPORTS, parts[0])
        for package, module in pairwise(parts):
            yield Mention(Use.IMPORTS, f"{package}.{module}")


def _imported(text: str) -> Iterator[str]:
    """Dotted names. That of `from a import b` is `a.b`, since `b` may be a module."""
    for origin, names in _IMPORT.findall(text):
        for name in re.findall(r"[\w.*]+", names):
            yield f"{origin}.{name}" if origin else name
