"""What a body depends on in the file that it goes into, and how values are shown there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from refold.languages.python.interface import Declared, Role
from refold.languages.python.writing.imports import Imports
from refold.languages.python.writing.inference import Types
from refold.languages.python.writing.naming import Names
from refold.languages.python.writing.notation import Notation
from refold.languages.python.writing.wishes import Wishes
from refold.terms.library_values import LibraryValue
from refold.terms.term import NIL, App, Lit, Op, Term, Var, subterms
from refold.terms.walk import names, rewrite


@dataclass(frozen=True)
class Site:
    """All that a body depends on in the file that it goes into."""

    function: Declared
    declared: tuple[Declared, ...]
    bound: tuple[str, ...]
    imported: tuple[tuple[str, str], ...]
    """Each dotted name, and the file's name for it."""
    yields: bool = False
    hidden_modules: tuple[str, ...] = ()
    """Standard modules that cannot be imported here, since a file beside this has their name."""
    spellings: tuple[tuple[str, str], ...] = ()
    """For each symbol that a class of another file has brought, its name in this one."""
    unreachable: tuple[str, ...] = ()
    """The symbols of other files that this one has no name for."""
    awaiting: str = "{}"
    """What an example puts around a call of an async function."""
    hints: tuple[tuple[str, str], ...] = ()
    """Each parameter that has a type hint, with its text."""
    returns: str | None = None
    """The text of the hint for the result."""

    @property
    def is_hinted(self) -> bool:
        return bool(self.hints or self.returns)

    @property
    def in_the_file(self) -> list[Declared]:
        """The declarations, under the names that they have in the file."""
        spellings = dict(self.spellings)
        return [replace(own, name=spellings.get(own.symbol, own.name)) for own in self.declared]

    @property
    def in_the_body(self) -> list[Declared]:
        """The same, but a class method says `cls`, and a class without data `self`."""
        receiver, class_ = self.function.receiver, self.function.name.partition(".")[0]

        def renamed(own: Declared) -> Declared:
            if receiver and own.name.partition(".")[0] == class_ and not own.needs_an_instance:
                return replace(own, name=receiver + own.name.removeprefix(class_))
            return own

        return list(map(renamed, self.in_the_file))

    @property
    def attributes(self) -> dict[str, str]:
        """The names of fields and properties, by their symbols."""
        return {own.symbol: own.name for own in self.declared if own.role is Role.ATTRIBUTE}

    @property
    def selectors(self) -> dict[str, tuple[str, ...]]:
        """For each record, the symbols that select its fields."""
        fields = (d for d in self.declared if d.role is Role.ATTRIBUTE and not d.owner)
        symbols = {field.name: field.symbol for field in fields}
        records = (declared for declared in self.declared if declared.is_record)
        return {r.symbol: tuple(symbols[name] for name in r.attributes) for r in records}

    @property
    def parameters(self) -> tuple[Term, ...]:
        """The variables that stand for the function's parameters."""
        return tuple(Var(f"{name}#") for name in self.function.parameters)

    def call(self, inputs: tuple[Term, ...]) -> str:
        """The text of a call of the function, as an example would have it."""
        call = self._notation(self.in_the_file).value(App(self.function.symbol, inputs))
        call = self.awaiting.format(call)
        return f"list({call})" if self.yields else call

    def shown(self, value: Term) -> str:
        """The text of a value as `repr` would have it, with the name of each field."""
        records = {
            d.symbol: d for d in self.in_the_file if d.is_record and d.role is not Role.CLASS
        }

        def in_declared_order(node: Term) -> Term:
            if record := records.get(str(node.head)):
                return node.with_args(node.args[record.parameters.index(f)] for f in record.fields)
            return node

        by_name = [replace(d, parameters=d.fields, positional=0) for d in records.values()]
        others = [d for d in self.in_the_file if d.symbol not in records]
        return self._notation([*by_name, *others]).value(rewrite(value, in_declared_order))

    def is_shown_as_written(self, value: Term) -> bool:
        """Whether `shown` is the value's very `repr`. That of a date or an enum is not."""
        others = {d.symbol for d in self.declared if d.role in (Role.CLASS, Role.MEMBER)}
        others.update(dict(self.spellings))
        has_library_value = any(
            isinstance(node, Lit) and isinstance(node.value, LibraryValue)
            for node in subterms(value)
        )
        return not has_library_value and others.isdisjoint(names(value))

    def can_state(self, inputs: tuple[Term, ...], answer: Term) -> bool:
        """Whether the file has the names for such an example, and Python can compare its answer."""
        notation = self._notation(self.in_the_file)
        notation.value(App(Op.TUPLE, (*inputs, answer)))
        ordinary = {own.symbol for own in self.declared if own.role is Role.CLASS}
        return not notation.imports.needed and ordinary.isdisjoint(names(answer))

    def _notation(self, declared: Sequence[Declared]) -> Notation:
        by_symbol = {one.symbol: one for one in declared}
        unnamed = Names({}, (), Wishes(Types(NIL, {}), {}))
        return Notation(unnamed, by_symbol, Imports(unnamed, dict(self.imported)), is_repr=True)
