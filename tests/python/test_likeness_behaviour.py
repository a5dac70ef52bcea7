"""Random pairs of functions do the same before and after their common scheme is extracted."""

import re
import sys
from itertools import product
from random import Random
from textwrap import indent
from types import ModuleType

import pytest

from refold.analysis.finding import apply_edits
from refold.analysis.python.alike import comparison
from refold.analysis.python.context import Context
from refold.analysis.setting import Setting
from refold.budget import Budget
from refold.jobs import run_now
from refold_server.formatter import RUFF

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")  # for `return` in `finally`

PRELUDE = """\
LOG = []
LIMIT = 2
level = 0


def note(tag, value):
    global level
    level += 1
    LOG.append((tag, repr(value) if isinstance(value, (int, list)) else None))
    return value


"""
# E is an expression, V a variable, B a block, and N a digit.
LEAVES = ["V", "V", "V", "a", "b", "N", "N", "LIMIT", "level", "xs[N]", "len(xs)", "-1"]
EXPRESSIONS = [
    *("note(N, E)", "note(N, E)", "(E + E)", "(E - E)", "(E // E)", "(E < E)", "(E == E)"),
    *("(E and E)", "(E or E)", "(E if E else E)", "(E < E < E)", "(not E)", "abs(E)", "min(E, E)"),
    *("sum(i + E for i in xs)", "len([E for V in xs if E])", "xs.pop()", "(V := E)", "(E, E)[1]"),
    *("(lambda V: E)(E)", 'len(f"{V}")', "max(*[E], E)", "len(xs[E:])", "(E in [N, N])"),
]
STATEMENTS = [
    *("V = E", "V = E", "V += E", "V *= E", "note(N, E)", "xs += [E]", "xs = xs + [E]", "del V"),
    *("xs[0] += E", "xs[0] -= E", "xs[E] = E", "V, V = E, E", "later.append(lambda: E)", "xs = []"),
    *("if E:\nB", "if E:\nB\nelse:\nB", "if E:\nB\nelif E:\nB", "for V in range(E % 3):\nB"),
    *("try:\nB\nexcept (NameError, ZeroDivisionError):\nB", "try:\nB\nfinally:\nB"),
    *("if E:\n    return E", "later.append((E for _ in [0]).__next__)", "assert E, E"),
    *("def inner(k):\n    return k + E\nlater.append(lambda: inner(1))", "# a remark\nV = E"),
    "def bump():\n    nonlocal a\n    a += 1\n    return E\nV = a + bump() + E",
]
INPUTS = list(product([0, 3], [0, 1], [[], [2, 0, 5, 1]]))
SLOT = re.compile(r"\b([EVBN])\b")


class Twins:
    """Two texts that grow together, and now and then part."""

    def __init__(self, random):
        self.random, self.drift = random, random.choice([0.02, 0.04, 0.08])
        self.statements = STATEMENTS + ["yield E", "V = yield E"] * 2 * (random.random() < 0.2)

    def grow(self, slot, depth):
        random = self.random
        if slot == "B":
            pairs = [self.grow("S", depth) for _ in range(random.randint(1, 2))]
            return [re.sub("(?m)^", "    ", "\n".join(side)) for side in zip(*pairs, strict=True)]
        forms = {"S": self.statements, "V": "abcd", "N": "0123"}.get(slot) or EXPRESSIONS + LEAVES
        if depth > 2 and slot in "SE":
            forms = STATEMENTS[:5] if slot == "S" else LEAVES
        ours = theirs = random.choice(forms)
        if slot == "S" and random.random() < self.drift:
            own = self.grow("S", depth)
            return [own[0], f"{own[1]}\n{self.grow('S', depth + 1)[0]}"]
        change = random.random() / self.drift
        if change < 1:
            similar = [form for form in forms if SLOT.findall(form) == SLOT.findall(ours)]
            theirs = random.choice(similar)
        elif change < 1.5 and slot == "E":
            theirs = random.choice(["abs({})", "note(7, {})", "(b and {})"]).format(ours)
        if slot in "VN":
            return [ours, theirs]
        parts = [self.grow(inner, depth + 1) for inner in SLOT.findall(ours)]
        lefts, rights = ([part[side] for part in parts] for side in (0, 1))
        if 1.5 < change < 2.5 and set(SLOT.findall(ours)) == {"E"}:
            rights.reverse()
        return [
            SLOT.sub(lambda _, own=own: own.pop(0), form)
            for form, own in ((ours, lefts), (theirs, rights))
        ]

    def module(self):
        left, right = self.functions()
        return f"{PRELUDE}{left}\n\n{right}"

    def functions(self):
        start = self.random.choice(["", "    c = d = 1\n", "    c = 0\n    d = [1][0]\n"])
        blocks = [self.grow("B", 0) for _ in range(2)]
        ends = self.grow("E", 1)
        left, right = (
            f"def {name}(a, b, xs, later):\n{start}{blocks[0][side]}\n{blocks[1][side]}\n"
            f"    return {ends[side]}\n"
            for side, name in enumerate("fg")
        )
        names = dict(zip("abcd", self.random.choice(["abcd", "badc", "pqrs"]), strict=True))
        right = re.sub(r"\b[abcd]\b", lambda found: names[found[0]], right)
        return left, right


def observed(text):
    space = {}
    exec(text, space)
    return observed_in(space)


def observed_in(space):
    """What its functions `f` and `g` do."""
    seen = []

    def attempt(action, *arguments):
        try:
            result = action(*arguments)
        except (ArithmeticError, AssertionError, LookupError, NameError, TypeError) as error:
            return NameError if isinstance(error, NameError) else type(error)
        return result

    def drained(generator):
        try:
            space["LOG"].append("started")
            space["LOG"].append(next(generator))
            while True:
                space["LOG"].append(generator.send(2))
        except StopIteration as stop:
            return stop.value

    for name, (a, b, items) in product("fg", INPUTS):
        xs, later = list(items), []
        result = attempt(space[name], a, b, xs, later)
        seen += [attempt(drained, result) if hasattr(result, "send") else result, list(xs)]
        seen += [attempt(closure) for closure in later]
    return seen, space["LOG"]


def extracted(text, names=("f", "g")):
    context = Context({"m.py": text}, "m.py", run_now, Setting(formatter=RUFF))
    finding, _ = comparison(context, names, Budget())
    assert "def G(" in finding.explain()[1].text
    return apply_edits(text, finding.fixes[0].edits) if finding.fixes else None


def is_valid(text):
    try:
        return bool(compile(text, "m.py", "exec"))
    except SyntaxError:
        return False


@pytest.mark.parametrize("seed", range(4))
def test_an_extraction_keeps_results_effects_and_their_order(seed):
    random, offered = Random(seed), 0
    for text in filter(is_valid, (Twins(random).module() for _ in range(50))):
        if new := extracted(text):
            offered += 1
            assert observed(new) == observed(text), f"{text}\n{new}"
    assert offered > 20


def test_a_call_of_an_existing_helper_keeps_them_too():
    random, reused = Random(4), 0
    for text in filter(is_valid, (Twins(random).module() for _ in range(60))):
        if new := extracted(text):
            half = new[: new.index("def g(")] + text[text.index("def g(") :]
            if again := extracted(half, ("_f_or_g", "g")):
                reused += "_common" not in again and again.count("\ndef ") == half.count("\ndef ")
                assert observed(again) == observed(text), f"{half}\n{again}"
    assert reused > 3


# Its `note` changes the globals of the modules that call it.
SHARED = """\
import sys

LOG = []


def note(tag, value):
    for name in "one", "two":
        module = sys.modules[name]
        setattr(module, "lev" + "el", module.level + 1)
    LOG.append((tag, repr(value) if isinstance(value, (int, list)) else None))
    return value
"""
TOP = "from shared import note\n\nLIMIT = {}\nlevel = 0\n\n\n"
# It replaces an import of one module, as a test would.
USER = """\
import one, two
from shared import LOG, note

two.note = lambda tag, value: note(-tag, value)
"""


def in_two_files(left, right):
    files = {"one": TOP.format(2) + left, "two": "from one import f\n" + TOP.format(3) + right}
    return files, "f, g = one.f, two.g", ("f", "g"), "two.py"


def in_a_class(left, right):
    """Its base and its subclass have the names that a common method would get."""
    taken = "    _f_or_g = _common_f_or_g = __f_or_g = None\n"
    both = f"{left}\n{right}".replace("LIMIT", "self.limit")
    both = both.replace("def f(", "def f(self, ").replace("def g(", "def g(self, ")
    one = f"{TOP.format(2)}class Pair(dict):\n    limit = 2\n\n{indent(both, '    ')}"
    two = f"import one\nlevel = 0\nclass Pair(one.Pair):\n{taken}"
    return {"one": one, "two": two}, "f, g = two.Pair().f, two.Pair().g", ("Pair.f", "Pair.g"), None


def observed_together(files, user, monkeypatch):
    for name, text in {"shared": SHARED, **files, "user": USER + user}.items():
        module = ModuleType(name)
        monkeypatch.setitem(sys.modules, name, module)
        exec(text, vars(module))
    return observed_in(vars(module))


@pytest.mark.parametrize("setting", [in_two_files, in_a_class])
def test_an_extraction_keeps_them_among_other_modules(setting, monkeypatch, seed=5):
    random, offered = Random(seed), 0
    for _ in range(80):
        files, user, names, other = setting(*Twins(random).functions())
        if not all(map(is_valid, files.values())):
            continue
        sources = {f"{name}.py": text for name, text in files.items()}
        finding, _ = comparison(
            Context(sources, "one.py", run_now, Setting(formatter=RUFF)), names, Budget(), other
        )
        if not finding.fixes:
            continue
        offered += 1
        new = dict(files)
        for fix in finding.fixes[0], *finding.fixes[0].beside:
            name = (fix.path or "one.py").removesuffix(".py")
            new[name] = apply_edits(files[name], fix.edits)
        before = observed_together(files, user, monkeypatch)
        assert observed_together(new, user, monkeypatch) == before, "\n".join(new.values())
    assert offered > 20
