"""Adapts a function to a stub's examples, by repairing a copy of it, or else a call of it.

if len(word) > len(best)       becomes    if len(word) < len(best)
return slug(title)             becomes    return slug(title).upper()
"""

import ast
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from refold.analysis.python.repair.subject import Functions
from refold.analysis.python.transfer.copies import copy_of
from refold.analysis.python.transfer.nearness import Near, call_in
from refold.analysis.python.transfer.problem import (
    ITSELF,
    Candidate,
    Problem,
    body_of,
    excerpt_of,
)
from refold.budget import Budget
from refold.languages.python.examples.evidence import Order
from refold.languages.python.source import tree_of
from refold.languages.python.trees.decoding import Decoder, NotPython
from refold.refactoring.workspace.pure import free_names, local_names
from refold.sandbox.example import Example
from refold.synthesis.repair.agenda import Agenda
from refold.synthesis.repair.angelic import searched
from refold.synthesis.repair.edits.kinds import KINDS
from refold.synthesis.repair.pairs import pairs
from refold.synthesis.repair.singles import Singles
from refold.synthesis.repair.trials import Trials
from refold.synthesis.words.prior import Prior
from refold.terms.program import fresh
from refold.terms.term import Term
from refold.terms.values import to_python

_LARGEST, _LEAST_KEPT = 600, 0.7
_TURN_OF_PAIRS, _TURN_OF_THE_SEARCH = 9.5, 10.5
_FOR_A_CALL = 1.0
_MOST_FROM_ONE = 4


class Adaptation:
    """The repair of one body. It can be taken up again, for dearer edits."""

    def __init__(
        self, near: Near, code: str, is_copy: bool, problem: Problem, budget: Budget
    ) -> None:
        self.near, self._copy = near, code if is_copy else None
        excerpt = excerpt_of(code, near.source.function, problem)
        subject = Functions([excerpt], list(_examples(problem)), (), problem.description, budget)
        trials = Trials(subject, budget)
        self._size = subject.tree.size if is_copy else 0
        self._agenda = agenda = Agenda(trials)
        if subject.tree.size > _LARGEST or not trials.original.failing:
            return
        kinds = sorted((*KINDS, *subject.kinds), key=lambda kind: kind.bits)
        singles = Singles(subject.tree, trials.original, kinds, trials, Prior(problem.description))
        agenda.add(singles.items())
        agenda.add([(_TURN_OF_PAIRS, partial(pairs, singles, agenda, trials))])
        agenda.add([(_TURN_OF_THE_SEARCH, partial(searched, singles, trials, _TURN_OF_THE_SEARCH))])

    def work(self, dearest: float) -> None:
        self._agenda.work(dearest)

    @property
    def candidates(self) -> list[Candidate]:
        """The cheapest few, of those that still have the call or most of the copy."""
        source, found, candidates = self.near.source, self._agenda.found, []
        for tree in sorted(found, key=found.__getitem__):
            code = _code(tree)
            if tree.size < _LEAST_KEPT * self._size:
                continue
            if code and self._copy:
                candidates.append(Candidate(source, code, found[tree], self._copy))
            elif code and source.function.name in free_names(tree_of(_inlined(code))):
                candidates.append(Candidate(source, _inlined(code), found[tree] + _FOR_A_CALL))
        return candidates[:_MOST_FROM_ONE]


def starts(near: Near, problem: Problem) -> Iterator[tuple[str, bool]]:
    """The bodies to repair, each with whether it is a copy.

    Only words that the two share suggest that the stub builds on the function's result.
    """
    function = near.source.function
    if near.has_the_class and (copy := copy_of(function, near.order, problem)):
        yield copy, True
    if near.source.is_related and function.name not in problem.parameters:
        call = call_in(near.order, problem).replace(ITSELF, function.name)
        result = fresh(["result"], {*problem.parameters, function.name})
        yield f"{result} = {call}\nreturn {result}", False  # a new expression may use a variable


def _inlined(code: str) -> str:
    """Without the variable for the call's result, if that is used only once, and at once."""
    match tree_of(code).body:
        case [ast.Assign([ast.Name(name)], value), ast.Return(ast.expr()) as last]:
            nodes = list(ast.walk(last))
            uses = [node for node in nodes if isinstance(node, ast.Name) and node.id == name]
            if len(uses) == 1 and not local_names(last):
                return ast.unparse(_Replacing(uses[0], value).visit(last))
            return code if uses else ast.unparse(last)
    return code


class _Replacing(ast.NodeTransformer):
    def __init__(self, old: ast.Name, new: ast.expr) -> None:
        self._old, self._new = old, new

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._new if node is self._old else node


def _examples(problem: Problem) -> Iterator[Example]:
    """The stub's examples, as asserts for the sandbox."""
    for example, row in zip(problem.examples, problem.rows, strict=True):
        call, wanted = f"{ITSELF}({', '.join(map(repr, row))})", to_python(example.output)
        if problem.order is not Order.GIVEN:
            wrapper = "sorted" if problem.order is Order.SORTED else "set"
            yield Example(f"assert {wrapper}({call}) == {wrapper}({wanted!r})", call=call)
        elif example.tolerance and isinstance(wanted, float | int):
            yield Example(f"assert abs({call} - {wanted!r}) <= {example.tolerance!r}", call=call)
        else:
            about = f"list({call})" if problem.is_collected else call
            yield Example(f"assert {about} == {wanted!r}", call=call, expected=repr(wanted))


def _code(tree: Term) -> str | None:
    with suppress(NotPython, RecursionError, ValueError):
        function = Decoder().node(tree.args[0])
        assert isinstance(function, ast.FunctionDef)
        return body_of(ast.fix_missing_locations(function))
    return None
