"""Holes are filled from the examples, and what is written passes in Python itself."""

import ast
from textwrap import dedent

import pytest
from click.testing import CliRunner

from refold.api import Budget, analyse, apply_edits
from refold.languages.python.reading.holes import holes_in
from refold_server.cli.main import main
from support import SAVED

LISTS = [[3, 14, 1], [8, 2, 2, 11, 5, 6], [9, 0, 7, 12], [4, 13, 10, 4, 1, 15, 8], [6, 5, 9, 9]]
OTHER_LISTS = [[5], [20, 1, 7, 7, 30, 2], [2, 4, 6, 8], [11, 3]]
WORDS = ["Hello World", "a b C", "refold", "UP and down", "Mixed Case Words"]
OTHER_WORDS = ["Q", "some MORE text", "x Y"]

# Each has its hole between « and », with the arguments of its examples and of its checks.
FRAMES = {
    "test": (
        """
        def f(xs):
            best = xs[0]
            for x in xs:
                if «x > best»:
                    best = x
            return best
        """,
        LISTS,
        OTHER_LISTS,
    ),
    "operand": (
        """
        def f(xs):
            total = 0
            for x in xs:
                total = total + 2 * «(x + 1)»
            return total
        """,
        LISTS,
        OTHER_LISTS,
    ),
    "iterated": (
        """
        def f(xs):
            steps = []
            for i in «range(1, len(xs))»:
                steps.append(xs[i] - xs[i - 1])
            return steps
        """,
        LISTS,
        OTHER_LISTS,
    ),
    "value like another": (
        """
        def f(xs):
            low = min(xs)
            high = «max(xs)»
            return high - low
        """,
        LISTS,
        OTHER_LISTS,
    ),
    "comprehension": (
        """
        def f(text):
            kept = [c for c in text if «c.isupper()»]
            return "-".join(kept)
        """,
        WORDS,
        OTHER_WORDS,
    ),
    "recursion": (
        """
        def f(n):
            if n == 0:
                return 1
            return «n * f(n - 1)»
        """,
        [0, 2, 3, 4, 6],
        [1, 5, 9],
    ),
    "helper": (
        """
        def score(x):
            return x * x - 7 * x + 3

        def f(xs):
            scores = []
            for x in xs:
                scores.append(«score(x)»)
            return scores
        """,
        LISTS,
        OTHER_LISTS,
    ),
    "constant of the file": (
        """
        ROUND = "abcdegopqDOQ"

        def f(text):
            count = 0
            for c in text:
                if «c in ROUND»:
                    count += 1
            return count
        """,
        WORDS,
        OTHER_WORDS,
    ),
    "neighbours": (
        """
        def f(xs):
            rises = []
            for i in range(1, len(xs)):
                if «xs[i] > xs[i - 1]»:
                    rises.append(i)
            return rises
        """,
        LISTS,
        OTHER_LISTS,
    ),
    "every other position": (
        """
        def f(xs):
            total = 0
            for i in «range(1, len(xs), 2)»:
                total += i * xs[i]
            return total
        """,
        LISTS,
        OTHER_LISTS,
    ),
    "tally": (
        """
        def f(text):
            counts = {}
            for c in text:
                counts[c] = «counts.get(c, 0) + 1»
            return sorted(counts.values())
        """,
        WORDS,
        OTHER_WORDS,
    ),
    "a long run": (
        """
        def f(n):
            count = 0
            for d in range(1, n + 1):
                if «n % d == 0»:
                    count += 1
            return count
        """,
        [9240, 12, 7, 30, 49, 16],
        [1, 36, 97],
    ),
    "helper on an expression": (
        """
        def score(x):
            return x * x - 7 * x + 3

        def f(xs):
            pairs = []
            for x in xs:
                pairs.append((x + 5, «score(x + 5)»))
            return pairs
        """,
        LISTS,
        OTHER_LISTS,
    ),
    "two holes": (
        """
        def f(n):
            if n < 10:
                return «n * n»
            return «n - 1»
        """,
        [2, 3, 5, 7, 12, 25, 40],
        [4, 9, 10, 77],
    ),
}


def defined(text):
    names = {}
    exec(text.removeprefix("\ufeff"), names)
    return names["f"]


def half_written(name, hole="..."):
    """The text with holes and asserts, and the function that is meant."""
    frame, arguments, _ = FRAMES[name]
    parts = dedent(frame).lstrip().replace("»", "«").split("«")
    meant = defined("".join(parts))
    asserts = "".join(f"assert f({own!r}) == {meant(own)!r}\n" for own in arguments)
    return f"{hole.join(parts[::2])}\n\n{asserts}", meant


def findings(text):
    return analyse({"m.py": text}, "m.py").findings


def filled(text):
    (finding,) = (own for own in findings(text) if own.code == "hole-filled")
    return apply_edits(text, finding.fixes[0].edits)


def codes(text):
    return [finding.code for finding in findings(text)]


@pytest.mark.parametrize("name", FRAMES)
def test_a_filling_does_what_was_meant(name):
    text, meant = half_written(name)
    function = defined(filled(text))
    assert list(map(function, FRAMES[name][2])) == list(map(meant, FRAMES[name][2]))


@pytest.mark.parametrize("ending", ["raise NotImplementedError", "raise NotImplementedError()"])
def test_a_last_statement_becomes_a_return(ending):
    text, meant = half_written("recursion")
    assert defined(filled(text.replace("return ...", ending)))(7) == meant(7)


@pytest.mark.parametrize("way", SAVED)
def test_the_rest_of_the_text_stays(way):
    text = half_written("value like another")[0].replace("min(xs)", "min( xs )  # déjà vu 🙂")
    text = SAVED[way](text)
    assert filled(text) == text.replace("...", "max(xs)")


def test_a_filling_brings_its_import():
    text = "def f(a, b):\n    common = ...\n    return a // common, b // common\n"
    pairs = {(12, 18): (2, 3), (35, 14): (5, 2), (9, 4): (9, 4), (100, 75): (4, 3)}
    text += "".join(f"assert f{given} == {result}\n" for given, result in pairs.items())
    assert defined(filled(text))(66, 121) == (6, 11)


def test_one_example_gives_a_tentative_filling():
    text = "def f(n):\n    m = n + 1\n    return ...\n\n\nassert f(3) == 8\n"
    (finding,) = findings(text)
    assert "(tentative)" in finding.message
    assert not finding.fixes[0].preferred
    assert "by chance" in filled(text)


def test_a_test_that_goes_only_one_way_in_the_examples_is_tentative():
    text = "def f(xs):\n    kept = []\n    for x in xs:\n        if ...:\n"
    text += "            kept.append(10 // x)\n        else:\n            kept.append(x)\n"
    text += "    return kept\n"
    for xs in [1, 2], [5, 3, 4], [7], [9, 1, 6], [2, 2, 10], [3, 8]:
        text += f"assert f({xs}) == {[10 // x for x in xs]}\n"
    (finding,) = findings(text)
    assert "(tentative)" in finding.message


def test_a_counter_stands_on_the_left_of_a_comparison():
    text = "def f(xs):\n    i = total = 0\n    while ...:\n        total += xs[i]\n"
    text += "        i += 1\n    return total\n"
    text += "".join(f"assert f({xs}) == {sum(xs)}\n" for xs in LISTS)
    assert "while i < len(xs):" in filled(text)


def test_a_space_after_an_output_is_named_as_the_cause():
    text = 'def f(n):\n    """\n    >>> f(3)\n    8 \n    """\n    return 2 * ...\n'
    found = analyse({"m.py": text}, "m.py", lambda job: job.run(Budget(steps=50_000))).findings
    assert "ends in a space" in found[0].message


def test_a_generator_has_no_parentheses_of_its_own():
    text = "def f(name):\n    parts = name.split()\n    return ...\n"
    text += "assert f('Alan Turing') == 'AT'\n"
    text += "assert f('Ada King Lovelace') == 'AKL'\nassert f('Grace') == 'G'\n"
    assert ".join(part[0] for part in parts)" in filled(text)


def test_a_hole_that_no_example_reaches_says_so():
    text = "def f(n):\n    if n > 5:\n        return n + ...\n    return 0\nassert f(1) == 0\n"
    (finding,) = findings(text)
    assert (finding.code, finding.fixes) == ("no-filling", ())
    assert "no example comes to a hole" in finding.message


@pytest.mark.parametrize(
    "body",
    [
        "return grid[..., 0]",
        "return grid is ...",
        "call: Callable[..., int] = len",
        "def inner(x=...) -> tuple[int, ...]: ...",
        "class Inner:\n        x = ...",
        "if grid:\n        ...\n    return 1",
    ],
)
def test_what_is_never_a_hole(body):
    assert holes_in(ast.parse(f"def f(grid):\n    size = 1\n    {body}").body[0]) == []


@pytest.mark.parametrize(
    "body",
    [
        "found = {1: 2}.get(n, ...)\n    return 0 if found is ... else found",
        "if n == 3:\n        return 0\n    raise NotImplementedError",
    ],
)
def test_working_code_has_no_hole(body):
    assert codes(f"def f(n):\n    {body}\nassert f(3) == 0\n") == ["examples"]


def test_a_caller_of_a_half_written_function_does_not_fail():
    text = half_written("test")[0] + "def g(xs):\n    return f(xs) + 1\nassert g([9, 1]) == 10\n"
    assert "failing-example" not in codes(text)


def test_learn_writes_a_tentative_filling_only_on_request(tmp_path):
    path, text = tmp_path / "m.py", "def f(n):\n    m = n + 1\n    return ...\nassert f(3) == 8\n"
    path.write_text(text)
    result = CliRunner().invoke(main, ["learn", str(path), "--write"])
    assert (result.exit_code, path.read_text()) == (1, text)
    assert "tentative" in result.stderr
    assert CliRunner().invoke(main, ["learn", str(path), "--write", "--tentative"]).exit_code == 0
    assert defined(path.read_text())(3) == 8


def test_learn_prints_the_whole_function(tmp_path):
    path, (text, _) = tmp_path / "m.py", half_written("value like another")
    path.write_text(text)
    result = CliRunner().invoke(main, ["learn", str(path)])
    assert result.stdout.strip() == text.partition("\n\n")[0].replace("...", "max(xs)")
    assert (result.exit_code, path.read_text()) == (0, text)
    assert "tentative" not in result.stderr
