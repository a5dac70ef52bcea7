"""From a stub's examples to its body. What is written is run, here, as its user would run it."""

import doctest
import itertools
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from textwrap import dedent, indent
from types import ModuleType

import pytest

from refold.analysis.analyse import analyse
from refold.analysis.finding import Severity, apply_edits
from refold.analysis.recall import entries_of
from refold.analysis.setting import Setting
from refold.synthesis.analogy.memory import Memory
from refold_server.formatter import RUFF
from support import SAVED

LISTS = [[3, 14, 1], [8, 2, 2, 11, 5, 6], [9, 0, 7, 12], [], [4, 13, 10, 4, 1, 15, 8], [6, 5, 9, 9]]
NODE = """
from dataclasses import dataclass


@dataclass(frozen=True)
class Node:
    left: "Node | None"
    value: int
    right: "Node | None"

"""


def stub(parameters, examples, before=""):
    text = indent(dedent(examples).strip(), "    ")
    return f'{before}\n\ndef f({parameters}):\n    """\n{text}\n    """\n    ...\n'.lstrip("\n")


def shown(function, rows):
    return "\n".join(f">>> f({repr(list(row))[1:-1]})\n{function(*row)!r}" for row in rows)


def findings(text, setting=None, **others):
    sources = {"main.py": text} | {f"{name}.py": own for name, own in others.items()}
    setting = replace(setting or Setting(), formatter=RUFF)
    return analyse(sources, "main.py", setting=setting).findings


def filled(text, setting=None, **others):
    (found,) = (f for f in findings(text, setting, **others) if f.code == "body-found")
    return apply_edits(text, found.fixes[0].edits)


def loaded(text):
    """Its doctests pass."""
    module = sys.modules["filled"] = ModuleType("filled")
    exec(text.removeprefix("\ufeff"), vars(module))
    assert not doctest.testmod(module).failed
    return module


def body(text):
    """Without the comment that a tentative one has."""
    return re.sub(r"^# Tentative.*\n", "", dedent(text.rpartition('"""\n')[2]).strip())


@pytest.mark.parametrize(
    "expression",
    [
        "[x for x in xs if x % 2 == 0]",
        "sum(x * x for x in xs)",
        "xs[::2]",
        "sorted(xs, reverse=True)",
        "list(dict.fromkeys(xs))",
        "list(itertools.accumulate(xs))",
        "[b - a for a, b in itertools.pairwise(xs)]",
        "[(key, len(list(run))) for key, run in itertools.groupby(xs)]",
        "dict(Counter(xs))",
        "{x: i for i, x in enumerate(xs)}",
        "len(set(xs))",
    ],
)
def test_it_writes_what_a_programmer_would(expression):
    function = eval(f"lambda xs: {expression}", {"itertools": itertools, "Counter": Counter})
    text = filled(stub("xs", shown(function, [[xs] for xs in LISTS])))
    assert body(text) == f"return {expression}"
    assert loaded(text).f(list(range(5))) == function(list(range(5)))


@pytest.mark.parametrize(
    ("function", "rows", "unseen"),
    [
        (lambda c: c * 1.8 + 32, [[0.0], [100.0], [-40.0], [37.5], [12.25], [3.5]], [21.5]),
        (lambda n: divmod(n, 60), [[135], [59], [180], [601], [1234], [7], [3599]], [4000]),
        (
            lambda x, a, b: min(max(x, a), b),
            [[-1, 0, 5], [2, 1, 6], [7, 0, 5], [30, 3, 19], [3, 10, 99], [44, 8, 50]],
            [6, 2, 4],
        ),
    ],
    ids=["units", "remainder", "bounds"],
)
def test_constants_and_bounds_are_deduced(function, rows, unseen):
    parameters = ", ".join("xyz"[: len(unseen)])
    assert loaded(filled(stub(parameters, shown(function, rows)))).f(*unseen) == function(*unseen)


def test_a_linear_recursion_becomes_a_loop_that_leaves_its_argument_alone():
    def alternating(xs):
        return sum(xs[::2]) - sum(xs[1::2])

    f = loaded(filled(stub("xs", shown(alternating, [[xs] for xs in LISTS])))).f
    long = list(range(50_000))
    assert f(long) == alternating(long) and long == list(range(50_000))


def test_the_recursive_form_can_be_asked_for():
    text = stub(
        "n", shown(lambda n: [0, 1, 1, 2, 3, 5, 8, 13, 21, 34][n], [[n] for n in range(10)])
    )
    assert "f(n - 2)" in filled(text, Setting(recursive_form=True))
    assert loaded(filled(text)).f(90) == 2880067194370816120


def test_trees_stay_recursive_and_nested_patterns_keep_every_test():
    examples = """
    >>> leaf = Node(None, 7, None)
    >>> fork = Node(leaf, 2, Node(None, 9, None))
    >>> f(None), f(leaf), f(fork), f(Node(None, 4, fork))
    (0, 1, 2, 2)
    >>> f(Node(fork, 5, fork)), f(Node(leaf, 8, None)), f(Node(Node(leaf, 1, fork), 3, fork))
    (4, 1, 5)
    """
    text = filled(stub("tree", examples, NODE))
    assert "if tree.left is None and tree.right is None:" in text
    Node = (module := loaded(text)).Node
    assert module.f(Node(Node(Node(None, 0, None), 0, Node(None, 0, None)), 0, None)) == 2


@pytest.mark.parametrize(
    ("parameters", "examples", "expected"),
    [
        (
            "text, by=' '",
            ">>> f('a b')\n['a', 'b']\n>>> f(by='-', text='x-yz-w')\n['x', 'yz', 'w']",
            "return text.split(by)",
        ),
        (
            "n",
            ">>> for n in range(3, 8):\n...     print(n, f(n))\n3 9\n4 16\n5 25\n6 36\n7 49",
            "return n * n",
        ),
        (
            "xs",
            ">>> for x in f([4, 15, 6]):\n...     print(x)\n5\n16\n7\n"
            ">>> list(f(range(2)))\n[1, 2]",
            "for x in xs:\n    yield x + 1",
        ),
        (
            "xs",
            ">>> low, high = f([4, 19, 2, 7])\n>>> low\n2\n>>> high\n19\n"
            ">>> f([31, 8, 12])\n(8, 31)",
            "return min(xs), max(xs)",
        ),
        (
            "keep, xs",
            ">>> f(lambda x: x > 4, [9, 5, 1])\n[9, 5]\n>>> f(lambda x: x < 3, [8, 2, 0])\n[2, 0]",
            "return [x for x in xs if keep(x)]",
        ),
        (
            "items",
            ">>> f([3, 10, 2])\n[2, 3, 10]\n>>> f([7, 5, 9, 1])\n[1, 5, 7, 9]\n"
            ">>> f(['b', 'a'])\n['a', 'b']",
            "return sorted(items)",
        ),
        (
            "n",
            ">>> [f(n) for n in (1, 2, 3, 4, 11)]\n[1, 2, 4, 8, 1024]\n"
            + "".join(
                f">>> f({n})\nTraceback (most recent call last):\nValueError: not in 1 to 64\n"
                for n in (0, -1, 65)
            ),
            'if n <= 0 or n > 64:\n    raise ValueError("not in 1 to 64")\nreturn 2 ** (n - 1)',
        ),
    ],
    ids=["keywords", "print", "generator", "unpacking", "lambdas", "two types", "traceback"],
)
def test_doctests_as_they_are_written(parameters, examples, expected):
    text = filled(stub(parameters, examples))
    assert body(text) == expected
    loaded(text)


def test_examples_from_tests_that_import_it():
    tests = """
    import pytest
    from main import shares as f

    @pytest.fixture
    def three():
        return [1, 1, 2]

    @pytest.mark.parametrize("given, wanted", [([5], [1.0]), ([1, 3], [0.25, 0.75])])
    def test_table(given, wanted):
        assert f(given) == wanted

    def test_others(three):
        assert f(three) == pytest.approx([0.25, 0.25, 0.5])
        assert f([1, 2])[0] == pytest.approx(0.33, abs=0.01)
        assert not f([])
    """
    text = filled("def shares(weights):\n    pass\n", test_main=dedent(tests))
    assert loaded(text).shares([2, 6]) == [0.25, 0.75]
    assert not [
        f for f in findings("def shares(w): pass", test_other="assert shares(1) == 1") if f.fixes
    ]


def test_the_files_own_functions_are_built_on_and_never_run():
    before = "raise SystemExit\n\n\ndef price(n):\n    return 17 * n + 301 if n > 5 else 99"
    examples = shown(lambda xs: [17 * n + 301 if n > 5 else 99 for n in xs], [[xs] for xs in LISTS])
    assert body(filled(stub("xs", examples, before))) == "return [price(x) for x in xs]"


@pytest.mark.parametrize(
    "text",
    [
        "def f(x):\n    return 0\n",
        "def broken(:\n    pass\n",
        "from abc import abstractmethod\n@abstractmethod\ndef f(x): ...\nassert f(1) == 2\n",
        "from typing import overload\n@overload\ndef f(x): ...\nassert f(1) == 2\n",
        "from typing import Protocol\nclass P(Protocol):\n    def f(self): ...\n",
        "def test_f():\n    pass\n",
    ],
)
def test_it_stays_quiet(text):
    assert findings(text) == []


@pytest.mark.parametrize(
    ("examples", "reason"),
    [
        ("Nothing yet.", "no doctest or assert calls it"),
        (">>> f(open('x'))\n1\n>>> f(2)\n4", "it might fail the doctest on line 3"),
        (">>> xs = [2, 1]\n>>> f(xs)\n>>> xs\n[1, 2]", "changed in place"),
        (">>> f('a')\n0\n>>> f(1)\n2\n>>> f(5)\n10\n>>> f(1)\n3", "on line 5 and on line 9"),
    ],
)
def test_it_says_why_there_is_no_body(examples, reason):
    found = findings(stub("x", examples))
    assert reason in found[0].message and not any(f.code == "body-found" for f in found)


def test_a_guess_is_not_preferred_and_an_answer_settles_it():
    text = stub("xs", ">>> f([1])\n1\n>>> f([1, 2])\n2\n>>> f([1, 2, 3])\n3")
    found, question = findings(text)
    assert not any(fix.preferred for fix in found.fixes) and question.severity > Severity.WARNING
    answered = [loaded(filled(apply_edits(text, fix.edits))).f for fix in question.fixes]
    assert len({f([0, 9, 4, 7, 8]) for f in answered}) == len(answered) > 1


@pytest.mark.parametrize("saved", SAVED.values(), ids=list(SAVED))
def test_the_file_keeps_its_manner(saved):
    examples = shown(lambda xs: [max(xs[: i + 1]) for i in range(len(xs))], [[xs] for xs in LISTS])
    text = stub("größen", examples, '"""Maße."""  # 😀').replace("...", "...  # später")
    assert "# später" in filled(text)
    assert filled(saved(text)) == saved(filled(text))


def test_names_shadow_nothing_and_the_result_passes_ruff(tmp_path):
    before = '"""A module."""\n\nimport sys\n\nx = math = sys.argv\n'
    examples = shown(lambda xs: __import__("math").prod(x + 1 for x in xs), [[xs] for xs in LISTS])
    (file := tmp_path / "main.py").write_text(filled(stub("xs", examples, before)))
    assert loaded(file.read_text()).f([1, 2]) == 6
    for command in ["check", "--select", "B,C4,E,F,I,RET,SIM"], ["format", "--check"]:
        subprocess.run([sys.executable, "-m", "ruff", *command, "--isolated", file], check=True)


def raising(exception, before=""):
    doubles = shown(lambda n: 2 * n, [[1], [4], [7], [31]])
    return stub(
        "n", f"{doubles}\n>>> f(-1)\nTraceback (most recent call last):\n{exception}", before
    )


@pytest.mark.parametrize(
    ("exception", "before"),
    [
        ("print: ran", ""),
        ("print('ran') or ValueError", ""),
        ("SystemExit: 3", ""),
        ("Undefined: ran", ""),
        ("builtins.print: ran", "import builtins"),
        ("ValueError: ran", "from builtins import print as ValueError"),
    ],
)
def test_what_a_doctest_names_as_its_exception_is_never_run(exception, before, capsys):
    found = {f.code: f.message for f in findings(raising(exception, before))}
    assert "cannot be used" in found["no-body"]
    assert not capsys.readouterr().out


def test_an_exception_of_the_file_is_raised():
    text = filled(raising("main.Negative: too low", "class Negative(Exception): ..."))
    assert 'raise Negative("too low")' in text


def test_a_body_that_does_not_end_on_other_inputs_is_given_up_there():
    known = "def thrice(n) = if n == 0 then 1 else 3 * thrice(n - 2)"
    memory = Memory(entries_of("memory.rps", known))
    text = stub("n", shown(lambda n: 3 ** (n // 2), [[0], [2], [4], [10], [16]]))
    setting = Setting(lambda: memory, methods=frozenset(["transfer"]))
    assert loaded(filled(text, setting)).f(6) == 27


def test_tests_may_be_named_in_camel_case():
    asserts = "".join(f"        self.assertEqual(f({xs}), {sum(xs)})\n" for xs in LISTS)
    tests = f"from main import f\nclass Sums(TestCase):\n    def testSums(self):\n{asserts}"
    assert "return sum(xs)" in filled("def f(xs): ...\n", test_main=tests)
