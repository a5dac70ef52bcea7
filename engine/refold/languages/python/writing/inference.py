"""Works out the types in a body, as far as they follow from those of its parameters.

    words: List[Str]        [len(word) for word in words]       List[Int], and word is a Str

The result only decides how a body is written, so it may be `UNKNOWN`. Each variable has one type,
which covers all that is assigned or added to it.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce

from refold.languages.python.writing.constructs import Py
from refold.languages.python.writing.value_types import (
    TUPLES,
    UNKNOWN,
    common,
    item_of,
    present,
    type_of_node,
)
from refold.primitives.registry import PRIMITIVES
from refold.terms.matching import substitute
from refold.terms.term import COMPARISONS, App, Lit, Op, Sym, Term, Var, app
from refold.terms.types import ANY, BOOL, FLOAT, INT, STR, Type, list_of, read_types
from refold.terms.walk import variables

_OWN_SIGNATURES = {
    Py.COUNTER: "List[a] -> Dict[a, Int]",
    "combinations": f"List[a], Int -> List[{TUPLES}[a]]",
    "combinations_with_replacement": f"List[a], Int -> List[{TUPLES}[a]]",
    "dropwhile": "List[k], List[a] -> List[a]",
    "groupby": "List[a], List[k] -> List[Tuple[k, List[a]]]",
    "lists.columns": f"List[List[a]] -> List[{TUPLES}[a]]",
    "list": "List[a] -> List[a]",
    "max or else": "List[a], a -> a",
    "min or else": "List[a], a -> a",
    "next": "List[a], a -> a",
    "pairwise": "List[a] -> List[Tuple[a, a]]",
    "permutations": f"List[a], Int -> List[{TUPLES}[a]]",
    "setdefault": "Dict[k, v], k -> v",
    "takewhile": "List[k], List[a] -> List[a]",
    "tuple": f"List[a] -> {TUPLES}[a]",
    Py.DRAINED: "List[a] -> List[a]",
}
"""For the calls that only the writer makes. A lambda counts as the list of its results."""

_TESTS = *COMPARISONS, Op.IN, Op.NOT_IN, Op.NOT, Py.CHAIN
_ITERABLE = "List", "Set", "Dict", "Tuple", TUPLES, "Str"
_ROUNDS = 2
"""A loop or a recursion may use a variable before the statement that shows its type."""


class Types:
    """The types of the terms of one body."""

    def __init__(self, body: Term, known: Mapping[Term, Type]) -> None:
        """`known` has the parameters, the results of functions by `Sym`, and fields by key."""
        self._known = dict(known)
        self._definitions: dict[str, Term] = {}
        self._function: Term | None = None
        self._characters: set[Term] = set()
        for _ in range(_ROUNDS):
            self.of(body)

    def class_of(self, term: Term) -> str | None:
        """Such as "List". None if that is not known, or if the value may be None."""
        head = self.of(term).head
        return head if isinstance(head, str) else None

    def result_of(self, function: Term) -> Type:
        return self._known.get(function, UNKNOWN)

    def is_character(self, term: Term) -> bool:
        """Whether it is sure to be a text of length one."""
        if isinstance(term, Lit):
            return isinstance(term.value, str) and len(term.value) == 1
        return term in self._characters

    def of(self, term: Term) -> Type:
        match term:
            case Var():
                return self._known.get(term, UNKNOWN)
            case App(Py.TYPED, (variable, _)):
                return self.of(variable)
            case App(Py.EACH | Py.FOR, (element, target, source, test)):
                self._bind(target, item_of(self.of(source)))
                if self.of(source.args[0] if source.head == "list" else source) is STR:
                    self._characters.add(target)
                self.of(test)
                return list_of(self.of(element))
            case App(
                Op.FOLD, (App(Op.LAMBDA, (App(Op.TUPLE, (state, target)), step)), start, items)
            ):
                self._bind(target, item_of(self.of(items)))
                self._bind(state, self.of(start))
                self._bind(state, self.of(step))
                return self.of(state)
            case App(Py.ASSIGN | Py.UPDATE, (target, value)):
                self._bind(target, self.of(value))
            case App(Py.APPEND, (items, item)):
                self._bind(items, list_of(self.of(item)))
            case App(Py.EXTEND, (items, more)):
                self._bind(items, list_of(item_of(self.of(more))))
            case App(Py.INCLUDE, (members, item)):
                self._bind(members, app("Set", self.of(item)))
            case App(Py.DEF, (Sym(name) as function, parameters, body, *_)):
                self._definitions[name], self._function = parameters, function
                self.of(body)
                self._function = None
            case App(Py.RETURN, (value,)) if self._function:
                self._bind(self._function, self.of(value))
            case App():
                return self._application(term, self._arguments(term.args))
            case Lit():
                return type_of_node(term, [])
        return UNKNOWN

    def _bind(self, target: Term, type_: Type) -> None:
        match target:
            case Var() | Sym():
                self._known[target] = common(self._known.get(target, UNKNOWN), type_)
            case App(Op.TUPLE, parts):
                for position, part in enumerate(parts):
                    self._bind(part, _part(type_, Lit(position)))
            case App(Op.INDEX | "setdefault", (table, key)) if self.class_of(table) == "Dict":
                self._bind(table, app("Dict", self.of(key), type_))

    def _arguments(self, args: Sequence[Term]) -> list[Type]:
        """A lambda is applied to the items of the first other argument."""
        types = {arg: self.of(arg) for arg in args if arg.head is not Op.LAMBDA}
        for function in (arg for arg in args if arg.head is Op.LAMBDA):
            target, result = function.args
            self._bind(target, item_of(next(iter(types.values()), UNKNOWN)))
            types[function] = list_of(self.of(result))
        return [types[arg] for arg in args]

    def _application(self, term: Term, args: list[Type]) -> Type:
        match term:
            case App(head) if head in _TESTS:
                return BOOL
            case App(Op.IF):
                return common(*args[1:])
            case App(Op.SLICE):
                whole = present(args[0])
                return app(TUPLES, item_of(whole)) if whole.head == "Tuple" else whole
            case App(Op.INDEX, (_, key)):
                part = _part(args[0], key)
                return self._known.get(key, part) if part in (ANY, UNKNOWN) and key.ground else part
            case App(Op.SPLICE):
                return list_of(common(*map(item_of, args)))
            case App(Op.ADD) if present(args[0]).head in ("Tuple", TUPLES):
                return app(TUPLES, common(*map(item_of, args)))
            case App(Py.FORMAT):
                return STR
            case App("groupby", (_,)):
                return _result("groupby", *args, *args)
            case App(str(name)) if name in self._definitions or Sym(name) in self._known:
                self._bind(self._definitions.get(name, term), App("Tuple", tuple(args)))
                return self._known.get(Sym(name), UNKNOWN)
        shown = type_of_node(term, args)
        return _result(term.head, *args) if shown is UNKNOWN else shown


def _part(whole: Type, key: Term) -> Type:
    """The type of `whole[key]`."""
    match present(whole), key:
        case App("Dict", (_, value)), _:
            return value
        case App("Tuple", parts), Lit(int(position)) if -len(parts) <= position < len(parts):
            return parts[position]
    return item_of(whole)


@lru_cache(maxsize=1024)
def _result(head: object, *args: Type) -> Type:
    """What a call gives, by the signatures that fit its arguments best."""
    if isinstance(head, str) and head in _OWN_SIGNATURES:
        signatures = [read_types(_OWN_SIGNATURES[head])]
    elif isinstance(head, str | Op) and head in PRIMITIVES:
        signatures = PRIMITIVES[head].typings(len(args))
    else:
        return UNKNOWN
    for is_loose in False, True:
        results = [own for types in signatures if (own := _applied(types, args, is_loose))]
        if results:
            result = reduce(common, results)
            return UNKNOWN if result is ANY and len(results) > 1 else result
    return UNKNOWN


def _applied(signature: Sequence[Type], args: Sequence[Type], is_loose: bool) -> Type | None:
    """The result, if the arguments fit. Loosely, any iterable is a list, and an Int a Float."""
    *takes, gives = signature
    binding: dict[Term, Term] = dict.fromkeys(variables(*signature), UNKNOWN)

    def fits(wanted: Type, given: Type) -> bool:
        if isinstance(wanted, Var):
            binding[wanted] = common(binding[wanted], given)
            return True
        given = present(given)
        if wanted.head == given.head and len(wanted.args) == len(given.args):
            return all(map(fits, wanted.args, given.args))
        if is_loose and wanted.head == "List" and given.head in _ITERABLE:
            return fits(wanted.args[0], item_of(given))
        return is_loose and (given in (UNKNOWN, ANY) or (wanted, given) == (FLOAT, INT))

    return substitute(gives, binding) if all(map(fits, takes, args)) else None
