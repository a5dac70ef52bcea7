"""Examples fail because a definition has a misspelt name. The one error is at that name.

def size(Laef) = 0
         ^^^^ `Laef` is not defined, so size(Leaf) fails; did you mean Leaf?
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from refold.evaluation.evaluator import Cause
from refold.evaluation.verification import Failure, NoValue, WrongValue
from refold.languages.rps.module import Function, Module
from refold.languages.rps.printer import brief
from refold.languages.source import Fault, Span
from refold.primitives.registry import BUILTINS
from refold.terms.matching import match
from refold.terms.program import Evidence
from refold.terms.term import Term, Var
from refold.terms.walk import name_of, names, variables

_SIMILARITY = 0.75
"""That of a name of four letters, and the same with two of them swapped."""


@dataclass(frozen=True)
class _Slip:
    span: Span
    problem: str
    meant: str


@dataclass
class Speller:
    """Finds the misspelt name behind a failure, in the definitions of the module's own file."""

    module: Module

    def blame(self, item: Evidence, failure: Failure) -> Fault | None:
        for slip in self._slips(item, failure):
            message = f"{slip.problem}, so {brief(item.call)} fails; did you mean {slip.meant}?"
            return Fault(slip.span, "unknown-name", message)
        return None

    def _slips(self, item: Evidence, failure: Failure) -> Iterator[_Slip]:
        own = self.module.file.functions
        reached = [own[name] for name in self.module.program.reach(item.mentions) if name in own]
        match failure:
            case WrongValue(_, actual):
                yield from self._undefined(reached, names(actual))
                yield from self._lower_case_constructors(reached)
            case NoValue():
                yield from self._undefined(reached, names(failure.term))
                if failure.cause is Cause.NO_EQUATION and failure.term.head in own:
                    function = own[str(failure.term.head)]
                    patterns = [p for equation, _ in function.equations for p in equation.patterns]
                    yield from self._undefined([function], names(*patterns))
                    yield from self._stray_equations(failure.term)

    def _undefined(self, functions: list[Function], suspects: Iterable[str]) -> Iterator[_Slip]:
        """The uses of those suspects that mean nothing anywhere, but are nearly names that do."""
        unknown = {name for name in suspects if name not in self._meaningful}
        if not unknown:
            return
        for equation, located in (pair for function in functions for pair in function.equations):
            parameters = [variable.name for variable in variables(*equation.patterns)]
            for part in (part for side in located.declaration.written for part in side.walk()):
                name = name_of(part.term)
                if name not in unknown:
                    continue
                if meant := _nearest(name, parameters) or _nearest(name, self._meaningful):
                    yield _Slip(part.root.shifted(located.start), f"`{name}` is not defined", meant)

    def _lower_case_constructors(self, functions: list[Function]) -> Iterator[_Slip]:
        """The variables that are named like a constructor, and hide all the later equations."""
        for equation, located in (pair for f in functions for pair in f.equations[:-1]):
            if not all(isinstance(pattern, Var) for pattern in equation.patterns):
                continue
            for pattern in located.declaration.left:
                name = brief(pattern.term)
                if (meant := name[:1].upper() + name[1:]) in self._meaningful:
                    span = pattern.root.shifted(located.start)
                    yield _Slip(span, f"`{name}` matches anything", meant)

    def _stray_equations(self, call: Term) -> Iterator[_Slip]:
        """The lone equations that would match the call, under nearly its name."""
        for function in self.module.file.functions.values():
            if len(function.equations) != 1 or function.name in self._used:
                continue
            equation, located = function.equations[0]
            meant = _nearest(function.name, [str(call.head)])
            if meant is None or len(equation.patterns) != len(call.args):
                continue
            if match(equation.patterns, call.args) is not None:
                yield _Slip(located.head, f"this defines `{function.name}`", meant)

    @cached_property
    def _shown(self) -> set[str]:
        functions = self.module.file.functions.values()
        return {name for f in functions for item, _ in f.evidence for name in item.mentions}

    @cached_property
    def _meaningful(self) -> set[str]:
        """The names that are defined, declared or built in, or that some evidence shows."""
        program = self.module.program
        return {*program.functions, *program.data, *BUILTINS, *self._shown}

    @cached_property
    def _used(self) -> set[str]:
        definitions = self.module.program.definitions
        return {*self._shown, *(name for definition in definitions for name in definition.mentions)}


def _nearest(name: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(name, list(known), n=1, cutoff=_SIMILARITY)), None)
