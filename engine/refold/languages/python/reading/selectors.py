"""The definitions that come with classes: of a field, and of the ways to look an enum's member up.

def x(Point(x, y)) = x              def name(Colour.RED) = "RED"
def colour_of(1) = Colour.RED       def colour_named("RED") = Colour.RED
"""

from collections.abc import Iterator, Sequence

from refold.languages.python.interface import Declared, Role
from refold.terms.program import Definition, Equation
from refold.terms.term import App, Lit, Term, Var


def selector_definitions(own: Declared, declared: Sequence[Declared]) -> Iterator[Definition]:
    """The definition, if the declaration is one of those and any class has a case for it."""
    members = [one for one in declared if one.role is Role.MEMBER]
    equations = []
    if own.role is Role.ATTRIBUTE:
        equations += [_field(own.name, record) for record in declared if own.name in record.held]
        for member in members:
            if part := _parts(member).get(own.name):
                equations.append(Equation((App(member.symbol),), part))
    elif own.role in (Role.ENUM, Role.BY_NAME):
        key = "value" if own.role is Role.ENUM else "name"
        for member in members:
            if member.owner in (own.symbol, own.owner):
                equations.append(Equation((_parts(member)[key],), App(member.symbol)))
    if equations:
        yield Definition(own.symbol, tuple(equations))


def _field(attribute: str, record: Declared) -> Equation:
    pattern = App(record.symbol, tuple(map(Var, record.parameters)))
    return Equation((pattern,), pattern.args[record.attributes.index(attribute)])


def _parts(member: Declared) -> dict[str, Term]:
    assert member.value is not None
    return {"name": Lit(member.short_name), "value": member.value}
