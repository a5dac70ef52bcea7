"""The record that says all there is to say about a built-in operation.

    Primitive(
        "upper(text)",
        "In capital letters",
        str.upper,
        Overload("Str -> Str"),
        python=METHOD,
    )

From this entry alone, `.rps` has the function, with its type and signature help, the search tries
it, Python's `text.upper()` is read and written, and the docs list it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache, cached_property
from importlib import import_module
from typing import Any

from refold.terms.matching import substitute
from refold.terms.term import Head, Op, Term, Var
from refold.terms.types import Type, read_types
from refold.terms.values import MAX_BITS, MAX_DIGITS, MAX_ITEMS, Refused

Function = Callable[..., Any]

_MANY = 255
_FAMILIES = {
    "Seq": [{"Seq": "List[a]", "Item": "a"}, {"Seq": "Str", "Item": "Str"}],
    "Num": [{"Num": "Int"}, {"Num": "Float"}],
}


def placeholders(count: int) -> tuple[Term, ...]:
    """They stand for the arguments in a template, such as the `form` of an overload."""
    return tuple(Var(f"#{number + 1}") for number in range(count))


def filled(template: Term, args: Sequence[Term]) -> Term:
    return substitute(template, dict(zip(placeholders(len(args)), args, strict=True)))


X, Y, Z = placeholders(3)


@dataclass(frozen=True)
class Inverse:
    """Works out the one argument that is not known, so that a search can go back from a result."""

    function: Function
    """Of the result, and then the other arguments."""
    unknown: int = 0
    """The position of that argument."""


@dataclass(frozen=True, eq=False)
class Overload:
    """One way to use a primitive: at certain types, and perhaps with some arguments fixed."""

    signature: str
    """As in `List[a], Int -> a`. `Num` is Int or Float. `Seq` is a list or a Str, of `Item`s."""
    _: KW_ONLY
    enumerated: bool = True
    """False where it only states a type, or where the search has another way to come by it."""
    rarity: int = 0
    """The bits by which it is less likely than its primitive's other uses, as `max` of texts is.

    Costs are counted from real code, which does not show the types. It is below 0 where the types
    leave little else to do, as with `all` for a list of truth values.
    """
    may_give_none: bool = False
    """Then the search uses it only where the examples or the words have None."""
    commutes: bool = False
    form: Term | None = None
    """What it stands for, if that is not a plain call: `X % 2 == 0`, or `X[Y:]`."""
    function: Function | None = None
    """For a form, or where frozen values need another than the primitive's own."""
    inverse: Inverse | None = None
    summary: str = ""
    """What it is in ordinary words, where the primitive's summary does not say: "Whether even"."""

    @cached_property
    def typings(self) -> list[tuple[Type, ...]]:
        """For each member of its families: the types of the arguments, and then of the result."""
        return [read_types(text) for text in _members(self.signature)]


def _members(signature: str) -> Iterator[str]:
    family = next((name for name in _FAMILIES if name in signature), None)
    if family is None:
        yield signature
        return
    for member in _FAMILIES[family]:
        text = signature
        for name, type_ in member.items():
            text = text.replace(name, type_)
        yield from _members(text)


@dataclass(frozen=True)
class Python:
    """How a primitive is spelled in Python."""

    owner: str | None = None
    """Where Python has it under its `short_name`: "builtins", "method", or the name of a module.

    Only then is it read, as well as written.
    """
    templates: tuple[str, ...] = ()
    """For each number of arguments from the least, where it is not written as a plain call.

    `{0}` is the first argument, `{0.}` the same before a dot, and `{0*}` the same where any
    iterable will do. `@` marks a name from the built-ins or from the standard library, and `$` a
    variable of the template's own, as in `[$x for $x in {0*} if $x]`. It may be any expression.
    `{0r}` is the first argument, as a raw string if it is a literal.
    """
    is_lazy: bool = False
    """Whether Python gives an iterator or a view, where the primitive gives a list."""


METHOD, BUILT_IN, MATH = Python("method"), Python("builtins"), Python("math")


def standard(name: str) -> Function:
    """A function such as `statistics.median`, whose module is imported when it is first called."""
    module, _, member = name.rpartition(".")
    loaded = cache(lambda: getattr(import_module(module), member))
    return lambda *args, **keywords: loaded()(*args, **keywords)


class Primitive:
    def __init__(
        self,
        call: str | Op,
        summary: str,
        function: Function,
        *overloads: Overload,
        python: Python | None = None,
        items: Callable[..., int] | None = None,
        bits: Callable[..., int] | None = None,
        steps: Callable[..., int] | None = None,
        example: tuple[str, str] | None = None,
    ) -> None:
        """
        call:     An operator, or as in `split(text, separator?)`. A last `…` allows any number.
                  A new name has a dot, as `str.zfill`, so that no stored file already uses it.
        function: On Python's values. It may give any iterable in place of a list.
        python:   None for an operator, and for what the Python writer spells out as a loop.
        items:    The size guard: of the arguments, about how long the result would be.
        bits:     The same, for a result that is an integer.
        steps:    Of the arguments, what a call costs, where their size does not tell.
        example:  A call in `.rps` and its value, where the summary is not enough.
        """
        self.call, self.summary, self.function, self.overloads = call, summary, function, overloads
        self.python, self.items, self.bits, self.example = python, items, bits, example
        self.steps = steps
        self.name: Head = call if isinstance(call, Op) else call.partition("(")[0]

    @property
    def short_name(self) -> str:
        """Of a function: `median` for `statistics.median`."""
        return str(self.name).rpartition(".")[2]

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """Of a function, as they are written in its `call`."""
        return tuple(str(self.call).partition("(")[2].removesuffix(")").split(", "))

    @cached_property
    def arity(self) -> range:
        required = [name for name in self.parameters if not name.endswith(("?", "…"))]
        most = _MANY if self.parameters[-1] == "…" else len(self.parameters)
        return range(len(required), most + 1)

    @cached_property
    def guarded(self) -> Function:
        """The function, which first refuses arguments that would give too large a result."""
        items, bits, function = self.items, self.bits, self.function
        if not (items or bits):
            return function

        def run(*args: Any) -> Any:
            if items and items(*args) > MAX_ITEMS:
                raise Refused(f"the result has more than {MAX_ITEMS:,} items")
            if bits and bits(*args) > MAX_BITS:
                raise Refused(f"the result has more than {MAX_DIGITS:,} digits")
            return function(*args)

        return run

    def typings(self, arity: int) -> list[tuple[Type, ...]]:
        """Those of a plain call with so many arguments."""
        plain = (overload for overload in self.overloads if overload.form is None)
        return [types for one in plain for types in one.typings if len(types) == arity + 1]
