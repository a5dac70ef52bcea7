"""Reads a linear recursion as a loop: what it runs over, what it carries along, and how it ends.

    f(xs, k) = if xs == [] then 0 else xs[0] * k + f(xs[1:], k)

`loop_of` gives a `Loop` whose state is `xs`, since `k` never changes. It has one end, `xs == []`
with the result 0, and the step `xs[0] * k + AGAIN(xs[1:])`. `traversal` then sees that each round
takes one item `x` of `xs`, which leaves no state, the step `x * k + AGAIN()`, and the base 0.

Such recursions come from folding, the memory and the search's skeletons. Maps, filters and folds
are loops already.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from refold.languages.python.writing.constructs import Locals, either, occurs
from refold.terms.matching import substitute
from refold.terms.spelling import drop, integer, plus
from refold.terms.term import FALSE, NIL, NONE, OMEGA, TRUE, App, Lit, Op, Term, app, subterms
from refold.terms.walk import names, rewrite, variables

AGAIN = "go round again"
"""The head of a recursive call. Its arguments are the new values of the state."""

_EMPTY = NIL, Lit("")


@dataclass(frozen=True)
class Loop:
    """A recursion, as variables that change in each round until a test ends it."""

    state: tuple[Term, ...]
    """The variables that change."""
    starts: tuple[Term, ...]
    ends: tuple[tuple[Term, Term], ...]
    """The tests that stop it, each with its result."""
    step: Term
    """The result otherwise, with `AGAIN` for the result of the remaining rounds."""

    @property
    def calls(self) -> list[Term]:
        return [node for node in subterms(self.step) if node.head == AGAIN]

    def changes(self, variable: Term) -> set[Term]:
        """The values that a variable of the state may have in the next round."""
        return {call.args[self.state.index(variable)] for call in self.calls}

    def start(self, variable: Term) -> Term:
        return self.starts[self.state.index(variable)]

    def without(self, *gone: Term) -> Loop:
        """The loop with these variables taken out of its state."""
        kept = [i for i, variable in enumerate(self.state) if variable not in gone]
        step = rewrite(
            self.step, lambda n: app(AGAIN, *(n.args[i] for i in kept)) if n.head == AGAIN else n
        )
        state, starts = (tuple(own[i] for i in kept) for own in (self.state, self.starts))
        return Loop(state, starts, self.ends, step)

    def substituted(self, new: dict[Term, Term]) -> Loop:
        ends = tuple((substitute(test, new), substitute(value, new)) for test, value in self.ends)
        return replace(self, ends=ends, step=substitute(self.step, new))


@dataclass(frozen=True)
class Traversal:
    """A loop that takes one item of a source in each round."""

    loop: Loop
    """Its ends are tested once, before the first round."""
    target: Term
    source: Term
    base: Term
    """The result once the items have run out."""


def loop_of(call: Term, body: Term, arguments: tuple[Term, ...]) -> Loop:
    """The loop for `call = body`, started on these arguments.

    `call` has the parameters. A call on the first item of a list is no round of the loop.
    """

    def rule(node: Term) -> Term:
        if node.head == call.head and not any(map(_is_first_item, node.args, call.args)):
            return App(AGAIN, node.args)
        return _as_cases(node)

    body, ends = rewrite(body, rule), []
    while body.head is Op.IF and AGAIN not in names(test := body.args[0]):
        then, otherwise = body.args[1:]
        if AGAIN not in names(then):
            ends.append((test, then))
        elif AGAIN not in names(otherwise):
            ends.append((app(Op.NOT, test), otherwise))
        else:
            break
        body = otherwise if AGAIN in names(otherwise) else then
    loop = Loop(call.args, arguments, tuple(ends), body)
    fixed = {v: loop.start(v) for v in loop.state if loop.changes(v) <= {v}}
    return loop.without(*fixed).substituted(fixed)


def _is_first_item(argument: Term, parameter: Term) -> bool:
    return argument is item(parameter, 0)


def _as_cases(node: Term) -> Term:
    """`a and f(…)` as a conditional, and likewise `or`. The call may be on either side."""
    if node.head in (Op.AND, Op.OR):
        test, rest = sorted(node.args, key=lambda part: AGAIN in names(part))
        if AGAIN in names(rest) and AGAIN not in names(test):
            if node.head is Op.AND:
                return app(Op.IF, test, rest, FALSE)
            return app(Op.IF, test, TRUE, rest)
    return node


def item(items: Term, position: int) -> Term:
    return app(Op.INDEX, items, Lit(position))


def traversal(loop: Loop, new: Locals, shapes: dict[Term, int]) -> Traversal | None:
    """The loop as one over lists or a range, if it shortens lists or counts down by one.

    `shapes` has the size of the tuples in a list, where a pattern takes them apart.
    """
    lists = [v for v in loop.state if loop.changes(v) == {drop(v)}]
    numbers = [v for v in loop.state if loop.changes(v) == {plus(v, -1)}]
    if lists:
        found = _over_lists(loop, lists, new, shapes)
    else:
        found = next(filter(None, (_counting_down(loop, n, new) for n in numbers)), None)
    return found and replace(found, loop=_started(found.loop))


def _started(loop: Loop) -> Loop:
    """The loop with the state's first values in its ends."""
    starts = dict(zip(loop.state, loop.starts, strict=True))
    return replace(loop, ends=loop.substituted(starts).ends)


def _split_ends(loop: Loop, is_end: dict[Term, int]) -> tuple[list[tuple[Term, Term]], Term]:
    """The leading ends whose tests are in `is_end`, and the step with the others back in it."""
    leading = next((i for i, (t, _) in enumerate(loop.ends) if t not in is_end), len(loop.ends))
    step = loop.step
    for test, value in reversed(loop.ends[leading:]):
        step = app(Op.IF, test, value, step)
    return list(loop.ends[:leading]), step


def _counting_down(loop: Loop, n: Term, new: Locals) -> Traversal | None:
    """The loop as one over `range(start, last, -1)`, if `n` ends at a constant."""
    bounds: dict[Term, int] = {}  # for each test, the largest `n` that it holds of
    for test, _ in loop.ends:
        if test.head in (Op.EQ, Op.LE, Op.LT) and test.args[0] is n:
            bound = integer(test.args[1])
            if bound is not None:
                bounds[test] = bound - 1 if test.head is Op.LT else bound
    ends, step = _split_ends(loop, bounds)
    if not ends:
        return None
    *earlier, (test, base) = ends
    start, last, i = loop.start(n), Lit(bounds[test]), new.new("i")
    rest = replace(loop, ends=tuple(earlier), step=step).without(n)
    rest = replace(rest.substituted({n: start}), step=substitute(rest.step, {n: i}))
    return Traversal(rest, i, app("range", start, last, Lit(-1)), substitute(base, {n: last}))


def _over_lists(
    loop: Loop, lists: list[Term], new: Locals, shapes: dict[Term, int]
) -> Traversal | None:
    """The loop as one over the `enumerate` of a list, of its neighbours, or of a `zip` of lists.

    The idioms remove the index if nothing needs it.
    """
    items_left: dict[Term, int] = {
        app(Op.EQ, rest, empty): number
        for xs in lists
        for number, rest in enumerate([xs, drop(xs)])
        for empty in _EMPTY
    }
    ends, step = _split_ends(loop, items_left)
    stops_at_last = any(items_left[test] == 1 for test, _ in ends)
    is_text = any(test.args[1] is Lit("") for test, _ in ends)
    base = ends[-1][1] if ends else OMEGA
    ends_alike = all(value is base and not _uses(value, lists) for _, value in ends)
    if len(lists) > 1 and (stops_at_last or not ends_alike):
        return None  # a `zip` does not say which list ran out, or what is left of the others
    counters = [v for v in loop.state if loop.changes(v) == {plus(v, 1)}]
    rest = replace(loop, ends=(), step=step)
    if stops_at_last:
        rest = replace(rest, ends=tuple(ends[:-1]))
    rest = rest.without(*lists, *counters)
    wholes = {xs: loop.start(xs) for xs in lists}
    first, index = lists[0], new.new("i")

    def target(xs: Term) -> Term:
        parts = [new.new() for _ in range(shapes.get(xs, 0))]
        return app(Op.TUPLE, *parts) if parts else new.new()

    # What the lists and the counters stand for in one round.
    in_round: dict[Term, Term] = {item(xs, 0): target(xs) for xs in lists}
    source: Term
    if len(lists) > 1:
        source = app("zip", *wholes.values())
    elif stops_at_last and occurs(item(first, 1), rest.step):
        in_round[item(first, 1)] = target(first)
        source = app("pairwise", wholes[first])
    elif stops_at_last:
        source = app(Op.SLICE, wholes[first], NONE, Lit(-1), NONE)
    else:
        source = wholes[first]
    targets = app(Op.TUPLE, *in_round.values()) if len(in_round) > 1 else in_round[item(first, 0)]
    for xs, whole in wholes.items():
        in_round = _from_position(xs, whole, index, rest.step) | in_round
    in_round |= {c: app(Op.ADD, loop.start(c), index) for c in counters}

    # What they stand for after the last round.
    at_end: dict[Term, Term] = {c: app(Op.ADD, loop.start(c), app("len", source)) for c in counters}
    at_end[item(first, 0)] = item(wholes[first], -1)
    if stops_at_last:
        at_end[first] = app(Op.SLICE, wholes[first], Lit(-1), NONE, NONE)
    else:
        at_end[first] = Lit("") if is_text else NIL
    base = substitute(base, at_end)

    before = rest.substituted({**wholes, **{c: loop.start(c) for c in counters}})
    needed = tuple(end for end in before.ends if end[1] is not base)
    return Traversal(
        replace(before, ends=needed, step=substitute(rest.step, in_round)),
        app(Op.TUPLE, index, targets),
        app("enumerate", app("list", source) if is_text else source),
        base,
    )


def _uses(term: Term, wanted: list[Term]) -> bool:
    return not set(wanted).isdisjoint(variables(term))


def _from_position(xs: Term, whole: Term, position: Term, *users: Term) -> dict[Term, Term]:
    """What is left of a list, in terms of all of it and a position in it."""

    def suffix(skipped: int) -> Term:
        return app(Op.SLICE, whole, plus(position, skipped), NONE, NONE)

    new = {xs: suffix(0)}
    for node in (node for user in users for node in subterms(user)):
        match node:
            case App(Op.INDEX, (items, Lit(int(k)))) if items is xs and k >= 0:
                new[node] = app(Op.INDEX, whole, plus(position, k))
            case App(Op.EQ, (items, empty)) if empty in _EMPTY and _skipped(items, xs) is not None:
                new[node] = app(Op.GE, plus(position, _skipped(items, xs) or 0), app("len", whole))
            case _ if skipped := _skipped(node, xs):
                new[node] = suffix(skipped)
    return new


def _skipped(term: Term, xs: Term) -> int | None:
    """How many items the term drops from the list, if that is all that it does."""
    if term is xs:
        return 0
    count = integer(term.args[1]) if term.head is Op.SLICE else None
    if count is not None and count >= 0 and term is drop(xs, count):
        return count
    return None


def with_positions(loop: Loop, new: Locals) -> Loop:
    """The loop with a position for each list that only gets shorter. Slicing would be quadratic."""
    for xs in loop.state:
        if any(_skipped(change, xs) is None for change in loop.changes(xs)):
            continue
        place, position = loop.state.index(xs), new.new("i")
        moved: dict[Term, Term] = {}
        users = loop.step, *(part for end in loop.ends for part in end)
        parts = _from_position(xs, loop.start(xs), position, *users)
        for call in loop.calls:
            args = [substitute(arg, parts) for arg in call.args]
            args[place] = plus(position, _skipped(call.args[place], xs) or 0)
            moved[call] = app(AGAIN, *args)
        loop = replace(
            loop.substituted(parts | moved),
            state=(*loop.state[:place], position, *loop.state[place + 1 :]),
            starts=(*loop.starts[:place], Lit(0), *loop.starts[place + 1 :]),
        )
    return loop


def two_back(loop: Loop) -> tuple[Term, Term] | None:
    """The results for 0 and 1, if the result for n comes from those for n - 1 and n - 2."""
    n = loop.state[0] if len(loop.state) == 1 else None
    if n is None or loop.changes(n) != {plus(n, -1), plus(n, -2)}:
        return None
    tests = [(test.head in (Op.EQ, Op.LE), test.args) for test, _ in loop.ends]
    if tests != [(True, (n, Lit(0))), (True, (n, Lit(1)))]:
        return None
    first, second = (substitute(value, {n: Lit(k)}) for k, (_, value) in enumerate(loop.ends))
    return first, second


def ending(ends: tuple[tuple[Term, Term], ...], otherwise: Term = OMEGA) -> Term:
    """The conditional that tries these ends in turn."""
    for test, value in reversed(ends):
        otherwise = either(test, value, otherwise)
    return otherwise
