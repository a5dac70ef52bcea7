"""When things happen in a function: what is sure to be bound, and what is evaluated first.

if c:
    a = b = 1
else:
    a = 2
print(a, b)     # `a` is sure to be bound here, and `b` is not
"""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence

from refold.languages.python.nodes import Def, is_packed, last_name
from refold.refactoring.comparison.parts import BLOCK, Comprehension, Deferred, Part, walk
from refold.terms.term import Term, Var

Bound = frozenset[Term]

EXITS = ast.Return, ast.Raise, ast.Break, ast.Continue
_LOOPS = ast.For | ast.AsyncFor | ast.While | Comprehension
_CONSUMERS = {"all", "any", "dict", "frozenset", "list", "max", "min", "set", "sorted", "sum"}
_CONSUMERS |= {"tuple", "extend", "join", "sort", "update"}
_LETS_ERRORS_PASS = re.compile(r"(?:\b|_)(?:open|closing|lock|mutex)$|(?:File|IO|Directory)$")
"""The names of context managers for files and locks. Any other may suppress an exception."""


class Flow:
    """Definite assignment: the variables that are sure to be bound before each statement."""

    def __init__(self, statements: Sequence[Part], start: Iterable[Term]) -> None:
        self._before: dict[Part, Bound] = {}
        self.end = self._block(statements, frozenset(start))
        """What is bound after the last statement. None if that place is never reached."""

    def is_bound(self, variable: Term, at: Part) -> bool:
        """Whether a variable is sure to be bound where a part is evaluated."""
        for part in (at, *at.ancestors()):
            if part in self._before:
                return variable in self._before[part]
            is_scope = isinstance(part.node, Comprehension | ast.Lambda) and part is not at
            if is_scope and variable not in part.scope.values():
                return True
        return False

    def _block(self, statements: Sequence[Part], bound: Bound) -> Bound | None:
        """What is bound after some statements. None if their end is never reached."""
        is_reached = True
        for statement in statements:
            after = self._statement(statement, bound)
            if after is None:
                is_reached = False
            bound = after or frozenset()
        return bound if is_reached else None

    def _statement(self, statement: Part, bound: Bound) -> Bound | None:
        """What is bound after a statement. None if nothing after it is reached."""
        node, lost = statement.node, _lost(statement)
        self._before[statement] = bound = bound - lost
        ends: list[Bound | None] = []
        stored: set[Term] = set()
        for part in statement.below:
            if part.term.head != BLOCK:
                stored.update(_certain_stores(part))
                continue
            start = bound | stored
            if isinstance(node, ast.Try | ast.TryStar) and part is statement.below[-2]:
                start = ends[0] or start  # `else` goes on from the end of the body
            ends.append(self._block(part.below, start))
            if not isinstance(node, ast.If):  # a loop's or a handler's target holds in one block
                stored = set()
        match node:
            case ast.If():
                after = _common(ends)
            case ast.Try() | ast.TryStar():
                after = _after_try(ends)
            case ast.With(items) | ast.AsyncWith(items) if not any(map(_may_swallow, items)):
                after = ends[0]
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                after = bound | {statement.below[0].term}
            case ast.AnnAssign(value=None) | ast.Assert() | ast.Nonlocal():
                after = bound
            case _:
                after = None if isinstance(node, EXITS) else bound | stored
        return None if after is None else after - lost


def stores(parts: Iterable[Part]) -> set[Term]:
    """The variables that some parts bind or delete."""
    return {part.term for part in parts if part.is_store}


def reads(part: Part) -> bool:
    """Whether this needs a variable to be bound, as `x += 1` and `del x` do too."""
    above = part.above and part.above.node
    is_read = not part.is_store or isinstance(above, ast.AugAssign | ast.Nonlocal)
    return isinstance(part.term, Var) and (is_read or _is_deleted(part))


def captured(parts: Iterable[Part]) -> set[Term]:
    """The variables of closures that may outlast the statement that makes them."""
    closures = (part for part in parts if isinstance(part.node, Deferred) and _escapes(part))
    return {inner.term for inner in walk(closures) if isinstance(inner.term, Var)}


def may_repeat(part: Part) -> bool:
    """Whether a part is in a loop or a closure, so that it may be evaluated more than once."""
    return any(isinstance(above.node, _LOOPS | Deferred) for above in part.ancestors())


def evaluated_first(part: Part) -> list[Part]:
    """The parts that it evaluates once, in this order, before it does anything else."""
    below = part.below
    match part.node:
        case ast.Call(_, items, keywords):
            return below if is_packed(items) and all(k.arg for k in keywords) else below[:1]
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return below if is_packed(items) else []
        case ast.BinOp() | ast.UnaryOp() | ast.Attribute() | ast.Subscript() | ast.Expr():
            return below
        case ast.Return():
            return below
        case ast.Compare():
            return below[:2]
        case ast.BoolOp() | ast.IfExp() | ast.If() | ast.With() | ast.Match():
            return below[:1]
        case ast.Assign(value=first) | ast.AnnAssign(value=first) | ast.For(iter=first):
            return [inner for inner in below if first and inner.node is first]
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return [inner for inner in below if inner.node is part.node.generators[0].iter]
    return []


def own_parts(statements: Iterable[Part]) -> Iterator[Part]:
    """The parts of some statements, without those of the functions that they define."""
    parts = list(statements)
    for part in parts:  # which grows
        yield part
        if not isinstance(part.node, Def | ast.Lambda):
            parts += part.below


def _common(ends: Sequence[Bound | None]) -> Bound | None:
    """What is bound at the end of each branch that reaches its end."""
    reached = [end for end in ends if end is not None]
    return frozenset.intersection(*reached) if reached else None


def _after_try(ends: Sequence[Bound | None]) -> Bound | None:
    """What is bound after a `try`, given what is bound at the end of each of its blocks."""
    body, *handlers, otherwise, final = ends
    after = _common(handlers if body is None else [*handlers, otherwise])
    if after is None or final is None:
        return None
    return after | final


def _certain_stores(part: Part) -> Iterator[Term]:
    """The variables that an expression or a target is sure to bind."""
    if not part.targets:
        return
    if part.is_store:
        yield part.term
    is_binder = isinstance(part.node, ast.NamedExpr | ast.Tuple | ast.List)
    evaluated = part.below if is_binder else evaluated_first(part)
    for inner in evaluated:
        yield from _certain_stores(inner)


def _lost(statement: Part) -> set[Term]:
    """The variables that a statement deletes, as a handler does with its exception's name."""
    parts = (part for part in statement.targets if part.above)
    caught = ast.Try, ast.TryStar
    return {p.term for p in parts if _is_deleted(p) or isinstance(p.above and p.above.node, caught)}


def _is_deleted(part: Part) -> bool:
    return isinstance(getattr(part.node, "ctx", None), ast.Del)


def _may_swallow(item: ast.withitem) -> bool:
    """Whether a context manager may suppress an exception, and so end its block early."""
    name = last_name(getattr(item.context_expr, "func", item.context_expr))
    return not _LETS_ERRORS_PASS.search(name)


def _escapes(closure: Part) -> bool:
    """Whether a closure may outlast its statement.

    `sum(x for …)` and `sorted(xs, key=lambda …)` are done with theirs at once.
    """
    match closure.above and closure.above.node:
        case ast.Call(ast.Name(called) | ast.Attribute(attr=called), items, keywords):
            is_key = any(k.arg == "key" and k.value is closure.node for k in keywords)
            is_used_up = isinstance(closure.node, ast.GeneratorExp) and items == [closure.node]
            return not (called in _CONSUMERS and (is_key or is_used_up))
    return True
