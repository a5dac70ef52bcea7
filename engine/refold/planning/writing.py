"""Step 3: the initial programs, with the situation variable, and a strategy made of their limits.

Each kind of goal gets a function, with a case for each method. A sub-goal of another kind is a
call. One of the same kind is written out as deep as the plans went, and Ω stands for the rest.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from refold.planning.data_types import Kind
from refold.planning.draft import Chore, Draft, Manner, Stage
from refold.planning.explanation import Explanation, Slot
from refold.planning.methods import Experience, Method
from refold.planning.queries import Query
from refold.planning.recursion import in_sequence
from refold.planning.scheme import Scheme, any_of
from refold.planning.situation import goal, wanted
from refold.planning.strategy import Structure
from refold.planning.strips import MAIN, Action, Row, is_variable
from refold.planning.vocabulary import (
    HOLDS,
    IN_TURN,
    ORDERED,
    SOLVED,
    S,
    Values,
    arguments,
    template,
)
from refold.terms.spelling import drop
from refold.terms.term import NIL, NONE, OMEGA, TRUE, Lit, Op, Term, Var, app

_MAX_DEPTH = 3

Steps = Callable[[Values, Term], Term]
"""What to do, for the variables' values and a situation."""
Case = tuple[Term, Term]
"""A test, and what to do if it passes."""
Deeper = Callable[[Container[Slot], Sequence[Term], Term], Term]
"""Writes out a sub-goal of the same kind, from what plans did for these preconditions."""


class Writer:
    def __init__(self, draft: Draft, experience: Experience) -> None:
        self._types, self.scheme = experience.types, Scheme(experience.types.domain)
        self._methods = {kind: _guarded(own, draft) for kind, own in experience.methods.items()}
        self.functions = {kind: self.scheme.name("get", self._noun(kind)) for kind in self._methods}
        self._chores = [(chore, self._chore(chore)) for chore in draft.chores]
        self._experience = experience
        for kind, name in self.functions.items():
            values = self.scheme.values(kind.literal.args)
            body = self._achieve(kind, experience.nodes, _MAX_DEPTH, values, S)
            self.scheme.define(name, [*values.values(), S], body)
        stages = [self._stage(stage) for stage in draft.stages if stage.kind in self.functions]
        self.scheme.repeat(MAIN, [S], app(SOLVED, S), in_sequence([S, *stages]))

    def _noun(self, kind: Kind) -> str:
        """The predicate, with what tells the kind from others of that predicate."""
        own = kind.literal
        others = [other for other in self._methods if other != kind and other.literal.is_like(own)]
        shared = {c.predicate for other in others for c in self._types.guard(other, other.literal)}
        sorts = [c.predicate for c in self._types.guard(kind, own) if c.predicate not in shared]
        words = [sort.split()[-1] for sort in sorts[:1] if others]
        return " ".join([*words, *([] if own.positive else ["no"]), own.predicate])

    def _achieve(
        self, kind: Kind, nodes: Sequence[Explanation], depth: int, values: Values, s: Term
    ) -> Term:
        """`nodes` are what plans did at this depth."""
        methods = self._methods[kind] if nodes and depth else []
        cases: list[Case] = [
            (app(HOLDS, self.scheme.vocabulary.literal(kind.literal, values), s), s)
        ]

        def deeper(places: Container[Slot], args: Sequence[Term], s: Term) -> Term:
            below = [
                b for n in nodes for c, b in n.subgoals if Slot(n.effect.operator, c) in places
            ]
            inner = dict(zip(kind.literal.args, args, strict=True))
            return self._achieve(kind, below, depth - 1, inner, s)

        steps = [method for method in methods if self._experience.moves.step(method.effect)]
        if steps and (Manner.STEPWISE, kind) in self._experience.manners:
            methods = [method for method in methods if method not in steps]
            cases += self._stepwise(kind, steps, deeper, values, s)
        cases += self._cases(kind, methods, deeper, values, s)
        return _first_of(cases if cases[1:] else [*cases, (TRUE, OMEGA)])

    def _stepwise(
        self, kind: Kind, methods: Sequence[Method], deeper: Deeper, values: Values, s: Term
    ) -> Iterator[Case]:
        """Reach the last stop. Only there does a helper see to what the last step needs."""
        head, own = kind.literal.args, self.scheme.values(kind.literal.args)
        body = _first_of([*self._cases(kind, methods, None, own, S)])
        helper = self.scheme.helper(["step", self._noun(kind)], [*own.values(), S], body)
        path = self._experience.moves.path(kind)
        places = [Slot(move.effect.operator, move.before) for move in path]
        for stop, alike in groupby(self._experience.approaches(kind), key=lambda pair: pair[0]):
            chosen, queries = _others(stop.args, head), [query for _, query in alike]
            select = self.scheme.selector(
                ["stop_before"], chosen, queries, head, Structure.SEQUENCE
            )
            args = arguments(stop.args, {**values, **_parts(choice := select(values, s), chosen)})
            yield choice, app(helper, *arguments(head, values), deeper(places, args, s))

    def _cases(
        self, kind: Kind, methods: Sequence[Method], deeper: Deeper | None, values: Values, s: Term
    ) -> Iterator[Case]:
        for method, alike in groupby(methods, key=lambda m: replace(m, conditions=())):
            yield self._case(kind, method, [m.conditions for m in alike], deeper, values, s)

    def _case(
        self,
        kind: Kind,
        method: Method,
        queries: Sequence[Query],
        deeper: Deeper | None,
        values: Values,
        s: Term,
    ) -> Case:
        """When a method applies, and what it does."""
        head, operator = kind.literal.args, method.action.name
        early = [v for subgoal in method.subgoals for v in subgoal.literal.variables]
        chosen = _others([*early, *(() if method.late else method.action.args)], head)
        recursions = sum(subgoal.kind == kind for subgoal in method.subgoals) if deeper else 0

        def steps(values: Values, s: Term) -> Term:
            done = []
            for subgoal in method.subgoals:
                args = arguments(subgoal.literal.args, values)
                if deeper and subgoal.kind == kind:
                    done.append(deeper([Slot(operator, subgoal.precondition)], args, s))
                else:
                    done.append(app(self.functions[subgoal.kind], *args, s))
                s = done[-1] if recursions < 2 else s
            last = self._finish(method, values, s)
            return last if recursions < 2 else app(IN_TURN, *done, last)

        if not chosen:
            tests = (app(HOLDS, self.scheme.query(query, values), s) for query in queries)
            return any_of(tests), steps(values, s)
        name = (
            ["for", operator] if chosen[1:] else [chosen[0], "of"] if head else ["the", chosen[0]]
        )
        structure = Structure.SEQUENCE if recursions else None
        choice = self.scheme.selector(name, chosen, queries, head, structure)(values, s)
        if recursions or not chosen[1:]:
            return choice, steps({**values, **_parts(choice, chosen)}, s)
        return choice, self._unpacking(operator, choice, chosen, steps, values, s)

    def _unpacking(
        self, operator: str, choice: Term, chosen: Row, steps: Steps, values: Values, s: Term
    ) -> Term:
        """A helper takes the chosen objects' tuple apart, and so gives them names."""
        own = self.scheme.values([*values, *chosen])
        parameters = [*arguments(tuple(values), own), template(chosen, own), S]
        helper = self.scheme.helper(["by", operator], parameters, steps(own, S))
        return app(helper, *values.values(), choice, s)

    def _finish(self, method: Method, values: Values, s: Term) -> Term:
        action, late = method.action, method.late
        operator = self._types.domain.operator[action.name]
        binding = operator.binding(action.args)
        for chore, steps in self._chores:
            if chore.spoils and chore.operator == action.name:
                s = steps(dict(zip(binding, arguments(action.args, values), strict=True)), s)
                kept = {
                    binding.get(v)
                    for c in (method.effect.literal, *chore.conditions)
                    for v in c.args
                }
                values = {name: value for name, value in values.items() if name in kept}
                needs = (c.bound(binding) for c in operator.preconditions)
                late = tuple(c for c in needs if not kept.issuperset(c.variables))
        if not late:
            return self._act(action, values, s)
        own = self.scheme.values(v for v in values if v in action.args)
        chosen = _others(action.args, own)
        choice = self.scheme.selector(["rest_of", action.name], chosen, [late], own)(own, S)
        body = self._act(action, own | _parts(choice, chosen), S)
        helper = self.scheme.helper(["do", action.name], [*own.values(), S], body)
        return app(helper, *arguments(tuple(own), values), s)

    def _act(self, action: Action, values: Values, s: Term) -> Term:
        """With the action's chores."""
        parameters = self._types.domain.operator[action.name].parameters
        given = dict(zip(parameters, arguments(action.args, values), strict=True))
        own = [
            (c.action.name, steps)
            for c, steps in self._chores
            if c.operator == action.name and not c.spoils
        ]
        before = [steps(given, S) for name, steps in own if name != action.name]
        after = [steps(given, S) for name, steps in own if name == action.name]
        return in_sequence([s, *before, self.scheme.vocabulary.action(action, values, S), *after])

    def _chore(self, chore: Chore) -> Steps:
        scheme, action, query = self.scheme, chore.action, chore.conditions
        parameters = self._types.domain.operator[chore.operator].parameters
        own = scheme.values(p for p in parameters if any(p in c.args for c in query))
        chosen, name = _others(action.args, own), scheme.name("all", action.name)
        choice = scheme.selector(["next", action.name], chosen, [query], own, Structure.SET)(own, S)
        step = scheme.vocabulary.action(action, own | _parts(choice, chosen), S)
        scheme.repeat(name, [*own.values(), S], app(Op.EQ, choice, NONE), *own.values(), step)
        return lambda values, s: app(name, *arguments(tuple(own), values), s)

    def _stage(self, stage: Stage) -> Term:
        scheme, kind, literal = self.scheme, stage.kind, stage.kind.literal
        head, noun, guard = literal.args, self._noun(kind), self._types.guard(kind, literal)
        name = scheme.name("all", noun)

        def achieve(choice: Term) -> Term:
            return app(self.functions[kind], *_parts(choice, head).values(), S)

        if stage.order:
            (key, link, source), rest = stage.order, Var(scheme.name("goals"))
            first = app(Op.INDEX, rest, Lit(0))
            scheme.repeat(name, [rest, S], app(Op.EQ, rest, NIL), drop(rest), achieve(first))
            query, edges = (
                scheme.query((goal(literal), *guard, *source), {}),
                scheme.vocabulary.link(link),
            )
            body = app(ORDERED, template(head, {}), query, Lit(key), edges, S)
            scheme.structures[goals := scheme.helper([noun, "in_order"], [S], body)] = (
                Structure.LIST
            )
            return app(name, app(goals, S), S)
        queries = [(wanted(literal), *guard, *query) for query in (*stage.preferences, ())]
        choice = scheme.selector(["next", noun], head, queries, (), Structure.SET)({}, S)
        scheme.repeat(name, [S], app(Op.EQ, choice, NONE), achieve(choice))
        return app(name, S)


def _first_of(cases: Sequence[Case]) -> Term:
    """The last case needs no test."""
    *tested, (_, body) = cases
    for test, then in reversed(tested):
        body = app(Op.IF, test, then, body)
    return body


def _guarded(methods: Sequence[Method], draft: Draft) -> list[Method]:
    for effect, guard in draft.guards:
        resort = [method for method in methods if method.effect == effect]
        kept = [
            replace(m, conditions=(*m.conditions, guard)) if m in resort else m for m in methods
        ]
        methods = kept + resort
    return list(methods)


def _others(args: Iterable[str], known: Container[str]) -> Row:
    return tuple(dict.fromkeys(arg for arg in args if is_variable(arg) and arg not in known))


def _parts(choice: Term, chosen: Row) -> dict[str, Term]:
    if not chosen[1:]:
        return dict.fromkeys(chosen, choice)
    return {variable: app(Op.INDEX, choice, Lit(i)) for i, variable in enumerate(chosen)}
