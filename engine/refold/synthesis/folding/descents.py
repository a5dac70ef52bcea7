"""Lists the ways in which a recursion can take its arguments apart, for `rows.py` to try.

for an argument like    pattern      the body may use    a call may pass
3                       n            n                   n - 1, n - 2
                        n            n, n % 10           n // 10   (and likewise with 2)
[a, b]                  [x, *xs]     x                   xs
                        xs           xs, xs[-1]          xs[:-1]
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from refold.terms.program import claim
from refold.terms.spelling import drop, integer, plus
from refold.terms.term import NONE, App, Lit, Op, Term, Var, app, is_constructor
from refold.terms.values import is_list, make_list
from refold.terms.walk import variables

_LARGEST_BASE = 2


@dataclass(frozen=True)
class Descent:
    """One way for a recursion to make its arguments smaller."""

    decreasing: tuple[int, ...]
    """The positions of the arguments that get smaller."""
    patterns: tuple[Term, ...]
    """Those of the recursive equation, one for each argument."""
    parts: tuple[Term, ...]
    """What a body can use, over the patterns' variables."""
    steps: tuple[tuple[Term, ...], ...]
    """The arguments that a recursive call can have."""

    @property
    def by_digits(self) -> bool:
        return any(argument.head is Op.FLOOR_DIV for step in self.steps for argument in step)

    def can_end_at(self, value: Term) -> bool:
        """Whether other inputs would come down to such a base case too."""
        if isinstance(value, Lit) and (self.by_digits or isinstance(value.value, str)):
            return not value.value
        return (integer(value) or value.spine) <= _LARGEST_BASE


@dataclass(frozen=True)
class _View:
    """A descent on one argument, without the other arguments."""

    pattern: Term
    parts: Sequence[Term]
    steps: Sequence[Term]


def descents(
    parameters: Sequence[Var], values: Sequence[Term], taken: Collection[str]
) -> Iterator[Descent]:
    """The descents that suit these values: on each argument alone, then on all lists together."""
    names = {*taken, *(parameter.name for parameter in parameters)}
    views = [list(_views(p, value, names)) for p, value in zip(parameters, values, strict=True)]
    for position, options in enumerate(views):
        for view in options:
            yield _descent(parameters, {position: view})
    lists = {i: views[i][0] for i, value in enumerate(values) if value.head is Op.CONS}
    if len(lists) > 1:
        yield _descent(parameters, lists)


def _descent(parameters: Sequence[Var], views: dict[int, _View]) -> Descent:
    """The descent that takes apart the argument at each of these positions, all in step."""

    def among_parameters(terms: Sequence[Term]) -> tuple[Term, ...]:
        changed = dict(zip(views, terms, strict=True))
        return tuple(changed.get(i, parameter) for i, parameter in enumerate(parameters))

    patterns = among_parameters([view.pattern for view in views.values()])
    smaller = [step for view in views.values() if view.pattern.args for step in view.steps]
    parts = (
        *(variable for variable in variables(*patterns) if variable not in smaller),
        *(part for view in views.values() for part in view.parts),
    )
    steps = zip(*(view.steps for view in views.values()), strict=True)
    return Descent(tuple(views), patterns, parts, tuple(map(among_parameters, steps)))


def _views(whole: Var, value: Term, names: set[str]) -> Iterator[_View]:
    """The ways to take apart a parameter that has a value like this one."""
    if integer(value) is not None:
        yield _View(whole, [], [plus(whole, -1), plus(whole, -2)])
        for base in Lit(10), Lit(2):
            yield _View(whole, [app(Op.MOD, whole, base)], [app(Op.FLOOR_DIV, whole, base)])
    elif is_list(value):
        yield _View(make_list([_variable("xyz", names)], whole), [], [whole])
    elif is_constructor(value.head):
        fields = [_variable("lrt" if _is_node(arg) else "xyz", names) for arg in value.args]
        smaller = [field for field, arg in zip(fields, value.args, strict=True) if _is_node(arg)]
        yield _View(value.with_args(fields), [], smaller)
    is_text = isinstance(value, Lit) and isinstance(value.value, str)
    if is_text:
        yield _View(whole, [app(Op.INDEX, whole, Lit(0))], [drop(whole)])
    if is_text or is_list(value):
        front = app(Op.SLICE, whole, NONE, Lit(-1), NONE)
        yield _View(whole, [app(Op.INDEX, whole, Lit(-1))], [front])


def base_pattern(value: Term, taken: set[str]) -> Term:
    """The pattern for a base case that was seen with this value."""
    if value.head is Op.CONS:
        return make_list([_variable("xyz", taken) for _ in range(value.spine)])
    if isinstance(value, App):
        return value.with_args(_variable("xyz", taken) for _ in value.args)
    return value


def _is_node(value: Term) -> bool:
    """Whether a field of a constructor holds a subtree, and not an item."""
    return value is NONE or is_constructor(value.head)


def _variable(letters: str, taken: set[str]) -> Var:
    return Var(claim(letters, taken))
