"""The kinds of finding that a `.rules` file can have."""

from refold.analysis.inquiry import Analysis
from refold.analysis.rules import chunk_found, false_fact, faults, proof, saved_chunk
from refold.analysis.rules.context import Context

ANALYSIS = Analysis(
    Context, [faults.find, false_fact.find, proof.find, chunk_found.find, saved_chunk.find]
)
