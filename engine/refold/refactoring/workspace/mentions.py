"""What a file does with names that other files define, as far as that can break an extraction.

Patterns find it in the text. So it is quick enough for a whole workspace, and it also covers
doctests, and files that do not parse. A mention too many only makes an extraction more careful.
"""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

# Where it can, a pattern starts with plain text and then looks behind, which is far faster.
_ANNOTATED = re.compile(
    r"^([ \t]*(?!(?:else|except|finally|try):)[\w.]+): *[\w.]+ *=", re.MULTILINE
)
_ASSIGNMENT = re.compile(r"\.(\w+)[ \t]*(?:[-+*/%&|^@]|//|\*\*|<<|>>)?=(?!=)")
_SEVERAL_TARGETS = re.compile(r"^[ \t]*(?:del [\w., ]+|[\w.]+,[\w., ]*=(?!=))", re.MULTILINE)
_ATTRIBUTE = re.compile(r"\.(\w+)\b(?!\.)")
_AFTER_SELF = re.compile(r"(?<=\bself)")
_BY_STRING = re.compile(
    r"""(?:setattr(?<![\w.]setattr)\([^,\n]{1,99}, *|__dict__\[|vars\(\w+\)\[)['"](\w+)"""
)
_FROM_CLASS = re.compile(r"\b(?:_*[A-Z]\w*|cls|__class__|type\(\w+\))\.(\w+)\b(?!\(self[,)])")
_PRIVATE = re.compile(r"_(?:_|(?<=\._)|(?<=def _)|(?<=    _)|(?<=\t_))\w+")
_BEFORE_A_FUNCTION = re.compile(r"\n(?=[ \t]*def )")
_IMPORT = re.compile(r"(?:from(?<!\wfrom) +([\w.]+) +import|import(?<!\wimport)) +(\([^()]*\)|.*)")


class Use(Enum):
    ASSIGNS = auto()
    """`module.name = …`, which may rebind a global of another file."""
    ASSIGNS_ON_SELF = auto()
    """`self.name = …`, which may hide a method."""
    TAKES_FROM_CLASS = auto()
    """`Class.name`, after which a method may get any object as its `self`."""
    HAS_PRIVATE = auto()
    """`__name`, or a member `_name`."""
    IMPORTS = auto()
    """The first part of a module's dotted name, or any two parts that follow each other."""


class Mention(NamedTuple):
    use: Use
    name: str


IsMentioned = Callable[[Use, str], bool]
"""Whether any file of the workspace makes that use of a name."""


def mentions_in(text: str) -> frozenset[Mention]:
    return frozenset().union(*map(_mentions_in_a_piece, pieces_of(text)))


def pieces_of(text: str) -> list[str]:
    """A file, cut before each function. What is found in a piece outlasts edits of the others."""
    return _BEFORE_A_FUNCTION.split(text)


@lru_cache(maxsize=2_048)
def _mentions_in_a_piece(text: str) -> frozenset[Mention]:
    return frozenset(_mentions(text))


def _mentions(text: str) -> Iterator[Mention]:
    targets = list(_ASSIGNMENT.finditer(_ANNOTATED.sub(r"\1 =", text)))  # a type is no target
    for several in _SEVERAL_TARGETS.findall(text):
        targets += _ATTRIBUTE.finditer(several)
    for target in targets:
        is_on_self = _AFTER_SELF.match(target.string, target.start())
        yield Mention(Use.ASSIGNS_ON_SELF if is_on_self else Use.ASSIGNS, target[1])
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
    """The dotted names that a text imports. `from a import b` gives `a.b`: it may be a module."""
    for origin, names in _IMPORT.findall(text):
        for name in re.findall(r"[\w.*]+", names):
            yield f"{origin}.{name}" if origin else name
