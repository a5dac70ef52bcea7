"""A definition fails one of its examples or traces. The fix learns it again from them.

    example nsum(3) = ((0 - 1) - 2) - 3
    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ nsum(3) gives 6, but the example says -6
    def nsum(n) = if n == 0 then 0 else nsum(n - 1) + n
->
    def nsum(n) = if n == 0 then 0 else nsum(n - 1) - n
"""

from collections.abc import Iterator
from functools import partial

from refold.analysis.finding import Block, Finding, Fix, Severity, Table, Text
from refold.analysis.rps.candidates import candidates
from refold.analysis.rps.context import Context
from refold.analysis.rps.repair_found import failing
from refold.analysis.rps.wording import describe_failure, place_of, remark
from refold.budget import StopReason
from refold.evaluation.verification import Failure, WrongValue
from refold.languages.rps.module import Function
from refold.languages.rps.printer import brief
from refold.synthesis.jobs import Tested
from refold.synthesis.task import Choice
from refold.terms.program import Example

_LONGEST_VALUE = 400


def find(context: Context) -> Iterator[Finding]:
    for function in context.module.file.functions.values():
        tested = None if context.is_missing(function) else context.test(function)
        if tested and not tested.holds:
            yield from _findings(tested, function, context)


def _findings(tested: Tested, function: Function, context: Context) -> Iterator[Finding]:
    # These are slow to import, and most files have no failure.
    from refold.analysis.rps.derivation import derivation
    from refold.analysis.rps.helpers import disposable_helpers
    from refold.analysis.rps.replacement import replace_learned

    helpers = disposable_helpers(function, context)
    choice = candidates(function, context, helpers) if function.equations else None
    scheme = choice.schemes[0] if isinstance(choice, Choice) else None
    repairs = failing(function, context)
    is_repaired = repairs is not None and any(offer.confident for offer in repairs.offers)
    fixes: tuple[Fix, ...] = ()
    if scheme:
        comment, file = remark(scheme, function), context.module.file
        edits = replace_learned(scheme.definitions, comment, function, helpers, file)
        is_preferred = scheme.confident and not is_repaired
        fixes = (Fix(f"Learn {function.name} again", edits, is_preferred),)

    def explain(failure: Failure | None) -> list[Block]:
        blocks: list[Block] = []
        if isinstance(failure, WrongValue):
            values = brief(failure.expected, _LONGEST_VALUE), brief(failure.actual, _LONGEST_VALUE)
            blocks.append(Table(("The example", "The definition"), (values,)))
        if scheme:
            blocks += (
                Text("Learned again, it would be:"),
                *derivation(scheme, function, context),
            )
        return blocks

    heads = tuple(located.head for _, located in function.equations)
    # If testing stopped, it did so at the first item that has no result.
    for position, (item, located) in enumerate(function.evidence[: len(tested.failures) + 1]):
        failure = tested.failures[position] if position < len(tested.failures) else None
        severity = Severity.ERROR
        if item in context.misspellings:
            continue
        if failure and not context.has_error(located):
            message = describe_failure(item, failure)
        elif tested.stop and position == len(tested.failures):
            message = f"{brief(item.call)} did not finish: it ended at {tested.stop.value}"
            if tested.stop is StopReason.CANCELLED:
                severity = Severity.INFORMATION
        else:
            continue
        code = "example-failed" if isinstance(item, Example) else "trace-failed"
        span = place_of(located, failure)
        stop = None if failure else tested.stop
        why = partial(explain, failure)
        yield Finding(span, code, severity, message, why, fixes, heads, stop=stop)
        heads = ()  # the definition's own lines lead only to the first failure
