"""What the code around a hole says about the variables that its filling will read.

    for weight, value in items:                     nothing reads `value`, so the hole does
        for c in range(cap, weight - 1, -1):        `items` is run through, and seldom read again
            best[c] = max(best[c], ...)             a filling without `c` is the same in each round

Each such thing has a cost, in the units of the search.
"""

import ast
from collections.abc import Iterable

from refold.analysis.python.holes.leaves import names_in
from refold.analysis.python.holes.states import assigned_name
from refold.languages.python.nodes import parameters_of
from refold.languages.python.reading.holes import Hole, Role
from refold.sandbox.instrumentation.probes import Variables
from refold.synthesis.search.prices import VARIABLE

_FOR_AN_UNREAD_VARIABLE, _FOR_A_SPENT_VARIABLE = 1, 4
_LEFT_UNREAD, _ONLY_MEASURED, _CONSTANT = 7, 5, 8
_SAME_IN_EACH_ROUND, _OVERWRITTEN = 3, 2


class Frame:
    def __init__(
        self, function: ast.FunctionDef, hole: Hole, row: Variables, is_last: bool
    ) -> None:
        """`row` has the variables at the first visit. `is_last` says that no other hole is left."""
        self._hole, self._local = hole, _bound(function)
        loops = [own for own in ast.walk(function) if isinstance(own, ast.For)]
        around = [own for own in loops if any(hole.node in ast.walk(part) for part in own.body)]
        self._of_the_round = _set_before(hole, around[-1]) if around else set()
        self._spent = _spent(function, hole, loops, around)
        self._overwritten = {assigned_name(hole)} & row.keys()
        if isinstance(hole.parent, ast.AugAssign):
            self._overwritten.clear()
        self._unread: set[str] = set()
        self._only_measured: set[str] = set()
        if is_last:
            read, used = _reads(function)
            self._unread = {name for name in self._local - read if not name.startswith("_")}
            given = (parameter.arg for parameter in parameters_of(function.args))
            sequences = {name for name in given if isinstance(row.get(name), list | str)}
            self._only_measured = sequences & read - used

    def cost_of_variable(self, name: str) -> int:
        if name in self._unread:
            return _FOR_AN_UNREAD_VARIABLE
        return _FOR_A_SPENT_VARIABLE if name in self._spent else VARIABLE

    def cost_of_reading(self, names: set[str]) -> int:
        """The extra cost of a filling that reads no other variables than these."""
        cost = _LEFT_UNREAD * len(self._unread - names)
        if not names & self._local:
            return cost if self._hole.role is Role.VALUE else cost + _CONSTANT
        if self._of_the_round and not names & self._of_the_round:
            cost += _SAME_IN_EACH_ROUND
        return cost + _OVERWRITTEN * len(self._overwritten - names)

    def cost_of_filling(self, code: str) -> int:
        """The same, with the cost of parameters whose items are still never read."""
        _, used = _reads(ast.parse(code))
        unused = self._only_measured - used
        return self.cost_of_reading(names_in(code)) + _ONLY_MEASURED * len(unused)


def _reads(tree: ast.AST) -> tuple[set[str], set[str]]:
    """The names that are read, and those of which more is read than the length."""
    glances = set()
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("len"), [part]) | ast.UnaryOp(ast.Not(), part) | ast.If(part):
                glances.add(part)
    reads = [own for own in _names([tree]) if isinstance(own.ctx, ast.Load)]
    return {own.id for own in reads}, {own.id for own in reads if own not in glances}


def _bound(function: ast.FunctionDef) -> set[str]:
    names = set()
    for node in ast.walk(function):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.alias(name):
                names.add(name)
            case ast.FunctionDef(name) if node is not function:
                names.add(name)
    return names


def _set_before(hole: Hole, loop: ast.For) -> set[str]:
    """The variables of a loop, and those that each round sets before it comes to the hole."""
    targets: list[ast.expr] = [loop.target]
    for node in ast.walk(loop):
        if isinstance(node, ast.Assign) and node.lineno < hole.node.lineno:
            targets += node.targets
    return {own.id for own in _names(targets)}


def _spent(
    function: ast.FunctionDef, hole: Hole, loops: list[ast.For], around: list[ast.For]
) -> set[str]:
    """What a loop around the hole runs through, and the variables of loops that are over."""
    sources = {loop.iter.id for loop in around if isinstance(loop.iter, ast.Name)}
    over = [loop for loop in loops if loop not in around and loop.lineno < hole.node.lineno]
    within = set(_names(over))
    elsewhere = {own.id for own in _names([function]) if own not in within}
    return sources | {own.id for own in within if isinstance(own.ctx, ast.Store)} - elsewhere


def _names(trees: Iterable[ast.AST]) -> list[ast.Name]:
    return [own for tree in trees for own in ast.walk(tree) if isinstance(own, ast.Name)]
