"""The hover of a transferred body: its source, and the anti-instance of the two."""

import ast
import posixpath
from collections.abc import Iterator

from refold.analysis.finding import Block, Link, Table
from refold.analysis.python.document import Document
from refold.analysis.python.repair import notation
from refold.analysis.python.transfer.problem import ITSELF, Candidate, Problem, definition
from refold.analysis.repair.anti_instance import anti_instance
from refold.languages.python.source import Source, parse, tree_of
from refold.languages.python.style import Style


def link_to(candidate: Candidate, context: Document) -> Link:
    function = candidate.source.function
    source = parse(context.read(function.path) or "")
    nodes = (one for one in source.tree.body if isinstance(one, ast.FunctionDef))
    node = next(one for one in nodes if one.name == function.name)
    place = "" if function.path == context.path else f", in {posixpath.basename(function.path)}"
    return Link(function.name + place, function.path, source.name_span(node))


def relation(candidate: Candidate) -> str:
    """What the body has to do with its source, to be followed by the source's name."""
    if candidate.copy is None:
        return "calls"
    return "is a copy of" if candidate.copy == candidate.code else "is adapted from"


def likeness(candidate: Candidate, problem: Problem) -> Iterator[Block]:
    """A call has no anti-instance with its source, so what it passes is shown instead."""
    source, name = candidate.source.function, problem.function.short_name
    if candidate.copy is None:
        if rows := tuple(_arguments(candidate)):
            yield Table((source.name, name), rows)
    elif candidate.copy != candidate.code:
        old, new = (_notation(code, problem) for code in (candidate.copy, candidate.code))
        for block in anti_instance(new.tree, old):
            yield Table((source.name, name), block.rows) if isinstance(block, Table) else block


def _notation(code: str, problem: Problem) -> notation.Text:
    text = definition(code, problem).replace(ITSELF, problem.function.short_name)
    tree = tree_of(text)
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    return notation.Text(Source(text, tree), functions, Style())


def _arguments(candidate: Candidate) -> Iterator[tuple[str, str]]:
    """Each parameter of the source, with what the first call passes for it."""
    source = candidate.source.function
    for node in ast.walk(tree_of(candidate.code)):
        match node:
            case ast.Call(ast.Name(source.name), arguments):
                yield from zip(source.parameters, map(ast.unparse, arguments), strict=False)
                return
