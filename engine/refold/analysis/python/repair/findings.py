"""Words what came of a Python function's repair, with the fixes that change its examples."""

import ast
from collections.abc import Iterator
from functools import partial

from refold.analysis.finding import Edit, Finding, Fix, Severity
from refold.analysis.python.document import Document
from refold.analysis.python.new_example import new_example
from refold.analysis.python.repair.claims import claim_of, usual_wrapper
from refold.analysis.python.repair.runs import code_of
from refold.analysis.repair import offers
from refold.analysis.repair.offers import Failing
from refold.analysis.setting import Suggestion
from refold.languages.python.editing import encodable
from refold.languages.python.examples.claims import Place
from refold.languages.python.examples.runnable import Exemplified
from refold.languages.source import Span, shortened
from refold.synthesis.task import Question
from refold.terms.term import App, Op, Term, app, subterms

_LONGEST_VALUE, _LONGEST_TITLE = 400, 60
_ENDS_A_DOCSTRING = "\\", '"""', "'''"


def findings(failing: Failing, function: Exemplified, context: Document) -> Iterator[Finding]:
    yield from offers.findings(failing, partial(_correction, failing, function, context))
    question = failing.result.question
    if question and failing.offers and context.setting.suggests(Suggestion.QUESTIONS):
        yield from _asked(question, failing, function, context)


def _asked(
    question: Question, failing: Failing, function: Exemplified, context: Document
) -> Iterator[Finding]:
    wrapper = usual_wrapper([claim_of(example, function.node) for example in function.examples])
    bare = App(function.node.name, question.inputs)
    call = code_of(app(wrapper, bare) if wrapper else bare)
    answers = {code: one for one in question.answers if (code := code_of(one))}
    if call is None or not answers:
        return
    options = " or ".join(answers)
    if len(answers) > 1:
        message = f"the examples leave open what {call} is: {options}?"
    else:
        message = f"these examples could fit by chance, so add another: is {call} {options}?"
    pairs = zip(function.examples, function.spans, strict=True)
    places = [Place(context.path, span, is_doctest=one.want is not None) for one, span in pairs]
    places[len(places) - len(function.elsewhere) :] = function.elsewhere
    fixes = (new_example(call, t, _is_repr(one), places, context) for t, one in answers.items())
    found = tuple(filter(None, fixes))
    yield Finding(
        failing.head, "open-choice", Severity.INFORMATION, message, fixes=found, also=failing.whole
    )


def _correction(
    failing: Failing, function: Exemplified, context: Document, case: int, value: Term
) -> Fix | None:
    """The fix that makes an example expect a value, if it expects one in a plain way."""
    if case in failing.elsewhere:
        return None
    span, code = failing.examples[case], code_of(value)
    example = function.examples[function.spans.index(span)]
    expected = claim_of(example, function.node).expected
    if code is None or expected is None or len(code) > _LONGEST_VALUE:
        return None
    if example.want is None:
        place = _in_an_assert(expected, span, context)
    elif _is_repr(value) and code != "None" and not any(m in code for m in _ENDS_A_DOCSTRING):
        place = _in_a_doctest(example.want.strip(), expected, span, context)
    else:
        return None
    if place is None or encodable(code, context.source) != code:
        return None
    return Fix(f"Expect {shortened(code, _LONGEST_TITLE)} instead", (Edit(place, code),))


def _in_an_assert(expected: str, span: Span, context: Document) -> Span | None:
    source = context.source
    for node in ast.walk(source.tree):
        match node:
            case ast.Assert(ast.Compare(left, [ast.Eq()], [right])) if source.span(node) == span:
                sides = (side for side in (right, left) if ast.unparse(side) == expected)
                return next(map(source.span, sides), None)
    return None


def _in_a_doctest(want: str, expected: str, span: Span, context: Document) -> Span | None:
    """Only for an output that is the value itself, on one line."""
    text = context.text[span.start : span.end].rstrip()
    if not want or not text.endswith(want) or (want == "True" and expected != want):
        return None
    return Span(span.start + len(text) - len(want), span.start + len(text))


def _is_repr(value: Term) -> bool:
    """Whether Python always prints it as it is written, unlike a set."""
    return all(node.head is not Op.SET for node in subterms(value))
