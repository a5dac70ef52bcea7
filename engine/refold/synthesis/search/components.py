"""Makes the components of a task from the primitives, for the types that the task has.

`len` has the overload `List[a] -> Int`. In a task with `List[Int]` and `List[Str]`, that gives two
components. An overload that needs a type which the task lacks gives none.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from operator import itemgetter

from refold.primitives.primitive import Function, Overload, Primitive, X, Y, placeholders
from refold.primitives.registry import PRIMITIVES
from refold.synthesis.search.expressions import LIST, Component
from refold.synthesis.search.task_types import TaskTypes
from refold.terms.frozen import FrozenDict, Record, Value
from refold.terms.matching import match, substitute
from refold.terms.term import NIL, App, Lit, Op, app
from refold.terms.types import ANY, BOOL, INT, STR, Type

_MOST_BITS, _MOST_ITEMS, _MOST_CHARACTERS = 50, 200, 400
"""A larger value is no step on the way to an example."""

_FREEZE: dict[object, Function] = {"List": tuple, "Dict": FrozenDict}


@dataclass(frozen=True)
class Typing:
    """An overload with one of its signatures, which may still have variables."""

    primitive: Primitive
    overload: Overload
    takes: tuple[Type, ...]
    gives: Type

    @property
    def subject(self) -> Type:
        """The most particular of its types. All its variables occur in that."""
        types = *self.takes, self.gives
        return max(types, key=lambda type_: (type_.size, type_ is not BOOL, type_ is not INT))

    def at(self, patterns: Sequence[Type], types: Sequence[Type], cost: int) -> Component | None:
        """The component in which some of its types, `patterns`, are these. None if they differ."""
        binding = match(patterns, types)
        if binding is None:
            return None
        *takes, gives = (substitute(type_, binding) for type_ in (*self.takes, self.gives))
        overload = self.overload
        template = overload.form or App(self.primitive.name, placeholders(len(takes)))
        function = _on_frozen_values(self.primitive, overload, gives.head, gives is INT)
        return Component(
            template, function, tuple(takes), gives, cost, overload.commutes, None, overload.inverse
        )


@cache
def typings() -> list[Typing]:
    return [
        Typing(primitive, overload, types[:-1], types[-1])
        for primitive in PRIMITIVES.values()
        for overload in primitive.overloads
        for types in overload.typings
    ]


def components(types: TaskTypes, present: Sequence[Type]) -> Iterator[Component]:
    """Those that the bank enumerates. The ones on truth values come first, and then each type's."""
    made = set()
    for subject in sorted(present, key=lambda type_: type_ is not BOOL):
        yield from _structural(subject, types)
        for component in _about(subject):
            key = component.template, component.takes
            if key not in made and all(
                own in present for own in (*component.takes, component.gives)
            ):
                made.add(key)
                yield component


def _about(subject: Type) -> Iterator[Component]:
    if subject.head == "Callable":
        return
    for typing, pattern, cost in _enumerated():
        if pattern.head in (subject.head, None) and (own := typing.at([pattern], [subject], cost)):
            yield own


@cache
def _enumerated() -> list[tuple[Typing, Type, int]]:
    return [(own, own.subject, own.overload.cost) for own in typings() if own.overload.enumerated]


def _structural(type_: Type, types: TaskTypes) -> Iterator[Component]:
    """The constructors of a type, and the selectors of a tuple."""
    for name, fields in types.constructors.get(type_, {}).items():
        if fields:
            template = App(name, placeholders(len(fields)))
            yield Component(template, _constructor(name), fields, type_, constructs=name)
    if type_.head == "List":
        (item,) = type_.args
        for first in [item, type_] if item is ANY else [item]:
            yield Component(app(Op.CONS, X, Y), _before, (first, type_), type_, constructs=LIST)
            yield Component(app(Op.CONS, X, NIL), _together, (first,), type_, constructs=LIST)
    if type_.head == "Tuple" and type_.args:
        yield Component(App(Op.TUPLE, placeholders(len(type_.args))), _together, type_.args, type_)
        for position, part in enumerate(type_.args):
            yield Component(app(Op.INDEX, X, Lit(position)), itemgetter(position), (type_,), part)


def _constructor(name: str) -> Function:
    return lambda *fields: Record((name, *fields))


def _before(item: Value, items: Value) -> Value:
    return item, *items


def _together(*parts: Value) -> Value:
    return parts


@cache
def _on_frozen_values(
    primitive: Primitive, overload: Overload, gives: object, gives_integer: bool
) -> Function:
    """The function of an overload, with the search's size limits and a frozen result.

    Each wrapper costs time in the innermost loop, so only those that are needed are added. A form
    sees to both itself, and an operator that is given frozen lists gives one.
    """
    function = overload.function or primitive.function
    if overload.form is not None:
        return function
    if gives in _FREEZE and not (gives == "List" and isinstance(primitive.name, Op)):
        function = _composed(_FREEZE[gives], function)
    if gives_integer and primitive.bits:
        return _limited(function, primitive.bits, _MOST_BITS)
    if gives in ("List", STR.head) and primitive.items and overload.loop_source is None:
        return _limited(
            function, primitive.items, _MOST_ITEMS if gives == "List" else _MOST_CHARACTERS
        )
    return function


def _composed(outer: Function, inner: Function) -> Function:
    return lambda *args: outer(inner(*args))


def _limited(function: Function, size: Callable[..., int], limit: int) -> Function:
    def run(*args: Value) -> Value:
        if size(*args) > limit:
            raise OverflowError
        return function(*args)

    return run
