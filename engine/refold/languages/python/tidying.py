"""Undoes the habits of `ast.unparse` that nobody has, and that a formatter leaves.

    sum((len(w) for w in words))      sum(len(w) for w in words)
    re.split('\\\\s', text)             re.split(r"\\s", text)

A change is made only if the code keeps its meaning.
"""

import ast
import re

from refold.languages.python.source import tree_of
from refold.languages.python.writing.raw_strings import raw_string
from refold.terms.term import Lit

_MAYBE_IDLE = re.compile(r"(?:(?<= and )|(?<= or )|(?<=\w\()|(?<== )|(?<=return ))\(")


def without_idle_parentheses(code: str) -> str:
    """As in `a and (not b)`, `f((x for x in xs))` and `return (a, b)`."""
    for opening in reversed(list(_MAYBE_IDLE.finditer(code))):
        start = opening.start()
        line = code[start:].partition("\n")[0]
        for closing in re.finditer(r"(?<!,)\)", line):
            end = start + closing.start()
            shorter = code[:start] + code[start + 1 : end] + code[end + 1 :]
            if _is_alike(shorter, code):
                code = shorter
                break
    return code


def with_raw_strings(code: str) -> str:
    for node in ast.walk(tree_of(code)):
        match node:
            case ast.Constant(str(text)) if raw := raw_string(Lit(text), is_pattern=False):
                if _is_alike(changed := code.replace(repr(text), raw), code):
                    code = changed
    return code


def _is_alike(code: str, other: str) -> bool:
    try:
        return ast.dump(tree_of(code)) == ast.dump(tree_of(other))
    except SyntaxError:
        return False
