"""Works out the types of a task's values, from its declarations and from the values themselves.

    [1, 2] and []           List[Int]
    1 and 2.5               Float
    Node(None, 3, None)     its declared type, or else one for all undeclared constructors
    [1, [2]]                List[Any]

None belongs to whichever type it stands among, which is then called optional.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, cycle

from refold.terms.frozen import FrozenDict, Record, Value, frozen
from refold.terms.library_values import LIBRARY_CLASSES
from refold.terms.program import Program
from refold.terms.term import NONE, App, Lit, Op, Sym, Term, Var, app, is_constructor, subterms
from refold.terms.types import ANY, BOOL, FLOAT, INT, STR, Type, list_of, pair_of
from refold.terms.values import class_of, from_python, items_of, make_list, parts_of
from refold.types.inference import signature

ATOM = App("Atom")
"""The type of bare names, and of the items of lists that are always empty."""

_UNDECLARED = App("Data")
_CONTAINERS = "List", "Set", "Dict", "Tuple"
_COLLECTIONS = tuple, frozenset, dict
_LARGEST_TUPLE = 100
_OUTER_TYPES: dict[type, Type] = {
    bool: BOOL,
    int: INT,
    float: FLOAT,
    str: STR,
    tuple: list_of(ANY),
    frozenset: app("Set", ANY),
    FrozenDict: app("Dict", ANY, ANY),
}


@cache
def has_any(type_: Type) -> bool:
    return type_ is ANY or any(map(has_any, type_.args))


def are_alike(given: Type, wanted: Type) -> bool:
    """Whether an expression of one type may give values of the other."""
    if given is wanted or given in (ANY, ATOM) or wanted in (ANY, ATOM):
        return True
    if given is INT:
        return wanted is FLOAT
    has_same_root = given.head == wanted.head and len(given.args) == len(wanted.args)
    return has_same_root and all(map(are_alike, given.args, wanted.args))


class TaskTypes:
    def __init__(self, program: Program, values: Sequence[Term]) -> None:
        self.program = program
        self.constructors: dict[Type, dict[str, tuple[Type, ...]]] = {}
        """For each data type, the types of the fields of each of its constructors."""
        self.optional: set[Type] = set()
        self.largest = max((value.size for value in values), default=0)
        self._terms: dict[Record, Term] = {}
        self._owners: dict[str, Type] = {c.name: c.type for c in program.constructors}
        self._tuples: set[Value] = set()
        """The frozen values that are tuples in the examples, and not lists."""
        uses: dict[str, list[Term]] = {}
        for node in subterms(App(Op.TUPLE, tuple(values))):
            if node.head is Op.TUPLE and node.size < _LARGEST_TUPLE:
                self._tuples.add(frozen(node))
            if is_constructor(node.head):
                uses.setdefault(str(node.head), []).append(node)
        for name, nodes in uses.items():
            if len({len(node.args) for node in nodes}) == 1:
                self._owners.setdefault(name, _UNDECLARED)
        for name, owner in self._owners.items():
            nodes = uses.get(name, [])
            self.constructors.setdefault(owner, {})[name] = self._fields(name, owner, nodes)
            if any(NONE in node.args for node in nodes):
                self.optional.add(owner)

    def of(self, values: Sequence[Term]) -> Type:
        """The one type of all these values."""
        present = [value for value in values if value is not NONE]
        type_ = self._common_type(present) if present else ATOM
        if len(present) < len(values):
            self.optional.add(type_)
        return type_

    def declared(self, type_: Type, keeps_variables: bool = False) -> Type:
        """A declared or inferred type as the search has it, which is without unions."""
        if isinstance(type_, Var):
            return type_ if keeps_variables else ANY
        if type_.head is Op.UNION:
            sides = [side for side in type_.args if side.head != "None"]
            return self.declared(sides[0], keeps_variables) if len(sides) == 1 else ANY
        if type_.head in _CONTAINERS and not type_.args:
            return ANY
        return type_.with_args(self.declared(part, keeps_variables) for part in type_.args)

    def narrowed(self, type_: Type, values: Iterable[Value]) -> Type:
        """The type with each `Any` in it replaced by the one type that the values have there."""
        if not has_any(type_):
            return type_
        own = [value for value in values if value is not None]
        if type_ is ANY and own:
            type_ = self._outer_type(own)
        if not (own and type_.args and all(isinstance(value, _COLLECTIONS) for value in own)):
            return type_
        if type_.head == "Tuple":
            return type_.with_args(map(self.narrowed, type_.args, zip(*own, strict=True)))
        parts = [chain.from_iterable(own)]
        if type_.head == "Dict":
            parts.append(chain.from_iterable(table.values() for table in own))
        return type_.with_args(map(self.narrowed, type_.args, parts))

    def _outer_type(self, values: Sequence[Value]) -> Type:
        """With `Any` for all that is inside them."""
        types = {_OUTER_TYPES.get(type(value)) or self._other_type(value) for value in values}
        if types == {INT, FLOAT}:
            return FLOAT
        if types == {list_of(ANY)} and self._tuples.issuperset(values):
            lengths = set(map(len, values))
            return App("Tuple", (ANY,) * lengths.pop()) if len(lengths) == 1 else ANY
        return types.pop() if len(types) == 1 else ANY

    def _other_type(self, value: Value) -> Type:
        if isinstance(value, Record):
            return self._owners.get(value[0], ANY)
        for class_, type_ in _OUTER_TYPES.items():
            if isinstance(value, class_):
                return type_
        return ANY if isinstance(value, Term) else self.of([Lit(value)])

    def closure(self, types: Iterable[Type]) -> list[Type]:
        """These types, Bool, and the types of all that can be taken out of them."""
        found = list(dict.fromkeys([*types, BOOL]))
        for type_ in found:  # which grows
            found += [part for part in dict.fromkeys(self._parts(type_)) if part not in found]
        return found

    def term(self, value: Value, type_: Type) -> Term:
        """The inverse of `frozen`."""
        if isinstance(value, Record):
            if value not in self._terms:
                name, *fields = value
                declared = self.constructors.get(self._owners.get(name, ANY), {}).get(name)
                self._terms[value] = App(
                    name, tuple(map(self.term, fields, cycle(declared or [ANY])))
                )
            return self._terms[value]
        inner = cycle(type_.args or [ANY])
        if isinstance(value, FrozenDict):
            entries = (part for entry in value.items() for part in entry)
            return App(Op.DICT, tuple(map(self.term, entries, inner)))
        if isinstance(value, frozenset):
            return from_python(frozenset(map(self.term, value, inner)))
        if isinstance(value, tuple):
            parts = tuple(map(self.term, value, inner))
            is_tuple = type_.head == "Tuple" or (type_ is ANY and value in self._tuples)
            return App(Op.TUPLE, parts) if is_tuple else make_list(parts)
        return value if isinstance(value, Term) else Lit(value)

    def _fields(self, name: str, owner: Type, uses: Sequence[Term]) -> tuple[Type, ...]:
        """A field has its declared type, unless the examples put something else there."""
        columns = list(zip(*(node.args for node in uses), strict=False))
        observed = [self.of(column) for column in columns]
        if name not in self.program.data:  # a field that is always None may be the recursion
            return tuple(owner if own is ATOM and own in self.optional else own for own in observed)
        declared = [self.declared(field) for field in self.program.data[name].fields]
        fields = []
        for wanted, seen, column in zip(declared, observed, columns, strict=False):
            is_kept = wanted is not ANY and all(self._fits(value, wanted) for value in column)
            fields.append(wanted if is_kept else seen)
        return tuple(fields or declared)

    def _common_type(self, values: Sequence[Term]) -> Type:
        classes = {self._owners.get(str(value.head)) or class_of(value) for value in values}
        if classes == {"Int", "Float"}:
            return FLOAT
        if len(classes) > 1:
            return ANY
        match classes.pop():
            case Term() as owner:
                return owner
            case "Bool" | "Float" | "Int" | "Str" as name:
                return App(name)
            case str(name) if name in LIBRARY_CLASSES.values():
                return App(name)
            case "List":
                return list_of(self.of([item for value in values for item in items_of(value)]))
            case "Set":
                return app("Set", self.of([item for value in values for item in value.args]))
            case "Dict":
                keys = [key for value in values for key in value.args[::2]]
                held = [item for value in values for item in value.args[1::2]]
                return app("Dict", self.of(keys), self.of(held))
            case "Tuple" if len({len(value.args) for value in values}) == 1:
                return app("Tuple", *map(self.of, zip(*(v.args for v in values), strict=True)))
        return self._type_of_names(values) if isinstance(values[0], Sym) else ANY

    def _type_of_names(self, values: Sequence[Term]) -> Type:
        """Of functions, a polymorphic one takes on the types that the others agree on."""
        names = list(dict.fromkeys(value.name for value in values if isinstance(value, Sym)))
        if names[0] not in self.program.functions:
            return ATOM
        functions = [self.declared(signature(n, self.program), keeps_variables=True) for n in names]
        if len(set(functions)) == 1:
            return functions[0]
        columns = zip(*(function.args for function in functions), strict=False)
        known = ({part for part in column if part.ground} for column in columns)
        return functions[0].with_args([parts.pop() if len(parts) == 1 else ANY for parts in known])

    def _fits(self, value: Term, type_: Type) -> bool:
        if type_ is ANY or value is NONE or (type_ is FLOAT and class_of(value) == "Int"):
            return True
        if not type_.args or type_.head != class_of(value):
            return self._common_type([value]) is type_
        is_whole = type_.head != "Tuple" or len(type_.args) == len(value.args)
        return is_whole and all(map(self._fits, parts_of(value), cycle(type_.args)))

    def _parts(self, type_: Type) -> list[Type]:
        if type_ in self.constructors:
            return [field for fields in self.constructors[type_].values() for field in fields]
        match type_.head:
            case "Dict":
                return [list_of(pair_of(*type_.args)), *map(list_of, type_.args)]
            case "Set":
                return [list_of(*type_.args)]
            case "List":
                return [*type_.args, INT]
            case "Str":
                return [list_of(STR), INT]
            case "Float" | "Time" | "Timedelta" | "Decimal":
                return [INT]
            case "Date" | "Datetime":
                return [INT, App("Timedelta")]
            case "Path":
                return [STR]
        return list(type_.args)
