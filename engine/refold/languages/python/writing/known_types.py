"""The types that a body starts from: those that the examples show, and those of the hints."""

from collections.abc import Sequence

from refold.languages.python.writing.annotations import hinted_type
from refold.languages.python.writing.site import Site
from refold.languages.python.writing.value_types import type_of_values
from refold.terms.program import Example
from refold.terms.term import App, Op, Sym, Term, subterms
from refold.terms.types import Type
from refold.terms.values import class_of

_EXAMPLES_FOR_TYPES = 24


def shown_types(site: Site, examples: Sequence[Example]) -> dict[Term, Type]:
    """What the examples show of the parameters, the function's result, fields and constant keys."""
    selectors = site.selectors
    values: dict[Term, list[Term]] = {}
    for example in examples[-_EXAMPLES_FOR_TYPES:]:
        shown = [*zip(site.parameters, example.inputs, strict=True)]
        for node in subterms(App(Op.TUPLE, example.inputs)):
            if node.head is Op.DICT:
                entries = zip(node.args[::2], node.args[1::2], strict=True)
                shown += [(key, value) for key, value in entries if class_of(key) == "Str"]
            elif node.head in selectors:
                shown += zip(map(Sym, selectors[str(node.head)]), node.args, strict=True)
        for place, value in (*shown, (Sym(site.function.symbol), example.output)):
            values.setdefault(place, []).append(value)
    return {place: type_of_values(own) for place, own in values.items()}


def hinted_types(site: Site) -> dict[Term, Type]:
    """What the hints say of the parameters and of the function's result."""
    hints = dict(site.hints)
    types: dict[Term, Type] = {
        parameter: hinted_type(hints[name])
        for parameter, name in zip(site.parameters, site.function.parameters, strict=True)
        if name in hints
    }
    if site.returns:
        types[Sym(site.function.symbol)] = hinted_type(site.returns)
    return types
