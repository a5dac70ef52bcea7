"""Reads the expected output of a doctest: the values that it shows, or the exception.

Where no code could give that very text, it works out the text that Python would give instead.

    >>> point(1)
    P(1, 1)             ->  P(x=1, y=1)
"""

import doctest
import re
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate

from refold.budget import Budget
from refold.evaluation.evaluator import Meanings, Stuck, evaluate
from refold.languages.python.examples.claims import STEPS, Form, Prints, Raises, Traceback
from refold.languages.python.examples.copies import exception_copy
from refold.languages.python.examples.exceptions import exception_named, spelling_of
from refold.languages.python.examples.judge import Judge, shows
from refold.languages.python.examples.printed import printed_result
from refold.languages.python.examples.runner_settings import own_runs
from refold.languages.python.examples.script import Output, Script
from refold.languages.python.examples.subject import Subject
from refold.languages.python.examples.tolerances import Near
from refold.languages.python.interface import ExceptionClass
from refold.languages.python.reading.expressions import Reader
from refold.languages.python.reading.library import SHOWN_NAMES
from refold.languages.python.reading.modules import stem
from refold.languages.python.reading.namespace import Namespace
from refold.languages.python.reading.scopes import Unreadable, expression_of
from refold.languages.source import shortened
from refold.terms.term import NONE, App, Lit, Op, Term, app, is_constructor, subterms
from refold.terms.values import Refused, Symbolic, is_value, make_list, to_python

_CUT_NUMBER = re.compile(r"-?\d+\.(\d+)(?=\.\.\.$)")
_STRING = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_MEMBER = re.compile(rf"{_STRING}|<(?P<member>\w+\.\w+): (?:{_STRING}|[^<>'\"])*>")
"""An enum's member, as in `<Colour.RED: 1>`, or else a string, inside which there is none."""
_DOTS = doctest.ELLIPSIS_MARKER
_ANY_MESSAGE = "invalid argument"
_LONGEST_QUOTE = 60
_DEPTHS = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)


class Misprint(Unreadable):
    """No code can pass the example as it is written."""

    def __init__(self, reason: str, want: str, after_source: str = "") -> None:
        super().__init__(reason)
        self.want, self.after_source = want, after_source
        """The output that it should have, and what should be added to its code."""

    @property
    def compared(self) -> bool:
        return self.after_source.startswith(" ==")


@dataclass(frozen=True)
class Outputs:
    subject: Subject
    script: Script
    example: doctest.Example
    flags: int

    def prints(self, outputs: list[Output]) -> Prints:
        want, forms = self.example.want, tuple(output.form for output in outputs)
        shown = App(Op.TUPLE, tuple(App(Op.TUPLE, output.terms) for output in outputs))
        values = self._values(outputs)
        if values is None:
            return Prints(shown, forms, want, self.flags, self._cut_number(outputs))
        if any(_has_no_order(node) for node in subterms(values)):
            reason = "the order in which Python shows such a set may change from run to run"
            raise Misprint(reason, "True\n", f" == {' '.join(want.splitlines())}")
        due = self._printed(values, forms)
        if not doctest.OutputChecker().check_output(want, due, self.flags):
            raise _misprint(want, due)
        pairs = (
            (term, self.subject.value(value) or value)
            for output, own in zip(outputs, values.args, strict=True)
            for term, value in zip(output.terms, own.args, strict=True)
        )
        return Prints(shown, forms, want, self.flags, tuple(pairs))

    def raises(self, term: Term) -> Raises:
        line = self.example.exc_msg or ""
        written, _, message = line.removesuffix("\n").partition(":")
        message = message.removeprefix(" ")
        home = self.subject.home.names
        exception, path = exception_named(written, home)
        names = self._shown_names(exception, path)
        traceback = Traceback(written if written in names else names[0], line, self.flags)
        made = exception_copy(exception)
        arguments = self._arguments(message, is_key=issubclass(made, KeyError))
        texts = []
        for argument in arguments:
            try:
                texts.append(str(made() if argument is None else made(to_python(argument))))
            except TypeError:
                raise Unreadable(f"{written} needs more than a message") from None
            if shows(traceback, texts[-1]):
                return Raises(
                    term, (exception,), spelling_of(exception, home), argument, "", traceback
                )
        due = f"{traceback.name}: {texts[0]}" if texts[0] else traceback.name
        reason = f"no code can pass it, since Python shows {shortened(due, _LONGEST_QUOTE)}"
        raise Misprint(reason, f"{self.example.want.removesuffix(line)}{due}\n")

    def _shown_names(self, exception: ExceptionClass, path: str) -> list[str]:
        """How a traceback may name it. That depends on how the doctests are run."""
        if not exception.bases:
            return [exception.name]
        modules, home = self.subject.modules, self.subject.home
        names = [f"{modules.import_name(path)}.{exception.name}"]
        if path == home.path:
            names.append(f"{stem(path)}.{exception.name}")
            if own_runs(home.source):  # as `__main__`, which is not shown
                names.insert(0, exception.name)
        return names

    def _arguments(self, message: str, is_key: bool) -> list[Term | None]:
        """Those that may give the message. A `KeyError` shows the `repr` of its own."""
        if self.flags & doctest.ELLIPSIS and _DOTS in message:
            return [Lit(message.replace(_DOTS, "").strip() or _ANY_MESSAGE), Lit(message)]
        key = self._literal(message) if is_key else None
        if isinstance(key, Lit):
            return [key]
        return [Lit(message) if message else None]

    def _values(self, outputs: list[Output]) -> Term | None:
        """The values shown, in the form of `Prints.term`. None if the text leaves them open."""
        want = self.example.want.removesuffix("\n").replace(doctest.BLANKLINE_MARKER, "")
        if _DOTS in want and self.flags & doctest.ELLIPSIS:
            return None
        texts = _texts(want, outputs)
        if texts is None:
            if not any(output.form is Form.PRINTED for output in outputs):
                raise Unreadable("it is not clear which part of the output comes from which call")
            return None
        remaining = iter(texts)
        rows = [[self._of(t, next(remaining), one.form) for t in one.terms] for one in outputs]
        return App(Op.TUPLE, tuple(App(Op.TUPLE, tuple(row)) for row in rows))

    def _of(self, term: Term, text: str, form: Form) -> Term:
        """The value of a term that is shown as this text."""
        subject = self.subject
        if form is Form.PRINTED and term.head == subject.symbol:
            value = printed_result(text, subject.worked_out(term), subject.result_hint)
            return value or self._value(text, form)
        return self._value(text, form)

    def _value(self, text: str, form: Form) -> Term:
        """What Python would show as this text. Anything at all can be a string that was printed."""
        if form is Form.LINES:
            return make_list([self._value(line, Form.PRINTED) for line in text.splitlines()])
        value = self._literal(text)
        if form is Form.PRINTED:
            if value is None or (isinstance(value, Lit) and isinstance(value.value, str)):
                return Lit(text)
            shown = self._printed(app(Op.TUPLE, app(Op.TUPLE, value)), (form,))
            has_a_set = any(node.head is Op.SET for node in subterms(value))
            return value if shown == f"{text}\n" or has_a_set else Lit(text)
        if not text:
            return NONE
        if value is None and _DOTS in text and "#" not in self.example.source:
            reason = "its dots stand for anything only with the option ELLIPSIS"
            raise Misprint(reason, self.example.want, "  # doctest: +ELLIPSIS")
        if value is None and self._literal(text.partition("\n")[0]):
            raise Unreadable("the lines below its output count as output, without a blank line")
        if value is None:
            raise Unreadable(
                "its output is no literal, nor of a class that only holds its arguments"
            )
        return value

    def _literal(self, text: str) -> Term | None:
        """The value of a literal. A set keeps the order in which it is written."""
        names = self.script.variables.frame.names
        as_shown = self.subject.home.names.as_shown(SHOWN_NAMES)
        without_values = _MEMBER.sub(lambda found: found["member"] or found[0], text)
        return self._read(without_values, as_shown) or self._read(text, names)

    def _read(self, text: str, names: Namespace) -> Term | None:
        subject, budget = self.subject, Budget()
        reader = Reader(names, subject.lifted, subject.home.names)
        as_written: Meanings = {Op.SET: lambda items: App(Op.SET, items)}
        with budget.at_most(STEPS), suppress(SyntaxError, Unreadable, RecursionError, Stuck):
            term = reader.term(expression_of(text.strip()), {})
            value = evaluate(term, subject.program, budget, meanings=as_written)
            return value if all(map(is_value, subterms(value))) else None
        return None

    def _printed(self, values: Term, forms: tuple[Form, ...]) -> str:
        subject, budget = self.subject, Budget()
        declared = [one.declared for one in subject.home.names.declarations.values()]
        try:
            if not any(isinstance(node.head, str) for node in subterms(values)):
                to_python(values)  # which refuses what is nested too deeply
            with budget.at_most(5 * STEPS):
                return Judge(declared, subject.program, budget).printed(values, forms)
        except (Refused, ValueError, RecursionError):
            pass
        except (Stuck, Symbolic, TypeError):
            raise Unreadable("Refold cannot work out how its classes show themselves") from None
        raise Unreadable("its output is too long a number, or is nested too deeply")

    def _cut_number(self, outputs: list[Output]) -> tuple[tuple[Term, Term], ...]:
        """`3.14...` is a number between 3.14 and 3.15."""
        digits = _CUT_NUMBER.match(self.example.want.strip())
        if not digits or [len(output.terms) for output in outputs] != [1]:
            return ()
        middle, margin = float(f"{digits[0]}5"), 0.500001 * 10.0 ** -len(digits[1])
        return ((outputs[0].terms[0], app(Near.APPROX, Lit(middle), NONE, Lit(margin))),)


def _misprint(want: str, due: str) -> Misprint:
    if not due:
        return Misprint("no code can pass it, since Python shows nothing for None", due)
    if due.splitlines() == [line.rstrip() for line in want.splitlines()]:
        difference = "its output has a space at the end"
    elif due.split() == want.split():
        difference = "the spaces and line breaks are not those that Python shows"
    else:
        difference = f"Python shows {shortened(due.strip(), _LONGEST_QUOTE)}"
    lines = (line or doctest.BLANKLINE_MARKER for line in due.splitlines())
    return Misprint(f"no code can pass it, since {difference}", "\n".join(lines) + "\n")


def _has_no_order(node: Term) -> bool:
    """Whether it is a set whose order may vary. Only numbers hash alike in every run."""
    if node.head is not Op.SET or len(node.args) < 2:
        return False
    if any(is_constructor(part.head) and not part.args for part in subterms(node)):
        return True
    literals = (part.value for part in subterms(node) if isinstance(part, Lit))
    return not all(isinstance(value, int | float | Decimal) for value in literals)


def _texts(want: str, outputs: list[Output]) -> list[str] | None:
    """The part of the text for each value that is shown."""
    count = sum(len(output.terms) for output in outputs)
    if count == 1 or (not want and all(output.form is Form.ECHOED for output in outputs)):
        return [want] * count
    lines = want.split("\n")
    if len(lines) != len(outputs):
        return None
    texts = []
    for line, output in zip(lines, outputs, strict=True):
        own = _fields(line, output.terms)
        if len(own) != len(output.terms):
            return None
        texts += own
    return texts


def _fields(line: str, terms: tuple[Term, ...]) -> list[str]:
    """What was printed side by side. A space inside brackets or a given string parts nothing."""
    if len(terms) <= 1:
        return [line] * len(terms)
    first = terms[0]
    if isinstance(first, Lit) and line.startswith(f"{first.value} "):
        end = len(str(first.value))
    else:
        depths = accumulate(_DEPTHS.get(character, 0) for character in line)
        spaces = (i for i, depth in enumerate(depths) if line[i] == " " and depth <= 0)
        end = next(spaces, -1)
    if end < 0:
        return []
    return [line[:end], *_fields(line[end + 1 :], terms[1:])]
