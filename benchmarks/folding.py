"""How folding scales: from the text of a trace to its verified scheme, in the library."""

from statistics import median
from time import perf_counter

import refold_server  # noqa: F401  (it sets the garbage collector as the front ends have it)
from refold.analysis.analyse import analyse
from refold.budget import Budget
from refold.evaluation.unfolding import unfold
from refold.languages.rps.module import load
from refold.languages.rps.printer import show_trace
from refold.synthesis.jobs import Folding
from refold.synthesis.task import Scheme, Task

SCHEMES = {
    "linear": "def f(x, s) = if p(x) then s else g(t(x), f(t(x), s))",
    "tail, hidden": "def f(x) = l(x, c()) def l(x, a) = if p(x) then a else l(t(x), g(x, a))",
    "tree": "def f(x, s) = if p(x) then s else g(f(l(x), s), x, f(r(x), h(s)))",
    "sub-scheme": "def f(x) = if p(x) then x else g(i(x), f(t(x)))"
    " def i(x) = if q(x) then c() else h(x, i(u(x)))",
    "deep": "def f(x) = if p(x) then x else g(x, f(x))",
}
RUNS = 5


def trace_with(nodes, scheme):
    """The unfolding that comes closest to this many nodes."""
    program = load({"f.rps": scheme}, "f.rps").program
    depth, traces = 1, []
    while not traces or traces[-1].body.size < nodes:
        traces.append(unfold("f", depth, program, Budget(60)))
        depth += 1 + depth // 25
    return min(traces[-2:], key=lambda trace: abs(trace.body.size - nodes))


def seconds(work):
    times = []
    for run in range(RUNS):
        start = perf_counter()
        work(run)
        times.append(perf_counter() - start)
    return median(times)


def measure(trace):
    text = show_trace(trace)

    def fold(_):
        assert isinstance(Folding(Task("f", (trace,))).run(Budget()).outcome, Scheme)

    def whole(run):  # a new comment each time, or the reader would remember the declaration
        (finding,) = analyse({"f.rps": f"{text} # {run}"}, "f.rps").findings
        assert finding.fixes

    return trace.body.size, seconds(fold), seconds(whole)


if __name__ == "__main__":
    print("| Scheme | Nodes | Fold and verify | With reading |\n|---|---:|---:|---:|")
    for name, scheme in SCHEMES.items():
        for nodes in 10_000, 100_000:
            size, fold, whole = measure(trace_with(nodes, scheme))
            print(f"| {name} | {size:,} | {fold * 1000:,.0f} ms | {whole * 1000:,.0f} ms |")
