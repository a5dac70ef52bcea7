"""Retrieval and transfer among 10,000 stored schemes, and the evidence that a memory saves."""

import re
from math import inf
from random import Random
from statistics import mean, median, quantiles
from time import perf_counter

import refold_server  # noqa: F401  (it sets the garbage collector as the front ends have it)
from refold.analysis.analyse import analyse
from refold.analysis.finding import apply_edits
from refold.analysis.setting import Setting
from refold.budget import Budget
from refold.evaluation.unfolding import unfold
from refold.evaluation.verification import failure
from refold.languages.rps.module import load
from refold.languages.rps.printer import show_trace
from refold.synthesis.analogy.comparison import compare
from refold.synthesis.analogy.memory import Entry, Memory
from refold.terms.matching import rename
from refold.terms.program import Definition, Program
from refold.terms.term import App, Op, Var, app, subterms
from refold.terms.walk import names, path_to, put

STORED, TARGETS, SEED = 10_000, 200, 1
SOURCE = re.compile(r"analogous to (\w+)")
X, Y = Var("x"), Var("y")


def around(random, *parts):
    """A random term that holds each part once."""
    pieces = [app(f"g{random.randrange(30)}", p) if random.random() < 0.35 else p for p in parts]
    pieces += [App(f"c{random.randrange(9)}")] * (random.random() < 0.4)
    random.shuffle(pieces)
    while len(pieces) > 1:
        arity = random.randint(2, min(3, len(pieces)))
        pieces[:arity] = [app(f"h{arity}_{random.randrange(30)}", *pieces[:arity])]
        random.shuffle(pieces)
    return pieces[0]


def scheme(random, name):
    steps = [app(f"d{n}", X) for n in random.sample(range(30), random.choice([1, 1, 2]))]
    calls = [app(name, step, random.choice([Y, Y, around(random, Y, X)])) for step in steps]
    step = around(random, *calls, *random.sample([X, Y, steps[0]], random.randint(1, 2)))
    guard = app(f"p{random.randrange(30)}", X)
    return Definition.of(name, (X, Y), app(Op.IF, guard, around(random, Y), step))


def derived(random, source):
    """Every symbol is renamed. In 3 cases of 4, arguments are swapped, doubled or wrapped."""
    body = source.equations[0].body
    body = rename(body, {name: f"{name}_" for name in names(body)} | {source.name: "target"})
    sites = [n for n in subterms(body) if len(n.args) > 1 and n.head not in ("target", Op.IF)]
    site = random.choice(sites)
    smallest = min(site.args, key=lambda arg: arg.size)
    changed = random.choice(
        [
            site,
            site.with_args(site.args[::-1]),
            app(f"{site.head}twice", *site.args, smallest),
            site.with_args(app("wrap", arg) if arg is smallest else arg for arg in site.args),
        ]
    )
    return Definition.of("target", (X, Y), put(body, path_to(body, site), changed))


def attempt(target, segments, memory):
    """Whether a trace of so many segments gives the target, the message, and the seconds."""
    text = show_trace(unfold("target", segments, Program((target,)), Budget()))
    start = perf_counter()
    setting = Setting(memory and (lambda: memory), hints=False)
    (finding,) = analyse({"t.rps": text}, "t.rps", setting=setting).findings
    seconds = perf_counter() - start
    if not finding.fixes:
        return False, "", seconds
    learned = load({"t.rps": apply_edits(text, finding.fixes[0].edits)}, "t.rps").program
    deeper = unfold("target", 6, Program((target,)), Budget())
    return failure(deeper, learned, Budget()) is None, finding.message, seconds


def cost(source, target):
    comparison = compare(source, target, Program(), Budget())
    return comparison.best.cost if comparison else inf


def needed(target, memory):
    return next(segments for segments in range(1, 9) if attempt(target, segments, memory)[0])


if __name__ == "__main__":
    random = Random(SEED)
    stored = [scheme(random, f"f{number}") for number in range(STORED)]
    start = perf_counter()
    memory = Memory(Entry(definition, "stored.rps") for definition in stored)
    indexing = perf_counter() - start
    sources = random.sample(stored, TARGETS)
    targets = [derived(random, source) for source in sources]
    results = [attempt(target, 2, memory) for target in targets]
    times = [1000 * seconds for _, _, seconds in results]
    by_name = {definition.name: definition for definition in stored}
    named = [by_name.get(match[1]) if (match := SOURCE.search(r[1])) else None for r in results]
    own = sum(one is source for one, source in zip(named, sources, strict=True))
    close = sum(
        correct and one is not None and cost(one, target) <= cost(source, target)
        for one, source, target, (correct, *_) in zip(named, sources, targets, results, strict=True)
    )
    print("| What | Figure |\n|---|---:|")
    print(f"| Indexing {STORED:,} schemes | {indexing:.1f} s |")
    print(f"| Transferred correctly from 2 segments | {sum(r[0] for r in results)} of {TARGETS} |")
    print(f"| … from its own source, or from one at least as close | {close} of {TARGETS} |")
    print(f"| … from its own source | {own} of {TARGETS} |")
    p95 = quantiles(times, n=20)[-1]
    print(f"| From text to quick-fix | median {median(times):.0f} ms, p95 {p95:.0f} ms |")
    for label, known in ("with", memory), ("without", None):
        segments = mean(needed(target, known) for target in targets)
        print(f"| Segments needed {label} memory, mean | {segments:.2f} |")
