"""Decides whether a claim is met, by the rules of Python and of doctest, pytest and unittest.

The claim's term is evaluated, but values are compared and shown as real objects. So `1 == True`,
a named tuple equals a tuple, and a doctest fails on `2.0` where it shows `2`.
"""

import builtins
import doctest
import operator
import re
from collections.abc import Callable, Sequence
from functools import partial
from pprint import pformat
from typing import Any

from refold.budget import Budget, Exhausted
from refold.evaluation.evaluator import evaluate
from refold.languages.python.examples.claims import Check, Form, Holds, Prints, Raises, Traceback
from refold.languages.python.examples.copies import exception_copy
from refold.languages.python.examples.objects import Objects
from refold.languages.python.interface import CLASS_SYMBOLS, Declared, Role
from refold.primitives.application import apply_primitive
from refold.terms.program import Program
from refold.terms.term import Head, Lit, Op, Term
from refold.terms.walk import name_of

_NATIVE: dict[Op, Callable[..., object]] = {
    Op.EQ: operator.eq,
    Op.NE: operator.ne,
    Op.NOT: operator.not_,
    Op.IN: lambda item, items: item in items,
    Op.NOT_IN: lambda item, items: item not in items,
}


class Raised(Exception):
    """The body on trial has raised an exception."""

    def __init__(self, error: Exception) -> None:
        super().__init__(error)
        self.error = error


class Judge:
    def __init__(self, declared: Sequence[Declared], program: Program, budget: Budget) -> None:
        self._program, self._budget = program, budget
        self._members = {own.symbol for own in declared if own.role is Role.MEMBER}
        self.objects = Objects(declared, self._in_python_order, budget)
        self.meanings: dict[Head, Callable[[tuple[Term, ...]], Term]] = {
            op: partial(self._natively, function) for op, function in _NATIVE.items()
        }
        """A trial adds the stub's."""
        self.meanings["isinstance"] = self._is_instance

    def failure(self, check: Check) -> str | None:
        """How the claim is not met, as in "it shows 2.0". One that cannot be worked out is not."""
        try:
            return self._mismatch(check, self._evaluated(check.term))
        except Raised as raised:
            if isinstance(check, Raises) and self._expects(check, raised.error):
                return None
            return f"it raises {type(raised.error).__name__}: {raised.error}"
        except Exhausted:
            raise
        except Exception:  # any that comparing or showing the values would raise in the test
            return "its result is not of the kind that is needed there"

    def printed(self, values: Term, forms: Sequence[Form]) -> str:
        """What a doctest shows for these, in the form of `Prints.term`."""
        lines: list[str] = []
        for shown, form in zip(values.args, forms, strict=True):
            objects: Any = self.objects.value(shown)
            if form is Form.PRINTED:
                lines.append(" ".join(map(str, objects)))
            elif form is Form.LINES:
                lines += map(str, objects[0])
            elif form is Form.PRETTY:
                lines.append(pformat(objects[0]))
            elif objects[0] is not None:
                lines.append(repr(objects[0]))
        return "".join(f"{line}\n" for line in lines)

    def _mismatch(self, check: Check, value: Term) -> str | None:
        match check:
            case Holds() if not self.objects.value(value):
                return "the assertion is false"
            case Prints(_, forms, want, flags):
                got = self.printed(value, forms)
                if not doctest.OutputChecker().check_output(want, got, flags):
                    return f"it shows {got.strip() or 'nothing'}"
            case Raises():
                return "it raises nothing"
        return None

    def _expects(self, check: Raises, error: Exception) -> bool:
        classes = tuple(map(exception_copy, check.classes))
        if check.traceback:
            return type(error) in classes and shows(check.traceback, str(error))
        return isinstance(error, classes) and re.search(check.pattern, str(error)) is not None

    def _evaluated(self, term: Term) -> Term:
        return evaluate(term, self._program, self._budget, meanings=self.meanings)

    def _in_python_order(self, call: Term) -> Term:
        """A function that runs through a set may give another result in Python than its term."""
        meanings = self.meanings | {
            name: partial(self._ordered, name) for name in ("list", "tuple")
        }
        return evaluate(call, self._program, self._budget, meanings=meanings)

    def _ordered(self, name: str, args: tuple[Term, ...]) -> Term:
        if args and args[0].head is Op.SET and len(args[0].args) > 1:
            raise TypeError("the order of a set is not known")
        return apply_primitive(name, args, self._budget)

    def _natively(self, function: Callable[..., object], args: tuple[Term, ...]) -> Term:
        return Lit(bool(function(*map(self.objects.value, args))))

    def _is_instance(self, args: tuple[Term, ...]) -> Term:
        value, symbol = self.objects.value(args[0]), str(name_of(args[1]))
        if symbol in CLASS_SYMBOLS:
            return Lit(isinstance(value, getattr(builtins, symbol.lower())))
        if symbol in self._members:
            return Lit(value is self.objects.value(args[1]))
        return Lit(isinstance(value, self.objects.class_copy(symbol)))


def shows(traceback: Traceback, message: str) -> bool:
    """Whether an exception of the right class, with this message, is what the doctest expects."""
    line = f"{traceback.name}: {message}\n" if message else f"{traceback.name}\n"
    if traceback.flags & doctest.IGNORE_EXCEPTION_DETAIL:
        return True
    return doctest.OutputChecker().check_output(traceback.line, line, traceback.flags)
