"""Further inputs look like those of the examples."""

import re
from datetime import date
from typing import Any

from hypothesis import given, settings
from hypothesis import strategies as st

from refold.synthesis.search.inputs import further_inputs
from refold.terms.frozen import frozen
from refold.terms.program import Program
from refold.terms.values import from_python


def varied(*rows: tuple[Any, ...], count: int = 60) -> list[tuple[Any, ...]]:
    terms = [tuple(map(from_python, row)) for row in rows]
    return [tuple(map(frozen, row)) for row in further_inputs(terms, Program(), count)]


def test_records_keep_their_keys_and_types_in_another_order() -> None:
    rows = varied(([{"city": "Oslo", "rain": 7}, {"city": "Lima", "rain": 0}],))
    records = [record for (own,) in rows for record in own]
    assert {tuple(record) for record in records} == {("city", "rain"), ("rain", "city")}
    assert all(type(one["city"]) is str and type(one["rain"]) is int for one in records)


def test_texts_keep_their_delimiters_and_change_their_widths() -> None:
    texts = [text for (text,) in varied(("Bay-12/east",), ("Dock-47/west",)) if text]
    assert all(re.fullmatch(r"[A-Z][a-z]*-\d+/[a-z]+", text) for text in texts)
    assert len({text.index("/") - text.index("-") for text in texts}) > 2


def test_dates_stay_dates() -> None:
    texts = [text for (text,) in varied(("2019-12-31",), ("2024-02-29",)) if text]
    assert len({date.fromisoformat(text).month for text in texts}) > 6


def test_an_item_is_sometimes_in_its_list() -> None:
    rows = varied((["fig", "plum", "pear"], "plum"), (["oak", "elm"], "elm"))
    assert 20 < sum(item in items for items, item in rows) < len(rows)


def test_the_rows_of_a_matrix_keep_one_length() -> None:
    matrices = [rows for (rows,) in varied(([[1, 2], [3, 4]],), ([[5, 6, 7]],))]
    assert all(len(set(map(len, rows))) <= 1 for rows in matrices)
    assert len({len(rows[0]) for rows in matrices if rows}) > 2


def test_the_first_four_are_not_empty_and_a_later_one_is() -> None:
    rows = varied(([], ""), ([3, 1], "a b"))
    assert all(items and text for items, text in rows[:4])
    assert ((), "") not in rows
    assert any(not items for (items,) in varied(([3, 1],)))


_SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8)
_VALUES = st.recursive(
    _SCALARS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(st.sampled_from(["a", "b", 1]), inner, max_size=3)
    ),
    max_leaves=6,
)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.tuples(_VALUES, _VALUES), min_size=1, max_size=3))
def test_a_larger_sample_starts_with_a_smaller_one(rows: list[tuple[Any, ...]]) -> None:
    few = varied(*rows, count=6)
    assert repr(varied(*rows, count=12)[: len(few)]) == repr(few)
