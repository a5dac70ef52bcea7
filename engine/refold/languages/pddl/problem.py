"""A problem's sections. They may be megabytes, so a sound fact or goal takes a quick path."""

from collections import defaultdict
from functools import cache

from refold.languages.pddl.domain import predicate_for
from refold.languages.pddl.forms import Form, Node, Word
from refold.languages.pddl.formulas import atom, condition, quantity
from refold.languages.pddl.scope import Scope, Type
from refold.languages.pddl.sections import Outline
from refold.languages.source import Fault
from refold.terms.strips import EQUAL, Literal, Problem, Row


def read_problem(outline: Outline, scope: Scope) -> Problem:
    scope.add_objects(outline.contents(":objects"))

    @cache
    def members(type_: Type) -> dict[str, None]:
        fitting = {own for own in set(scope.objects.values()) if scope.is_a(own, type_)}
        return {name: None for name, own in scope.objects.items() if own in fitting}

    allowed = {name: list(map(members, types)) for name, types in scope.predicates.items()}

    def sound(node: Node) -> list[Literal] | None:
        if isinstance(node, Form) and (words := node.words) and words[0] in allowed:
            row, columns = tuple(words[1:]), allowed[words[0]]
            if len(row) == len(columns) and all(map(dict.__contains__, columns, row)):
                return [Literal(words[0], row)]
        return None

    facts: dict[str, list[Row]] = defaultdict(list)
    for node in outline.contents(":init"):
        for predicate, row, _ in sound(node) or _fact(node, scope):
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
    parts = (part for node in written for part in _conjuncts(node))
    goals = dict.fromkeys(
        goal for part in parts for goal in sound(part) or condition(part, {}, scope)
    )
    state = tuple((name, tuple(rows)) for name, rows in facts.items())
    return Problem(outline.name.text, tuple(scope.objects), state, tuple(goals))


def _conjuncts(node: Node) -> list[Node]:
    return node.items[1:] if isinstance(node, Form) and node.head == "and" else [node]


def _fact(node: Node, scope: Scope) -> list[Literal]:
    match node.items if isinstance(node, Form) else None:
        case [Word(text), function, value] if text == EQUAL:
            quantity(function, {}, scope)
            quantity(value, {}, scope)
        case [Word("not"), denied]:
            atom(denied, {}, scope, scope.predicates)
        case _:
            return atom(node, {}, scope, scope.predicates)
    return []
