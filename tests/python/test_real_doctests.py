"""A body passes the real doctest in the real file, or there is none, with the reason."""

import doctest
import subprocess
import sys
from textwrap import dedent, indent
from types import ModuleType

import pytest

from projects import findings, with_fixes

SUMS = ">>> f([1, 2, 3])\n6\n>>> f([14, 5])\n19\n>>> f([10, 20, 7, 1])\n38\n>>> f([9])\n9\n"
GCDS = "".join(
    f">>> f({6 * k}, {b * k})\n{k}\n"
    for k, b in [(2, 5), (7, 1), (25, 7), (1, 11), (16, 13), (9, 5)]
)
TRACEBACK = ">>> f([-1])\nTraceback (most recent call last):\n  ...\n"
POINT = "from dataclasses import KW_ONLY, dataclass, field\n@dataclass\nclass P:\n    x: int\n"
POINTS = "".join(f">>> f({n})\nP(x={n}, y={n * n})\n" for n in (3, 5, 12, 20))


def module(examples, before="", after="", parameters="xs"):
    docstring = indent(examples, "    ", lambda line: line != "\n")
    return f'{dedent(before)}\ndef f({parameters}):\n    """\n{docstring}    """\n    ...\n{after}'


def passing(text, **others):
    files = {"m.py": text} | {f"{name}.py": own for name, own in others.items()}
    new = with_fixes(files, "m.py")["m.py"]
    with pytest.MonkeyPatch.context() as patch:
        for name, source in (*others.items(), ("m", new)):
            patch.setitem(sys.modules, name, loaded := ModuleType(name))
            exec(source, vars(loaded))
        result = doctest.testmod(loaded)
    assert result.attempted and not result.failed
    return new


def reason(text):
    found = {f.code: f.message for f in findings({"m.py": text}, "m.py")}
    assert "body-found" not in found
    return found["no-body"]


@pytest.mark.parametrize(
    "text",
    [
        module(SUMS + ">>> f(range(1000))  # doctest: +ELLIPSIS\n49...0\n"),
        module(SUMS + ">>> f([1])  # doctest: +SKIP\n7\n"),
        module(SUMS + ">>> f([1, 2])\n3\n>>> _ + 1\n4\n"),
        module(SUMS + ">>> print('sum of it:', f([1, 2]))\nsum of it: 3\n"),
        module(SUMS + ">>> from m import f as g\n>>> g([1, 2])\n3\n"),
        module(SUMS + TRACEBACK + "KeyError: 'negative'\n"),
        module(SUMS + TRACEBACK + "m.Low: too low\n", "class Low(ValueError): ..."),
        module(SUMS + TRACEBACK + "m.Low: 'x'\n", "class Low(KeyError): ..."),
        module(SUMS + TRACEBACK.replace("])", "])  # doctest: +ELLIPSIS") + "ValueError: no ...\n"),
        module(POINTS, POINT + "    y: int = field(kw_only=True)", parameters="n"),
        module(
            POINTS,
            POINT.replace("x: int", "x: int = field(kw_only=True)") + "    y: int",
            parameters="n",
        ),
        module(POINTS, POINT + "    _: KW_ONLY\n    y: int", parameters="n"),
        module(
            POINTS.replace("x=", "").replace("y=", ""),
            POINT + "    y: int\n    def __repr__(self):\n        return f'P({self.x}, {self.y})'",
            parameters="n",
        ),
        "import sys\nif sys.version_info > (3,):\n" + indent(module(SUMS), "    "),
        module(GCDS, 'import abc; x = """\n"""', parameters="a, b"),
        module(GCDS, '"""Doc."""; x = [\n    1,\n]', parameters="a, b"),
        module(GCDS, "", "assert f(4, 6) == 2\nimport math\n", parameters="a, b"),
        module(GCDS, "if False:\n    import math", parameters="a, b"),
        module(GCDS, "import math\nmath = None", parameters="a, b"),
    ],
)
def test_the_body_passes(text):
    passing(text)


@pytest.mark.parametrize(
    ("example", "before", "corrected"),
    [
        (">>> f([1, 2])\n3 \n", "", "    3\n"),
        (">>> f([1, 2])\n0x3\n", "", "    3\n"),
        (">>> f([1, 2]) and None\nNone\n", "", 'None\n    """'),
        (">>> P(f([1, 2]))\nP(3)\n", POINT, "    P(x=3)\n"),
        ('>>> str(f([1, 2]))\n"3"\n', "", "    '3'\n"),
        (">>> {f([1, 2]), 1}\n{3, 1}\n", "", "    {1, 3}\n"),
        (">>> set([str(f([1])), 'a'])\n{'1', 'a'}\n", "", " == {'1', 'a'}\n    True\n"),
        (">>> [f([n]) for n in range(9)]\n[0, 1, ..., 8]\n", "", "]  # doctest: +ELLIPSIS\n"),
        (TRACEBACK + "Low: too low\n", "class Low(Exception): ...", "    m.Low: too low\n"),
        (TRACEBACK + "KeyError: low\n", "", "    KeyError: 'low'\n"),
        (TRACEBACK + "IOError: low\n", "", "    OSError: low\n"),
    ],
)
def test_what_no_code_could_print_is_corrected(example, before, corrected):
    text = module(SUMS + example, before)
    assert "cannot be used" in reason(text)
    new = with_fixes({"m.py": text}, "m.py", "unusable-example")["m.py"]
    assert corrected in new
    passing(new)


def test_the_projects_flags_count():
    text = module(SUMS + ">>> [f([n]) for n in range(9)]\n[0, 1, ..., 8]\n")
    main = "\nif __name__ == '__main__':\n    doctest.testmod(optionflags=doctest.ELLIPSIS)\n"
    assert with_fixes({"m.py": text + main}, "m.py")
    assert with_fixes({"m.py": text, "tox.ini": "[pytest]\ndoctest_optionflags = ELLIPSIS"}, "m.py")


def test_a_number_that_is_cut_short_is_an_example():
    rows = [[1, 1, 2], [3, 8, 9], [1, 2, 3, 4, 5, 6, 9], [10, 0, 0]]
    shown = (f">>> f({xs})  # doctest: +ELLIPSIS\n{str(sum(xs) / len(xs))[:5]}...\n" for xs in rows)
    assert "return statistics.fmean(xs)" in passing(module("".join(shown)))


def test_only_a_frozen_dataclass_is_hashed():
    rows = [[1, 2, 1], [3, 3], [], [5, 4, 5, 7, 4]]
    examples = "".join(
        f">>> f([{', '.join(f'P({x})' for x in xs)}])\n"
        f"[{', '.join(f'P(x={x})' for x in dict.fromkeys(xs))}]\n"
        for xs in rows
    )
    frozen = POINT.replace("@dataclass", "@dataclass(frozen=True)")
    assert "fromkeys" in passing(module(examples, frozen))
    assert "fromkeys" not in passing(module(examples, POINT))


@pytest.mark.parametrize(
    "change",
    [
        "RATES[1] = 2",
        "RATES.update({1: 2})",
        "same = RATES\nsame[1] = 2",
        "def put(table):\n    table[1] = 2\nput(RATES)",
        "def reset():\n    global RATES\n    RATES = {}",
        "import operator\noperator.setitem(RATES, 1, 2)",
        "rate = staticmethod(len)",
    ],
)
def test_a_constant_that_may_change_is_not_built_on(change):
    before = "RATES = {1: 713, 2: 59, 3: 1204, 4: 87}\ndef rate(k):\n    return RATES[k]\n"
    examples = ">>> f(1)\n714\n>>> f(2)\n60\n>>> f(3)\n1205\n>>> f(4)\n88\n"
    assert "rate(k) + 1" in passing(module(examples, before, parameters="k"))
    assert reason(module(examples, before + change, parameters="k"))


@pytest.mark.parametrize(
    ("other", "expected"), [("def sum(xs): return 0", "builtins.sum(xs)"), ("x = 1", " sum(xs)")]
)
def test_a_star_import_may_hide_a_built_in(other, expected):
    assert expected in passing(module(SUMS, "from other import *"), other=other)


def test_an_unknown_star_import_may_hide_any_built_in():
    assert (
        "builtins.sum" in with_fixes({"m.py": module(SUMS, "from numpy import *")}, "m.py")["m.py"]
    )
    assert "builtins" not in passing(module(SUMS, "from typing import *"))


def test_a_function_that_is_defined_after_the_first_use_is_not_built_on():
    examples = "".join(f">>> f({n})\n{917 * n + 302}\n" for n in (1, 4, 9, 30))
    late = "assert f(2) == 2136\ndef price(n):\n    return 917 * n + 301\n"
    assert (
        "price(n)" not in passing(module(examples, after=late, parameters="n")).partition(late)[0]
    )


def test_a_function_that_gives_an_iterator_is_no_list():
    examples = "".join(f">>> f({xs})\n{xs[::-1]}\n" for xs in ([1, 2], [5, 9, 7], [4, 0, 3, 8]))
    passing(module(examples, "def back(xs):\n    return reversed(xs)"))


def test_a_cache_needs_arguments_that_can_be_hashed():
    text = module(SUMS, "import functools\n@functools.cache")
    assert "fails the example" in reason(text)


def test_characters_outside_the_coding_line_are_escaped():
    examples = "".join(f">>> f({s!r}) == {s + '€'!a}\nTrue\n" for s in ("a", "bc", "x y"))
    text = "# coding: latin-1" + module(examples).replace('"""', 'r"""', 1)
    assert "xs + " in (new := passing(text)) and "\\u20ac" in new.rpartition("xs + ")[2]


def test_a_tentative_body_says_so_once():
    new = passing(module(">>> f([1, 2, 3])\n6\n>>> f([14, 5])\n19\n"))
    assert "# Tentative: it fits 2 examples, which may be by chance.\n    return sum(xs)" in new
    again = new.replace("return sum(xs)", "...")
    assert passing(again) == new
    assert "Tentative" not in passing(again.replace('"""\n', f'"""\n{indent(SUMS, "    ")}', 1))


@pytest.mark.parametrize(
    "text",
    [
        module(SUMS).replace("def f", "@wrapped\ndef f"),
        "class A:\n    class B:\n" + indent(module(SUMS), " " * 8),
        module(SUMS, after="f = staticmethod(f)"),
        "def f(xs, **options): ...\nassert f([1]) == 1\n",
        "class A(dict):\n    def f(self): ...\nassert A().f() == 1\n",
    ],
)
def test_a_stub_with_examples_is_never_nothing_to_learn(text, tmp_path):
    (tmp_path / "m.py").write_text(text)
    command = [sys.executable, "-c", "from refold_server.cli.main import main; main()"]
    done = subprocess.run([*command, "learn", tmp_path / "m.py"], capture_output=True, text=True)
    assert done.returncode == 1 and "Refold learns functions" in done.stderr


@pytest.mark.parametrize(
    "function",
    [
        lambda xs: {x: x * x for x in xs[::-1]},
        lambda xs: float(sum(xs)),
        lambda xs: [x / 2 for x in xs if x % 2 == 0],
    ],
    ids=["keys in order", "a whole float", "whole floats"],
)
def test_what_is_printed_is_matched_exactly(function):
    lists = [[13, 2, 8], [40, 9, 7, 6], [6, 8, 1], [14, 3, 0, 12, 5]]
    passing(module("".join(f">>> f({xs})\n{function(xs)}\n" for xs in lists)))
