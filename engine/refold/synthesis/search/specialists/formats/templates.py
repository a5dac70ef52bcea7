"""Joins fields and constants into a text that is the output, or a stretch of it.

The fields `str(d.day)`, `format(d, "%B")` and `format(d, "%Y")` cover "7 March 2031" with two
spaces. The last two and the space between them then become `format(d, "%B %Y")`.

The search is best-first over the places reached in the outputs. Fields pay once for the steps that
they share, so a template reads its date once, and keeps to one reading of it.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from heapq import heappop, heappush
from itertools import count

from refold.budget import Budget
from refold.primitives.formats import FORMAT, has_directives
from refold.synthesis.search.specialists.formats.columns import Column, Texts
from refold.synthesis.search.specialists.goal import Piece
from refold.terms.term import App, Lit, Op, Term, app

RIVAL_MARGIN = 5

_MOST_RIVALS = 8
_MOST_STARTS = 4
_PATHS_THROUGH_A_FIELD = 2
_JOINT = 1
_TO_REPEAT = 6
_BEAM = 12
"""A path ends if it costs so much more than another to the same place."""

_LIKE_A_CUT = 9
"""For each field, if all could be cut out of the input. Cutting is then the plainer program."""


@dataclass(frozen=True)
class _Path:
    rests: Texts
    """What is left of the outputs."""
    parts: tuple[Column | str, ...]
    paid: Mapping[Term, int]
    cost: int

    @property
    def fields(self) -> list[Column]:
        return [part for part in self.parts if isinstance(part, Column)]

    def then(self, part: Column | str, rests: Texts) -> "_Path":
        parts, cost = (*self.parts, part), self.cost + _JOINT
        if isinstance(part, str):
            return _Path(rests, parts, self.paid, cost + _cost_of(part, len(rests)))
        cost += sum(bits for step, bits in part.steps.items() if step not in self.paid)
        if part in self.parts:
            cost += _TO_REPEAT
        return _Path(rests, parts, {**self.paid, **part.steps}, cost)

    def admits(self, part: Column | str) -> bool:
        """Fields of two moments that come from one do not mingle, or 11:50 AM might be rounded to
        12:00 AM. The second can only start with a field that was shown before, as in a range.
        """
        if isinstance(part, str):
            return not (self.parts and isinstance(self.parts[-1], str))
        if (new := part.subject) is None:
            return True
        subjects = (field.subject for field in self.fields)
        shown = [old for old in subjects if old and old.origin is new.origin]
        if not shown or shown[-1].moment is new.moment:
            return True
        is_second = all(old.moment is shown[0].moment for old in shown)
        return is_second and any(old.field is new.field for old in shown)


class Templates:
    def __init__(self, fields: Sequence[Column], outputs: Texts, budget: Budget) -> None:
        self._outputs, self._budget = outputs, budget
        self._fields: dict[Texts, list[Column]] = {}
        for field in sorted(fields, key=lambda field: field.cost):
            self._fields.setdefault(field.values, []).append(field)
        self._edges: dict[Texts, list[tuple[Column | str, Texts]]] = {}
        self._can_finish: dict[Texts, bool] = {}

    def wholes(self) -> list[Piece]:
        """The cheapest that give the outputs."""
        found: list[_Path] = []
        for path in self._paths(self._outputs, must_finish=True):
            if found and (path.cost > found[0].cost + RIVAL_MARGIN or len(found) == _MOST_RIVALS):
                break
            if not any(path.rests) and any(field.term.args for field in path.fields):
                found.append(path)
        return list(map(self._piece, found))

    def stretches(self) -> list[Piece]:
        """The cheapest for each stretch that has several fields, and starts and ends with one."""
        starts = {
            tuple(o[o.index(text) :] for o, text in zip(self._outputs, texts, strict=True)): None
            for texts in self._fields
        }
        found: dict[tuple[Texts, Texts], _Path] = {}
        for start in sorted(starts, key=lambda rests: -len(rests[0]))[:_MOST_STARTS]:
            for path in self._paths(start, must_finish=False):
                if path.fields[1:] and not any(isinstance(path.parts[i], str) for i in (0, -1)):
                    found.setdefault((start, path.rests), path)
        return list(map(self._piece, found.values()))

    def _paths(self, start: Texts, must_finish: bool) -> Iterator[_Path]:
        """The cheapest first."""
        order = count()
        queue = [(0, next(order), _Path(start, (), {}, -_JOINT))]
        visits: Counter[tuple[Texts, object]] = Counter()
        least: dict[Texts, int] = {}
        while queue:
            path = heappop(queue)[2]
            last = path.fields[-1:] if must_finish else []
            key = path.rests, tuple(last)
            visits[key] += 1
            is_behind = path.cost > least.setdefault(path.rests, path.cost) + _BEAM
            if is_behind or visits[key] > (_PATHS_THROUGH_A_FIELD if must_finish else 1):
                continue
            yield path
            for part, rests in self._edges_from(path.rests):
                self._budget.spend()
                if path.admits(part) and (not must_finish or self._finishes(rests)):
                    self._budget.spend(4)
                    longer = path.then(part, rests)
                    heappush(queue, (longer.cost, next(order), longer))

    def _finishes(self, start: Texts) -> bool:
        if start not in self._can_finish:
            seen, waiting = {start}, [start]
            while waiting and any(waiting[-1]):
                onward = dict.fromkeys(rests for _, rests in self._edges_from(waiting.pop()))
                waiting += [rests for rests in onward if rests not in seen]
                seen.update(onward)
                self._budget.spend()
            self._can_finish[start] = bool(waiting)
        return self._can_finish[start]

    def _edges_from(self, rests: Texts) -> list[tuple[Column | str, Texts]]:
        """Each field that comes next, and each constant that leads to a field or to the end."""
        if rests not in self._edges:
            edges: list[tuple[Column | str, Texts]] = [
                (field, tuple(map(str.removeprefix, rests, texts)))
                for texts in self._next_texts(rests)
                for field in self._fields[texts]
            ]
            for end, characters in enumerate(zip(*rests, strict=False), start=1):
                if len(set(characters)) > 1:
                    break
                after = tuple(rest[end:] for rest in rests)
                if not any(after) or self._next_texts(after):
                    edges.append((rests[0][:end], after))
            self._edges[rests] = edges
        return self._edges[rests]

    def _next_texts(self, rests: Texts) -> list[Texts]:
        self._budget.spend(2 + len(self._fields) // 4)
        return [texts for texts in self._fields if all(map(str.startswith, rests, texts))]

    def _piece(self, path: _Path) -> Piece:
        cost = path.cost
        if all(field.is_copy for field in path.fields):
            cost += _LIKE_A_CUT * len(path.fields)
        values = tuple(
            "".join(part if isinstance(part, str) else part.values[row] for part in path.parts)
            for row in range(len(self._outputs))
        )
        terms = [Lit(part) if isinstance(part, str) else part.term for part in path.parts]
        return Piece(reduce(lambda a, b: app(Op.ADD, a, b), _merged(terms)), cost, values)


def _cost_of(constant: str, rows: int) -> int:
    """A digit costs most, above all if few rows have it: it may well be part of a value."""
    letters = sum(map(str.isalpha, constant))
    marks = min(len(constant) - letters, 2)
    zeros, others = constant.count("0"), len(re.findall("[1-9]", constant))
    for_letters = 2 * min(letters, 3) + min(letters, 10)
    return marks + for_letters + 2 * zeros + (3 + 10 // rows) * others - 1


def _merged(terms: Sequence[Term]) -> list[Term]:
    """With one format for the fields of a moment that have at most a constant between them."""
    merged: list[Term] = []
    for term in terms:
        before, gap = merged, ""
        match merged:
            case [*earlier, Lit(str(text))] if _is_portable(text):
                before, gap = earlier, text
        first, second = _directives(before[-1]) if before else "", _directives(term)
        if first and second and before[-1].args[0] is term.args[0]:
            merged = [*before[:-1], app(FORMAT, term.args[0], Lit(first + gap + second))]
        else:
            merged.append(term)
    return merged


def _directives(term: Term) -> str:
    """The format, if the term formats a moment."""
    match term:
        case App(head, (_, Lit(str(layout)))) if head == FORMAT and has_directives(layout):
            return layout
    return ""


def _is_portable(gap: str) -> bool:
    return gap.isascii() and gap.isprintable() and not set(gap) & set('%{}"\\')
