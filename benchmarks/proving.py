"""How fast the prover is, and what chunks do for it, in the library.

Give a training and a test file of one theory. With none, it takes the textbook problems.
"""

import sys
from pathlib import Path
from statistics import median
from time import process_time

import refold_server  # noqa: F401  (it sets the garbage collector as the front ends have it)
from refold.budget import Budget
from refold.chunking.experiment import experiment
from refold.languages.rules.module import load
from refold.proving.prove import prove

SAMPLES = Path(__file__).parent.parent / "samples/proofs"
RUNS = 5


def read(path):
    module = load({"a.rules": Path(path).read_text(encoding="utf-8")}, "a.rules")
    return module.theory, [problem for problem, _ in module.problems]


def milliseconds(theory, problem, chunks):
    """Of processor time, in the best run: so with the joins compiled, as in the editor."""
    times = []
    for _ in range(RUNS):
        start = process_time()
        prove(theory, problem, chunks, Budget())
        times.append(1000 * (process_time() - start))
    return min(times)


def main(training=SAMPLES / "training.rules", test=SAMPLES / "test.rules"):
    (theory, learning), (_, problems) = read(training), read(test)
    provable = [problem for problem in problems if prove(theory, problem, (), Budget()).proof]
    print(f"{len(provable)} of {len(problems)} test problems are proved\n")
    print("| Mode | Chunks | Explored nodes | Matching steps | Median ms | Total ms |")
    print("|---|---|---|---|---|---|")
    for mode in experiment(theory, learning, provable, Budget(3600)):
        chunks = [chunk.rule for chunk in mode.chunks]
        times = [milliseconds(theory, problem, chunks) for problem in provable]
        efforts = [attempt.effort for attempt in mode.attempts]
        print(
            f"| {mode.name} | {len(chunks)} | {sum(e.explored for e in efforts):,}"
            f" | {sum(e.matching for e in efforts):,} | {median(times):.1f} | {sum(times):.0f} |"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
