"""The user's classes as data types for the learners, with the types that the examples show."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from refold.languages.python.interface import Declared, Role
from refold.synthesis.task_types import TaskTypes
from refold.terms.program import Constructor, Definition, Example, Program
from refold.terms.term import App, Term, is_constructor, subterms
from refold.terms.types import ANY
from refold.terms.values import parts_of


def with_types(
    program: Program, declared: Sequence[Declared], examples: Sequence[Example]
) -> Program:
    """The program with the records and enums that the examples show, typed by what they show."""
    values = [value for example in examples for value in (*example.inputs, example.output)]
    types = _types(examples)
    for member in declared:
        if member.role is Role.MEMBER and member.symbol in types:  # the others are cases too
            siblings = (d.symbol for d in declared if d.value and d.owner == member.owner)
            types |= dict.fromkeys(siblings, types[member.symbol])
    shown = [own for own in declared if own.symbol in types]
    untyped = (Constructor(r.symbol, (ANY,) * len(r.parameters), types[r.symbol]) for r in shown)
    task_types = TaskTypes(Program((), tuple(untyped)), values)
    constructors = tuple(
        Constructor(name, fields, type_)
        for type_, own in task_types.constructors.items()
        for name, fields in own.items()
    )
    # A pattern takes a tree or a union apart. Selecting a field is for plain records.
    plain: set[str] = set()
    for own in shown:
        cases = task_types.constructors[types[own.symbol]]
        if own.role is Role.MEMBER:
            plain.update(["name", "value"])
        elif len(cases) == 1 and types[own.symbol] not in cases[own.symbol]:
            plain.update(own.held)
    selectors = {d.symbol: d.name for d in declared if d.role is Role.ATTRIBUTE and not d.owner}
    absent = {d.symbol for d in declared if d.is_record or d.role is Role.ENUM}
    absent -= {own.owner or own.symbol for own in shown}
    hidden = {symbol for symbol, name in selectors.items() if name not in plain}
    hidden |= {d.symbol for d in declared if d.role is not Role.FUNCTION and d.owner in absent}
    hidden |= absent
    definitions = (
        replace(d, is_hidden=True) if d.name in hidden else d for d in program.definitions
    )
    return Program(tuple(definitions), constructors)


def for_learners(program: Program, declared: Sequence[Declared]) -> Program:
    """With no case of a field for a class that no example has, which would leave its type open."""
    selectors = {d.symbol for d in declared if d.role is Role.ATTRIBUTE and not d.owner}

    def narrowed(definition: Definition) -> Definition:
        if definition.name not in selectors or definition.is_hidden:
            return definition
        cases = (one for one in definition.equations if one.patterns[0].head in program.data)
        return replace(definition, equations=tuple(cases) or definition.equations)

    return replace(program, definitions=tuple(map(narrowed, program.definitions)))


def _types(examples: Sequence[Example]) -> dict[str, Term]:
    """The type of each record. Those that stand in the same place are cases of one type."""
    places: dict[object, list[Term]] = {}
    for example in examples:
        for position, value in enumerate((*example.inputs, example.output)):
            places.setdefault(position, []).append(value)
            for node in (node for node in subterms(value) if is_constructor(node.head)):
                for field, part in enumerate(node.args):
                    places.setdefault((node.head, field), []).append(part)
    types: dict[str, Term] = {}
    for values in places.values():
        names = list(dict.fromkeys(_records(values)))
        merged = {types[name] for name in names if name in types}
        names += [name for name, type_ in types.items() if type_ in merged]
        types |= dict.fromkeys(names, App(min(names, default="")))
    return types


def _records(values: Iterable[Term]) -> Iterable[str]:
    """The symbols of the outermost records in these values."""
    for value in (queue := list(values)):  # which grows
        if is_constructor(value.head):
            yield str(value.head)
        else:
            queue += parts_of(value)
