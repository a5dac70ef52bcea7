"""The primitives on numbers agree with their plain definitions, and refuse what is too large."""

import math
import statistics

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refold.primitives.registry import BUILTINS
from refold.terms.values import Refused, from_python
from support import run


def test_primes_and_divisors_are_those_of_trial_division():
    for number in range(-20, 1800):
        divisors = [d for d in range(1, abs(number) + 1) if number % d == 0]
        assert BUILTINS["int.divisors"].function(number) == divisors
        assert BUILTINS["int.is_prime"].function(number) == (divisors == [1, number])
        factors = list(BUILTINS["int.prime_factors"].function(number))
        assert math.prod(factors) == max(1, number) and factors == sorted(factors)
        assert all(map(BUILTINS["int.is_prime"].function, factors))


@pytest.mark.parametrize(
    ("call", "value"),
    [
        ("int.is_prime(2 ** 61 - 1)", "True"),
        ("int.is_prime(151 * 751 * 28351)", "False"),  # it passes for the witnesses 2, 3, 5 and 7
        (
            "(int.is_square(0), int.is_square(-4), int.is_square(10 ** 40 + 1))",
            "(True, False, False)",
        ),
        ("(int.ceil_div(0, 3), int.ceil_div(-7, 3), int.ceil_div(6, 3))", "(0, -2, 2)"),
        ("digits(-305)", "[3, 0, 5]"),
        ('int("ff", 16)', "255"),
    ],
)
def test_edges(call, value):
    assert run("", call) == value


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("math.factorial", [10**7]),
        ("math.comb", [10**8, 10**7]),
        ("math.perm", [10**9, 10**6]),
        ("int.shift_left", [1, 10**10]),
        ("int.pow", [3, 10**9]),
        ("int.pow", [3, 10**9000, 10**9000 + 1]),
        ("int.divisors", [10**30]),
        ("int.prime_factors", [(2**31 - 1) ** 2]),
        ("int.is_prime", [2**9689 - 1]),
    ],
)
def test_what_would_take_too_long_is_refused(name, args):
    with pytest.raises((Refused, OverflowError)):
        from_python(BUILTINS[name].guarded(*args))


@settings(max_examples=150, derandomize=True)
@given(st.lists(st.integers(-99, 99) | st.floats(-1e6, 1e6).map(lambda x: round(x, 3)), min_size=2))
def test_the_search_gets_the_very_floats_of_the_statistics_module(numbers):
    for name in "fmean", "median", "mode", "variance", "pvariance", "stdev", "pstdev":
        quick = BUILTINS[f"statistics.{name}"].overloads[0].function
        assert quick(numbers) == getattr(statistics, name)(numbers), name
