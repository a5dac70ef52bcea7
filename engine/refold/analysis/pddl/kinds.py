"""The kinds of finding that a `.pddl` file can have."""

from refold.analysis.inquiry import Analysis
from refold.analysis.pddl import faults, missing_requirement, no_domain, no_strategy, strategy_found
from refold.analysis.pddl.context import Context

ANALYSIS = Analysis(
    Context,
    [
        faults.find,
        no_domain.find,
        missing_requirement.find,
        strategy_found.find,
        no_strategy.find,
    ],
)
