"""Revisions that interleave goals: on the way to one goal, act for the others too.

`fly` deletes rocket-at(?from), which `load` needs. That is a *threat*, and it suggests an
interleaved action: before each `fly`, do `load` at ?from for as long as that is of use. A *purpose*
says what is of use, such as that the cargo has a goal at the place that the rocket flies to:

    before fly(?from, ?to), while wanted(at(?c, ?to)), at(?c, ?from), rocket-at(?from)
        load(?c, ?from)

There is a revision for each threat and each purpose, and `practice.py` finds out which ones help.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import permutations, product

from refold.planning.data_types import DataTypes
from refold.planning.draft import Draft, InterleavedAction
from refold.planning.explanation import Explanation
from refold.planning.queries import Query
from refold.planning.revisions import (
    MAX_PREFERENCES,
    Revision,
    argument_rows,
    goal_preferences,
    goal_ranges,
)
from refold.planning.situation import wanted
from refold.planning.strips import Binding, Literal, Operator, OperatorLiteral
from refold.terms.program import claim


def interleavings(
    draft: Draft, types: DataTypes, harmless_only: bool = False, interfering: bool = False
) -> Iterator[Revision]:
    """Revisions that apply an operator wherever it is of use, before another deletes what it needs.

    They are for the pairs in which it threatens that other in turn if `interfering`, and else for
    the rest. For `harmless_only`, see `_is_harmless`.
    """
    # Several operators may threaten one precondition, as all the ways to leave a place do.
    groups: dict[tuple[OperatorLiteral, int], list[InterleavedAction]] = {}
    for main, extra in permutations(_used_operators(draft, types), 2):
        if any(_threats(extra, main, types)) != interfering:
            continue
        for deleted, needed in _threats(main, extra, types):
            if not needed.positive or extra.consumes(needed):
                continue
            binding = _renamed(extra, main, dict(zip(needed.args, deleted.args, strict=True)))
            purposes = [*_purposes(main, extra, binding, draft, types), ()]
            for number, purpose in enumerate(purposes):
                if not harmless_only or _is_harmless(main, extra, binding, purpose):
                    group = groups.setdefault((OperatorLiteral(extra.name, needed), number), [])
                    group.append(_interleaved(main, extra, binding, purpose, interfering))
    for group in groups.values():
        yield partial(_with_interleaved, group)
        if len(group) > 1:
            for interleaved in group:
                yield partial(_with_interleaved, [interleaved])


def batches(draft: Draft, seen: Sequence[Explanation], types: DataTypes) -> Iterator[Revision]:
    """Revisions that repeat an action for other goals, and then prefer those goals.

    A bus takes on more passengers, and delivers them next. Neither change is of use alone.
    """
    preferences = list(goal_preferences(draft, seen, types))[:MAX_PREFERENCES]
    for operator in _used_operators(draft, types):
        shared: Binding = {}  # the variables of what stays true, such as where the bus is
        for precondition in operator.preconditions:
            is_fluent = precondition.predicate in types.domain.fluents
            if is_fluent and not operator.consumes(precondition):
                shared |= {variable: variable for variable in precondition.variables}
        binding = _renamed(operator, operator, shared)
        for purpose in _purposes(operator, operator, binding, draft, types):
            again = partial(_with_interleaved, [_interleaved(operator, operator, binding, purpose)])
            for count in range(1, len(preferences) + 1):
                yield partial(_with_all, [again, *preferences[:count]])


def _used_operators(draft: Draft, types: DataTypes) -> list[Operator]:
    """The operators that the draft's explanations use."""
    used = {node.effect.operator for tree in draft.explanations for node in tree.nodes()}
    return [operator for operator in types.domain.operators if operator.name in used]


def _threats(one: Operator, other: Operator, types: DataTypes) -> Iterator[tuple[Literal, Literal]]:
    """Each effect of one operator, with a precondition of the other that it can make false."""
    for effect, needed in product(one.effects, other.preconditions):
        undone = OperatorLiteral(one.name, effect.negated())
        if types.overlap(undone, OperatorLiteral(other.name, needed)):
            yield effect, needed


def _renamed(extra: Operator, main: Operator, shared: Binding) -> Binding:
    """A variable for each parameter of the extra operator: a shared one of `main`, or a new one."""
    taken = set(main.parameters)
    return {p: shared.get(p) or claim([p], taken) for p in extra.parameters}


def _purposes(
    main: Operator, extra: Operator, binding: Binding, draft: Draft, types: DataTypes
) -> Iterator[Query]:
    """The reasons to do the extra action: it achieves a goal, or else its object has one left."""
    classes = [stage.goal_class for stage in draft.stages]
    goals = [e for e in extra.effects if types.classes[OperatorLiteral(extra.name, e)] in classes]
    if goals:
        for effect in goals:
            yield (wanted(effect.bound(binding)),)
        return
    given = {p: types.objects_for(main.name, p) for p in main.parameters}
    own = {v: types.objects_for(extra.name, p) for p, v in binding.items() if v not in given}
    for goal_class in classes:
        for args in argument_rows(list(goal_ranges(goal_class, types).values()), own | given):
            if own.keys() & args:
                yield (wanted(goal_class.literal._replace(args=args)),)


def _is_harmless(main: Operator, extra: Operator, binding: Binding, purpose: Query) -> bool:
    """Whether the extra action deletes only facts about the object that its purpose names.

    One that uses up a hand or a seat may leave none for the goal under way, and small problems
    need not show that.
    """
    own = {arg for condition in purpose for arg in condition.args} - set(main.parameters)
    deletions = [effect.bound(binding) for effect in extra.effects if not effect.positive]
    return all(own.intersection(deletion.args) for deletion in deletions)


def _interleaved(
    main: Operator, extra: Operator, binding: Binding, purpose: Query, interferes: bool = False
) -> InterleavedAction:
    """The extra action, to be done with `main` wherever it is applicable and has the purpose."""
    conditions = (*purpose, *extra.instance(binding).preconditions)
    return InterleavedAction(main.name, extra.action(binding), conditions, interferes)


def _with_interleaved(new: Iterable[InterleavedAction], draft: Draft) -> Draft:
    return replace(draft, interleaved=tuple(dict.fromkeys([*draft.interleaved, *new])))


def _with_all(revisions: Iterable[Revision], draft: Draft) -> Draft:
    for revise in revisions:
        draft = revise(draft)
    return draft
