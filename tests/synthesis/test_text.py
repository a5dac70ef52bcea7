"""Functions that cut and join text are learned from a few doctests, and written plainly."""

import pytest

from refold.analysis.analyse import analyse
from refold.analysis.finding import apply_edits
from refold.analysis.setting import Setting
from refold.budget import Budget


def learned(function, inputs):
    """The source that is written for a stub with these examples, and the function in it."""
    rows = [row if isinstance(row, tuple) else (row,) for row in inputs]
    doctests = "".join(f">>> f({repr(list(row))[1:-1]})\n{function(*row)!r}\n" for row in rows)
    stub = f"def f({', '.join('stu'[: len(rows[0])])}):\n    {doctests!r}\n    ...\n"

    def run(job):
        return job.run(Budget(1_000, steps=1_000_000))

    findings = analyse({"m.py": stub}, "m.py", run, Setting(hints=False)).findings
    (found,) = (finding for finding in findings if finding.code == "body-found")
    source = apply_edits(stub, found.fixes[0].edits)
    scope = {}
    exec(source, scope)
    return source, scope["f"]


@pytest.mark.parametrize(
    ("function", "inputs"),
    [
        (
            lambda s: s.split("[")[1].split("]")[0],
            ["x1 [to do] later", "see b [done and 2 more] ok now", "[a-b] c", "q r s [9 lives]"],
        ),
        (
            lambda s: f"{s.split()[-1].upper()}, {s[0]}.",
            ["Tova Brell", "Ian Mo Quarrington", "Wu Sun", "Eda K Li Voss"],
        ),
    ],
)
def test_it_holds_on_an_input_that_was_not_shown(function, inputs):
    *shown, unseen = inputs
    source, result = learned(function, shown)
    arguments = unseen if isinstance(unseen, tuple) else (unseen,)
    assert result(*arguments) == function(*arguments), source
