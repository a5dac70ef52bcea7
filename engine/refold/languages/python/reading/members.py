"""Finds what `value.name` means, where the class of the value may not be known."""

from collections.abc import Callable

from refold.languages.python.interface import Declared, Role
from refold.languages.python.reading.namespace import Declaration, Namespace
from refold.terms.term import App, Op, Term, app
from refold.terms.values import is_value


def members_named(name: str, home: Namespace, is_called: bool) -> list[Declaration]:
    """The methods of this name in all classes, or else the fields and properties."""
    roles = (Role.METHOD, Role.FUNCTION) if is_called else (Role.ATTRIBUTE,)
    return [
        found
        for found in home.declarations.values()
        if found.declared.role in roles and found.declared.short_name == name
        if found.declared.owner or not is_called
    ]


def dispatched(
    value: Term,
    class_: str | None,
    members: list[Declaration],
    use: Callable[[Declaration], Term],
    otherwise: Term | None,
    home: Namespace,
) -> Term | None:
    """The term that uses the right one of the members. None if the value's class has none.

    `class_` is the symbol of that class, where the caller knows it. `otherwise` is the term for a
    built-in value, if that has such a member too.
    """
    declared = [one.declared for one in home.declarations.values()]
    class_ = class_ or next((d.owner or d.symbol for d in declared if _makes(d, value)), None)
    if class_:
        own = [one for one in members if one.declared.owner == class_]
        own += [one for one in members if not one.declared.owner]  # a field of any class
        return use(own[0]) if own else None
    if otherwise and is_value(value):
        return otherwise
    cases = sorted(members, key=lambda one: not one.declared.owner)
    term = otherwise or use(cases.pop())
    for case in cases:
        classes = [d for d in declared if _has(d, case.declared)]
        for record in classes:
            term = app(Op.IF, app("isinstance", value, App(record.symbol)), use(case), term)
    return term


def _makes(declared: Declared, value: Term) -> bool:
    return declared.symbol == value.head and (declared.is_record or declared.role is Role.MEMBER)


def _has(constructor: Declared, member: Declared) -> bool:
    """Whether what the constructor makes has the member."""
    if constructor.role is Role.MEMBER:
        is_standard = not member.owner and member.name in ("name", "value")
        return is_standard or constructor.owner == member.owner
    if member.owner:
        return constructor.is_record and constructor.symbol == member.owner
    return member.name in constructor.held
