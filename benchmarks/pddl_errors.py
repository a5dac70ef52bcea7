"""How many errors one slip gives in a PDDL domain and its problem, and where they are.

Usage: pddl_errors.py FOLDER [SEED [KIND]], where each folder in FOLDER has domain.pddl and
problem.pddl. With a KIND, each slip of that kind that goes wrong is shown.
"""

import sys
from collections import Counter
from pathlib import Path
from random import Random

from refold.analysis.analyse import analyse
from refold.analysis.finding import Severity
from refold.analysis.setting import Setting
from refold.languages.source import line_number

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from pddl_slips import KINDS, is_at, slip

NAMES = "domain.pddl", "problem.pddl"


def errors(sources):
    reports = {name: analyse(sources, name, setting=Setting(hints=False)) for name in NAMES}
    findings = ((name, finding) for name in NAMES for finding in reports[name].findings)
    return [(name, finding) for name, finding in findings if finding.severity is Severity.ERROR]


def outcome(name, made, found):
    if len(found) != 1:
        return "several" if found else "none"
    return "at" if found[0][0] == name and is_at(made, found[0][1].span) else "elsewhere"


def show(title, made, found, sources):
    print(f"{title}:{line_number(made.text, made.offset)}")
    print(f"  {made.text[max(0, made.offset - 50) : made.offset + 50]!r}")
    for name, finding in found[:3]:
        print(f"  {name}:{line_number(sources[name], finding.span.start)}: {finding.message}")


def main(folder, seed="0", shown=None):
    pairs = sorted(Path(folder).iterdir())
    print("| Slip | One error, at the slip | One, elsewhere | Several | None |")
    print("|---|---:|---:|---:|---:|")
    for kind in [shown] if shown else KINDS:
        counts = Counter()
        for pair in pairs:
            sound = {name: (pair / name).read_text() for name in NAMES}
            assert not errors(sound), pair
            for name in NAMES:
                if made := slip(sound[name], kind, Random(f"{seed} {kind} {pair.name} {name}")):
                    found = errors(sources := {**sound, name: made.text})
                    counts[result := outcome(name, made, found)] += 1
                    if shown and result in ("elsewhere", "several"):
                        show(f"{result}: {pair.name}/{name}", made, found, sources)
        cells = (counts[result] for result in ("at", "elsewhere", "several", "none"))
        print(f"| {kind} | {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
