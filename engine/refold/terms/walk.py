"""Ways through a term that work at any depth, because none of them uses Python's stack."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from refold.terms.term import Path, Sym, Term, Var, subterms

T = TypeVar("T")

Recursion = Generator[Any, Any, T]
"""A recursive function that writes `yield f(x)` for the call `f(x)`. Start it with `run`."""

Trail = tuple["Trail", int] | None
"""A path that is cheap to extend: the trail to the parent, and the last step."""


def run(recursion: Recursion[T]) -> T:
    stack = [recursion]
    result = None
    while True:
        try:
            stack.append(stack[-1].send(result))
            result = None
        except StopIteration as done:
            stack.pop()
            if not stack:
                return done.value  # type: ignore[no-any-return]
            result = done.value


def each(recursions: Iterable[Recursion[T]]) -> Recursion[list[T]]:
    results = []
    for recursion in recursions:
        results.append((yield recursion))
    return results


def bottom_up(
    term: Term, combine: Callable[[Term, Sequence[T]], T], known: dict[Term, T] | None = None
) -> T:
    """Combine each subterm with the results for its arguments. `known` is used and extended."""
    if known is None:
        known = {}
    if term not in known:
        for node in subterms(term, known):
            known[node] = combine(node, [known[arg] for arg in node.args])
    return known[term]


def rewrite(
    term: Term, rule: Callable[[Term], Term], known: dict[Term, Term] | None = None
) -> Term:
    """Apply a rule once to each subterm, innermost first."""
    return bottom_up(term, lambda node, args: rule(node.with_args(args)), known)


def outside_in(term: Term) -> Iterator[Term]:
    """Each occurrence of each subterm, level by level."""
    for node in (queue := [term]):  # which grows
        yield node
        queue += node.args


def reachable(starts: Iterable[T], successors: Callable[[T], Iterable[T]]) -> list[T]:
    """In any graph: the starts and all that they lead to, each once and the nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for node in found:  # which grows
        for other in successors(node):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def variables(*terms: Term) -> list[Var]:
    """The variables of these terms, in order of first occurrence."""
    found = (node for term in terms for node in subterms(term) if isinstance(node, Var))
    return list(dict.fromkeys(found))


def name_of(term: Term) -> str | None:
    """The function, constructor or constant that a term names at its root."""
    if isinstance(term, Sym):
        return term.name
    return term.head if isinstance(term.head, str) else None


def names(*terms: Term) -> list[str]:
    """The functions, constructors and constants that occur, in a fixed order."""
    found = (name_of(node) for term in terms for node in subterms(term))
    return list(dict.fromkeys(name for name in found if name is not None))


def path_of(trail: Trail) -> Path:
    steps = []
    while trail is not None:
        trail, step = trail
        steps.append(step)
    return tuple(reversed(steps))


def at(term: Term, path: Path) -> Term:
    for step in path:
        term = term.args[step]
    return term


def put(term: Term, path: Path, new: Term) -> Term:
    """The term with the subterm at `path` replaced."""
    above = []
    for step in path:
        above.append((term, step))
        term = term.args[step]
    for parent, step in reversed(above):
        new = parent.with_args((*parent.args[:step], new, *parent.args[step + 1 :]))
    return new


def path_to(term: Term, target: Term) -> Path:
    """The first place where a subterm occurs."""
    seen = set()
    stack: list[tuple[Term, Trail]] = [(term, None)]
    while True:
        node, trail = stack.pop()
        if node is target:
            return path_of(trail)
        if node not in seen:
            seen.add(node)
            stack += [(node.args[i], (trail, i)) for i in reversed(range(len(node.args)))]
