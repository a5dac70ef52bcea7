"""Stubs as people write them: a name, perhaps a sentence, and two or three examples."""

from datetime import date, datetime, timedelta
from inspect import signature
from itertools import pairwise

import pytest

from refold.api import analyse, apply_edits


def people(*rows):
    return [{"name": name, "age": age, "team": team} for name, age, team in rows]


def orders(*quantities):
    lines = ([{"sku": f"A{n}", "quantity": n} for n in own] for own in quantities)
    return [{"id": i, "lines": own} for i, own in enumerate(lines, start=11)]


STAFF = people(("Ida", 41, "red"), ("Bo", 29, "blue"), ("Cyril", 35, "red"))
GUESTS = people(("Vera", 19, "blue"), ("Kofi", 52, "blue"), ("Una", 33, "red"), ("Al", 27, "green"))
OTHERS = [
    {"team": "red", "age": 8, "name": "Zed"},
    {"age": 70, "name": "Mo", "team": "green"},
    {"name": "Eve", "team": "red", "age": 30},
]

# The name, the docstring, what is meant, the inputs of the examples, and one that is not shown.
TASKS = [
    ("names", "", lambda staff: [p["name"] for p in staff], [[STAFF], [GUESTS]], [OTHERS]),
    (
        "oldest_name",
        "The name of the one with the greatest age.",
        lambda staff: max(staff, key=lambda p: p["age"])["name"],
        [[STAFF], [GUESTS], [STAFF[1:]]],
        [OTHERS],
    ),
    (
        "red_team",
        "",
        lambda staff: [p for p in staff if p["team"] == "red"],
        [[STAFF], [GUESTS]],
        [OTHERS],
    ),
    (
        "total_age_per_team",
        "",
        lambda staff: {
            p["team"]: sum(q["age"] for q in staff if q["team"] == p["team"]) for p in staff
        },
        [[STAFF], [GUESTS]],
        [OTHERS],
    ),
    (
        "city",
        "",
        lambda order: order["buyer"]["city"],
        [
            [{"id": 1, "buyer": {"city": "Oslo", "zip": 150}}],
            [{"id": 7, "buyer": {"zip": 9, "city": "Rome"}}],
        ],
        [{"buyer": {"zip": 3, "city": "Bern"}, "id": 2}],
    ),
    (
        "summary",
        "",
        lambda scores: {"best": max(scores), "count": len(scores)},
        [[[4, 19, 7]], [[12, 3]], [[5, 8, 31, 6]]],
        [[2, 50, 1, 1, 9]],
    ),
    (
        "share_of_negatives",
        "",
        lambda changes: sum(c < 0 for c in changes) / len(changes),
        [[[4, -19, 7, 0]], [[-12, 8, -1, -6, 2]], [[-5, 9]], [[7, 7, 3]]],
        [[-2, -50, 1, -1, 9, 4, 4, 0]],
    ),
    (
        "distances",
        "",
        lambda old, new: [abs(a - b) for a, b in zip(old, new, strict=True)],
        [[[4, 19, 7], [9, 2, 7]], [[12, 3], [1, 30]]],
        [[5, 0, 8, 2], [1, 11, 8, 40]],
    ),
    (
        "middle",
        "The median of the three.",
        lambda a, b, c: sorted([a, b, c])[1],
        [[4, 19, 7], [12, 3, 30], [50, 21, 6]],
        [9, 1, 5],
    ),
    (
        "spread",
        "The largest less the smallest, or None if there is none.",
        lambda sizes: max(sizes) - min(sizes) if sizes else None,
        [[[4, 19, 7]], [[]], [[12, 3, 30, 8]], [[50, 21]]],
        [[9, 1, 5, 70]],
    ),
    (
        "hide",
        "",
        lambda words, secret: ["?" if word in secret else word for word in words],
        [[["red", "ox", "ant", "ox"], ["ox"]], [["tea", "jam", "bun"], ["bun", "tea"]]],
        [["a", "bb", "c"], ["c", "d"]],
    ),
    (
        "shares_any",
        "Whether any of mine is in yours.",
        lambda mine, yours: any(x in yours for x in mine),
        [
            *([[1, 2, 3], [9, 2]], [[4, 5], [7, 8, 6]], [[7, 1], [3, 7]], [[2, 6, 9], [1, 5]]),
            *([[8, 4, 6], [6, 10]], [[1, 3], [2, 8, 4]]),
        ],
        [[5, 3, 11, 0], [20, 30, 11]],
    ),
    (
        "due_date",
        "The day on which an invoice has to be paid.",
        lambda issued, days: (date.fromisoformat(issued) + timedelta(days)).isoformat(),
        [["2024-01-15", 30], ["2023-12-20", 14]],
        ["2021-11-27", 45],
    ),
    (
        "ends_at",
        "",
        lambda start, minutes: format(
            datetime.strptime(start, "%H:%M") + timedelta(minutes=minutes), "%H:%M"
        ),
        [["16:30", 60], ["10:30", 20], ["09:45", 50]],
        ["12:05", 135],
    ),
    (
        "kth_smallest",
        "The k-th smallest of the items of two lists.",
        lambda left, right, k: sorted(left + right)[k - 1],
        [
            *([[2, 3, 16], [1, 14, 8], 5], [[100, 256], [72, 86, 119], 3]),
            *([[7, 31], [9, 20, 11], 1], [[40, 6, 13, 22], [35, 18], 4]),
        ],
        [[5, 1, 9], [4, 12], 4],
    ),
    (
        "backoff",
        "Doubles with each attempt, up to a limit.",
        lambda attempt, base, limit: min(base * 2**attempt, limit),
        [[0, 0.5, 30.0], [3, 0.5, 30.0], [10, 1.0, 60.0], [2, 3.0, 60.0]],
        [6, 2.0, 100.0],
    ),
    (
        "largest_gap",
        "Between consecutive values, once they are sorted.",
        lambda values: max(b - a for a, b in pairwise(sorted(values))),
        [[[10, 1, 4]], [[3, 20, 7, 18]], [[5, 6]], [[40, 2, 17, 15, 33]]],
        [[4, 41, 27, 30]],
    ),
    (
        "oldest_names",
        "The names of the n people with the highest age.",
        lambda users, n: [u["name"] for u in sorted(users, key=lambda u: -u["age"])[:n]],
        [
            [people(("Ann", 31, "a"), ("Bob", 49, "b"), ("Cyd", 35, "a")), 2],
            [people(("Xia", 21, "b"), ("Yul", 22, "b"), ("Dan", 57, "c"), ("Wes", 44, "a")), 3],
        ],
        [people(("Eve", 40, "c"), ("Fay", 18, "a"), ("Gus", 63, "a"), ("Hal", 52, "b")), 2],
    ),
    (
        "total_quantity",
        "Over the lines of all orders.",
        lambda orders: sum(line["quantity"] for order in orders for line in order["lines"]),
        [[orders([2, 15], [40])], [orders([7, 21], [])], [orders([100], [3, 3, 60])]],
        [orders([1, 2], [30, 400], [5000])],
    ),
    (
        "add_matrices",
        "",
        lambda a, b: [list(map(sum, zip(*rows, strict=True))) for rows in zip(a, b, strict=True)],
        [[[[1, 2], [3, 4]], [[10, 20], [30, 45]]], [[[5, 6, 7]], [[1, 1, 2]]]],
        [[[1], [2], [3]], [[7], [9], [20]]],
    ),
    (
        "longest",
        "",
        lambda items: max(items, key=len),
        [[["ab", "cdef", "g"]], [[[1, 2, 3], [4]]], [["xy", "z", "uvw"]]],
        [["q", "rstu", "vw", "x"]],
    ),
]


def stub(name, docstring, function, rows):
    calls = "".join(f"assert {name}({repr(row)[1:-1]}) == {function(*row)!r}\n" for row in rows)
    text = f'    """{docstring}"""\n' if docstring else ""
    return f"def {name}{signature(function)}:\n{text}    ...\n\n\n{calls}"


def learned(text, name):
    (found,) = (f for f in analyse({"m.py": text}, "m.py").findings if f.code == "body-found")
    scope = {}
    exec(apply_edits(text, found.fixes[0].edits), scope)
    return scope[name]


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task[0])
def test_the_body_is_right_on_another_input(task):
    name, docstring, function, rows, unseen = task
    assert learned(stub(name, docstring, function, rows), name)(*unseen) == function(*unseen)


@pytest.mark.parametrize(("name", "wanted"), [("largest", 90), ("last_item", 4)])
def test_the_name_decides_what_the_examples_leave_open(name, wanted):
    text = stub(name, "", lambda numbers: numbers[-1], [[[3, 8, 21]], [[14, 2, 5, 37]]])
    assert learned(text, name)([7, 90, 4]) == wanted
