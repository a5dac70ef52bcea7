"""What a loop may run over: lists from the bank, and the usual ways to look at a given one."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, pairwise

from refold.primitives import sequences
from refold.synthesis.analogy.second_order import projections
from refold.synthesis.search.bank import Bank
from refold.synthesis.search.expressions import FAILED, Component, Expression, attempt, combine
from refold.synthesis.search.sorts import Sort, Value, list_of, pair_of
from refold.terms.term import NONE, Lit, Op, Term, app
from refold.terms.walk import names
from refold.types.inference import INT, STR

_MAX_ITEMS = 240
_USUAL_SIZES = 2, 3
A, B = projections(2)

Source = tuple[Expression, Sort]
"""An expression that gives lists, and the sort of their items."""


def sources(bank: Bank, effort: int) -> list[Source]:
    """The cheapest lists."""
    lists = sorted(_lists(bank, 40 + effort // 50), key=lambda source: source[0].cost)
    bank.budget.spend(2 * len(lists))
    return lists


def views(bank: Bank) -> list[Source]:
    """Of the lists that are given, or that a string or a dictionary is made of."""
    found = (
        view
        for view in _views(bank)
        if _is_small(view[0], bank.shown)
        and not any(name in bank.vocabulary.shadowed for name in names(_template(view[0])))
    )
    return sorted(found, key=lambda source: source[0].cost)


def _views(bank: Bank) -> Iterator[Source]:
    given = [source for source in _lists(bank, 8) if _is_given(source[0], 2)]
    texts = [(text, STR) for text in bank.of(STR)[:4] if _is_given(text, 1)]
    sizes = [size for size in bank.of(INT)[:4] if _is_given(size, 1)]
    sizes += [bank.literal(size) for size in _USUAL_SIZES]
    for whole, item in given:
        part, pair = list_of(item), pair_of(item, item)
        neighbours = app("zip", A, app(Op.SLICE, A, Lit(1), NONE, NONE))
        yield _applied(neighbours, pairwise, pair, 2, whole)
        yield _applied(app("runs", A), sequences.runs, part, 2, whole)
        yield _applied(app("prefixes", A), sequences.prefixes, part, 2, whole)
        yield _applied(app("pairs", A), sequences.pairs, pair, 3, whole)
        if item.head == "List":
            yield _applied(app("transpose", A), sequences.transpose, item, 2, whole)
    for whole, part in (*((whole, list_of(item)) for whole, item in given), *texts):
        for size in sizes:
            yield _applied(app("chunks", A, B), sequences.chunks, part, 2, whole, size)
            yield _applied(app("windows", A, B), sequences.windows, part, 2, whole, size)
    for (a, first), (b, second) in combinations(given, 2):
        if a.uses != b.uses:
            yield _applied(app("zip", A, B), _zip, pair_of(first, second), 1, a, b)
            yield _applied(app("cross", A, B), sequences.cross, pair_of(first, second), 2, a, b)


def _lists(bank: Bank, limit: int) -> Iterator[Source]:
    for sort in (sort for sort in bank.entries if sort.head == "List"):
        for entry in bank.of(sort)[:limit]:
            is_built = isinstance(entry.operation, Component) and entry.operation.constructs
            if entry.uses and not is_built and _is_small(entry, bank.shown):
                yield entry, sort.args[0]


def _is_small(lists: Expression, shown: int) -> bool:
    values = lists.values[:shown]
    return all(type(v) is tuple for v in values) and sum(map(len, values)) <= _MAX_ITEMS


def _is_given(entry: Expression, dearest: int) -> bool:
    return bool(entry.uses) and entry.cost <= dearest and None not in entry.values


def _zip(firsts: Value, seconds: Value) -> Iterable[Value]:
    return zip(firsts, seconds, strict=False)


def _template(view: Expression) -> Term:
    assert isinstance(view.operation, Component)
    return view.operation.template


def _applied(
    template: Term, items: Callable[..., Iterable[Value]], item: Sort, cost: int, *args: Expression
) -> Source:
    def function(*values: Value) -> Value:
        return tuple(items(*values))

    expression = combine(Component(template, function, (), list_of(item), cost), cost, *args)
    rows = zip(*(arg.values for arg in args), strict=True)
    expression.values = tuple(FAILED if FAILED in row else attempt(function, *row) for row in rows)
    return expression, item
