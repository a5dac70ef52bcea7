"""A remembered common scheme stands in for its originals."""

import pytest

from refold.analysis.analyse import analyse
from refold.analysis.finding import Severity, apply_edits
from refold.analysis.recall import entries_of
from refold.analysis.setting import Setting
from refold.synthesis.analogy.memory import Memory
from support import run

FAC = "def fac(n) = if n == 0 then 1 else n * fac(n - 1)\n"
NSUM = "def nsum(n) = if n == 0 then 0 else nsum(n - 1) - n\n"
SCHEME = "def fac_nsum(f, x, n) = if n == 0 then x else f(n, fac_nsum(f, x, n - 1))\n"
TREES = """
data Pair = Pair(Int, Int)
data Tree = Leaf | Node(Tree, Pair, Tree)
def weight(Pair(a, b)) = a * square(b)
def square(n) = n * n
def total(Leaf) = 0
def total(Node(l, p, r)) = total(l) + weight(p) + total(r)
def product(Leaf) = 1
def product(Node(l, p, r)) = product(l) * weight(p) * product(r)
"""


def found(files, path):
    memory = Memory(entry for name, text in files.items() for entry in entries_of(name, text))
    methods = frozenset({"fold", "transfer"})
    setting = Setting(lambda: memory, keep_in="memory.rps", methods=methods)
    return analyse(files, path, setting=setting).findings


def offers(files, path="main.rps"):
    fixes = (fix for finding in found(files, path) for fix in finding.fixes)
    return [fix for fix in fixes if fix.title.startswith("Remember")]


def remembered(files, path="main.rps"):
    fix = offers(files, path)[0]
    return files | {fix.path: apply_edits(files.get(fix.path, ""), fix.edits)}


def learned(evidence, memory):
    finding = found({"main.rps": evidence, "memory.rps": memory}, "main.rps")[0]
    return apply_edits(evidence, finding.fixes[0].edits)


def problems(files, path):
    return [one.message for one in found(files, path) if one.severity <= Severity.HINT]


@pytest.mark.parametrize(
    ("evidence", "value"),
    [
        ("trace g(n) = if n == 0 then 0 else Ω + n", "21"),
        ("trace g(n) = if n == 0 then 2 else 2 * Ω", "128"),
        ("trace g(n) = if n == 0 then 0 else n * n + Ω", "91"),
        ("trace g(n) = if n == 0 then [] else [n, *Ω]", "[6, 5, 4, 3, 2, 1]"),
        ("trace g(n) = if n=0 then 0 else if n=1 then 0+1", "21"),
        ("example g(0) = 0 example g(1) = 0 + 1", "21"),
        ("example g(3) = 7 example g(5) = 16", "22"),
        ("example g(0) = 1 example g(3) = 0 example g(4) = 1 example g(7) = 0", "1"),
    ],
)
def test_the_scheme_alone_gives_what_its_originals_give(evidence, value):
    for memory in FAC + NSUM, SCHEME:
        assert run(learned(evidence, memory), "g(6)") == value
    finding = found({"main.rps": evidence, "memory.rps": SCHEME}, "main.rps")[0]
    assert finding.message.startswith("g is analogous to fac_nsum (in memory.rps)")


def test_values_that_nobody_would_guess_are_remembered_too():
    originals = (
        "def a(n) = if n == 0 then 37 else n * a(n - 1)\n"
        "def b(n) = if n == 0 then 12 else n - b(n - 1)\n"
    )
    memory = remembered({"main.rps": originals})["memory.rps"]
    assert run(learned("example g(2) = 40 example g(4) = 47", memory), "g(0)") == "37"


def test_definitions_that_were_rewritten_as_calls_stay_sources():
    text = SCHEME + "def odd(n) = fac_nsum(times, 37, n)\ndef times(a, b) = a * b\n"
    assert run(learned("example g(2) = 40 example g(4) = 47", text), "g(0)") == "37"


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_data_and_helpers_go_with_the_scheme(ending):
    files = remembered({"main.rps": TREES.replace("\n", ending)})
    assert problems(files, "memory.rps") == []
    assert "\r" not in files["memory.rps"]
    assert run(files["memory.rps"], "total(Node(Leaf, Pair(2, 3), Leaf))") == "18"


def test_what_is_needed_comes_from_imports_and_from_the_other_file():
    data, _, definitions = TREES.partition("def total(Leaf)")
    total, _, product = definitions.partition("def product(Leaf)")
    files = {
        "trees.rps": data,
        "main.rps": f'import "trees.rps"\ndef total(Leaf){total}',
        "other.rps": f'import "trees.rps"\ndef product(Leaf){product}',
    }
    memory = remembered(files)["memory.rps"]
    assert run(memory, "product(Node(Leaf, Pair(2, 3), Leaf))") == "18"


def test_what_the_memory_has_is_not_added_again():
    kept = "data Pair = Pair(Int, Int)\ndef square(n) = n * n\n"
    memory = remembered({"main.rps": TREES, "memory.rps": kept})["memory.rps"]
    assert (memory.count("data Pair"), memory.count("def square")) == (1, 1)
    assert run(memory, "total(Node(Leaf, Pair(2, 3), Leaf))") == "18"


@pytest.mark.parametrize("kept", ["data Tree = Leaf | Node(Tree, Tree)", "def square(n) = n"])
def test_a_scheme_whose_names_clash_in_the_memory_stays_in_its_file(kept):
    files = remembered({"main.rps": TREES, "memory.rps": kept})
    assert files["memory.rps"] == kept
    assert files["main.rps"].startswith(TREES) and "def total_product(" in files["main.rps"]
    assert offers(files) == []


def test_a_scheme_is_never_remembered_twice():
    others = (
        "def tri(k) = if k == 0 then 0 else tri(k - 1) + k\n"
        "def big(k) = if k == 0 then 5 else max(k, big(k - 1))\n"
    )
    files = {"main.rps": FAC, "other.rps": NSUM}
    assert offers(files, "main.rps") == offers(files, "other.rps") != []
    files = remembered(files)
    assert [offers(files, path) for path in files] == [[]] * 3
    assert offers({"main.rps": others}) != []
    assert offers({"main.rps": others, "memory.rps": files["memory.rps"]}) == []
    assert offers({"main.rps": FAC + NSUM, "memory.rps": SCHEME.replace("fac_nsum", "mine")}) == []
