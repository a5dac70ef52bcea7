"""Equations as one tree, and the edits that only they have.

    def f(0) = 1                    an equation is added or removed, or moves before another
    def f(n) = n * f(n - 1)         a number in a pattern changes, or a body gets a new case

An equation that is removed leaves `REMOVED` behind, and a new one shares the position of the one
that it goes before. So each keeps its position in the tree.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from refold.synthesis.repair.edits.conditions import conditions, special_results
from refold.synthesis.repair.materials import Materials
from refold.synthesis.repair.place import Option, Place, Role
from refold.synthesis.repair.subject import Kind
from refold.terms.loops import LOOPS
from refold.terms.program import Definition, Equation
from refold.terms.spelling import integer
from refold.terms.term import (
    NIL,
    NONE,
    OMEGA,
    WILDCARD,
    App,
    Lit,
    Op,
    Path,
    Term,
    Var,
    app,
    is_constructor,
)
from refold.terms.walk import at, put, variables

_EQUATIONS, _EQUATION = "all equations", "an equation"
REMOVED = app(_EQUATIONS)
_BASES = (NIL, 0.0), (Lit(0), 0.0), (Lit(""), 0.5), (NONE, 0.5), (Lit(1), 1.0)


def tree_of(definitions: Sequence[Definition]) -> Term:
    sides = ((App(one.name, e.patterns), e.body) for one in definitions for e in one.equations)
    return App(_EQUATIONS, tuple(App(_EQUATION, pair) for pair in sides))


def definitions_in(tree: Term) -> list[Definition]:
    equations: dict[str, list[Equation]] = {}
    for left, body in sides_in(tree):
        equations.setdefault(str(left.head), []).append(Equation(left.args, body))
    return [Definition(name, tuple(own)) for name, own in equations.items()]


def sides_in(tree: Term) -> list[tuple[Term, Term]]:
    """The left side and the body of each equation, in a tree or in one of its positions."""
    return [(at(tree, (*path, 0)), at(tree, (*path, 1))) for path in _equations_in(tree)]


def left_of(tree: Term, path: Path) -> Term:
    """The left side of the equation that a path leads into."""
    above = (at(tree, path[:end]) for end in range(len(path)))
    return next(filter(is_equation, above)).args[0]


def _equations_in(tree: Term) -> Iterator[Path]:
    if is_equation(tree):
        yield ()
        return
    for step, part in enumerate(tree.args):
        yield from ((step, *path) for path in _equations_in(part))


def holds_equations(term: Term) -> bool:
    """Whether it is an equation, several of them or none."""
    return term.head in (_EQUATION, _EQUATIONS)


def is_equation(term: Term) -> bool:
    return term.head == _EQUATION


def parts_of(tree: Term) -> Iterator[tuple[Path, Role]]:
    """The expressions in the bodies, outer ones first."""
    bodies = ((*path, 1) for path in _equations_in(tree))
    pending = [(path, at(tree, path), Role.VALUE) for path in bodies]
    for path, term, role in pending:  # which grows
        yield path, role
        for step, arg in enumerate(() if term.head in LOOPS else term.args):
            is_test = (term.head is Op.IF and not step) or term.head in (Op.NOT, Op.AND, Op.OR)
            pending.append(((*path, step), arg, Role.TEST if is_test else Role.VALUE))


def _equation_edits(place: Place, materials: Materials) -> Iterator[Option]:
    tree = place.term
    numbered = [(n, one) for n, one in enumerate(tree.args) if is_equation(one)]
    for (i, first), (j, second) in pairwise(numbered):
        if first.args[0].head == second.args[0].head:
            yield put(tree, (i,), REMOVED), 1
            yield put(put(tree, (i,), second), (j,), first), 0.5
    for number, equation in numbered:
        for position, pattern in enumerate(equation.args[0].args):
            if (value := integer(pattern)) is not None:
                path = number, 0, position
                yield from ((put(tree, path, Lit(value + step)), 0) for step in (-1, 1))


def _new_equations(place: Place, materials: Materials) -> Iterator[Option]:
    """A base case, which goes first. Where the first equation has a variable, so has this."""
    tree, data = place.term, materials.background.constructors
    if not is_equation(first := tree.args[0]):
        return
    left = first.args[0]
    free = [pattern if isinstance(pattern, Var) else WILDCARD for pattern in left.args]
    body = next((one for one in materials.places if one.path == (0, 1)), None)
    results = special_results(body, materials) if body else []
    bases = [*_BASES, *((App(one.name), 0.0) for one in data if not one.fields)]
    for position, (base, bits) in product(range(len(free)), bases):
        patterns = left.with_args([*free[:position], base, *free[position + 1 :]])
        for result, own in results:
            if set(variables(result)) <= set(patterns.args):
                both = app(_EQUATIONS, app(_EQUATION, patterns, result), first)
                yield put(tree, (0,), both), bits + own


def _new_cases(place: Place, materials: Materials) -> Iterator[Option]:
    if is_equation(place.parent) and place.term is not OMEGA:
        results = special_results(place, materials)
        for test, bits in conditions(place, materials) if results else ():
            yield from ((app(Op.IF, test, new, place.term), bits + own) for new, own in results)


def _other_constructors(place: Place, materials: Materials) -> Iterator[Option]:
    term, data = place.term, materials.background.data
    if is_constructor(term.head) and (own := data.get(str(term.head))):
        for other in data.values():
            if other.type is own.type and len(other.fields) == len(term.args):
                yield App(other.name, term.args), 0


KINDS = (
    Kind(_other_constructors, 4.0),
    Kind(_equation_edits, 4.5, (Role.STRUCTURE,)),
    Kind(_new_equations, 5.5, (Role.STRUCTURE,)),
    Kind(_new_cases, 7.5),
)
