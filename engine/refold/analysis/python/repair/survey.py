"""Follows the examples through a Python function: where each goes, and what it computes there."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from refold.analysis.python.repair.runs import SANDBOX_STEPS, term_of
from refold.languages.python.trees.decoding import Decoder
from refold.languages.python.trees.encoding import Encoded
from refold.languages.python.trees.heads import BLOCK, DOCSTRING, FORMATTED, IF, WHILE
from refold.sandbox.evaluator import Evaluator
from refold.sandbox.example import Example
from refold.sandbox.instrumentation.probes import Variables
from refold.sandbox.verdicts import verdict_on
from refold.synthesis.repair.place import Place, Role
from refold.synthesis.repair.shown_types import OTHER, joined, type_of
from refold.synthesis.repair.subject import Visit
from refold.terms.term import Lit, Op, Path, Term, Var
from refold.terms.types import ANY, Type
from refold.terms.walk import at

_STEPS_WATCHED = 1_500
"""In the sandbox's steps, for each example. Watching every node makes a run far slower."""
_SLOWER_IF_WATCHED, _SLOWER_IF_TRACED = 12, 1
_MOST_WATCHED = 6
_TESTS_FIRST = IF, WHILE, Op.IF, "<Assert>"


@dataclass
class _Seen:
    examples: set[int] = field(default_factory=set)
    type: Type = ANY
    scope: dict[Term, Type] | None = None
    looks_left: int = 2

    def watch(self, variables: Variables, value: object) -> None:
        if self.looks_left > 0:
            self.looks_left -= 1
            self.type = joined(self.type, type_of(value))
            self.scope = scope = self.scope or {}
            for name, own in variables.items():
                scope[Var(name)] = joined(scope.get(Var(name), ANY), type_of(own))


class Survey:
    """Of one function of a tree."""

    def __init__(self, tree: Term, number: int, evaluator: Evaluator) -> None:
        self._tree, self._evaluator = tree, evaluator
        self._function = Decoder(nests=True).node(tree.args[number])
        nodes = Encoded(self._function, (number,)).nodes.items()
        located = ((_path_in(tree, path), node) for path, node in nodes if path[1:])
        self._nodes = {path: node for path, node in located if path}

    def places(self, examples: Sequence[Example], steps: int) -> list[Place]:
        seen = self._followed(examples, SANDBOX_STEPS * steps)
        constants = {
            term: seen[node].type
            for path, node in self._nodes.items()
            if isinstance(term := at(self._tree, path), Var)
            and term not in (seen[node].scope or ())
        }
        bound = {name for one in seen.values() for name in one.scope or ()}
        shared = {name: type_ for name, type_ in constants.items() if name not in bound}
        places: dict[Path, Place] = {}
        for path, node in self._nodes.items():
            term, parent, own = at(self._tree, path), at(self._tree, path[:-1]), seen[node]
            outer = next(
                (places[path[:n]] for n in range(len(path), 0, -1) if path[:n] in places), None
            )
            scope = own.scope if own.scope is not None else dict(outer.scope) if outer else {}
            scope = {name: t for name, t in (shared | scope).items() if t is not OTHER}
            reached = frozenset(own.examples)
            if outer and outer.term.head == FORMATTED and isinstance(term, Lit):
                reached = outer.examples  # its text is not evaluated by itself
            if parent.head == BLOCK and not path[-1] and all(a.head != BLOCK for a in parent.args):
                above = at(self._tree, path[:-2])
                places[path[:-1]] = Place(
                    path[:-1], parent, above, Role.STRUCTURE, reached, ANY, {}
                )
            if term is not DOCSTRING and not (outer and outer.term is DOCSTRING):
                role = self._role(path, node)
                places[path] = Place(path, term, parent, role, reached, own.type, scope)
        return list(places.values())

    def visits(self, place: Place, example: Example, steps: int) -> list[Visit]:
        visits: list[Visit] = []
        budget = self._evaluator.budget

        def watch(variables: Variables, value: object) -> None:
            if len(visits) < 2:
                terms = ((Var(name), term_of(own, budget)) for name, own in variables.items())
                known: dict[Term, Term] = {name: term for name, term in terms if term is not None}
                visits.append(Visit(known, term_of(value, budget)))

        program = self._evaluator.load(self._function, watched={self._nodes[place.path]: watch})
        verdict_on(example, program, steps, is_thorough=False)
        return visits

    def _followed(self, examples: Sequence[Example], steps: int) -> dict[ast.AST, _Seen]:
        seen: dict[ast.AST, _Seen] = {node: _Seen() for node in self._nodes.values()}
        evaluator, budget = self._evaluator, self._evaluator.budget
        budget.spend(15 * len(seen))
        watchers = {node: own.watch for node, own in seen.items()}
        watched = evaluator.load(self._function, watched=watchers)
        traced = evaluator.load(self._function, traced=True)
        for case, example in enumerate(examples):
            verdict_on(example, traced, steps, is_thorough=False)
            budget.spend(_SLOWER_IF_TRACED * traced.steps // SANDBOX_STEPS)
            passed = [seen[node] for node in traced.passed if node in seen]
            is_new = any(own.scope is None and not own.examples for own in passed)
            for own in passed:
                own.examples.add(case)
                own.looks_left = 2
            if is_new or case < _MOST_WATCHED:
                verdict_on(example, watched, min(steps, _STEPS_WATCHED), is_thorough=False)
                budget.spend(_SLOWER_IF_WATCHED * watched.steps // SANDBOX_STEPS + 8 * len(passed))
        return seen

    def _role(self, path: Path, node: ast.AST) -> Role:
        if isinstance(node, ast.stmt):
            return Role.STRUCTURE
        parent = at(self._tree, path[:-1])
        is_filter = at(self._tree, path[:-2]).head == "<comprehension>" and path[-2] == 2
        if is_filter or parent.head in (Op.AND, Op.OR, Op.NOT):
            return Role.TEST
        return Role.TEST if parent.head in _TESTS_FIRST and not path[-1] else Role.VALUE


def _path_in(tree: Term, path: Path) -> Path | None:
    """Where an edited tree has what its Python has at a path. Only the tree nests blocks."""
    found: Path = path[:1]
    term = tree.args[path[0]]
    for step in path[1:]:
        steps = (
            list(_statements(term)) if term.head == BLOCK else [(i,) for i in range(len(term.args))]
        )
        if step >= len(steps):
            return None
        found, term = found + steps[step], at(term, steps[step])
    return found


def _statements(block: Term) -> Iterator[Path]:
    for step, statement in enumerate(block.args):
        if statement.head == BLOCK:
            yield from ((step, *path) for path in _statements(statement))
        else:
            yield (step,)
