"""The kinds of finding that a `.rps` file can have."""

from refold.analysis.inquiry import Analysis
from refold.analysis.rps import (
    call_tree,
    common_scheme,
    domain_names,
    failed_evidence,
    faults,
    no_scheme,
    open_choice,
    repair_found,
    scheme_found,
    signature,
)
from refold.analysis.rps.context import Context

ANALYSIS = Analysis(
    Context,
    [
        faults.find,
        domain_names.find,
        failed_evidence.find,
        repair_found.find,
        scheme_found.find,
        open_choice.find,
        no_scheme.find,
        common_scheme.find,
        signature.find,
        call_tree.find,
    ],
)
