"""`refold solve --strategy` against Fast Downward's LAMA (its first plan), as whole commands.

    python benchmarks/planning_lama.py [--python PYTHON] [FOLDER…]

PYTHON needs the package up-fast-downward. A folder has domain.pddl, train/ and test/. With none,
a few of the benchmark's own domains are used. Times are CPU seconds. LAMA is stopped once it has
taken twelve times as long as Refold, and at least three seconds, so a ratio with `>` is a floor.
"""

import argparse
import resource
import subprocess
import sys
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

from planning_problems import domain_path, problem, small_problems

REFOLD = Path(sys.executable).with_name("refold")
OWN, SIZES = ("blocks", "gripper", "logistics", "lawn"), (30, 100, 300)


def timed(command, folder):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = used()
    done = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, text=True)
    return used() - start, done


def own_folder(name, folder):
    texts = {"train": small_problems(name, 0), "test": [problem(name, n) for n in SIZES]}
    for part, problems in texts.items():
        (folder / part).mkdir(parents=True)
        for number, text in enumerate(problems):
            (folder / part / f"{number}.pddl").write_text(text)
    (folder / "domain.pddl").write_text(domain_path(name).read_text())
    return folder


def ratios(folder, python, scratch):
    """For each problem that Refold solves and LAMA needs over two seconds for."""
    domain, strategy = folder / "domain.pddl", scratch / "strategy.rps"
    learn = [REFOLD, "learn", domain, *sorted(folder.glob("train/*.pddl")), "--timeout", 30]
    strategy.write_text(timed(learn, scratch)[1].stdout)
    where = "import importlib.util as u; print(u.find_spec('up_fast_downward').origin)"
    package = Path(subprocess.check_output([python, "-c", where], text=True)).parent
    lama = [python, package / "downward" / "fast-downward.py", "--alias", "lama-first"]
    for task in sorted(folder.glob("test/*.pddl")):
        ours, done = timed([REFOLD, "solve", domain, task, "--strategy", strategy], scratch)
        if done.returncode:
            print(f"{folder.name}/{task.stem}: not solved by Refold")
            continue
        limit = f"{max(3, ceil(12 * ours)) + 1}s"
        theirs, done = timed([*lama, "--overall-time-limit", limit, domain, task], scratch)
        ratio = f"{'>' * bool(done.returncode)}{theirs / ours:.1f}"
        print(f"{folder.name}/{task.stem}: {ours:.2f} s, LAMA {theirs:.2f} s, {ratio}", flush=True)
        if theirs > 2:
            yield theirs / ours


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=lambda name: Path(name).resolve())
    parser.add_argument("--python", default=sys.executable)
    args = parser.parse_args()
    with TemporaryDirectory() as name:
        scratch = Path(name)
        folders = args.folders or [own_folder(own, scratch / own) for own in OWN]
        found = [ratio for folder in folders for ratio in ratios(folder, args.python, scratch)]
    least = min(found, default=0)
    print(f"LAMA needs over 2 s on {len(found)} problems; the least ratio there is {least:.1f}")
