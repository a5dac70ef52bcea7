"""A domain's sections, read in the order in which they depend on each other.

    (:action take :parameters (?b - block) :precondition (clear ?b) :effect (not (clear ?b)))

becomes the operator `take`, with the preconditions clear(?b) and `is block`(?b).
"""

from collections.abc import Iterator, Sequence

from refold.languages.pddl.forms import ACTION_PARTS, DURATIVE_PARTS, Form, Node, Word
from refold.languages.pddl.formulas import COST, DURATION, ELAPSED, TOTAL_TIME, Formulas
from refold.languages.pddl.scope import OBJECT, Group, Scope, Type
from refold.languages.pddl.sections import ACTIONS, Outline, suggestion
from refold.planning.strips import (
    MAX_CONDITIONS,
    Domain,
    Literal,
    Operator,
    Predicate,
    type_predicate,
)

_BEYOND_STRIPS = {
    ":durative-action": (":durative-actions", "a durative action"),
    ":process": (":time", "a process"),
    ":event": (":time", "an event"),
}
"""For each kind of section, its requirement and its name."""


def read_domain(outline: Outline, scope: Scope) -> Domain:
    """The domain's STRIPS part. Its declarations and faults are entered in the scope."""
    _types(outline.contents(":types"), scope)
    scope.add_objects(outline.contents(":constants"))
    for node in outline.contents(":predicates"):
        _signature(node, "predicate", scope.predicates, scope)
    _functions(outline.contents(":functions"), scope)
    for section in outline.sections[":derived"]:
        _derived(section, scope)
    operators: dict[str, Operator] = {}
    for section in (section for keyword in ACTIONS for section in outline.sections[keyword]):
        if operator := _operator(section, scope):
            if operator.name in operators:
                scope.fault(section.items[1], "duplicate", f"`{operator.name}` is declared twice")
            operators[operator.name] = operator
    predicates = (
        Predicate(name, tuple(_implied_types(type_, scope) for type_ in types))
        for name, types in scope.predicates.items()
    )
    return Domain(outline.name.text, tuple(predicates), tuple(operators.values()))


def predicate_for(type_: Type) -> str:
    """The predicate that holds of the objects of a type, which may be an `either`."""
    return type_predicate(" or ".join(type_))


def _implied_types(type_: Type, scope: Scope) -> tuple[str, ...]:
    """The type predicates that hold of every object of this type."""
    wider = scope.ancestors(type_[0]) if len(type_) == 1 else (OBJECT,)
    return tuple(dict.fromkeys([predicate_for(type_), *map(type_predicate, wider)]))


def _types(nodes: Sequence[Node], scope: Scope) -> None:
    """Declares the types in `truck plane - vehicle`."""
    for group in scope.declare(nodes, "type"):
        above = tuple(parent.text for parent in group.types)
        for name in above:
            scope.parents.setdefault(name, ())
        for word in group.names:
            scope.parents[word.text] = (*scope.parents.get(word.text, ()), *above)
            scope.need(":typing", word)


def _functions(nodes: Sequence[Node], scope: Scope) -> None:
    """Declares those in `(f ?x) (g) - number (h ?x) - place`. With no type, they give numbers."""
    waiting: list[str] = []
    rest = iter(nodes)
    for node in rest:
        if isinstance(node, Word) and node.text.startswith("-"):
            written = scope.type_after(node, rest)
            if written and written[0].text != "number":
                type_ = scope.type_of(written)
                if suggestion(type_[0], scope.parents):  # if not, `number` was meant
                    scope.object_fluents |= dict.fromkeys(waiting, type_)
            waiting = []
        elif name := _signature(node, "function", scope.functions, scope):
            waiting.append(name)


def _signature(
    node: Node, what: str, signatures: dict[str, tuple[Type, ...]], scope: Scope
) -> str | None:
    """Declares a predicate or a function, and gives its name."""
    match node:
        case Form(items=[Word() as name, *declared]) if name.text[0] not in "?:-":
            scope.groups.append(Group(what, [name], []))
            types = tuple(type_ for _, type_ in scope.typed(declared, "variable"))
            if name.text in signatures:
                differs = signatures[name.text] != types
                scope.fault(name, "duplicate", f"`{name.text}` is declared twice", differs)
            signatures.setdefault(name.text, types)
            return name.text
    scope.fault(node, "syntax", "expected `(NAME VARIABLES)`")
    return None


def _derived(section: Form, scope: Scope) -> None:
    """Checks the definition of a derived predicate, which is beyond STRIPS."""
    scope.need(":derived-predicates", section, "a derived predicate")
    match section.items[1:]:
        case [Form(items=[Word() as name, *declared]) as head, *_]:
            scope.derived.add(name.text)
            formulas = Formulas(scope).binding(declared)
            untyped = Form("", head.start, head.end)
            words = (node for node in declared if isinstance(node, Word))
            untyped.items.extend([name, *(w for w in words if w.text in formulas.variables)])
            formulas.parts(section, lambda _: formulas.fact(untyped), formulas.condition)
        case _:
            scope.fault(section, "syntax", "expected `(:derived (NAME VARIABLES) FORMULA)`")


def _operator(section: Form, scope: Scope) -> Operator | None:
    """The operator for any of the `ACTIONS`. One beyond STRIPS is checked, and noted as such."""
    name = section.items[1] if len(section.items) > 1 else section
    if not isinstance(name, Word) or name.text[0] in ":?":
        scope.fault(section, "syntax", f"expected a name after `{section.head}`")
        return None
    if section.head in _BEYOND_STRIPS:
        requirement, construct = _BEYOND_STRIPS[section.head]
        scope.need(requirement, section, construct)
    if section.head == ":durative-action":
        keywords = DURATIVE_PARTS
        formulas = Formulas(scope, clocks=(TOTAL_TIME, ELAPSED, DURATION), is_temporal=True)
    elif section.head == ":process":
        keywords, formulas = ACTION_PARTS, Formulas(scope, clocks=(TOTAL_TIME, ELAPSED))
    else:
        keywords, formulas = ACTION_PARTS, Formulas(scope)
    parts = _parts(section.items[2:], keywords, scope)
    nothing = Form("", section.start, section.start)
    formulas = formulas.binding(parts.get(":parameters", nothing).items)
    variables = formulas.variables
    if ":vars" in parts:
        scope.need(None, parts[":vars"], "`:vars`")
        formulas = formulas.binding(parts[":vars"].items)
    scope.unions.update(type_ for type_ in variables.values() if len(type_) > 1)
    conditions = []
    for keyword in ":duration", ":condition", ":precondition":
        conditions += formulas.condition(parts.get(keyword, nothing))
    types = [Literal(predicate_for(type_), (variable,)) for variable, type_ in variables.items()]
    preconditions = dict.fromkeys([*conditions, *types])
    if len(preconditions) > MAX_CONDITIONS:
        scope.need(None, name, f"an action with over {MAX_CONDITIONS} conditions and parameters")
    changes = dict.fromkeys(formulas.effect(parts.get(":effect", nothing)))
    scope.costs[name.text] = list(_functions_in(parts.get(":effect", nothing), scope))
    effects = sorted(changes, key=lambda effect: effect.positive)
    return Operator(name.text, tuple(variables), tuple(preconditions), tuple(effects))


def _functions_in(effect: Form, scope: Scope) -> Iterator[Literal]:
    """The uses of functions in an effect, but for the total. In STRIPS, they are its cost."""
    if effect.head in scope.functions and effect.head not in (COST, *scope.predicates):
        yield Literal(effect.head, tuple(effect.words or ())[1:])
    for item in effect.items:
        if isinstance(item, Form):
            yield from _functions_in(item, scope)


def _parts(nodes: Sequence[Node], keywords: Sequence[str], scope: Scope) -> dict[str, Form]:
    """An action's parts by their keywords, as far as the first that is malformed."""
    parts: dict[str, Form] = {}
    rest = iter(nodes)
    for key in rest:
        if isinstance(key, Form) and parts:
            message = f"expected a keyword such as `{keywords[-1]}`; join formulas with `and`"
            scope.fault(key, "syntax", message)
        elif isinstance(key, Form) or key.text not in keywords:
            listed = ", ".join(f"`{keyword}`" for keyword in keywords if keyword != ":vars")
            hint = suggestion(key.text, keywords) if isinstance(key, Word) else ""
            scope.fault(key, "syntax", f"expected one of {listed}{hint}")
        elif key.text in parts:
            scope.fault(key, "duplicate", f"a second `{key.text}`")
        elif isinstance(value := next(rest, None), Form):
            parts[key.text] = value
            continue
        else:
            marked = value if value and not value.text.startswith(":") else key
            scope.fault(marked, "syntax", f"expected `(` after `{key.text}`")
        break
    return parts
