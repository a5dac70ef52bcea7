"""The evaluator: strict, and with stacks of its own, so that only the budget limits recursion.

`work` holds what is left to do, and `values` the results so far. For `1 + 2`, with the tops on
the right:

    work                        values
    1 + 2
    apply +, 2, 1
    apply +                     1, 2
                                3

A name without a definition is an uninterpreted symbol. Applying it builds a term, and so does an
operator applied to that term: `g(1 + 2) + 1` gives `g(3) + 1`. Evaluation is stuck only when it
must branch on one.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum
from types import MappingProxyType

from refold.budget import Budget
from refold.evaluation.iteration import Iteration
from refold.primitives.application import apply_primitive
from refold.primitives.registry import builtin
from refold.terms.loops import LOOPS
from refold.terms.matching import Substitution, match
from refold.terms.program import Definition, Program
from refold.terms.term import (
    FALSE,
    OMEGA,
    TRUE,
    App,
    Head,
    Lit,
    Op,
    Sym,
    Term,
    Var,
    is_constructor,
    subterms,
)
from refold.terms.values import Refused, Symbolic, equal, is_value, truth
from refold.terms.walk import name_of


class Cause(Enum):
    UNDEFINED = "reaches Ω"
    NO_EQUATION = "matches no equation"
    UNINTERPRETED = "has no definition"
    REFUSED = "has no result"


class Stuck(Exception):
    """Evaluation cannot go on at `term`."""

    def __init__(self, cause: Cause, term: Term, reason: str = "") -> None:
        super().__init__(cause, term, reason)
        self.cause, self.term, self.reason = cause, term, reason


Observer = Callable[[Term, Term | None], None]
"""Told of each call to a definition: once as it starts, and again with its value."""

Meanings = Mapping[Head, Callable[[tuple[Term, ...]], Term]]
"""What a caller makes of names that have no definition, such as a planning domain's actions."""


class _Next(Enum):
    APPLY = "the arguments are on the value stack"
    BRANCH = "the first argument is on the value stack"
    RETURN = "the call's value is on the value stack"
    LOOP = "the arguments after the lambda are on the value stack"


_APPLY, _BRANCH, _RETURN = _Next.APPLY, _Next.BRANCH, _Next.RETURN
_IF, _AND, _CALL, _OMEGA = Op.IF, Op.AND, Op.CALL, Op.OMEGA  # looking them up in Op is slow
_WRONG_ARITY = "the number of arguments is wrong"
_LAZY = frozenset({Op.IF, Op.AND, Op.OR})
_Work = list[tuple[Term, Substitution, _Next | Iteration | None]]
"""What is left to do. With None, the term is to be evaluated. An `Iteration` waits for a value."""


def evaluate(
    term: Term,
    program: Program,
    budget: Budget,
    observe: Observer | None = None,
    meanings: Meanings = MappingProxyType({}),
) -> Term:
    """The value of a term. Raises `Stuck`, or `Exhausted` when the budget runs out."""
    functions = program.functions
    plain_is_value = not program.defines_a_constructor
    work: _Work = [(term, {}, None)]
    values: list[Term] = []
    while work:
        term, bound, next_step = work.pop()
        head = term.head
        if next_step is None:
            if head is None:
                values.append(bound.get(term, term))
                if type(term) is Sym and (f := functions.get(term.name)) and not f.arity:
                    values.pop()
                    work.append((App(term.name), bound, _APPLY))
            elif head in _LAZY:
                work += (term, bound, _BRANCH), (term.args[0], bound, None)
            elif plain_is_value and term.plain:
                values.append(term)
            elif head in LOOPS:
                work.append((term, bound, _Next.LOOP))
                work += [(arg, bound, None) for arg in term.args[:0:-1]]
            else:
                work.append((term, bound, _APPLY))
                for arg in term.args[::-1]:
                    work.append((arg, bound, None))
        elif next_step is _APPLY:
            budget.spend(2)
            split = len(values) - len(term.args)
            args = tuple(values[split:])
            del values[split:]
            if head is _CALL and not args[0].args and (name := name_of(args[0])) is not None:
                head, args = name, args[1:]
            assert head is not None
            definition = functions.get(head) if type(head) is str else None
            if definition is None or (not args and definition.arity):
                meaning = meanings.get(head)
                values.append(meaning(args) if meaning else _apply(head, args, budget))
                continue
            if observe:
                observe(App(head, args), None)
                work.append((App(head, args), bound, _RETURN))
            body, bound = _select(definition, args, budget)
            work.append((body, bound, None))
        elif next_step is _BRANCH:
            budget.spend()
            test = values[-1]
            holds = test is TRUE or (test is not FALSE and _decide(test))
            if head is _IF:
                values.pop()
                work.append((term.args[1 if holds else 2], bound, None))
            elif holds == (head is _AND):  # the first operand does not decide the `and` or `or`
                values.pop()
                work.append((term.args[1], bound, None))
        elif next_step is not _RETURN:
            budget.spend(2)
            _go_round(term, bound, next_step, work, values)
        elif observe:
            observe(term, values[-1])
    return values[0]


def _go_round(
    loop: Term, bound: Substitution, step: _Next | Iteration, work: _Work, values: list[Term]
) -> None:
    """Starts a loop, or takes the value of its body. Then its next round, or its result, is due."""
    last = values.pop()
    try:
        if isinstance(step, Iteration):
            step.take(last)
        else:
            step = Iteration(loop, last, bound, values.pop() if loop.head is Op.FOLD else OMEGA)
        scope = step.next_scope()
    except Symbolic:
        raise Stuck(Cause.UNINTERPRETED, last) from None
    except Refused as refusal:
        raise Stuck(Cause.REFUSED, loop, str(refusal)) from None
    if scope is None:
        values.append(step.result)
    else:
        work += (loop, bound, step), (step.body, scope, None)


def value_within(steps: int, term: Term, program: Program, budget: Budget) -> Term | None:
    """The value of a term, or None if it has none or needs more steps than these."""
    with budget.at_most(steps), suppress(Stuck):
        return evaluate(term, program, budget)
    return None


def uninterpreted(value: Term, program: Program) -> Term | None:
    """The innermost symbol that keeps a value from being data."""
    unknown: list[Term] = []
    for node in subterms(value):
        name = name_of(node)
        is_undefined = name and not is_constructor(name) and name not in program.functions
        if is_undefined or isinstance(node, Var):
            unknown.append(node)
    applied = [n for n in unknown if isinstance(n, App) and not builtin(str(n.head))]
    return next(iter(applied or unknown), None)


def _apply(head: str | Op, args: tuple[Term, ...], budget: Budget) -> Term:
    """The value of a call that has no definition: a primitive's result, or the call itself."""
    if head is _OMEGA:
        raise Stuck(Cause.UNDEFINED, OMEGA)
    if head is _CALL:
        if is_value(args[0]):
            raise Stuck(Cause.REFUSED, App(head, args), "only a function can be called")
        return App(head, args)
    if isinstance(head, str):
        function = builtin(head)
        if function is None:
            return App(head, args)
        if len(args) not in function.arity:
            raise Stuck(Cause.REFUSED, App(head, args), _WRONG_ARITY)
    try:
        return apply_primitive(head, args, budget)
    except Refused as refusal:
        raise Stuck(Cause.REFUSED, App(head, args), str(refusal)) from None


def _select(
    definition: Definition, args: tuple[Term, ...], budget: Budget
) -> tuple[Term, Substitution]:
    """The body of the first equation that matches, and the values of its variables."""
    if len(args) != definition.arity:
        raise Stuck(Cause.REFUSED, App(definition.name, args), _WRONG_ARITY)
    for equation in definition.equations:
        budget.spend(2)
        if (bound := match(equation.patterns, args, _matches_anyway)) is not None:
            return equation.body, bound
    raise Stuck(Cause.NO_EQUATION, App(definition.name, args))


def _matches_anyway(pattern: Term, value: Term) -> bool:
    """Whether a value equals a pattern that is another term, as 1.0 does 1."""
    if not (is_value(value) or isinstance(value, Sym)):
        raise Stuck(Cause.UNINTERPRETED, value)
    return isinstance(pattern, Lit) and isinstance(value, Lit) and equal(pattern, value)


def _decide(condition: Term) -> bool:
    try:
        return truth(condition)
    except Symbolic:
        raise Stuck(Cause.UNINTERPRETED, condition) from None
