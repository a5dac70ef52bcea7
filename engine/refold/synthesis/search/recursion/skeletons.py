"""A skeleton is a recursion without its bodies: the cases, and the calls that each may make.

    f(Leaf) = ?
    f(Node(left, x, right)) = ?    with the calls f(left) and f(right)

Skeletons come from the constructors of data types, as this one does, from nested lists, and from
the abstract schemes in the memory. Each is first made for the parameters that it recurses on, and
then placed among the others. Every call is on something smaller, so whatever bodies they are given,
they terminate.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product
from typing import NamedTuple

from refold.synthesis.analogy.forms import SELF, Form, form_of
from refold.synthesis.task_types import TaskTypes
from refold.terms.matching import substitute
from refold.terms.program import Definition, claim
from refold.terms.spelling import plus
from refold.terms.term import NIL, NONE, App, Lit, Op, Term, Var, app, subterms
from refold.terms.termination import shrinks
from refold.terms.types import ANY, INT, STR, Type
from refold.terms.values import is_list
from refold.terms.walk import names, variables

_NAMES_OF_LENGTH = {1: ["x", "y", "z", "w"], 2: ["xs", "ys", "zs"]}
"""The usual names for an item and for a list. A variable whose own name is taken gets another."""


@dataclass(frozen=True)
class Clause:
    """One case. The first whose patterns match, and whose guard holds, applies."""

    patterns: tuple[Term, ...]
    guard: Term | None = None
    parts: tuple[Term, ...] = ()
    """What its body may use, besides the patterns and their variables."""
    calls: tuple[tuple[Term, ...], ...] = ()
    """The arguments of each."""


@dataclass(frozen=True)
class Skeleton:
    clauses: tuple[Clause, ...]
    cost: int
    """What it adds to the cost of its bodies: about one for each case and each extra position."""
    entry: str | None = None
    """The name in the memory of the scheme that it comes from."""


_Unplaced = tuple[Sequence[int], Skeleton]
"""The positions of the parameters that it recurses on, and a skeleton with only those."""


class _Shape(NamedTuple):
    """One constructor of a data type."""

    pattern: Term
    subtrees: list[Term]
    """Those of its variables that are of the same type."""


def skeletons(
    parameters: Sequence[Var],
    takes: Sequence[Type],
    types: TaskTypes,
    schemes: Iterable[Definition],
) -> list[Skeleton]:
    """All that suit a function with these parameters, each once."""
    found: dict[tuple[Clause, ...], Skeleton] = {}
    unplaced = *_of_data(takes, types), *_of_nested_lists(takes), *_of_schemes(schemes, takes)
    for positions, skeleton in unplaced:
        clauses = tuple(_placed(clause, positions, parameters) for clause in skeleton.clauses)
        found.setdefault(clauses, replace(skeleton, clauses=clauses))
    return list(found.values())


def _placed(clause: Clause, positions: Sequence[int], parameters: Sequence[Var]) -> Clause:
    """The clause among the function's other parameters, which are passed on as they are."""
    taken = {p.name for i, p in enumerate(parameters) if i not in positions}
    renaming: dict[Term, Term] = {}
    for pattern, i in zip(clause.patterns, positions, strict=True):
        if isinstance(pattern, Var):
            renaming[pattern] = parameters[i]
            taken.add(parameters[i].name)
    for variable in variables(*clause.patterns):
        if variable not in renaming:
            usual = _NAMES_OF_LENGTH.get(len(variable.name), [])
            renaming[variable] = Var(claim([variable.name, *usual], taken))

    def among(terms: Sequence[Term]) -> tuple[Term, ...]:
        placed: list[Term] = list(parameters)
        for position, term in zip(positions, terms, strict=True):
            placed[position] = substitute(term, renaming)
        return tuple(placed)

    guard = clause.guard and substitute(clause.guard, renaming)
    parts = tuple(substitute(part, renaming) for part in clause.parts)
    return Clause(among(clause.patterns), guard, parts, tuple(map(among, clause.calls)))


def _of_schemes(schemes: Iterable[Definition], takes: Sequence[Type]) -> Iterator[_Unplaced]:
    """For each scheme that is sure to end, on each choice of parameters whose types suit it."""
    for scheme in schemes:
        form = form_of(scheme)
        clauses = list(_clauses(form))
        ends = all(shrinks(clause.patterns, call) for clause in clauses for call in clause.calls)
        if not (form.is_recursive and ends):
            continue
        skeleton = Skeleton(tuple(clauses), len(clauses) + len(form.moving) - 1, scheme.name)
        for positions in permutations(range(len(takes)), len(form.moving)):
            if all(_suits(clauses, i, takes[position]) for i, position in enumerate(positions)):
                yield positions, skeleton


def _clauses(form: Form) -> Iterator[Clause]:
    """A scheme's equations, without what its parameters for functions and constants stand for.

        digits(g, c, n) = if n == 0 then c else g(n % 10, digits(g, c, n // 10))

    gives

        f(n) = ?    if n <= 0
        f(n) = ?    with the part n % 10, and the call f(n // 10)

    A term is concrete if it uses no such parameter. A concrete test starts a clause if its case
    makes no call. A concrete argument of a parameter such as `g` (an `Op.CALL`) is a part. In the
    form, `SELF` stands for the scheme's name.
    """
    abstract = set(form.fixed.values())

    def is_concrete(term: Term) -> bool:
        return not names(term) and abstract.isdisjoint(variables(term))

    def clause(patterns: tuple[Term, ...], guard: Term | None, body: Term) -> Clause:
        nodes = list(subterms(body))
        given = (arg for node in nodes if node.head is Op.CALL for arg in node.args[1:])
        parts = tuple(arg for arg in given if arg.args and is_concrete(arg))
        return Clause(patterns, guard, parts, tuple(n.args for n in nodes if n.head == SELF))

    arguments = (arg for node in subterms(form.term) if node.head == SELF for arg in node.args)
    counted_down = {arg.args[0] for arg in arguments if arg.head in (Op.SUB, Op.FLOOR_DIV)}
    for equation in form.equations:
        body = equation.body
        while body.head is Op.IF and is_concrete(body.args[0]) and SELF not in names(body.args[1]):
            guard, then, body = body.args
            if guard.head is Op.EQ and guard.args[0] in counted_down and guard.args[1] is Lit(0):
                guard = App(Op.LE, guard.args)  # so that it ends below zero too
            yield clause(equation.patterns, guard, then)
        yield clause(equation.patterns, None, body)


def _suits(clauses: Sequence[Clause], position: int, type_: Type) -> bool:
    """Whether a scheme can recurse on a value of this type, at one of its positions."""
    patterns = [clause.patterns[position] for clause in clauses]
    if any(map(is_list, patterns)):
        return type_.head == "List"
    if not all(isinstance(pattern, Var) for pattern in patterns):
        return False  # recursion over a data type comes from the type
    is_sliced = any(call[position].head is Op.SLICE for clause in clauses for call in clause.calls)
    return type_ is STR if is_sliced else type_ is INT


def _of_data(takes: Sequence[Type], types: TaskTypes) -> Iterator[_Unplaced]:
    """The recursions that follow the constructors of the parameters' data types."""
    shapes_at = {
        i: list(_shapes(type_, types))
        for i, type_ in enumerate(takes)
        if type_ in types.constructors
    }
    for position, shapes in shapes_at.items():
        yield [position], Skeleton(tuple(map(_structural, shapes)), cost=2)
        if with_leaves := _with_leaves(shapes):
            yield [position], with_leaves
        for counter in (i for i, type_ in enumerate(takes) if type_ is INT):
            yield [position, counter], _to_a_depth(shapes)
        if in_twos := _two_at_a_time(shapes):
            yield [position], in_twos
    for first, second in permutations(shapes_at, 2):
        if in_step := _in_step(shapes_at[first], shapes_at[second]):
            yield [first, second], in_step


def _structural(shape: _Shape) -> Clause:
    """With a call on each subtree."""
    return Clause((shape.pattern,), calls=tuple((subtree,) for subtree in shape.subtrees))


def _with_leaves(shapes: Sequence[_Shape]) -> Skeleton | None:
    """Where a tree ends in None or the like, a node with nothing below it is a case of its own."""
    match shapes:
        case [_Shape(end, []), _Shape(node, [_, _, *_]) as inner] if end.ground:
            leaf = substitute(node, dict.fromkeys(inner.subtrees, end))
            return Skeleton((Clause((end,)), Clause((leaf,)), _structural(inner)), cost=3)
    return None


def _to_a_depth(shapes: Sequence[_Shape]) -> Skeleton:
    """With a number that counts down at each level."""
    clauses = []
    for pattern, subtrees in shapes:
        n = Var(claim(["n"], {variable.name for variable in variables(pattern)}))
        if subtrees:
            clauses.append(Clause((pattern, n), app(Op.LE, n, Lit(0))))
        clauses.append(Clause((pattern, n), calls=tuple((tree, plus(n, -1)) for tree in subtrees)))
    return Skeleton(tuple(clauses), cost=4)


def _two_at_a_time(shapes: Sequence[_Shape]) -> Skeleton | None:
    """For a type like a list: the cases of no item, of one, and of at least two."""
    match shapes:
        case [_Shape(end, []), _Shape(link, [rest])]:
            second = _renamed(link, keep=rest)
            one, two = substitute(link, {rest: _renamed(end)}), substitute(link, {rest: second})
            step = Clause((two,), parts=(second,), calls=((rest,), (second,)))
            return Skeleton((Clause((end,)), Clause((one,)), step), cost=3)
    return None


def _in_step(firsts: Sequence[_Shape], seconds: Sequence[_Shape]) -> Skeleton | None:
    """On two values at once, as `zip` is. Once the first has ended, the second is left whole."""
    clauses = []
    for first, second in product(firsts, seconds):
        other = _renamed(second.pattern) if first.subtrees else Var("other")
        calls = tuple(product(first.subtrees, map(_renamed, second.subtrees)))
        clauses.append(Clause((first.pattern, other), calls=calls))
    if not any(clause.calls for clause in clauses):
        return None
    return Skeleton(tuple(dict.fromkeys(clauses)), cost=3)


def _of_nested_lists(takes: Sequence[Type]) -> Iterator[_Unplaced]:
    """On a list whose items are lists at some places and not at others."""
    item, rest = Var("x"), Var("xs")
    cell, is_nested = app(Op.CONS, item, rest), app("isinstance", item, App("List"))
    clauses = (
        Clause((NIL,)),
        Clause((cell,), is_nested, calls=((item,), (rest,))),
        Clause((cell,), calls=((rest,),)),
    )
    for position, type_ in enumerate(takes):
        if type_.head == "List" and ANY in subterms(type_):
            yield [position], Skeleton(clauses, cost=3)


def _shapes(type_: Type, types: TaskTypes) -> Iterator[_Shape]:
    """Those without subtrees first."""
    if type_ in types.optional:
        yield _Shape(NONE, [])
    for name, fields in sorted(types.constructors[type_].items(), key=lambda one: type_ in one[1]):
        if fields.count(type_) > 1:
            for_subtrees = ["left", "right"]
        else:
            for_subtrees = ["xs"] if len(fields) > 1 else ["n"]
        taken: set[str] = set()
        args = [Var(claim(for_subtrees if field is type_ else "xyzw", taken)) for field in fields]
        subtrees: list[Term] = [v for v, field in zip(args, fields, strict=True) if field is type_]
        yield _Shape(App(name, tuple(args)), subtrees)


def _renamed(pattern: Term, keep: Term | None = None) -> Term:
    """The same pattern, with other names for its variables."""
    others = {"x": "v", "xs": "ys", "n": "m"}
    renaming: dict[Term, Term] = {
        v: Var(others.get(v.name, f"{v.name}2")) for v in variables(pattern) if v is not keep
    }
    return substitute(pattern, renaming)
