"""The examples in test files give verdicts, repairs and fillings. pytest itself is the judge."""

import pytest

from projects import findings, project, run_pytest, save, with_fixes
from refold.analysis.analyse import analyse
from support import SAVED

PRICES = """
    class Refused(ValueError):
        pass


    def net(amounts, percent=10, *, fee=0):
        if percent > 100:
            raise Refused(f"{percent} is too much")
        return sum(amounts) * (100 - percent) / 100 + fee
"""
SLIP = PRICES.replace("100 - percent", "100 + percent")

TESTS = {
    "asserts": """
        from shop.prices import net

        def test_net():
            assert net([10, 30]) == 36
            assert net([200], 25) == 150
            assert net([50, 50], fee=3) == 93
    """,
    "table": """
        import pytest
        from shop import prices

        @pytest.mark.parametrize(
            "amounts, percent, wanted", [([1, 2], 10, 2.7), ([7], 30, 4.9), ([0.1, 0.2], 50, 0.15)]
        )
        def test_net(amounts, percent, wanted):
            assert prices.net(amounts, percent=percent) == pytest.approx(wanted)
    """,
    "loop": """
        from shop.prices import net

        BASKETS = [[10, 30], [200], [15, 35]]

        def test_net():
            for basket, wanted in zip(BASKETS, [32, 160, 40]):
                assert net(basket, 20) == wanted
    """,
    "fixture": """
        import pytest
        from shop import net

        @pytest.fixture
        def basket():
            return [20, 60]

        def test_net(basket):
            assert net(basket) == 72
            assert net(basket, 75) == 20

        def test_too_much(basket):
            with pytest.raises(ValueError, match="too much"):
                net(basket, 120)
    """,
    "unittest": """
        import unittest
        from shop.prices import Refused, net as after_discount

        class Prices(unittest.TestCase):
            def setUp(self):
                self.basket = [20, 60]

            def test_net(self):
                self.assertEqual(after_discount(self.basket), 72)
                self.assertAlmostEqual(after_discount([1, 2], 33), 2.01)
                self.assertRaises(Refused, after_discount, [], 101)
    """,
}
HOME = "shop/prices.py"


def shop(prices, tests):
    files = {HOME: prices, "shop/__init__.py": "from .prices import net\n"}
    return project(files | {"tests/test_prices.py": tests})


def by_code(files, path=HOME):
    return {finding.code: finding for finding in findings(files, path)}


@pytest.mark.parametrize("style", TESTS)
def test_the_examples_of_a_test_file_hold(style):
    assert [own.lens for own in findings(shop(PRICES, TESTS[style]), HOME)] == [
        "3 of 3 examples hold"
    ]


@pytest.mark.parametrize("style", TESTS)
def test_a_repair_passes_the_real_tests(style, tmp_path):
    repaired = with_fixes(shop(SLIP, TESTS[style]), HOME, "repair-found")
    assert repaired == shop(PRICES, TESTS[style])
    save(repaired, tmp_path)
    assert run_pytest(tmp_path).returncode == 0


@pytest.mark.parametrize("way", SAVED)
def test_a_failure_leads_to_its_test(way):
    files = {path: SAVED[way](text) for path, text in shop(SLIP, TESTS["asserts"]).items()}
    failure = by_code(files)["failing-example"]
    assert failure.message == (
        "the example on line 4 of tests/test_prices.py fails: net([10, 30]) gives 44.0"
    )
    (link,) = failure.related
    assert files[link.path][link.span.start : link.span.end] == "assert net([10, 30]) == 36"


def test_a_wrong_default_is_repaired():
    files = shop(PRICES.replace("percent=10", "percent=11"), TESTS["asserts"])
    assert with_fixes(files, HOME, "repair-found") == shop(PRICES, TESTS["asserts"])


def test_a_wrong_message_fails():
    files = shop(PRICES.replace("too much", "wrong"), TESTS["fixture"])
    assert "raises Refused: 120 is wrong" in by_code(files)["failing-example"].message


def test_a_hole_is_filled():
    files = shop(PRICES.replace("sum(amounts)", "..."), TESTS["asserts"])
    assert "return sum(amounts) * " in with_fixes(files, HOME, "hole-filled")[HOME]


def test_a_repair_is_tentative_if_a_test_cannot_be_followed():
    assert by_code(shop(SLIP, TESTS["asserts"]))["repair-found"].fixes[0].preferred
    more = """
        def test_at_random():
            import random
            assert net([random.random()]) < 1
    """
    found = by_code(shop(SLIP, TESTS["asserts"] + more))
    assert not found["repair-found"].fixes[0].preferred
    assert found["examples"].lens == "0 of 3 examples hold, 1 not run"


def test_typing_in_a_body_does_not_read_the_tests_again():
    def readings(text):
        jobs = analyse(shop(text, TESTS["table"]), HOME, lambda _: None).jobs
        return [job for job in jobs if job.title.startswith("Reading")]

    assert len(readings(PRICES)) == 1
    assert readings(PRICES) == readings(SLIP)


PASSING = {
    "an argument that is changed": (
        "def f(xs):\n    return xs.pop()\n",
        "def test():\n    xs = [1, 2]\n    assert f(xs) == 2\n    assert f(xs) == 1\n",
    ),
    "an argument that another function changes": (
        "def f(xs):\n    return len(xs)\ndef g(xs):\n    xs.append(0)\n",
        "def test():\n    xs = []\n    m.g(xs)\n    assert f(xs) == 1\n",
    ),
    "an iterator that is used up": (
        "def f(n):\n    yield n\n",
        "def test():\n    own = f(1)\n    assert list(own) == [1]\n    assert list(own) == []\n",
    ),
    "a patched constant": (
        "RATE = 2\ndef f(n):\n    return n * RATE\n",
        "def test(monkeypatch):\n    monkeypatch.setattr(m, 'RATE', 3)\n    assert f(1) == 3\n",
    ),
    "a patched helper": (
        "def g(n):\n    return n\ndef f(n):\n    return g(n)\n",
        "from unittest import mock\n@mock.patch('m.g', lambda n: 5)\n"
        "def test():\n    assert f(1) == 5\n",
    ),
    "a built-in that the file hides": (
        "def len(xs):\n    return -1\ndef f(n):\n    return [n]\n",
        "def test():\n    assert len(f(1)) == 1\n",
    ),
    "a Counter": (
        "def f(counts):\n    return counts['z']\n",
        "from collections import Counter\ndef test():\n    assert f(Counter('a')) == 0\n",
    ),
    "a Counter in a loop": (
        "def f(counts):\n    return counts['z']\n",
        "from collections import Counter\ndef test():\n"
        "    for own in [Counter(text) for text in 'ab']:\n        assert f(own) == 0\n",
    ),
    "a frozenset": (
        "def f(items):\n    return len({items})\n",
        "def test():\n    assert f(frozenset([1])) == 1\n",
    ),
    "a range in a loop": (
        "def f(items):\n    return items.start\n",
        "def test():\n    for own in [range(n, 5) for n in (2, 2)]:\n        assert f(own) == 2\n",
    ),
    "a generator of the test's": (
        "def f(xs):\n    return len(xs)\n",
        "def words():\n    yield 'a'\n    yield 'bcd'\n"
        "def test():\n    assert f(list(words())) == 2\n",
    ),
    "a skipped test": (
        "def f(n):\n    return n\n",
        "import pytest\n@pytest.mark.skip\ndef test():\n    assert f(1) == 2\n",
    ),
}


def test_no_passing_test_is_said_to_fail(tmp_path):
    everything, failing = {}, []
    for number, (case, (code, test)) in enumerate(PASSING.items()):
        test = f"import m\nfrom m import f\n{test}".replace(
            "import m\n", f"import m{number} as m\n"
        )
        test = test.replace("from m ", f"from m{number} ").replace("'m.", f"'m{number}.")
        files = {f"m{number}.py": code, f"test_m{number}.py": test}
        everything |= files
        if "failing-example" in by_code(files, f"m{number}.py"):
            failing.append(case)
    save(everything, tmp_path)
    assert run_pytest(tmp_path).returncode == 0
    assert failing == []


def test_the_tests_of_a_namesake_do_not_count():
    test = "from m import f\ndef test():\n    assert f(1) == 2\n"
    files = {"a/m.py": "def f(n):\n    return n\n", "b/m.py": "def f(n):\n    return n + 1\n"}
    files["b/test_m.py"] = test
    assert by_code(files, "a/m.py") == {}
    assert by_code(files, "b/m.py")["examples"].lens == "1 of 1 example holds"
