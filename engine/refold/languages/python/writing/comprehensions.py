"""Restates the maps and filters of a scheme as Python's comprehensions.

MAP(LAMBDA(x, x * x), FILTER(LAMBDA(x, x > 0), xs))      [x * x for x in xs if x > 0]
"""

from refold.languages.python.writing.constructs import Locals, Py, each, occurs
from refold.terms.matching import match, substitute
from refold.terms.term import App, Lit, Op, Term, app
from refold.terms.walk import rewrite, variables


def with_comprehensions(term: Term, new: Locals) -> Term:
    """The term with its loops restated. Each gets new variables, which `naming.py` names later."""

    def rule(node: Term) -> Term:
        match node:
            case App(Op.NUMBERED, items):
                return App("enumerate", items)
            case App(Op.FILTER, (function, items)):
                target, test = renamed(function, items, new)
                return each(target, target, items, test)
            case App(Op.MAP, (function, items)):
                return _map(function, items, new)
            case App(Op.TAKE_WHILE, (function, items)):
                return app("takewhile", of_one_parameter(function, new), items)
        return node

    return rewrite(term, rule)


def renamed(function: Term, items: Term, new: Locals) -> tuple[Term, Term]:
    """The pattern and the body of a lambda over these items, with new variables."""
    pattern, body = function.args
    names: dict[Term, Term] = {variable: new.new() for variable in variables(pattern)}
    if items.head == "enumerate" and pattern.head is Op.TUPLE:
        names[pattern.args[0]] = new.new("i")
    return substitute(pattern, names), substitute(body, names)


def _map(function: Term, items: Term, new: Locals) -> Term:
    """The comprehension for a map, which also serves the filter below it."""
    pattern, body = function.args
    match items:
        case App(Py.EACH, (element, target, source, test)) if element is target:
            captures = any(occurs(variable, body) for variable in variables(target))
            if not captures and (names := match([pattern], [target])) is not None:
                return each(substitute(body, names), target, source, test)
    target, element = renamed(function, items, new)
    return each(element, target, items)


def of_one_parameter(function: Term, new: Locals) -> Term:
    """The lambda with indexing in place of its pattern, since Python's cannot unpack a tuple."""
    pattern, body = function.args
    parameter = new.new()
    parts: dict[Term, Term] = {}
    pending: list[tuple[Term, Term]] = [(pattern, parameter)]
    for part, value in pending:  # which grows
        if part.head is Op.TUPLE:
            pending += [(own, app(Op.INDEX, value, Lit(i))) for i, own in enumerate(part.args)]
        else:
            parts[part] = value
    return app(Op.LAMBDA, parameter, substitute(body, parts))
