"""A strategy calls something that its PDDL domain does not have.

def get_inside(c, s) = lode(c, place_of(c, s), s)
                       ^^^^ `lode` is not defined, and the domain `rocket` has no such name
"""

from collections.abc import Iterator

from refold.analysis.finding import Finding, as_finding
from refold.analysis.pddl.strategy_files import may_be_strategy
from refold.analysis.rps.context import Context


def find(context: Context) -> Iterator[Finding]:
    if not may_be_strategy(context.module):
        return
    from refold.analysis.pddl.strategy_domain import domain_of  # these are slow to import
    from refold.analysis.pddl.strategy_names import name_faults
    from refold.languages.pddl.reader import domain_file

    if path := domain_of(context.module, context):
        domain = domain_file(context.sources[path])
        if domain.is_sound:  # or it may lack names only because of its own errors
            yield from map(as_finding, name_faults(context.module, domain.model))
