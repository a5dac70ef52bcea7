"""The accuracy floor: quick tasks for every learner, of which none may be lost.

Each result is judged on inputs that the learner was not shown.
"""

from random import Random
from textwrap import indent

import examples
import folding
import pytest
from planning_problems import domain_path, problem, small_problems
from tasks.development import TASKS

import planning
from refold.analysis.analyse import analyse
from refold.analysis.finding import apply_edits
from refold.analysis.pddl.solving import plan_for
from refold.budget import Budget
from refold.evaluation.unfolding import unfold
from refold.languages.pddl.reader import domain_file, problem_file
from refold.languages.rps.printer import show_trace
from support import ROOT, fixed, module, run

SEARCHED = [
    *("factorial", "sum of squares up to", "sum of digits", "distance", "linear", "replicate"),
    *("running total", "sum of the positive", "squares of the even", "without neighbours", "gaps"),
    *("times index", "from digits", "alternating sum", "insert in order", "insert at", "suffixes"),
    *("swap the ends", "dot product", "interleave", "flatten", "add one everywhere", "initials"),
    *("greeting", "seconds", "histogram", "lengths", "tree to list", "depth", "double a tree"),
    "with a helper",
]
IN_PYTHON = [
    *("ones in binary", "count down", "negatives to zero", "spread", "remove all", "common items"),
    *("row sums", "words backwards", "capitals", "least and most", "total of a table", "gaps"),
]
DOMAINS = ["rocket", "tower", "gripper", "boxes", "lift", "lamps", "courier"]


@pytest.mark.parametrize("name", SEARCHED)
def test_from_examples(name):
    verdict, is_confident, *_ = examples.attempt(name, TASKS[name], 8)
    assert verdict == "right" and is_confident


@pytest.mark.parametrize("name", IN_PYTHON)
def test_from_doctests(name):
    reference, *generators = TASKS[name]
    random = Random(name)
    rows = [[generate(random, size % 8) for generate in generators] for size in range(40)]
    shown = "".join(f">>> f({repr(row)[1:-1]})\n{reference(*row)!r}\n" for row in rows[:8])
    text = (
        f'def f({", ".join("abc"[: len(generators)])}):\n    """\n{indent(shown, "    ")}    """\n'
    )
    (found,) = (f for f in analyse({"m.py": text}, "m.py").findings if f.code == "body-found")
    exec(apply_edits(text, found.fixes[0].edits), scope := {})
    assert [scope["f"](*row) for row in rows] == [reference(*row) for row in rows]


@pytest.mark.parametrize("kind", ["linear", "tail, hidden", "tree", "sub-scheme"])
def test_from_a_trace(kind):
    def trace(text, depth):
        return unfold("f", depth, module(text).program, Budget())

    shown = show_trace(trace(folding.SCHEMES[kind], 5))
    longer = show_trace(trace(folding.SCHEMES[kind], 7))
    learned = fixed(shown)
    assert learned != shown
    assert not [
        f for f in analyse({"f.rps": f"{learned}\n{longer}"}, "f.rps").findings if f.severity < 3
    ]


@pytest.mark.parametrize(
    ("sample", "call", "value"),
    [
        ("analogy", "negative_sum(4)", "-10"),
        ("analogy", "halvings(64, 1)", "64"),
        ("hidden", "digits(90210)", "[9, 0, 2, 1, 0]"),
    ],
)
def test_from_a_sample(sample, call, value):
    text = (ROOT / f"samples/{sample}.rps").read_text(encoding="utf-8")
    assert run(fixed(text), call) == run("", value)


@pytest.mark.parametrize("name", DOMAINS)
def test_from_small_problems(name):
    domain = domain_file(domain_path(name).read_text())
    strategy = planning.learned(domain, small_problems(name, 0)).outcome
    large = problem_file(problem(name, 25, 1), domain).model
    assert plan_for(domain.model, large, strategy.program, Budget())  # which replays it


@pytest.mark.parametrize(("sample", "count"), [("bow_tie", 2), ("circuit", 3), ("test", 10)])
def test_proofs(sample, count):
    sources = {path.name: path.read_text("utf-8") for path in (ROOT / "samples/proofs").iterdir()}
    codes = [finding.code for finding in analyse(sources, f"{sample}.rules").findings]
    assert codes.count("proved") == count and "chunk-found" in codes
