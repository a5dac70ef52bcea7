"""A domain's sections, read in the order in which they depend on each other."""

from collections.abc import Iterator, Sequence

from refold.languages.pddl.forms import ACTION_PARTS, Form, Node, Word
from refold.languages.pddl.formulas import atom, condition, effect
from refold.languages.pddl.scope import OBJECT, Scope, Type
from refold.languages.pddl.sections import Outline
from refold.terms.strips import MAX_CONDITIONS, Domain, Literal, Operator, Predicate, type_predicate


def read_domain(outline: Outline, scope: Scope) -> Domain:
    for word, parents in scope.typed_words(outline.contents(":types")):
        above = tuple(parent.text for parent in parents)
        scope.parents |= {name: () for name in above if name not in scope.parents}
        scope.parents[word.text] = (*scope.parents.get(word.text, ()), *above)
        scope.need(":typing", word)
    scope.add_objects(outline.contents(":constants"))
    _declare(outline.contents(":predicates"), scope.predicates, scope)
    _declare(_functions(outline.contents(":functions")), scope.functions, scope)
    for section in outline.sections[":derived"]:
        _derived(section, scope)
    for section in outline.sections[":durative-action"]:
        scope.need(":durative-actions", section, "a durative action")
    operators: dict[str, Operator] = {}
    for section in outline.sections[":action"]:
        if operator := _operator(section, scope):
            if operator.name in operators:
                scope.fault(section.items[1], "duplicate", f"`{operator.name}` is declared twice")
            operators[operator.name] = operator
    predicates = (
        Predicate(name, tuple(_sure(type_, scope) for type_ in types))
        for name, types in scope.predicates.items()
    )
    return Domain(outline.name.text, tuple(predicates), tuple(operators.values()))


def predicate_for(type_: Type) -> str:
    return type_predicate(" or ".join(type_))


def _sure(type_: Type, scope: Scope) -> tuple[str, ...]:
    wider = scope.ancestors(type_[0]) if len(type_) == 1 else (OBJECT,)
    return tuple(dict.fromkeys([predicate_for(type_), *map(type_predicate, wider)]))


def _functions(nodes: Sequence[Node]) -> Iterator[Node]:
    """Without each `- number`."""
    rest = iter(nodes)
    for node in rest:
        if isinstance(node, Form) or not node.text.startswith("-"):
            yield node
        elif node.text == "-":
            next(rest, None)


def _declare(
    nodes: Sequence[Node] | Iterator[Node], signatures: dict[str, tuple[Type, ...]], scope: Scope
) -> None:
    for node in nodes:
        if isinstance(node, Word) or not node.head or node.head[0] in "?:-":
            scope.fault(node, "syntax", "expected `(NAME VARIABLES)`")
            continue
        types = tuple(type_ for _, type_ in scope.typed(node.items[1:], variables=True))
        if node.head in signatures:
            differs = signatures[node.head] != types
            scope.fault(node.items[0], "duplicate", f"`{node.head}` is declared twice", differs)
        signatures.setdefault(node.head, types)


def _derived(section: Form, scope: Scope) -> None:
    scope.need(":derived-predicates", section, "a derived predicate")
    match section.items:
        case [_, Form(items=[Word() as name, *declared]) as head, body]:
            variables = scope.variables(declared)
            scope.derived.add(name.text)
            untyped = Form("", head.start, head.end)
            untyped.items.extend([name, *(word for word, _ in scope.typed_words(declared))])
            atom(untyped, variables, scope, scope.predicates)
            condition(body, variables, scope)
        case _:
            scope.fault(section, "syntax", "expected `(:derived (NAME VARIABLES) FORMULA)`")


def _operator(section: Form, scope: Scope) -> Operator | None:
    name = section.items[1] if section.items[1:] else section
    if not isinstance(name, Word) or name.text[0] in ":?":
        scope.fault(section, "syntax", "expected the action's name after `:action`")
        return None
    parts = _parts(section.items[2:], scope)
    nothing = Form("", section.start, section.start)
    declared, before, after = (parts.get(keyword, nothing) for keyword in ACTION_PARTS)
    variables = scope.variables(declared.items)
    for type_ in variables.values():
        scope.unions.update([type_] if len(type_) > 1 else [])
    types = [Literal(predicate_for(type_), (variable,)) for variable, type_ in variables.items()]
    preconditions = dict.fromkeys([*condition(before, variables, scope), *types])
    if len(preconditions) > MAX_CONDITIONS:
        scope.need(None, name, f"an action with over {MAX_CONDITIONS} conditions and parameters")
    effects = sorted(dict.fromkeys(effect(after, variables, scope)), key=lambda e: e.positive)
    return Operator(name.text, tuple(variables), tuple(preconditions), tuple(effects))


def _parts(nodes: Sequence[Node], scope: Scope) -> dict[str, Form]:
    parts: dict[str, Form] = {}
    expected = True
    for key, value in zip(nodes, [*nodes[1:], None], strict=False):
        if isinstance(key, Form):
            if expected:
                scope.fault(key, "syntax", "expected one formula here; join several with `and`")
        elif key.text not in ACTION_PARTS:
            scope.fault(key, "syntax", "expected `:parameters`, `:precondition` or `:effect`")
        elif key.text in parts:
            scope.fault(key, "duplicate", f"a second `{key.text}`")
        elif isinstance(value, Form):
            parts[key.text] = value
        else:
            scope.fault(key, "syntax", f"expected brackets after `{key.text}`")
        expected = isinstance(key, Form)
    return parts
