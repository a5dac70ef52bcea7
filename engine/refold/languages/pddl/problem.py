"""A problem's sections. They may be megabytes, so a sound fact or goal takes a quick path."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from refold.languages.pddl.domain import predicate_for
from refold.languages.pddl.forms import Form, Node, Word
from refold.languages.pddl.formulas import NUMBER, Formulas
from refold.languages.pddl.scope import Match, Scope, Type, Unknown, WrongType
from refold.languages.pddl.sections import Outline
from refold.languages.source import Fault
from refold.planning.strips import EQUAL, Literal, Problem, Row


def read_problem(outline: Outline, scope: Scope) -> Problem:
    """The problem's STRIPS part, with a fact for each type of each object."""
    scope.add_objects(outline.contents(":objects"))
    formulas = Formulas(scope)

    @cache
    def members(type_: Type) -> dict[str, None]:
        fitting = {own for own in set(scope.objects.values()) if scope.is_a(own, type_)}
        return {name: None for name, own in scope.objects.items() if own in fitting}

    allowed = {name: list(map(members, types)) for name, types in scope.predicates.items()}
    numeric = {
        name: list(map(members, types))
        for name, types in scope.functions.items()
        if name not in scope.object_fluents
    }

    def sound_value(node: Node) -> Literal | None:
        """The `(f a)` of `(= (f a) 1)`."""
        match node:
            case Form(items=[Word("="), function, Word(value)]) if NUMBER.fullmatch(value):
                return _sound_atom(function, numeric)
        return None

    facts: dict[str, list[Row]] = defaultdict(list)
    for node in outline.contents(":init"):
        if fact := _sound_atom(node, allowed):
            facts[fact.predicate].append(fact.args)
        elif function := sound_value(node):
            scope.valued.add(function)
        else:
            for fact in _fact(node, formulas):
                facts[fact.predicate].append(fact.args)
    for type_ in [*((name,) for name in scope.parents), *sorted(scope.unions)]:
        facts[predicate_for(type_)] = [(name,) for name in members(type_)]

    for section in outline.sections[":metric"]:
        _metric(section, formulas)
    written = outline.contents(":goal")
    if outline.kind and not written and not outline.has_strays:
        scope.faults.append(Fault(outline.title, "no-goal", "the problem has no goal", False))
    if len(written) > 1 and len(outline.sections[":goal"]) == 1:
        scope.fault(written[1], "syntax", "expected one goal; join several with `and`")
    parts = [part for node in written for part in _conjuncts(node)]
    goals: dict[Literal, None] = {}
    for part in parts:
        if goal := _sound_atom(part, allowed):
            goals[goal] = None
        else:
            goals |= dict.fromkeys(formulas.condition(part))
    if not all(isinstance(mismatch, Unknown) for mismatch in scope.mismatches):
        nodes = [*outline.contents(":init"), *parts]
        _note_matches((node for node in nodes if _sound_atom(node, allowed)), scope)
    state = tuple((name, tuple(rows)) for name, rows in facts.items())
    return Problem(outline.name.text, tuple(scope.objects), state, tuple(goals))


def _sound_atom(node: Node, allowed: Mapping[str, list[dict[str, None]]]) -> Literal | None:
    """The atom, if nothing is wrong with it. `allowed` has the objects for each argument."""
    if isinstance(node, Form) and (words := node.words) and words[0] in allowed:
        row, columns = tuple(words[1:]), allowed[words[0]]
        if len(row) == len(columns) and all(map(dict.__contains__, columns, row)):
            return Literal(words[0], row)
    return None


def _note_matches(atoms: Iterable[Node], scope: Scope) -> None:
    """Notes sound atoms as matches: one of each shape, and all with a disputed object."""
    disputed = {use.word.text for use in scope.mismatches if isinstance(use, WrongType)}
    seen = set()
    for atom in atoms:
        if isinstance(atom, Form) and atom.words:
            predicate, *row = atom.words
            shape = predicate, *map(scope.objects.get, row)
            if shape not in seen or not disputed.isdisjoint(row):
                seen.add(shape)
                scope.matches.append(Match(atom, scope.predicates[predicate]))


def _conjuncts(node: Node) -> list[Node]:
    return node.items[1:] if isinstance(node, Form) and node.head == "and" else [node]


def _metric(section: Form, formulas: Formulas) -> None:
    def direction(node: Node) -> None:
        if isinstance(node, Form) or node.text not in ("minimize", "maximize"):
            formulas.scope.fault(node, "syntax", "expected `minimize` or `maximize`")

    formulas.parts(section, direction, formulas.quantity)


def _fact(node: Node, formulas: Formulas) -> list[Literal]:
    """What is true at the start. Anything else that `:init` may hold is only checked."""
    match node:
        case Form(items=[Word(text), function, *_]) if text == EQUAL:
            formulas.assignment(node)
            if isinstance(function, Form) and (words := function.words):
                formulas.scope.valued.add(Literal(words[0], tuple(words[1:])))
        case Form(items=[Word("not"), *_]):
            formulas.parts(node, formulas.fact)
        case Form(items=[Word("at"), Word(time), Form(), *_]) if NUMBER.fullmatch(time):
            formulas.scope.need(":timed-initial-literals", node, "a timed initial literal")
            formulas.parts(node, formulas.quantity, lambda later: _fact(later, formulas))
        case _:
            return formulas.fact(node)
    return []
