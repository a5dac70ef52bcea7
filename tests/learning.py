"""Learns a Python function from a reference's results, for tests that compare the two."""

import sys
from types import ModuleType

from refold.analysis.analyse import analyse
from refold.analysis.finding import apply_edits
from refold.budget import Budget


def without_a_clock(job):
    return job.run(Budget(seconds=1_000, steps=Budget().steps))


def loaded(source):
    module = sys.modules["learned"] = ModuleType("learned")
    exec(source, vars(module))
    return vars(module)


def learned(header, words, reference, shown, unseen, classes=""):
    """The text of the function, once it has agreed with the reference on the unseen arguments.

    The reference is an expression, in which the function may call itself.
    """
    name = header.partition("(")[0]
    expected = loaded(f"{classes}\ndef {header}:\n    return {reference}\n")
    calls = [f"{name}({arguments})" for arguments in (*shown, *unseen)]
    values = [repr(eval(call, expected)) for call in calls]
    examples = zip(calls[: len(shown)], values, strict=False)
    source = f'{classes}\ndef {header}:\n    """{words}"""\n    ...\n\n'
    source += "".join(f"assert {call} == {value}\n" for call, value in examples)
    findings = analyse({"a.py": source}, "a.py", without_a_clock).findings
    (found,) = (finding for finding in findings if finding.code == "body-found")
    text = apply_edits(source, found.fixes[0].edits)
    scope = loaded(text)
    assert [repr(eval(call, scope)) for call in calls] == values, text
    return text
