"""Values as the Python objects that they are in the user's file, and back.

The user's classes are never imported. Each is replaced by a copy with the same fields and options,
whose methods are worked out from their terms.
"""

import builtins
import dataclasses
from collections import namedtuple
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

from refold.budget import Budget
from refold.languages.python.examples.tolerances import NEAR, Near, Tolerant
from refold.languages.python.interface import Declared, ExceptionClass, Role
from refold.terms.term import App, Lit, Op, Scalar, Sym, Term
from refold.terms.values import Symbolic, from_python, is_list, items_of

Evaluate = Callable[[Term], Term]


@dataclass(frozen=True)
class _Function:
    name: str
    run: Callable[..., object]

    def __call__(self, *args: object) -> object:
        return self.run(*args)


class Objects:
    def __init__(self, declared: Sequence[Declared], evaluate: Evaluate, budget: Budget) -> None:
        self._declared, self._evaluate, self._budget = declared, evaluate, budget
        self._records: dict[type, Declared] = {}
        self._sets: dict[Term, set[object]] = {}
        """The latest for each term, since its history decides the order in which it is shown."""
        self.record_class = cache(self._copy_record)

    def value(self, term: Term) -> object:
        """The object for a term. Raises `Symbolic` for a term that is no value."""
        self._budget.spend()
        match term:
            case Lit(value):
                return value
            case Sym(name):
                return _Function(name, partial(self.call, name))
        if term in self._sets:
            return self._sets[term]
        terms = items_of(term) if is_list(term) else term.args
        parts = [self.value(part) for part in terms]
        match term.head:
            case Op.NIL | Op.CONS:
                return parts
            case Op.TUPLE:
                return tuple(parts)
            case Op.SET:
                return set(parts)
            case Op.DICT:
                return dict(zip(parts[::2], parts[1::2], strict=True))
            case str(symbol) if symbol in NEAR:
                return Tolerant(Near(symbol), *parts)
            case str(symbol):
                made = self.record_class(symbol)
                return made(**dict(zip(self._records[made].parameters, parts, strict=True)))
        raise Symbolic

    def term(self, value: object) -> Term:
        """The term for an object. It is strict about classes: a range or an iterator is no list."""
        self._budget.spend()
        if record := self._records.get(type(value)):
            parts = (getattr(value, name) for name in record.parameters)
            return App(record.symbol, tuple(map(self.term, parts)))
        match value:
            case _Function(name):
                return Sym(name)
            case dict() if type(value) is dict:
                return from_python({self.term(k): self.term(v) for k, v in value.items()})
            case list() | tuple():
                return from_python(type(value)(map(self.term, value)))
            case set():
                self._sets[term := from_python(set(map(self.term, value)))] = value
                return term
        if isinstance(value, Scalar):
            return Lit(value)
        raise TypeError(type(value).__name__)

    def call(self, symbol: str, *args: object) -> object:
        """The result of one of the user's functions."""
        return self.value(self._evaluate(App(symbol, tuple(map(self.term, args)))))

    def _copy_record(self, symbol: str) -> type:
        record = next((d for d in self._declared if d.is_record and d.symbol == symbol), None)
        if record is None:
            raise Symbolic
        members = {d.name: self._member(d) for d in self._declared if d.owner == symbol}
        if record.role is Role.NAMED_TUPLE:
            make: Callable[..., type] = namedtuple
            made = type(record.name, (make(record.name, record.fields),), members)
        else:
            by_keyword = record.parameters[record.positional :]
            fields = [
                (f, object, dataclasses.field(kw_only=f in by_keyword)) for f in record.fields
            ]
            made = dataclasses.make_dataclass(
                record.name,
                fields,
                namespace=members,
                frozen="frozen" in record.options,
                order="order" in record.options,
                unsafe_hash="unsafe_hash" in record.options,
            )
        self._records[made] = record
        return made

    def _member(self, declared: Declared) -> object:
        def method(*args: object, **keywords: object) -> object:
            return self.call(declared.symbol, *by_position(declared, args, keywords))

        return property(method) if declared.role is Role.ATTRIBUTE else method


@cache
def exception_copy(exception: ExceptionClass) -> type[BaseException]:
    if not exception.bases:
        built_in: type[BaseException] = getattr(builtins, exception.name)
        return built_in
    return type(exception.name, tuple(map(exception_copy, exception.bases)), {})


def by_position(
    callee: Declared, args: Sequence[object], keywords: dict[str, object]
) -> list[object]:
    """The arguments of a call, one for each parameter."""
    given = list(args[: callee.positional])
    if callee.starred:
        given.append(tuple(args[callee.positional :]))
    return given + [keywords[name] for name in callee.parameters[len(given) :]]
