"""Says what in a stub's examples stood in the way of a body, and what would help.

For `grade(91) == "top"` and `grade(40) == "poor"`, it says that 'top' is in no input and in no
other result, so that nothing shows where it comes from.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from refold.languages.source import shortened
from refold.synthesis.questions import literals, words_in
from refold.synthesis.task import Objection, Scheme
from refold.terms.program import Example
from refold.terms.spelling import integer
from refold.terms.term import FALSE, TRUE, App, Op

_LONGEST_WORD = 30
_SMALL_NUMBER = 100
_LARGE_INPUT = 40
"""In nodes. A list of twenty numbers has about so many."""


def on_nothing_found(examples: Sequence[Example], parameters: Sequence[str]) -> str:
    found = chain(
        _unexplained_text(examples), _monotony(examples, parameters), _large_steps(examples)
    )
    return next(found, "it may help to write a part of the job as a function above it")


def on_rejected(scheme: Scheme, examples: Sequence[Example], parameters: Sequence[str]) -> str:
    """Why the best program that fits is not offered."""
    match scheme.objection:
        case Objection.UNUSED_PARAMETER:
            name = parameters[scheme.ignored[0]]
            return (
                f"a program fits, but ignores {name}; add an example that differs from"
                f" another only in {name}, and has another result"
            )
        case Objection.UNEXPLAINED_WORDS:
            return (
                "a program fits, but does not do what the name or the docstring says; add an"
                " example that shows the hardest part of the job"
            )
    found = chain(_monotony(examples, parameters), _telling_example(examples))
    return f"a program fits, but only as one might by chance; {next(found)}"


def _unexplained_text(examples: Sequence[Example]) -> Iterator[str]:
    uses = Counter(word for example in examples for word in words_in(example.output))
    for example in examples:
        given = "".join(literals(*example.inputs)).casefold()
        for word in words_in(example.output):
            if uses[word] > 1 or set(word.casefold()) <= set(given):
                continue
            if word.isalpha() and example.output not in (TRUE, FALSE):
                yield (
                    f"{shortened(word, _LONGEST_WORD)!r} is in one result and in no input, so add"
                    " another example that gives it, or quote it in the docstring"
                )
            elif word.isdigit() and int(word[:_LONGEST_WORD]) >= _SMALL_NUMBER:
                yield (
                    f"no short formula gives the {shortened(word, _LONGEST_WORD)} of one result,"
                    " so name any constants in the docstring, or add examples with small numbers"
                )


def _monotony(examples: Sequence[Example], parameters: Sequence[str]) -> Iterator[str]:
    if len(examples) == 1:
        yield "one example cannot show what varies, so add another"
    if len({example.output for example in examples}) == 1:
        yield "all the examples have the same result, so add one with another"
    columns = zip(*(example.inputs for example in examples), strict=True)
    for name, column in zip(parameters, columns, strict=False):
        if len(set(column)) == 1:
            yield f"{name} is the same in every example, so add one in which it differs"


def _large_steps(examples: Sequence[Example]) -> Iterator[str]:
    if min(App(Op.TUPLE, example.inputs).size for example in examples) > _LARGE_INPUT:
        yield "all the inputs are large, so add an example with two or three items"
    numbers = [integer(value) for example in examples for value in example.inputs]
    if all(number is not None and number > 1 for number in numbers):
        yield "no example shows where it starts, so add the smallest inputs and the next larger"


def _telling_example(examples: Sequence[Example]) -> Iterator[str]:
    outputs = [example.output for example in examples]
    if set(outputs) <= {TRUE, FALSE}:
        rarer = min(TRUE, FALSE, key=outputs.count)
        yield (
            "a truth value tells little, so add examples that differ little from these, above all"
            f" ones that give {rarer is TRUE}"
        )
    numbers = [number for output in outputs if (number := integer(output)) is not None]
    if len(numbers) == len(outputs) and max(map(abs, numbers)) < _SMALL_NUMBER:
        yield "small numbers tell little, so add an example with a large result"
    yield "add an example with longer inputs, unlike the others"
