"""Values as the Python objects that they are in the user's file, and back.

The user's classes are replaced by the copies of `copies.py`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache, partial

from refold.budget import Budget
from refold.languages.python.examples.copies import (
    arguments_of,
    by_position,
    enum_copy,
    instance,
    record_copy,
)
from refold.languages.python.examples.tolerances import NEAR, Near, Tolerant
from refold.languages.python.interface import Declared, Role, members_of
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
        self._declared = {own.symbol: own for own in declared}
        self._evaluate, self._budget = evaluate, budget
        self._classes: dict[type, Declared] = {}
        self._sets: dict[Term, set[object]] = {}
        """The latest for each term, since its history decides the order in which it is shown."""
        self.class_copy = cache(self._copy)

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
                return self._made(symbol, parts)
        raise Symbolic

    def term(self, value: object) -> Term:
        """The term for an object. It is strict about classes: a range or an iterator is no list."""
        self._budget.spend()
        if class_ := self._classes.get(type(value)):
            return self._constructed(value, class_)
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

    def _copy(self, symbol: str) -> type:
        class_ = self._declared.get(symbol)
        if class_ is None or not (class_.is_record or class_.role is Role.ENUM):
            raise Symbolic
        inside = [own for own in self._declared.values() if own.owner == symbol]
        methods = {own.name: self._method(own) for own in inside if own.needs_an_instance}
        if class_.is_record:
            made = record_copy(class_, methods)
        else:
            values = {own.short_name: self.value(own.value) for own in inside if own.value}
            made = enum_copy(class_, values, methods)
        self._classes[made] = class_
        return made

    def _method(self, declared: Declared) -> object:
        def method(*args: object, **keywords: object) -> object:
            if declared.is_async:
                raise TypeError("it is not awaited")
            return self.call(declared.symbol, *by_position(declared, args, keywords))

        return property(method) if declared.role is Role.ATTRIBUTE else method

    def _made(self, symbol: str, parts: Sequence[object]) -> object:
        declared = self._declared.get(symbol)
        if declared and declared.role is Role.MEMBER:
            return getattr(self.class_copy(declared.owner), declared.short_name)
        copy = self.class_copy(symbol)
        return instance(copy, self._classes[copy], parts)

    def _constructed(self, value: object, class_: Declared) -> Term:
        if isinstance(value, Enum):
            members = members_of(class_, self._declared.values())
            return next(App(own.symbol) for own in members if own.short_name == value.name)
        return App(class_.symbol, tuple(map(self.term, arguments_of(value, class_))))
