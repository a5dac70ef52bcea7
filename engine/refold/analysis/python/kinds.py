"""The kinds of finding that a Python file can have."""

from refold.analysis.inquiry import Analysis
from refold.analysis.python import (
    body_found,
    common_scheme,
    failing_example,
    hole_filled,
    no_body,
    open_choice,
    repair_found,
    unusable_example,
)
from refold.analysis.python.context import Context

ANALYSIS = Analysis(
    Context,
    [
        body_found.find,
        open_choice.find,
        no_body.find,
        unusable_example.find,
        hole_filled.find,
        failing_example.find,
        repair_found.find,
        common_scheme.find,
    ],
)
