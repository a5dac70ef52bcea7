"""Chooses the input to ask the user about, from among variations of their own examples.

`len(xs)` and `xs[-1]` differ on `[3, 0, 3, 1]` and on `[2]`. The second is easier to read, so the
question is what `f([2])` is: 1 or 2? An input is passed over if an example has it, or if the
answers differ only by the rounding of floats.
"""

from collections.abc import Callable, Iterable, Sequence
from math import isfinite

from refold.synthesis.folding.tables import Inputs
from refold.synthesis.preconditions import is_like
from refold.synthesis.task import Question
from refold.synthesis.variation.texts import is_delimiter, pieces
from refold.terms.frozen import frozen
from refold.terms.term import App, Lit, Op, Term, subterms
from refold.terms.values import from_python, weight
from refold.terms.walk import rewrite

Answer = Callable[[Inputs], Term | None]
"""What a program gives for some inputs, if anything."""

_LARGEST_ANSWER = 200
_DIGITS = 11
"""Of a float. Later ones depend on the order of its operations."""


def essence(value: Term) -> Term:
    """One term for values that differ only by rounding, by the order of keys, or as 2 and 2.0."""

    def plain(node: Term) -> Term:
        match node:
            case Lit(float(number)) if isfinite(number):
                rounded = round(float(f"{number:.{_DIGITS}g}"), _DIGITS)
                return Lit(int(rounded) if rounded.is_integer() else rounded)
            case App(Op.DICT, args):
                entries = from_python(set(zip(args[::2], args[1::2], strict=True)))  # in order
                return node.with_args(part for entry in entries.args for part in entry.args)
        return node

    return value if value.plain else rewrite(value, plain)


def literals(*values: Term) -> list[str]:
    """The texts and numbers in some values, as text. Very long ones are left out."""
    found = (node.value for node in subterms(App(Op.TUPLE, values)) if isinstance(node, Lit))
    return [str(value) for value in found if value is not None and not weight(value)]


def words_in(*values: Term) -> list[str]:
    """The words, groups of digits and dates that some values are written with, each once."""
    found = (piece for text in literals(*values) for piece in pieces(text))
    return [piece for piece in dict.fromkeys(found) if not is_delimiter(piece)]


def between(
    programs: Sequence[Answer], probes: Iterable[Inputs], given: Sequence[Inputs]
) -> Question | None:
    """A question that the first two programs answer differently. `given` are the examples' own."""
    for inputs in _readable(probes, given):
        first, second = programs[0](inputs), programs[1](inputs)
        if first is None or second is None or essence(first) is essence(second):
            continue
        if _is_noisy(first) or _is_noisy(second):
            continue
        answers = {essence(first): first, essence(second): second}
        for answer in (program(inputs) for program in programs[2:]):
            if answer is not None and not _is_noisy(answer):
                answers.setdefault(essence(answer), answer)
        return Question(inputs, tuple(answers.values()))
    return None


def about(program: Answer, probes: Iterable[Inputs], given: Sequence[Inputs]) -> Question | None:
    """A question that tests one program, on an input no smaller than the smallest example's."""
    smallest = min(map(_length, given))
    for inputs in sorted(_readable(probes, given), key=lambda row: _length(row) < smallest):
        answer = program(inputs)
        if answer is not None and not _is_noisy(answer):
            return Question(inputs, (answer,))
    return None


def _readable(probes: Iterable[Inputs], given: Sequence[Inputs]) -> list[Inputs]:
    """The new ones. First come those that are like the examples, short, and in the user's words."""
    is_usual = is_like([list(map(frozen, row)) for row in given])
    asked = {essence(App(Op.TUPLE, row)) for row in given}
    words = {word for row in given for word in words_in(*row)}

    def effort(row: Inputs) -> tuple[bool, int]:
        strange = sum(len(word) for word in words_in(*row) if word not in words)
        return not is_usual(list(map(frozen, row))), _length(row) + strange

    return sorted((row for row in probes if essence(App(Op.TUPLE, row)) not in asked), key=effort)


def _length(row: Inputs) -> int:
    """About how many characters it takes to write."""
    return App(Op.TUPLE, row).size + sum(map(len, literals(*row)))


def _is_noisy(value: Term) -> bool:
    """Whether no one would write it in a test: it is huge, or has a float with rounding noise."""
    if value.size > _LARGEST_ANSWER:
        return True
    numbers = (node.value for node in subterms(value) if isinstance(node, Lit))
    return any(
        x != float(f"{x:.{_DIGITS}g}") == float(f"{x:.{_DIGITS + 3}g}")
        for x in numbers
        if isinstance(x, float)
    )
