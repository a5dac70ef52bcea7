"""Learn a strategy for each domain from small problems, and run it on large ones.

    python benchmarks/planning.py [--seed N] [DOMAIN…]

Times are CPU seconds. A problem's time covers reading it, running the strategy and the replay.
"""

import argparse
from sys import maxsize
from time import process_time

from planning_problems import GENERATORS, domain_path, problem, small_problems

from refold.analysis.no_answer import NoAnswer
from refold.analysis.pddl.learning import Learning
from refold.analysis.pddl.no_strategy import why_none
from refold.analysis.pddl.solving import plan_for
from refold.budget import Budget
from refold.languages.pddl.reader import domain_file, problem_file
from refold.planning.strategy import Strategy

OBJECTS = 15, 30, 60, 200, 600, 2000
CAPS = {
    "hanoi": 16,
    "rings": 16,
    "pegs": 16,
    "counter": 14,
    "sorting": 400,
    "bubble": 400,
    "selection": 600,
    "crate": 600,
    "yard": 600,
}
"""Fewer objects, where the plan or the file grows much faster than their number."""


def large_problems(name, domain, seed):
    """The texts of problems with about as many objects as OBJECTS says."""
    per_unit = len(problem_file(problem(name, 100), domain).model.objects) / 100
    scale = CAPS.get(name, OBJECTS[-1]) / OBJECTS[-1]
    sizes = (max(9 + i, int(n * scale / per_unit)) for i, n in enumerate(OBJECTS))
    return [problem(name, n, seed) for n in sizes]


def learned(domain, texts):
    problems = tuple(problem_file(text, domain).model for text in texts)
    return Learning(domain.model, problems).run(Budget(30))


def measure(name, seed):
    """Prints a row, and gives the number of problems solved."""
    domain, start = domain_file(domain_path(name).read_text()), process_time()
    lesson = learned(domain, small_problems(name, seed))
    print(f"{name:11}{process_time() - start:6.1f} s  ", end="")
    if not isinstance(lesson.outcome, Strategy):
        print(why_none(lesson), flush=True)
        return 0
    lengths, slowest, reason = [], 0, ""
    for text in large_problems(name, domain, seed):
        start = process_time()
        try:
            task = problem_file(text, domain).model
            lengths.append(
                len(plan_for(domain.model, task, lesson.outcome.program, Budget(10, steps=maxsize)))
            )
            slowest = max(slowest, process_time() - start)
        except NoAnswer as error:
            reason = reason or str(error).removeprefix("the strategy ")
    print(f"{len(lengths)}/{len(OBJECTS)} {slowest:5.1f} s  {lengths} {reason}", flush=True)
    return len(lengths)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(GENERATORS), metavar="DOMAIN")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    print("domain     learning  solved, slowest, plan lengths")
    solved = [measure(name, args.seed) for name in args.names]
    whole = solved.count(len(OBJECTS))
    print(f"{sum(solved)} of {len(solved) * len(OBJECTS)} problems; {whole} domains completely")
