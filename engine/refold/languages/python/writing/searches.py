"""Writes a recursive search as a loop that returns the first find.

lists.first([r for r in [f(c) for c in cs] if r != None])       for c in cs:
                                                                    found = f(c)
                                                                    if found is not None:
                                                                        return found
                                                                return None
"""

from refold.languages.python.writing.constructs import (
    PASS,
    Locals,
    Py,
    block,
    for_each,
    on_leaves,
    when,
)
from refold.terms.matching import substitute
from refold.terms.term import NONE, TRUE, App, Op, Term, app
from refold.terms.walk import names


def as_search(term: Term, function: str, new: Locals) -> Term | None:
    """Statements that return the term, if it is such a search by a function that calls itself."""
    match term:
        case App("lists.first", (App(Py.EACH, (given, result, App(Py.EACH) as results, test)),)):
            element, target, source, kept = results.args
            is_search = test is app(Op.NE, result, NONE) and kept is TRUE
            if not is_search or function not in names(element):
                return None
        case _:
            return None

    def returned(value: Term) -> Term:
        return app(Py.RETURN, substitute(given, {result: value}))

    def statement(value: Term) -> Term:
        if value.head != function:
            return PASS if value is NONE else returned(value)
        found = new.new("found")
        return block(app(Py.ASSIGN, found, value), when(app(Op.NE, found, NONE), returned(found)))

    loop = for_each(target, source, on_leaves(element, statement, when))
    return block(loop, app(Py.RETURN, NONE))
