"""A piece of work for each feature, at any scale. `§` stands where a run gets names of its own."""

import re
import sysconfig
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from planning_problems import domain_path, problem

SAMPLES = Path(__file__).parent.parent / "samples"


@dataclass(frozen=True)
class Workload:
    title: str
    files: Callable[[int], dict[str, str]]
    """For a scale. The first is the one that is being edited."""
    command: str
    code: str
    """Of the finding that is waited for."""
    is_repeated: bool = False
    """Whether there are as many such findings as the scale."""


def definitions(scale):
    one = "def f{0}([]) = {0}\ndef f{0}([x, *xs]) = x * {0} + f{0}(xs)\nexample f{0}([0]) = {0}\n\n"
    return {"main.rps": "".join(map(one.format, range(500 * scale))) + "def g§("}


def trace(scale):
    rows = (f"if n - {i} == 0 then 1 else (n - {i}) * (\n" for i in range(1, 5 * scale))
    start = "trace f§(n) = if n == 0 then 1 else n * (\n"
    return {"main.rps": start + "".join(rows) + "Ω" + ")" * 5 * scale}


def _examples(number):
    random = Random(number)
    for length in 3, 4, 5, 6, 7:
        items = [random.randrange(20) for _ in range(length)]
        yield f"f§_{number}({items})", [x * (number + 2) for x in items if x % 2]


def examples(scale):
    rows = (row for number in range(scale) for row in _examples(number))
    return {"main.rps": "".join(f"example {call} = {value}\n" for call, value in rows)}


def stubs(scale):
    def stub(number):
        rows = "".join(f"    >>> {call}\n    {value}\n" for call, value in _examples(number))
        return f'def f§_{number}(items):\n    """\n{rows}    """\n    ...\n\n\n'

    return {"main.py": "".join(map(stub, range(scale)))}


def _with_a_body(test, scale):
    def function(number):
        lines = f"def f§_{number}(items):", "    kept = []", "    for x in items:"
        lines += (
            f"        if {test}:",
            f"            kept.append(x * {number + 2})",
            "    return kept",
        )
        asserts = (f"assert {call} == {value}" for call, value in _examples(number))
        return "\n".join([*lines, *asserts, "\n"])

    return {"main.py": "".join(map(function, range(scale)))}


def slips(scale):
    return _with_a_body("x % 2 == 0", scale)


def holes(scale):
    return _with_a_body("...", scale)


def look_alikes(scale):
    """At the end of a module of the standard library, of about 600 or 6,000 lines."""
    module = Path(sysconfig.get_path("stdlib"), "random.py" if scale == 1 else "_pydecimal.py")
    alike = (SAMPLES / "python/alike.py").read_text(encoding="utf-8")
    return {"main.py": module.read_text(encoding="utf-8") + re.sub(r"(def \w+)", r"\1§", alike)}


def _rocket(sizes):
    texts = {"domain.pddl": domain_path("rocket").read_text(encoding="utf-8")}
    texts |= {f"p{i}.pddl": problem("rocket", size, i) for i, size in enumerate(sizes)}
    return {
        name: re.sub(r"\b(fuelled|rocket)\b(?!-)", r"\1§", text) for name, text in texts.items()
    }


def planning_problem(scale):
    domain, (name, text) = _rocket([1000 * scale]).items()
    return dict([(name, text.replace("(:init", "(:init (unknown)")), domain])


def strategy(scale):
    return _rocket([1, 2, 3, *range(4, 4 + 3 * scale)])


def proofs(scale):
    one = """
problem p{0}
  at a{0}§(0, 0), b{0}§(4, 0), c{0}§(5.5, 2), d{0}§(1.5, 2)
  given para(A, B, D, C), eqs(A, B, C, D), oppside(B, D, A, C), exist(A, C)
  prove cong(A, C, D, C, A, B)
"""
    one = re.sub(r"\b[A-D]\b", lambda point: point[0].lower() + "{0}§", one)
    return {"main.rules": "import geometry\n" + "".join(map(one.format, range(3 * scale)))}


WORKLOADS = [
    Workload("Error in 2,000 lines of `.rps`", definitions, "check main.rps", "syntax"),
    Workload("Trace of 5 segments", trace, "learn main.rps", "scheme-found"),
    Workload("Search, 1 function", examples, "learn main.rps", "scheme-found", True),
    Workload("Python, 1 stub", stubs, "learn main.py", "body-found", True),
    Workload("Python, 1 failing function", slips, "check main.py", "failing-example", True),
    Workload("Python, 1 repair", slips, "repair main.py --tentative", "repair-found", True),
    Workload("Python, 1 hole", holes, "learn main.py --tentative", "hole-filled", True),
    Workload("Python analogies, 900 lines", look_alikes, "check --hints main.py", "common-scheme"),
    Workload("Error in PDDL, 1,000 objects", planning_problem, "check p0.pddl", "unknown-name"),
    Workload("Strategy, tried on 3 problems", strategy, "learn *.pddl", "strategy-found"),
    Workload("Proofs, 3 problems", proofs, "prove main.rules", "proved", True),
]
