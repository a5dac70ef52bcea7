"""Substitution, and its inverse: matching.

Matching `[x, *xs]` with `[1, 2]` gives x = 1 and xs = [2]. Substituting those gives `[1, 2]` back.
"""

from collections.abc import Callable, Collection, Mapping, Sequence

from refold.terms.term import WILDCARD, App, Op, Sym, Term, Var
from refold.terms.walk import name_of, rewrite

Substitution = dict[Term, Term]


def substitute(term: Term, substitution: Mapping[Term, Term]) -> Term:
    """Replace variables, or any other subterms, all at once."""
    return rewrite(term, lambda node: node, dict(substitution))


def rename(term: Term, new_names: Mapping[str, str]) -> Term:
    """Replace the names of functions, constructors and constants."""

    def rule(node: Term) -> Term:
        name = name_of(node)
        if name is None or name not in new_names:
            return node
        return Sym(new_names[name]) if isinstance(node, Sym) else App(new_names[name], node.args)

    return rewrite(term, rule)


def bind(term: Term, parameters: Collection[str]) -> Term:
    """Make variables of these names. One that is applied becomes a call of its variable."""

    def rule(node: Term) -> Term:
        name = name_of(node)
        if name is None or name not in parameters:
            return node
        return Var(name) if isinstance(node, Sym) else App(Op.CALL, (Var(name), *node.args))

    return rewrite(term, rule) if parameters else term


def match(
    patterns: Sequence[Term],
    terms: Sequence[Term],
    excuse: Callable[[Term, Term], bool] | None = None,
) -> Substitution | None:
    """The substitution that turns each pattern into its term, if there is one.

    Where a pattern and a term differ at the root, `excuse` may still let them pass.
    """
    found: Substitution = {}
    pairs = list(zip(patterns, terms, strict=True))
    for pattern, term in pairs:  # which grows
        if type(pattern) is Var:
            if pattern is not WILDCARD and found.setdefault(pattern, term) is not term:
                return None
        elif pattern.args and pattern.head == term.head and len(pattern.args) == len(term.args):
            pairs += zip(pattern.args, term.args, strict=True)
        elif pattern is not term and not (excuse and excuse(pattern, term)):
            return None
    return found
