"""The specialist for text, on goals that have variables and nothing else."""

import re
from dataclasses import dataclass, field

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refold.budget import Budget
from refold.evaluation.evaluator import value_within
from refold.synthesis.search.prices import Prices
from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.text.specialist import texts
from refold.synthesis.words.description import Description
from refold.terms.frozen import frozen
from refold.terms.program import Definition, Program
from refold.terms.term import App, Var
from refold.terms.types import BOOL, INT, STR, list_of
from refold.terms.values import from_python

VARIABLES = [Var(name) for name in "stu"]
TYPES = {str: STR, int: INT, bool: BOOL, list: list_of(STR)}


@dataclass
class PlainGoal:
    rows: list
    outputs: tuple
    prices: Prices = field(default_factory=lambda: Prices(Description()))
    effort: int = 50_000
    is_task: bool = True
    budget: Budget = field(default_factory=lambda: Budget(1_000))
    type_ = STR
    literal, apply = Goal.literal, Goal.apply

    def variables(self, type_):
        columns = zip(VARIABLES, zip(*self.rows, strict=True), strict=False)
        return [
            Piece(variable, 2, tuple(frozen(from_python(value)) for value in column))
            for variable, column in columns
            if TYPES[type(column[0])] is type_
        ]

    def operands(self, type_, _count):
        return self.variables(type_)

    def solve(self, _type, _outputs):
        return []

    def new_variable(self, wish):
        return Var(wish)


def as_rows(inputs):
    return [row if isinstance(row, tuple) else (row,) for row in inputs]


def found(function, inputs, **options):
    """The pieces for these examples, the cheapest first."""
    rows = as_rows(inputs)
    goal = PlainGoal(rows, tuple(function(*row) for row in rows), **options)
    return sorted(texts(goal), key=lambda piece: piece.cost)


def answer(piece, row):
    program = Program((Definition.of("f", VARIABLES[: len(row)], piece.term),))
    value = value_within(100_000, App("f", tuple(map(from_python, row))), program, Budget())
    return None if value is None else frozen(value)


def first(pattern, text, default=""):
    return (re.findall(pattern, text) or [default])[0]


NAMES = ["Tova Brell", "Ian Mo Quarrington", "Wu Sun", "Eda Kay Li Voss"]
PLANTS = [
    "Fern (shade); height: 40 cm; tags: green, hardy",
    "Desert Rose; tags: dry; height: 120 cm",
    "Moss (deep shade)",
    "Tall Blue Iris (sun); height: 1 m",
]
CASES = {
    "a part": (lambda s: s.split(",")[1].strip(), ["a, bc, d", "ef,g h ,i,j", "k, lmn , o"]),
    "all but the last part": (lambda s: s.rsplit(".", 1)[0], ["a.py", "b.c.toml", "dd.e.f.c"]),
    "free text after a label": (lambda s: s.split("=", 1)[1], ["a=b c", "key=value", "q=x=1"]),
    "several parts": (lambda s: " ".join(s.split()[1:-1]), [NAMES[1], NAMES[3], "A B C D E"]),
    "a width": (lambda s: s[:3].upper(), ["january", "february", "march"]),
    "an affix": (lambda s: s.removeprefix("v"), ["v1.2", "3.0", "v10", "2.v"]),
    "between brackets": (lambda s: first(r"\((.*)\)", s), PLANTS),
    "a field that may be missing": (lambda s: first("height: ([^;]+)", s), PLANTS),
    "a default": (lambda s: first(r"\d+", s, "none"), ["a 12 b", "cd", "7e", "f"]),
    "up to one of several marks": (lambda s: re.split(r" \(|;", s)[0], PLANTS),
    "a template": (lambda s: f"{s.split()[-1].upper()}, {s[0]}.", NAMES),
    "two operands": (lambda s, t: (s[0] + t).lower(), [("Al", "Fox"), ("Bea", "Ng"), ("C", "Wu")]),
    "an input, not a constant": (
        lambda s: f"{s.split()[0]} {s.split()[-1]}",
        ["Dr Ann Lee", "Dr Bo Ng", "Prof Cy Day"],
    ),
    "a first letter": (lambda s: s[0].upper() + s[1:], ["iPhone", "eBay site", "macOS"]),
    "initials": (lambda s: "".join(w[0] + "." for w in s.split()), [*NAMES[:2], "a b c d"]),
    "a loop after a piece": (
        lambda s: s.split("_")[0] + "".join(map(str.title, s.split("_")[1:])),
        ["max_size", "is_very_old", "a_b_c_d"],
    ),
    "a loop with a template": (
        lambda s: "; ".join(f"{p.split(':')[1]} ({p.split(':')[0]})" for p in s.split(",")),
        ["a:one,bb:two", "c:three,d:four,ee:five", "f:six"],
    ),
    "a filter": (
        lambda s: " ".join(w for w in s.split() if w.startswith("#")),
        ["a #b c #de", "#f g#h i", "j k #l-m #n #o", "p# #q"],
    ),
    "marks that are removed": (
        lambda s: s.split(":")[1].replace(" ", "").replace("-", ""),
        ["a 1:12 34-x", "bc:6-7y 9 10", "d 1 e:1-2-3 4 z"],
    ),
    "marks that are spelled out": (
        lambda s: s.replace("%", "%25").replace(" ", "%20"),
        ["ten% off", "one two%", "% all %"],
    ),
    "a count": (lambda s: f"{len(s.split(', '))} found", ["a, b c", "d", "e, f, g h i", "j, k"]),
    "a plural": (
        lambda n, s: f"{n} {s}" + ("" if n == 1 else "s"),
        [(1, "bug"), (4, "test"), (0, "row"), (12, "page")],
    ),
    "a width that is given": (
        lambda s, n: "#" * n + s[n:],
        [("abcdef", 2), ("ghijklmn", 5), ("opq", 1), ("rstuvwxyz", 7)],
    ),
    "a marker that is given": (
        lambda s, t: s.partition(t)[2],
        [("a=b=c", "="), ("de: f", ": "), ("g", "#"), ("h/i/j", "/")],
    ),
    "a limit": (
        lambda s, n: s[: n - 1] + "…" if len(s) > n else s,
        [("abcdefg", 4), ("hi", 5), ("jklmnopqr", 7), ("stu", 3), ("vwxyz", 2)],
    ),
    "a flag": (
        lambda s, is_done: f"({s})" if is_done else f"* {s}",
        [("wash", True), ("dry up", False), ("fold", True)],
    ),
    "two cases": (
        lambda s: s.split("@")[1] if "@" in s else s.upper(),
        ["a@b.org", "cd e", "fg@h.io", "ijk", "l m@n"],
    ),
    "a case for a short list": (
        lambda xs: ", ".join(xs[:-1]) + " & " + xs[-1] if len(xs) > 1 else xs[0],
        [["ab"], ["c", "de"], ["fg", "h", "ijk"], ["l", "m", "n", "o"]],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_cheapest_holds_on_an_input_that_was_not_shown(case):
    function, inputs = CASES[case]
    *shown, unseen = as_rows(inputs)
    best, *_ = found(function, shown)
    assert answer(best, unseen) == function(*unseen), best


def test_a_delimiter_is_cheaper_than_a_width():
    best, *_ = found(lambda s: s[:3], ["abc-12", "def-34"])
    assert answer(best, ("ghijk-5",)) == "ghijk"


def test_the_rivals_differ_where_the_examples_leave_it_open():
    pieces = found(lambda s: s.split("-")[1], ["a-bc", "de-f"])
    assert {"y", "z", "y-z"} <= {answer(piece, ("x-y-z",)) for piece in pieces}


def test_a_constant_that_the_words_supply_is_cheaper():
    def cost(docstring):
        prices = Prices(Description(docstring=docstring))
        return found(lambda s: f"Welcome {s}", ["Al", "Bea"], prices=prices)[0].cost

    assert cost('Put "Welcome" before it.') < cost("")


@pytest.mark.parametrize(
    "outputs",
    [("ab", "ef", "xy"), ("aabbccddeeffgghh", "iijjkkllmmnnoopp", "qqrrssttuuvvwwxx")],
    ids=["a mistyped example", "spelled from the input"],
)
def test_nothing_is_made_to_fit(outputs):
    rows = as_rows(["abcdefgh", "ijklmnop", "qrstuvwx"])
    assert not list(texts(PlainGoal(rows, outputs)))


def test_a_goal_of_other_letters_takes_few_steps():
    goal = PlainGoal(as_rows(["north east", "south", "up, down"]), ("QZ", "XJ", "KV"))
    steps = goal.budget.steps
    assert not list(texts(goal))
    assert steps - goal.budget.steps < 5_000


AWKWARD = st.text("aAb1 2,.-_\\[]^(\n'İß", max_size=10)


@st.composite
def examples(draw):
    """Rows whose outputs are made of stretches of their inputs, in any way."""
    inputs = draw(st.lists(AWKWARD, min_size=1, max_size=4, unique=True))
    change = draw(st.sampled_from([str, str.upper, str.title]))
    joint = draw(st.sampled_from(["", " ", "-", "s"]))
    count = draw(st.integers(1, 2))
    outputs = [
        joint.join(change(text[draw(st.slices(len(text)))]) for _ in range(count))
        for text in inputs
    ]
    return as_rows(inputs), tuple(outputs)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(examples())
def test_every_piece_gives_the_outputs(example):
    rows, outputs = example
    for piece in texts(PlainGoal(rows, outputs, effort=8_000)):
        assert tuple(answer(piece, row) for row in rows) == outputs, piece


@settings(max_examples=30, deadline=None, derandomize=True)
@given(
    st.lists(
        st.lists(st.text("abXY12", min_size=1, max_size=4), min_size=3, max_size=5),
        min_size=2,
        max_size=3,
    ),
    st.sampled_from([" ", ", ", "\\", "|", "\t", "]"]),
    st.lists(st.integers(-2, 2), min_size=1, max_size=2),
)
def test_parts_at_any_delimiter_are_found(rows, delimiter, indices):
    def function(text):
        return ":".join(text.split(delimiter)[index] for index in indices)

    assert found(function, list(dict.fromkeys(map(delimiter.join, rows))), effort=8_000)
