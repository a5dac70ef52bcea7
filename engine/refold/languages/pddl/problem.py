"""A problem's sections. The initial state may be megabytes, so a sound fact takes a quick path."""

from collections import defaultdict
from functools import cache

from refold.languages.pddl.domain import predicate_for
from refold.languages.pddl.forms import Form, Node, Word
from refold.languages.pddl.formulas import atom, condition, quantity
from refold.languages.pddl.scope import Scope, Type
from refold.languages.pddl.sections import Outline
from refold.languages.source import Fault
from refold.terms.strips import EQUAL, Problem, Row


def read_problem(outline: Outline, scope: Scope) -> Problem:
    scope.add_objects(outline.contents(":objects"))

    @cache
    def members(type_: Type) -> dict[str, None]:
        fitting = {own for own in set(scope.objects.values()) if scope.is_a(own, type_)}
        return {name: None for name, own in scope.objects.items() if own in fitting}

    allowed = {name: list(map(members, types)) for name, types in scope.predicates.items()}
    facts: dict[str, list[Row]] = defaultdict(list)
    for node in outline.contents(":init"):
        if isinstance(node, Form) and (words := node.words) and words[0] in allowed:
            row, columns = tuple(words[1:]), allowed[words[0]]
            if len(row) == len(columns) and all(map(dict.__contains__, columns, row)):
                facts[words[0]].append(row)
                continue
        for predicate, row, _ in _fact(node, scope):
            facts[predicate].append(row)
    for type_ in [*((name,) for name in scope.parents), *sorted(scope.unions)]:
        facts[predicate_for(type_)] = [(name,) for name in members(type_)]

    match outline.contents(":metric"):
        case [Word("minimize" | "maximize"), measure]:
            quantity(measure, {}, scope)
        case [first, *_]:
            scope.fault(first, "syntax", "expected `minimize` or `maximize`, and one quantity")
    written = outline.contents(":goal")
    if outline.kind and not written:
        scope.faults.append(Fault(outline.title, "no-goal", "the problem has no goal", False))
    if written[1:] and len(outline.sections[":goal"]) == 1:
        scope.fault(written[1], "syntax", "expected one goal; join several with `and`")
    goals = dict.fromkeys(goal for node in written for goal in condition(node, {}, scope))
    state = tuple((name, tuple(rows)) for name, rows in facts.items())
    return Problem(outline.name.text, tuple(scope.objects), state, tuple(goals))


def _fact(node: Node, scope: Scope) -> list[tuple[str, Row, bool]]:
    match node.items if isinstance(node, Form) else None:
        case [Word(text), function, value] if text == EQUAL:
            quantity(function, {}, scope)
            quantity(value, {}, scope)
        case [Word("not"), denied]:
            atom(denied, {}, scope, scope.predicates)
        case _:
            return list(atom(node, {}, scope, scope.predicates))
    return []
