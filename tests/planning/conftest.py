"""The tests draw their random problems from the benchmark's generators."""

import sys

from support import ROOT

sys.path.append(str(ROOT / "benchmarks"))
