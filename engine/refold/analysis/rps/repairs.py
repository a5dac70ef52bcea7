"""Sets the repair of a `.rps` function, and words what comes of it."""

from collections.abc import Iterator
from functools import partial

from refold.analysis.finding import Edit, Finding, Fix
from refold.analysis.repair import offers
from refold.analysis.repair.offers import Failing
from refold.analysis.rps.candidates import description
from refold.analysis.rps.context import Context
from refold.analysis.rps.lines import commented
from refold.analysis.rps.notation import Equations
from refold.analysis.rps.open_choice import question_about
from refold.analysis.rps.wording import REMARK, count_evidence
from refold.analysis.setting import Suggestion
from refold.budget import StopReason
from refold.evaluation.evaluator import Cause
from refold.evaluation.verification import NoValue
from refold.languages.rps.module import Function
from refold.languages.rps.printer import brief, show
from refold.languages.rps.syntax import Located
from refold.synthesis.repair.job import Repairing
from refold.terms.program import Evidence
from refold.terms.term import Term

_NO_BREAKS = 1_000_000
_LARGEST_VALUE = 200


def attempted(function: Function, context: Context) -> Failing | None:
    """None while there is no result yet, and where another finding has the cause."""
    file, program, tested = context.module.file, context.module.program, context.test(function)
    assert tested is not None
    is_misspelt = any(item in context.misspellings for item, _ in function.evidence)
    if is_misspelt or function.name in context.doubtful or tested.stop is StopReason.CANCELLED:
        return None
    if any(isinstance(f, NoValue) and f.cause is Cause.UNINTERPRETED for f in tested.failures):
        return None
    editable = [function.name, *_helpers(function, context)]
    evidence = [*function.evidence, *_of_callers(editable, context)]
    items = tuple(item for item, _ in evidence)
    reached = program.within(program.reach(name for item in items for name in item.mentions))
    result = context.ask(
        Repairing(tuple(editable), items, reached, description(function, file.text))
    )
    if result is None:
        return None
    heads = [located.head for _, located in function.equations]
    outcomes = zip(function.evidence, tested.failures, strict=False)
    failed = [located.span for (_, located), failure in outcomes if failure]
    comments = commented(file.text, function.equations[0][1].span).above
    return Failing(
        function.name,
        heads[0],
        (*heads[1:], *failed),
        [located.span for _, located in evidence],
        count_evidence(item for item, _ in function.evidence),
        result,
        Equations(file, editable),
        "the definition itself is" if any(map(REMARK.match, comments)) else "",
    )


def findings(failing: Failing, function: Function, context: Context) -> Iterator[Finding]:
    yield from offers.findings(failing, partial(_correction, function))
    question = failing.result.question
    if question and failing.offers and context.setting.suggests(Suggestion.QUESTIONS):
        yield question_about(question, function, context)


def _helpers(function: Function, context: Context) -> list[str]:
    """The file's functions that it calls, and that no evidence of their own vouches for."""
    reached = context.module.program.reach([function.name])[1:]
    own = filter(None, map(context.module.file.functions.get, reached))
    return [helper.name for helper in own if helper.equations and not helper.evidence]


def _of_callers(editable: list[str], context: Context) -> Iterator[tuple[Evidence, Located]]:
    """The evidence of other functions that holds now, and that an edit might break."""
    program = context.module.program
    for other in context.module.file.functions.values():
        if other.name in editable or not (other.evidence and other.equations):
            continue
        if not set(editable).isdisjoint(program.reach([other.name])) and (
            tested := context.test(other)
        ):
            outcomes = zip(other.evidence, tested.failures, strict=False)
            yield from (own for own, failure in outcomes if failure is None)


def _correction(function: Function, case: int, value: Term) -> Fix | None:
    if case >= len(function.evidence) or value.size > _LARGEST_VALUE:
        return None
    located = function.evidence[case][1]
    assert located.declaration.right is not None
    span = located.declaration.right.place.span.shifted(located.start)
    return Fix(f"Expect {brief(value)} instead", (Edit(span, show(value, _NO_BREAKS)),))
