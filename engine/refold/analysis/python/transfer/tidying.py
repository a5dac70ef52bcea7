"""Undoes the habits of `ast.unparse` that nobody has, and that a formatter leaves.

sum((len(w) for w in re.split('\\\\s', text)))      sum(len(w) for w in re.split(r"\\s", text))
"""

import ast
from collections.abc import Iterator
from contextlib import suppress

from refold.languages.python.source import tree_of
from refold.languages.python.writing.raw_strings import raw_string
from refold.terms.term import Lit


def tidied(code: str) -> str:
    """A change is made only if the code keeps its meaning."""
    tree = tree_of(code)
    for old, new in _replacements(tree):
        with suppress(SyntaxError):
            if ast.dump(tree_of(code.replace(old, new))) == ast.dump(tree):
                code = code.replace(old, new)
    return code


def _replacements(tree: ast.AST) -> Iterator[tuple[str, str]]:
    """The outer ones first, so that each still finds its text."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(_, [ast.GeneratorExp() as items], []):
                yield f"({ast.unparse(items)})", ast.unparse(items)
            case ast.Assign(_, ast.Tuple([_, _, *_]) as items):
                yield f"= {ast.unparse(items)}", f"= {ast.unparse(items)[1:-1]}"
            case ast.Return(ast.Tuple([_, _, *_]) as items):
                yield f"return {ast.unparse(items)}", f"return {ast.unparse(items)[1:-1]}"
            case ast.Constant(str(text)) if raw := raw_string(Lit(text), is_pattern=False):
                yield repr(text), raw
