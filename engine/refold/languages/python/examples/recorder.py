"""Keeps those claims of a test that bear on the stub, and reports what bears on it unread."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from refold.languages.python.examples.claims import (
    Bearing,
    Check,
    Claim,
    Holds,
    Place,
    Prints,
    Raises,
    Unusable,
)
from refold.languages.python.examples.subject import Postponed, Subject
from refold.languages.python.examples.variables import Variables
from refold.languages.python.nodes import mentioned
from refold.languages.python.reading.scopes import Unreadable
from refold.terms.term import Term


class Involved(Unreadable):
    """An unknown value that the stub had a part in, such as the exception that it raised."""


class Recorder:
    def __init__(self, subject: Subject, variables: Variables) -> None:
        self.found: list[Claim | Unusable] = []
        self._subject, self._variables = subject, variables
        self._has_called = False
        """Whether the stub may have run. Any later assertion may be about its effects."""
        self._ceiling = Bearing.DIRECT

    def bearing(self, node: ast.AST) -> Bearing:
        frame, scope, subject = self._variables.frame, self._variables.scope, self._subject
        bearings, others = [], set()
        for name in mentioned(node):
            value = scope.get(name)
            if name in frame.functions:
                others |= mentioned(frame.functions[name])
            elif isinstance(value, Term):
                bearings.append(subject.bearing(value))
            elif isinstance(value, Involved):
                bearings.append(Bearing.DIRECT)
            elif name.partition(".")[0] not in scope:
                others.add(name)
        return max([*bearings, subject.reach.of_names(others, frame.names).bearing(subject.key)])

    def claim(self, check: Check, place: Place) -> None:
        bearing = self._subject.bearing(check.term)
        if bearing is Bearing.INDIRECT and isinstance(check, Raises):
            self.found.append(Unusable(place, "it is not clear which call raises", bearing))
        elif bearing:
            if bearing is Bearing.DIRECT:
                self._has_called = True
            self.found.append(Claim(place, check))
        elif self._has_called and self._may_be_an_effect(check):
            self.found.append(Claim(place, check))

    def _may_be_an_effect(self, check: Check) -> bool:
        return isinstance(check, Holds | Prints) and not self._subject.calls_a_function(check.term)

    def report(self, node: ast.AST, place: Place, reason: Unreadable, asserts: bool) -> None:
        """Reports that something cannot be followed, if that matters to the stub."""
        bearing = min(self.bearing(node), self._ceiling)
        if not bearing and asserts and self._has_called and not self._calls_a_function(node):
            self.found.append(
                Unusable(place, f"it may be about an effect of the call, and {reason}")
            )
        elif bearing and isinstance(reason, Postponed):
            self.found.append(Unusable(place, str(reason), Bearing.NONE))
        elif bearing:
            self.found.append(Unusable(place, str(reason), bearing))

    def _calls_a_function(self, node: ast.AST) -> bool:
        """Whether it calls a function of the workspace, which is then what is being tested."""
        origins = map(self._variables.frame.names.origin, mentioned(node))
        return any(name in owner.functions or name in owner.classes for owner, name in origins)

    @contextmanager
    def at_most(self, bearing: Bearing) -> Iterator[None]:
        """Limits the bearing of a block that follows code which is not itself a test."""
        outer, self._ceiling = self._ceiling, min(self._ceiling, bearing)
        try:
            yield
        finally:
            self._ceiling = outer

    @contextmanager
    def withheld(self) -> Iterator[list[Term]]:
        """The claims of a block are not kept. Afterwards, the list has their terms."""
        start = len(self.found)
        terms: list[Term] = []
        yield terms
        new, self.found = self.found[start:], self.found[:start]
        terms += (one.check.term for one in new if isinstance(one, Claim))
        self.found += (one for one in new if isinstance(one, Unusable))
