"""Where two trees differ, and their anti-instance.

    distance = a - b                 distance = F(a - b)         F ↦ π₁
    distance = abs(a - b)                                        F ↦ abs(π₁)

A difference is a smallest place at which they part. What both still have below it is *kept*, and
becomes the arguments of a function variable. With nothing kept, the variable is of the first order.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from refold.terms.matching import substitute
from refold.terms.term import Path, Term, same_symbol, subterms
from refold.terms.walk import at

IsPart = Callable[[Path], bool]
"""Whether a path in the old tree leads to something that stands by itself in the text."""


@dataclass(frozen=True)
class Difference:
    path: Path
    old: Term
    new: Term
    kept: tuple[Path, ...]
    """The largest parts of the old term that the new one has too, in the order of the term."""

    def parts(self) -> list[Term]:
        """The kept terms, each once."""
        return list(dict.fromkeys(at(self.old, path[len(self.path) :]) for path in self.kept))

    def sides(self, stand_ins: list[Term]) -> tuple[Term, Term]:
        """The old term and the new, with these in place of the kept parts."""
        replaced = dict(zip(self.parts(), stand_ins, strict=True))
        return substitute(self.old, replaced), substitute(self.new, replaced)


def differences(old: Term, new: Term, is_part: IsPart, has_room: IsPart) -> list[Difference]:
    """None lies within another. Each is at a part that has room for its new text."""
    found: dict[Path, None] = {}
    for path in _partings(old, new):
        while path and not has_room(path):
            path = path[:-1]
        found[path] = None
    outermost = [path for path in found if not any(path[:n] in found for n in range(len(path)))]
    return [_difference(path, at(old, path), at(new, path), is_part) for path in outermost]


def _partings(old: Term, new: Term) -> Iterator[Path]:
    pending: list[tuple[Path, Term, Term]] = [((), old, new)]
    while pending:
        path, a, b = pending.pop()
        if a is b:
            continue
        if same_symbol(a, b) and not (path and _has_moved(a, b)):
            steps = reversed(range(len(a.args)))
            pending += (((*path, step), a.args[step], b.args[step]) for step in steps)
        else:
            yield path


def _has_moved(a: Term, b: Term) -> bool:
    """Whether their roots only seem to match: one is within the other, or arguments swap places."""
    changed = [(x, y) for x, y in zip(a.args, b.args, strict=True) if x is not y]
    if len(changed) > 1 and {x for x, _ in changed} == {y for _, y in changed}:
        return True
    return a in subterms(b) or b in subterms(a)


def _difference(path: Path, old: Term, new: Term, is_part: IsPart) -> Difference:
    within = set(subterms(new))
    kept, pending = [], [(path, old)]
    while pending:
        own, term = pending.pop()
        if term in within and is_part(own):
            kept.append(own)
        else:
            pending += (((*own, step), term.args[step]) for step in reversed(range(len(term.args))))
    return Difference(path, old, new, tuple(kept))
