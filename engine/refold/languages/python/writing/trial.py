"""Runs a body that Refold has written, to see that it does what its scheme does.

Only that text runs. The user's classes are replaced by bare ones with the same fields, and the
user's functions by their terms, which the evaluator works out. Each line costs a step of the
budget, since a loop may not end on an input that no example has.
"""

import builtins
import sys
import warnings
from collections import namedtuple
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, make_dataclass
from functools import partial
from importlib import import_module
from types import FrameType, SimpleNamespace
from typing import TYPE_CHECKING

from refold.budget import Budget, Exhausted
from refold.languages.python.interface import Declared, Kind
from refold.languages.python.writing.bodies import Body, Site
from refold.languages.python.writing.spellings import MODULES
from refold.terms.evaluation import evaluate
from refold.terms.program import Program
from refold.terms.term import App, Lit, Op, Sym, Term
from refold.terms.values import from_python, is_list, items_of

if TYPE_CHECKING:
    from _typeshed import TraceFunction

_FROZEN = partial(make_dataclass, frozen=True)


@dataclass(frozen=True)
class Raised:
    exception: str
    message: str


class Trial:
    def __init__(
        self, body: Body, site: Site, program: Program, exceptions: Collection[str], budget: Budget
    ) -> None:
        self._site, self._program, self._budget = site, program, budget
        self._records: dict[type, Declared] = {}
        scope: dict[str, object] = {}
        self._scope = scope
        modules = (*((own, name) for name, own in site.imported), *body.imports)
        for own, (module, _, member) in ((own, name.partition(".")) for own, name in modules):
            if module in MODULES or module == "builtins":
                loaded = import_module(module)
                scope[own] = getattr(loaded, member, None) if member else loaded
        for name in exceptions:
            if not hasattr(builtins, name):
                scope[name] = type(name, (Exception,), {})
        self._classes = {d.symbol: self._class(d) for d in site.declared if d.is_record}
        for declared in site.declared:
            if declared.is_record:
                scope[declared.name] = self._classes[declared.symbol]
        for declared in site.declared:
            if declared.kind is Kind.FUNCTION:
                _put(scope, declared.name, partial(self._call, declared))
        code = "\n".join(f"    {line}" for line in body.code.split("\n"))
        own_scope: dict[str, Callable[..., object]] = {}
        with warnings.catch_warnings(action="ignore"):  # what is warned of fails its trial
            exec(f"def body({', '.join(site.function.parameters)}):\n{code}", scope, own_scope)
        self._body = own_scope["body"]

    def outcome(
        self, inputs: Sequence[Term], iterated: Collection[int] = ()
    ) -> Term | Raised | None:
        """None if it changes an argument. Those at the `iterated` places come as iterators."""
        values, function = [self._value(term) for term in inputs], self._site.function
        given = [_once(v) if i in iterated else v for i, v in enumerate(values)]
        if function.starred:
            given[function.positional] = tuple(
                map(self._value, items_of(inputs[function.positional]))
            )
        try:
            with self._metered():
                result = self._body(*given)
                if isinstance(result, Iterator) and self._site.yields:
                    result = list(result)
            result = self._term(result)
        except Exhausted:
            raise
        except Exception as error:
            return Raised(type(error).__name__, str(error))
        return result if tuple(map(self._term, values)) == tuple(inputs) else None

    @contextmanager
    def _metered(self) -> Iterator[None]:
        def trace(frame: FrameType, _event: str, _argument: object) -> "TraceFunction | None":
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

    def _call(self, callee: Declared, *args: object, **keywords: object) -> object:
        if callee.starred:
            args = (*args[: callee.positional], args[callee.positional :])
        args = (*args, *(keywords[name] for name in callee.parameters[len(args) :]))
        if callee == self._site.function:
            return self._body(*args)
        return self._evaluated(callee.symbol, *args)

    def _evaluated(self, symbol: str, *args: object) -> object:
        call = App(symbol, tuple(map(self._term, args)))
        return self._value(evaluate(call, self._program, self._budget))

    def _class(self, record: Declared) -> type:
        members: dict[str, object] = {}
        for own in self._site.declared:
            if own.kind in (Kind.METHOD, Kind.ATTRIBUTE) and own.name not in record.parameters:
                method = _method(partial(self._call, own))
                members[own.name] = method if own.kind is Kind.METHOD else property(method)
        make: Callable[..., type] = namedtuple if record.kind is Kind.NAMED_TUPLE else _FROZEN
        made = type(record.name, (make("Record", record.parameters),), members)
        self._records[made] = record
        return made

    def _value(self, term: Term) -> object:
        match term:
            case Lit(value):
                return value
            case Sym(name):
                return _Function(name, partial(self._evaluated, name))
        parts = [self._value(part) for part in (items_of(term) if is_list(term) else term.args)]
        if isinstance(term.head, str):
            return self._classes[term.head](*parts)
        if term.head is Op.DICT:
            return dict(zip(parts[::2], parts[1::2], strict=True))
        return (
            tuple(parts) if term.head is Op.TUPLE else set(parts) if term.head is Op.SET else parts
        )

    def _term(self, value: object) -> Term:
        """Strict about classes: a range or an iterator is no list."""
        if record := self._records.get(type(value)):
            parts = (getattr(value, name) for name in record.parameters)
            return App(record.symbol, tuple(map(self._term, parts)))
        match value:
            case _Function(name):
                return Sym(name)
            case dict() if type(value) is dict:
                return from_python({self._term(k): self._term(v) for k, v in value.items()})
            case list() | tuple() | set():
                return from_python(type(value)(map(self._term, value)))
            case int() | float() | str() | None:
                return Lit(value)
        raise TypeError(type(value).__name__)


@dataclass(frozen=True)
class _Function:
    name: str
    run: Callable[..., object]

    def __call__(self, *args: object) -> object:
        return self.run(*args)


def _once(value: object) -> object:
    return iter(value) if isinstance(value, list) else value


def _method(function: Callable[..., object]) -> Callable[..., object]:
    return lambda *args, **keywords: function(*args, **keywords)


def _put(scope: dict[str, object], name: str, value: object) -> None:
    """A static method needs a class to hang from."""
    owner, _, member = name.rpartition(".")
    if owner:
        setattr(scope.setdefault(owner, SimpleNamespace()), member, value)
    else:
        scope[name] = value
