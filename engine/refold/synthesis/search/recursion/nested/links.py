"""Skeletons for dictionaries that link to others like them, as in a binary tree or a linked list.

    {"value": 5, "left": None, "right": {"value": 9, "left": None, "right": None}}

gives the cases `f(None) = ?`, and `f(tree) = ?` with the part `tree["value"]` and the calls
`f(tree["left"])` and `f(tree["right"])`.
"""

from collections.abc import Iterator, Sequence

from refold.synthesis.search.recursion.problem import Problem
from refold.synthesis.search.recursion.skeletons import Clause, Skeleton
from refold.terms.frozen import FrozenDict, Value
from refold.terms.term import NONE, Lit, Op, Term, app

_COST = 1
_MOST_LINKS = 3


def linked_skeletons(problem: Problem) -> Iterator[Skeleton]:
    parameters: tuple[Term, ...] = tuple(problem.table.parameters)
    for variable in problem.bank.variables:
        roots = [own for own in variable.values[: problem.bank.shown] if own is not None]
        if not roots or any(type(root) is not FrozenDict for root in roots):
            continue
        links = [key for key in roots[0] if _is_a_link(key, roots)]
        keys = [key for key in roots[0] if isinstance(key, str)]
        if not 0 < len(links) <= _MOST_LINKS or not set(links) <= set(keys):
            continue
        fields = {key: app(Op.INDEX, variable.term, Lit(key)) for key in keys}
        calls = [[fields[k] if own is variable.term else own for own in parameters] for k in links]
        end = Clause(parameters, app(Op.EQ, variable.term, NONE))
        parts = tuple(field for key, field in fields.items() if key not in links)
        step = Clause(parameters, parts=parts, calls=tuple(map(tuple, calls)))
        if any(root.get(key) for root in roots for key in links):
            yield Skeleton((end, step), _COST)


def _is_a_link(key: Value, roots: Sequence[Value]) -> bool:
    """Whether each root has None under it, or a dictionary with the same keys."""
    held = ((root, root.get(key, ())) for root in roots)
    return all(
        own is None or (type(own) is FrozenDict and own.keys() == root.keys()) for root, own in held
    )
