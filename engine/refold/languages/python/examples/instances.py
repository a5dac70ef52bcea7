"""Finds the result of a call from what a test says of its attributes.

point = parse("1,2")
assert point.x == 1 and point.y == 2                gives Point(1, 2)

assert cheapest([pen, lamp]).name == "pen"          gives the one of its inputs with that name
"""

from collections.abc import Mapping, Sequence

from refold.languages.python.interface import Declared
from refold.terms.term import App, Term, subterms


def instance_with(
    attributes: Mapping[str, Term], call: Term, records: Sequence[Declared]
) -> Term | None:
    """The only record that the call is given, or else that can be made, with these attributes."""
    by_symbol: dict[object, Declared] = {record.symbol: record for record in records}

    def has_them(node: Term) -> bool:
        own = dict(zip(by_symbol[node.head].attributes, node.args, strict=True))
        return attributes.items() <= own.items()

    given = [node for node in subterms(call) if node.head in by_symbol and has_them(node)]
    made = [
        App(record.symbol, tuple(attributes[name] for name in record.attributes))
        for record in records
        if set(record.attributes) == set(record.held) == attributes.keys()
    ]
    found: Sequence[Term] = given or made
    return found[0] if len(found) == 1 else None
