"""The loops for results that no Python expression builds, or none that reads well.

dicts.totals([(x[0], x[1]) for x in xs])        totals = {}
                                                for x in xs:
                                                    totals[x[0]] = totals.get(x[0], 0) + x[1]

A comprehension becomes such a loop too, if it has three cases or repeats a long expression.
"""

from collections.abc import Callable

from refold.languages.python.writing.constructs import (
    PASS,
    Locals,
    Py,
    always_evaluated,
    block,
    each,
    for_each,
    leaves,
    occurrences,
    on_leaves,
    operations,
    when,
)
from refold.languages.python.writing.factorising import factorising_expression, factorising_loop
from refold.languages.python.writing.monoids import LISTS, is_single, single
from refold.languages.python.writing.states import added
from refold.terms.matching import substitute
from refold.terms.term import NIL, NONE, TRUE, App, Lit, Op, Term, app
from refold.terms.walk import rewrite, variables

_COLLECTING = "dicts.grouped", "dicts.totals", "int.prime_factors", "lists.unique_by", Op.FOLD
_MOST_CASES = 2
_LONGEST_REPEATED = 2
"""The most operations in an expression that a comprehension may have twice."""


def collected(term: Term, new: Locals) -> tuple[Term, Term] | None:
    """The statements that work out a term, and the variable for it. None if it needs none."""
    start: Term
    match term:
        case App("lists.unique_by", (items, App(Op.LAMBDA, (target, key)))):
            seen, result = new.new("seen"), new.new("result")
            keep = block(app(Py.INCLUDE, seen, key), app(Py.APPEND, result, target))
            loop = for_each(target, items, when(app(Op.NOT_IN, key, seen), keep))
            return block(_start(seen, App(Op.SET)), _start(result, NIL), loop), result
        case App("int.prime_factors", (number,)):
            return factorising_loop(number, new)
        case App("dicts.grouped", (pairs,)):
            result, start = new.new("groups"), App(Op.DICT)
            loop = _for_pairs(
                pairs, new, lambda k, v: app(Py.APPEND, app("setdefault", result, k), v)
            )
        case App("dicts.totals", (pairs,)):
            result, start = new.new("totals"), App(Op.DICT)
            loop = _for_pairs(pairs, new, lambda k, v: _set(result, k, _total(result, k, v)))
        case App("dict", (pairs,)) if _is_unwieldy(pairs) or _has_several_parts(pairs):
            result, start = new.new("result"), App(Op.DICT)
            loop = _for_pairs(
                pairs, new, lambda k, v: _by_cases(v, lambda own: _set(result, k, own))
            )
            loop = rewrite(loop, _as_update)
        case App("sum", (App(Py.EACH, (element, *_)) as items,)) if _is_unwieldy(items):
            result, start = new.new("total"), Lit(0)
            loop = _for(items, _by_cases(element, lambda own: _increase(result, own)))
        case _ if _has_several_parts(term):
            result, parts = new.new("result"), LISTS.operands(term)
            start = parts.pop(0) if is_single(parts[0]) else NIL
            loop = appending(LISTS.joined(parts), result)
        case _ if _is_unwieldy(term):
            result, start = new.new("result"), NIL
            loop = appending(term, result)
        case _:
            return None
    return block(_start(result, start), loop), result


def appending(items: Term, result: Term) -> Term:
    """Statements that add the items to the list `result`."""
    match items:
        case App(Py.EACH, (element, *_)):
            return _for(items, _by_cases(element, lambda own: added(single(own), result)))
        case App("sum", (App(Py.EACH, (part, *_)) as outer, App(Op.NIL))):
            return _for(outer, appending(part, result))
        case App(Op.IF, (test, then, otherwise)):
            return when(test, appending(then, result), appending(otherwise, result))
        case App(Op.CONS | Op.SPLICE | Op.ADD) if len(parts := LISTS.operands(items)) > 1:
            return block(*(appending(part, result) for part in parts))
    return added(items, result)


def as_expression(term: Term, new: Locals) -> Term:
    """A slower expression for a call that needs a loop, where no statement can stand."""
    match term:
        case App("int.prime_factors", (number,)):
            return factorising_expression(number, new)
        case App("dicts.grouped" | "dicts.totals" as name, (pairs,)):
            key, other, value = map(new.new, ("key", "other", "value"))
            values = each(value, app(Op.TUPLE, other, value), pairs, app(Op.EQ, other, key))
            entry = app(Op.TUPLE, key, values if name == "dicts.grouped" else app("sum", values))
            return app("dict", each(entry, app(Op.TUPLE, key, new.new()), pairs))
        case App("lists.unique_by", (items, App(Op.LAMBDA, (target, key)))):
            i = new.new("i")
            others: dict[Term, Term] = {own: new.new("other") for own in variables(target)}
            before = app(Op.SLICE, items, NONE, i, NONE)
            keys = each(substitute(key, others), substitute(target, others), before)
            numbered = app(Op.TUPLE, i, target), app("enumerate", items)
            return each(target, *numbered, app(Op.NOT_IN, key, keys))
    return term


def _is_unwieldy(items: Term) -> bool:
    """Whether it is a comprehension that would read better as a loop, or that has to be one."""
    if items.head is not Py.EACH:
        return False
    element, target = items.args[:2]
    own = set(variables(target))
    parts = [part for part in always_evaluated(element) if not own.isdisjoint(variables(part))]
    if any(part.head in _COLLECTING for part in parts):
        return True
    if any(_has_many_cases(part) for part in (element, *element.args[1:2])):
        return True
    repeated = (part for part in parts if occurrences(part, element) > 1)
    return any(operations(part) > _LONGEST_REPEATED for part in repeated)


def _has_several_parts(items: Term) -> bool:
    """Whether it joins lists in a loop, and has further parts before, after or inside that."""
    parts = LISTS.operands(items)
    for part in parts:
        match part:
            case App("sum", (App(Py.EACH, (element, *_)), App(Op.NIL))):
                return len(parts) > 1 or element.head is Op.IF or len(LISTS.operands(element)) > 1
    return False


def _is_written_in_parts(items: Term) -> bool:
    """Whether it joins lists of which one is a single item, or depends on a test."""
    parts = LISTS.operands(items)
    return len(parts) > 1 and any(is_single(part) or part.head is Op.IF for part in parts)


def _has_many_cases(term: Term) -> bool:
    return len(list(leaves(term))) > _MOST_CASES


def _by_cases(value: Term, statement: Callable[[Term], Term]) -> Term:
    """The statement on a value, or on each of its cases in an `if` if it has many."""
    return on_leaves(value, statement, when) if _has_many_cases(value) else statement(value)


def _for(comprehension: Term, step: Term) -> Term:
    """The loop of a comprehension, around a statement."""
    _, target, source, test = comprehension.args
    return for_each(target, source, step if test is TRUE else when(test, step))


def _for_pairs(pairs: Term, new: Locals, step: Callable[[Term, Term], Term]) -> Term:
    """A loop that takes a step for each key and value."""
    match pairs:
        case App(Py.EACH, (App(Op.TUPLE, (key, value)), *_)):
            return _for(pairs, step(key, value))
        case App("sum", (App(Py.EACH, (part, *_)) as parts, App(Op.NIL))):
            return _for(parts, _for_pairs(part, new, step))
        case App(Op.IF, (test, *cases)):
            return when(test, *(_for_pairs(own, new, step) for own in cases))
        case App(Op.CONS, (App(Op.TUPLE, (key, value)), App(Op.NIL))):
            return step(key, value)
        case App(Op.NIL):
            return PASS
        case App(Op.CONS | Op.SPLICE | Op.ADD) if _is_written_in_parts(pairs):
            return block(*(_for_pairs(own, new, step) for own in LISTS.operands(pairs)))
    key, value = new.new("key"), new.new("value")
    return for_each(app(Op.TUPLE, key, value), pairs, step(key, value))


def _as_update(statement: Term) -> Term:
    """`a |= b` for a loop that only copies the entries of `b` into `a`."""
    match statement:
        case App(Py.FOR, (App(Py.ASSIGN, (place, value)), target, App("items", (other,)), _)):
            if place.head is Op.INDEX and target is app(Op.TUPLE, place.args[1], value):
                return app(Py.UPDATE, place.args[0], app(Op.UNION, place.args[0], other))
    return statement


def _start(variable: Term, value: Term) -> Term:
    return app(Py.ASSIGN, variable, value)


def _set(table: Term, key: Term, value: Term) -> Term:
    return app(Py.ASSIGN, app(Op.INDEX, table, key), value)


def _total(table: Term, key: Term, amount: Term) -> Term:
    return app(Op.ADD, app("get", table, key, Lit(0)), amount)


def _increase(total: Term, amount: Term) -> Term:
    return PASS if amount is Lit(0) else app(Py.UPDATE, total, app(Op.ADD, total, amount))
