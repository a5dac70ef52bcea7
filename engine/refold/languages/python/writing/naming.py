"""Gives each variable the first name that it wishes for and that hides none that matters.

A variable that is not used is called `_`.
"""

import builtins
import keyword
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from refold.languages.python.writing.constructs import occurs
from refold.languages.python.writing.spellings import MODULES
from refold.languages.python.writing.wishes import Wishes, own_wishes
from refold.terms.program import fresh
from refold.terms.term import Term

_RESERVED = {*vars(builtins), *keyword.kwlist, *MODULES}


class Names:
    """The name of each variable of one body. `outside` is what the file binds."""

    def __init__(
        self, parameters: Mapping[Term, str], outside: Sequence[str], wishes: Wishes
    ) -> None:
        self._wishes = wishes
        self._names = dict(parameters)
        self._outside = {*outside, *parameters.values()}
        self._ever: set[str] = set()

    def is_bound(self, name: str) -> bool:
        return name in self._outside

    def free(self, wish: str) -> str:
        """A name that hides none that is in use here."""
        return fresh([wish], {*_RESERVED, *self._outside, *self._names.values()})

    def __getitem__(self, variable: Term) -> str:
        """The variable's name. One that no loop binds is assigned to, and keeps it to the end."""
        if variable not in self._names:
            self._claim(variable, own_wishes(variable) or ["value"], self._ever)
        return self._names[variable]

    @contextmanager
    def binding(self, target: Term, source: Term, *users: Term) -> Iterator[None]:
        """Names the variables of a loop, and frees the names after it. `users` are its parts."""
        wished = dict(self._wishes.for_target(target, source))
        hidden = {own: self._names[own] for own in wished if own in self._names}
        for variable, wishes in wished.items():
            if occurs(variable, *users):
                self._claim(variable, wishes, set())
            else:
                self._names[variable] = "_"
        yield
        for variable in wished:
            del self._names[variable]
        self._names |= hidden

    def _claim(self, variable: Term, wishes: Sequence[str], avoided: set[str]) -> None:
        name = fresh(wishes, {*_RESERVED, *self._outside, *self._names.values(), *avoided})
        self._names[variable] = name
        self._ever.add(name)
