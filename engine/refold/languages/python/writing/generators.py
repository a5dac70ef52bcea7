"""Restates the body of a function that yields its items.

return [x * 2 for x in xs]          for x in xs:
                                        yield x * 2
"""

from refold.languages.python.writing.collecting import appending
from refold.languages.python.writing.constructs import (
    YIELDED,
    Py,
    block,
    occurs,
    statements_of,
)
from refold.languages.python.writing.monoids import LISTS
from refold.terms.matching import substitute
from refold.terms.term import NIL, App, Term, subterms
from refold.terms.walk import rewrite

_STOP = App(Py.RETURN)


def as_generator(body: Term) -> Term:
    """The body with `yield`s. A list that is only added to and returned is yielded as it grows."""
    for statement in statements_of(body):
        if statement.head is Py.ASSIGN and statement.args[1] is NIL:
            rest = block(*(other for other in statements_of(body) if other is not statement))
            if _only_grows(statement.args[0], rest):
                body = substitute(rest, {statement.args[0]: YIELDED})

    def rule(node: Term) -> Term:
        match node:
            case App(Py.RETURN, (value,)):
                parts = [part for part in LISTS.operands(value) if part is not YIELDED]
                return block(*(appending(part, YIELDED) for part in parts), _STOP)
            case App(Py.EXTEND, (result, items)) if result is YIELDED:
                return block(*(appending(part, YIELDED) for part in LISTS.operands(items)))
        return block(*node.args) if node.head is Py.BLOCK else node

    own = (s if s.head is Py.DEF else rewrite(s, rule) for s in statements_of(body))
    statements = statements_of(block(*own))
    if statements[-1] is _STOP:
        statements = statements[:-1]
    return block(*statements)


def _only_grows(result: Term, body: Term) -> bool:
    """Whether the body only adds to the list, and returns nothing that does not start with it."""

    def others(statement: Term) -> list[Term]:
        """What it has besides the list that it adds to, or that its result starts with."""
        parts = LISTS.operands(statement.args[0]) if statement.head is Py.RETURN else statement.args
        return [*parts[1:]] if parts and parts[0] is result else [*parts, result]

    returns = [node for node in subterms(body) if node.head is Py.RETURN]
    additions = [
        n for n in subterms(body) if n.head in (Py.APPEND, Py.EXTEND) and n.args[0] is result
    ]
    uses = {node: App(Py.BLOCK, tuple(others(node))) for node in (*returns, *additions)}
    return not occurs(result, substitute(body, uses))
