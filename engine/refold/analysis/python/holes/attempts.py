"""Asks for the fillings of each half-written function."""

import ast
import builtins
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from refold.analysis.python.document import Document
from refold.analysis.python.holes.job import Filled, HoleFilling
from refold.analysis.python.holes.placing import changes_for
from refold.analysis.python.holes.solution import Solution, Surroundings
from refold.analysis.python.running.runs import Run
from refold.languages.python.examples.runnable import Exemplified
from refold.languages.python.nodes import Import, bound_names, imported, parameters_of
from refold.languages.python.reading.holes import Hole, holes_in
from refold.languages.source import Change, counted


@dataclass(frozen=True)
class Offer:
    function: ast.FunctionDef
    solution: Solution
    changes: tuple[Change, ...]
    """Those within the function."""

    @property
    def imports(self) -> set[tuple[str, str]]:
        return {one for filling in self.solution.fillings for one in filling.imports}


@dataclass(frozen=True)
class HoleAttempt:
    function: Exemplified
    holes: tuple[Hole, ...]
    result: Filled | None
    """None while there is none yet."""
    offers: tuple[Offer, ...]
    """The best first."""


def hole_attempts(runs: Sequence[Run], context: Document) -> Iterator[HoleAttempt]:
    for run in runs:
        if not (run.result and run.result.has_holes):
            continue
        function, node = run.function, run.function.node
        around = _surroundings(node, context.source.tree)
        docstring = ast.get_docstring(node) or ""
        result = context.ask(HoleFilling(function.excerpt, function.examples, docstring, around))
        fits, offers = counted(len(function.examples), "example"), []
        for solution in result.solutions if result else ():
            if function.unread:  # it might fail those tests
                solution = replace(solution, is_confident=False)
            if changes := changes_for(node, solution, fits, context.source, context.style):
                offers.append(Offer(node, solution, tuple(changes)))
        yield HoleAttempt(function, tuple(holes_in(node)), result, tuple(offers))


def _surroundings(function: ast.FunctionDef, tree: ast.Module) -> Surroundings:
    """Of the file's names, only those count that new code might want. So the job seldom changes."""
    above = tree.body[: tree.body.index(function)]
    statements = (own for own in (*above, *function.body) if isinstance(own, Import))
    imports = {(target, name) for own in statements for name, target in imported(own)}
    standard = {pair for pair in imports if pair[0].partition(".")[0] in sys.stdlib_module_names}
    bound = set(bound_names(tree.body)) & {*vars(builtins), *sys.stdlib_module_names}
    bound.update(name for _, name in imports)
    for node in ast.walk(function):
        if isinstance(node, ast.Name) and not hasattr(builtins, node.id):
            bound.add(node.id)
        elif isinstance(node, ast.FunctionDef):
            bound.update(bound_names(node.body), (own.arg for own in parameters_of(node.args)))
    return Surroundings(tuple(sorted(bound)), tuple(sorted(standard)))
