"""`refold check` against pyperplan's parser, as whole commands, in CPU seconds.

Usage: pddl_reading.py PYTHON, where PYTHON has the package pyperplan
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from planning_lama import REFOLD, timed
from planning_problems import domain_path, problem

PARSE = """
from pyperplan.pddl.parser import Parser
parser = Parser("domain.pddl", "problem.pddl")
parser.parse_problem(parser.parse_domain())
"""


def least(command, folder):
    runs = [timed(command, folder) for _ in range(3)]
    assert not any(done.returncode for _, done in runs), runs[0][1].stderr
    return min(seconds for seconds, _ in runs)


if __name__ == "__main__":
    print("| Problem | Refold | pyperplan |\n|---|---:|---:|")
    for size in 500, 5_000, 50_000:
        with TemporaryDirectory() as folder:
            Path(folder, "domain.pddl").write_text(domain_path("rocket").read_text())
            length = Path(folder, "problem.pddl").write_text(problem("rocket", size))
            ours = least([REFOLD, "check", "problem.pddl"], folder)
            theirs = least([Path(sys.argv[1]).absolute(), "-c", PARSE], folder)
        print(f"| {length / 1000:,.0f} kB | {ours:.2f} s | {theirs:.2f} s |", flush=True)
