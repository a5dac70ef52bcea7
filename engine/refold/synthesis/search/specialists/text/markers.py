"""Names a fragment by a delimiter or an affix that is one of the inputs.

For ("a=b=c", "=") and ("d: e", ": "), the fragment ("b=c", "e") is `s.partition(marker)[2]`.
"""

from collections.abc import Callable, Iterator
from itertools import permutations

from refold.primitives.primitive import X, Y, filled
from refold.synthesis.search.specialists.goal import Piece
from refold.synthesis.search.specialists.text.cuts import item
from refold.synthesis.search.specialists.text.places import Texts
from refold.synthesis.search.specialists.text.rows import Rows
from refold.terms.term import Lit, Term, app

_Form = tuple[Term, Callable[[str, str], str], int]
"""A cut of the text `X` at the marker `Y`, with its function and its cost."""

_FORMS: tuple[_Form, ...] = (
    (app("str.removeprefix", X, Y), str.removeprefix, 4),
    (app("str.removesuffix", X, Y), str.removesuffix, 4),
    (item(app("str.partition", X, Y), 0), lambda text, marker: text.partition(marker)[0], 6),
    (item(app("str.partition", X, Y), 2), lambda text, marker: text.partition(marker)[2], 6),
    (item(app("str.rpartition", X, Y), 2), lambda text, marker: text.rpartition(marker)[2], 7),
    (item(app("str.rsplit", X, Y, Lit(1)), 0), lambda text, marker: text.rsplit(marker, 1)[0], 7),
)
_MOST_TEXTS = 3


def by_marker(rows: Rows, wanted: Texts) -> Iterator[Piece]:
    for text, marker in permutations(rows.texts[:_MOST_TEXTS], 2):
        if text.values == wanted or not all(marker.values):
            continue
        rows.budget.spend(len(_FORMS) * len(wanted) // 2)
        for form, function, cost in _FORMS:
            if tuple(map(function, text.values, marker.values)) == wanted:
                term = filled(form, [text.term, marker.term])
                yield Piece(term, text.cost + marker.cost + cost, wanted)
