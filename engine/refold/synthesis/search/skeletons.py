"""A skeleton is a recursion without its bodies: the cases, and the calls that each may make.

Skeletons come from the schemes in the memory, and from the shapes of data types. Every call is on
something smaller, so whatever bodies they are given, they terminate.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product

from refold.synthesis.analogy.forms import SELF, Form, form_of
from refold.synthesis.search.sorts import Sort, Sorts
from refold.terms.matching import substitute
from refold.terms.program import Definition, claim, fresh
from refold.terms.spelling import plus
from refold.terms.term import NIL, NONE, App, Lit, Op, Term, Var, app, subterms
from refold.terms.termination import shrinks
from refold.terms.values import is_list
from refold.terms.walk import names, variables
from refold.types.inference import ANY, INT, STR


@dataclass(frozen=True)
class Clause:
    patterns: tuple[Term, ...]
    guard: Term | None
    parts: tuple[Term, ...]
    """What its body may use, besides the patterns and their variables."""
    calls: tuple[tuple[Term, ...], ...]


@dataclass(frozen=True)
class Skeleton:
    clauses: tuple[Clause, ...]
    cost: int
    source: str | None = None
    """The entry of the memory that it comes from."""


def skeletons(
    parameters: Sequence[Var], takes: Sequence[Sort], sorts: Sorts, schemes: Iterable[Definition]
) -> list[Skeleton]:
    found: dict[tuple[Clause, ...], Skeleton] = {}
    for drivers, skeleton in (
        *_of_data(takes, sorts),
        *_of_nestings(takes),
        *_of_schemes(schemes, takes),
    ):
        clauses = tuple(_placed(clause, drivers, parameters) for clause in skeleton.clauses)
        found.setdefault(clauses, replace(skeleton, clauses=clauses))
    return list(found.values())


def _placed(clause: Clause, drivers: Sequence[int], parameters: Sequence[Var]) -> Clause:
    """Among the function's other parameters, which are passed on as they are."""
    taken = {p.name for i, p in enumerate(parameters) if i not in drivers}
    renaming: dict[Term, Term] = {}
    for pattern, i in zip(clause.patterns, drivers, strict=True):
        if isinstance(pattern, Var):
            renaming[pattern] = parameters[i]
            taken.add(parameters[i].name)
    for variable in variables(*clause.patterns):
        if variable not in renaming:
            usual = {1: "xyzw", 2: ["xs", "ys", "zs"]}.get(len(variable.name), ())
            renaming[variable] = Var(claim([variable.name, *usual], taken))

    def among(terms: Sequence[Term]) -> tuple[Term, ...]:
        own = dict(zip(drivers, terms, strict=True))
        return tuple(
            substitute(own[i], renaming) if i in own else p for i, p in enumerate(parameters)
        )

    guard = clause.guard and substitute(clause.guard, renaming)
    parts = tuple(substitute(part, renaming) for part in clause.parts)
    return Clause(among(clause.patterns), guard, parts, tuple(map(among, clause.calls)))


def _of_schemes(
    schemes: Iterable[Definition], takes: Sequence[Sort]
) -> Iterator[tuple[Sequence[int], Skeleton]]:
    for scheme in schemes:
        form = form_of(scheme)
        clauses = list(_clauses(form))
        if not form.is_recursive or not all(
            shrinks(c.patterns, call) for c in clauses for call in c.calls
        ):
            continue
        skeleton = Skeleton(tuple(clauses), len(clauses) + len(form.moving) - 1, scheme.name)
        for drivers in permutations(range(len(takes)), len(form.moving)):
            if all(_suits(clauses, i, takes[driver]) for i, driver in enumerate(drivers)):
                yield drivers, skeleton


def _clauses(form: Form) -> Iterator[Clause]:
    """A test that uses no hole, and comes before any call, belongs to the skeleton."""
    holes = set(form.fixed.values())

    def is_concrete(term: Term) -> bool:
        return not names(term) and holes.isdisjoint(variables(term))

    calls = [node for node in subterms(form.term) if node.head == SELF]
    counts_down = {
        arg.args[0] for call in calls for arg in call.args if arg.head in (Op.SUB, Op.FLOOR_DIV)
    }
    for equation in form.equations:
        body: Term | None = equation.body
        while body is not None:
            guard, own, body = None, body, None
            if own.head is Op.IF and is_concrete(own.args[0]) and SELF not in names(own.args[1]):
                guard, own, body = own.args
                if guard.head is Op.EQ and guard.args[0] in counts_down and guard.args[1] is Lit(0):
                    guard = App(Op.LE, guard.args)  # so that it ends below zero too
            nodes = list(subterms(own))
            given = (arg for node in nodes if node.head is Op.CALL for arg in node.args[1:])
            parts = tuple(arg for arg in given if arg.args and is_concrete(arg))
            yield Clause(
                equation.patterns, guard, parts, tuple(n.args for n in nodes if n.head == SELF)
            )


def _suits(clauses: Sequence[Clause], position: int, sort: Sort) -> bool:
    patterns = [clause.patterns[position] for clause in clauses]
    if any(map(is_list, patterns)):
        return sort.head == "List"
    if not all(isinstance(pattern, Var) for pattern in patterns):
        return False  # recursion over a data type comes from the type
    is_sliced = any(call[position].head is Op.SLICE for clause in clauses for call in clause.calls)
    return sort is STR if is_sliced else sort is INT


def _of_data(takes: Sequence[Sort], sorts: Sorts) -> Iterator[tuple[Sequence[int], Skeleton]]:
    """On each value of a data type; on a chain, two links at a time; and on two values at once."""
    shapes = {
        i: list(_shapes(sort, sorts)) for i, sort in enumerate(takes) if sort in sorts.constructors
    }
    for i, own in shapes.items():
        yield (
            [i],
            Skeleton(
                tuple(Clause((p,), None, (), tuple((s,) for s in smaller)) for p, smaller in own), 2
            ),
        )
        yield from _with_leaves(i, own)
        for j in (j for j, sort in enumerate(takes) if sort is INT):
            yield [i, j], _counting_down(own)
        ends, links = ([shape for shape in own if bool(shape[1]) is flag] for flag in (False, True))
        if len(ends) == len(links) == 1 and len(links[0][1]) == 1:
            (end, _), (link, (rest,)) = ends[0], links[0]
            second = _primed(link, keep=rest)
            last, two = (substitute(link, {rest: tail}) for tail in (_primed(end), second))
            clauses = (
                Clause((end,), None, (), ()),
                Clause((last,), None, (), ()),
                Clause((two,), None, (second,), ((rest,), (second,))),
            )
            yield [i], Skeleton(clauses, 3)
    for i, j in permutations(shapes, 2):
        both: list[Clause] = []
        for (a, smaller_a), (b, smaller_b) in product(shapes[i], shapes[j]):
            other = _primed(b)
            steps = tuple(product(smaller_a, map(_primed, smaller_b)))
            clause = Clause((a, other if smaller_a else Var("other")), None, (), steps)
            both += [clause] if clause not in both else []
        if any(clause.calls for clause in both):
            yield [i, j], Skeleton(tuple(both), 3)


def _with_leaves(
    driver: int, shapes: Sequence[tuple[Term, list[Term]]]
) -> Iterator[tuple[Sequence[int], Skeleton]]:
    """Where a tree ends in None, a node with nothing below it is a case of its own."""
    match shapes:
        case [(end, []), (node, [_, _, *_] as below)] if end.ground:
            leaf = substitute(node, dict.fromkeys(below, end))
            calls = tuple((part,) for part in below)
            clauses = (
                Clause((end,), None, (), ()),
                Clause((leaf,), None, (), ()),
                Clause((node,), None, (), calls),
            )
            yield [driver], Skeleton(clauses, 3)


def _counting_down(shapes: Sequence[tuple[Term, list[Term]]]) -> Skeleton:
    """To a given depth."""
    n = Var("n")
    clauses = []
    for pattern, below in shapes:
        clauses += [Clause((pattern, n), app(Op.LE, n, Lit(0)), (), ())] if below else []
        clauses.append(Clause((pattern, n), None, (), tuple((b, plus(n, -1)) for b in below)))
    return Skeleton(tuple(clauses), 4)


def _of_nestings(takes: Sequence[Sort]) -> Iterator[tuple[Sequence[int], Skeleton]]:
    """On a list whose items are lists at some places and not at others."""
    item, rest = Var("x"), Var("xs")
    cell, is_nested = app(Op.CONS, item, rest), app("isinstance", item, App("List"))
    clauses = (
        Clause((NIL,), None, (), ()),
        Clause((cell,), is_nested, (), ((item,), (rest,))),
        Clause((cell,), None, (), ((rest,),)),
    )
    for i, sort in enumerate(takes):
        if sort.head == "List" and ANY in subterms(sort):
            yield [i], Skeleton(clauses, 3)


def _shapes(sort: Sort, sorts: Sorts) -> Iterator[tuple[Term, list[Term]]]:
    """Each constructor's pattern, with those of its variables that are of the same type."""
    if sort in sorts.optional:
        yield NONE, []
    for name, fields in sorted(sorts.constructors[sort].items(), key=lambda item: sort in item[1]):
        taken: list[str] = []
        for field in fields:
            deeper = (
                ["left", "right"]
                if fields.count(sort) > 1
                else ["xs"]
                if len(fields) > 1
                else ["n"]
            )
            taken.append(fresh(deeper if field is sort else "xyzw", taken))
        own: list[Term] = [
            Var(name) for name, field in zip(taken, fields, strict=True) if field is sort
        ]
        yield App(name, tuple(map(Var, taken))), own


def _primed(pattern: Term, keep: Term | None = None) -> Term:
    """With other variables."""
    others = {"x": "v", "xs": "ys", "n": "m"}
    renaming: dict[Term, Term] = {
        v: Var(others.get(v.name, f"{v.name}2")) for v in variables(pattern) if v is not keep
    }
    return substitute(pattern, renaming)
