"""Reads what test files claim of a file's functions, as it is read for stubs.

The file is given as its interface, in which each function is a stub.
"""

import ast
from collections import Counter

from refold.analysis.python.document import Document
from refold.analysis.python.gathering import Gatherer
from refold.budget import Budget
from refold.jobs import run_now
from refold.languages.python.examples.claims import Bearing, Place, Returns
from refold.languages.python.examples.evidence import Evidence
from refold.languages.python.examples.restating import containers_passed, restated
from refold.languages.python.examples.tested import Restated, Tested
from refold.languages.python.interface import Declared
from refold.languages.python.nodes import functions_in
from refold.languages.python.reading.changes import changes_in
from refold.languages.python.reading.declarations import namespace_of
from refold.languages.python.reading.modules import Modules
from refold.languages.python.reading.stubs import stubs

_MOST_EXAMPLES = 200
_STEPS_FOR_A_CLAIM = 300


def read_tests(texts: dict[str, str], path: str, budget: Budget) -> dict[str, Tested]:
    budget.spend(sum(map(len, texts.values())))  # each character takes about a step
    context = Document(texts, path, run_now)
    tree = context.source.tree
    functions = list(stubs(tree, namespace_of(tree)))
    gatherer = Gatherer(functions, context, are_all_stubs=False)
    changes = changes_in(gatherer.modules[own].source.tree for own in texts if own != path)
    touched, found = changes.rebound | changes.mutated, {}
    for stub in filter(gatherer.has_examples, functions):
        if function := gatherer.declared(stub):
            evidence, _ = gatherer.gather(stub, function)
            budget.spend(_STEPS_FOR_A_CLAIM * (1 + len(evidence.places)))
            found[stub.name] = _tested(evidence, function, gatherer.modules, touched)
        else:
            found[stub.name] = Tested(unread=1)
    return found


def _tested(
    evidence: Evidence, function: Declared, modules: Modules, touched: frozenset[str]
) -> Tested:
    passed = {
        check: [(_test_at(place, modules), own) for own in containers_passed(check, function)]
        for check, place in evidence.checks.items()
    }
    counts = Counter(own for uses in passed.values() for own in uses)
    examples: list[Restated] = []
    unread = {one.place for one in evidence.left_out(Bearing.DIRECT)}
    for check, place in evidence.checks.items():
        if isinstance(check, Returns):
            continue
        example = restated(check, function, evidence.computed)
        if example and len(examples) < _MOST_EXAMPLES:
            is_shared = any(counts[own] > 1 for own in passed[check])
            examples.append(Restated(example, place, is_shared))
        else:
            unread.add(place)
    return Tested(tuple(examples), len(unread), touched)


def _test_at(place: Place, modules: Modules) -> tuple[str, ast.AST | None]:
    source = modules[place.path].source
    tests = (own for own in functions_in(source.tree.body) if source.span(own).touches(place.span))
    return place.path, next(tests, None)
