"""Conditions and effects. All of ADL is checked, and the part that is STRIPS becomes literals."""

import re
from collections.abc import Callable, Mapping

from refold.languages.pddl.forms import Form, Node, Word
from refold.languages.pddl.scope import OBJECT, Scope, Type, show_type
from refold.languages.source import counted
from refold.terms.strips import EQUAL, Literal, is_variable

Variables = Mapping[str, Type]
Reader = Callable[[Node, Variables, Scope], list[Literal]]

COST = "total-cost"

NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
COMPARISONS = "<", "<=", ">", ">=", EQUAL
ARITHMETIC = "+", "-", "*", "/"
ASSIGNMENTS = "increase", "decrease", "assign", "scale-up", "scale-down"
CONNECTIVES = "and", "or", "not", "imply", "exists", "forall", "when"
_QUANTIFIERS = {"exists": ":existential-preconditions", "forall": ":universal-preconditions"}


def condition(node: Node, variables: Variables, scope: Scope) -> list[Literal]:
    if not (form := _formula(node, scope)):
        return []
    head, parts = form.head, form.items[1:]
    if head == "and":
        return [literal for part in parts for literal in condition(part, variables, scope)]
    if head == "not" and _has(form, 1, scope):
        inner = condition(parts[0], variables, scope)
        if isinstance(parts[0], Form) and parts[0].head in CONNECTIVES:
            scope.need(":disjunctive-preconditions", form, "`not` around a formula")
        elif inner and inner[0].predicate != EQUAL:
            scope.need(":negative-preconditions", form)
        return [literal.negated() for literal in inner]
    if head == "or" or (head == "imply" and _has(form, 2, scope)):
        scope.need(":disjunctive-preconditions", form, f"`{head}`")
        for part in parts:
            condition(part, variables, scope)
    elif head in _QUANTIFIERS:
        _quantified(form, _QUANTIFIERS[head], condition, variables, scope)
    elif head in COMPARISONS and (head != EQUAL or any(isinstance(p, Form) for p in parts)):
        scope.need(":numeric-fluents", form, "a numeric condition")
        for part in parts if _has(form, 2, scope) else ():
            quantity(part, variables, scope)
    elif head == EQUAL:
        scope.need(":equality", form)
        return atom(form, variables, scope, {EQUAL: ((OBJECT,), (OBJECT,))})
    elif head == "when":
        scope.fault(form, "syntax", "`when` belongs in an effect")
    elif head not in CONNECTIVES:
        return atom(form, variables, scope, scope.predicates)
    return []


def effect(node: Node, variables: Variables, scope: Scope) -> list[Literal]:
    if not (form := _formula(node, scope)):
        return []
    head, parts = form.head, form.items[1:]
    if head == "and":
        return [literal for part in parts for literal in effect(part, variables, scope)]
    if head == "not":
        deleted = _changed(parts[0], variables, scope) if _has(form, 1, scope) else []
        return [literal.negated() for literal in deleted]
    if head == "forall":
        _quantified(form, ":conditional-effects", effect, variables, scope)
    elif head == "when":
        scope.need(":conditional-effects", form, "`when`")
        if _has(form, 2, scope):
            condition(parts[0], variables, scope)
            effect(parts[1], variables, scope)
    elif head not in ASSIGNMENTS or head in scope.predicates:
        return _changed(form, variables, scope)
    elif _has(form, 2, scope):
        if head == "increase" and isinstance(parts[0], Form) and parts[0].head == COST:
            scope.need(":action-costs", form)
        else:
            scope.need(":numeric-fluents", form, "a numeric effect")
        for part in parts:
            quantity(part, variables, scope)
    return []


def quantity(node: Node, variables: Variables, scope: Scope) -> None:
    if isinstance(node, Word):
        if not NUMBER.fullmatch(node.text) and scope.functions.get(node.text) != ():
            scope.fault(node, "syntax", "expected a number or a function")
    elif node.head in ARITHMETIC:
        for part in node.items[1:]:
            quantity(part, variables, scope)
    elif node.head != "total-time":
        atom(node, variables, scope, scope.functions)


def atom(
    node: Node, variables: Variables, scope: Scope, signatures: Mapping[str, tuple[Type, ...]]
) -> list[Literal]:
    what = "function" if signatures is scope.functions else "predicate"
    name, *args = node.items if isinstance(node, Form) and node.head else [node]
    if name is node or not isinstance(name, Word) or name.text in CONNECTIVES:
        scope.fault(node, "syntax", f"expected a {what} and its arguments, in brackets")
        return []
    types = [_type_of(arg, variables, scope) for arg in args]
    if (wanted := signatures.get(name.text)) is None:
        scope.unknown(name, what, signatures)
    elif len(wanted) != len(args):
        message = f"`{name.text}` takes {counted(len(wanted), 'argument')}, not {len(args)}"
        scope.fault(node, "arity", message)
    else:
        for arg, given, type_ in zip(args, types, wanted, strict=True):
            if given and isinstance(arg, Word) and not _fits(arg.text, given, type_, scope):
                problem = f"`{arg.text}` has type {show_type(given)}"
                scope.fault(arg, "type", f"{problem}, but `{name.text}` wants {show_type(type_)}")
    return [Literal(name.text, tuple(arg.text for arg in args if isinstance(arg, Word)))]


def _fits(name: str, given: Type, wanted: Type, scope: Scope) -> bool:
    """A variable of a wider type is common, and only narrows what the action applies to."""
    is_known = all(type_ in scope.parents for type_ in (*given, *wanted))
    return not is_known or (scope.overlap if is_variable(name) else scope.is_a)(given, wanted)


def _type_of(node: Node, variables: Variables, scope: Scope) -> Type | None:
    if isinstance(node, Form):
        scope.fault(node, "syntax", "expected an object or a variable")
        return None
    if is_variable(node.text):
        if node.text not in variables:
            scope.fault(node, "unbound-variable", f"`{node.text}` is not bound here")
        return variables.get(node.text)
    if node.text not in scope.objects:
        scope.unknown(node, "object", scope.objects)
    return scope.objects.get(node.text)


def _changed(node: Node, variables: Variables, scope: Scope) -> list[Literal]:
    if isinstance(node, Form) and node.head in scope.derived:
        scope.fault(node, "type", f"`{node.head}` is derived, so no action can change it")
    return atom(node, variables, scope, scope.predicates)


def _quantified(
    form: Form, requirement: str, read: Reader, variables: Variables, scope: Scope
) -> None:
    scope.need(requirement, form, f"`{form.head}`")
    match form.items:
        case [_, Form(items=declared), body]:
            read(body, {**variables, **scope.variables(declared)}, scope)
        case _:
            scope.fault(form, "syntax", f"expected `({form.head} (VARIABLES) FORMULA)`")


def _formula(node: Node, scope: Scope) -> Form | None:
    """None for `()`, which asks for nothing, and for what is no formula."""
    if isinstance(node, Word):
        scope.fault(node, "syntax", "expected a formula in brackets")
        return None
    return node if node.items else None


def _has(form: Form, number: int, scope: Scope) -> bool:
    if (given := len(form.items) - 1) != number:
        scope.fault(form, "syntax", f"`{form.head}` takes {counted(number, 'part')}, not {given}")
    return given == number
