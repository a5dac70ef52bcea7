"""The user's classes as data types for the learners, with the types that the examples show."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from refold.languages.python.interface import Declared, Role
from refold.synthesis.search.task_types import TaskTypes
from refold.terms.program import Constructor, Example, Program
from refold.terms.term import App, Term, is_constructor, subterms
from refold.terms.types import ANY
from refold.terms.values import parts_of


def with_types(
    program: Program, declared: Sequence[Declared], examples: Sequence[Example]
) -> Program:
    """The program with the records that the examples show, typed by what they show."""
    values = [value for example in examples for value in (*example.inputs, example.output)]
    types = _types(examples)
    records = [record for record in declared if record.symbol in types]
    untyped = (Constructor(r.symbol, (ANY,) * len(r.parameters), types[r.symbol]) for r in records)
    task_types = TaskTypes(Program((), tuple(untyped)), values)
    constructors = tuple(
        Constructor(name, fields, type_)
        for type_, own in task_types.constructors.items()
        for name, fields in own.items()
    )
    # A pattern takes a tree or a union apart. Selecting a field is for plain records.
    plain: set[str] = set()
    for record in records:
        cases = task_types.constructors[types[record.symbol]]
        if len(cases) == 1 and types[record.symbol] not in cases[record.symbol]:
            plain.update(record.parameters)
    selectors = {d.symbol for d in declared if d.role is Role.ATTRIBUTE and d.name not in plain}
    fields = {field for d in declared if d.is_record for field in d.parameters}
    selectors &= {d.symbol for d in declared if d.name in fields}
    definitions = (
        replace(d, is_hidden=True) if d.name in selectors else d for d in program.definitions
    )
    return Program(tuple(definitions), constructors)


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
