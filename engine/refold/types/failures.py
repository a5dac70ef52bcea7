"""The sure half of gradual typing: finding expressions that fail whenever they run.

A term's *classes* are all the outermost types that its value could have. They are overestimated, so
an empty set is a proof of failure and a working program is never faulted (success typing).

In `def f([x, *xs]) = xs / x`, `x` may be anything, but `xs` is a list. Nothing divides a list, so
`xs / x` has no classes, and is a `Clash`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from refold.budget import Budget
from refold.primitives.application import apply_primitive
from refold.terms.program import Constructor, Definition, Equation
from refold.terms.term import WILDCARD, App, Lit, Op, Term, Var, app, is_constructor, subterms
from refold.terms.values import Refused, class_of, make_list
from refold.terms.walk import bottom_up

PossibleClasses = frozenset[str] | None
"""None stands for any value at all."""

Lookup = Callable[[str], Definition | Constructor | None]

_ONE = Lit(1)
_SAMPLES: dict[str, Term] = {
    "Int": _ONE,
    "Float": Lit(1.0),
    "Bool": Lit(True),
    "Str": Lit("1"),
    "None": Lit(None),
    "List": make_list([_ONE]),
    "Tuple": app(Op.TUPLE, _ONE),
    "Set": app(Op.SET, _ONE),
    "Dict": app(Op.DICT, _ONE, _ONE),
}
BUILTIN_TYPES = frozenset({*_SAMPLES, "Any"})
_NEVER: frozenset[str] = frozenset()
_NUMBERS = frozenset({"Int", "Float", "Bool"})
_ITERABLE = frozenset({"Str", "List", "Tuple", "Set", "Dict"})
_ARITHMETIC = {Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.FLOOR_DIV, Op.MOD, Op.NEG, Op.POW}
_SAMPLED = _ARITHMETIC | {Op.LT, Op.LE, Op.GT, Op.GE, Op.UNION, Op.XOR, Op.INTERSECTION}
_ONE_CLASS = {Op.TUPLE: "Tuple", Op.SET: "Set", Op.DICT: "Dict", Op.NIL: "List"} | dict.fromkeys(
    [Op.EQ, Op.NE, Op.NOT, Op.IN, Op.NOT_IN], "Bool"
)


@dataclass(frozen=True)
class Clash:
    """A term that cannot work, with the classes of its arguments."""

    term: Term
    arguments: tuple[PossibleClasses, ...]


def clashes(equation: Equation, lookup: Lookup) -> Iterator[Clash]:
    """The innermost subterms that cannot work."""
    known = _bind(equation.patterns, [None] * len(equation.patterns), lookup) or {}
    for term in (*equation.patterns, equation.body):
        _classes(term, known, lookup)
    for node in subterms(App(Op.TUPLE, (*equation.patterns, equation.body))):
        arguments = tuple(known.get(arg) for arg in node.args)
        if known.get(node) == _NEVER and _NEVER not in arguments:
            yield Clash(node, arguments)


def _classes(term: Term, known: dict[Term, PossibleClasses], lookup: Lookup) -> PossibleClasses:
    """The classes of a term. Those of its subterms are added to `known`."""

    def combine(node: Term, args: Sequence[PossibleClasses]) -> PossibleClasses:
        head = node.head
        if isinstance(node, Lit):
            return frozenset({str(class_of(node))})
        if head in (Op.IF, Op.AND, Op.OR):
            return _NEVER if args[0] == _NEVER else _union(args[-2:])
        if _NEVER in args:
            return _NEVER
        if isinstance(head, Op):
            return _operator(head, tuple(args))
        match None if head is None else lookup(head):
            case Constructor(_, fields, App(str(owner))) if len(fields) == len(args):
                fits = all(map(_overlap, map(_declared, fields), args))
                return frozenset({owner}) if fits else _NEVER
            case Definition() as callee if callee.arity == len(args):
                return _result(callee, tuple(args))
        return None

    return bottom_up(term, combine, known)


@lru_cache(maxsize=4096)
def _result(definition: Definition, args: tuple[PossibleClasses, ...]) -> PossibleClasses:
    """The classes of a call. It looks one call deep: the calls in the body may give anything."""
    results = []
    for equation in definition.equations:
        if (known := _bind(equation.patterns, args, _nothing)) is not None:
            results.append(_classes(equation.body, known, _nothing))
    result = _union(results)
    if result == _NEVER and any(any(clashes(e, _nothing)) for e in definition.equations):
        return None  # the fault is reported in the definition, and not again at each call
    return result


def _nothing(_: str) -> None:
    return None


def _bind(
    patterns: Sequence[Term], args: Sequence[PossibleClasses], lookup: Lookup
) -> dict[Term, PossibleClasses] | None:
    """The classes of the patterns' variables, or None if the patterns cannot match."""
    known: dict[Term, PossibleClasses] = {}
    for pattern, classes in zip(patterns, args, strict=True):
        if isinstance(pattern, Var):
            known[pattern] = classes
        elif is_constructor(pattern.head):
            if classes is not None and classes <= BUILTIN_TYPES:
                return None
        elif not _overlap(_widen(frozenset({str(class_of(pattern))})), classes):
            return None
        for node in subterms(pattern):
            if node.head is Op.CONS and isinstance(node.args[1], Var):
                known[node.args[1]] = _operator(Op.NIL, ())
            elif isinstance(node.head, str) and isinstance(own := lookup(node.head), Constructor):
                fields = zip(node.args, own.fields, strict=False)
                known |= {arg: _declared(field) for arg, field in fields if isinstance(arg, Var)}
    known.pop(WILDCARD, None)
    return known


@lru_cache(maxsize=4096)
def _operator(op: Op, args: tuple[PossibleClasses, ...]) -> PossibleClasses:
    if op in _ONE_CLASS:
        return frozenset({_ONE_CLASS[op]})
    if op in (Op.CONS, Op.SPLICE):
        spread = args[1:] if op is Op.CONS else args
        return frozenset({"List"}) if all(_overlap(_ITERABLE, k) for k in spread) else _NEVER
    if op in (Op.INDEX, Op.SLICE):
        return _NEVER if args[0] and args[0] <= _NUMBERS | {"None", "Set"} else None
    if op is Op.CALL:
        return _NEVER if args[0] and args[0] <= BUILTIN_TYPES else None
    if op not in _SAMPLED:
        return None
    # Python knows what its operators accept, so ask it, with a sample of each class.
    choices = [
        [v for k, v in _SAMPLES.items() if classes is None or k in classes] for classes in args
    ]
    results = set()
    if op is Op.POW and all(_overlap(_NUMBERS, k) for k in args):
        results.add("Float")  # for a negative exponent, which no sample is
    for samples in product(*choices):
        with suppress(Refused):
            results.add(str(class_of(apply_primitive(op, samples, Budget()))))
    return frozenset(results)


def _declared(field: Term) -> PossibleClasses:
    """What a field accepts. Where a data type is declared, None may stand for a missing value."""
    found = set()
    options = [field]
    for option in options:  # which grows
        if option.head is Op.UNION:
            options += option.args
        elif not isinstance(option.head, str) or option.head == "Any":
            return None
        else:
            found |= {option.head} if option.head in BUILTIN_TYPES else {option.head, "None"}
    return frozenset(found | {"Int"} if "Float" in found else found)


def _widen(classes: frozenset[str]) -> PossibleClasses:
    """The classes that a literal pattern matches: 1 matches 1.0 too."""
    return classes | {"Int", "Float"} if classes & {"Int", "Float"} else classes


def _overlap(a: PossibleClasses, b: PossibleClasses) -> bool:
    return a is None or b is None or not a.isdisjoint(b)


def _union(options: Sequence[PossibleClasses]) -> PossibleClasses:
    return None if None in options else _NEVER.union(*(classes or () for classes in options))
