"""Runs a body that Refold has written, to see that it passes the examples.

Only that text runs. The user's classes are replaced by copies, and the user's functions by their
terms, which the evaluator works out. Each line and each operation costs steps of the budget, since
a loop may not end on an input that no example has.
"""

import ast
import sys
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from types import FrameType, SimpleNamespace
from typing import Any

from refold.budget import Budget, Exhausted
from refold.evaluation.evaluator import Stuck
from refold.languages.python.examples.claims import Check
from refold.languages.python.examples.copies import by_position, exception_copy
from refold.languages.python.examples.judge import Judge, Raised
from refold.languages.python.examples.raising import Raising
from refold.languages.python.interface import Declared, Role
from refold.languages.python.writing.bodies import Body
from refold.languages.python.writing.metering import Meter, metered
from refold.languages.python.writing.site import Site
from refold.languages.python.writing.spellings import MODULES
from refold.terms.program import Program
from refold.terms.term import Term
from refold.terms.values import Refused, Symbolic, items_of


class Trial:
    """One body, compiled in a scope of its own and ready to be run."""

    def __init__(
        self, body: Body, site: Site, program: Program, raising: Iterable[Raising], budget: Budget
    ) -> None:
        self._site, self._budget = site, budget
        self._judge = Judge(site.declared, program, budget)
        self._objects = objects = self._judge.objects
        meter = Meter(budget)
        self._scope = scope = meter.names
        for own, name in (*((own, name) for name, own in site.imported), *body.imports):
            if name.partition(".")[0] in {*MODULES, "builtins"}:
                scope[own] = meter.imported(name)
        for one in raising:
            _put(scope, one.statement.spelling, exception_copy(one.statement.exception))
        reachable = [own for own in site.in_the_body if own.symbol not in site.unreachable]
        for declared in reachable:
            if declared.is_record or declared.role is Role.ENUM:
                _put(scope, declared.name, objects.class_copy(declared.symbol))
        for declared in reachable:
            if declared.role is Role.FUNCTION and not declared.is_async:  # a body never awaits
                _put(scope, declared.name, partial(self._call, declared))
        self._body = _compiled(body, site.function, scope)
        self._judge.meanings[site.function.symbol] = self._result

    def failure(self, check: Check, iterated: Collection[int] = ()) -> str | None:
        """How the body fails a check, or None. Arguments at the `iterated` places are iterators."""
        self._judge.meanings[self._site.function.symbol] = partial(self._result, iterated=iterated)
        return self._judge.failure(check)

    def outcome(self, inputs: Sequence[Term]) -> Term | None:
        """The body's result on these inputs, or None if it fails."""
        try:
            return self._result(inputs)
        except Exhausted:
            raise
        except Exception:
            return None

    def _result(self, inputs: Sequence[Term], iterated: Collection[int] = ()) -> Term:
        """The body's result. Raises `Raised` for what it would raise in the user's file too."""
        objects, function = self._objects, self._site.function
        values = [objects.value(term) for term in inputs]
        given = [_as_iterator(value) if i in iterated else value for i, value in enumerate(values)]
        if function.starred:
            starred = items_of(inputs[function.positional])
            given[function.positional] = tuple(map(objects.value, starred))
        try:
            with self._counting_lines():
                result = self._run(*given)
                if isinstance(result, Iterator) and self._site.yields:
                    result = list(result)
        except (Exhausted, Refused, Stuck, Symbolic):
            raise
        except Exception as error:
            raise Raised(error) from None
        if tuple(map(objects.term, values)) != tuple(inputs):
            raise Refused("it changes an argument")
        return objects.term(result)

    @contextmanager
    def _counting_lines(self) -> Iterator[None]:
        def trace(frame: FrameType, _event: str, _argument: object) -> Any:
            if frame.f_globals is not self._scope:
                return None
            self._budget.spend()
            return trace

        outer = sys.gettrace()
        sys.settrace(trace)
        try:
            yield
        finally:
            sys.settrace(outer)

    def _run(self, *args: object) -> object:
        if self._site.function.is_cached:
            hash(args)
        return self._body(*args)

    def _call(self, callee: Declared, *args: object, **keywords: object) -> object:
        given = by_position(callee, args, keywords)
        if callee.is_cached:
            hash(tuple(given))
        if callee.symbol == self._site.function.symbol:
            return self._body(*given)
        return self._objects.call(callee.symbol, *given)


def _compiled(body: Body, function: Declared, scope: dict[str, object]) -> Callable[..., object]:
    code = "\n".join(f"    {line}" for line in body.code.split("\n"))
    own_scope: dict[str, Callable[..., object]] = {}
    with warnings.catch_warnings(action="ignore"):  # what is warned of fails its trial
        tree = ast.parse(f"def body({', '.join(function.parameters)}):\n{code}")
        exec(compile(metered(tree), "<trial>", "exec"), scope, own_scope)
    return own_scope["body"]


def _as_iterator(value: object) -> object:
    return iter(value) if isinstance(value, list) else value


def _put(scope: dict[str, object], name: str, value: object) -> None:
    """Binds a dotted name, such as a static method's, and makes the namespaces on its way."""
    first, *rest = name.split(".")
    if not rest:
        scope[name] = value
        return
    owner = scope.setdefault(first, SimpleNamespace())
    for part in rest[:-1]:
        owner = vars(owner).setdefault(part, SimpleNamespace())
    setattr(owner, rest[-1], value)
