"""The signatures of the primitives, and their instances at given types.

`len` has the overload `List[a] -> Int`. At `List[Str]`, that gives a component `List[Str] -> Int`,
whose function works on frozen values and keeps to the search's limits on size.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from refold.primitives.primitive import Function, Overload, Primitive, placeholders
from refold.primitives.registry import PRIMITIVES
from refold.synthesis.search.expressions import Component
from refold.synthesis.words.operations import Key, key_of, label_of
from refold.terms.frozen import FrozenDict, Value
from refold.terms.term import App, Op, Term, Var
from refold.terms.types import ANY, BOOL, INT, Type

Binding = dict[Type, Type]

_MOST_BITS, _MOST_ITEMS = 62, 400
"""A larger value is no step on the way to an example."""

_FREEZE: dict[object, Function] = {"List": tuple, "Dict": FrozenDict, "Set": frozenset}


@dataclass(frozen=True, eq=False)
class Typing:
    """An overload with one of its signatures, which may still have variables."""

    primitive: Primitive
    overload: Overload
    takes: tuple[Type, ...]
    gives: Type

    @property
    def key(self) -> Key:
        return key_of(self.primitive, self.overload)

    @cached_property
    def template(self) -> Term:
        return self.overload.form or App(self.primitive.name, placeholders(len(self.takes)))

    @cached_property
    def root(self) -> str | None:
        head = self.template.head
        return None if head is None or head in ("list", "tuple") else label_of(head)

    @cached_property
    def principal(self) -> Type | None:
        """The most particular type that it takes, if that decides all the others."""
        if not self.takes:
            return None
        largest = max(
            self.takes, key=lambda own: (not own.ground, own.size, own not in (BOOL, INT))
        )
        others = (variable for own in self.takes for variable in _variables(own))
        return largest if set(others) <= set(_variables(largest)) else None

    def at(self, binding: Binding, cost: int, takes: Sequence[Type] = ()) -> Component:
        """The component with these types for the variables. It may take narrower types."""
        takes = takes or [instance(own, binding) for own in self.takes]
        overload, gives = self.overload, instance(self.gives, binding)
        function = _on_frozen_values(self.primitive, overload, gives.head)
        return Component(
            self.template,
            function,
            tuple(takes),
            gives,
            cost,
            overload.commutes,
            inverse=overload.inverse,
            root=self.root,
        )


@cache
def typings() -> list[Typing]:
    return [
        Typing(primitive, overload, types[:-1], types[-1])
        for primitive in PRIMITIVES.values()
        for overload in primitive.overloads
        for types in overload.typings
    ]


def bind(patterns: Sequence[Type], types: Sequence[Type], widens: bool = False) -> Binding | None:
    """The types for the variables that turn the patterns into these types, if there are any.

    With `widens`, a variable that has to be both `Any` and another type is `Any`.
    """
    binding: Binding = {}
    pairs = list(zip(patterns, types, strict=True))
    for pattern, type_ in pairs:  # which grows
        if type(pattern) is Var:
            known = binding.setdefault(pattern, type_)
            if known is not type_:
                if not (widens and ANY in (known, type_)):
                    return None
                binding[pattern] = ANY
        elif pattern.head == type_.head and len(pattern.args) == len(type_.args):
            pairs += zip(pattern.args, type_.args, strict=True)
        else:
            return None
    return binding


def instance(pattern: Type, binding: Binding) -> Type:
    if pattern.ground:
        return pattern
    if type(pattern) is Var:
        return binding.get(pattern, ANY)
    return pattern.with_args([instance(part, binding) for part in pattern.args])


def _variables(type_: Type) -> list[Type]:
    if type(type_) is Var:
        return [type_]
    return [variable for part in type_.args for variable in _variables(part)]


@cache
def _on_frozen_values(primitive: Primitive, overload: Overload, gives: object) -> Function:
    """The function of an overload, with the search's size limits and a frozen result.

    Each wrapper costs time in the innermost loop, so only those that are needed are added. A form
    sees to both itself, and an operator that is given frozen containers gives one.
    """
    function = overload.function or primitive.function
    if overload.form is not None:
        return function
    if gives in _FREEZE and not (gives != "Dict" and isinstance(primitive.name, Op)):
        function = _composed(_FREEZE[gives], function)
    if primitive.bits:
        function = _limited(function, primitive.bits, _MOST_BITS)
    if primitive.items and gives not in ("Int", "Float"):
        function = _limited(function, primitive.items, _MOST_ITEMS)
    return function


def _composed(outer: Function, inner: Function) -> Function:
    return lambda *args: outer(inner(*args))


def _limited(function: Function, size: Callable[..., int], limit: int) -> Function:
    def run(*args: Value) -> Value:
        if size(*args) > limit:
            raise OverflowError
        return function(*args)

    return run
