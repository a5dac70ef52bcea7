"""Finds what symmetry lets the prover and the chunker treat as the same.

- `renamings` compares rules. If `q` is symmetric, swapping X and Y turns `if p(X), p(Y) then
  q(X, Y)` into itself, so only one of each two such bindings has to be tried.
- A *shape* is an object with its variables numbered. `ratio(s(A, B), s(A, C))` has the shape
  `ratio(s(0, 1), s(0, 2))`. Classes list their members by shape, so that a premise about ratios
  with a common point loops over no others.
- `interchangeable` finds the objects of a rule for which any equal one would do as well.
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import product

from refold.proving.theory import Rule, Theory, individuals, is_compound, renamed
from refold.terms.term import Term, Var

Renaming = dict[Term, Term]


def renamings(theory: Theory, rule: Rule, other: Rule) -> Iterator[Renaming]:
    """The renamings of variables that turn a rule into another, up to order and symmetry."""
    parts = [
        (rule.premises, other.premises),
        (rule.conclusions, other.conclusions),
        (rule.conditions, other.conditions),
    ]
    if any(len(facts) != len(others) for facts, others in parts):
        return
    tasks = []  # each fact's arguments, with those that they could be renamed to
    for facts, others in parts:
        spelled = {(o.head, args): _form(args) for o in others for args in _spelled(theory, o)}
        for fact in facts:
            form = _form(fact.args)
            targets = [args for (h, args), f in spelled.items() if h == fact.head and f == form]
            tasks.append((fact.args, dict.fromkeys(targets)))

    def extend(done: int, renaming: Renaming) -> Iterator[Renaming]:
        if done == len(tasks):
            yield renaming
            return
        args, targets = tasks[done]
        if renaming.keys() >= set(args):
            if tuple(map(renaming.__getitem__, args)) in targets:
                yield from extend(done + 1, renaming)
            return
        for target in targets:
            wider = dict(zip(args, target, strict=True)) | renaming
            is_consistent = tuple(map(wider.__getitem__, args)) == target
            if is_consistent and len(set(wider.values())) == len(wider):
                yield from extend(done + 1, wider)

    yield from extend(0, {})


def _spelled(theory: Theory, fact: Term) -> list[tuple[Term, ...]]:
    return theory.spellings(fact.head, fact.args)


def _form(args: tuple[Term, ...]) -> list[object]:
    """What no renaming changes: the constants, and where variables repeat."""
    return [args.index(arg) if type(arg) is Var else arg for arg in args]


@lru_cache(maxsize=32)
def shapes(theory: Theory) -> tuple[Term, ...]:
    """The forms that premises give to objects, up to renaming. Classes are indexed by each."""
    facts = [
        *(p.pattern for p in theory.predicates),
        *(p for r in theory.rules for p in r.premises),
    ]
    sides = [
        *(symbol.pattern for symbol in theory.objects),
        *(s for f in facts for s in theory.sides(f)),
    ]
    return tuple(dict.fromkeys(_shape(theory, side)[0] for side in sides))


def view_of(theory: Theory, side: Term) -> tuple[int, tuple[Term, ...]]:
    """The number of the shape in which to look for an object, and its leaves in that shape."""
    shape, leaves = _shape(theory, side)
    if shape not in shapes(theory):
        shape, _ = _shape(theory, theory[side].pattern)
        leaves = tuple(leaf for part in side.args for leaf in part.args)
    return shapes(theory).index(shape), leaves


@lru_cache(maxsize=4096)
def _shape(theory: Theory, side: Term) -> tuple[Term, tuple[Term, ...]]:
    """The shape of an object, and the individuals that its numbered variables stand for."""
    if is_compound(side):
        variants = product(*(theory.spellings(part.head, part.args) for part in side.args))
        least = min(variants, key=_repeats)
        side = side.with_args(map(Term.with_args, side.args, least))
    leaves = individuals(side)
    return renamed(side, {leaf: Var(str(i)) for i, leaf in enumerate(leaves)}), leaves


@lru_cache(maxsize=1024)
def interchangeable(theory: Theory, rule: Rule) -> tuple[Term, ...]:
    """The parts of objects whose variables occur nowhere else, so that one of a class will do."""
    parts: dict[Hashable, Term] = {}
    others = list(rule.conditions)
    for fact in *rule.premises, *rule.conclusions:
        for side in theory.sides(fact) or [fact]:
            if is_compound(side):
                parts |= {theory.key(part): part for part in side.args}
            elif fact in rule.premises or theory.key(side) not in parts:
                others.append(side)
    uses = [leaf for term in (*others, *parts.values()) for leaf in individuals(term)]
    alone = {leaf for leaf in uses if isinstance(leaf, Var) and uses.count(leaf) == 1}
    return tuple(part for part in parts.values() if alone.issuperset(part.args))


def _repeats(parts: tuple[tuple[Term, ...], ...]) -> list[int]:
    """For each leaf of these parts, where it first occurs. Spellings are ordered by this."""
    leaves = sum(parts, ())
    return list(map(leaves.index, leaves))
