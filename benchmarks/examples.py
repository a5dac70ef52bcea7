"""Learning from arbitrary examples: how often it is right, how fast, and how well it knows that.

Usage: examples.py [development | held_out] [--show]
"""

import gc
import resource
import sys
from collections import Counter
from importlib import import_module
from random import Random
from statistics import median
from time import perf_counter

import refold_server  # noqa: F401  (it sets the garbage collector as the front ends have it)
from refold.analysis.analyse import analyse
from refold.analysis.setting import Setting
from refold.budget import Budget
from refold.evaluation.verification import failure
from refold.languages.rps.module import load
from refold.languages.rps.printer import show_definitions

COUNTS = (2, 3, 5, 8)
CHECKS = 40


def examples(task, random, sizes):
    reference, *generators = (part for part in task if not isinstance(part, str))
    rows = ([generate(random, size) for generate in generators] for size in sizes)
    lines = (f"example f({repr(row)[1:-1]}) = {reference(*row)!r}\n" for row in rows)
    return "".join(dict.fromkeys(lines))


def attempt(name, task, count):
    """The verdict, whether the result was confident, the seconds, and the definition."""
    random = Random(f"{name} {count}")
    given = task[-1] if isinstance(task[-1], str) else ""
    text = given + examples(task, random, random.sample(range(count < 8, 8), count))
    gc.collect()
    start = perf_counter()
    choice = analyse({"f.rps": text}, "f.rps", setting=Setting(hints=False)).choices.get("f")
    seconds = perf_counter() - start
    if choice is None:
        return "none", False, seconds, ""
    best = choice.schemes[0]
    checks = load(
        {"f.rps": given + examples(task, random, [n % 10 for n in range(CHECKS)])}, "f.rps"
    )
    program = checks.program.extended(best.definitions)
    wrong = any(failure(item, program, Budget()) for item, _ in checks.file.functions["f"].evidence)
    return (
        "wrong" if wrong else "right",
        best.confident,
        seconds,
        show_definitions(best.definitions),
    )


def report(part, show):
    tasks = import_module(f"tasks.{part}").TASKS
    for count in COUNTS:
        results = {name: attempt(name, task, count) for name, task in tasks.items()}
        for name, (verdict, sure, seconds, text) in results.items():
            if show and (seconds > 0.5 or (verdict != "right" and (sure or count == 8))):
                print(f"  {name}: {verdict}{'' if sure else '?'} {seconds:.1f} s", *text.split())
        verdicts = Counter(verdict for verdict, *_ in results.values())
        sure = [verdict for verdict, confident, *_ in results.values() if confident]
        time = 1000 * median(seconds for _, _, seconds, _ in results.values())
        print(
            f"| {part} ({len(tasks)}) | {count} | {verdicts['right']} | {verdicts['wrong']}"
            f" | {verdicts['none']} | {sure.count('right')} of {len(sure)} | {time:.0f} ms |",
            flush=True,
        )


if __name__ == "__main__":
    print("| Tasks | Examples | Right | Wrong | None | Confident and right | Median |")
    print("|---|---:|---:|---:|---:|---:|---:|")
    for part in [a for a in sys.argv[1:] if a != "--show"] or ["development", "held_out"]:
        report(part, "--show" in sys.argv)
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
