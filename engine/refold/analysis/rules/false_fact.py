"""A given or a goal that the problem's figure contradicts.

at a(0, 0), b(1, 0), c(0, 2)
given eqs(a, b, a, c)
      ^^^^^^^^^^^^^^^ this given is false in the figure
"""

from collections.abc import Iterator

from refold.analysis.finding import Finding, Severity
from refold.analysis.rules.context import Context
from refold.proving.prove import false_facts


def find(context: Context) -> Iterator[Finding]:
    for problem, located in context.module.problems:
        false = false_facts(context.module.theory, problem)
        for keyword, noun in ("given", "this given"), ("prove", "the goal"):
            facts = located.declaration.terms(keyword)
            for fact, span in zip(facts, located.spans(keyword), strict=True):
                if fact in false:
                    message = f"{noun} is false in the figure"
                    yield Finding(span, "false-in-figure", Severity.ERROR, message)
