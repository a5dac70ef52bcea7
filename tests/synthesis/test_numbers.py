"""Formulas, sequences and thresholds are fitted to a few rows, and seldom to random ones."""

import math
from random import Random
from types import SimpleNamespace

import pytest

from refold.analysis.analyse import analyse
from refold.analysis.finding import apply_edits
from refold.budget import Budget
from refold.evaluation.evaluator import value_within
from refold.languages.rps.printer import show
from refold.synthesis.search.expected import Inexact
from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.numbers.specialist import numbers
from refold.terms.frozen import frozen
from refold.terms.program import Definition, Program
from refold.terms.term import App, Lit, Var
from refold.terms.types import BOOL, FLOAT, INT, STR, list_of

TYPES = {int: INT, float: FLOAT, Inexact: FLOAT, bool: BOOL, str: STR, tuple: list_of(INT)}
NAMES = [Var(name) for name in "xyz"]


class PlainPrices:
    def __init__(self, suggested):
        self.suggested = suggested
        self.prior = SimpleNamespace(constants=[(value, 7) for value in suggested])

    def mentions(self, _):
        return False

    def operation(self, _):
        return 4

    def literal(self, value):
        if value in self.suggested:
            return 2
        return 4 if value in (0, 1, 2) else 8 + 2 * len(str(value))


class BareGoal(Goal):
    """One whose only operands are its variables."""

    def variables(self, type_):
        columns = zip(NAMES, self._bank, strict=False)
        return [Piece(x, 2, own) for x, own in columns if type_of(own) is type_]

    def operands(self, type_, _):
        return self.variables(type_)

    def call(self, _argument):
        return None

    def new_variable(self, wish):
        return Var(wish)

    @property
    def budget(self):
        return self._solve


def type_of(values):
    return FLOAT if float in map(type, values) else TYPES[type(values[0])]


def as_rows(inputs):
    return [row if isinstance(row, tuple) else (row,) for row in inputs]


def fits(inputs, outputs, words=(), effort=50_000):
    columns = list(zip(*as_rows(inputs), strict=True))
    prices, budget = PlainPrices(list(words)), Budget(1_000)
    goal = BareGoal(type_of(outputs), tuple(outputs), effort, True, prices, columns, budget)
    return [piece.term for piece in numbers(goal)]


def value(term, row):
    program = Program((Definition.of("f", NAMES[: len(row)], term),))
    return frozen(value_within(100_000, App("f", tuple(map(Lit, row))), program, Budget()))


def learned(function, inputs, words=()):
    """The terms for all the inputs but the last. The first of them must hold on that too."""
    *shown, unseen = as_rows(inputs)
    terms = fits(shown, [function(*row) for row in shown], words)
    for term in terms:
        assert [value(term, row) for row in shown] == [function(*row) for row in shown]
    assert value(terms[0], unseen) == pytest.approx(function(*unseen))
    return terms


def pell(count):
    terms = [0, 1]
    while len(terms) < count:
        terms.append(2 * terms[-1] + terms[-2])
    return tuple(terms[:count])


@pytest.mark.parametrize(
    ("function", "inputs", "text"),
    [
        (
            lambda x, y: round(math.pi * x**2 * y, 2),
            [(2, 5), (3, 1), (7, 4)],
            "round(3.141592653589793 * x ** 2 * y, 2)",
        ),
        (lambda x: x * 28.35, [1, 12, 5.5, 40], "x * 28.35"),
        (lambda x: (x - 2) * 180, [3, 5, 8, 21], "(x - 2) * 180"),
        (lambda x: x * (3 * x - 1) // 2, [4, 17, 62, 9], "x * (3 * x - 1) // 2"),
        (lambda x: 3**x + 1, [2, 4, 7, 11], "3 ** x + 1"),
        (lambda x: math.comb(x + 2, 3), [5, 6, 7, 20], "x * (x + 1) * (x + 2) // 6"),
        (lambda x: math.ceil(x / 15) * 15, [7, 31, 120, 46], "math.ceil(x / 15) * 15"),
        (
            lambda x, y, z: (x - y) / (z - y),
            [(5, 1, 10), (12, 10, 17), (7, 3, 14), (8, 2, 9)],
            "(x - y) / (z - y)",
        ),
        (lambda x: x % 24, [62, 93, 139, 1000], "x % 24"),
        (lambda x: (x + 5) % 360, [350, 358, 700, 1200, 2000, 4000], "(x + 5) % 360"),
        (lambda x: math.ceil(x / 48), [48, 49, 145, 960, 5000, 12001, 97], "math.ceil(x / 48)"),
        (lambda x: max(min(x, 250), 20), [3, 77, 141, 300, 251], "max(min(x, 250), 20)"),
    ],
)
def test_how_a_formula_is_written(function, inputs, text):
    assert show(learned(function, inputs)[0]) == text


@pytest.mark.parametrize(
    ("function", "inputs"),
    [
        (lambda r: 4 / 3 * math.pi * r**3, [1, 2.5, 10, 7]),
        (lambda r, h: 2 * math.pi * r * (r + h), [(3, 4), (1, 10), (7, 2), (5, 6)]),
        (lambda p, r, n: round(p * (1 + r) ** n, 2), [(90, 0.02, 3), (75, 0.3, 9), (8, 0.5, 4)]),
        (lambda n: sum((2 * i - 1) ** 5 for i in range(1, n + 1)), [2, 3, 6, 9]),
        (lambda n: pell(n + 1)[n], [4, 6, 9, 30]),
        (pell, [3, 9, 14]),
        (lambda x: 0.0 if x < 100 else (x - 100) * 0.2, [20, 80, 150, 300, 415, 101]),
        (lambda x: 0 if x >= 65 else 12 if x >= 18 else 7, [3, 17, 18, 30, 64, 65, 80, 40]),
        (lambda x: 30 <= x <= 45, [2, 29, 30, 38, 45, 46, 90, 44]),
    ],
)
def test_it_holds_on_an_input_that_was_not_shown(function, inputs):
    learned(function, inputs)


def test_a_constant_within_a_tolerance_is_the_simplest():
    outputs = [Inexact(y, y / 1000) for y in (12.566, 78.54, 314.16)]
    assert show(fits([2, 5, 10], outputs)[0]) == "3.141592653589793 * x ** 2"


def test_the_words_supply_what_the_rows_cannot_tell():
    learned(lambda x: round(x * 0.3048006, 1), [10, 95, 100_000], words=[0.3048006])
    learned(lambda x: x in (4, 6, 9, 11), [4, 11, 2, 7, 9], words=[30, 4, 6, 9, 11])
    assert not fits([4, 11, 2, 7], [True, True, False, False])


def test_an_open_threshold_has_rivals():
    def size(x):
        return "L" if x >= 48 else "M" if x >= 36 else "S"

    terms = learned(size, [20, 41, 58, 48], words=[36, 48])
    assert {value(term, (48,)) for term in terms} == {"L", "M"}
    assert not fits([21, 41, 58], ["S", "M", "L"])


def test_any_short_coefficient_is_recovered():
    random = Random(0)
    for _ in range(20):
        factor, power = random.randrange(101, 9999) / 100, random.randint(1, 3)
        rows = [(random.randrange(11, 99), random.randrange(11, 99) / 10) for _ in range(4)]
        learned(lambda x, y, k=factor, p=power: k * x**p * y, rows)


def test_any_cubic_with_small_binomial_multiples_is_recovered():
    random = Random(0)
    for _ in range(8):
        a, b = random.choice([(0, 1), (1, 0), (0, 0)])
        c, d = random.randint(0, 12), random.randint(1, 12)
        terms = [a + b * n + c * math.comb(n, 2) + d * math.comb(n, 3) for n in range(60)]
        learned(terms.__getitem__, [6, 11, 23, 59])


def test_random_outputs_are_seldom_fitted():
    random, fitted = Random(0), 0
    for count in [2, 3] * 15:
        inputs = sorted(random.sample(range(1, 20), count))
        outputs = sorted(random.sample(range(1, 500), count))
        fitted += len(fits(inputs, outputs, effort=15_000)[:1])
    assert fitted <= 3


@pytest.mark.parametrize("extreme", [10**400, 1e308, 1e-320, math.inf, 0, -1])
def test_extreme_numbers_do_no_harm(extreme):
    for inputs, outputs in ([extreme, 2, 5], [3, 9, 4]), ([3, 9, 4], [extreme, 2, 5]):
        for term in fits(inputs, outputs, effort=8_000):
            assert [value(term, (x,)) for x in inputs] == outputs


def test_pi_is_written_by_its_name():
    examples = "".join(f">>> f({r})\n{math.pi * r**2}\n" for r in (2, 3.5, 11))
    stub = f"def f(r):\n    {examples!r}\n    ...\n"
    (found,) = (f for f in analyse({"m.py": stub}, "m.py").findings if f.code == "body-found")
    source = apply_edits(stub, found.fixes[0].edits)
    assert "import math" in source and "return math.pi * r**2" in source.replace(" ** ", "**")
