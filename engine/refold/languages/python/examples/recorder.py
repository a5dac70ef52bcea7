"""Keeps those claims of a test that bear on the stub, and reports what bears on it unread."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from refold.languages.python.examples.claims import (
    Bearing,
    Check,
    Claim,
    Place,
    Raises,
    Returns,
    Unusable,
)
from refold.languages.python.examples.subject import Postponed, Subject
from refold.languages.python.examples.variables import Variables, changeable_parts
from refold.languages.python.nodes import mentioned
from refold.languages.python.reading.expressions import Unreadable
from refold.terms.term import Term


class Involved(Unreadable):
    """An unknown value that the stub had a part in, such as the exception that it raised."""


class Recorder:
    def __init__(self, subject: Subject, variables: Variables) -> None:
        self.found: list[Claim | Unusable] = []
        self._subject, self._variables = subject, variables
        self._passed: set[Term] = set()
        """The lists and the like that the stub may have been given."""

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
        """One that does not call the stub still counts if it looks at what the stub was given."""
        bearing = self._subject.bearing(check.term)
        if bearing is Bearing.INDIRECT and isinstance(check, Raises):
            self.found.append(Unusable(place, "it is not clear which call raises", bearing))
        elif bearing:
            self._passed |= changeable_parts([check.term])
            self.found.append(Claim(place, check))
        elif not isinstance(check, Returns) and self._passed & changeable_parts([check.term]):
            self.found.append(Claim(place, check))

    def report(self, node: ast.AST, place: Place, reason: Unreadable) -> None:
        """That something cannot be followed, if that matters to the stub."""
        bearing = self.bearing(node)
        if bearing and isinstance(reason, Postponed):
            self.found.append(Unusable(place, str(reason), Bearing.NONE))
        elif bearing:
            self.found.append(Unusable(place, str(reason), bearing))

    @contextmanager
    def withheld(self) -> Iterator[list[Term]]:
        """The claims of a block are not kept. Afterwards, the list has their terms."""
        start = len(self.found)
        terms: list[Term] = []
        yield terms
        new, self.found = self.found[start:], self.found[:start]
        terms += (one.check.term for one in new if isinstance(one, Claim))
        self.found += (one for one in new if isinstance(one, Unusable))
