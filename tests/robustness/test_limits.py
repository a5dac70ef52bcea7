"""Input that has no end, or is past a limit, gets its message within caps on memory and time.

Each cap is many times what a case needs, and far less than it would take without its limit.
"""

import re
import subprocess
from itertools import permutations

import pytest

from editor import CONFIG

resource = pytest.importorskip("resource")

STEPS = "it ended at the (step|time) limit"
DOUBLED = "def d(n, s) = if n == 0 then s else d(n - 1, (s, s))\n"
DOMAIN = (
    "(define (domain d) (:predicates (p ?a ?b ?c ?d ?e ?f))"
    " (:action a :parameters (?a ?b ?c ?d ?e ?f) :effect (p ?a ?b ?c ?d ?e ?f)))"
)
PROBLEM = (
    f"(define (problem q) (:domain d) (:objects {' '.join(f'o{n}' for n in range(60))})"
    " (:init) (:goal (p o1 o2 o3 o4 o5 o6)))"
)
ATOMS = (f"(p ?{' ?'.join(order)})" for order in permutations("abcdef"))
WIDE = f":precondition (and {' '.join(ATOMS)}) :effect"
SYMMETRIC = "predicate q(A, B, C, D, E, F) symmetric q(B, A, C, D, E, F), q(B, C, D, E, F, A)"
EXPLODING = (
    "predicate p(A) predicate q(A, B, C, D, E, F) predicate z(A)"
    " rule r if p(A), p(B), p(C), p(D), p(E), p(F) then q(A, B, C, D, E, F)"
    f" problem x given {', '.join(f'p(a{n})' for n in range(30))} prove z(a1)"
)


def nested(opening, inside, closing, depth=5000):
    return opening * depth + inside + closing * depth


def stub(*lines):
    return "def f(x):\n    '''\n" + "".join(f"    {line}\n" for line in lines) + "    '''\n"


@pytest.fixture
def capped(tmp_path):
    def run(command, files, mebibytes=400):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20,) * 2)
            resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        arguments = [CONFIG.server_command[0], *command.split()]
        done = subprocess.run(
            arguments, cwd=tmp_path, capture_output=True, encoding="utf-8", preexec_fn=cap
        )
        assert done.returncode >= 0 and "Traceback" not in done.stderr
        return done.stdout + done.stderr

    return run


def test_definitions_without_end_or_measure(capped):
    expected = {
        "SELF(x + 1)": STEPS,
        "SELF((x, x))": STEPS,
        "SELF(x * x + 2)": "more than 100,000 digits",
        "9 ** 9 ** 9": "more than 100,000 digits",
        "SELF(str(x) * 2)": "more than 1,000,000 items",
        "range(10 ** 12)": "more than 1,000,000 items",
        "['x' * 900000 + str(x), *SELF(x + 1)]": STEPS,
        "join('', ['x' * 1000000] * 20)": "more than 1,000,000 items",
        "range(10 ** 90000, 10 ** 90000 + 1000000)": STEPS,
        "transpose(['a' * 1000000] * 20)": STEPS,
        "divisors(10 ** 99999 + 1, 7 ** 100000, 0)": STEPS,
        "sorted([d(80, 1), d(80, 2)])": STEPS,
        "str(10 ** 5000)": "too many digits to convert",
        "2.0 ** 10000": "a number is too large",
        f"sorted({nested('[', '', ']', 200)})": "nested more than 100 deep",
    }
    text = f"{DOUBLED}def divisors(a, b, n) = divisors(a, b, n + gcd(a, b))\n" + "".join(
        f"def g{n}(x) = {body.replace('SELF', f'g{n}')} example g{n}(1) = 0\n"
        for n, body in enumerate(expected)
    )
    output = capped("check a.rps --json --timeout 0.4", {"a.rps": text})
    for line, message in zip(output.splitlines(), expected.values(), strict=True):
        assert re.search(message, line)


def test_examples_in_python_without_end_or_measure(capped):
    loops = (f"... {'  ' * n}for {name} in range(200):" for n, name in enumerate("bc", 1))
    expected = {
        stub(">>> f(9 ** 9 ** 9)", "1"): "none shows what a call returns",
        stub(">>> f(list(range(10 ** 6)))", "1"): "none shows what a call returns",
        stub(">>> f(spin(1))", "1"): "none shows what a call returns",
        stub(">>> f(1)", "10 ** 5000"): "too long a number",
        stub(">>> f(1)", nested("[", "", "]", 150)): "nested too deeply",
        stub(f">>> f({'1 + ' * 900}1)", "1"): "nested too deeply",
        stub(">>> a = [1]", *[">>> a = [a, a]"] * 80, ">>> f(a)", "1"): "over 1,000,000 parts",
        stub(">>> for a in range(200):", *loops, "...       print(f(a))"): "over 1,000 rounds",
    }
    stubs = (text.replace("f(", f"f{n}(") for n, text in enumerate(expected))
    text = "".join(["def spin(x):\n    return spin(x + 1)\n", *stubs])
    output = capped("learn a.py", {"a.py": text})
    for n, message in enumerate(expected.values()):
        assert re.search(f"no body for f{n}: .*{message}", output)


TOO_LONG = "characters, and the limit is"
LONG_SUM = "1 + " * 900 + "1"
CASES = {
    "long.rps": ("check", "def f(x) = x\n" * 160_000, TOO_LONG),
    "enormous.rps": ("check", " " * 32_000_001, "over the limit of 32,000,000 bytes"),
    "numeral.rps": ("check", f"example f(1) = {'9' * 1_900_000}", "may have 100,000 digits"),
    "name.rps": ("check", f"def `{'a' * 1_900_000}`(x) = x", "0 errors"),
    "string.rps": ("learn", f"example f(1) = '{'a' * 1_900_000}'", "no scheme"),
    "constant.rps": ("learn --timeout 0.2", f"example f(1) = {'9' * 5000}", "constant.rps"),
    "shared.rps": ("learn", f"{DOUBLED}example f(d(80, 1)) = 1", "step limit"),
    "deep.rps": ("check", f"def f({nested('[', 'x', ']')}) = {nested('-(', 'x', ')')}", "0 errors"),
    "printed.rps": ("run {} d(80,1)", DOUBLED, "over 1,000,000 nodes"),
    "tree.rps": ("unfold {} f --depth 99 --timeout 0.2", "def f(x) = g(f(a(x)), f(b(x)))", "limit"),
    "sums.py": (
        "check",
        f'def f(x):\n    """\n    >>> assert f({LONG_SUM})\n    >>> f({LONG_SUM})\n    1\n    """\n'
        f"    return {LONG_SUM} + ...\nassert f(1) == 2\nassert f({LONG_SUM}) == 1\n",
        "0 errors",
    ),
    "long.py": ("learn", "x = 1\n" * 340_000, TOO_LONG),
    "numeral.py": ("learn", f"x = 0x{'f' * 20_000}", "may have 14,000 bits"),
    "deep.py": ("learn", f"x = {nested('[', '', ']')}", "too many nested"),
    "long.pddl": ("check", DOMAIN + " " * 8_000_000, TOO_LONG),
    "deep.pddl": ("check", nested("(", "", ")"), "nested more than 100 deep"),
    "ground.pddl": ("solve {} q.pddl", DOMAIN, "too large to search"),
    "learn.pddl": ("learn {} q.pddl --timeout 0.2", DOMAIN, "no strategy"),
    "run.pddl": ("solve {} q.pddl --strategy s.rps --timeout 0.2", DOMAIN, "stopped at the"),
    "wide.pddl": ("solve {} q.pddl", DOMAIN.replace(":effect", WIDE), "over 200 conditions"),
    "long.rules": ("check", "#" * 2_000_001, TOO_LONG),
    "deep.rules": ("check", f"problem p prove {nested('f(', 'a', ')')}", "two levels of brackets"),
    "numeral.rules": ("check", f"problem p at a({'9' * 9999}, 1) prove q(a)", "too large"),
    "orders.rules": ("check", SYMMETRIC, "the limit is 240"),
    "facts.rules": ("prove --timeout 0.2", EXPLODING, "not proved: the search ended at"),
}


@pytest.mark.parametrize("name", CASES)
def test_past_a_limit(capped, name):
    command, text, message = CASES[name]
    command = command.format(name) if "{}" in command else f"{command} {name}"
    files = {name: text, "q.pddl": PROBLEM, "s.rps": "def solve(s) = solve(s)"}
    assert message in capped(command, files)


@pytest.mark.parametrize("value", ["[" * 5000, "9" * 5000], ids=["deep", "long"])
def test_settings_that_cannot_be_read(capped, value):
    output = capped("check a.rps", {"a.rps": "", "refold.toml": f"timeout = {value}"})
    assert output.startswith("warning: ") and "0 errors" in output


def test_a_command_that_runs_out_of_memory_says_so(capped):
    files = {"a.rps": "def g(x) = ['x' * 900000 + str(x), *g(x + 1)] example g(1) = []"}
    assert "it ended at the memory limit" in capped("check a.rps", files, 200)
    assert "there is not enough memory" in capped("run a.rps g(1)", files, 200)
