"""Writes a linear recursion without recursion: as one expression if it can, or else as a loop.

    def f([]) = 1                       return math.prod(items)
    def f([x, *xs]) = x * f(xs)

    def f([]) = 0                       result = 0
    def f([x, *xs]) = x - f(xs)         for item in reversed(items):
                                            result = item - result
                                        return result

`recursions.py` says what the recursion runs over. The *hole* of a step is where the result of the
other rounds goes. If a monoid joins the rest of the step to it, the rounds can run forwards.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from refold.languages.python.writing.constructs import (
    PASS,
    Locals,
    Py,
    block,
    conditions,
    each,
    for_each,
    leaves,
    occurs,
    on_leaves,
    when,
)
from refold.languages.python.writing.monoids import (
    LISTS,
    Classes,
    Monoid,
    is_single,
    monoids_for,
)
from refold.languages.python.writing.recursions import (
    AGAIN,
    Loop,
    Traversal,
    ending,
    traversal,
    two_back,
    with_positions,
)
from refold.languages.python.writing.states import added, assigned, next_state
from refold.terms.matching import substitute
from refold.terms.spelling import plus
from refold.terms.term import FALSE, NONE, OMEGA, TRUE, App, Lit, Op, Term, Var, app, subterms
from refold.terms.walk import names, variables

_HOLE, _NO_ENTRIES = App(AGAIN), App(Op.DICT)


def returning(term: Term) -> Term:
    """Statements that return the term, with an `if` for each of its conditions."""
    return on_leaves(term, lambda leaf: app(Py.RETURN, leaf), when)


def backwards(items: Term) -> Term:
    return app(Op.SLICE, items, NONE, NONE, Lit(-1))


@dataclass(frozen=True)
class Loops:
    """Writes the loops that `recursions.py` has read."""

    new: Locals
    classes: Classes

    def write(self, loop: Loop, shapes: dict[Term, int]) -> Term | None:
        """An expression, or a block that returns. None if the recursion is not linear.

        `shapes` has the size of the tuples in a list, where a pattern takes them apart.
        """
        if any(AGAIN in names(*call.args) for call in loop.calls):
            return None
        if firsts := two_back(loop):
            return self._with_two_results(loop, *firsts)
        if not (found := traversal(loop, self.new, shapes)):
            return self._while(with_positions(loop, self.new))
        return self._over_items(found)

    def _over_items(self, found: Traversal) -> Term | None:
        """One expression such as `sum(…)` if there is one, and otherwise a `for` loop."""
        if closed := self.as_expression(found):
            return ending(found.loop.ends, closed)
        if not (body := self._forwards(found) or self._backwards(found)):
            return None
        return block(*(when(test, returning(value)) for test, value in found.loop.ends), body)

    def as_expression(self, found: Traversal) -> Term | None:
        """One expression for a fold from either end, if each item contributes on its own."""
        loop = found.loop
        if not loop.state:
            return self._reduction(found, loop.step, _HOLE, found.base, is_from_right=True)
        if len(loop.state) > 1 or any(leaf.head != AGAIN for leaf in leaves(loop.step)):
            return None
        (carried,), (start,) = loop.state, loop.starts
        step = substitute(loop.step, {call: call.args[0] for call in loop.calls})
        total = self._reduction(found, step, carried, start, is_from_right=False)
        return total and substitute(found.base, {carried: total})

    def _reduction(
        self, found: Traversal, step: Term, hole: Term, start: Term, is_from_right: bool
    ) -> Term | None:
        """A call of `dict`, `all`, `any` or a monoid's total that does what the steps do."""
        if start is OMEGA or occurs(hole, *conditions(step)):
            return None
        match step:
            case App(Op.UNION, (same, App(Op.DICT, (key, value)))) if (
                same is hole and start is _NO_ENTRIES and not is_from_right
            ) and not occurs(hole, key, value):
                return app("dict", each(app(Op.TUPLE, key, value), found.target, found.source))
        results = list(leaves(step))
        if set(results) == {hole}:
            return start
        for name, op, identity, other in ("all", Op.AND, TRUE, FALSE), ("any", Op.OR, FALSE, TRUE):
            if set(results) == {hole, other}:
                tests = each(substitute(step, {hole: identity}), found.target, found.source)
                return app(op, app(name, tests), start)
        for monoid in monoids_for([start, *results], self.classes):
            if not (split := _split(monoid, dict.fromkeys(results, hole))):
                continue
            parts, hole_is_last = split
            is_forward = monoid.commutes or hole_is_last == is_from_right
            source = found.source if is_forward else backwards(found.source)
            element = on_leaves(step, parts.__getitem__, lambda *own: App(Op.IF, own))
            total = monoid.reduced(each(element, found.target, source))
            return monoid.joined([total, start] if hole_is_last else [start, total])
        return None

    def _forwards(self, found: Traversal) -> Term | None:
        def repeat(body: Term) -> Term:
            return for_each(found.target, found.source, body)

        return self._rounds(found.loop, found.base, repeat)

    def _while(self, loop: Loop) -> Term | None:
        tests: list[Term] = [app(Op.NOT, test) for test, _ in loop.ends] or [TRUE]
        test = reduce(lambda a, b: app(Op.AND, a, b), tests)
        return self._rounds(loop, ending(loop.ends), lambda body: app(Py.WHILE, test, body))

    def _rounds(self, loop: Loop, base: Term, repeat: Callable[[Term], Term]) -> Term | None:
        """A loop in which each round adds its part to the result, and moves the state on.

        `repeat` puts the `for` or the `while` around a round, and `base` is the result after it.
        """
        results = list(leaves(loop.step))
        calls = {r: [n for n in subterms(r) if n.head == AGAIN] for r in results}
        if AGAIN in names(*conditions(loop.step)) or any(len(own) > 1 for own in calls.values()):
            return None
        holes = {result: own[0] for result, own in calls.items() if own}
        monoids = monoids_for([*leaves(base), *results], self.classes)
        for monoid in monoids:
            if split := _split(monoid, holes):
                break
        else:
            return None
        parts, hole_is_last = split
        is_reversed = monoid is LISTS and not hole_is_last
        if is_reversed and not all(map(is_single, LISTS.operands(LISTS.joined([*parts.values()])))):
            return None
        result = self.new.new("result")
        accumulates = any(part is not monoid.identity for part in parts.values())

        def finished(value: Term) -> Term:
            if value is OMEGA:
                return app(Py.RAISE, Lit("ValueError"), Lit("there is no result"))
            so_far = backwards(result) if is_reversed else result
            whole = monoid.joined([so_far, value] if hole_is_last else [value, so_far])
            return app(Py.RETURN, whole if accumulates else value)

        def round_(leaf: Term) -> Term:
            if leaf not in holes:
                return App(Py.BREAK) if leaf is base and accumulates else finished(leaf)
            grown = _grown(result, parts[leaf], monoid, hole_is_last)
            return block(grown, next_state(loop, holes[leaf].args, self.classes, parts[leaf]))

        body = block(
            app(Py.ASSIGN, result, monoid.identity) if accumulates else PASS,
            *(app(Py.ASSIGN, *pair) for pair in zip(loop.state, loop.starts, strict=True)),
            repeat(on_leaves(loop.step, round_, when)),
            on_leaves(base, finished, when),
        )
        return _without_copies(loop, body)

    def _backwards(self, found: Traversal) -> Term | None:
        """A loop from the last item to the first, for which any step will do."""
        if found.loop.state or found.base is OMEGA:
            return None
        result = self.new.new("result")
        step = assigned(
            result, substitute(found.loop.step, {_HOLE: result}), found.base, self.classes
        )
        return block(
            app(Py.ASSIGN, result, found.base),
            for_each(found.target, backwards(found.source), step),
            app(Py.RETURN, result),
        )

    def _with_two_results(self, loop: Loop, first: Term, second: Term) -> Term:
        """A loop that keeps the last two results, as for the Fibonacci numbers."""
        (n,), (start,) = loop.state, loop.starts
        i, current, following = map(self.new.new, ("i", "current", "following"))
        pair = app(Op.TUPLE, current, following)
        new = {n: plus(i, 2), app(AGAIN, plus(n, -1)): following, app(AGAIN, plus(n, -2)): current}
        step = app(Py.ASSIGN, pair, app(Op.TUPLE, following, substitute(loop.step, new)))
        return block(
            app(Py.ASSIGN, pair, app(Op.TUPLE, first, second)),
            for_each(i, app("range", start), step),
            app(Py.RETURN, current),
        )


def _split(monoid: Monoid, holes: dict[Term, Term]) -> tuple[dict[Term, Term], bool] | None:
    """What each result adds to its hole, and whether the hole comes last. All must agree."""
    sides = {result: monoid.around(hole, result) for result, hole in holes.items()}
    found = {result: own for result, own in sides.items() if own is not None}
    hole_is_first = not any(before for before, _ in found.values())
    hole_is_last = not any(after for _, after in found.values())
    if len(found) < len(holes) or not (hole_is_first or hole_is_last):
        return None
    return {result: monoid.joined(a + b) for result, (a, b) in found.items()}, hole_is_last


def _grown(result: Term, part: Term, monoid: Monoid, at_end: bool) -> Term:
    """Statements that add a part to the result. A list grows at its end, and may be reversed."""
    if part is monoid.identity:
        return PASS
    if monoid is LISTS:
        return added(part if at_end else LISTS.joined(LISTS.operands(part)[::-1]), result)
    operands = (result, part) if at_end else (part, result)
    return app(Py.UPDATE, result, app(monoid.op, *operands))


def _without_copies(loop: Loop, body: Term) -> Term:
    """The body without a first `a = b`, where `b` has no other use and can be the state."""
    for variable, start in zip(loop.state, loop.starts, strict=True):
        first = app(Py.ASSIGN, variable, start)
        rest = block(*(s for s in body.args if s is not first))
        if isinstance(start, Var) and start not in variables(rest):
            body = substitute(rest, {variable: start})
    return body
