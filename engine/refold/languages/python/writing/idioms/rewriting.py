"""Applies the rules that need no types, until none of them changes the term.

Each rule returns the better term, or None if it does not apply. It keeps the value of a term that
has one.
"""

from refold.languages.python.writing.constructs import Locals, Py
from refold.languages.python.writing.idioms.expansions import spelled_out
from refold.languages.python.writing.idioms.iteration import plainer_loop
from refold.languages.python.writing.idioms.keys import KEYED, with_key_function
from refold.languages.python.writing.idioms.quantifiers import quantified
from refold.languages.python.writing.idioms.reductions import plainer_reduction
from refold.languages.python.writing.idioms.sequences import plainer_order, plainer_sequence
from refold.languages.python.writing.idioms.tables import plainer_table
from refold.languages.python.writing.simplification import simplified
from refold.terms.term import App, Op, Term
from refold.terms.walk import rewrite


def idiomatic(term: Term, new: Locals) -> Term:
    """The rewritten term. Refold's own primitives are spelled out once no rule can use them."""
    term = rewrite(term, lambda node: _keyed(node, new))
    for rule in (
        lambda node: _plainer(node, new),
        lambda node: _plainer(spelled_out(node, new), new),
    ):
        while (changed := rewrite(term, rule)) is not term:
            term = changed
    return term


def _keyed(term: Term, new: Locals) -> Term:
    """This comes first, while the comprehension of the keys is still over the same items."""
    match term:
        case App(str(name), (items, keys)) if name in KEYED and keys.head is not Op.LAMBDA:
            return with_key_function(name, items, keys, new)
    return term


def _plainer(term: Term, new: Locals) -> Term:
    if term.head in (Py.EACH, Py.FOR):
        return plainer_loop(term, new)
    for rule in plainer_reduction, quantified, plainer_sequence, plainer_table, plainer_order:
        if found := rule(term):
            return found
    return simplified(term)
