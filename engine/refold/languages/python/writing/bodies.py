"""Writes a scheme as the text of a function's body.

    def f([]) = 0                           return sum(item * item for item in items)
    def f([x, *xs]) = x * x + f(xs)

`write` takes these steps, all of them on terms but the last:

1. `schemes.py` makes statements, with loops for recursions, and shortens them to `idioms.py`.
2. `hoisting.py` moves repeated work out of the loops.
3. `generators.py` restates a list that is yielded, or built by cases.
4. The conversions and the guards that the `Manner` asks for are put first.
5. `statements.py` and `notation.py` make the text.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from refold.languages.python.interface import Declared, Role
from refold.languages.python.shapes import Shape
from refold.languages.python.writing.constructs import Locals, Py, block, when
from refold.languages.python.writing.conversions import on_nested_tuples, with_result
from refold.languages.python.writing.generators import as_generator, with_cases_as_loops
from refold.languages.python.writing.hoisting import Hoister
from refold.languages.python.writing.naming import Names
from refold.languages.python.writing.notation import Notation
from refold.languages.python.writing.schemes import SchemeWriter
from refold.languages.python.writing.statements import lines
from refold.terms.library_values import LibraryValue
from refold.terms.lowering import lowered
from refold.terms.program import Definition, Example, Program, claim
from refold.terms.term import App, Lit, Op, Term, Var, app, subterms
from refold.terms.values import class_of, is_list, items_of
from refold.terms.walk import names, rewrite

_AS_LEARNED = Shape()
_LINEAR_TIME = {
    Op.SLICE,
    Op.SPLICE,
    Op.IN,
    Op.NOT_IN,
    "count",
    "index",
    "prod",
    "sorted",
    "sum",
    "unique",
}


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
        return not notation.imports and ordinary.isdisjoint(names(answer))

    def _notation(self, declared: Sequence[Declared]) -> Notation:
        by_symbol = {one.symbol: one for one in declared}
        return Notation(Names({}, ()), by_symbol, dict(self.imported), is_repr=True)


@dataclass(frozen=True)
class Manner:
    """The choices of how to write a scheme."""

    keeps_recursion: bool = False
    result: Shape = _AS_LEARNED
    has_nested_tuples: bool = False
    """Whether the nested lists of the scheme are tuples in Python."""
    listed: tuple[int, ...] = ()
    """The parameters that are first made into lists."""
    guards: tuple[tuple[Term, Term], ...] = ()
    """Each test on the parameters, and the statement that raises."""


@dataclass(frozen=True)
class Body:
    """The text that replaces a stub's body."""

    code: str
    """Neither indented nor formatted."""
    imports: tuple[tuple[str, str], ...]
    """Each name that it needs bound, and the full name of the module or the member for it."""
    weight: tuple[bool, int, int]
    """Less is better: whether it recurses, how deep its loops are nested, and its size."""


def write(
    scheme: Sequence[Definition],
    program: Program,
    examples: Sequence[Example],
    site: Site,
    manner: Manner,
) -> Body:
    """The body for a scheme, whose first definition is the function itself. It is not yet tried."""
    if manner.keeps_recursion or _has_inner_fold(scheme):
        scheme = lowered(scheme, program.functions)
    parameters, new = site.parameters, Locals()
    columns = dict(zip(parameters, zip(*(e.inputs for e in examples), strict=True), strict=True))
    classes = {parameter: class_of(column[-1]) for parameter, column in columns.items()}
    hashable = [parameter for parameter, column in columns.items() if _hold_scalars(column)]

    def in_order(node: Term) -> Term:
        """Sorts a set that is listed: its order is fixed in a term, and not in Python."""
        match node:
            case App("list", (items,)) if items.head == "set" or classes.get(items) == "Set":
                return app("sorted", items)
        return node

    writer = SchemeWriter(
        program.extended(scheme), scheme, _fields(site), new, classes, manner.keeps_recursion
    )
    body = rewrite(writer.body(parameters), in_order)
    body = Hoister(new, hashable, [definition.name for definition in scheme])(body)
    body = as_generator(body) if site.yields else with_cases_as_loops(body, new)
    body = with_result(body, manner.result, new)
    if manner.has_nested_tuples:
        body = on_nested_tuples(body)
    listed = (app(Py.ASSIGN, parameters[i], app("list", parameters[i])) for i in manner.listed)
    body = block(*listed, *(when(*guard) for guard in manner.guards), body)

    taken = {*site.bound, *site.function.parameters, site.function.receiver}
    helpers = [_helper(definition, taken) for definition in scheme[1:]]
    notation = Notation(
        Names(dict(zip(parameters, site.function.parameters, strict=True)), sorted(taken)),
        {declared.symbol: declared for declared in (*site.in_the_body, *helpers)},
        {name: own for name, own in site.imported if own not in site.function.parameters},
        site.function.symbol if site.yields else None,
    )
    code = "\n".join(lines(body, notation))
    recurses = any(definition.name in names(body) for definition in scheme)
    return Body(code, tuple(sorted(notation.imports.items())), (recurses, _depth(body), len(code)))


def _has_inner_fold(scheme: Sequence[Definition]) -> bool:
    """Whether a fold is only part of a function. It may need statements, so cannot stay there."""
    for definition in scheme:
        is_simple = len(definition.equations) == 1 and definition.name not in definition.mentions
        for equation in definition.equations:
            folds = (node for node in subterms(equation.body) if node.head is Op.FOLD)
            if any(fold is not equation.body or not is_simple for fold in folds):
                return True
    return False


def _hold_scalars(lists: Sequence[Term]) -> bool:
    return all(is_list(xs) and all(isinstance(x, Lit) for x in items_of(xs)) for xs in lists)


def _fields(site: Site) -> dict[str, tuple[str, ...]]:
    fields = (d for d in site.declared if d.role is Role.ATTRIBUTE and not d.owner)
    selectors = {field.name: field.symbol for field in fields}
    records = (declared for declared in site.declared if declared.is_record)
    return {r.symbol: tuple(selectors[name] for name in r.attributes) for r in records}


def _helper(definition: Definition, taken: set[str]) -> Declared:
    name = claim(["loop", "helper"], taken)
    return Declared(
        definition.name, name, Role.FUNCTION, ("",) * definition.arity, definition.arity
    )


def _depth(term: Term) -> int:
    """How deep its loops are nested. A loop's source is worked out before it, not inside it."""
    depths = [_depth(part) for part in term.args]
    if term.head in ("pairs", "cross"):
        return 2
    if term.head in (Py.EACH, Py.FOR):
        return max(depths[2], 1 + max(depths[0], depths[3]))
    if term.head in (Py.WHILE, Op.LAMBDA):
        return 1 + max(depths)
    is_extreme = term.head in ("max", "min") and len(term.args) == 1
    if term.head in _LINEAR_TIME or is_extreme:
        return max([1, *depths])
    return max(depths, default=0)
