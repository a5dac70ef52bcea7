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
        return job.run(Budget(1_000, steps=3_000_000))

    findings = analyse({"m.py": stub}, "m.py", run, Setting(hints=False)).findings
    (found,) = (finding for finding in findings if finding.code == "body-found")
    source = apply_edits(stub, found.fixes[0].edits)
    scope = {}
    exec(source, scope)
    return source, scope["f"]


@pytest.mark.parametrize(
    ("function", "inputs", "code"),
    [
        (
            lambda s: s.rsplit("/", 1)[0],
            ["a/bc/d", "efg/h", "i/j/k/lm", "no/p/q"],
            'return s.rsplit("/", 1)[0]',
        ),
        (
            lambda s: f"{s.split()[-1].upper()}, {s[0]}.",
            ["Tova Brell", "Ian Mo Quarrington", "Wu Sun", "Eda K Li Voss"],
            'return f"{s.split()[-1].upper()}, {s[0]}."',
        ),
        (
            lambda s, t: f"{s.split('@')[0]} at {t.title()}",
            [("al@x.org", "home"), ("bea.c@y.io", "the lab"), ("d@e.f", "sea"), ("g@h", "i")],
            """return f"{s.split('@')[0]} at {t.title()}\"""",
        ),
    ],
)
def test_the_body_is_as_a_programmer_would_write_it(function, inputs, code):
    *shown, unseen = inputs
    source, result = learned(function, shown)
    arguments = unseen if isinstance(unseen, tuple) else (unseen,)
    assert code in source
    assert result(*arguments) == function(*arguments)
