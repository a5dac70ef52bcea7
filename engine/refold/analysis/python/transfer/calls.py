"""The ways in which a stub may call a function of the workspace, and those that fit its examples.

    slug(title)        wrap(text, 72)        [slug(title) for title in titles]
    not is_open(day)   max(words, key=score) sum(1 for n in numbers if is_prime(n))

Each uses all the stub's parameters. Its cost in bits says how unusual it is.
"""

import ast
import builtins
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from keyword import iskeyword
from math import log2
from typing import NamedTuple

from refold.analysis.python.transfer.problem import ITSELF, Candidate, Problem, Runner, Source
from refold.terms.program import fresh
from refold.terms.term import Lit
from refold.terms.values import class_of, is_list, to_python

STEPS = 30_000
"""The sandbox's steps for one example."""

_MOST_REORDERED = 3
_FOR_ANOTHER_ORDER, _FOR_A_CONSTANT = 1.5, 2.0
_USUAL_CONSTANTS = "0", "1", "2", "True", "False"
_CONSTANT = re.compile(r"""(?<![\w.])\d{1,9}(?:\.\d{1,9})?(?!\w)|(?<!\w)(["'])[^"'\\\n]{1,20}\1""")
_MOST_CONSTANTS = 10
_PLAIN_TEXT, _FOR_TEXT_AROUND = re.compile(r"[\w !#-/:-@]{1,40}"), 7.0

_ANY = "Bool Dict Float Int List Set Str Tuple None"
_ON_THE_WHOLE: Sequence[tuple[str, str, float]] = (
    ("{call}", _ANY, 0),
    ("not {call}", "Bool", 1),
    ("list({call})", "List", 1),
    ("float({call})", "Float", 1),
    ("len({call})", "Int", 3),
)
_ON_ITEMS = (
    ("[{call} for {item} in {items}]", "List", 2),
    ("[{item} for {item} in {items} if {call}]", "List", 2),
    ("[{item} for {item} in {items} if not {call}]", "List", 3),
    ("{{{item}: {call} for {item} in {items}}}", "Dict", 3),
    ("sum(1 for {item} in {items} if {call})", "Int", 3),
    ("sum({call} for {item} in {items})", "Int Float", 3.5),
    ("all({call} for {item} in {items})", "Bool", 3),
    ("any({call} for {item} in {items})", "Bool", 3),
    ("sorted({items}, key={key})", "List", 4),
    ("max({items}, key={key})", _ANY, 4),
    ("min({items}, key={key})", _ANY, 4),
)
"""Each form, the classes of result that it can have, and its cost."""


class Call(NamedTuple):
    code: str
    """An expression, in which `ITSELF` stands for the function."""
    bits: float


def calls_for(problem: Problem, source: Source) -> list[Call]:
    """Those with a number of arguments that the source takes, the cheapest first."""
    function, count = source.function, len(problem.parameters)
    lengths = range(function.required, len(function.parameters) + 1)
    found = [call for n in (count, count + 1) if n in lengths for call in _calls(problem, n)]
    return sorted(found, key=lambda call: call.bits)


def fitting_calls(problem: Problem, source: Source, runner: Runner) -> Iterator[Candidate]:
    pairs = sorted(
        zip(problem.examples, problem.rows, strict=True), key=lambda p: -p[0].output.size
    )
    calls = calls_for(problem, source)
    plain = [call for call in calls if call.code.startswith(ITSELF) and call.bits < _FOR_A_CONSTANT]
    for call in *calls, *(own for one in plain for own in _within_text(one, problem, runner)):
        results = ((example, runner.result(call.code, row, STEPS)) for example, row in pairs)
        if all(problem.is_met(example, result) for example, result in results):
            yield Candidate(source, with_name(call, source), call.bits)


def _within_text(call: Call, problem: Problem, runner: Runner) -> Iterator[Call]:
    """The call in an f-string, with the text that the first example has around its result."""
    wanted = to_python(problem.examples[0].output)
    result = runner.result(call.code, problem.rows[0], STEPS) if isinstance(wanted, str) else None
    if isinstance(wanted, str) and isinstance(result, Lit) and type(result.value) in (str, int):
        before, found, after = wanted.partition(str(result.value) or "\0")
        if found and _PLAIN_TEXT.fullmatch(before + after):
            yield Call(f'f"{before}{{{call.code}}}{after}"', call.bits + _FOR_TEXT_AROUND)


def with_name(call: Call, source: Source) -> str:
    """The call as a body."""
    return f"return {call.code.replace(ITSELF, source.function.name)}"


@lru_cache(maxsize=8)
def _calls(problem: Problem, length: int) -> list[Call]:
    """Those that pass so many arguments."""
    parameters = problem.parameters
    results = {class_of(example.output) or "" for example in problem.examples}
    found = []
    for arguments, cost in _arguments(parameters, length, problem):
        for form, classes, bits in _ON_THE_WHOLE:
            is_needless = problem.is_collected and form.startswith("list")
            if not results.isdisjoint(classes.split()) and not is_needless:
                found.append(Call(form.format(call=f"{ITSELF}({arguments})"), bits + cost))
    for position, items in enumerate(parameters):
        if not all(is_list(example.inputs[position]) for example in problem.examples):
            continue
        item = fresh([*_singular(items), "item"], parameters)
        each = [item if name == items else name for name in parameters]
        for arguments, cost in _arguments(each, length, problem):
            call = f"{ITSELF}({arguments})"
            key = ITSELF if arguments == item else f"lambda {item}: {call}"
            for form, classes, bits in _ON_ITEMS:
                if not results.isdisjoint(classes.split()):
                    code = form.format(call=call, item=item, items=items, key=key)
                    found.append(Call(code, bits + cost))
    return found


def _arguments(names: Sequence[str], length: int, problem: Problem) -> Iterator[tuple[str, float]]:
    """Each way to pass these variables, and a constant if one more is needed, with its cost."""
    orders = permutations(names) if len(names) <= _MOST_REORDERED else [tuple(names)]
    for number, order in enumerate(orders):
        cost = _FOR_ANOTHER_ORDER if number else 0.0
        if length == len(names):
            yield ", ".join(order), cost
        elif not number:
            constants = _constants(problem)
            for constant in constants:
                cost = _FOR_A_CONSTANT + log2(len(constants))
                yield ", ".join([*order, constant]), cost
                yield ", ".join([constant, *order]), cost + _FOR_ANOTHER_ORDER


def _constants(problem: Problem) -> list[str]:
    """The usual ones, and the numbers and quoted words of the docstring."""
    found = []
    for match in _CONSTANT.finditer(problem.description.prose):
        try:
            found.append(repr(ast.literal_eval(match[0])))
        except (SyntaxError, ValueError):  # as for 007
            continue
    return list(dict.fromkeys([*_USUAL_CONSTANTS, *found]))[:_MOST_CONSTANTS]


def _singular(name: str) -> list[str]:
    """A name for an item of the list with this name, if there is a plain one."""
    word = re.sub(r"ies$", "y", name) if name.endswith("ies") else name.removesuffix("s")
    is_plain = word != name and word.isidentifier() and not name.endswith(("ss", "us", "ses"))
    return [word] if is_plain and not iskeyword(word) and not hasattr(builtins, word) else []
