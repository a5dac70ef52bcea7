"""Writes a fold as one expression if it can, and otherwise as a loop over its variables.

    FOLD(LAMBDA(((a, b), i), (b, a + b)), (0, 1), range(n))[0]      a, b = 0, 1
                                                                    for _ in range(n):
                                                                        a, b = b, a + b
                                                                    return a

A state that is a tuple gets a variable for each of its parts.
"""

from refold.languages.python.writing.comprehensions import renamed
from refold.languages.python.writing.constructs import (
    Locals,
    Py,
    block,
    for_each,
    leaves,
    on_leaves,
    when,
)
from refold.languages.python.writing.loops import Loops
from refold.languages.python.writing.monoids import Classes
from refold.languages.python.writing.recursions import AGAIN, Loop, Traversal
from refold.languages.python.writing.simplification import simplified
from refold.languages.python.writing.states import next_state
from refold.terms.loops import fold_over
from refold.terms.matching import substitute
from refold.terms.term import App, Op, Term, Var, app, subterms
from refold.terms.walk import rewrite, variables

_SHORTEST_NAME = 3
"""A shorter name of a variable, such as `s1`, is no wish for its name in Python."""


def restated(fold: Term, new: Locals, classes: Classes) -> Term:
    """An expression such as `sum(…)` for a fold, or else the fold with new variables."""
    function, start, items = fold.args
    (old, pattern), step = function.args[0].args, function.args[1]
    state = _state(old, start, step, new)
    parts = zip(variables(old), variables(state), strict=False)
    step = substitute(step, {old: state} if isinstance(old, Var) else dict(parts))
    target, step = renamed(app(Op.LAMBDA, pattern, rewrite(step, _without_indexing)), items, new)
    if isinstance(state, Var):
        found = Traversal(Loop((state,), (start,), (), app(AGAIN, step)), target, items, state)
        if closed := Loops(new, classes).as_expression(found):
            return closed
    return fold_over(state, target, step, start, items)


def _state(old: Term, start: Term, step: Term, new: Locals) -> Term:
    """A new variable, or a tuple of them if the state is always written out as a tuple."""
    if not isinstance(old, Var):
        return substitute(old, {own: new.new(_wish(own, "part")) for own in variables(old)})
    results = [start, *(leaf for leaf in leaves(step) if leaf is not old)]
    if all(own.head is Op.TUPLE and len(own.args) == len(start.args) > 1 for own in results):
        return start.with_args(new.new("part") for _ in start.args)
    return new.new(_wish(old, "acc"))


def _wish(variable: Var, usual: str) -> str:
    name = variable.name.partition("#")[0].rstrip("0123456789")
    return name if len(name) >= _SHORTEST_NAME else usual


def _without_indexing(node: Term) -> Term:
    return simplified(node) if node.head is Op.INDEX else node


def as_statements(fold: Term, classes: Classes) -> tuple[Term, Term]:
    """The loop for a restated fold, and the variable or the tuple of them that has its result."""
    function, start, items = fold.args
    (state, target), step = function.args[0].args, function.args[1]
    is_spread = state.head is Op.TUPLE and all(
        own.head is Op.TUPLE for own in (start, *leaves(step))
    )

    def parts(value: Term) -> tuple[Term, ...]:
        return value.args if is_spread else (value,)

    again = on_leaves(step, lambda leaf: App(AGAIN, parts(leaf)), lambda *own: App(Op.IF, own))
    loop = Loop(parts(state), parts(start), (), again)
    body = on_leaves(again, lambda call: next_state(loop, call.args, classes), when)
    if any(node.head is Py.ASSIGN and node.args[0] is state for node in subterms(body)):
        starts: list[Term] = [app(Py.ASSIGN, state, start)]
    else:
        starts = [app(Py.ASSIGN, *pair) for pair in zip(loop.state, loop.starts, strict=True)]
    return block(*starts, for_each(target, items, body)), state
