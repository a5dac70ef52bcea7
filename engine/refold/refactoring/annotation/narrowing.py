"""What a type checker learns from tests, and would forget when the code is split in two.

    if item is None:         # If this stays in the caller, or moves into a lambda,
        return 0
    return item.price        # then here `item` may be None again.

A variable of the common function can be given the type `Any` instead. One of a caller cannot.
"""

import ast
from collections.abc import Iterable, Iterator, Sequence

from refold.languages.python.nodes import last_name
from refold.refactoring.annotation.evident import EvidentTypes, is_built_in, is_union
from refold.refactoring.comparison.parts import Part, walk
from refold.terms.term import Term, Var

_TESTS_OF_TYPE = {"callable", "hasattr", "isinstance", "issubclass", "type"}


def narrowed(parts: Iterable[Part], types: EvidentTypes) -> set[Term]:
    """The variables and attributes whose type these parts may narrow."""
    return {part.term for part in parts if root_of(part) and _narrows(part, types)}


def lost(tests: Sequence[Part], uses: Sequence[Part], types: EvidentTypes) -> list[Part]:
    """The parts among `uses` whose type may rest on the `tests`."""
    known = narrowed(tests, types)
    return [part for part in uses if part.term in known and not _is_assigned(part)]


def root_of(part: Part) -> Term | None:
    """The variable `a` of `a`, `a.b` or `a.b[0]`. Only such expressions are narrowed."""
    while isinstance(part.node, ast.Attribute | ast.Subscript):
        part = part.below[0]
    return part.term if isinstance(part.term, Var) else None


def without(whole: Sequence[Part], parts: Sequence[Part]) -> list[Part]:
    """All within `whole` that is not within `parts`."""
    left_out = set(walk(parts))
    return [part for part in walk(whole) if part not in left_out]


def tests_at(part: Part, is_callee: bool) -> Iterator[Part]:
    """All within a hole, and what it is compared with or tests, as in `x is hole` or `hole(x)`."""
    yield from part.inside
    above = part.above
    if above and (is_callee or isinstance(above.node, ast.Compare)) and is_tested(above):
        yield from (sibling for sibling in above.below if sibling is not part)


def _narrows(part: Part, types: EvidentTypes) -> bool:
    """Whether a type checker may know more of an expression after this occurrence."""
    declared = types.declared(part.term) if isinstance(part.term, Var) else None
    is_plainly_union = declared is not None and is_union(declared)
    match part.above.node if part.above else None:
        case ast.Call(called, [first, *_]) if first is part.node and part.above:
            if last_name(called) in _TESTS_OF_TYPE:
                return True
            if types.result_of(part.above.below[0]):  # and so it is no `TypeGuard`
                return False
            is_guard = last_name(called).lstrip("_").startswith("is") or is_plainly_union
            return is_guard and is_tested(part.above) and not (declared and is_built_in(declared))
        case ast.Compare(_, [ast.Is() | ast.IsNot()]) | ast.Match():
            return True
        case ast.Compare(_, [ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn()]):
            return is_plainly_union
    if _is_assigned(part):
        return is_plainly_union
    return is_tested(part) and (declared is None or is_plainly_union)


def _is_assigned(part: Part) -> bool:
    return isinstance(getattr(part.node, "ctx", None), ast.Store)


def is_tested(part: Part) -> bool:
    """Whether only its truth is asked for."""
    above = part.above.node if part.above else None
    if isinstance(above, ast.BoolOp) or getattr(above, "test", None) is part.node:
        return True
    generators = getattr(above, "generators", ())
    is_filter = any(part.node in generator.ifs for generator in generators)
    return is_filter or (isinstance(above, ast.UnaryOp) and isinstance(above.op, ast.Not))
