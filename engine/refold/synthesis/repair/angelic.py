"""Has the search find a new expression for a place, from the values that the place should have.

    def area(r): return r * 2 + 1          area(3) == 10, area(5) == 26

For each failing example, values are tried in a place until the example holds: 9 and 25 for `r * 2`.
Those *angelic* values (Mechtaev et al., Angelix) are examples for a small function of the variables
there and of the old value, and the search finds `r * r`. It takes a place that each example passes
through at most once.
"""

from collections.abc import Iterator
from functools import partial

from refold.synthesis.folding.tables import Rows, Table
from refold.synthesis.repair.agenda import Edit, Item
from refold.synthesis.repair.evidence import told_by
from refold.synthesis.repair.place import Place, Role
from refold.synthesis.repair.singles import Singles
from refold.synthesis.repair.subject import Visit
from refold.synthesis.repair.trials import Trials
from refold.synthesis.search.prices import Prices
from refold.synthesis.search.search import Search
from refold.terms.matching import substitute
from refold.terms.spelling import integer
from refold.terms.term import FALSE, TRUE, Lit, Term, Var
from refold.terms.values import is_value
from refold.terms.walk import put, variables

_OLD = Var("old_value_")
_LEAST_BITS, _FOR_A_BIT = 8.0, 0.3
_EFFORTS = 400, 2_500
_LATER_FOR_MORE_EFFORT = 1.5
_STEPS_FOR_VALUES, _STEPS_FOR_A_SEARCH = 150_000, 250_000
_MOST_PLACES, _MOST_VARIABLES, _MOST_FOUND, _FEWEST_ROWS = 4, 4, 4, 2
_LARGEST_VALUE = 200
_OFFSETS = sorted(range(-12, 13), key=abs)
_TO_SPARE = 2
"""By how many bits an expression must be shorter than what its values tell."""


def searched(singles: Singles, trials: Trials, turn: float) -> Iterator[Item]:
    """The searches for the places whose values tell most, from a certain turn on."""
    tables: list[tuple[Place, Table]] = []
    with trials.budget.at_most(_STEPS_FOR_VALUES):
        for place in singles.suspects:
            is_expression = place.role is not Role.STRUCTURE and not isinstance(place.term, Lit)
            if is_expression and (table := _table(place, singles, trials)):
                tables.append((place, table))
    tables.sort(key=lambda pair: singles.bits(pair[0]) - told_by(pair[1].rows))
    for place, table in tables[:_MOST_PLACES]:
        for later, effort in enumerate(_EFFORTS):
            search = partial(_search, place, table, effort, singles, trials)
            yield turn + later * _LATER_FOR_MORE_EFFORT, search


def _table(place: Place, singles: Singles, trials: Trials) -> Table | None:
    """What the place has to give, for the values that its variables have."""
    wanted: list[tuple[Visit, Term]] = []
    for case in (case for case in singles.order if case in place.examples):
        visits = []
        with trials.budget.at_most(trials.most_steps):
            visits = trials.subject.visits(singles.tree, place, case, trials.budget)
        if len(visits) != 1:
            return None
        value = visits[0].value
        if case in singles.standing.failing:
            value = _angelic(place, value, case, singles, trials)
        if value is None:
            return None
        wanted.append((visits[0], value))
    known = [{_OLD: visit.value, **visit.variables} for visit, _ in wanted]
    usable = [name for name in known[0] if all(_is_usable(row.get(name)) for row in known)]
    usable = [name for name in usable if name is not place.term]
    own = variables(place.term)
    usable.sort(key=lambda name: name is not _OLD and name not in own)
    parameters = tuple(name for name in usable[:_MOST_VARIABLES] if isinstance(name, Var))
    rows: Rows = {}
    for row, (_, value) in zip(known, wanted, strict=True):
        inputs = tuple(filter(None, map(row.get, parameters)))
        if rows.setdefault(inputs, value) is not value or not _is_usable(value):
            return None
    return Table("repaired place", parameters, rows) if len(rows) >= _FEWEST_ROWS else None


def _is_usable(value: Term | None) -> bool:
    return value is not None and is_value(value) and value.size <= _LARGEST_VALUE


def _angelic(
    place: Place, old: Term | None, case: int, singles: Singles, trials: Trials
) -> Term | None:
    """A value for the place with which a failing example holds."""
    expected = trials.subject.cases[case].output
    values: list[Term] = [] if expected is None else [expected]
    if place.role is Role.TEST:
        values = [TRUE, FALSE]
    elif old is not None and (number := integer(old)) is not None:
        values += (Lit(number + offset) for offset in _OFFSETS)
        actual = singles.standing.runs[case]
        wanted, got = integer(expected or old), integer((actual and actual.value) or old)
        if wanted is not None and got:  # as an addend or as a factor
            values += Lit(number + wanted - got), Lit(number * wanted // got)
    for value in values:
        if trials.holds(put(singles.tree, place.path, value), case):
            return value
    return None


def _search(
    place: Place, table: Table, effort: int, singles: Singles, trials: Trials
) -> Iterator[Item]:
    subject, budget, found = trials.subject, trials.budget, []
    limit = int(told_by(table.rows)) - _TO_SPARE
    with budget.at_most(_STEPS_FOR_A_SEARCH):
        search = Search(table, subject.background, (), (), Prices(subject.description), budget)
        for one in search.direct(effort, limit):
            found.append(one)
    for one in sorted(found, key=lambda one: one.cost)[:_MOST_FOUND]:
        (equation, *cases), *helpers = (definition.equations for definition in one.definitions)
        if cases or helpers or equation.patterns != table.parameters or one.cost > limit:
            continue
        if new := subject.spelled(equation.body, table):
            new = substitute(new, {_OLD: place.term})
            bits = _LEAST_BITS + singles.bits(place) + _FOR_A_BIT * one.cost
            yield bits, Edit(singles.tree, (place.path,), new, bits, singles.order)
