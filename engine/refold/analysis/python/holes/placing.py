"""Puts fillings into a file, and parses the result to see that it says what was meant."""

import ast
from collections.abc import Sequence

from refold.analysis.python.holes.solution import Filling, Solution
from refold.analysis.python.holes.variants import filled, with_returns
from refold.languages.python.editing import TENTATIVE, encodable
from refold.languages.python.formatting import formatted
from refold.languages.python.reading.holes import Hole, Role, holes_in
from refold.languages.python.source import Source, parse
from refold.languages.python.style import Style
from refold.languages.source import Change, Span, spliced

_BIND_TIGHTLY = ast.Name, ast.Call, ast.Subscript, ast.Attribute, ast.List, ast.ListComp, ast.Tuple
_OPERATIONS = ast.BinOp, ast.UnaryOp, ast.Compare, ast.Attribute, ast.Subscript, ast.Starred
_LOOSE_OPERATIONS = ast.BoolOp, ast.IfExp, ast.comprehension


def changes_for(
    function: ast.FunctionDef, solution: Solution, fits: str, source: Source, style: Style
) -> list[Change] | None:
    """Those within the function. None if its new text would mean something else."""
    holes = holes_in(function)
    changes = [
        (source.span(hole.node), encodable(_text(hole, filling, style), source))
        for hole, filling in zip(holes, solution.fillings, strict=True)
    ]
    if not solution.is_confident:
        comment = f"{TENTATIVE} {fits}, which may be by chance."
        lines = dict.fromkeys(_line_above(hole, function, source) for hole in holes)
        for line in lines:
            start = source.offset(line)
            changes.append((Span(start, start), source.margin(line) + comment + style.newline))
    changes.sort(key=lambda change: (change[0].start, change[0].end))
    return changes if _is_right(function, solution, changes, source) else None


def _text(hole: Hole, filling: Filling, style: Style) -> str:
    laid_out = formatted(f"_ = {filling.code}", style).removeprefix("_ = ")
    code = filling.code if "\n" in laid_out else laid_out
    if hole.role is Role.ENDING:
        return f"return {code}"
    node = ast.parse(code, mode="eval").body
    if isinstance(hole.parent, _OPERATIONS):
        is_bare = isinstance(node, (*_BIND_TIGHTLY, ast.Constant))
    else:
        is_loose = isinstance(node, ast.BoolOp | ast.IfExp)
        is_bare = not (is_loose and isinstance(hole.parent, _LOOSE_OPERATIONS))
    return code if is_bare else f"({code})"


def _line_above(hole: Hole, function: ast.FunctionDef, source: Source) -> int:
    """The first line of the innermost statement around the hole that starts a line."""
    place = source.span(hole.node).start
    statements = (own for own in ast.walk(function) if isinstance(own, ast.stmt))
    around = (own for own in statements if source.span(own).start <= place < source.span(own).end)
    return max(own.lineno for own in around if source.indentation(own) is not None)


def _is_right(
    function: ast.FunctionDef, solution: Solution, changes: Sequence[Change], source: Source
) -> bool:
    wanted = with_returns(function)
    for filling in solution.fillings:
        wanted = filled(wanted, holes_in(wanted)[0], Filling(filling.code))
    new = parse(spliced(source.text, changes)).tree.body
    position = source.tree.body.index(function)
    return len(new) == len(source.tree.body) and ast.dump(new[position]) == ast.dump(wanted)
