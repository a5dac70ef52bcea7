"""Whatever is done to a sample, it is read and explained, and no fix breaks it."""

from random import Random

import pytest

from mutations import TEXTS, mutated, unreadable_parts
from refold.analysis.analyse import analyse
from refold.analysis.finding import apply_edits
from refold.budget import Budget
from refold_server.page import page


@pytest.mark.parametrize("suffix", [".rps", ".py", ".rules", ".pddl"])
def test_mutated_samples(suffix, pytestconfig):
    names = [name for name in TEXTS if name.endswith(suffix)]
    for seed in range(pytestconfig.getoption("edits") // 20):
        random = Random(seed)
        text = TEXTS[name := random.choice(names)]
        for _ in range(random.randint(1, 6)):
            text = mutated(name, text, random)
        report = analyse(TEXTS | {name: text}, name, lambda job: job.run(Budget(steps=10_000)))
        assert page(name, text, report.findings)
        for finding in report.findings:
            assert 0 <= finding.span.start <= finding.span.end <= len(text), seed
            for fix in (fix for fix in finding.fixes if fix.path in (None, name)):
                fixed = apply_edits(text, fix.edits)
                assert unreadable_parts(name, fixed) <= unreadable_parts(name, text), seed
