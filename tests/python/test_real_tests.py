"""Tests as people write them are read, and a body that is offered passes them under pytest."""

import re
from textwrap import dedent

import pytest

from projects import findings, project, run_pytest, save, with_fixes

STUB = "def triple(n):\n    ...\n"
ROWS = "[(1, 3), (4, 12), (7, 21), (20, 60)]"
PLAIN = f"""
def test_rows():
    for n, wanted in {ROWS}:
        assert triple(n) == wanted
"""
IMPORTS = "import math\nimport re\nimport unittest\n\nimport pytest\n\nfrom MOD import triple\n"


def with_tests(text, **others):
    files = {"MOD.py": STUB, "test_MOD.py": IMPORTS + dedent(text)}
    return files | project({f"{name}.py": own for name, own in others.items()})


def beside(text, **others):
    """With plain examples, which alone would give `3 * n`."""
    return with_tests(dedent(text) + PLAIN, **others)


FILLED = {
    "set-up": with_tests(f"""
        class Triples(unittest.TestCase):
            LIMIT = 100

            def setUp(self):
                super().setUp()
                self.rows = {ROWS}

            def test_each(self):
                for n, wanted in self.rows:
                    with self.subTest(n=n):
                        self.assertEqual(wanted, triple(n))
                        self.assertLessEqual(triple(n), self.LIMIT)
                        self.assertIsInstance(triple(n), int)
        """),
    "mixin": with_tests(f"""
        class Checks:
            def check(self, n, wanted):
                assert triple(n) == wanted

            def test_each(self):
                for row in self.rows:
                    self.check(*row)

        class TestSmall(Checks):
            rows = {ROWS}
        """),
    "helpers": with_tests("""
        def expect(function, n, wanted=3):
            assert function(n) == wanted

        def by_adding(n):
            total = 0
            for _ in range(3):
                total += n
            return total

        def test_all():
            expect(triple, 1)
            for n in 4, 7, 20:
                expect(triple, n, wanted=by_adding(n))
        """),
    "helper in another file": {
        "MOD.py": STUB,
        "checks_MOD.py": "import MOD\ndef expect(n, m):\n    assert MOD.triple(n) == m\n",
        "test_MOD.py": "from checks_MOD import expect\n"
        f"def test_all():\n    for n, m in {ROWS}:\n        expect(n, m)\n",
    },
    "fixtures": with_tests(f"""
        @pytest.fixture(params={ROWS})
        def row(request):
            return request.param

        @pytest.fixture
        def result(row):
            yield triple(row[0])

        def test_each(result, row):
            assert result == row[1]
        """),
    "rows with marks": with_tests("""
        @pytest.mark.parametrize(("n", "wanted"), [
            (1, 3),
            pytest.param(4, 12, id="four"),
            pytest.param(7, 21, marks=pytest.mark.filterwarnings("error")),
            pytest.param(20, 60, marks=[pytest.mark.skipif(False, reason="")]),
            pytest.param(5, 0, marks=pytest.mark.xfail),
            pytest.param(6, 0, marks=pytest.mark.skip),
        ])
        def test_each(n, wanted):
            assert triple(n) == wanted
        """),
    "skipped": beside("""
        @unittest.skip("old")
        class Old(unittest.TestCase):
            def test_one(self):
                self.assertEqual(triple(1), 4)

        class TestOlder:
            pytestmark = pytest.mark.skip

            def test_one(self):
                assert triple(1) == 5

        def test_oldest():
            pytest.skip("old")
            assert triple(1) == 6
        """),
    "ways to expect an error": beside("""
        class Errors(unittest.TestCase):
            def test_call(self):
                self.assertRaises(ValueError, triple, -1)
                self.assertRaisesRegex(Exception, "^must be", triple, n=-2)

        def test_message():
            with pytest.raises(ValueError) as caught:
                result = triple(-3)
            assert str(caught.value) == "must be 0 (or more)"

        @pytest.mark.parametrize("n, error", [(-4, ValueError), (3, None)])
        def test_either(n, error):
            if error:
                with pytest.raises(error, match=re.escape("(or more)")):
                    triple(n)
            else:
                triple(n)

        def test_by_hand():
            try:
                triple(-5)
            except ValueError:
                pass
            else:
                assert False
        """),
    "an imported exception": beside(
        """
        from errors_MOD import Negative

        def test_negative():
            with pytest.raises(Negative):
                triple(-2)
        """,
        MOD=f"import errors_MOD\n{STUB}",
        errors_MOD="class Negative(ValueError):\n    '''Below 0.'''\n",
    ),
    "an alias from a package": {
        "MOD/__init__.py": "from .inner import triple as thrice\n",
        "MOD/inner.py": STUB,
        "testMOD.py": "import MOD\n" + PLAIN.replace("triple", "MOD.thrice"),
    },
    "a star from a package": {
        "MOD/__init__.py": "from MOD.inner import *\n",
        "MOD/inner.py": STUB,
        "MOD_test.py": f"from MOD import *\n{PLAIN}",
    },
    "imported by name": {
        "MOD.py": STUB,
        "test_MOD.py": "import pytest\nmodule = pytest.importorskip('MOD')\n"
        + PLAIN.replace("triple", "getattr(module, 'triple')"),
    },
    "rows that are records": with_tests(f"""
        from collections import namedtuple
        Case = namedtuple("Case", "given wanted")

        @pytest.mark.parametrize("case", [Case(n, wanted=m) for n, m in {ROWS}])
        def test_each(case):
            assert triple(case.given) == case.wanted
        """),
    "a test that is defined again": beside("def test_rows():\n    assert triple(1) == 0\n"),
    "a list that grows": beside("""
        def test_grown():
            numbers = [1]
            numbers.append(2)
            assert triple(len(numbers)) == 6
        """),
    "through a caller": beside(
        "from MOD import nine_times\ndef test_nine():\n    assert nine_times(2) == 18\n",
        MOD=f"{STUB}def nine_times(n):\n    return triple(triple(n))\n",
    ),
}


def named(files, name):
    return {path.replace("MOD", name): text.replace("MOD", name) for path, text in files.items()}


def stub_of(files):
    return next(path for path, text in files.items() if "    ...\n" in text)


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    """Each project's new stub file, and what pytest says of its tests. One run serves all."""
    folder, texts = tmp_path_factory.mktemp("projects"), {}
    for number, (title, files) in enumerate(FILLED.items()):
        own = named(files, f"case{number}x")
        if new := with_fixes(own, stub_of(own)):
            save(new, folder)
            texts[title] = number, new[stub_of(own)]
    report = run_pytest(folder).stdout
    return {
        title: (text, set(re.findall(rf"(?m)^([A-Z]+)\S* \S*case{number}x", report)))
        for title, (number, text) in texts.items()
    }


@pytest.mark.parametrize("title", FILLED)
def test_the_body_passes_under_pytest(title, filled):
    text, outcomes = filled[title]
    assert re.search(r"return (n \* 3|3 \* n)\n", text) and "Tentative" not in text
    assert "PASSED" in outcomes and not outcomes & {"FAILED", "ERROR", "SUBFAILED"}


def test_a_fixture_of_conftest_counts():
    conftest = f"import pytest\n@pytest.fixture\ndef rows():\n    return {ROWS}\n"
    text = "def test_all(rows):\n    for n, m in rows:\n        assert triple(n) == m\n"
    assert "3" in with_fixes(with_tests(text, conftest=conftest), "MOD.py")["MOD.py"]


def no_body(files):
    found = {f.code: f.message for f in findings(files, "MOD.py")}
    assert "body-found" not in found
    return found.get("no-body") or found["contradiction"]


@pytest.mark.parametrize(
    "text",
    [
        "class T(unittest.TestCase):\n  def test(self):\n"
        "    self.assertGreaterEqual(triple(-2), 0)",
        "class T(unittest.TestCase):\n  def test(self):\n    self.assertIsNot(triple(0), 0 == 1)"
        "\n    self.assertNotAlmostEqual(triple(2), 6.0)",
        "@pytest.fixture(autouse=True)\ndef sane():\n    assert triple(-2) > 0",
        "def positive(n):\n    assert n > 0\ndef test():\n    positive(triple(-2))",
        "@pytest.mark.skipif(unittest.__file__, reason='')\ndef test():\n    assert triple(-2) > 0",
        "def test():\n    assert type(triple(2)) is float",
        "def test():\n    a, b = triple(2)",
    ],
)
def test_an_example_that_the_body_fails_is_named(text):
    assert re.search(
        r"(fails the example|might fail the test) on line \d+ of", no_body(beside(text))
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("def test(tmp_path):\n    assert triple(len(tmp_path.name))", "tmp_path is not known"),
        ("def test():\n    with open('f'):\n        triple(1)", "cannot work out with open"),
        ("def test():\n    xs = [1]\n    xs.pop()\n    assert triple(len(xs)) == 0", "xs.pop()"),
        ("XS = [1]\nXS.pop()\ndef test():\n    assert triple(len(XS)) == 0", "may be changed"),
        ("def test():\n    assert list(map(triple, [1], [2]))", "fails the example"),
        ("def test(capsys):\n    triple(1)\n    assert capsys.readouterr().out", "an effect"),
        ("SEEN = []\ndef test():\n    triple(1)\n    assert SEEN == [1]", "changed in place"),
        ("def test(:\n    assert triple(1) == 4", "its file cannot be read"),
        (
            "@pytest.mark.parametrize('n', range(1001))\ndef test(n):\n    assert triple(n) < 3000",
            "over 1,000 runs",
        ),
        (
            "def test():\n    with pytest.raises(ValueError) as e:\n        triple(-1)\n"
            "    assert e.value.args == (1, 2)",
            "only the message",
        ),
    ],
)
def test_an_example_that_cannot_be_used_holds_the_body_back(text, reason):
    assert reason in no_body(beside(text))


@pytest.mark.parametrize(
    "others",
    [
        {"test_usage.txt": ">>> from MOD import *\n>>> triple(-2)\n6\n"},
        {
            "README.md": ">>> import MOD\n>>> MOD.triple(-2)\n6\n",
            "pytest.ini": "[pytest]\naddopts = -q --doctest-glob='*.md'",
        },
        {
            "test_more.py": "import MOD\ndef should_be_six():\n    assert MOD.triple(-2) == 6",
            "pyproject.toml": "[tool.pytest.ini_options]\npython_functions = ['should_*']",
        },
        {
            "app.py": "import MOD\ndef nine(n):\n    return MOD.triple(MOD.triple(n))",
            "tests/test_app.py": "from app import nine\ndef test():\n    assert nine(-1) == 9",
        },
    ],
    ids=["text file", "doctest-glob", "python_functions", "a caller elsewhere"],
)
def test_examples_in_other_places_count(others):
    new = with_fixes(beside("") | others, "MOD.py")
    assert new is None or "abs(" in new["MOD.py"]


def test_a_test_that_does_not_count_is_reported():
    found = findings(FILLED["skipped"], "MOD.py")
    reasons = [f.message.rpartition(": ")[2] for f in found if f.code == "unusable-example"]
    assert sorted(reasons) == ["the test is skipped"] * 2 + ["the test skips itself"]


def test_a_caller_that_cannot_be_followed_makes_the_body_tentative():
    caller = "def main():\n    print(triple(int(input())))\n"
    files = beside("from MOD import main\ndef test_main():\n    main()", MOD=STUB + caller)
    found = {f.code: f for f in findings(files, "MOD.py")}
    assert not found["body-found"].fixes[0].preferred
    assert "cannot work out main" in found["unusable-example"].message


def test_a_namesake_in_a_test_is_no_example():
    files = beside("def test_other(box):\n    triple = box.triple(open('f'))\n    assert triple")
    assert [f.code for f in findings(files, "MOD.py")] == ["body-found"]


@pytest.mark.parametrize(("loaded", "has_body"), [("'json'", True), ("'MOD'", False)])
def test_a_namesake_counts_only_where_its_module_may_be_loaded(loaded, has_body):
    other = f"""
        import pytest
        module = pytest.importorskip({loaded})

        def test_other():
            assert module.triple(open("f"))
        """
    found = findings(beside("", test_other=dedent(other)), "MOD.py")
    assert ("body-found" in [f.code for f in found]) == has_body


@pytest.mark.parametrize("folder", ["work", "elsewhere"])
def test_the_name_of_the_folder_that_holds_a_project_changes_nothing(folder):
    other = """
        import importlib

        def test_work(name):
            assert importlib.import_module(name).triple(open("work"))
        """
    files = {
        f"{folder}/{path}": text for path, text in beside("", test_other=dedent(other)).items()
    }
    assert [f.code for f in findings(files, f"{folder}/MOD.py")] == ["body-found"]


def test_a_test_of_two_stubs_is_tried_with_both_bodies():
    lists = [[3, 1, 4], [9, 2], [5, 8, 7, 6], [0, 11, 12]]
    asserts = "".join(
        f"assert flip({xs}) == {xs[::-1]}\nassert rest({xs}) == {xs[1:]}\n" for xs in lists
    )
    text = f"def flip(xs): ...\ndef rest(xs): ...\n{asserts}"

    def offered(claim):
        found = findings({"m.py": f"{text}assert {claim}"}, "m.py")
        return [f.message.split()[4] for f in found if f.code == "body-found"]

    assert offered("flip(rest([1, 2, 3])) == [3, 2]") == ["flip;", "rest;"]
    assert offered("flip(rest([1, 2, 3])) == [2, 3]") == ["flip;"]


@pytest.mark.parametrize(
    ("parameters", "claims", "expression"),
    [
        (
            "a, b",
            [
                f"f({a}, {b}) == approx({round(a + b, 2)})"
                for a, b in [(0.1, 0.2), (0.7, 0.1), (1.1, 2.2), (4.5, 9.0)]
            ],
            "a + b",
        ),
        (
            "xs",
            [
                "f([1, 1, 2]) == approx(1.33, abs=0.01)",
                "approx(f([3, 8, 9])) == 6.666667",
                "[f([4, 6])] == approx([5])",
                "round(f([1, 2, 3, 4, 5, 6, 9]), 3) == 4.286",
                "abs(f([7]) - 7) < 1e-9",
            ],
            "statistics.fmean(xs)",
        ),
        (
            "xs",
            [
                "f([1, 2]) == approx([0.333333, 0.666667], rel=1e-5)",
                "f([1, 1, 4]) == approx([1 / 6, 1 / 6, 2 / 3])",
                "f([5, 2]) == [approx(0.714, abs=1e-3), approx(0.286, abs=1e-3)]",
            ],
            "[x / total for x in xs]",
        ),
        (
            "km",
            [
                f"isclose(f({km}), {round(km * 0.621371, 4)}, abs_tol=1e-4)"
                for km in (5.0, 42.195, 100.0, 900.0)
            ],
            "km * 0.621371",
        ),
    ],
    ids=["noise", "rounded", "lists", "factor"],
)
def test_a_tolerance_is_no_rounding(parameters, claims, expression):
    imports = "from math import isclose\nfrom pytest import approx\n"
    text = f"{imports}def f({parameters}): ...\n" + "".join(f"assert {c}\n" for c in claims)
    new = with_fixes({"m.py": text}, "m.py")["m.py"]
    exec(new, {})
    assert (
        f"return {expression}\n" in new or f"return {' '.join(expression.split()[::-1])}\n" in new
    )
