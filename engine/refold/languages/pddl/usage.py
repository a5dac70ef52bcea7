"""Where a file declares its names, and which of their uses fit. It is consulted only on errors."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from refold.languages.pddl.forms import Word, words_in
from refold.languages.pddl.scope import Group, Scope, Type, WrongType
from refold.languages.pddl.sections import Outline
from refold.languages.source import Span, line_number
from refold.planning.strips import is_variable


class Declaration(NamedTuple):
    """The word that declares a name, and the group that gives its type."""

    word: Word
    group: Group


class Usage:
    """An index of one file's declarations and uses."""

    def __init__(self, outline: Outline, scope: Scope) -> None:
        self._outline, self.scope = outline, scope
        self.whole = Span(0, len(outline.text))
        self._counts: dict[Span, Counter[str]] = {}

    def line(self, span: Span) -> int:
        return line_number(self._outline.text, span.start)

    def reach(self, word: Word) -> Span:
        """The part of the file that the word's name belongs to: a variable's is its section."""
        if is_variable(word.text):
            return self._outline.stretch_at(word.span.start).span
        return self.whole

    def occurs_once(self, name: str, reach: Span) -> bool:
        if reach not in self._counts:
            self._counts[reach] = Counter(words_in(self._outline.text, reach))
        return self._counts[reach][name] == 1

    def declaration(self, name: str, what: str, reach: Span | None = None) -> Declaration | None:
        return next(iter(self._declarations.get((name, what, reach or self.whole), ())), None)

    def signature(self, name: str) -> Word | None:
        """Where this file declares a predicate or a function."""
        found = self.declaration(name, "predicate") or self.declaration(name, "function")
        return found.word if found else None

    def argument(self, word: Word) -> Declaration | None:
        """The declaration of an object, or the last one of a variable before its use."""
        if not is_variable(word.text):
            return self.declaration(word.text, "object")
        candidates = self._declarations.get((word.text, "variable", self.reach(word)), ())
        return next((one for one in reversed(candidates) if one.word.span <= word.span), None)

    @cached_property
    def matched(self) -> set[str]:
        """The predicates and functions that have a use which fits."""
        return {match.atom.head for match in self.scope.matches}

    @cached_property
    def with_right_arity(self) -> set[str]:
        """Those that have a use with the declared number of arguments, of whatever types."""
        wrong = (use for use in self.scope.mismatches if isinstance(use, WrongType))
        return self.matched | {use.atom.head for use in wrong}

    @cached_property
    def confirmed(self) -> dict[Word, Type]:
        """The declared objects and variables that are used where just their type is wanted."""
        found = {}
        for atom, wanted in self.scope.matches:
            for arg, type_ in zip(atom.items[1:], wanted, strict=True):
                declared = self.argument(arg) if isinstance(arg, Word) else None
                if declared and type_ == tuple(word.text for word in declared.group.types):
                    found[declared.word] = type_
        return found

    @cached_property
    def _declarations(self) -> dict[tuple[str, str, Span], list[Declaration]]:
        found = defaultdict(list)
        for group in self.scope.groups:
            for word in group.names:
                found[word.text, group.what, self.reach(word)].append(Declaration(word, group))
        return found
