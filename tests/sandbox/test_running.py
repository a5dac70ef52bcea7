"""Which examples are run, when they get a verdict, and that an edit keeps the findings right."""

from random import Random
from textwrap import dedent

import pytest

from evaluating import verdicts
from refold.analysis.python.context import Context
from refold.analysis.python.failing_example import find
from refold.budget import Budget
from refold.sandbox.verdicts import Status
from support import SAVED

PARTS = [
    "LIMIT = 3\n",
    "LIMIT = 4\n",
    "NAMES = ['é', 'b']\n",
    "NAMES.append('c')\n",
    "# A comment\n",
    "def f(n):\n    '''\n    >>> f(1)\n    4\n    >>> m = 2\n    >>> f(m)\n    6\n    '''\n"
    "    return n + LIMIT\n",
    "def g():\n    '''>>> g()\n    2\n    '''\n    return len(NAMES)\n",
    "def h(n):\n    return n + ...\n",
    "def test_f():\n    assert f(0) == 3\n    assert h(0) == 1\n",
    "size = g(); assert size == 3\n",
    "def reset():\n    global LIMIT\n    LIMIT = 0\n",
    "def broken(:\n",
]


def shown(text, path):
    context = Context({path: text}, path, lambda job: job.run(Budget()))
    return [(own.span, own.message) for own in find(context)]


@pytest.mark.parametrize("way", SAVED)
def test_an_edited_file_has_the_findings_of_a_fresh_one(way):
    random, failures = Random(0), 0
    parts = random.sample(PARTS, 6)
    for edit in range(40):
        parts.insert(random.randrange(6), random.choice(PARTS))
        del parts[random.randrange(7)]
        text = SAVED[way]("".join(parts))
        findings = shown(text, "edited.py")
        assert findings == shown(text, f"fresh_{edit}.py")
        failures += any("fails" in message for _, message in findings)
    assert failures > 3


def with_doctest(body, call, output, above=""):
    docstring = "".join(f"    {line}\n" for line in ['"""', f">>> {call}", output, '"""'])
    return f"{dedent(above)}\ndef f(*args, seen=None):\n{docstring}    {body}\n"


@pytest.mark.parametrize(
    ("body", "output", "status"),
    [
        ("return [1, 2]", "[1, 2]", Status.HOLDS),
        ("return [1, 2]", "[2, 1]", Status.FAILS),
        ("return {'b', 'a'}", "{'b', 'a'}", Status.HOLDS),
        ("return {'b', 'a'}", "{'b', 'c'}", Status.FAILS),
        ("return list({'b', 'a'})", "['b', 'a']", Status.UNKNOWN),
        ("return {'b': 1, 'a': 2}", "{'a': 2, 'b': 1}", Status.UNKNOWN),
        ("return {'b': 1, 'a': 2}", "{'a': 1, 'b': 2}", Status.FAILS),
        ("return list(range(9))", "[0, 1, ..., 8]", Status.UNKNOWN),
        ("return 1 / 3", "0.333", Status.UNKNOWN),
        ("return 1 / 3", "0.5", Status.FAILS),
        ("return sum([0.1] * 10)", "1.1", Status.UNKNOWN),
        ("return iter([])", "<list_iterator object at 0x1>", Status.UNKNOWN),
    ],
)
def test_an_example_fails_only_if_it_would_in_any_run(body, output, status):
    assert [own.status for own in verdicts(with_doctest(body, "f()", output))] == [status]


@pytest.mark.parametrize(
    ("above", "status"),
    [
        ("TABLE = [1]", Status.FAILS),
        ("TABLE = [1]\nTABLE = [2]", Status.UNKNOWN),
        ("TABLE = [1]\ndef add(): TABLE.insert(0, 2)", Status.UNKNOWN),
        ("TABLE = [1]\ndef reset():\n    global TABLE\n    TABLE = [2]", Status.UNKNOWN),
        ("from tables import TABLE", Status.UNKNOWN),
    ],
)
def test_a_constant_is_used_only_if_nothing_may_change_it(above, status):
    text = with_doctest("return TABLE[0]", "f()", "2", above)
    assert [own.status for own in verdicts(text)] == [status]
