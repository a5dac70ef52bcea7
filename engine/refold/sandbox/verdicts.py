"""Whether an example holds. It is said to fail only if it would in any run of Python."""

import ast
import doctest
import re
from dataclasses import dataclass, replace
from dis import opname
from enum import Enum
from functools import lru_cache
from pprint import saferepr

from refold.sandbox.evaluator import FILE_NAME, STEPS, Namespace, Program
from refold.sandbox.example import Example
from refold.sandbox.formatting import printable
from refold.sandbox.meter import Meter
from refold.sandbox.outcome import Raised, Refused, Returned
from refold.sandbox.runtime import stop_at_limit
from refold.sandbox.values import has_arbitrary_order, is_data, parts, shortened_text, shown

_OTHER_SET_ORDERS = 1, 2, 3, 4, 5
_CHECKER = doctest.OutputChecker()
_LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
"""Options that a project may run its doctests with, unknown to Refold."""

_RELIABLE_DIGITS = 13
_FLOAT = re.compile(r"(?<!\d)(\d+\.\d+)")


class Status(Enum):
    HOLDS = "holds"
    FAILS = "fails"
    OUT_OF_STEPS = "out of steps"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Verdict:
    status: Status
    detail: str = ""
    """If it fails, what it did: "gives 3" or "raises KeyError: 1". If it is unknown, why."""
    subject: str = ""
    """If it fails, the code that did so."""

    @property
    def holds(self) -> bool:
        return self.status is Status.HOLDS

    @property
    def fails(self) -> bool:
        return self.status is Status.FAILS

    @property
    def reason(self) -> str:
        """Why it neither holds nor fails."""
        return self.detail or "it takes too many steps"


_HOLDS = Verdict(Status.HOLDS)


def verdict_on(
    example: Example, program: Program, steps: int = STEPS, is_thorough: bool = True
) -> Verdict:
    """Unless it is thorough, it makes just one run, and a failure may be that run's alone."""
    verdict = _verdict(example, program, steps, 0)
    if not verdict.fails or not is_thorough:
        return verdict
    evaluator = program.evaluator
    if evaluator.meter.is_arbitrary:
        return Verdict(Status.UNKNOWN, "its result depends on the version of Python")
    if evaluator.may_keep_state:
        return Verdict(Status.UNKNOWN, "its result may depend on earlier calls")
    if evaluator.meter.used_set_order:
        others = (_verdict(example, program, steps, order) for order in _OTHER_SET_ORDERS)
        if any(other != verdict for other in others):
            return Verdict(Status.UNKNOWN, "its result depends on the order of a set")
    subject = _split(example.code)[0] if example.want is None else example.code
    return replace(verdict, subject=subject)


def _verdict(example: Example, program: Program, steps: int, set_order: int) -> Verdict:
    meter = program.evaluator.meter

    def work(namespace: Namespace) -> Verdict:
        for statement in example.before:
            try:
                program.execute(statement, namespace)
            except Exception as error:
                stop_at_limit(meter, error)
                meter.refuse(f"an earlier line raises {type(error).__name__}")
        program.evaluator.library.output.seek(0)
        program.evaluator.library.output.truncate()
        try:
            if example.want is not None:
                return _of_doctest(example, program, namespace)
            return _of_assert(example, program, namespace)
        except Exception as error:
            stop_at_limit(meter, error)
            return _of_error(example, error, meter)

    match program.run(work, steps, set_order):
        case Returned(Verdict() as verdict):
            return verdict
        case Refused(reason):
            return Verdict(Status.UNKNOWN, reason)
        case Raised(error):
            return Verdict(Status.UNKNOWN, f"it raises {type(error).__name__}")
    return Verdict(Status.OUT_OF_STEPS)


def _of_assert(example: Example, program: Program, namespace: Namespace) -> Verdict:
    subject, test = _split(example.code)
    actual = namespace[_ACTUAL] = program.execute(subject, namespace)
    if example.raises is None and program.execute(test, namespace):
        return _HOLDS
    return Verdict(Status.FAILS, f"gives {shown(actual)}")


_ACTUAL = "_the_actual_value"


@lru_cache(maxsize=1024)
def _split(code: str) -> tuple[str, str]:
    """The expression whose value an assert is about, and its test in terms of that value."""
    (statement,) = ast.parse(code).body
    test = (
        statement.test if isinstance(statement, ast.Assert) else ast.parse(code, mode="eval").body
    )
    actual = ast.Name(_ACTUAL)
    match test:
        case ast.Compare(ast.Constant() | ast.List() as left, [op], [right]) if _is_literal(left):
            return ast.unparse(right), ast.unparse(ast.Compare(left, [op], [actual]))
        case ast.Compare(left, ops, others):
            return ast.unparse(left), ast.unparse(ast.Compare(actual, ops, others))
        case ast.UnaryOp(ast.Not(), operand):
            return ast.unparse(operand), f"not {_ACTUAL}"
    return ast.unparse(test), _ACTUAL


def _is_literal(node: ast.expr) -> bool:
    return not any(isinstance(own, ast.Name) for own in ast.walk(node))


def _of_doctest(example: Example, program: Program, namespace: Namespace) -> Verdict:
    meter, want = program.evaluator.meter, example.want or ""
    value = printable(meter, program.execute(example.code, namespace), with_sets=True)
    printed = program.evaluator.library.output.getvalue()
    got = printed if value is None else f"{printed}{value!r}\n"
    if got and not got.endswith("\n"):
        got += "\n"
    if example.raises is None and any(map(has_arbitrary_order, parts(value))):
        try:
            expected = ast.literal_eval(want.strip())
        except (SyntaxError, ValueError, TypeError):
            meter.refuse("it prints a set, whose order is not fixed")
        if expected == value:
            return _HOLDS
    elif example.raises is None and _CHECKER.check_output(want, got, example.flags):
        return _HOLDS
    elif _CHECKER.check_output(want, got, example.flags | _LENIENT) or _is_rounded(want, got):
        meter.refuse("it holds only with some options of doctest")
    elif "{" in want and is_data(value) and want.split() == f"{printed}{saferepr(value)}".split():
        meter.refuse("it holds only where dictionaries are shown sorted")
    return Verdict(Status.FAILS, f"prints {shown(printed)}" if printed else f"gives {shown(value)}")


def _is_rounded(want: str, got: str) -> bool:
    """Whether the texts differ only in later digits, as with pytest's option NUMBER."""
    wanted, given = _FLOAT.split(want), _FLOAT.split(got)
    if wanted[::2] != given[::2]:
        return False
    for short, long in zip(wanted[1::2], given[1::2], strict=True):
        digits = min(len(short.partition(".")[2]), _RELIABLE_DIGITS)
        if short != long and not (
            len(long) >= len(short) and abs(float(short) - float(long)) < 10**-digits
        ):
            return False
    return True


def _of_error(example: Example, error: Exception, meter: Meter) -> Verdict:
    printable(meter, error)
    name = type(error).__name__
    line = f"{name}: {error}" if str(error) else name
    failure = Verdict(Status.FAILS, f"raises {shortened_text(line)}")
    if example.raises is None:
        return failure
    wanted, _, message = example.raises.partition(":")
    wanted = wanted.strip().rpartition(".")[2]
    if example.want is None:
        if wanted not in (own.__name__ for own in type(error).__mro__):
            return failure
        if message.removeprefix(" ") in str(error):
            return _HOLDS
    elif _CHECKER.check_output(example.raises, line + "\n", example.flags):
        return _HOLDS
    elif wanted != name:
        return failure
    elif example.flags & doctest.IGNORE_EXCEPTION_DETAIL:
        return _HOLDS
    elif _CHECKER.check_output(message.strip(), str(error).strip(), example.flags | _LENIENT):
        meter.refuse("the text of its exception depends on how the doctest is run")
    if not _is_raised_by_the_code(error):
        meter.refuse("the message of its exception depends on the version of Python")
    return failure


def _is_raised_by_the_code(error: Exception) -> bool:
    """By a `raise` statement, as opposed to an operation."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None or last.tb_frame.f_code.co_filename != FILE_NAME or error.__context__:
        return False
    return opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
