"""The types of a task's values, and the private form in which the search computes with them.

There, lists, tuples and sets are Python tuples, a dictionary is a tuple of pairs, and a constructor
term is a tuple that starts with its name. So all values can be hashed, and the sort tells them
apart.
"""

from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import Any

from refold.terms.program import Program
from refold.terms.term import NONE, App, Lit, Op, Sym, Term, Var, app, is_constructor, subterms
from refold.terms.values import class_of, is_list, items_of, make_list, parts_of
from refold.types.inference import ANY, BOOL, INT, STR, signature

Sort = Term
Value = Any
"""Whatever its sort says: nothing in the search looks at a value without knowing that."""

ATOM = App("Atom")
"""Of bare names, and of the items of lists that are always empty."""

_UNDECLARED = App("Data")


def list_of(item: Sort) -> Sort:
    return app("List", item)


def pair_of(a: Sort, b: Sort) -> Sort:
    return app("Tuple", a, b)


class Sorts:
    """Numbers are one sort, and None belongs to whichever sort it stands among."""

    def __init__(self, program: Program, values: Sequence[Term]) -> None:
        self.program = program
        self.constructors: dict[Sort, dict[str, tuple[Sort, ...]]] = {}
        self._terms: dict[Value, Term] = {}
        self.optional: set[Sort] = set()
        self._owners: dict[str, Sort] = {c.name: c.type for c in program.constructors}
        self.largest = max((value.size for value in values), default=0)
        seen: dict[str, list[Term]] = {}
        for node in subterms(App(Op.TUPLE, tuple(values))):
            if isinstance(node.head, str) and is_constructor(node.head):
                seen.setdefault(node.head, []).append(node)
        for name, nodes in seen.items():
            if len({len(node.args) for node in nodes}) == 1:
                self._owners.setdefault(name, _UNDECLARED)
        for name, owner in self._owners.items():
            columns = list(zip(*(node.args for node in seen.get(name, ())), strict=False))
            observed = [self.of(column) for column in columns]
            declared = list(
                map(self.declared, program.data[name].fields if name in program.data else ())
            )
            fields = [
                d if d is not ANY and all(self._fits(value, d) for value in column) else o
                for d, o, column in zip(declared, observed, columns, strict=False)
            ]
            fields = (
                fields
                or declared
                or [owner if o is ATOM and o in self.optional else o for o in observed]
            )
            if any(NONE in node.args for node in seen.get(name, ())):
                self.optional.add(owner)
            self.constructors.setdefault(owner, {})[name] = tuple(fields)

    def of(self, values: Sequence[Term]) -> Sort:
        """The one sort of all these values."""
        present = [value for value in values if value is not NONE]
        sort = self._of(present) if present else ATOM
        if len(present) < len(values):
            self.optional.add(sort)
        return sort

    def _of(self, values: Sequence[Term]) -> Sort:
        first = values[0]
        kinds = {self._owners.get(str(v.head)) or class_of(v) for v in values}
        if kinds <= {"Int", "Float"}:
            return INT
        if len(kinds) > 1:
            return ANY
        match kinds.pop():
            case Term() as owner:
                return owner
            case "List":
                return list_of(self.of([item for value in values for item in items_of(value)]))
            case "Set":
                return app("Set", self.of([item for value in values for item in value.args]))
            case "Dict":
                return app(
                    "Dict", *(self.of([x for v in values for x in v.args[i::2]]) for i in (0, 1))
                )
            case "Tuple" if len({len(value.args) for value in values}) == 1:
                return app("Tuple", *map(self.of, zip(*(v.args for v in values), strict=True)))
            case "Bool" | "Str" as name:
                return App(name)
        if isinstance(first, Sym) and first.name in self.program.functions:
            names = dict.fromkeys(value.name for value in values if isinstance(value, Sym))
            return _shared([self.declared(signature(name, self.program), None) for name in names])
        return ATOM if isinstance(first, Sym) else ANY

    def _fits(self, value: Term, sort: Sort) -> bool:
        """A field may hold what it is not declared to: a bare name, or a mistyped constructor."""
        if sort is ANY or value is NONE:
            return True
        if not sort.args or sort.head != class_of(value):
            return self._of([value]) is sort
        is_whole = sort.head != "Tuple" or len(sort.args) == len(value.args)
        return is_whole and all(map(self._fits, parts_of(value), cycle(sort.args)))

    def declared(self, type_: Term, variable: Sort | None = ANY) -> Sort:
        """The sort for a type. Its variables stay, or become the given sort."""
        if isinstance(type_, Var):
            return variable or type_
        if type_.head is Op.UNION:
            sides = [side for side in type_.args if side.head != "None"]
            return self.declared(sides[0], variable) if len(sides) == 1 else ANY
        if type_.head in ("List", "Set", "Dict", "Tuple") and not type_.args:
            return ANY
        if type_.head == "Float":
            return INT
        return type_.with_args(self.declared(part, variable) for part in type_.args)

    def parts(self, sort: Sort) -> list[Sort]:
        if sort in self.constructors:
            return [field for fields in self.constructors[sort].values() for field in fields]
        if sort.head == "Dict":
            return [list_of(pair_of(*sort.args)), *map(list_of, sort.args)]
        if sort.head == "Set":
            return [list_of(*sort.args)]
        return [list_of(STR), INT] if sort is STR else [*sort.args, *[INT] * (sort.head == "List")]

    def closure(self, sorts: Iterable[Sort]) -> list[Sort]:
        """With the sorts of all their parts."""
        found = list(dict.fromkeys([*sorts, BOOL]))
        for sort in found:  # which grows
            found += [part for part in dict.fromkeys(self.parts(sort)) if part not in found]
        return found

    def term(self, value: Value, sort: Sort) -> Term:
        if not isinstance(value, tuple):
            return value if isinstance(value, Term) else Lit(value)
        if sort in self.constructors:
            if value not in self._terms:
                fields = self.constructors[sort][value[0]]
                self._terms[value] = App(value[0], tuple(map(self.term, value[1:], fields)))
            return self._terms[value]
        if sort.head == "Tuple":
            return App(Op.TUPLE, tuple(map(self.term, value, sort.args)))
        if sort.head == "Dict":
            return App(Op.DICT, tuple(x for pair in value for x in map(self.term, pair, sort.args)))
        items = [self.term(item, sort.args[0] if sort.args else ANY) for item in value]
        return App(Op.SET, tuple(items)) if sort.head == "Set" else make_list(items)


def _shared(functions: Sequence[Sort]) -> Sort:
    """A polymorphic function takes on the sorts that the others agree on."""
    if len(set(functions)) == 1:
        return functions[0]
    columns = zip(*(function.args for function in functions), strict=False)
    known = ({part for part in column if part.ground} for column in columns)
    return functions[0].with_args([parts.pop() if len(parts) == 1 else ANY for parts in known])


def native(term: Term) -> Value:
    if isinstance(term, Lit):
        return term.value
    if is_list(term):
        return tuple(map(native, items_of(term)))
    parts = tuple(map(native, term.args))
    if term.head is Op.DICT:
        return tuple(zip(parts[::2], parts[1::2], strict=True))
    if term.head in (Op.TUPLE, Op.SET):
        return parts
    return (term.head, *parts) if is_constructor(term.head) else term
