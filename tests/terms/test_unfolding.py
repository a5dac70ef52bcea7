import pytest

from refold.analysis.rps import commands
from refold.budget import Budget
from support import module, problems, term

DEFINITIONS = """
data Tree = Leaf | Node(Tree, Int, Tree)
data Expr = Num(Int) | Neg(Expr) | Add(Expr, Expr)
def clear(x, s) = if cleartop(x) then s else puttable(topof(x), clear(topof(x), s))
def length([]) = 0
def length([_, *xs]) = 1 + length(xs)
def last([x]) = x
def last([x, *xs]) = last(xs)
def size(Leaf) = 0
def size(Node(l, _, r)) = size(l) + 1 + size(r)
def value(Num(n)) = n
def value(Neg(e)) = -value(e)
def value(Add(a, b)) = value(a) + value(b)
def even(0) = True
def even(n) = odd(n - 1)
def odd(0) = False
def odd(n) = even(n - 1)
def snoc([], y) = [y]
def snoc([x, *xs], y) = [x, *snoc(xs, y)]
def reverse([]) = []
def reverse([x, *xs]) = snoc(reverse(xs), x)
def sizes([]) = []
def sizes([t, *ts]) = [size(t), *sizes(ts)]
def flatten([]) = []
def flatten([x, *xs]) = flatten(x) + flatten(xs)
def flatten(x) = [x]
def ack(m, n) =
  if m == 0 then n + 1 else if n == 0 then ack(m - 1, 1) else ack(m - 1, ack(m, n - 1))
"""


def unfolding(name, depth):
    return commands.unfolding(module(DEFINITIONS), name, depth, Budget())


@pytest.mark.parametrize(
    ("name", "depth", "expected"),
    [
        ("clear", 0, "Ω"),
        ("clear", 1, "if cleartop(x) then s else puttable(topof(x), Ω)"),
        ("length", 2, "if xs == [] then 0 else 1 + (if xs[1:] == [] then 0 else 1 + Ω)"),
        ("last", 1, "if xs[1:] == [] then xs[0] else Ω"),
        ("size", 1, "if t == Leaf then 0 else Ω + 1 + Ω"),
        ("even", 2, "if n == 0 then True else if n - 1 == 0 then False else Ω"),
        ("reverse", 1, "if xs == [] then [] else snoc(Ω, xs[0])"),
        ("sizes", 1, "if xs == [] then [] else [if xs[0] == Leaf then 0 else Ω + 1 + Ω, *Ω]"),
    ],
)
def test_kleene_sequence(name, depth, expected):
    assert term(unfolding(name, depth).split("=", 1)[1]) is term(expected)


@pytest.mark.parametrize("name", module(DEFINITIONS).program.functions)
@pytest.mark.parametrize("depth", [1, 3])
def test_an_unfolding_holds_as_a_trace_of_its_definition(name, depth):
    assert problems(DEFINITIONS + unfolding(name, depth)) == []


@pytest.mark.parametrize(
    ("trace", "holds"),
    [
        ("length(xs) = if xs == [] then 0 else 1 + (if xs[1:] == [] then 0 else Ω)", True),
        ("length(xs) = if xs != [] then 1 + Ω else 0", True),
        ("length(xs) = if xs == [] then 0 else 1 + length(xs[1:])", True),
        ("length(xs) = if xs == [] then 0 else 1 + length(xs)", False),
        ("length(xs) = if xs == [] then 0 else 2 + Ω", False),
        ("length(xs) = if xs == [] then 0 else 1 + (if xs[2:] == [] then 0 else Ω)", False),
        ("even(k) = if k == 0 then True else if k == 1 then False else if k == 6 then True", True),
        ("even(k) = if k == 0 then True else if k == 5 then True", False),
        ("clear(b, s) = if cleartop(b) then s else if cleartop(topof(b)) then s", False),
        ("clear(b, s) = s", False),
        ("length(xs) = if len(xs) == 0 then 0 else 1 + (if not xs[1:] then 0)", True),
        ("length(v) = if v==[] then 0 else if v[1:]==[] then 1 else if v[2:]==[] then 2", True),
        ("length(v) = if v==[] then 0 else if v[1:]==[] then 1 else if v[2:]==[] then 3", False),
        ("size(t) = if isinstance(t, Leaf) then 0", True),
    ],
)
def test_whether_a_trace_holds(trace, holds):
    assert (problems(f"{DEFINITIONS}trace {trace}") == []) == holds


def test_symbols_that_a_trace_mentions_stay_folded_and_others_do_not():
    text = """
    def stop(n) = n <= 0
    def down(n) = n - 1
    def f(n) = if stop(n) then 0 else 1 + f(down(n))
    trace f(n) = if stop(n) then 0 else 1 + (if stop(down(n)) then 0 else Ω)
    trace f(n) = if n <= 0 then 0 else 1 + (if n - 1 <= 0 then 0 else Ω)
    """
    assert problems(text) == []
