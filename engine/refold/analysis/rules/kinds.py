"""The kinds of finding that a `.rules` file can have."""

from refold.analysis.rules import faults
from refold.analysis.rules.context import Context

CONTEXT = Context
KINDS = [faults.find]
