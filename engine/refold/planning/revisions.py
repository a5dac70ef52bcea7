"""Changes to a draft that may avoid a dead end, or shorten its plans. Practice decides on each.

A plan for one goal cannot show what that goal does to the others. So these are proposed from the
domain's own relations: an order for the goals, chores before a step, and guards on a choice.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import combinations, permutations, product

from refold.planning.data_types import DataTypes, Kind, Members
from refold.planning.draft import Chore, Draft, Manner, Manners, Order, Stage
from refold.planning.explanation import Explanation, Slot
from refold.planning.methods import Experience, Method, Regression
from refold.planning.queries import FROM, TO, Binding, Query
from refold.planning.situation import goal, wanted
from refold.planning.strips import EQUAL, Action, Literal, Operator, Row
from refold.terms.program import claim

Revision = Callable[[Draft], Draft]

_PREFERENCES = 6
_KEY = "?Key"


def goal_orders(draft: Draft, types: DataTypes) -> Iterator[Revision]:
    """One kind of goal before or after the others, or its goals in the order of a relation."""
    kinds = [stage.kind for stage in draft.stages]
    asked = {kind.literal.predicate for kind in kinds if kind.literal.positive}
    for kind in kinds:
        for key, members, source in _keys(kind, types):
            for predicate in (p for p in types.domain.predicates if len(p.types) == 2):
                if all(members & types.column(predicate, i) for i in (0, 1)):
                    for ends in (FROM, TO), (TO, FROM):
                        edge = Literal(predicate.name, ends)
                        for link in [goal(edge)] * (predicate.name in asked) + [edge]:
                            order = Order(key, ((link,),), source)
                            yield partial(_restaged, Stage(kind, order=order))
    for kind, first in product(kinds if kinds[1:] else (), (True, False)):
        yield partial(_moved, kind, first)


def shortcuts(draft: Draft, seen: Iterable[Explanation], types: DataTypes) -> Iterator[Revision]:
    """Goals first that are near, or can be achieved as one of the short plans was."""
    experience = Experience(draft.explanations, (), types)
    for stage in draft.stages:
        trees = (tree for tree in seen if types.kinds[tree.effect] == stage.kind)
        regressed = (Regression(tree, experience).conditions() for tree in trees)
        queries = {frozenset(query): query for query in regressed}
        for query in list(queries.values())[:_PREFERENCES]:
            yield partial(_preferring, stage.kind, query)


def manners(experience: Experience, kinds: Container[Kind]) -> Iterator[Revision]:
    """Each manner that could make a difference to one of these kinds."""
    options: list[Manners] = []
    for kind in (kind for kind in experience.methods if kind in kinds):
        path, effects = experience.moves.path(kind), filter(experience.subgoals, kind.achievers)
        stepwise, cautious = (Manner.STEPWISE, kind), (Manner.CAUTIOUS, kind)
        options += [
            ((Manner.THOROUGH, effect),) for effect in effects if effect in experience.effects
        ]
        options += [(stepwise,)] if any(experience.subgoals(m.effect)[1:] for m in path) else []
        options += [(cautious,), (stepwise, cautious)] if any(m.gates for m in path) else []
    return (
        partial(_with_manners, new) for new in options if set(new).isdisjoint(experience.manners)
    )


def chores(
    draft: Draft, types: DataTypes, harmless: bool = False, spoiling: bool = False
) -> Iterator[Revision]:
    """Before one operator deletes what another needs, apply that other wherever it is of use.

    A harmless chore changes only what is about its goal's object. One that uses up a hand or a
    seat may leave none for the goal under way, and small problems need not show that.
    """
    alike: dict[tuple[Slot, int], list[Chore]] = {}
    for step, other in permutations(_used(draft, types), 2):
        spoils = any(_threats(other, step, types))
        for lost, needed in _threats(step, other, types) if spoils == spoiling else ():
            if needed.positive and needed.negated() not in other.effects:
                shared = dict(zip(needed.args, lost.args, strict=True))
                for number, (chore, is_harmless) in enumerate(
                    _chores(step, other, shared, draft, types)
                ):
                    if is_harmless or not harmless:
                        alike.setdefault((Slot(other.name, needed), number), []).append(
                            replace(chore, spoils=spoils)
                        )
    for group in alike.values():
        yield partial(_with_chores, group)
        yield from (partial(_with_chores, [chore]) for chore in group if group[1:])


def batches(draft: Draft, seen: Iterable[Explanation], types: DataTypes) -> Iterator[Revision]:
    """Do an action again for other goals, and take those goals next. Neither is of use alone."""
    preferences = list(shortcuts(draft, seen, types))
    for operator in _used(draft, types):
        changing = (c for c in operator.preconditions if c.predicate in types.domain.fluents)
        shared = {
            v: v for c in changing if c.negated() not in operator.effects for v in c.variables
        }
        for chore, _ in list(_chores(operator, operator, shared, draft, types))[:-1]:
            for count in range(1, 1 + min(len(preferences), _PREFERENCES)):
                yield partial(_all_of, [partial(_with_chores, [chore]), *preferences[:count]])


def _used(draft: Draft, types: DataTypes) -> list[Operator]:
    used = {node.effect.operator for tree in draft.explanations for node in tree.nodes()}
    return [operator for operator in types.domain.operators if operator.name in used]


def _chores(
    step: Operator, other: Operator, shared: Binding, draft: Draft, types: DataTypes
) -> Iterator[tuple[Chore, bool]]:
    """One for each purpose, with whether it is harmless. The last has no purpose."""
    taken = set(step.parameters)
    names = {p: shared.get(p) or claim([p], taken) for p in other.parameters}
    action = Action(other.name, tuple(names.values()))
    possible = tuple(c.bound(names) for c in other.preconditions)
    deleted = [e.bound(names) for e in other.effects if not e.positive]
    for purpose in _purposes(step, other, names, draft, types):
        about = {v for c in purpose for v in c.args} - set(step.parameters)
        is_harmless = all(about & set(c.args) for c in deleted)
        yield Chore(step.name, action, (*purpose, *possible)), is_harmless


def restraints(experience: Experience, blamed: Container[str]) -> Iterator[Revision]:
    """A method is a last resort, except where one of its sub-goals holds already."""
    for effect, method in _choices(experience, blamed).items():
        yield from (partial(_with_guard, effect, subgoal.literal) for subgoal in method.subgoals)


def guards(draft: Draft, experience: Experience, blamed: Container[str]) -> Iterator[Revision]:
    """A further condition on the goal to take next, or on the methods of these operators."""
    types = experience.types
    for stage in draft.stages:
        for literal in _literals(_variables(stage.kind, types), draft, types):
            yield partial(_preferring, stage.kind, (literal,))
    for effect, method in _choices(experience, blamed).items():
        members = (
            types.members(effect.operator, p) for p in experience.operator(effect).parameters
        )
        for literal in _literals(dict(zip(method.action.args, members, strict=True)), draft, types):
            yield partial(_with_guard, effect, literal)


def _choices(experience: Experience, blamed: Container[str]) -> dict[Slot, Method]:
    """The effects of these operators that have a rival, or leave an object to be chosen."""
    return {
        method.effect: method
        for kind, methods in experience.methods.items()
        for method in methods
        if method.action.name in blamed
        and (
            set(method.action.args) != set(kind.literal.args)
            or any(other.effect != method.effect for other in methods)
        )
    }


def _threats(one: Operator, other: Operator, types: DataTypes) -> Iterator[tuple[Literal, Literal]]:
    """Each effect of one operator that can undo a precondition of the other."""
    for lost, needed in product(one.effects, other.preconditions):
        if types.overlap(Slot(one.name, lost.negated()), Slot(other.name, needed)):
            yield lost, needed


def _keys(kind: Kind, types: DataTypes) -> Iterator[tuple[str, Members, Query]]:
    """The goals' arguments, and then the objects that a fixed relation gives for one of those."""
    variables = _variables(kind, types)
    yield from ((name, members, ()) for name, members in variables.items())
    fixed = (p for p in types.domain.predicates if p.name not in types.domain.fluents)
    pairs = (p for p in fixed if len(p.types) == 2)
    for predicate, (name, members), own in product(pairs, variables.items(), (0, 1)):
        if members & types.column(predicate, own) and types.is_function(predicate.name, (own,)):
            source = Literal(predicate.name, (_KEY, name) if own else (name, _KEY))
            yield _KEY, types.column(predicate, 1 - own), (source,)


def _variables(kind: Kind, types: DataTypes) -> dict[str, Members]:
    effect = kind.achievers[0]
    members = (types.members(effect.operator, arg) for arg in effect.literal.args)
    return dict(zip(kind.literal.args, members, strict=True))


def _purposes(
    step: Operator, other: Operator, names: dict[str, str], draft: Draft, types: DataTypes
) -> Iterator[Query]:
    """That a chore achieves a goal, or is about an object with a goal left; or no reason at all."""
    own = {name: types.members(other.name, p) for p, name in names.items()}
    own = {name: members for name, members in own.items() if name not in step.parameters}
    given = {p: types.members(step.name, p) for p in step.parameters}
    kinds = [stage.kind for stage in draft.stages]
    effects = [e for e in other.effects if types.kinds[Slot(other.name, e)] in kinds]
    yield from ((wanted(effect.bound(names)),) for effect in effects)
    for kind in () if effects else kinds:
        for args in _fillings(list(_variables(kind, types).values()), own | given):
            if own.keys() & args:
                yield (wanted(kind.literal._replace(args=args)),)
    yield ()


def _literals(variables: dict[str, Members], draft: Draft, types: DataTypes) -> Iterator[Literal]:
    for a, b in combinations(variables, 2):
        if variables[a] & variables[b]:
            yield Literal(EQUAL, (a, b), positive=False)
    asked = {stage.kind.literal.predicate for stage in draft.stages}
    for predicate in types.domain.predicates:
        for args in _fillings([types.of_type(column[0]) for column in predicate.types], variables):
            atom = Literal(predicate.name, args)
            for literal in (atom, goal(atom), wanted(atom)) if predicate.name in asked else (atom,):
                yield from (literal.negated(), literal) if variables.keys() & args else ()


def _fillings(columns: Sequence[Members], variables: dict[str, Members]) -> Iterator[Row]:
    """Arguments for a predicate: up to two of the variables, and any object for the others."""
    options = (
        [*(name for name, members in variables.items() if members & column), f"?Any{number}"]
        for number, column in enumerate(columns, 1)
    )
    fillings = (args for args in product(*options) if len(set(args)) == len(args))
    return (args for args in fillings if sum(arg in variables for arg in args) <= 2)


def _all_of(revisions: Iterable[Revision], draft: Draft) -> Draft:
    return reduce(lambda revised, revise: revise(revised), revisions, draft)


def _restaged(new: Stage, draft: Draft) -> Draft:
    return replace(draft, stages=tuple(new if s.kind == new.kind else s for s in draft.stages))


def _moved(kind: Kind, first: bool, draft: Draft) -> Draft:
    return replace(
        draft, stages=tuple(sorted(draft.stages, key=lambda s: (s.kind == kind) != first))
    )


def _preferring(kind: Kind, query: Query, draft: Draft) -> Draft:
    (earlier,) = (stage.preferences for stage in draft.stages if stage.kind == kind)
    return _restaged(Stage(kind, tuple(dict.fromkeys([*earlier, query]))), draft)


def _with_manners(new: Manners, draft: Draft) -> Draft:
    return replace(draft, manners=(*draft.manners, *new))


def _with_chores(new: Iterable[Chore], draft: Draft) -> Draft:
    return replace(draft, chores=tuple(dict.fromkeys([*draft.chores, *new])))


def _with_guard(effect: Slot, literal: Literal, draft: Draft) -> Draft:
    return replace(draft, guards=tuple(dict.fromkeys([*draft.guards, (effect, literal)])))
